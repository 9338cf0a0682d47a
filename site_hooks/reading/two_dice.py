"""Layouts in which one die picks the tens and another the units."""

import re
from dataclasses import replace
from itertools import pairwise

from site_hooks.reading.candidates import Candidate, Entry
from site_hooks.reading.coverage import REAL_DICE, gaps
from site_hooks.reading.grids import Cell, columns, mostly
from site_hooks.reading.keys import merge, size, without
from site_hooks.reading.languages import ANY_LANGUAGE
from site_hooks.reading.mentions import dice_in

TWO_ALIKE = re.compile(r"2[^\W\d](?:10|12|20)")
CellRows = list[list[Cell]]


def sides(column: list[Cell]) -> int:
    """The size of the die that these cells number from 1, or 0."""
    ranges = merge(numbers for cell in column for numbers in cell.key)
    return int(ranges[0][1]) if len(ranges) == 1 and ranges[0][0] == 1 and ranges[0][1] in (2, 3, *REAL_DICE[:6]) else 0


def nearly(column: list[Cell], die: int) -> int:
    """Ranges that miss one face of the other die are a slip, and are for that die too."""
    ranges = [numbers for cell in column for numbers in cell.key]
    left = without([(1, die)], merge(ranges))
    return (
        die
        if any(low < high for low, high in ranges) and size(left) == 1 and not without(merge(ranges), [(1, die)])
        else 0
    )


def two_dice(head: Cell, rows: list[tuple[Cell, Cell, list[Cell]]]) -> list[Candidate]:
    ones, others = [row[0] for row in rows], [row[1] for row in rows]
    first, second = sides(ones), sides(others)
    first, second = first or (second and nearly(ones, second)), second or (first and nearly(others, first))
    if not (first and second):
        return []
    place = 10 if second < 10 else 100
    entries = [
        Entry((tens * place + low, tens * place + high), results, [cell.element for cell in results])
        for one, other, results in rows
        for start, end in one.key
        for tens in range(int(start), int(end) + 1)
        for low, high in other.key or [(1, second)]
    ]
    dice = "d66" if first == second == 6 else f"1d{first}*{place}+1d{second}"
    return [Candidate(head.text, [], sorted(entries, key=lambda entry: entry.numbers), head.line, dice=dice)]


def row_then_column(head: list[Cell], body: CellRows) -> list[Candidate]:
    """Numbers down the side and along the top."""
    if not (all(cell.key for cell in head[1:]) and all(row[0].key for row in body)) or ANY_LANGUAGE.measure.search(
        head[0].text
    ):
        return []
    pairs = [(row[0], top, [cell]) for row in body for top, cell in zip(head[1:], row[1:], strict=True)]
    return two_dice(head[0], pairs) if len(head) > 2 else []


def column_then_row(head: list[Cell], body: CellRows) -> list[Candidate]:
    if len(head) < 3 or not head[1].key:
        return []
    top, *rest = columns([head, *body])
    return [replace(candidate, column_first=True) for candidate in row_then_column(top, rest)]


def paired_keys(head: list[Cell], body: CellRows) -> list[Candidate]:
    """Each key has a range for each die: "1-2;4-6"."""
    marks = ";,/" if len(dice_in(head[0].text)) == 2 or TWO_ALIKE.fullmatch(head[0].text) else ";"
    if len(head) < 2 or not (mark := next((m for m in marks if all(row[0].text.count(m) == 1 for row in body)), "")):
        return []
    pairs = [([row[0].saying(half.strip()) for half in row[0].text.split(mark)], row[1:]) for row in body]
    found = two_dice(head[0], [(one, other, results) for (one, other), results in pairs])
    if mark != ";" and not (found and found[0].disjoint and not gaps(str(found[0].dice), found[0].ranges)):
        return []  # "1/2" may as well be two faces of one die.
    for candidate in found:
        rows: dict[int, Entry] = {}
        for entry in candidate.entries:
            first = rows.setdefault(entry.results[0].at, replace(entry, lit=[entry.results[0].row]))
            first.also += [entry.numbers] * (first.numbers != entry.numbers)
        candidate.entries, candidate.headers = [rows[at] for at in sorted(rows)], [cell.text for cell in head[1:]]
    return found


def two_key_columns(head: list[Cell], body: CellRows) -> list[Candidate]:
    """The second die starts again for each number of the first, which may be written only once, and have a name."""
    second = 2 if len(head) > 3 and not any(row[1].key for row in body) else 1
    if len(head) < 3 or not body[0][0].key or not all(c.key or c.blank for row in body for c in (row[0], row[second])):
        return []
    rows, top, title = [], body[0], list[Cell]()
    for row, below in zip(body, [*body[1:], None], strict=True):
        if row[0].key:
            # With no second number, and rows below it that have only that, it is their title.
            top, title = row, row[second + 1 :] if row[second].blank and below and not below[0].text else []
            if title:
                continue
        names = [replace(name, at=row[0].at, line=row[0].line) for name in top[1:second] + title]
        rows.append((top[0], row[second], names + row[second + 1 :]))
    starts = [after[1] for before, after in pairwise(rows) if before[0].key != after[0].key]
    restarting = all(cell.blank or cell.key[0][0] == 1 for cell in starts) and len(starts) < len(rows) - 1
    return two_dice(head[0], rows) if restarting and mostly([bool(row[1].key) for row in rows]) else []


def boxes(head: list[Cell], body: CellRows) -> list[Candidate]:
    """One die picks a numbered box, and another an entry in it. A row of bare numbers heads more boxes."""
    rows, tops = [], head
    for row in body:
        if row[0].key:
            tops = row
        else:
            pairs = [(top, *cell.split()) for top, cell in zip(tops, row, strict=True) if top.key and cell.text]
            rows += [(top, key, [result]) for top, key, result in pairs]
    return two_dice(head[0].saying(""), rows)
