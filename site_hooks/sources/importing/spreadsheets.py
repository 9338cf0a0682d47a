"""Rows of cells, as people keep them: under a title, among empty rows, and with ranges that Excel took for dates."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise
from typing import Any

from pyengine import limits
from pyengine.dice import find_dice
from pyengine.errors import InputError
from site_hooks.sources.importing.dates import KEY, restore_ranges
from site_hooks.sources.importing.document import Document, Section, check_rows, escape, table

Cells = list[str]

MOST_ROWS = 10 * limits.ROWS
"""Of a sheet, which may hold several tables."""
DICE = re.compile(r"(?:roll:? *)?\(?\d*[dw](?:\d+|%)\)?(?: roll)?|roll", re.IGNORECASE)
"""The header of a column of totals."""
KEPT_AS_TEXT = re.compile(rf"(?:'|=\")({KEY.pattern})\"?")
"""How people stop a spreadsheet from making a date of a range."""
BOUNDS = re.compile(r"(?:min|from|low|von)\.?,(?:max|to|high|bis)\.?", re.IGNORECASE)
LIST_HEADER = re.compile(r"(?:name|result|item|entry|word|ergebnis)s?|.*:", re.IGNORECASE)


def read_csv(text: str, title: str) -> Document:
    # Excel may name the separator on a line of its own.
    named = re.match(r"sep=(.)\r?\n", text)
    text = text[named.end() if named else 0 :]
    separator = named[1] if named else max("\t;,", key=lambda each: rows_in_step(text, each))
    separator = separator if rows_in_step(text, separator) else "\0"
    document = Document(title)
    add_sheet(document, title, read_rows(text if text.strip(",; \t\r\n") else "", separator))
    return document


def read_rows(text: str, separator: str) -> list[Cells]:
    """A stray quotation mark must not swallow the rows below it."""
    rows: list[Cells] = []
    try:
        rows.extend(filter(any, parse(text, separator, strict=True)))
    except csv.Error:
        if separator in "\t\0":  # Google Sheets quotes nothing between tabs, and nor does whoever types a list.
            return list(filter(any, parse(text, separator, quoting=csv.QUOTE_NONE)))
        cause = f"row {len(rows) + 1} has a quotation mark that does not close its cell"
        raise InputError(f"{cause}; double it, or save the file from a spreadsheet") from None
    return rows


def parse(text: str, separator: str, **dialect: Any) -> Iterator[Cells]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, **dialect)


def rows_in_step(text: str, separator: str) -> int:
    """How many of the first rows this separator parts alike. 0 if it parts too few: a list's items have commas too."""
    widths = [len(row) for row in islice(parse(text, separator), 200) if "".join(row).strip()]
    parted = Counter(width for width in widths if width > 1)
    return max(parted.values()) if 2 * parted.total() > len(widths) else 0


def add_sheet(document: Document, title: str, cells: Iterable[Iterable[str]]) -> None:
    rows = list(islice(filter(any, ([typed(cell) for cell in row] for row in cells)), MOST_ROWS + 1))
    check_rows(len(rows), f'"{title}"', MOST_ROWS)
    if not rows:
        return
    page = Section(title)
    parts = [rows[start:end] for start, end in pairwise([*table_starts(rows), len(rows)])]
    for part in parts:
        captions, body = split_captions(part)
        section = Section(captions.pop(0)) if len(parts) > 1 and captions else page
        for caption in captions:
            if len(parts) > 1 or any(find_dice(caption)):
                section.blocks.append(escape(caption))
            else:
                document.notes.append(f'Left out of "{title}": the title row "{caption}"')
        section.blocks.append(as_table(body, section.title, document.notes))
        if section is not page:
            page.sections.append(section)
    document.pages.append(page)


def typed(cell: str) -> str:
    return found[1] if (found := KEPT_AS_TEXT.fullmatch(cell.strip())) else cell.strip()


def filled(row: Cells) -> Cells:
    return [cell for cell in row if cell]


def is_caption(row: Cells) -> bool:
    return len(filled(row)) == 1 and not KEY.fullmatch(filled(row)[0]) and not DICE.fullmatch(filled(row)[0])


def table_starts(rows: list[Cells]) -> list[int]:
    """A header that names dice starts another table, with the title above it."""
    # Further right, dice may be a weapon's damage, so they count only in the column where the first header has them.
    first = filled(next((row for row in rows if not is_caption(row)), rows[0]))
    column = next((at for at, cell in enumerate(first) if DICE.fullmatch(cell)), 0)
    headers = [at for at, pair in enumerate(pairwise(rows)) if is_header(*pair, 0) or is_header(*pair, column)]
    return [0, *(at - is_caption(rows[at - 1]) for at in headers[1:])]


def is_header(row: Cells, below: Cells, column: int) -> bool:
    dice, key = ("".join(filled(each)[column : column + 1]) for each in (row, below))
    return bool(DICE.fullmatch(dice) and re.match(r"\d", key)) and not DICE.fullmatch(key)


def split_captions(rows: list[Cells]) -> tuple[list[str], list[Cells]]:
    count = next((at for at, row in enumerate(rows) if not is_caption(row)), 0)
    # Rows of one cell above a few wider ones are a list, and no titles.
    count *= count <= len(rows) // 2
    # A title may have several cells, such as its author's name, if the header below it names dice.
    if len(rows) > count + 2 and is_header(rows[count + 1], rows[count + 2], 0):
        count += not any(map(DICE.fullmatch, rows[count]))
    return [", ".join(filled(row)) for row in rows[:count]], rows[count:]


def as_table(rows: list[Cells], title: str, notes: list[str]) -> str:
    used = sorted({at for row in rows for at, cell in enumerate(row) if cell})
    columns = [[row[at] if at < len(row) else "" for row in rows] for at in used]
    for at, column in enumerate(columns):
        columns[at] = restore_ranges(column, under_dice=bool(DICE.fullmatch(column[0])))
        if changed := [f"{old} as {new}" for old, new in zip(column, columns[at], strict=True) if old != new]:
            notes.append(f'In "{title}", dates were read as the ranges that had been typed: {", ".join(changed[:3])}')
    if BOUNDS.fullmatch(",".join(column[0] for column in columns[:2])):
        ranges = ["-".join(dict.fromkeys(filled(list(ends)))) for ends in zip(*columns[:2], strict=True)][1:]
        columns[:2] = [["Roll", *ranges]] if counts_up(ranges) else columns[:2]
    body = [*filter(None, [missing_header(columns, title, notes)]), *zip(*columns, strict=True)]
    return table([[escape(cell) for cell in row] for row in body])


def missing_header(columns: list[Cells], title: str, notes: list[str]) -> Sequence[str]:
    """Empty if the first row is a header. A result that was taken for one could never come up."""
    first = [column[0] for column in columns]
    if KEY.fullmatch(first[0]):
        return ["Roll", *["Result"] * (len(columns) > 1)]
    if len(columns) > 1:
        keyed = [at for at, cell in enumerate(first) if KEY.fullmatch(cell)]
        is_rolled = len(keyed) == 1 and counts_up(columns[keyed[0]])
        return ["Result", *[""] * (keyed[0] - 1), "Roll"] if is_rolled else []
    name = first[0].casefold()
    if DICE.fullmatch(name) or LIST_HEADER.fullmatch(name) or name.removesuffix("s") in title.casefold():
        return []
    notes.append(
        f'In "{title}", "{first[0]}" was taken for the first item of a list; if it is a header, delete its row'
    )
    return ["Result"]


def counts_up(cells: Cells) -> bool:
    """Whether each is a number or a range that starts where the last one ended."""
    keys = [key for cell in cells if (key := KEY.fullmatch(cell))]
    return len(keys) == len(cells) > 1 and all(int(b[1]) == int(a[2] or a[1]) + 1 for a, b in pairwise(keys))
