"""Tells the lines of fenced code from the rest, for what runs before Markdown has put them aside."""

import re
from collections.abc import Iterator

FENCED = "```"
FENCE = re.compile(r"[\s>]*(`{3,}(?!.*`)|~{3,})")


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
