"""A table that page breaks have cut into pieces."""

from collections.abc import Callable
from copy import copy

from lxml.html import HtmlElement

from site_hooks.reading.elements import text_of
from site_hooks.reading.grids import Grid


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
    alone = above is not None and above.tag in ("div", "figure") and len(above) == 1 and above.getparent() is not None
    return wrapped(above) if alone and above is not None and not (above.text or "").strip() else element


def next_table(table: HtmlElement) -> HtmlElement | None:
    """The table just below, with at most a rule or a "continued" between."""
    after = wrapped(table).getnext()
    if after is not None and after.tag in ("p", "hr") and len(text_of(after)) < 40:
        after = after.getnext()
    inner = None if after is None else next(after.iter("table"), None)
    return inner if inner is not None and wrapped(inner) is after else None


def carries_on(grid: Grid, rest: Grid) -> bool:
    """The second table has the same header or none, and its numbers start after the first's end."""
    head, other = ([cell.text for cell in half.head] for half in (grid, rest))
    before, after = ([numbers for row in half.body for numbers in row[0].key] for half in (grid, rest))
    return other in (head, [""] * len(head)) and bool(before and after) and after[0][0] > before[-1][1]
