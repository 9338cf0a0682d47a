"""Finds a table, a column or a list by its name, as in "[Beast]" and "roll on the Relic table"."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from lxml.html import HtmlElement

from pyengine import limits
from pyengine.data import Roller, is_sure
from pyengine.dice import name_key
from site_hooks.reading.candidates import every_row
from site_hooks.reading.elements import HEADINGS, text_of
from site_hooks.reading.grids import list_grid
from site_hooks.reading.model import Found, Page
from site_hooks.reading.on_demand import column_roller, make_sure
from site_hooks.reading.tables import add_table

SURE, COLUMN, PLAIN, LIST = range(4)


class Named(NamedTuple):
    rank: int
    """Of several things with one name, the lowest rank is meant."""
    page: Page
    found: Found | None
    column: str | None = None
    heading: HtmlElement | None = None
    """Above a list that is no table yet."""


def title_key(title: str) -> str:
    """ "Relic table (d6)" goes by "relic"."""
    return name_key(re.sub(r"(?: table)?(?: ?\(.*\))?$", "", title.strip(), count=1, flags=re.IGNORECASE))


def main_rollers(found: Found) -> list[Roller]:
    """One roller, or else the columns to choose from."""
    rollers = [roller for roller in found.table["rollers"] if not roller.get("variant")]
    return rollers if rollers[0]["column"] else rollers[:1]


class Titles:
    def __init__(self, pages: list[Page]) -> None:
        self.pages = pages
        self.lists: dict[HtmlElement, Found] = {}

    @cached_property
    def sure(self) -> dict[tuple[str, str], set[str]]:
        """The ids of the sure rollers, by a page's file (or "" for the whole book) and a title or column."""
        ids: dict[tuple[str, str], set[str]] = defaultdict(set)
        for page in self.pages:
            for found in page.tables:
                rollers = list(filter(is_sure, found.table["rollers"]))
                for roller in rollers:
                    name = title_key((roller["column"] or "") if len(rollers) > 1 else found.table["title"])
                    for scope in (page.file, "") if name else ():
                        ids[scope, name].add(roller["id"])
        return ids

    def sure_roller(self, name: str, page: Page | None) -> str | None:
        """On that page, or with none in the whole book. A name that two share means neither."""
        ids = self.sure.get((page.file if page else "", name_key(name)), set())
        return next(iter(ids)) if len(ids) == 1 else None

    @cached_property
    def everything(self) -> dict[tuple[str, str], list[Named]]:
        named: dict[tuple[str, str], list[Named]] = defaultdict(list)
        for page in self.pages:
            for name, each in named_on(page):
                for scope in (page.file, "") if name else ():
                    named[scope, title_key(name)].append(each)
        return named

    @property
    def names(self) -> list[str]:
        return [name for scope, name in self.everything if not scope]

    def rollers(self, name: str, page: Page) -> list[str]:
        """What has this name on the page, or else in the book. To be named makes it a random table."""
        named = self.everything.get((page.file, title_key(name))) or self.everything.get(("", title_key(name)), [])
        best = min((each.rank for each in named), default=0)
        rollers = (roller for each in named if each.rank == best for roller in self.rollers_of(each))
        return list(dict.fromkeys(roller["id"] for roller in rollers))

    def rollers_of(self, named: Named) -> list[Roller]:
        if not (found := named.found or self.table_of_list(named)):
            return []
        if named.column:
            return [column_roller(found, named.column)]
        return list(map(make_sure, main_rollers(found)))

    def table_of_list(self, named: Named) -> Found | None:
        assert named.heading is not None
        if named.heading not in self.lists and (element := list_below(named.heading)) is not None:
            grid = list_grid(list(element.iterchildren("li")), counted=element.tag == "ol")
            if grid and len(grid.body) <= limits.ROWS:
                if grid.kind != "bullets":
                    grid.head, grid.body = grid.head[-1:], [row[-1:] for row in grid.body]
                page, anchor = named.page, named.heading.get("id", "")
                self.lists[named.heading] = add_table(
                    page,
                    element,
                    grid,
                    [every_row(grid)],
                    name=f"{page.path}#{anchor}",
                    title=text_of(named.heading),
                    anchor=anchor,
                )
        return self.lists.get(named.heading)


def named_on(page: Page) -> Iterator[tuple[str, Named]]:
    tables = [found for found in page.tables if not found.embedded]
    for found in tables:
        table = found.table
        whole = Named(SURE if is_sure(table["rollers"][0]) else PLAIN, page, found)
        yield table["title"], whole
        headers = found.candidates[0].headers
        if len(headers) == 1 and len(table["rollers"]) == 1:
            yield headers[0], whole._replace(rank=max(whole.rank, COLUMN))
            continue
        columns = {*headers, *(roller["column"] or "" for roller in table["rollers"])}
        filled = {header for row in table["cells"] for header, cell in zip(table["headers"], row, strict=False) if cell}
        for column in sorted(columns - (set(table["headers"]) - filled)):
            yield column, Named(max(whole.rank, COLUMN), page, found, column)
    taken = {found.table["id"].rpartition("#")[2] for found in tables}
    taken |= {walkthrough["name"].rpartition("#")[2] for _, walkthrough in page.markers}
    for heading in page.root.iter(*HEADINGS):
        if heading.get("id") not in taken and list_below(heading) is not None:
            yield text_of(heading), Named(LIST, page, None, heading=heading)


def list_below(heading: HtmlElement) -> HtmlElement | None:
    """The list that opens its section, perhaps after some prose."""
    first = next((block for block in heading.itersiblings("*") if block.tag != "p"), None)
    return first if first is not None and first.tag in ("ul", "ol") else None
