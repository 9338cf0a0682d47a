"""Obsidian's additions to Markdown: wikilinks, embeds, callouts, block ids and footnotes.

A link is only marked here. `links` points it at its target once every page is known.
"""

import re
from xml.etree.ElementTree import Element, SubElement

from markdown import Extension, Markdown
from markdown.extensions.footnotes import FootnoteExtension
from markdown.inlinepatterns import InlineProcessor
from markdown.treeprocessors import Treeprocessor, UnescapeTreeprocessor
from markdown.util import HTML_PLACEHOLDER_RE, INLINE_PLACEHOLDER_RE, AtomicString

from site_hooks.rendering.markdown.blocks import WithinBlock

WIKILINK = "data-rb-note"
"""On a link: what stood between its double brackets."""
EMBEDDING = "data-rb-embedding"

CALLOUT = re.compile(r"^ {0,3}> *\[!([\w-]+)[^\]\n]*\]([+-]?) *(.*)((?:\n {0,3}>.*)*)", re.MULTILINE)
QUOTE_MARK = re.compile(r"^ {0,3}> ?", re.MULTILINE)
# Material has a look for each of Obsidian's kinds, but not for their other names.
CALLOUT_KINDS = {
    "attention": "warning",
    "caution": "warning",
    "check": "success",
    "cite": "quote",
    "done": "success",
    "error": "danger",
    "fail": "failure",
    "faq": "question",
    "help": "question",
    "hint": "tip",
    "important": "tip",
    "missing": "failure",
    "summary": "abstract",
    "tldr": "abstract",
    "todo": "info",
}
ID_AFTER_BLOCK = re.compile(r"(?:^|(?<=\|)) *\^([\w-]+) *$", re.MULTILINE)
ID_AFTER_TEXT = re.compile(r"\s\^([\w-]+)\s*\Z")


class Wikilinks(InlineProcessor):
    def handleMatch(self, m: re.Match[str], data: str) -> tuple[Element, int, int]:  # type: ignore[override]
        inside = UnescapeTreeprocessor().unescape(self.unescape(m[2])).replace("\\|", "|")
        link = Element("a", {"href": "", WIKILINK: INLINE_PLACEHOLDER_RE.sub("", inside)})
        if m[1]:
            link.set(EMBEDDING, "true")
        target, _, label = inside.partition("|")
        link.text = AtomicString(label.strip() or " › ".join(filter(None, target.split("#"))))
        return link, m.start(), m.end()


class Callouts(WithinBlock):
    clue, pattern = "[!", CALLOUT

    def read(self, parent: Element, found: re.Match[str]) -> None:
        kind, fold, title, body = found.groups()
        look = CALLOUT_KINDS.get(kind.lower(), kind.lower())
        if fold:
            box = SubElement(parent, "details", {"class": look} | ({"open": "open"} if fold == "+" else {}))
            heading = SubElement(box, "summary")
        else:
            box = SubElement(parent, "div", {"class": f"admonition {look}"})
            heading = SubElement(box, "p", {"class": "admonition-title"})
        heading.text = title or kind.capitalize()
        self.parser.state.set("callout")
        self.parser.parseChunk(box, QUOTE_MARK.sub("", body).strip("\n"))
        self.parser.state.reset()


class IdsAfterBlocks(WithinBlock):
    """Left to Markdown, `^id` under a table would be a row, and under a table of one column would undo it."""

    clue, pattern = "^", ID_AFTER_BLOCK

    def read(self, parent: Element, found: re.Match[str]) -> None:
        block = parent[-1] if len(parent) else None
        if block is None or not can_take_id(block):
            block = SubElement(parent, "span")
        block.set("id", f"^{found[1].lower()}")


def can_take_id(block: Element) -> bool:
    """Headings need their own ids, and raw HTML is not an element yet."""
    return not (block.get("id") or re.fullmatch(r"h\d", block.tag) or HTML_PLACEHOLDER_RE.match(block.text or ""))


class IdsAfterText(Treeprocessor):
    def run(self, root: Element) -> None:
        # In its last cell, an id names the whole table.
        tables = {cell: table for table in root.iter("table") for cell in table.findall("tbody/tr/td")[-1:]}
        for block in root.iter():
            text = block.text or ""
            if block.tag in ("p", "li", "td") and "^" in text and (found := ID_AFTER_TEXT.search(text)):
                block.text = text[: found.start()]
                tables.get(block, block).set("id", f"^{found[1].lower()}")


class ObsidianExtension(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        # Else a footnote that only a comment cites would be published as a paragraph.
        if "footnote" not in md.inlinePatterns:
            FootnoteExtension().extendMarkdown(md)
        # After Markdown's own links (160), which may hold brackets, and an author's `wikilinks` (75).
        md.inlinePatterns.register(Wikilinks(r"(!?)\[\[([^\[\]\n]+)\]\]", md), "obsidian-links", 74)
        # After indented blocks (80 and up) have been opened, and before tables (75).
        md.parser.blockprocessors.register(Callouts(md.parser), "obsidian-callouts", 79)
        md.parser.blockprocessors.register(IdsAfterBlocks(md.parser), "obsidian-ids", 78)
        # After lines are stamped (30), which looks the text up as it was typed.
        md.treeprocessors.register(IdsAfterText(md), "obsidian-ids", 29)
