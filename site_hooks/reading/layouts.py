"""Where are the numbers, and which results does each lead to?

A layout takes a header and rows, and gives the candidates that it sees there, or none. Every layout is tried. Whether
a candidate is really rolled is a later question.
"""

from collections.abc import Callable
from dataclasses import replace
from itertools import islice, pairwise, takewhile
from math import inf

from site_hooks.reading.candidates import Candidate, is_named_row, make_candidate
from site_hooks.reading.cards import by_cards, read_cards
from site_hooks.reading.coverage import implied
from site_hooks.reading.elements import text_of
from site_hooks.reading.grids import TEXT, Cell, Grid, columns, mostly
from site_hooks.reading.keys import DIGIT, LEADING, merge, size
from site_hooks.reading.languages import ANY_LANGUAGE
from site_hooks.reading.mentions import dice_in, names_a_roll
from site_hooks.reading.shares import by_shares, for_each_row, listed_shares
from site_hooks.reading.two_dice import (
    CellRows,
    boxes,
    column_then_row,
    paired_keys,
    row_then_column,
    two_key_columns,
)


def list_layouts(grid: Grid) -> list[list[list[Candidate]]]:
    """For each table that is stacked in the grid, the candidates of each layout, from the one that reads the most."""
    if grid.kind != "table":
        found = [replace(candidate, keyed=grid.kind == "keyed") for candidate in plain(grid.head, grid.body)]
        return [list(filter(None, [found, *listed_shares(grid)]))]
    if not (is_keyed(grid.head) or any(map(is_keyed, grid.body[:12]))):
        return []
    tables = unstacked(grid.head, grid.body)
    stacks = [laid_out(head, body) for head, body in tables]
    for index, ((head, _), layouts) in enumerate(zip(tables, stacks, strict=True)):
        for candidate in (candidate for layout in layouts for candidate in layout):
            candidate.line = head[0].line if index else grid.line
            candidate.column = candidate.column or (name_of(head) if len(tables) > 1 else None)
    return stacks


def is_keyed(row: list[Cell]) -> bool:
    """Most tables have no cell that could be a key, and are spared every layout."""
    return (
        any(cell.key or LEADING.match(cell.text) for cell in row) or ";" in row[0].text or bool(read_cards(row[0].text))
    )


def name_of(head: list[Cell]) -> str | None:
    return next((cell.text for cell in head[1:] if cell.text), None)


def unstacked(head: list[Cell], body: CellRows) -> list[tuple[list[Cell], CellRows]]:
    """A new header or a title among the rows starts another table, unless the numbers simply carry on."""
    tables: list[tuple[list[Cell], CellRows]] = [(head, [])]
    for row, below in zip(body, [*body[1:], None], strict=True):
        header, above = tables[-1]
        # Where several columns have dice, the first may leave some rows without a number.
        numbers = (below or [])[: 2 if len(row) > 2 and dice_in(row[0].text) and dice_in(row[1].text) else 1]
        if row[0].key or row[0].blank or not (below and any(cell.key for cell in numbers)):
            above.append(row)
            continue
        restarts = not (above and above[-1][0].key and above[-1][0].key < below[0].key)
        if names_a_roll(row[0].text) or row[0].text == header[0].text or (not above and is_title(header, row)):
            tables += [(row, [])] * restarts
        elif restarts and len(row) > 1 and not any(cell.text for cell in row[1:]):
            tables.append(([row[0].saying(header[0].text), row[0], *header[2:]], []))
        else:
            above.append(row)
    return [table for table in tables if table[1]]


def is_title(head: list[Cell], row: list[Cell]) -> bool:
    """The header has one cell and no dice, and the row under it names every column."""
    return not (any(cell.text for cell in head[1:]) or names_a_roll(head[0].text)) and all(cell.text for cell in row)


def laid_out(head: list[Cell], body: CellRows) -> list[list[Candidate]]:
    """The layouts of one table, read downwards or else sideways. Empty columns are spacing, or a form to fill in."""
    filled = [column for column in columns([head, *body]) if any(map(TEXT, column[1:]))]
    if all(len(column[0].text) < 5 and dice_in(column[0].text) and numbered(column[1:]) for column in filled):
        return []
    while len(filled) > 4 and is_overflow(filled[-1]):
        extras = filled.pop()
        filled[-1] = [
            cell.saying(f"{cell.text} {extra.text}".strip()) for cell, extra in zip(filled[-1], extras, strict=True)
        ]
    head, *body = columns(filled)
    found = [layout(head, body) for layout in LAYOUTS]
    if not any(found):
        found = [sideways(filled if any(cell.text for cell in head) else columns(body))]
    return list(filter(None, found))


def is_overflow(column: list[Cell]) -> bool:
    """A stray pipe in one row makes kramdown add a column. A short last fold differs, as it fills from the top."""
    header, *filled = (bool(cell.text) for cell in column)
    return not header and sum(filled) * 2 < len(filled) and filled != sorted(filled, reverse=True)


def sideways(rows: CellRows) -> list[Candidate]:
    """Numbers along one row and results under them, with or without labels at the left."""
    head, *body = [[cell.saying("") for cell in rows[0]], *rows] if rows[0][0].key else rows
    candidates = (range_columns(head, body) or side_by_side(head, body) or plain(head, body)) if len(body) > 1 else []
    for candidate in candidates:
        candidate.sideways = True
        for entry in candidate.entries:
            entry.lit = [cell.element for cell in entry.results]
    return [candidate for candidate in candidates if candidate.disjoint]


def numbered(column: list[Cell]) -> bool:
    """A dozen cells are enough to tell."""
    if not any(cell.key or not cell.text for cell in column[:4]):
        return False
    cells = [cell for cell in column[:24] if not cell.blank][:12]
    keys = [bool(cell.key) for cell in cells]
    if any(keys) and not all(keys):  # Rows such as "Fumble", and the ends of wrapped lines, count for neither side.
        keys = [bool(cell.key) for cell in cells if cell.key or not (is_named_row(cell, cells) or stands_alone(cell))]
    return mostly(keys)


def stands_alone(cell: Cell) -> bool:
    return cell.element is not cell.row and text_of(cell.row) == cell.text


def numbers_inside_cells(head: list[Cell], body: CellRows) -> list[Candidate]:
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
    candidates = side_by_side(head, body) or plain(head, body, whole_rows=False)
    stopped = all(lead and lead["stop"] for lead in leads)
    return (
        candidates
        if stopped or all(candidate.disjoint and implied(candidate.ranges) for candidate in candidates)
        else []
    )


def side_by_side(head: list[Cell], body: CellRows) -> list[Candidate]:
    """Pairs of columns: one table folded, or several whose numbers each start again."""
    across = columns(body[:24]) if len(head) > 3 else []
    # Columns of other matter may stand before the first die.
    firsts = (
        index for index, column in enumerate(across) if (not index or dice_in(head[index].text)) and numbered(column)
    )
    starts = list(islice(firsts, 1))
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
    candidates: list[Candidate] = []
    for start, end in pairwise([*starts, len(head)]) if len(starts) > 1 else ():
        candidate = make_candidate(
            head[start], head[start + 1 : end], [(row[start], row[start + 1 : end]) for row in body], False
        )
        if not candidate.entries:
            continue
        if candidates and continues(candidate, candidates[-1]):
            before = candidates[-1]
            entries = sorted(before.entries + candidate.entries, key=lambda entry: entry.numbers)
            candidates[-1] = replace(before, entries=entries, strays=before.strays + candidate.strays)
        else:
            candidates.append(replace(candidate, column=" ".join(candidate.headers).strip() or None))
    if len(candidates) == 1:
        candidates[0].column = None
    # Under blank headers, a column of prices looks like a column of keys until its numbers are counted.
    labelled = all(head[start].text for start in starts)
    return (
        candidates
        if labelled
        or all(candidate.disjoint and (implied(candidate.ranges) or dense(candidate)) for candidate in candidates)
        else []
    )


def continues(candidate: Candidate, before: Candidate) -> bool:
    alike = candidate.label in ("", before.label) and len(candidate.headers) == len(before.headers)
    taken = set(before.ranges)
    return (
        alike
        and min(candidate.ranges)[0] > min(taken)[0]
        and mostly([numbers not in taken for numbers in candidate.ranges])
    )


def dense(candidate: Candidate) -> bool:
    ranges = merge(candidate.ranges)
    return len(candidate.entries) > 1 and size(ranges) >= 0.75 * (ranges[-1][1] - ranges[0][0] + 1)


def range_columns(head: list[Cell], body: CellRows) -> list[Candidate]:
    """Several columns of ranges share the results, and the reader picks one."""
    keys = [index for index, column in enumerate(columns(body[:24])) if numbered(column)] if len(head) > 2 else []
    rest = [index for index in range(len(head)) if index not in keys]
    if len(keys) < 2 or not rest:
        return []
    candidates = []
    for index in keys:
        rows = [(row[index], [row[other] for other in rest]) for row in body if not row[index].blank]
        candidate = make_candidate(head[index], [head[other] for other in rest], rows, False)
        if not (
            candidate.entries
            and candidate.disjoint
            and (implied(candidate.ranges) or merge(candidate.ranges) == [(-inf, inf)])
        ):
            return []
        candidates.append(
            replace(
                candidate, column=candidate.label or None, label=candidate.label if dice_in(candidate.label) else ""
            )
        )
    uneven = any(candidate.banded for candidate in candidates)
    alike = len({implied(candidate.ranges) for candidate in candidates}) == 1 or all(
        candidate.label for candidate in candidates
    )
    return (
        candidates
        if uneven and alike and not any(is_measure(candidate.column or "") for candidate in candidates)
        else []
    )


def by_groups(head: list[Cell], body: CellRows) -> list[Candidate]:
    """The numbers start again for each name in the first column, which may be written only once."""
    if len(head) < 3 or body[0][0].key or not body[0][0].text or not names_a_roll(head[1].text):
        return []
    groups: dict[str, list[tuple[Cell, list[Cell]]]] = {}
    name = ""
    for first, key, *results in body:
        name = first.text or name
        groups.setdefault(name, []).append((key, results))
    candidates = [
        replace(make_candidate(head[1], head[2:], rows, True), column=name, grouped=True)
        for name, rows in groups.items()
    ]
    restarting = all(len(candidate.entries) > 1 and min(candidate.ranges)[0] <= 2 for candidate in candidates)
    return candidates if restarting and len(candidates) > 1 else []


def is_measure(header: str) -> bool:
    """ "Cleric level" heads levels. "Level 3" and "Day" head rolls."""
    return bool(ANY_LANGUAGE.measure.search(header)) and not (
        DIGIT.search(header) or ANY_LANGUAGE.occasion.fullmatch(header)
    )


def plain(head: list[Cell], body: CellRows, whole_rows: bool = True) -> list[Candidate]:
    """One column of numbers, nearly always the first."""
    if len(head) < 2:
        return []
    across = columns(body)
    titled = [] if numbered(across[0]) else [index for index, cell in enumerate(head) if names_a_roll(cell.text)]
    others = [] if numbered(across[0]) else range(1, len(head) - 1)
    for index in dict.fromkeys((0, *titled, len(head) - 1, *others)):
        if not (numbered(across[index]) or (dice_in(head[index].text) and sum(bool(c.key) for c in across[index]) > 1)):
            continue
        rows = [(row[index], row[:index] + row[index + 1 :]) for row in body]
        candidate = make_candidate(head[index], head[:index] + head[index + 1 :], rows, whole_rows)
        if not candidate.entries:
            continue
        as_a_die = implied(candidate.ranges) if candidate.banded else implied(candidate.ranges) == "1d100"
        if index == 0 or (candidate.disjoint and ((index in titled and dense(candidate)) or as_a_die)):
            return [replace(candidate, inner=index in others and index not in titled)]
        in_order = all(before[1] + 1 == after[0] for before, after in pairwise(candidate.ranges))
        if in_order and implied(candidate.ranges):
            return [replace(candidate, inner=True)]
    return []


LAYOUTS: list[Callable[[list[Cell], CellRows], list[Candidate]]] = [
    by_cards,
    row_then_column,
    column_then_row,
    paired_keys,
    two_key_columns,
    numbers_inside_cells,
    side_by_side,
    range_columns,
    by_groups,
    for_each_row,
    by_shares,
    plain,
]
