"""A plain folder's attribute lists. Only ids, classes and what hides a block are read."""

import re
from xml.etree.ElementTree import Element

from markdown.extensions.attr_list import AttrListTreeprocessor
from markdown.preprocessors import Preprocessor

from site_hooks.sources.private_forms import HIDING

# Jekyll's `{: .class }` and `{:toc}`, the fences of Pandoc's and Quarto's boxes, and `[TOC]`, which the theme shows.
STYLING = re.compile(r"\{:[^{}\n]*\} *$|(?<=\))\{:[^{}\n]*\}|^:{3,}(?: *\{.*\}| *[\w-]*) *$|^\[TOC\]$", re.MULTILINE)
ID_OR_CLASS = r"(?:\.[\w-]+ +)*(?:\.|#[\d-]*)[^\W\d]"
BRACES = rf"\{{:? *({ID_OR_CLASS}[^{{}}\n]*|(?<=[: ])[^{{}}\n]*(?:{HIDING})[^{{}}\n]*)\}}"


class DropStyling(Preprocessor):
    def run(self, lines: list[str]) -> list[str]:
        return STYLING.sub(kept_styling, "\n".join(lines)).split("\n")


def kept_styling(found: re.Match[str]) -> str:
    """What hides a block must be obeyed, and a heading's id is what links lead to."""
    line = found.string[found.string.rfind("\n", 0, found.start()) + 1 : found.start()]
    return found[0] if re.search(HIDING, found[0]) or (line.startswith("#") and "#" in found[0]) else ""


class Attributes(AttrListTreeprocessor):
    """Other braces, as in `Goblin {CR 1}` or `Room {#2}`, are text."""

    HEADER_RE = re.compile(rf"(?: +|(?=\{{#)){BRACES} *$")  # type: ignore[misc]
    BLOCK_RE = re.compile(rf"\n *{BRACES} *$")  # type: ignore[misc]
    INLINE_RE = re.compile(rf"^{BRACES}")  # type: ignore[misc]

    def run(self, doc: Element) -> None:
        # Few pages have any, and looking for them element by element is slow.
        if "{" in "".join(doc.itertext()):
            super().run(doc)
