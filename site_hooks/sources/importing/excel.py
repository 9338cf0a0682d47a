"""Every sheet of a workbook, with its cells as Excel shows them."""

import re
import warnings
from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.utils import column_index_from_string

from site_hooks.sources.importing.document import Document
from site_hooks.sources.importing.spreadsheets import add_sheet

LEFT_OUT = {"xl/media/": "pictures", "xl/charts/": "charts", "xl/comments": "comments on cells"}
FORMULA = re.compile(rb"<(?:\w+:)?f[ >/]")
MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"')
UNNAMED = {"Sheet", "Tabelle", "Feuil", "Feuille", "Hoja", "Foglio", "Planilha", "Blad", "Arkusz", "Лист"}


def read(path: Path, title: str, parts: list[str]) -> Document:
    document = Document(title)
    document.notes += [f"Left out: {what}" for at, what in LEFT_OUT.items() if any(p.startswith(at) for p in parts)]
    with ZipFile(path) as archive:
        calculates = any(FORMULA.search(archive.read(part)) for part in parts if part.endswith(".xml"))
    with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
        values = load_workbook(file, read_only=True, data_only=True)
        formulas = load_workbook(file, read_only=True) if calculates else values
        for sheet, typed in zip(values.worksheets, formulas.worksheets, strict=True):
            # The size that a sheet states is often wrong.
            for each in (sheet, typed):
                each.reset_dimensions()
            if sheet.sheet_state != "visible":
                document.notes.append(f'The sheet "{sheet.title}" was hidden, and is now shown')
            # Reading a sheet twice doubles the time, and most have no formula.
            pairs = (
                zip(sheet.iter_rows(), typed.iter_rows(), strict=True)
                if calculates
                else ((row, row) for row in sheet.iter_rows())
            )
            rows = (
                [shown(cell, source, sheet.title, document.notes) for cell, source in zip(*pair, strict=True)]
                for pair in pairs
            )
            add_sheet(document, sheet.title, filled_down(rows, merged_cells(sheet)))
    if len(document.pages) == 1 and document.pages[0].title.rstrip("1 ") in UNNAMED:
        document.pages[0].title = title
    return document


def merged_cells(sheet: Any) -> dict[tuple[int, int], int]:
    """The last row of each, by its first row and its column's index. openpyxl omits these when it streams a sheet."""
    with sheet._get_source() as source:
        found = MERGED.findall(source.read())
    return {(int(top), column_index_from_string(column.decode()) - 1): int(last) for column, top, last in found}


def filled_down(rows: Iterable[list[str]], merged: dict[tuple[int, int], int]) -> Iterator[list[str]]:
    """A cell that spans rows is repeated in each that has other text, so that every row can stand alone."""
    spanning: dict[int, tuple[str, int]] = {}
    for number, row in enumerate(rows, 1):
        if merged and any(row):
            spanning = {at: (text, last) for at, (text, last) in spanning.items() if last >= number}
            spanning |= {at: (text, merged[number, at]) for at, text in enumerate(row) if (number, at) in merged}
            for at, (text, _) in spanning.items():
                row += [""] * (at + 1 - len(row))
                row[at] = text
        yield row


def shown(cell: Any, source: Any, sheet: str, notes: list[str]) -> str:
    """`source` is the same cell with its formula."""
    match value := cell.value:
        case None if source.data_type == "f":
            notes.append(f"{sheet}!{source.coordinate} has a formula whose value was not saved, so it stands as text")
            return str(source.value)
        case None:
            return ""
        case datetime() if "d" not in cell.number_format.lower():
            return f"{value:%b-%y}"
        case datetime():
            return str(value).removesuffix(" 00:00:00")
        case bool():
            return str(value).upper()
        case int() | float() if "%" in cell.number_format:
            return f"{value * 100:.12g}%"
        case float():
            return f"{value:.12g}"
    return str(value)
