"""Points wikilinks, embeds and a plain folder's links at their targets, once every page is rendered."""

import posixpath
import re
from collections.abc import Iterable, Mapping

from lxml.html import HtmlElement

from site_hooks.faults import Fault
from site_hooks.reading.stamps import DEAD
from site_hooks.rendering.markdown.embeds import Embeds
from site_hooks.rendering.markdown.obsidian import EMBEDDING, WIKILINK
from site_hooks.rendering.markdown.targets import Rendered, Targets, href, split_link
from site_hooks.sources.files import PICTURES, SOUNDS, VIDEOS

OUTSIDE = re.compile(r"\s*(?:[a-z][a-z0-9+.-]*:|//)", re.IGNORECASE)
SIZE = re.compile(r"(?:(.*)\|)?\s*(\d{1,4})(?:x\d+)?\s*")
PLAYERS = dict.fromkeys(PICTURES, "img") | dict.fromkeys(SOUNDS, "audio") | dict.fromkeys(VIDEOS, "video")


def resolve_links(
    pages: list[Rendered], attachments: Mapping[str, str], *, plain: bool, private: Iterable[str] = ()
) -> "Linker":
    """In a MkDocs book only wikilinks are ours, and one that names no file, even a `private` one, may be text."""
    linker = Linker(pages, attachments, plain, private)
    linker.link([page for page in pages if plain or WIKILINK in page.html])
    return linker


class Linker:
    def __init__(
        self, pages: list[Rendered], attachments: Mapping[str, str], plain: bool, private: Iterable[str]
    ) -> None:
        self.pages = {page.file: page for page in pages}
        aliases = {alias: page.file for page in pages for alias in page.aliases}
        self.targets = Targets({**attachments, **{page.file: page.url for page in pages}}, aliases)
        self.plain = plain
        self.private = Targets(dict.fromkeys(private, ""), {})
        self.embeds = Embeds(self.pages)
        self.attachments: set[str] = set()
        """The files, other than pages, that some page refers to."""
        self.faults: list[Fault] = []

    def link(self, pages: list[Rendered]) -> None:
        for page in pages:
            for element in list(page.root.iter("a", "img", "audio", "video")):
                if WIKILINK in element.attrib:
                    self.wikilink(element, page)
                elif self.plain and (link := element.get("href") or element.get("src")):
                    self.ordinary_link(element, link, page)
        self.faults += self.embeds.fill(pages)
        for page in pages:
            page.update_html()

    def resolve(self, html: str, file: str, url: str) -> str:
        """For a piece of `file` that is rendered again to be shown at `url`, such as a blog's excerpt."""
        if WIKILINK not in html:
            return html
        piece = Rendered(file, url, html)
        self.link([piece])
        return piece.html

    def wikilink(self, element: HtmlElement, page: Rendered) -> None:
        inside = element.attrib.pop(WIKILINK)
        embedded = bool(element.attrib.pop(EMBEDDING, ""))
        name, _, anchor = inside.partition("|")[0].partition("#")
        if file := self.targets.find(name, page.file):
            if embedded and file not in self.pages and (player := player_for(file)):
                element.tag = player
                element.set("alt" if player == "img" else "controls", inside.partition("|")[2] or name)
                element.text = None
                element.attrib.pop("href", "")
            self.point(element, file, anchor.strip(), page, embedded)
        elif self.plain or self.private.find(name, page.file):
            if embedded:
                element.tag, element.text = "span", ""
            self.unlink(element, name, page)
        else:
            element.text = f"{'!' * embedded}[[{inside}]]"
            element.drop_tag()

    def ordinary_link(self, element: HtmlElement, link: str, page: Rendered) -> None:
        name, anchor = split_link(link)
        if OUTSIDE.match(link):
            if element.tag != "a" and not link.startswith("data:"):
                as_link(element, link)
        elif file := self.targets.find(name, page.file):
            embedded = element.tag != "a"
            if embedded and not player_for(file):
                as_link(element, link)
            self.point(element, file, anchor, page, embedded)
        else:
            self.unlink(element, name, page)

    def point(self, element: HtmlElement, file: str, anchor: str, page: Rendered, embedded: bool) -> None:
        if target := self.pages.get(file):
            anchor = anchor and target.anchor(anchor)
            if embedded:
                self.embeds.add(element, file, anchor)
        else:
            self.attachments.add(file)
        element.set("href" if element.tag == "a" else "src", href(self.targets.urls[file], anchor, page.url))
        if size := SIZE.fullmatch(element.get("alt", "")):
            element.attrib.update({"alt": size[1] or "", "width": size[2]})

    def unlink(self, element: HtmlElement, name: str, page: Rendered) -> None:
        cause = f'"{name}" is missing, private, or the name of several files'
        self.faults.append(page.note(element, cause, "to link to it, give its path"))
        was_link = element.tag == "a"
        element.tag, element.text = "span", element.text or element.get("alt")
        element.attrib.clear()
        if was_link:
            element.set(DEAD, name)


def player_for(file: str) -> str | None:
    return PLAYERS.get(posixpath.splitext(file)[1].lower())


def as_link(element: HtmlElement, link: str) -> None:
    """Showing a picture from another site would tell that site who is reading."""
    element.text = element.get("alt") or link
    element.attrib.clear()
    if next(element.iterancestors("a"), None) is None:
        element.tag = "a"
        element.set("href", link)
    else:
        element.tag = "span"
