"""A plain folder's search index, in Material's format. Its own indexer would parse each page again, in Python."""

import json
import re
from collections.abc import Iterable, Iterator
from html import escape
from pathlib import Path

from lxml.etree import Comment, strip_tags
from lxml.html import HtmlElement

from site_hooks.enhancing.offline.finishing import SEARCH_INDEX
from site_hooks.reading.elements import HEADINGS
from site_hooks.rendering.markdown.targets import inner_html

SHOWN = {"code", "li", "ol", "p", "pre", "sub", "sup", "ul", *HEADINGS}
"""The tags that a search result may hold."""


def entries(root: HtmlElement, url: str, title: str) -> Iterator[dict[str, str]]:
    """One for each section of a page. `root` is taken apart on the way."""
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
