"""From runs to the plain data that the engine rolls."""

from math import inf

from lxml.html import HtmlElement

from pyengine.data import Roller, Row, Table
from site_hooks.reading.elements import slug
from site_hooks.reading.grids import Cell, Grid
from site_hooks.reading.model import Found, Page
from site_hooks.reading.names import unique
from site_hooks.reading.runs import Entry, Run, every_row


def add_table(
    page: Page, element: HtmlElement, grid: Grid, runs: list[Run], *, name: str, title: str, anchor: str = ""
) -> Found:
    """With no runs, it has only a "Random row"."""
    table = Table(
        id=name,
        title=title,
        file=page.file,
        line=grid.line,
        url=page.url_of(anchor),
        headers=[cell.text for cell in grid.head],
        cells=[[cell.text for cell in row] for row in grid.body],
        names=[],
        rollers=[],
    )
    found = Found(element, table, [], grid, [])
    for run in runs or [every_row(grid)]:
        add_roller(found, run, random_row=not runs)
    # A row is named by its first result, whichever roller that belongs to.
    names = {row["at"]: row["name"] for roller in table["rollers"][::-1] for row in roller["rows"][::-1]}
    table["names"] = [names[at] if at in names else name_of(row) for at, row in enumerate(grid.body)]
    page.tables.append(found)
    return found


def add_roller(found: Found, run: Run, random_row: bool = False) -> Roller:
    rollers = found.table["rollers"]
    assert run.dice
    name = found.table["id"]
    if rollers:
        suffix = slug(run.column or "") or run.dice
        name = unique(f"{name}/{suffix}", {roller["id"] for roller in rollers})
    roller = Roller(id=name, dice=run.dice, column=run.column, rows=list(map(make_row, run.entries)))
    if random_row:
        roller["random_row"] = True
    if run.line != found.table["line"]:
        roller["line"] = run.line
    rollers.append(roller)
    found.runs.append(run)
    found.lit.append([entry.lit for entry in run.entries])
    return roller


def make_row(entry: Entry) -> Row:
    (low, high), first = (-inf, inf) if entry.cards else entry.numbers, entry.results[0]
    row: Row = {
        "min": None if low == -inf else int(low),
        "max": None if high == inf else int(high),
        "text": entry.text,
        "name": name_of(entry.results),
        "line": first.line,
        "at": first.at,
    }
    if entry.cards:
        row["cards"] = entry.cards
    return row


def name_of(results: list[Cell]) -> str:
    return next(filter(None, map(Cell.bold, results)), results[0].text)
