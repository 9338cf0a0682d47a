"""Once every page is read: fill in what results, spans and steps refer to."""

import re
from collections.abc import Iterable

from pyengine.data import Branch, DicePart, Part, Step, TablePart
from pyengine.errors import RollbookError
from site_hooks.faults import Fault
from site_hooks.reading.chains import endless_chains
from site_hooks.reading.elements import quote, text_of
from site_hooks.reading.grids import Cell
from site_hooks.reading.model import Found, Page, Problem, Reading, Span
from site_hooks.reading.references import Index
from site_hooks.reading.results import Results, is_worth_reading

LONG_INDEX = 20


def link_pages(pages: Iterable[Page]) -> Reading:
    pages = list(pages)
    index = Index(pages)
    # Spans come first: they can turn a plain table into a random one.
    for page in pages:
        resolve_spans(page, index)
    for page in pages:
        results = Results(page, index)
        for found in page.tables:
            page.faults += dead_links(fill_rows(found, results), len(found.grid.body))
        for walkthrough, items in page.steps:
            walkthrough["steps"] = [read_step(item, items, results) for item in items]
        page.faults += results.dead
    tables = [found.table for page in pages for found in page.tables]
    faults = {fault for page in pages for fault in page.faults} | set(endless_chains(tables))
    return Reading(
        pages={page.file: page for page in pages},
        tables=tables,
        walkthroughs=[walkthrough for page in pages for _, walkthrough in page.markers],
        headings={name: url for page in pages for name, url in page.headings.items()},
        faults=sorted(faults),
    )


def read_span(reading: Reading, text: str) -> DicePart | TablePart:
    """What a `dice:` span from outside the book rolls. It may add a roller or a table to the reading."""
    index = Index(list(reading.pages.values()))
    part = index.span(text, None)
    for page in reading.pages.values():
        for found in page.tables:
            if any(roller["id"] == part.get("roller") for roller in found.table["rollers"]):
                fill_rows(found, Results(page, index))
    reading.tables = [found.table for page in reading.pages.values() for found in page.tables]
    return part


def resolve_spans(page: Page, index: Index) -> None:
    for code, line in page.codes:
        text = text_of(code)
        try:
            page.spans.append(Span(code, index.span(text, page)))
        except RollbookError as error:
            page.report(Problem(line, str(error), f"change `{text[:80]}`"))


def fill_rows(found: Found, results: Results) -> list[Fault]:
    """Give each row its parts, and hand back the dead links met on the way."""
    for roller, run in zip(found.table["rollers"], found.runs, strict=True):
        # A plain table's rows are shown as they stand, unless that would show the source of a `dice:` span.
        if roller.get("random_row") and not any("dice:" in row["text"] for row in roller["rows"]):
            continue
        for row, entry in zip(roller["rows"], run.entries, strict=True):
            if not is_worth_reading(row["text"], entry.results):
                continue
            cells = [cell for cell in entry.results if not cell.blank]
            parts = [part for cell in cells for part in (" · ", *results.parts(cell, roller["id"]))][1:]
            if not all(isinstance(part, str) for part in parts):
                row["parts"] = joined(parts)
    dead, results.dead = results.dead, []
    return dead


def dead_links(dead: list[Fault], rows: int) -> list[Fault]:
    """A long table with a dead link in every row is an index of things, such as spells, and leads to no tables."""
    if len(dead) < max(rows, LONG_INDEX):
        return dead
    return [dead[0]._replace(cause=f"{len(dead)} links in this table lead nowhere", remedy="remove them", note=True)]


def joined(parts: list[Part]) -> list[Part]:
    whole: list[Part] = []
    for part in parts:
        if whole and isinstance(part, str) and isinstance(whole[-1], str):
            whole[-1] += part
        else:
            whole.append(part)
    return whole


def read_step(item: Cell, items: list[Cell], results: Results) -> Step:
    branches = []
    for link in item.element.iter("a"):
        if not (target := re.fullmatch(r"#step-(\d{1,6})", link.get("href", ""))):
            continue
        if 1 <= int(target[1]) <= len(items):
            branches.append(Branch(text=text_of(link), step=int(target[1]) - 1))
            # A page may hold several lists of steps, and each link means its own.
            link.set("href", f"#{items[int(target[1]) - 1].element.get('id')}")
        else:
            cause = f"dead reference: {quote(text_of(link))} leads to step {target[1]} of {len(items)}"
            results.page.report(Problem(item.line, cause, "link to a step in this list"))
    return Step(parts=joined(results.parts(item, None)), branches=branches)
