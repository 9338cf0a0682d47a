"""Is this `%%` shown as code? Only the renderer knows, so it is asked.

The note is rendered with a numbered probe after each opener, and the probes that come out inside code count. Every
guess made here only takes trust away from that answer, so a wrong one cannot publish a comment.
"""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator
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
UPSETS_CODE = re.compile(r"`|~~~|<!--|</?(?:code|pre|script|style|div)\b", re.IGNORECASE)
PROBE = re.compile(r"rbprobe(\d+)x")
# Chinese and Japanese put no space before code.
LETTER = re.compile(r"[^\W\d\u2e80-\U0010ffff]")
SHOWN_COMMENT = re.compile(r"%%.*?(?:%%|\Z)", re.DOTALL)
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
    return [
        opener
        for opener in openers
        if (block and block.start() < opener.start())
        or CODE_NEARBY.search(text, breaks[bisect_right(breaks, opener.start()) - 1], opener.start())
    ]


def upsets_code(private: str) -> bool:
    """Whether taking this out could change what is code after it."""
    return bool(UPSETS_CODE.search(CODE_SPAN.sub("", private)))


def shown_as_code(text: str, openers: list[re.Match[str]], render: Render) -> Code:
    ends = [0, *(opener.end() for opener in openers)]
    pieces = (f"{text[ends[at] : opener.end()]}rbprobe{opener.start()}x" for at, opener in enumerate(openers))
    html = render("".join([*pieces, text[ends[-1] :]]))
    root = etree.fromstring(
        f"<body>{html}".encode(errors="replace"), etree.HTMLParser(huge_tree=True, encoding="utf-8")
    )
    fences = Fences(text)
    sure: Counter[int] = Counter()
    doubtful: set[int] = set()
    for element in root.iter(*CODE_TAGS):
        if next(element.iterancestors(*CODE_TAGS), None) is None:
            words = str(element.xpath("string()"))
            probes = [int(at) for at in PROBE.findall(words)]
            if element.tag == "code" and probes and has_apostrophes(element, PROBE.sub("", words)):
                doubtful.update(probes)
            else:
                sure.update(at for at in probes if fences.agree(at, element.tag == "pre"))
    # An extension may have copied the text to somewhere that is not code.
    everywhere = Counter(int(at) for at in PROBE.findall(html))
    return Code({at for at, count in sure.items() if count >= everywhere[at]}, doubtful)


def has_apostrophes(code: etree._Element, words: str) -> bool:
    """As in Ka`el, which would pair off with the next backtick. Signs alone hide nothing."""
    previous, parent = code.getprevious(), code.getparent()
    assert parent is not None
    before, after = (parent.text if previous is None else previous.tail) or "", code.tail or ""
    unpaired = "`" in after and "%%" in after
    return bool(re.search(r"\w", words) and (LETTER.match(before[-1:]) or LETTER.match(after) or unpaired))


class Fences:
    """The fences as Obsidian and GitHub pair them."""

    def __init__(self, text: str) -> None:
        self.fences = list(FENCE.finditer(text))
        self.starts = [fence.start() for fence in self.fences]
        self.first_on_bullet = next((at.start() for at in self.fences if at["lead"].strip(" \t>")), len(text))

    def agree(self, at: int, in_block: bool) -> bool:
        """Obsidian draws `ad-` fences as callouts. After a fence on a bullet line, Markdown may pair the wrong two."""
        index = bisect_right(self.starts, at)
        if index and at < (fence := self.fences[index - 1]).end():
            return not fence["language"].lower().startswith("ad-")
        return not (in_block and at > self.first_on_bullet)


def shown_comment(root: etree._Element) -> str | None:
    """The first `%% comment %%` that rendered HTML shows outside code."""
    found = SHOWN_COMMENT.search("".join(prose(root))) if "%%" in str(root.xpath("string()")) else None
    return found[0] if found and found[0].count("%%") > 1 else None


def prose(root: etree._Element) -> Iterator[str]:
    walk = etree.iterwalk(root, ("start", "end", "comment"))
    for event, element in walk:
        if event != "start":
            yield (element.tail or "") if element is not root else ""
        elif element.tag in (*CODE_TAGS, "textarea") or "mermaid" in element.get("class", "").split():
            walk.skip_subtree()
        else:
            yield element.text or ""
