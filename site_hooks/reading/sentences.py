"""Sentences from tables: "The [Adjective] [Beast] is run by [Name as host]", under `<!-- roll: text -->`."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from lxml.html import HtmlElement

from pyengine.data import DicePart, Part, TablePart
from pyengine.dice import find_dice, name_key
from site_hooks.reading.candidates import every_row
from site_hooks.reading.elements import line_of, quote
from site_hooks.reading.grids import Cell, Grid, whole
from site_hooks.reading.model import Found, Page, Problem
from site_hooks.reading.results import Mention, Results, mark_articles
from site_hooks.reading.tables import add_table

HOLE = re.compile(r"\[([^\[\]]{1,100})\]")
ALIAS = re.compile(r"(.+) as (\S.*)")


def add_sentence(page: Page, block: HtmlElement, name: str, title: str, anchor: str) -> None:
    """A marked block becomes a table. A list gives one of its items."""
    cells = [whole(item) for item in block.iterchildren("li")] or [whole(block)]
    grid = Grid("bullets", [cells[0].saying("")], [[cell] for cell in cells], line_of(block))
    found = add_table(page, block, grid, [every_row(grid)], name=name, title=title or cells[0].text[:40], anchor=anchor)
    [roller] = found.table["rollers"]
    roller["sentence"] = True
    if len(cells) == 1:
        roller["dice"], found.lit = "1", [[[]]]
    page.targets.setdefault(anchor, found)


def fill_sentence(found: Found, results: Results) -> None:
    for row, [cell] in zip(found.table["rollers"][0]["rows"], found.grid.body, strict=True):
        row["parts"] = results.parts(cell, None, first=list(holes(cell, results)), judge_dice=True)
        for part in row["parts"]:
            # Only the value stands in a sentence.
            if not isinstance(part, str) and not part.get("unrolled"):
                part["text"] = ""
        mark_articles(row["parts"], results.page)


def holes(cell: Cell, results: Results) -> Iterator[Mention]:
    aliases: dict[str, DicePart | TablePart] = {}
    for hole in HOLE.finditer(cell.text):
        name, alias = hole[1].strip(), ""
        if (kept := ALIAS.fullmatch(name)) and not results.rollers_named(name):
            name, alias = kept.groups()
        part = aliases[name_key(name)].copy() if name_key(name) in aliases else rolled_part(name, cell, results)
        if part and alias:
            # The place tells two uses of one alias apart.
            part["alias"] = part.get("alias", f"{alias}@{hole.start()}")
            aliases[name_key(alias)] = part
        parts: list[Part] = [part or hole[0]]
        yield Mention(*hole.span(), parts)


def rolled_part(name: str, cell: Cell, results: Results) -> DicePart | TablePart | None:
    dice = find_dice(name)
    if dice and dice[0][:2] == (0, len(name)):
        return DicePart(dice=dice[0][2], text="")
    rollers = results.rollers_named(name)
    if len(rollers) == 1:
        return TablePart(roller=rollers[0], text="")
    if rollers:
        cause, remedy = f"[{name}] could be any of {', '.join(rollers[:4])}", "name one column, or rename a table"
    else:
        kept = re.findall(r" as ([^\]]+)\]", cell.text)
        nearest = get_close_matches(name_key(name), [*results.titles.names, *kept], n=1)
        cause = f"dead reference: no table, column or list is called {quote(name)}"
        remedy = f"did you mean {quote(nearest[0])}?" if nearest else "add one, under a heading of that name"
    results.page.report(Problem(cell.line, cause, remedy))
    return None
