"""Rows within one bullet. Markdown leaves "1-2. a lamp" as a line, and makes "6. a knock" an item of some list."""

from itertools import takewhile
from typing import NamedTuple

from lxml.html import HtmlElement

from site_hooks.reading.elements import content
from site_hooks.reading.grids import Grid, item_numbers, show_as_typed, whole
from site_hooks.reading.stamps import NUMBER
from site_hooks.reading.typed import FEWEST_ROWS, cut, filling, row_starts, set_apart, uncut


class Bullet(NamedTuple):
    opening: HtmlElement
    """The words before the rows."""
    grid: Grid
    spans: list[HtmlElement]
    items: list[HtmlElement]


def open_bullet(bullet: HtmlElement) -> Bullet | None:
    """Its lines are cut apart, so either `keep_bullet` or `uncut` must follow."""
    inner = bullet.findall("ol")
    if bullet.get(NUMBER) or len(inner) > 1 or bullet.xpath("p | ul | table | div"):
        return None
    items = list(inner[0]) if inner else list(takewhile(lambda item: item.get(NUMBER), bullet.itersiblings()))
    own = content(bullet).removesuffix(inner[0].text_content() + (inner[0].tail or "") if inner else "")
    starts = row_starts(own) if "\n" in own.strip() else []
    if len(starts) + len(items) < FEWEST_ROWS or (inner and not starts):
        return None
    opening, *lines = spans = cut(bullet, starts)
    bullet.extend(inner)
    numbers = item_numbers(items) if items else []
    rows = [whole(line).split() for line in lines]
    rows += [[(cell := whole(item)).saying(number), cell] for item, number in zip(items, numbers, strict=True)]
    if len(rows) < FEWEST_ROWS:  # A line that starts within emphasis cannot be cut off.
        uncut(spans)
        return None
    blank = rows[0][0].saying("")
    return Bullet(opening, Grid("keyed" if lines else "counted", [blank, blank], rows, blank.line), spans, items)


def keep_bullet(bullet: HtmlElement, opened: Bullet) -> HtmlElement:
    """Show the rows as they were typed, in one element."""
    inner = bullet.find("ol")
    if opened.grid.kind == "counted":
        bullet.append(numbered := bullet.makeelement("ol"))
        numbered.extend(opened.items)
        show_as_typed(opened.grid)
    else:
        for item, (key, _) in zip(opened.items[::-1], opened.grid.body[::-1], strict=False):
            item.tag, item.text = "div", f"{key.text}. {item.text or ''}"
        bullet.extend(opened.items)
        if inner is not None:
            inner.drop_tree()
    set_apart(bullet)
    return filling(bullet)
