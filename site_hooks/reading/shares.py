"""Layouts in which each row gives its chance as a percentage."""

import re
from itertools import accumulate

from site_hooks.reading.candidates import Candidate, Entry
from site_hooks.reading.grids import Cell, Grid

SHARE = re.compile(r"(\d{1,3}) ?%")


def shares_of(head: list[Cell], body: list[list[Cell]]) -> tuple[Candidate, list[int]] | None:
    """Each row from 1 up to its percentage."""
    for index, first in enumerate(body[0] if len(head) > 1 and len(body) > 1 else ()):
        if first.text.endswith("%") and all(found := [SHARE.fullmatch(row[index].text) for row in body]):
            shares = [int(share[1]) for share in found if share]
            if not all(0 < share <= 100 for share in shares):
                return None
            entries = [
                Entry((1, share), row[:index] + row[index + 1 :], [row[0].row])
                for share, row in zip(shares, body, strict=True)
            ]
            headers = [cell.text for cell in head[:index] + head[index + 1 :]]
            label = head[index].text.strip("%")
            return Candidate(label, headers, entries, head[0].line, dice="1d100", shares=True), shares
    return None


def for_each_row(head: list[Cell], body: list[list[Cell]]) -> list[Candidate]:
    """Every row is rolled for, and any number of them may come up."""
    if not (found := shares_of(head, body)):
        return []
    found[0].each = True
    return [found[0]]


def by_shares(head: list[Cell], body: list[list[Cell]]) -> list[Candidate]:
    """The percentages add up to 100, so one row comes up."""
    if not (found := shares_of(head, body)) or sum(found[1]) != 100:
        return []
    candidate, shares = found
    for entry, share, end in zip(candidate.entries, shares, accumulate(shares), strict=True):
        entry.numbers = (end - share + 1, end)
    return [candidate]


def listed_shares(grid: Grid) -> list[list[Candidate]]:
    """The same layouts for list items, such as "Egg 30%"."""
    rows = []
    for *_, item in grid.body:
        if not (share := SHARE.search(item.text)) or (share.start() and item.text[share.end() :].strip(" ).")):
            return []
        rest = f"{item.text[: share.start()].rstrip(' (:-–—')} {item.text[share.end() :].lstrip(' ):-–—')}"
        rows.append([item.saying(share[0]), item.saying(rest.strip())])
    return [layout(grid.head[:1] * 2, rows) for layout in (for_each_row, by_shares)]
