"""Finds the table that a link, a name or a `dice:` span points at."""

from collections import defaultdict
from posixpath import basename, dirname, normpath
from urllib.parse import unquote, urljoin, urlsplit

from pyengine.data import DicePart, Roller, TablePart
from pyengine.errors import InputError
from site_hooks.reading.elements import folded, quote
from site_hooks.reading.model import Page
from site_hooks.reading.on_demand import column_roller, make_sure, whole_note
from site_hooks.reading.spans import Reference, parse_span
from site_hooks.reading.tags import Tags
from site_hooks.reading.titles import Titles


def address(path: str) -> str:
    """One spelling for a page's url and its file."""
    path = unquote(path).strip("/").removesuffix(".html").removesuffix(".md")
    return dirname(path) if basename(path) == "index" else path


class Index:
    def __init__(self, pages: list[Page]) -> None:
        self.pages = {address(path): page for page in pages for path in (page.file, page.url)}
        self.titles, self.tags = Titles(pages), Tags(pages)
        self.names: tuple[str, ...] = ()
        """Of the trackers and sheet fields, which dice in a row may add."""
        self.has_sentences = any(page.sentences for page in pages)
        self.originals = {found.table["id"]: found for page in pages for found in page.tables if not found.embedded}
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
        part = TablePart(roller=self.roller(asked, page)["id"], text="")
        if asked.times:
            part["count"] = asked.times
        if asked.dice:
            part["dice"] = asked.dice
        return part

    def roller(self, asked: Reference, page: Page | None) -> Roller:
        if asked.block[0] == "#":
            return self.tags.table(asked.block[1:])["rollers"][0]
        if not (note := self.note(asked.note, page)):
            raise InputError(f"dead reference: there is no note called {quote(asked.note)}")
        if not (found := note.targets.get(asked.block) if asked.block[0] == "^" else whole_note(note, asked.block)):
            raise InputError(f"dead reference: {note.file} has no table or list with the id {asked.block}")
        found = self.originals.get(found.table["id"], found)
        roller = column_roller(found, asked.column) if asked.column else make_sure(found.table["rollers"][0])
        roller.pop("variant", None)
        return roller
