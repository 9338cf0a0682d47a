"""What a link may lead to, found as Obsidian finds it: by name, in any folder."""

import posixpath
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from urllib.parse import quote, unquote

from lxml.html import HtmlElement, tostring
from markdown.extensions.toc import slugify, slugify_unicode

from site_hooks.faults import Fault
from site_hooks.reading.elements import folded, line_of, parse
from site_hooks.sources.files import HOME_NAMES, NOTES

ENDINGS = [name + suffix for name in ("", *(f"/{home}" for home in HOME_NAMES)) for suffix in sorted(NOTES, key=len)]


@dataclass
class Rendered:
    """A page as HTML. Few pages of a MkDocs book need changing here, so each is parsed only when asked."""

    file: str
    url: str
    html: str
    aliases: list[str] = field(default_factory=list, kw_only=True)
    """The addresses that the page has on the author's own site."""

    @cached_property
    def root(self) -> HtmlElement:
        return parse(self.html)

    @cached_property
    def ids(self) -> dict[str, HtmlElement]:
        return {element.attrib["id"]: element for element in self.root.iterfind(".//*[@id]")}

    def anchor(self, name: str) -> str:
        """The id that a link means by a heading's words or a block's name."""
        name = name.rpartition("#")[2]
        spellings = (name, name.lower(), slugify_unicode(name, "-"), slugify(name, "-"))
        return next((spelling for spelling in spellings if spelling in self.ids), name)

    def update_html(self) -> None:
        self.html = inner_html(self.root)

    def note(self, element: HtmlElement, cause: str, remedy: str) -> Fault:
        return Fault(self.file, line_of(element), cause, remedy, note=True)


class Targets:
    """The files that may be published. A private one is simply not here, so nothing can lead to it."""

    def __init__(self, urls: Mapping[str, str], aliases: Mapping[str, str]) -> None:
        self.urls = urls
        self.aliases = {stem_of(alias).lstrip("/"): [file] for alias, file in aliases.items()}
        self.paths: dict[str, list[str]] = defaultdict(list)
        self.endings: dict[str, list[str]] = defaultdict(list)
        for file in urls:
            self.paths[folded(file)].append(file)
            parts = folded(file).split("/")
            for start in range(1, len(parts)):
                self.endings["/".join(parts[start:])].append(file)

    def find(self, name: str, source: str) -> str | None:
        """Beside `source`, else from the top, else the nearest of that name."""
        if not name:
            return source
        stem = stem_of(name)
        spellings = [stem, *(stem + ending for ending in ENDINGS)]
        rooted = [path[1:] for path in spellings if path.startswith("/") and path.endswith(tuple(NOTES))]
        beside, below = (
            [posixpath.normpath(posixpath.join(folded(here), path)).lstrip("/") for path in spellings]
            # On a site, each page is a folder, and links are often written from within that.
            for here in (posixpath.dirname(source), posixpath.splitext(source)[0])
        )
        for index, paths in (
            (self.paths, beside),
            (self.paths, spellings),
            (self.aliases, [stem.lstrip("/")]),
            (self.endings, [path.lstrip("/") for path in spellings]),
            (self.paths, below),
            # The address of a Jekyll collection lacks its underscore, and that of a project on GitHub has its name.
            *((index, [f"_{path}" for path in rooted]) for index in (self.paths, self.endings)),
            (self.paths, [path.partition("/")[2] for path in rooted]),
        ):
            if found := next(filter(None, map(index.get, paths)), None):
                return nearest(found, name, source)
        return None


def stem_of(link: str) -> str:
    stem = folded(link).rstrip("/") or "/."
    return stem.removesuffix(".html").removesuffix("/index") if stem.endswith(".html") else stem


def nearest(files: list[str], name: str, source: str) -> str | None:
    """Between two pages we may guess. Between two maps, a guess could publish the GM's."""
    ranks = {file: (len(posixpath.commonpath([file, source])), file.endswith(name)) for file in files}
    highest = max(ranks.values())
    best = [file for file in files if ranks[file] == highest]
    return best[0] if len(best) == 1 or best[0].lower().endswith(tuple(NOTES)) else None


def inner_html(root: HtmlElement) -> str:
    return tostring(root, encoding="unicode").removeprefix("<div>").removesuffix("</div>")


def relative_url(url: str, source: str) -> str:
    """The way to one url from another, both given from the site's root."""
    way = posixpath.relpath(f"/{url}", posixpath.dirname(f"/{source}"))
    return f"{way}/" if url.endswith("/") or not url else way


def href(url: str, anchor: str, source: str) -> str:
    fragment = f"#{quote(anchor)}" if anchor else ""
    return fragment if fragment and url == source else relative_url(url, source) + fragment


def split_link(link: str) -> tuple[str, str]:
    """Docsify writes `page#anchor` as `page?id=anchor`, or as `#/page?id=anchor`."""
    path, _, anchor = link.removeprefix("#" * link.startswith("#/")).replace("?id=", "#").partition("#")
    return unquote(path.partition("?")[0]), unquote(anchor)
