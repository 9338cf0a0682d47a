"""A table that page breaks have cut into pieces."""

from collections.abc import Callable
from copy import copy
from itertools import islice, takewhile

from lxml.html import HtmlElement

from site_hooks.reading.elements import HEADINGS, text_of
from site_hooks.reading.grids import Grid

MOST_BETWEEN = 4
SHORT = 40


def pieces_from(table: HtmlElement, grid_of: Callable[[HtmlElement], Grid | None]) -> dict[HtmlElement, Grid]:
    """This table, and those below it that carry its numbers on."""
    pieces: dict[HtmlElement, Grid] = {}
    piece: HtmlElement | None = table
    last = None
    while piece is not None and (grid := grid_of(piece)) and (not last or carries_on(last, grid)):
        pieces[piece] = last = grid
        piece = next_table(piece)
    return pieces


def joined(pieces: list[Grid]) -> Grid:
    """The cells are copied, as a grid numbers its own and the pieces may yet be read apart."""
    return Grid(
        "table", pieces[0].head, [list(map(copy, row)) for piece in pieces for row in piece.body], pieces[0].line
    )


def wrapped(element: HtmlElement) -> HtmlElement:
    """Some themes put each table in a `div` of its own, which then stands for it among its neighbours."""
    above = element.getparent()
    # lxml counts children one by one, so `len` would walk the whole page for each table.
    if above is None or element.getnext() is not None or element.getprevious() is not None:
        return element
    is_wrapper = above.tag in ("div", "figure") and above.getparent() is not None and not (above.text or "").strip()
    return wrapped(above) if is_wrapper else element


def between(table: HtmlElement) -> list[HtmlElement]:
    """The few short blocks below it that a page break may leave: a rule, a "continued", a typesetter's command."""
    blocks = islice(wrapped(table).itersiblings(), MOST_BETWEEN)
    return list(
        takewhile(lambda block: block.tag in ("p", "hr", "pre", *HEADINGS) and len(text_of(block)) < SHORT, blocks)
    )


def next_table(table: HtmlElement) -> HtmlElement | None:
    after = (wrapped(table), *between(table))[-1].getnext()
    inner = None if after is None else next(after.iter("table"), None)
    return inner if inner is not None and wrapped(inner) is after else None


def stands_apart(table: HtmlElement) -> bool:
    """More than a rule or a line parts it from the table above."""
    above = takewhile(
        lambda block: next(block.iter("table"), None) is None, wrapped(table).itersiblings(preceding=True)
    )
    return [block.tag for block in above] not in ([], ["p"], ["hr"])


def carries_on(grid: Grid, rest: Grid) -> bool:
    """The second table has the same header or none, and its numbers start after the first's end."""
    head, other = ([cell.text for cell in half.head] for half in (grid, rest))
    before, after = ([numbers for row in half.body for numbers in row[0].key] for half in (grid, rest))
    return other in (head, [""] * len(head)) and bool(before and after) and after[0][0] > before[-1][1]
