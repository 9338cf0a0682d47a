"""A candidate is one list of numbered results. A table holds none, one or several, and each may become a roller."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise, product
from math import inf

from lxml.html import HtmlElement

from site_hooks.reading.coverage import totals
from site_hooks.reading.grids import Cell, Grid, mostly
from site_hooks.reading.keys import Range, merge, size
from site_hooks.reading.languages import ANY_LANGUAGE
from site_hooks.reading.mentions import dice_in, names_a_roll

SAMPLE = 24
FACES = re.compile(r"^([1-8])[-–,/ ]+([1-8])$")
TWO_FACES = [set(map("".join, product("12345678"[:sides], repeat=2))) for sides in (4, 6, 8)]
ALIKE = re.compile(r"([1-9])(?:(?: ?[,&] ?| and )?\1)+")
NATURAL = re.compile(r"(?i)nat(?:ural|\.)? ?(\d{1,3})")
DITTO = {'"', "''", "”", "“", "″", "〃", "„", "^", "↑", "ditto", "Ditto", "idem"}
SIGNS = str.maketrans("", "", "+-−–—%/., ")


@dataclass(slots=True)
class Entry:
    numbers: Range
    results: list[Cell]
    lit: list[HtmlElement]
    cards: list[str] = field(default_factory=list)
    also: list[Range] = field(default_factory=list)
    """Further totals that land here."""
    natural: list[int] = field(default_factory=list)
    """Faces that give it whatever the total."""

    @property
    def line(self) -> int:
        return self.results[0].line

    @property
    def text(self) -> str:
        if len(self.results) == 1:
            return "" if self.results[0].blank else self.results[0].text
        return " · ".join([cell.text for cell in self.results if not cell.blank])


@dataclass
class Candidate:
    label: str
    """What heads the numbers."""
    headers: list[str]
    """What heads the results."""
    entries: list[Entry]
    line: int
    strays: list[Cell] = field(default_factory=list)
    """Cells where a number belongs, which hold something else."""
    column: str | None = None
    """What tells it from the table's other candidates."""
    dice: str | None = None
    """Set where the layout itself says what to throw."""
    bonus: str = ""
    """What the player adds, such as "+DEX"."""
    named_rows: list[tuple[Cell, Entry]] = field(default_factory=list)
    """Rows such as "Fumble" and "6,6", with their keys. What gives them depends on the dice."""
    numbered: bool = True
    keyed: bool = True
    """The author wrote each number, and Markdown did not count them."""
    sideways: bool = False
    inner: bool = False
    """Only the run of its numbers tells that they are keys, in a column that is not the first."""
    column_first: bool = False
    """Of a grid's two dice, the first picks the column."""
    grouped: bool = False
    """It is one of several runs of rows, of which the player picks one."""
    shares: bool = False
    """Its rows give their chances as percentages."""
    each: bool = False
    """The dice are thrown for each row."""
    move: bool = False
    """A total with no row is a miss."""

    @cached_property
    def ranges(self) -> list[Range]:
        return [numbers for entry in self.entries if not entry.natural for numbers in (entry.numbers, *entry.also)]

    @property
    def like_a_move(self) -> bool:
        """Its rows are those of "10+, 7-9, 6-", with or without the last."""
        return len(self.entries) < 6 and self.open_ended and (7, 9) in self.ranges

    @property
    def like_a_pool(self) -> bool:
        """Its rows are those of "6, 4-5, 1-3", on which the highest of several dice is often read."""
        return sorted(self.ranges) == [(1, 3), (4, 5), (6, 6)]

    @cached_property
    def claimed(self) -> list[Range]:
        """Its ranges, and a place for a row at either end that has a name, or has lost its number."""
        if not (self.strays or self.named_rows):
            return self.ranges
        first, last = min(self.ranges)[0], merge(self.ranges)[-1][1]
        unnumbered = self.named_rows or any(cell.at > self.entries[-1].results[0].at for cell in self.strays)
        ends = [1] * bool(self.named_rows and first == 2 and last != 12) + [last + 1] * bool(
            unnumbered and last % 2 == 1
        )
        ends += [first - 1] * any(
            first > 1 and not cell.text and cell.at < self.entries[0].results[0].at for cell in self.strays
        )
        return self.ranges + [(end, end) for end in ends]

    @cached_property
    def open_ended(self) -> bool:
        return any(low == -inf or high == inf for low, high in self.ranges)

    @cached_property
    def cumulative(self) -> bool:
        """A row such as "10+" takes in the whole of another, such as "15+"."""
        return self.open_ended and any(
            (before[1] == inf and before[0] < after[0]) or after[0] == -inf
            for before, after in pairwise(sorted(self.ranges))
        )

    @cached_property
    def disjoint(self) -> bool:
        """Few numbers are claimed twice, as they would be in a column of odds."""
        return mostly([before[1] < after[0] for before, after in pairwise(sorted(self.ranges))] or [True])

    @cached_property
    def banded(self) -> bool:
        """Some rows take more numbers than others."""
        return any(low < high for low, high in self.ranges)

    @property
    def row_length(self) -> float:
        return sum(len(entry.results[0].text) for entry in self.entries) / len(self.entries)

    @property
    def die_per_column(self) -> str | None:
        """A die for each column: 2d6, over two columns that are numbered 1-6."""
        (low, high), *gaps = merge(self.ranges)
        return f"{len(self.headers)}d{high:.0f}" if len(self.headers) > 1 and low == 1 and not gaps else None

    @property
    def carries_on(self) -> bool:
        """Its numbers go on in one of its columns of results, as in a folded table."""
        last = max(self.ranges)[1]
        inner = zip(*(entry.results[1:-1] for entry in self.entries[:SAMPLE]), strict=False)
        for column in inner:
            starts = [cell.key[0][0] for cell in column if cell.key]
            rising = all(before < after for before, after in pairwise(starts))
            if (
                column[0].key
                and len(starts) > 1
                and starts[0] - last in (1, 2)
                and starts[1] == starts[0] + 1
                and rising
            ):
                return True
        return False

    @cached_property
    def only_figures(self) -> bool:
        """Its results are numbers, as in a table of modifiers."""
        cells = [cell for entry in self.entries[:SAMPLE] for cell in entry.results if not cell.blank]
        return mostly([cell.text.translate(SIGNS).isdecimal() for cell in cells])


def make_candidate(head: Cell, headers: list[Cell], rows: list[tuple[Cell, list[Cell]]], whole_rows: bool) -> Candidate:
    """A candidate from keys and their results."""
    candidate = Candidate(head.text, [header.text for header in headers], [], head.line)
    keys = as_numbers([key for key, _ in rows], head.text)
    for key, (_, results) in zip(keys, rows, strict=True):
        lit = [key.row] if whole_rows else list(dict.fromkeys(cell.element for cell in (key, *results)))
        # "11-" is an open end only in the lowest row; anywhere else it has lost its second number.
        cut_short = key.key[:1] and key.text.endswith("-") and candidate.entries and key is not keys[-1]
        if (key.text == "66" or not key.text.isdecimal()) and is_named_row(key, keys):
            candidate.named_rows.append((key, Entry((0, 0), results, lit)))
        elif key.key and not cut_short:
            given = without_dittos(results, candidate.entries[-1].results) if candidate.entries else results
            candidate.entries += [Entry(numbers, given, lit) for numbers in key.key]
        elif (
            not key.text
            and candidate.entries
            and key is not keys[-1]
            and "".join(cell.text for cell in results)[:1].islower()
        ):
            # A row that was wrapped onto the next.
            above = candidate.entries[-1].results
            candidate.entries[-1].lit += lit
            above[:] = [
                cell.saying(f"{cell.text} {more.text}".strip()) for cell, more in zip(above, results, strict=True)
            ]
        elif candidate.entries and whole_rows and is_loose_end(key, results):
            above = candidate.entries[-1].results
            last = max((index for index, cell in enumerate(above) if cell.text), default=0)
            above[last] = above[last].saying(f"{above[last].text} {key.text}".strip())
            candidate.entries[-1].lit += lit
        elif key.text[:1].isdecimal() or (not key.text and any(cell.text for cell in results)):
            candidate.strays.append(key)
    return candidate


def without_dittos(results: list[Cell], above: list[Cell]) -> list[Cell]:
    """A dot repeats the row above only where it is the whole result. Beside others, it is an empty cell."""
    if len(results) == 1 and len(results[0].text) > 5:
        return results
    return [
        replace(upper, row=cell.row, line=cell.line, at=cell.at)
        if cell.text in DITTO or (cell.text == "·" and len(results) == 1)
        else cell
        for cell, upper in zip(results, above, strict=True)
    ]


def is_named_row(key: Cell, keys: list[Cell]) -> bool:
    if ALIKE.fullmatch(key.text):
        others = [other.key for other in keys if other is not key and other.key]
        return (
            len(keys) < 8
            and all(ranges[-1][1] <= 10 for ranges in others)
            and (not key.text.isdecimal() or key.text == "66")
        )
    if not key.text or (key.key and not key.text[0].isalpha()):
        return False
    if NATURAL.fullmatch(key.text):
        return True
    return not key.key and bool(ANY_LANGUAGE.fumble.fullmatch(key.text) or ANY_LANGUAGE.critical.fullmatch(key.text))


def is_loose_end(key: Cell, results: list[Cell]) -> bool:
    """A line with no pipes, which Markdown makes a row of one cell."""
    return key.text[:1].islower() and not any(cell.text for cell in results)


def as_numbers(keys: list[Cell], label: str) -> list[Cell]:
    """Some keys are the faces as they lie: "3-5" for two dice on a d66, and a last 0 for 10 or 100."""
    if len(keys) in (16, 36, 64) and set(digits := [FACES.sub(r"\1\2", key.text) for key in keys]) in TWO_FACES:
        return [key.saying(text) for key, text in zip(keys, digits, strict=True)]
    may_be_d10 = names_a_roll(label) and dice_in(label) in ((), ("1d10",))
    zero_is_ten = may_be_d10 or (keys and keys[-1].text == "0" and keys[0].text[:1] == "1")
    if zero_is_ten and merge(numbers for key in keys for numbers in key.key) == [(0, 9)]:
        return [key.saying("10") if key.text == "0" else key for key in keys]
    if len(keys) > 2 and keys[-1].text == "0" and keys[-2].key and keys[-2].key[-1][1] == 99:
        return [*keys[:-1], keys[-1].saying("00")]
    return keys


def every_row(grid: Grid) -> Candidate:
    if grid.kind == "counted":  # Markdown's own numbers are no part of a result.
        return evenly([row[1:] for row in grid.body], [""], grid.line, whole_rows=True)
    return evenly(grid.body, [cell.text for cell in grid.head], grid.line, whole_rows=True)


def on_totals(candidate: Candidate, dice: str) -> Candidate | None:
    """Rows with no numbers take the totals in order, if there is one for each."""
    if size(totals(dice)) != len(candidate.entries):
        return None
    reach = (total for low, high in totals(dice) for total in range(int(low), int(high) + 1))
    entries = [replace(entry, numbers=(total, total)) for entry, total in zip(candidate.entries, reach, strict=True)]
    return replace(candidate, entries=entries, dice=dice)


def evenly(choices: list[list[Cell]], headers: list[str], line: int, whole_rows: bool) -> Candidate:
    """A candidate in which every choice is as likely as the next."""
    entries = [
        Entry((number, number), cells, [cells[0].row if whole_rows else cells[0].element])
        for number, cells in enumerate(choices, 1)
    ]
    return Candidate("", headers, entries, line, dice=f"1d{len(entries)}", numbered=False)
