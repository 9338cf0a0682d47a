"""From runs to the plain data that the engine rolls."""

from math import inf

from pyengine.data import Roller, Row
from site_hooks.reading.elements import slug
from site_hooks.reading.grids import Cell
from site_hooks.reading.model import Found
from site_hooks.reading.runs import Entry, Run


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


def row_names(body: list[list[Cell]], runs: list[Run]) -> list[str]:
    """A row is named by its first result, whichever run that belongs to."""
    results = {entry.results[0].at: entry.results for run in runs[::-1] for entry in run.entries[::-1]}
    return [name_of(results.get(at, row)) for at, row in enumerate(body)]


def unique(name: str, taken: set[str]) -> str:
    free, count = name, 1
    while free in taken:
        count += 1
        free = f"{name}-{count}"
    return free
