"""Finds the rows of a list, or within its items."""

from itertools import takewhile

from lxml.html import HtmlElement

from site_hooks.reading.bare import bare_item_as_rows
from site_hooks.reading.cues import PARAGRAPHS_ABOVE
from site_hooks.reading.elements import (
    content,
    text_of,
)
from site_hooks.reading.grids import NAMED, Grid, list_grid, show_as_typed
from site_hooks.reading.keys import LEADING
from site_hooks.reading.mentions import MAY_HOLD_DICE
from site_hooks.reading.nested import keep_bullet, open_bullet
from site_hooks.reading.paragraphs import sentence_as_rows
from site_hooks.reading.rollers import Decision, decide
from site_hooks.reading.stamps import NUMBER
from site_hooks.reading.typed import (
    FEWEST_ROWS,
    has_digit,
    list_pieces,
    may_hold_rows,
    row_starts,
    uncut,
)
from site_hooks.reading.walk import PROSE, Walk


def read_list(walk: Walk, element: HtmlElement) -> None:
    if element.tag == "div":
        items = list(element.iterchildren("div"))
        if len(items) < FEWEST_ROWS or not LEADING.match(text_of(items[0])):
            return
    else:
        items = list(element.iterchildren("li"))
    above = element.getparent()
    lead = walk.lead
    if above is not None and above.tag == "li" and above.find("p") is None:
        walk.lead = [above]
    flattened = element.tag == "ul" and bool(items and items[-1].get(NUMBER))
    digits = has_digit(element) or flattened
    if element.tag == "ul" and digits and (start := after_instruction(walk, items)):
        walk.lead, items = [items[start - 1]], items[start:]
    pieces = list_pieces(element) if element.tag == "ol" else [element]
    if len(pieces) > 1 and not ((alone := list_grid(items, True)) and decide(alone, walk.cues(element)).sure):
        items = [item for piece in pieces for item in piece.iterchildren("li")]
        walk.claimed.update(pieces)
    wanted = digits or element.tag != "ul" or element.get("id") or element in walk.markers.overrides
    grid = list_grid(items, element.tag == "ol") if wanted or may_be_rolled(walk, items) else None
    if hands_marker_down(walk, element, grid):
        grid = None
    decision = walk.read(element, grid, late=element in walk.claimed) if grid else Decision()
    if grid and decision.rolled:
        show_as_typed(grid)
    if decision.sure or (grid and element.get("id", "").startswith("^")):
        walk.claimed.update(element.iter(*PROSE))
        return
    for item in [item for piece in pieces for item in piece.iterchildren("li")] if digits else ():
        if bare_item_as_rows(walk, item) or not (flattened or may_hold_rows(item)):
            continue
        if not (element.tag == "ul" and not decision.offered and bullet_as_rows(walk, item, element)):
            sentence_as_rows(walk, item, element)
    walk.lead = lead[-PARAGRAPHS_ABOVE:] + items[-1:]


def may_be_rolled(walk: Walk, bullets: list[HtmlElement]) -> bool:
    """Most bullets with no numbers are spared the weighing: no die has their length, and no words near them help."""
    if len(bullets) == 2 and NAMED.match(content(bullets[0]).lstrip()):
        return True
    if len(bullets) not in walk.words.die_sizes:
        return False
    near, words = " ".join([*walk.section.titles[:2], *map(content, walk.lead[-1:])]), walk.words.vocabulary
    return bool(MAY_HOLD_DICE.search(near) or words.random_title.search(near) or words.random_list.search(near))


def bullet_as_rows(walk: Walk, bullet: HtmlElement, holder: HtmlElement) -> bool:
    if not (opened := open_bullet(bullet)):
        return False
    cues = walk.cues(holder)
    cues.lead = [*walk.lead, opened.opening] if text_of(opened.opening) else walk.lead
    if (decision := decide(opened.grid, cues)).rolled:
        walk.claimed.update((*bullet.iter("ol"), *opened.items))
        walk.catalogue.add(keep_bullet(bullet, opened), opened.grid, decision, cues, late=True)
    else:
        uncut(opened.spans)
    return decision.rolled


def hands_marker_down(walk: Walk, element: HtmlElement, grid: Grid | None) -> bool:
    """A comment above bullets that are no table themselves is for the rows within them."""
    marker = walk.markers.overrides.get(element)
    if not marker or element.tag != "ul" or (grid and decide(grid, walk.cues(element)).rolled):
        return False
    inner = element.findall("li/ol")
    walk.markers.overrides.update(dict.fromkeys(inner, marker))
    return bool(inner) or any(item.get(NUMBER) or row_starts(content(item))[1:] for item in element)


def after_instruction(walk: Walk, items: list[HtmlElement]) -> int:
    """Where the rows start, if "Roll d6" is itself a bullet and all that follow it are numbered. Else 0."""
    rows = sum(1 for _ in takewhile(LEADING.match, map(text_of, reversed(items))))
    start = len(items) - rows
    return start if rows > 1 and start and walk.cues(items[0]).instructed([text_of(items[start - 1])]) else 0
