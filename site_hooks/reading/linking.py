"""Once every page is read: fill in what results and spans refer to."""

from collections.abc import Iterable

from pyengine.data import DicePart, Part, Roller, Table, TablePart, is_sure
from pyengine.errors import RollbookError
from site_hooks.faults import Fault
from site_hooks.reading.candidates import Entry
from site_hooks.reading.chains import endless_chains
from site_hooks.reading.elements import text_of
from site_hooks.reading.embedded import share_embedded
from site_hooks.reading.model import Page, Problem, Reading, Span
from site_hooks.reading.procedures.marking import declared_names
from site_hooks.reading.references import Index
from site_hooks.reading.results import Results, is_worth_reading, mark_articles
from site_hooks.reading.sentences import fill_sentence

LONG_INDEX = 20


def link_pages(pages: Iterable[Page]) -> Reading:
    pages = list(pages)
    share_embedded(pages)
    sentences = [(page, found) for page in pages for found in page.tables if "sentence" in found.table["rollers"][0]]
    index = index_of(pages)
    # Spans and sentences come first: they can turn a plain table into a random one.
    for page in pages:
        resolve_spans(page, index)
    for page, found in sentences:
        results = Results(page, index)
        fill_sentence(found, results)
        page.faults += results.dead
    filled = {found.table["id"] for _, found in sentences}
    fill_tables(pages, index, filled)
    tables = all_tables(pages, index)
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
    pages = list(reading.pages.values())
    filled = {roller["id"] for table in reading.tables for roller in table["rollers"] if needs_parts(roller)}
    index = index_of(pages)
    part = index.span(text, None)
    fill_tables(pages, index, filled)
    reading.tables = list({table["id"]: table for table in (*reading.tables, *all_tables(pages, index))}.values())
    return part


def index_of(pages: list[Page]) -> Index:
    index = Index(pages)
    index.names = tuple(name for page in pages for name in declared_names(page))
    return index


def all_tables(pages: list[Page], index: Index) -> list[Table]:
    return [
        *(found.table for page in pages for found in page.tables if not found.embedded),
        *index.tags.tables.values(),
    ]


def resolve_spans(page: Page, index: Index) -> None:
    for code, line in page.codes:
        text = text_of(code)
        try:
            page.spans.append(Span(code, index.span(text, page)))
        except RollbookError as error:
            page.report(Problem(line, str(error), f"change `{text[:80]}`"))


def fill_tables(pages: list[Page], index: Index, filled: set[str]) -> None:
    """Give parts to the rows of each roller that is not yet `filled`, and of those that these rows make random."""
    while waiting := [
        (page, found, at)
        for page in pages
        for found in page.tables
        for at, roller in enumerate(found.table["rollers"])
        if not found.embedded and roller["id"] not in filled and needs_parts(roller)
    ]:
        for page, found, at in waiting:
            roller, results = found.table["rollers"][at], Results(page, index)
            filled.add(roller["id"])
            fill_rows(roller, found.candidates[at].entries, results)
            if is_sure(roller):
                page.faults += dead_links(results.dead, len(found.grid.body))


def needs_parts(roller: Roller) -> bool:
    """A plain table's rows are shown as they stand, unless that would show the source of a `dice:` span."""
    return not roller.get("random_row") or any("dice:" in row["text"] for row in roller["rows"])


def fill_rows(roller: Roller, entries: list[Entry], results: Results) -> None:
    # "Roll again" in a move, or in a list of things that are each rolled for, is for the players to do.
    own = None if roller.get("move") or roller.get("each") else roller["id"]
    for row, entry in zip(roller["rows"], entries, strict=True):
        if "apply" in row or not is_worth_reading(row["text"], entry.results):
            continue
        cells = [cell for cell in entry.results if not cell.blank]
        parts = [part for cell in cells for part in (" · ", *results.parts(cell, own, judge_dice=True))][1:]
        if not all(isinstance(part, str) for part in parts):
            row["parts"] = joined(parts)
            mark_articles(row["parts"], results.page)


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
