"""The Markdown extension that keeps private text out of a page, for either kind of book."""

import re
from collections.abc import Callable
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor

from site_hooks.faults import Fault
from site_hooks.sources.code import Render
from site_hooks.sources.front_matter import blocks, without_front_matter
from site_hooks.sources.private_forms import GAP, is_hidden
from site_hooks.sources.secrets import Redaction

ONLY_A_GAP = re.compile(rf"[\s>]*{GAP}[\s{GAP}]*")


class PrivacyExtension(Extension):
    """`render` is the same renderer without this extension. What each page lost gathers here until `take`."""

    def __init__(self, render: Render, keep: Callable[[re.Match[str]], bool] = lambda opener: False) -> None:
        super().__init__()
        self.render, self.keep = render, keep
        self.removed: list[str] = []
        self.faults: list[Fault] = []
        self.public = ""
        """The last page's Markdown, without what is private."""

    def take(self, file: str) -> list[Fault]:
        faults, self.faults = self.faults, []
        return [fault._replace(file=file) for fault in faults]

    def redact(self, text: str) -> str:
        redaction = Redaction(text, self.render, self.keep).run()
        self.removed += redaction.removed
        self.faults += redaction.faults
        return redaction.text

    def extendMarkdown(self, md: Markdown) -> None:
        # Before the source's lines are kept (33), and again after snippets (32) have brought in other files.
        md.preprocessors.register(RemovePrivateText(md, self), "privacy", 40)
        md.preprocessors.register(CloseGaps(md, self), "privacy-gaps", 31)
        # After attribute lists (8), and before headings are listed (5).
        md.treeprocessors.register(RemoveHiddenElements(md, self), "privacy", 7)


class RemovePrivateText(Preprocessor):
    def __init__(self, md: Markdown, privacy: PrivacyExtension) -> None:
        super().__init__(md)
        self.privacy = privacy

    def run(self, lines: list[str]) -> list[str]:
        text = "\n".join(lines).replace("\r\n", "\n")
        for block in blocks(text):
            if block.start() or not block[0].rstrip().endswith(("---", "+++", "...")):
                cause, line = "this is taken for front matter, and left out", text.count("\n", 0, block.start()) + 1
                self.privacy.faults.append(Fault("", line, cause, "for a horizontal rule, write ***", note=True))
        self.privacy.public = self.privacy.redact(without_front_matter(text))
        return self.privacy.public.split("\n")


class CloseGaps(RemovePrivateText):
    def run(self, lines: list[str]) -> list[str]:
        if "snippet" in self.md.preprocessors and "8<" in self.privacy.public:
            lines = self.privacy.redact("\n".join(lines)).split("\n")
        return without_gaps(lines)


def without_gaps(lines: list[str]) -> list[str]:
    return [line.replace(GAP, "") for line in lines if not (GAP in line and ONLY_A_GAP.fullmatch(line))]


class RemoveHiddenElements(Treeprocessor):
    """Markdown can hide a block too, with `{: hidden }`."""

    def __init__(self, md: Markdown, privacy: PrivacyExtension) -> None:
        super().__init__(md)
        self.privacy = privacy

    def run(self, root: Element) -> None:
        # No page shows the lines that define links, and a comment may be all that uses one.
        self.privacy.removed += [address for address, _ in self.md.references.values()]
        for element in root.iter():
            if element.attrib and is_hidden(element.attrib):
                self.privacy.removed += [at.get("href") or at.get("src") or "" for at in element.iter()]
                tail = element.tail
                element.clear()
                element.tag, element.tail = "span", tail
