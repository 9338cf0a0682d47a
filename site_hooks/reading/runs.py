"""A run is one list of numbered results. A table holds none, one or several; each that has dice becomes a roller."""

from dataclasses import dataclass, field
from itertools import pairwise
from math import inf

from lxml.html import HtmlElement

from site_hooks.reading.cues import dice_in, names_a_roll
from site_hooks.reading.grids import Cell, Grid, mostly
from site_hooks.reading.keys import Range, merge
from site_hooks.reading.patterns import pattern

D66 = {tens + units for tens in "123456" for units in "123456"}
FACES = pattern(r"^([1-6])[-–,/ ]+([1-6])$")
SIGNS = str.maketrans("", "", "+-−–—%/., ")


@dataclass(slots=True)
class Entry:
    numbers: Range
    results: list[Cell]
    lit: list[HtmlElement]
    cards: list[str] = field(default_factory=list)

    @property
    def line(self) -> int:
        return self.results[0].line

    @property
    def text(self) -> str:
        return " · ".join(cell.text for cell in self.results if not cell.blank)


@dataclass
class Run:
    label: str
    """What heads the numbers."""
    headers: list[str]
    """What heads the results."""
    entries: list[Entry]
    line: int
    strays: list[Cell] = field(default_factory=list)
    """Cells where a number belongs, which hold something else."""
    column: str | None = None
    """What tells it from the table's other runs."""
    dice: str | None = None
    """Set where the layout itself says what to throw."""
    sideways: bool = False

    @property
    def ranges(self) -> list[Range]:
        return [entry.numbers for entry in self.entries]

    @property
    def claimed(self) -> list[Range]:
        """Its ranges, and a place for a last row that has lost its number."""
        last = merge(self.ranges)[-1][1]
        unnumbered = any(cell.line > self.entries[-1].line for cell in self.strays)
        return self.ranges + ([(last + 1, last + 1)] if unnumbered and last % 2 == 1 else [])

    @property
    def open_ended(self) -> bool:
        return any(low == -inf or high == inf for low, high in self.ranges)

    @property
    def cumulative(self) -> bool:
        """A row such as "10+" takes in the whole of another, such as "15+"."""
        return self.open_ended and any(
            (before[1] == inf and before[0] < after[0]) or after[0] == -inf
            for before, after in pairwise(sorted(self.ranges))
        )

    @property
    def tidy(self) -> bool:
        """Few numbers are claimed twice, as they would be in a column of odds."""
        return mostly([before[1] < after[0] for before, after in pairwise(sorted(self.ranges))] or [True])

    @property
    def banded(self) -> bool:
        """Some rows take more numbers than others."""
        return any(low < high for low, high in self.ranges)

    @property
    def handful(self) -> str | None:
        """A die for each column: 2d6, over two columns that are numbered 1-6."""
        (low, high), *gaps = merge(self.ranges)
        return f"{len(self.headers)}d{high:.0f}" if len(self.headers) > 1 and low == 1 and not gaps else None

    @property
    def only_figures(self) -> bool:
        """Its results are numbers, as in a table of modifiers."""
        cells = [cell for entry in self.entries for cell in entry.results if not cell.blank]
        return mostly([cell.text.translate(SIGNS).isdecimal() for cell in cells])


def make_run(head: Cell, headers: list[Cell], rows: list[tuple[Cell, list[Cell]]], whole_rows: bool) -> Run:
    """A run from keys and their results."""
    run = Run(head.text, [header.text for header in headers], [], head.line)
    keys = as_numbers([key for key, _ in rows], head.text)
    for key, (_, results) in zip(keys, rows, strict=True):
        lit = [key.row] if whole_rows else list(dict.fromkeys(cell.element for cell in (key, *results)))
        # "11-" is an open end only in the lowest row; anywhere else it has lost its second number.
        cut_short = key.key[:1] and key.text.endswith("-") and run.entries and key is not keys[-1]
        if key.key and not cut_short:
            run.entries += [Entry(numbers, results, lit) for numbers in key.key]
        elif (
            not key.text
            and run.entries
            and key is not keys[-1]
            and "".join(cell.text for cell in results)[:1].islower()
        ):
            # A row that was wrapped onto the next.
            above = run.entries[-1].results
            above[:] = [
                cell.saying(f"{cell.text} {more.text}".strip()) for cell, more in zip(above, results, strict=True)
            ]
        elif key.text[:1].isdecimal() or (not key.text and any(cell.text for cell in results)):
            run.strays.append(key)
    return run


def as_numbers(keys: list[Cell], label: str) -> list[Cell]:
    """Some keys are the faces as they lie: "3-5" for two dice on a d66, and 0 for the 10 of a d10."""
    if len(keys) == len(D66) and set(digits := [FACES.sub(r"\1\2", key.text) for key in keys]) == D66:
        return [key.saying(text) for key, text in zip(keys, digits, strict=True)]
    may_be_d10 = names_a_roll(label) and dice_in(label) in ((), ("1d10",))
    zero_is_ten = may_be_d10 or (keys and keys[-1].text == "0" and keys[0].text[:1] == "1")
    if zero_is_ten and merge(numbers for key in keys for numbers in key.key) == [(0, 9)]:
        return [key.saying("10") if key.text == "0" else key for key in keys]
    return keys


def every_row(grid: Grid) -> Run:
    return even_run(grid.body, [cell.text for cell in grid.head], grid.line, whole_rows=True)


def even_run(choices: list[list[Cell]], headers: list[str], line: int, whole_rows: bool) -> Run:
    """A run in which every choice is as likely as the next."""
    entries = [
        Entry((number, number), cells, [cells[0].row if whole_rows else cells[0].element])
        for number, cells in enumerate(choices, 1)
    ]
    return Run("", headers, entries, line, dice=f"1d{len(entries)}")
