"""Is this `%%` shown as code? Only the renderer knows, so it is asked.

The note is rendered with a numbered probe after each opener, and the probes that come out inside code count. For this,
the backticks that are apostrophes (Ka`el) or lie in a comment are taken out, as they would pair off with real ones.
"""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from lxml import etree

FENCE = re.compile(
    r"""^(?P<lead>(?:[ \t>]|[-*+][ ]|\d+[.)][ ])*+)(?P<fence>`{3,}+|~{3,}+)[ \t]*(?P<language>[^`\n]*)\n
    (?s:.*?)(?:^[ \t>]*(?P=fence)[`~]*[ \t]*$|\Z)""",
    re.MULTILINE | re.VERBOSE,
)
CODE_SPAN = re.compile(r"(?<![`\\])(`++)[^\n]+?(?<!`)\1(?!`)")
CODE_BLOCK = re.compile(r"```|~~~|<(?:code|pre|script|style)\b", re.IGNORECASE)
CODE_NEARBY = re.compile(r"`|    |\t")
UPSETS_CODE = re.compile(r"```|~~~|<!--|</?(?:code|pre|script|style|div)\b", re.IGNORECASE)
PARAGRAPH = re.compile(r"(?:^[ \t>]*[^\s>].*\n?)+", re.MULTILINE)
# Chinese and Japanese put no space around code.
LETTER = r"[^\W\u2e80-\U0010ffff]"
BACKTICKS = re.compile(
    rf"""\\. | ``` `*+
    | (?<!`)``(?!`).+?(?<!`)``(?!`)
    | (?<!{LETTER}|[)\]]) ` (?: [^\s`](?:[^`]*[^\s`])?` | [^\w`]+`(?!\w) )
    | (?P<comment>%%.*?%%|<!--.*?-->) | (?P<stray>`+)""",
    re.DOTALL | re.VERBOSE,
)
PROBE = re.compile(r"rbprobe(\d+)x")
CODE_TAGS = ("code", "pre", "script", "style")

Render = Callable[[str], str]


class Code(NamedTuple):
    """Where the openers start that the renderer shows as code."""

    sure: set[int]
    doubtful: set[int]


def may_be_code(text: str, openers: list[re.Match[str]]) -> list[re.Match[str]]:
    """Most comments are nowhere near code, and need no second rendering."""
    block = CODE_BLOCK.search(text)
    breaks = [0, *(found.end() for found in re.finditer(r"\n\n", text))]
    signs = [-1, *(found.start() for found in CODE_NEARBY.finditer(text))]
    return [
        opener
        for opener in openers
        if (block and block.start() < opener.start())
        or last_before(signs, opener.start()) >= last_before(breaks, opener.start())
    ]


def last_before(places: list[int], at: int) -> int:
    return places[bisect_right(places, at) - 1]


def upsets_code(text: str, start: int, end: int) -> bool:
    """Whether taking this out could change what is code after it."""
    last_line = text.rfind("\n", start, end) + 1
    paragraph = PARAGRAPH.match(text, last_line) if last_line else None
    leaves_backticks = paragraph and "`" in paragraph[0]
    return bool(leaves_backticks or UPSETS_CODE.search(text, start + 1, end))


def without_stray_backticks(text: str) -> tuple[str, list[range]]:
    """The text at the same length, and the stretches that follow an apostrophe."""
    doubts: list[range] = []

    def clean_paragraph(paragraph: re.Match[str]) -> str:
        def clean(found: re.Match[str]) -> str:
            if found["stray"] and not (doubts and doubts[-1].stop == paragraph.end()):
                doubts.append(range(paragraph.start() + found.start(), paragraph.end()))
            if found["stray"] or (found["comment"] and "```" not in found[0]):
                return found[0].replace("`", "'")
            return found[0]

        return BACKTICKS.sub(clean, paragraph[0]) if "`" in paragraph[0] else paragraph[0]

    return PARAGRAPH.sub(clean_paragraph, text), doubts


def shown_as_code(text: str, openers: list[re.Match[str]], render: Render) -> Code:
    text, doubts = without_stray_backticks(text)
    ends = [0, *(opener.end() for opener in openers)]
    pieces = (f"{text[ends[at] : opener.end()]}rbprobe{opener.start()}x" for at, opener in enumerate(openers))
    html = render("".join([*pieces, text[ends[-1] :]]))
    root = etree.fromstring(
        f"<body>{html}".encode(errors="replace"), etree.HTMLParser(huge_tree=True, encoding="utf-8")
    )
    fences = Fences(text)
    sure: Counter[int] = Counter()
    after_apostrophe = {at for doubt in doubts for at in doubt}
    doubtful = {opener.start() for opener in openers} & after_apostrophe
    for element in root.iter(*CODE_TAGS):
        if next(element.iterancestors(*CODE_TAGS), None) is None:
            words = str(element.xpath("string()"))
            probes = [int(at) for at in PROBE.findall(words)]
            if element.tag == "code" and is_half_a_comment(PROBE.sub("", words), element.tail or ""):
                doubtful.update(probes)
            else:
                sure.update(at for at in probes if fences.agree(at, bool([*element.iter("pre")])))
    doubtful.update(opener.start() for opener in openers if fences.around(opener.start()))
    # With the apostrophe back in its place, this would become a real HTML comment.
    for at in after_apostrophe & sure.keys():
        sure[at] *= not text.startswith("<!--", at)
    # An extension may have copied the text to somewhere that is not code.
    everywhere = Counter(int(at) for at in PROBE.findall(html))
    return Code({at for at, count in sure.items() if count >= everywhere[at]}, doubtful)


def is_half_a_comment(code: str, after: str) -> bool:
    """As in: `Tis dark. %% The dwarves` hall %%"""
    return bool(code.count("%%") % 2 and after.count("%%") % 2 and re.search(r"%%\W*\w", code))


class Fences:
    """The fences as Obsidian and GitHub pair them."""

    def __init__(self, text: str) -> None:
        self.fences = list(FENCE.finditer(text))
        self.starts = [fence.start() for fence in self.fences]
        self.first_on_bullet = next((at.start() for at in self.fences if at["lead"].strip(" \t>")), len(text))

    def around(self, at: int) -> re.Match[str] | None:
        index = bisect_right(self.starts, at)
        return self.fences[index - 1] if index and at < self.fences[index - 1].end() else None

    def agree(self, at: int, in_block: bool) -> bool:
        """Obsidian draws `ad-` fences as callouts. After a fence on a bullet line, Markdown may pair the wrong two."""
        if fence := self.around(at):
            return at > fence.end("language") and not fence["language"].lower().startswith("ad-")
        return not (in_block and at > self.first_on_bullet)
