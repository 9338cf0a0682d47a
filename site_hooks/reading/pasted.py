"""Rows pasted into a paragraph, with pipes, tabs, semicolons or commas between their columns."""

import csv
import re

from lxml.html import HtmlElement

from site_hooks.reading.elements import content, line_of
from site_hooks.reading.grids import Cell, Grid, mostly
from site_hooks.reading.keys import read_key
from site_hooks.reading.stamps import LINE
from site_hooks.reading.typed import cut, line_starts

RULE = re.compile(r"(?m)^[ |:]*-[-|: ]*$")
FIELD = {mark: re.compile(rf'(?: *"(?:[^"]|"")*" *|[^{mark}]*)(?:[{mark}]|$)') for mark in "|\t;,"}
LONGEST_LINE = 2000


def split_lines(text: str) -> tuple[str, list[list[str]]] | None:
    """The mark between the columns, and the fields of each line. All lines but a header must start with a number."""
    lines = text.strip().split("\n")
    if len(lines) < 2 or not lines[-1].lstrip('|" ')[:1].isdecimal():
        return None
    if RULE.search(text) or max(map(len, lines)) > LONGEST_LINE:
        return None
    for mark in FIELD:
        if not all(mark in line for line in lines):
            continue
        bare = (line.strip().removeprefix("|").removesuffix("|") if mark == "|" else line for line in lines)
        rows = [[field.strip() for field in next(csv.reader([line], delimiter=mark), [""])] or [""] for line in bare]
        if len({len(row) for row in rows}) > 1 or (mark != "|" and len(rows) < 3):
            continue
        if len(rows[0]) == 1 or mostly([bool(read_key(row[0])) for row in rows[1:]]):
            return mark, rows
    return None


def pasted_grid(paragraph: HtmlElement) -> Grid | None:
    """What the paragraph would be as a table. It is not changed."""
    if not (split := split_lines(content(paragraph))):
        return None
    line = line_of(paragraph)
    rows = [[Cell(text, paragraph, paragraph, line) for text in row] for row in split[1]]
    if len(rows[0]) == 1:
        rows = [row[0].split() for row in rows]
    head = [rows[0][0].saying("")] * len(rows[0]) if rows[0][0].key else rows.pop(0)
    return Grid("table", head, rows, line) if mostly([bool(row[0].key) for row in rows]) else None


def as_table(paragraph: HtmlElement) -> HtmlElement:
    """Turn it into that table, keeping the links and the emphasis in its cells."""
    text = content(paragraph)
    split = split_lines(text)
    assert split
    mark, rows = split
    lines = text.split("\n")
    first = next(index for index, line in enumerate(lines) if line.strip())
    headed = not Cell(rows[0][0], paragraph, paragraph, 0).split()[0].key and not read_key(rows[0][0])
    _, *spans = cut(paragraph, line_starts(lines)[first : first + len(rows)])
    for index, row in enumerate(spans):
        for line_break in row.findall("br"):
            line_break.drop_tree()
        words = row.text_content().rstrip()
        start = words.index("|") + 1 if words.lstrip().startswith("|") else 0
        fields = [field.start() for field in FIELD[mark].finditer(words, start)][: len(rows[0])]
        opening, *cells = cut(row, fields)
        row.remove(opening)
        row.tag = "tr"
        for cell in cells:
            cell.tag = "th" if headed and not index else "td"
            cell.attrib.pop(LINE)
            trim(cell, mark)
    paragraph.remove(paragraph[0])
    paragraph.tag = "table"
    return paragraph


def trim(cell: HtmlElement, mark: str) -> None:
    """Take off the mark that ends a field, and the quotes around it."""
    if len(cell):
        cell[-1].tail = (cell[-1].tail or "").rstrip(" \n").removesuffix(mark)
    elif (text := (cell.text or "").strip(" \n").removesuffix(mark).strip()).startswith('"') and text.endswith('"'):
        cell.text = text[1:-1].replace('""', '"')
    else:
        cell.text = text
