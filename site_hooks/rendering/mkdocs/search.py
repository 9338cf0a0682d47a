"""What goes into Material's search index."""

import json
import re
from collections.abc import Iterable, Iterator
from html import escape
from pathlib import Path

from lxml.etree import Comment, strip_tags
from lxml.html import HtmlElement
from mkdocs.config.base import LegacyConfig
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.pages import Page

from site_hooks.enhancing.offline.finishing import SEARCH_INDEX
from site_hooks.reading.elements import HEADINGS
from site_hooks.rendering.markdown.targets import inner_html

SHOWN = {"code", "li", "ol", "p", "pre", "sub", "sup", "ul", *HEADINGS}
"""The tags that a search result may hold."""
FOOTNOTES = re.compile(r'<div class="footnote"[^>]*>(?=\s*<hr[^>]*>\s*<ol[^>]*>\s*<li [^>]*?\bid="([^"]+)")')


def entries(root: HtmlElement, url: str, title: str) -> Iterator[dict[str, str]]:
    """One for each section of a page, which is taken apart. Material's indexer would parse it again, in Python."""
    for control in root.xpath(".//@data-search-exclude/.."):
        control.drop_tree()
    for cell in root.iter("td", "th"):
        cell.tail = " "
    # No section may end inside a list.
    for heading in list(root.iter(*HEADINGS)):
        for holder in heading.iterancestors() if heading.get("id") else [heading]:
            holder.tag = "div"
    strip_tags(root, Comment, *{str(element.tag) for element in root.iter("*")} - SHOWN)
    headings = list(root.iter(*HEADINGS))
    locations = [f"{url}#{heading.get('id')}" for heading in headings]
    for element in root.iter():
        element.attrib.clear()
    opening, *parts = map(trimmed, re.split("</?h[1-6]>", inner_html(root)))
    if opening or not headings or headings[0].tag != "h1":
        locations, parts = [url, *locations], ["", opening, *parts]
    for location, name, text in zip([url, *locations[1:]], parts[::2], parts[1::2], strict=True):
        yield {"location": location, "title": name or escape(title), "text": text}


def trimmed(html: str) -> str:
    return html.strip() if "<pre>" in html else " ".join(html.split()).replace("<p></p>", "").strip()


def fill_index(site: Path, docs: Iterable[dict[str, str]]) -> None:
    """Material has written the index, with its settings for the book's language."""
    index = json.loads((site / SEARCH_INDEX).read_bytes()) | {"docs": list(docs)}
    (site / SEARCH_INDEX).write_text(json.dumps(index, separators=(",", ":")), "utf-8")


class FootnotesPlugin(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    """At each `</li>`, Material's indexer searches the section for its first `<li>`, and footnotes come last.

    So for its turn they are given a heading, which makes them a section of their own.
    """

    @event_priority(1)
    def _add_heading(self, /, context: object, *, page: Page, **_: object) -> None:
        self.heading = ""
        if found := FOOTNOTES.search(page.content or ""):
            self.heading = f'<h6 id="{found[1]}"></h6>'
            page.content = found.string[: found.end()] + self.heading + found.string[found.end() :]

    @event_priority(-1)
    def _remove_heading(self, /, context: object, *, page: Page, **_: object) -> None:
        if self.heading and page.content:
            page.content = page.content.replace(self.heading, "", 1)

    on_page_context = CombinedEvent(_add_heading, _remove_heading)
