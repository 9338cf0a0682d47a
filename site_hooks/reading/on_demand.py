"""Rollers that are made because something refers to them: to ask for a table shows that it is random."""

from dataclasses import replace
from posixpath import basename

from pyengine import limits
from pyengine.data import Roller
from pyengine.errors import InputError
from site_hooks.reading.candidates import evenly, every_row
from site_hooks.reading.columns import one_column
from site_hooks.reading.elements import quote, slug, text_of
from site_hooks.reading.grids import Cell, Grid, columns
from site_hooks.reading.model import Found, Page
from site_hooks.reading.tables import add_roller, add_table


def whole_note(page: Page, unit: str) -> Found:
    """A note that holds only entries becomes a table of its blocks, or of its lines."""
    title = basename(page.path)
    name = f"{page.path}#{slug(f'{title} {unit}')}"
    if page.tables:
        if page.tables[0].table["id"] == name:
            return page.tables[0]
        raise InputError(f"{page.file} is rolled in another way, so a random {unit} of it is not supported")
    blocks = [block for block in page.root.iterchildren("p", "ul", "ol", "blockquote") if text_of(block)]
    if not blocks:
        raise InputError(f"{page.file} has no {unit} to roll")
    cells = [Cell(text_of(block), block, block, 1) for block in blocks]
    if unit == "line":
        lines = ((cell, " ".join(line.split())) for cell in cells for line in cell.element.text_content().split("\n"))
        cells = [cell.saying(line) for cell, line in lines if line]
    if len(cells) > limits.ROWS:
        raise InputError(f"{page.file} has {len(cells):,} {unit}s, and the limit is {limits.ROWS:,}")
    grid = Grid("bullets", [cells[0].saying("")], [[cell] for cell in cells], 1)
    place = page.root.makeelement("div")
    blocks[0].addprevious(place)
    return add_table(page, place, grid, [every_row(grid)], name=name, title=title)


def make_sure(roller: Roller) -> Roller:
    roller.pop("random_row", None)
    roller.pop("offered", None)
    return roller


def column_roller(found: Found, column: str) -> Roller:
    """The roller of one column, or for "xy" of any cell."""
    candidate, grid = found.candidates[0], found.grid
    if known := next((roller for roller in found.table["rollers"] if roller["column"] == column), None):
        return make_sure(known)
    headers = [cell.text for cell in grid.head]
    numbered = len(candidate.headers) < len(headers)
    if column == "xy":
        cells = [cell for entry in candidate.entries for cell in entry.results]
    elif numbered and column in candidate.headers:
        return make_sure(add_roller(found, one_column(candidate, candidate.headers.index(column))))
    elif column in headers:
        cells = columns(grid.body)[headers.index(column)]
    else:
        raise InputError(f"dead reference: {quote(found.table['title'])} has no column called {quote(column)}")
    if not (choices := [[cell] for cell in cells if cell.text]):
        raise InputError(f"the column {quote(column)} of {quote(found.table['title'])} is empty")
    return add_roller(found, replace(evenly(choices, [], grid.line, whole_rows=False), column=column))
