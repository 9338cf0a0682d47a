"""Footnotes as Obsidian and GitHub show them: `^[inline]` ones too, and only those that the page cites."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement

from markdown import Extension, Markdown
from markdown.extensions.footnotes import FootnoteExtension, FootnoteInlineProcessor
from markdown.treeprocessors import Treeprocessor
from markdown.util import AtomicString

from site_hooks.faults import Fault
from site_hooks.rendering.markdown.privacy import PrivacyExtension
from site_hooks.sources.code import CODE_SPAN

CITATION = re.compile(r"(?<!\\)\[\^([^\]]*)\]")
INLINE = re.compile(rf"{CODE_SPAN.pattern}|(?<![\[\\])\^\[(?P<note>(?:[^\[\]]|\[(?:[^\[\]]|\[[^\[\]]*\])*\])++)\]")


def prose(root: Element) -> Iterator[tuple[Element, str, str]]:
    """Each piece of text that Markdown has yet to read, with the element and the attribute that hold it."""
    for element in root.iter():
        for place, text in (("text", element.text), ("tail", element.tail)):
            if text and "^" in text and not isinstance(text, AtomicString):
                yield element, place, text


class ChooseFootnotes(Treeprocessor):
    """A footnote that only a comment cites is as private as that comment."""

    def __init__(self, md: Markdown, footnotes: FootnoteExtension, privacy: PrivacyExtension) -> None:
        super().__init__(md)
        self.footnotes, self.privacy = footnotes, privacy
        self.labels: dict[str, str] = {}
        self.numbers: dict[str, int] = {}

    def run(self, root: Element) -> None:
        defined, self.labels = self.footnotes.footnotes, {}
        waiting = [label for *_, text in prose(root) for label in self.cited_in(text)]
        cited = set()
        for label in waiting:
            if label in defined and label not in cited:
                cited.add(label)
                waiting += self.cited_in(defined[label])
        if uncited := defined.keys() - cited:
            self.report(uncited)
        for label in uncited:
            self.privacy.removed.append(defined.pop(label))
        for label in dict.fromkeys(waiting) if self.labels else ():
            if label in defined:
                defined.move_to_end(label)
        self.numbers = {label: number for number, label in enumerate(defined, 1)}

    def cited_in(self, text: str) -> list[str]:
        return CITATION.findall(CODE_SPAN.sub("", self.with_citations(text)))

    def with_citations(self, text: str) -> str:
        def cite(found: re.Match[str]) -> str:
            if not (note := found["note"]):
                return found[0]
            if note not in self.labels:
                self.labels[note] = f"inline-{len(self.labels) + 1}"
                self.footnotes.setFootnote(self.labels[note], note)
            return f"[^{self.labels[note]}]"

        return INLINE.sub(cite, text) if "^[" in text else text

    def report(self, uncited: set[str]) -> None:
        for number, line in enumerate(self.privacy.public.split("\n"), 1):
            if (found := CITATION.search(line)) and found[1] in uncited and line.startswith(":", found.end()):
                cause = "nothing published cites this footnote, so it is left out"
                self.privacy.faults.append(Fault("", number, cause, "to publish it, cite it", note=True))


class CiteInlineFootnotes(Treeprocessor):
    def __init__(self, chosen: ChooseFootnotes) -> None:
        self.chosen = chosen

    def run(self, root: Element) -> None:
        for element, place, text in prose(root) if self.chosen.labels else ():
            setattr(element, place, self.chosen.with_citations(text))


class Citations(FootnoteInlineProcessor):
    """Markdown's own searches all the footnotes for the number of each."""

    def __init__(self, chosen: ChooseFootnotes) -> None:
        super().__init__(CITATION.pattern, chosen.footnotes)
        self.chosen = chosen

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[Element | None, int | None, int | None]:  # type: ignore[override]
        if m[1] not in self.chosen.numbers:
            return None, None, None
        citation = Element("sup", id=self.footnotes.makeFootnoteRefId(m[1], found=True))
        link = SubElement(citation, "a", {"href": f"#{self.footnotes.makeFootnoteId(m[1])}", "class": "footnote-ref"})
        link.text = self.footnotes.getConfig("SUPERSCRIPT_TEXT").format(self.chosen.numbers[m[1]])
        return citation, m.start(), m.end()


class CitedFootnotesExtension(Extension):
    """It must come after the extension that adds Markdown's own footnotes."""

    def __init__(self, privacy: PrivacyExtension) -> None:
        super().__init__()
        self.privacy = privacy

    def extendMarkdown(self, md: Markdown) -> None:
        for footnotes in md.registeredExtensions:
            if isinstance(footnotes, FootnoteExtension):
                chosen = ChooseFootnotes(md, footnotes, self.privacy)
                # Before the footnotes are added (50), and after lines are stamped (30) on the text as it was typed.
                md.treeprocessors.register(chosen, "footnotes-choose", 51)
                md.treeprocessors.register(CiteInlineFootnotes(chosen), "footnotes-inline", 27)
                if footnotes.getConfig("USE_DEFINITION_ORDER", True):
                    md.inlinePatterns.register(Citations(chosen), "footnote", 175)
