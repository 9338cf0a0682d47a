"""Every sheet of a workbook."""

import re
import warnings
from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from lxml import etree
from openpyxl import load_workbook
from openpyxl.utils import column_index_from_string
from openpyxl.utils.escape import unescape

from site_hooks.sources.importing.document import Document
from site_hooks.sources.importing.office import left_out, linked_parts, main_part
from site_hooks.sources.importing.spreadsheets import add_sheet

LEFT_OUT = {"xl/media/": "pictures", "xl/charts/": "charts", "xl/comments": "comments on cells"}
FORMULA = re.compile(rb"<(?:\w+:)?f[ >/]")
HYPERLINK = re.compile(rb"<(?:\w+:)?hyperlink ")
MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"')
FORMAT_PIECE = re.compile(
    r"""(?P<digits>General|[#0?][#0?,./ ]*(?<![ ])(?:E[+-]0+)?|@) | "(?P<text>[^"]*)" | \\(?P<character>.)
    | \[\$(?P<currency>[^-\]]*)[^\]]*\] | \[[^\]]*\] | [_*].""",
    re.IGNORECASE | re.VERBOSE,
)
UNNAMED = {"Sheet", "Tabelle", "Feuil", "Feuille", "Hoja", "Foglio", "Planilha", "Blad", "Arkusz", "Лист"}


def read(path: Path, title: str) -> Document:
    with ZipFile(path) as archive:
        document = Document(title, notes=left_out(archive, LEFT_OUT))
        sources = sheet_sources(archive)
    with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
        # Unless it streams, openpyxl makes an object of every cell in a merged range, which may be a whole column.
        values = load_workbook(file, read_only=True, data_only=True)
        formulas = load_workbook(file, read_only=True) if any(map(FORMULA.search, sources.values())) else None
        for sheet in values.worksheets:
            source = sources[sheet.title]
            if sheet.sheet_state != "visible":
                document.notes.append(f'The sheet "{sheet.title}" was hidden, and is now shown')
            if HYPERLINK.search(source):
                document.notes.append(f'In "{sheet.title}", links have become plain words')
            typed = formulas[sheet.title] if formulas and FORMULA.search(source) else None
            add_sheet(document, sheet.title, filled_down(rows_of(sheet, typed, document.notes), merged_cells(source)))
    if len(document.pages) == 1 and document.pages[0].title.rstrip("1 ") in UNNAMED:
        document.pages[0].title = title
    return document


def sheet_sources(archive: ZipFile) -> dict[str, bytes]:
    """The XML of each sheet, by its title. It has the merged cells and links, which openpyxl omits when it streams."""
    workbook = main_part(archive)
    parts = {link.attrib["Id"]: part for link, part in linked_parts(archive, workbook)}
    sheets = etree.fromstring(archive.read(workbook)).iterfind("{*}sheets/{*}sheet")
    ids = {sheet.attrib["name"]: sheet.xpath("string(@*[local-name() = 'id'])") for sheet in sheets}
    return {title: archive.read(parts[id]) for title, id in ids.items() if id in parts}


def rows_of(sheet: Any, typed: Any, notes: list[str]) -> Iterator[list[str]]:
    """`typed` is the same sheet with formulas in place of their values, if it has any."""
    # The size that a sheet states is often wrong.
    for each in filter(None, (sheet, typed)):
        each.reset_dimensions()
    typed_rows = typed and typed.iter_rows()
    for row in sheet.iter_rows():
        cells = list(map(shown, row))
        for at, cell in enumerate(next(typed_rows) if typed_rows else ()):
            # A formula whose value is an empty text has the type "str".
            if cell.data_type == "f" and row[at].value is None and row[at].data_type != "str":
                place = f"{sheet.title}!{cell.coordinate}"
                notes.append(f"{place} has a formula whose value was not saved, so it stands as text")
                cells[at] = str(cell.value)
        yield cells


def merged_cells(source: bytes) -> dict[tuple[int, int], int]:
    """The last row of each, by its first row and its column's index."""
    found = MERGED.findall(source)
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


def shown(cell: Any) -> str:
    match value := cell.value:
        case None:
            return ""
        case datetime() if "d" not in cell.number_format.lower():
            return f"{value:%b-%y}"
        case datetime():
            return str(value).removesuffix(" 00:00:00")
        case bool():
            return str(value).upper()
        case int() | float():
            return with_units(value, cell.number_format)
    return unescape(str(value))


def with_units(number: float, number_format: str) -> str:
    """With the signs and words of its format, such as `+0` or `0 "gp"`, and never rounded."""
    # The format may have one section each for positive numbers, negative ones and zero.
    section, *others = number_format.split(";")
    if number < 0 and others and "-" in re.sub(r"\[.*?\]|_.", "", others[0]):
        section, number = others[0], -number
    elif number == 0 and len(others) > 1:
        section = others[1]
    number *= 100 if "%" in FORMAT_PIECE.sub("", section) else 1
    digits = iter([f"{number:.15g}"])

    def show(piece: re.Match[str]) -> str:
        return next(digits, "") if piece["digits"] else piece[piece.lastgroup] if piece.lastgroup else ""

    return FORMAT_PIECE.sub(show, section)
