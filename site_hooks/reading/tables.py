"""From candidates to the plain data that the engine rolls."""

from math import inf

from lxml.html import HtmlElement

from pyengine.data import Roller, RollerRow, Table
from site_hooks.reading.candidates import Candidate, Entry, every_row
from site_hooks.reading.elements import slug
from site_hooks.reading.grids import Cell, Grid
from site_hooks.reading.model import Found, Page
from site_hooks.reading.names import unique
from site_hooks.reading.rollers import Decision


def add_table(
    page: Page,
    element: HtmlElement,
    grid: Grid,
    candidates: list[Candidate],
    *,
    name: str,
    title: str,
    anchor: str = "",
) -> Found:
    """With no candidates, it has only a "Random row"."""
    return add_decided(page, element, grid, Decision(sure=candidates), name=name, title=title, anchor=anchor)


def add_decided(
    page: Page, element: HtmlElement, grid: Grid, decision: Decision, *, name: str, title: str, anchor: str
) -> Found:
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
    for candidate in decision.sure:
        add_roller(found, candidate)
    for candidate in decision.offered:
        add_roller(found, candidate)["offered"] = True
    if not decision.rolled:
        add_roller(found, every_row(grid))["random_row"] = True
    # A row is named by its first result, whichever roller that belongs to.
    names = {row["at"]: row["name"] for roller in table["rollers"][::-1] for row in roller["rows"][::-1]}
    table["names"] = [names[at] if at in names else name_of(row) for at, row in enumerate(grid.body)]
    for candidate in decision.variants:
        variant = add_roller(found, candidate, "across")
        variant["variant"] = True
        if not decision.sure:
            variant["offered"] = True
    page.tables.append(found)
    return found


def add_roller(found: Found, candidate: Candidate, unnamed: str = "") -> Roller:
    rollers = found.table["rollers"]
    assert candidate.dice
    name = found.table["id"]
    if rollers:
        suffix = slug(candidate.column or "") or unnamed or candidate.dice
        name = unique(f"{name}/{suffix}", {roller["id"] for roller in rollers})
    roller = Roller(
        id=name,
        dice=candidate.dice + candidate.bonus,
        column=candidate.column,
        rows=list(map(make_row, candidate.entries)),
    )
    if candidate.each:
        roller["each"] = True
    if candidate.move:
        roller["move"] = True
    if candidate.line != found.table["line"]:
        roller["line"] = candidate.line
    rollers.append(roller)
    found.candidates.append(candidate)
    found.lit.append([entry.lit for entry in candidate.entries])
    return roller


def make_row(entry: Entry) -> RollerRow:
    (low, high), first = (-inf, inf) if entry.cards else entry.numbers, entry.results[0]
    row: RollerRow = {
        "min": None if low == -inf else int(low),
        "max": None if high == inf else int(high),
        "text": entry.text,
        "name": name_of(entry.results),
        "line": first.line,
        "at": first.at,
    }
    if entry.cards:
        row["cards"] = entry.cards
    if entry.also:
        row["also"] = [[int(low), int(high)] for low, high in entry.also]
    if entry.natural:
        row["natural"] = entry.natural
    return row


def name_of(results: list[Cell]) -> str:
    for cell in results:
        if len(cell.element) and (phrase := cell.bold()):
            return phrase
    return results[0].text
