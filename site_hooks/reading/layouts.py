"""Step 2: where are the numbers, and which results does each lead to?

A layout takes a header and rows, and gives the runs that it sees there, or none. The first in LAYOUTS to see any wins.
Whether a run is really rolled is a later question.
"""

from collections.abc import Callable
from dataclasses import replace
from itertools import islice, pairwise, takewhile
from math import inf

from site_hooks.reading import words
from site_hooks.reading.cards import card_runs
from site_hooks.reading.coverage import REAL_DICE, implied
from site_hooks.reading.cues import dice_in, names_a_roll
from site_hooks.reading.grids import Cell, Grid, columns, mostly
from site_hooks.reading.keys import DIGIT, LEADING, merge, size
from site_hooks.reading.runs import Entry, Run, make_run

Rows = list[list[Cell]]


def find_runs(grid: Grid) -> list[Run]:
    if grid.kind != "table":
        return plain(grid.head, grid.body)
    tables = unstacked(grid.head, grid.body)
    if len(tables) == 1:
        return [replace(run, line=grid.line) for run in laid_out(*tables[0])]
    return [
        replace(run, line=head[0].line if index else grid.line, column=run.column or name_of(head))
        for index, (head, body) in enumerate(tables)
        for run in laid_out(head, body)
    ]


def name_of(head: list[Cell]) -> str | None:
    return next((cell.text for cell in head[1:] if cell.text), None)


def unstacked(head: list[Cell], body: Rows) -> list[tuple[list[Cell], Rows]]:
    """A new header or a title among the rows starts another table, unless the numbers simply carry on."""
    tables: list[tuple[list[Cell], Rows]] = [(head, [])]
    for row, below in zip(body, [*body[1:], None], strict=True):
        header, above = tables[-1]
        if row[0].key or row[0].blank or not (below and below[0].key):
            above.append(row)
            continue
        restarts = not (above and above[-1][0].key and above[-1][0].key < below[0].key)
        if names_a_roll(row[0].text) or row[0].text == header[0].text:
            tables += [(row, [])] * restarts
        elif restarts and len(row) > 1 and not any(cell.text for cell in row[1:]):
            tables.append(([row[0].saying(header[0].text), row[0], *header[2:]], []))
        else:
            above.append(row)
    return [table for table in tables if table[1]]


def laid_out(head: list[Cell], body: Rows) -> list[Run]:
    """The runs of one table, read downwards or else sideways. Empty columns are only spacing, or a form to fill in."""
    filled = [column for column in columns([head, *body]) if any(cell.text for cell in column[1:])]
    if all(len(column[0].text) < 5 and dice_in(column[0].text) and numbered(column[1:]) for column in filled):
        return []
    head, *body = columns(filled)
    for layout in LAYOUTS:
        if runs := layout(head, body):
            return runs
    return sideways(filled if any(cell.text for cell in head) else columns(body))


def sideways(rows: Rows) -> list[Run]:
    """Numbers along one row and results under them, with or without labels at the left."""
    head, *body = [[cell.saying("") for cell in rows[0]], *rows] if rows[0][0].key else rows
    runs = (range_columns(head, body) or side_by_side(head, body) or plain(head, body)) if len(body) > 1 else []
    for run in runs:
        run.sideways = True
        for entry in run.entries:
            entry.lit = [cell.element for cell in entry.results]
    return [run for run in runs if run.tidy]


def numbered(column: list[Cell]) -> bool:
    """A dozen cells are enough to tell."""
    return mostly([bool(cell.key) for cell in islice((cell for cell in column if not cell.blank), 12)])


def sides(column: list[Cell]) -> int:
    """The size of the die that these cells number from 1, or 0."""
    ranges = merge(numbers for cell in column for numbers in cell.key)
    return int(ranges[0][1]) if len(ranges) == 1 and ranges[0][0] == 1 and ranges[0][1] in (2, 3, *REAL_DICE[:6]) else 0


def two_dice(head: Cell, rows: list[tuple[Cell, Cell, list[Cell]]]) -> list[Run]:
    """One die picks the tens and another the units."""
    first, second = sides([row[0] for row in rows]), sides([row[1] for row in rows])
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
    return [Run(head.text, [], sorted(entries, key=lambda entry: entry.numbers), head.line, dice=dice)]


def two_axes(head: list[Cell], body: Rows) -> list[Run]:
    """Numbers down the side and along the top."""
    if not all(cell.key for cell in head[1:] + [row[0] for row in body]) or words.MEASURE.search(head[0].text):
        return []
    pairs = [(row[0], top, [cell]) for row in body for top, cell in zip(head[1:], row[1:], strict=True)]
    return two_dice(head[0], pairs) if len(head) > 2 else []


def two_key_columns(head: list[Cell], body: Rows) -> list[Run]:
    """The second die starts again for each number of the first, which may be written only once, and have a name."""
    second = 2 if len(head) > 3 and not any(row[1].key for row in body) else 1
    if len(head) < 3 or not body[0][0].key or not all(c.key or c.blank for row in body for c in (row[0], row[second])):
        return []
    rows, top = [], body[0]
    for row in body:
        top = row if row[0].key else top
        names = [replace(name, at=row[0].at, line=row[0].line) for name in top[1:second]]
        rows.append((top[0], row[second], names + row[second + 1 :]))
    starts = [after[1] for before, after in pairwise(rows) if before[0].key != after[0].key]
    restarting = all(cell.blank or cell.key[0][0] == 1 for cell in starts) and len(starts) < len(rows) - 1
    return two_dice(head[0], rows) if restarting and mostly([bool(row[1].key) for row in rows]) else []


def numbers_inside_cells(head: list[Cell], body: Rows) -> list[Run]:
    """Each cell reads "1. Steal". With no stop after it, a number may be a quantity, unless they add up to a die."""
    boxed = all(cell.key for cell in head)
    cells = [cell for row in body if not (boxed and row[0].key) for cell in row if cell.text]
    leads = list(takewhile(bool, (None if cell.key else LEADING.match(cell.text) for cell in cells)))
    if len(leads) < len(cells) or not cells:
        return []
    if boxed:
        return boxes(head, body)
    head = [half for cell in head for half in (cell if names_a_roll(cell.text) else cell.saying(""), cell)]
    body = [[half for cell in row for half in cell.split()] for row in body]
    runs = side_by_side(head, body) or plain(head, body, whole_rows=False)
    stopped = all(lead and lead["stop"] for lead in leads)
    return runs if stopped or all(run.tidy and implied(run.ranges) for run in runs) else []


def boxes(head: list[Cell], body: Rows) -> list[Run]:
    """One die picks a numbered box, and another an entry in it. A row of bare numbers heads more boxes."""
    rows, tops = [], head
    for row in body:
        if row[0].key:
            tops = row
        else:
            pairs = [(top, *cell.split()) for top, cell in zip(tops, row, strict=True) if top.key and cell.text]
            rows += [(top, key, [result]) for top, key, result in pairs]
    return two_dice(head[0].saying(""), rows)


def side_by_side(head: list[Cell], body: Rows) -> list[Run]:
    """Pairs of columns: one table folded, or several whose numbers each start again."""
    across = columns(body)
    starts = [0] if len(head) > 3 and numbered(across[0]) else []
    for index in range(2, len(head) - 1):
        label = head[index].text
        if (
            starts
            and index > starts[-1] + 1
            and (label in ("", head[0].text) or dice_in(label))
            and numbered(across[index])
            and not (dice_in(head[index - 1].text) and numbered(across[index - 1]))
        ):
            starts.append(index)
    runs: list[Run] = []
    for start, end in pairwise([*starts, len(head)]) if len(starts) > 1 else ():
        run = make_run(head[start], head[start + 1 : end], [(row[start], row[start + 1 : end]) for row in body], False)
        if not run.entries:
            continue
        if runs and continues(run, runs[-1]):
            runs[-1].entries = sorted(runs[-1].entries + run.entries, key=lambda entry: entry.numbers)
            runs[-1].strays += run.strays
        else:
            runs.append(replace(run, column=" ".join(run.headers).strip() or None))
    if len(runs) == 1:
        runs[0].column = None
    # Under blank headers, a column of prices looks like a column of keys until its numbers are counted.
    labelled = all(head[start].text for start in starts)
    return runs if labelled or all(run.tidy and (implied(run.ranges) or dense(run)) for run in runs) else []


def continues(run: Run, before: Run) -> bool:
    alike = run.label in ("", before.label) and len(run.headers) == len(before.headers)
    taken = set(before.ranges)
    return alike and min(run.ranges)[0] > min(taken)[0] and mostly([numbers not in taken for numbers in run.ranges])


def dense(run: Run) -> bool:
    ranges = merge(run.ranges)
    return len(run.entries) > 1 and size(ranges) >= 0.75 * (ranges[-1][1] - ranges[0][0] + 1)


def range_columns(head: list[Cell], body: Rows) -> list[Run]:
    """Several columns of ranges share the results, and the reader picks one."""
    keys = [index for index, column in enumerate(columns(body)) if len(head) > 2 and numbered(column)]
    rest = [index for index in range(len(head)) if index not in keys]
    if len(keys) < 2 or not rest:
        return []
    runs = []
    for index in keys:
        rows = [(row[index], [row[other] for other in rest]) for row in body if not row[index].blank]
        run = make_run(head[index], [head[other] for other in rest], rows, False)
        if not (run.entries and run.tidy and (implied(run.ranges) or merge(run.ranges) == [(-inf, inf)])):
            return []
        runs.append(replace(run, column=run.label or None, label=run.label if dice_in(run.label) else ""))
    uneven = any(run.banded for run in runs)
    alike = len({implied(run.ranges) for run in runs}) == 1 or all(run.label for run in runs)
    return runs if uneven and alike and not any(is_measure(run.column or "") for run in runs) else []


def is_measure(header: str) -> bool:
    """ "Cleric level" heads levels. "Level 3" and "Day" head rolls."""
    return bool(words.MEASURE.search(header)) and not (DIGIT.search(header) or words.ALONE.fullmatch(header))


def plain(head: list[Cell], body: Rows, whole_rows: bool = True) -> list[Run]:
    """One column of numbers, nearly always the first."""
    if len(head) < 2:
        return []
    across = columns(body)
    titled = [] if numbered(across[0]) else [index for index, cell in enumerate(head) if names_a_roll(cell.text)]
    for index in (0, *titled, len(head) - 1):
        if not (numbered(across[index]) or (dice_in(head[index].text) and sum(bool(c.key) for c in across[index]) > 1)):
            continue
        rows = [(row[index], row[:index] + row[index + 1 :]) for row in body]
        run = make_run(head[index], head[:index] + head[index + 1 :], rows, whole_rows)
        if not run.entries:
            continue
        as_a_die = implied(run.ranges) if run.banded else implied(run.ranges) == "1d100"
        if index == 0 or (run.tidy and ((index in titled and dense(run)) or as_a_die)):
            return [run]
    return []


LAYOUTS: list[Callable[[list[Cell], Rows], list[Run]]] = [
    card_runs,
    two_axes,
    two_key_columns,
    numbers_inside_cells,
    side_by_side,
    range_columns,
    plain,
]
