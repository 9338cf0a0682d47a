"""Which line of the source did each element come from?

Python-Markdown keeps no lines, and anything added to the source could change how it parses. So the source is left
alone: once the blocks are parsed, and while they still hold their raw text, each is looked up in it, in order.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator

FENCED = "```"
LEAD = re.compile(r"[\s>]*(?:(?:[-*+]|(\d+)[.)]|\[\^[^\]]*\]:)\s+)*")
FENCE = re.compile(r"[\s>]*(`{3,}(?!.*`)|~{3,})")
RULE = re.compile(r"[\s>]*[|:-][\s|:-]*")
BESIDE_ROW = re.compile(r"^ *(?:<(?:div|center)\b[^<>]*> *)+(?=\|)|(?<=\|)(?: *</\w+>)+ *$")
PUNCTUATION = re.compile(r"\W+")


def line_key(line: str) -> str:
    """What is left of a line once Markdown has taken its quote marks, bullets, footnote labels and hashes."""
    return PUNCTUATION.sub("", LEAD.sub("", line, count=1)[:200])


def header_key(line: str) -> str:
    return "|" + PUNCTUATION.sub("", line)


def outside_code(lines: list[str]) -> Iterator[tuple[int, str]]:
    """Each line with its index. Of fenced code, only the opening fence is given, as `FENCED`."""
    fence = ""
    for at, line in enumerate(lines):
        if fence:
            fence = "" if line.strip("> \t\r").startswith(fence) else fence
        elif opening := FENCE.match(line):
            fence = opening[1]
            yield at, FENCED
        else:
            yield at, line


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
