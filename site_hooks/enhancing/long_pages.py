"""A result moves all that stands below it. On a long page that is put in chunks, which are moved whole or skipped."""

from collections import Counter
from math import isqrt

from lxml.html import Element, HtmlElement

from site_hooks.reading.elements import HEADINGS

LONG_PAGE = 40
"""Tables. A shorter page is left as it is, since a theme may style its blocks by their parent."""


def group_long_page(root: HtmlElement) -> None:
    parents = Counter(table.getparent() for table in root.xpath(".//div[@data-roll-table]"))
    for parent, count in parents.items():
        if parent is not None and parent.tag == "div" and count > LONG_PAGE:
            # Each chunk costs time in every frame, and so does each table of a chunk that is on screen.
            group_children(parent, isqrt(count))


def group_children(parent: HtmlElement, size: int) -> None:
    """A chunk starts at a heading if one comes soon enough. The blocks before the first table stay as they are."""
    chunk, tables = None, 0
    for block in list(parent):
        is_full = tables >= (size if chunk is not None else 1) and block.tag in HEADINGS
        if is_full or tables >= 2 * size:
            chunk, tables = Element("div", {"class": "rb-chunk"}), 0
            block.addprevious(chunk)
        if chunk is not None:
            chunk.append(block)
        tables += block.get("data-roll-table") is not None
