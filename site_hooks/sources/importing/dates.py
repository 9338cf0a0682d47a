"""Excel turns a typed 1-2 into the second of January, or the first of February, and 1-50 into January 1950."""

import re
from itertools import permutations

from site_hooks.sources.importing.document import span

KEY = re.compile(r"(\d{1,6})(?: ?[-–—] ?(\d{1,6}))?\+?")
DATE = re.compile(r"(\d{1,4}|[^\W\d]{3,9})(?:[-/.] ?| )(\d{1,4}|[^\W\d]{3,9})\.?(?:[-/. ](\d{1,4}))?(?: 00:00.*)?")
MONTHS = [
    ("jan", "ene", "gen", "jän"),
    ("feb", "fév", "fev"),
    ("mar", "mär", "mrz", "mrt"),
    ("apr", "avr", "abr"),
    ("may", "mai", "mag", "mei"),
    ("jun", "juin", "giu"),
    ("jul", "juil", "lug"),
    ("aug", "aoû", "ago"),
    ("sep", "set"),
    ("oct", "okt", "ott", "out"),
    ("nov",),
    ("dec", "dez", "déc", "dic"),
]

Chain = tuple[str, "Chain | None"]


def restore_ranges(column: list[str], *, under_dice: bool) -> list[str]:
    """Under a header that names dice no cell is a true date, even where the rows have a gap or some are words."""
    restored = as_running_ranges(column)
    return list(map(as_range, restored)) if under_dice else restored


def as_range(cell: str) -> str:
    if KEY.fullmatch(cell) or not (date := DATE.fullmatch(cell)):
        return cell
    first, second, third = date.groups()
    # Of three parts, one is the year that Excel added.
    ranges = readings(f"{second}/{third}" if third and len(first) == 4 and first.isdecimal() else f"{first}/{second}")
    return span(*ranges[0]) if ranges else cell


def as_running_ranges(column: list[str]) -> list[str]:
    """The column with its dates as ranges, if its numbers then run on without a gap. Else as it is."""
    start = 0 if readings(column[0]) else 1
    cells = [cell for cell in column[start:] if cell]
    if all(map(KEY.fullmatch, cells)) or not all(map(readings, cells)):
        return column
    # Each way to read the cells so far, by the number that it ends on. A linked list keeps this linear.
    chains: dict[int, Chain] = {high: (span(low, high), None) for low, high in readings(cells[0]) if low <= len(cells)}
    for cell in cells[1:]:
        chains = {high: (span(low, high), chains[low - 1]) for low, high in readings(cell) if low - 1 in chains}
    if not chains:
        return column
    # The year that Excel adds makes a longer range than the one that was typed.
    chain: Chain | None = chains[min(chains)]
    restored = list(column)
    for at in reversed(range(start, len(column))):
        if column[at] and chain:
            restored[at], chain = column[at] if KEY.fullmatch(column[at]) else chain[0], chain[1]
    return restored


def readings(cell: str) -> list[tuple[int, int]]:
    """Each range that may have been typed."""
    if key := KEY.fullmatch(cell):
        return [(int(key[1]) or 100, int(key[2] or key[1]) or 100)]
    if not (date := DATE.fullmatch(cell)):
        return []
    numbers = [int(part) % 100 or 100 if part.isdecimal() else month(part) for part in date.groups() if part]
    return sorted((low, high) for low, high in permutations(numbers, 2) if 0 < low <= high) if all(numbers) else []


def month(name: str) -> int:
    return next((number for number, starts in enumerate(MONTHS, 1) if name.lower().startswith(starts)), 0)
