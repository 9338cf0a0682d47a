"""Rows of cells, as people keep them: under a title, among empty rows, and with ranges that Excel took for dates."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise

from pyengine import limits
from pyengine.dice import find_dice
from pyengine.errors import LimitError
from site_hooks.sources.importing.dates import KEY, restore_ranges
from site_hooks.sources.importing.document import Document, Section, escape, table

Row = list[str]

MOST_ROWS = 10 * limits.ROWS
"""Of a sheet, which may hold several tables."""
DICE = re.compile(r"\d*[dw](\d+|%)", re.IGNORECASE)


def read_csv(text: str, title: str) -> Document:
    # Excel may name the separator on a line of its own.
    named = re.match(r"sep=(.)\r?\n", text)
    text = text[named.end() if named else 0 :]
    separator = named[1] if named else max("\t;,", key=lambda each: rows_in_step(text, each))
    rows = parse(text if text.strip(",; \t\r\n") else "", separator if rows_in_step(text, separator) else "\0")
    document = Document(title)
    add_sheet(document, title, rows)
    return document


def parse(text: str, separator: str) -> Iterator[Row]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)


def rows_in_step(text: str, separator: str) -> int:
    """How many of the first rows this separator parts alike. 0 if it parts too few: a list's items have commas too."""
    widths = [len(row) for row in islice(parse(text, separator), 200) if "".join(row).strip()]
    parted = Counter(width for width in widths if width > 1)
    return max(parted.values()) if 2 * parted.total() > len(widths) else 0


def add_sheet(document: Document, title: str, cells: Iterable[Iterable[str]]) -> None:
    rows = list(islice(filter(any, ([cell.strip() for cell in row] for row in cells)), MOST_ROWS + 1))
    if len(rows) > MOST_ROWS:
        raise LimitError(f'"{title}" is past the limit of {MOST_ROWS:,} rows; split it')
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


def filled(row: Row) -> Row:
    return [cell for cell in row if cell]


def is_caption(row: Row) -> bool:
    return len(filled(row)) == 1 and not KEY.fullmatch(filled(row)[0]) and not DICE.fullmatch(filled(row)[0])


def table_starts(rows: list[Row]) -> list[int]:
    """A header that names dice starts another table, with the title above it."""
    headers = [at for at, row in enumerate(rows[:-1]) if DICE.fullmatch(filled(row)[0]) and is_keyed(rows[at + 1])]
    return [0, *(at - is_caption(rows[at - 1]) for at in headers[1:])]


def is_keyed(row: Row) -> bool:
    return bool(re.match(r"\d", filled(row)[0])) and not DICE.fullmatch(filled(row)[0])


def split_captions(rows: list[Row]) -> tuple[list[str], list[Row]]:
    count = next((at for at, row in enumerate(rows) if not is_caption(row)), 0)
    # Rows of one cell above a few wider ones are a list, and no titles.
    count *= count <= len(rows) // 2
    return [filled(row)[0] for row in rows[:count]], rows[count:]


def as_table(rows: list[Row], title: str, notes: list[str]) -> str:
    used = sorted({at for row in rows for at, cell in enumerate(row) if cell})
    columns = [[row[at] if at < len(row) else "" for row in rows] for at in used]
    for at, column in enumerate(columns):
        columns[at] = restore_ranges(column)
        if changed := [f"{old} as {new}" for old, new in zip(column, columns[at], strict=True) if old != new]:
            notes.append(f'In "{title}", dates were read as the ranges that had been typed: {", ".join(changed[:3])}')
    body = [list(row) for row in zip(*columns, strict=True)]
    if KEY.fullmatch(body[0][0]):
        body.insert(0, ["Roll", *["Result"] * (len(columns) > 1)])
    return table([[escape(cell) for cell in row] for row in body])
