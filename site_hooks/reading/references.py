"""Finds the table that a link, a name or a `dice:` span points at."""

from collections import defaultdict
from dataclasses import replace
from posixpath import basename, dirname, normpath
from urllib.parse import unquote, urljoin, urlsplit

from pyengine import limits
from pyengine.data import DicePart, Roller, TablePart
from pyengine.errors import InputError
from site_hooks.reading.elements import folded, quote, slug, text_of
from site_hooks.reading.grids import Cell, Grid, columns
from site_hooks.reading.model import Found, Page
from site_hooks.reading.rollers import one_column
from site_hooks.reading.runs import even_run, every_row
from site_hooks.reading.spans import Reference, parse_span
from site_hooks.reading.tables import add_roller, add_table


def address(path: str) -> str:
    """One spelling for a page's url and its file."""
    path = unquote(path).strip("/").removesuffix(".html").removesuffix(".md")
    return dirname(path) if basename(path) == "index" else path


class Index:
    def __init__(self, pages: list[Page]) -> None:
        self.pages = {address(path): page for page in pages for path in (page.file, page.url)}
        self.notes: dict[str, list[Page]] = defaultdict(list)
        for page in sorted(pages, key=lambda page: page.file.count("/")):
            self.notes[basename(folded(page.file)).removesuffix(".md")].append(page)

    def follow(self, href: str, page: Page) -> tuple[Page | None, str]:
        """The page and the anchor that a link within the book leads to."""
        path, _, anchor = href.partition("#")
        if not path:
            return page, unquote(anchor)
        base = page.file if path.endswith(".md") else page.url
        return self.pages.get(address(urlsplit(urljoin(f"/{base}", path)).path)), unquote(anchor)

    def note(self, name: str, page: Page | None) -> Page | None:
        """As Obsidian does: beside the page that asks, or else anywhere by the end of its path."""
        if not name:
            return page
        file = folded(f"{name}.md")
        beside = normpath(f"{dirname(folded(page.file)) or '.'}/{file}") if page else file
        namesakes = self.notes.get(basename(folded(name)), [])
        near = (other for other in namesakes if folded(other.file) == beside)
        anywhere = (other for other in namesakes if f"/{folded(other.file)}".endswith(f"/{file.lstrip('/')}"))
        return next(near, None) or next(anywhere, None)

    def span(self, text: str, page: Page | None) -> DicePart | TablePart:
        """What a `dice:` span rolls."""
        asked = parse_span(text)
        if isinstance(asked, str):
            return DicePart(dice=asked, text="")
        if not (note := self.note(asked.note, page)):
            raise InputError(f"dead reference: there is no note called {quote(asked.note)}")
        if not (found := note.targets.get(asked.block) if asked.block[0] == "^" else whole_note(note, asked.block)):
            raise InputError(f"dead reference: {note.file} has no table or list with the id {asked.block}")
        part = TablePart(roller=roller_for(found, asked)["id"], text="")
        if asked.times:
            part["count"] = asked.times
        if asked.dice:
            part["dice"] = asked.dice
        return part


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


def roller_for(found: Found, asked: Reference) -> Roller:
    """Asking for a table, a column or any cell shows that it is random, so the roller is made if need be."""
    rollers, run, grid = found.table["rollers"], found.runs[0], found.grid
    if asked.column is None:
        rollers[0].pop("random_row", None)
        return rollers[0]
    if known := next((roller for roller in rollers if roller["column"] == asked.column), None):
        return known
    headers = [cell.text for cell in grid.head]
    numbered = len(run.headers) < len(headers)
    if asked.column == "xy":
        cells = [cell for entry in run.entries for cell in entry.results]
    elif numbered and asked.column in run.headers:
        return add_roller(found, one_column(run, run.headers.index(asked.column)))
    elif asked.column in headers:
        cells = columns(grid.body)[headers.index(asked.column)]
    else:
        raise InputError(f"dead reference: {asked.block} has no column called {quote(asked.column)}")
    if not (choices := [[cell] for cell in cells if cell.text]):
        raise InputError(f"the column {quote(asked.column)} of {asked.block} is empty")
    return add_roller(found, replace(even_run(choices, [], grid.line, whole_rows=False), column=asked.column))
