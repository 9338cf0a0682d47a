"""Which line of the source did each element come from?

Python-Markdown keeps no lines, and anything added to the source could change how it parses. So the source is left
alone: once the blocks are parsed, and while they still hold their raw text, each is looked up in it, in order.
"""

import re
from bisect import bisect_left, insort
from collections import defaultdict

from site_hooks.rendering.markdown.fences import FENCED, outside_code
from site_hooks.rendering.markdown.pasted import tab_tables

LEAD = re.compile(r"[\s>]*(?:(?:[-*+]|(\d+)[.)]|\[\^[^\]]*\]:)\s+)*")
RULE = re.compile(r"[\s>]*[|:-][\s|:-]*")
BESIDE_ROW = re.compile(r"^ *(?:<(?:div|center)\b[^<>]*> *)+(?=\|)|(?<=\|)(?: *</\w+>)+ *$")
PUNCTUATION = re.compile(r"\W+")


def line_key(line: str) -> str:
    """What is left of a line once Markdown has taken its quote marks, bullets, footnote labels and hashes."""
    return PUNCTUATION.sub("", LEAD.sub("", line, count=1).lstrip("# ")[:200])


def header_key(line: str) -> str:
    return "|" + PUNCTUATION.sub("", line)


class Source:
    """A page's lines, and how far through them we are."""

    def __init__(self, lines: list[str]) -> None:
        self.lines = lines
        self.next, self.last = 1, len(lines)
        self.places: dict[str, list[int]] = defaultdict(list)
        for at, line in outside_code(lines):
            if key := FENCED if line == FENCED else line_key(line):
                self.places[key].append(at + 1)
            elif at and "-" in line and "|" in lines[at - 1] and RULE.fullmatch(line):
                self.places[header_key(self.row(at))].append(at)
        self.first_rows: dict[int, int] = {}
        """Where the rows start of each table that has no |---| line."""
        for at, (header, *_) in tab_tables(lines):
            insort(self.places[header_key("".join(header))], at + 1)
            self.first_rows[at + 1] = at + 1 + any(header)

    def find(self, key: str, length: int) -> int | None:
        """The next line with this key, where a block of `length` lines starts. Footnotes make us look back."""
        places = self.places.get(key)
        if not places:
            return None
        found = places[min(bisect_left(places, self.next), len(places) - 1)]
        self.next = found + length
        return found

    def find_text(self, text: str) -> int | None:
        lines = text.rstrip().split("\n")
        for skipped, line in enumerate(lines):
            if key := line_key(line):
                found = self.find(key, len(lines) - skipped)
                return found and max(1, found - skipped)
        return None

    def line(self, number: int) -> str:
        return self.lines[number - 1] if number <= self.last else ""

    def row(self, number: int) -> str:
        """A table's line, less the tags of a wrapper that opens or closes on it."""
        return BESIDE_ROW.sub("", line) if "<" in (line := self.line(number)) else line

    def typed_number(self, number: int) -> str | None:
        lead = LEAD.match(self.line(number))
        return lead[1] if lead else None
