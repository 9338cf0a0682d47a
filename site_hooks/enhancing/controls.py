"""Adds to a page what a player taps: a button for each roller, dice in the prose, and a place for each walkthrough.

Only the buttons that must work at once are built here. The page's script draws everything else beside them.
"""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import count

from lxml.html import Element, HtmlElement, tostring

from pyengine.checksums import checksum
from pyengine.cup import Cup
from pyengine.data import POOL_SIZE, Roller, is_sure
from pyengine.dice import roll
from pyengine.tables import Book, early_throws
from site_hooks.enhancing.long_pages import LONG_PAGE, group_long_page
from site_hooks.enhancing.prose_buttons import button, mark_dice, turn_into_button
from site_hooks.reading.elements import HEADINGS, text_of
from site_hooks.reading.model import Found, Page
from site_hooks.reading.spans import is_example
from site_hooks.reading.tags import tag_holders

Words = Mapping[str, str]

SHORT_KEY = 7
"""A first column with no more characters than this holds the dice's numbers, and is kept narrow."""
WIDE = 4
"""With this many columns a table may scroll sideways in its own box, and a keyboard must be able to reach it."""
MOST_TOGETHER = 24
"""More rollers than this are a chapter, not a generator."""


def add_controls(page: Page, book: Book, words: Words) -> str:
    """The page's HTML, with its controls. It changes `page.root`, so call it once."""
    for marker, walkthrough in page.markers:
        marker.set("data-walkthrough", walkthrough["name"])
    for holder in tag_holders(page):
        holder.drop_tree()
    for span in page.spans:
        turn_into_button(span, book)
    mark_dice(page.root, tuple(book.data.get("names", ())))
    add_generators(page, words)
    numbers, anchors = count(), Counter[str]()
    for found in page.tables:
        if has_buttons(found):
            wrap(found, anchors).append(roll_panel(found, numbers, words))
    if len(page.tables) > LONG_PAGE:
        group_long_page(page.root)
    return tostring(page.root, encoding="unicode", with_tail=False).partition(">")[2].removesuffix("</div>")


def has_buttons(found: Found) -> bool:
    is_lookup = found.table.get("lookup") and all(roller.get("random_row") for roller in found.table["rollers"])
    return not (is_lookup or is_example(found.element))


def mild_words(pages: Iterable[Page]) -> dict[str, str]:
    """Each phrase marked `<span data-mild="milder words">`, in lower case, with its milder words."""
    marked = (element for page in pages for element in page.root.xpath(".//@data-mild/.."))
    swaps = {" ".join(element.text_content().lower().split()): element.get("data-mild", "") for element in marked}
    return {phrase: milder for phrase, milder in swaps.items() if phrase}


def wrap(found: Found, anchors: Counter[str]) -> HtmlElement:
    """Put a `div` around the table, and around any siblings that its rows run on into."""
    first, table = found.element, found.table
    last_rows = (element for rows in found.lit for row in rows[-1:] for element in row)
    holders = {holder for element in last_rows for holder in (element, *element.iterancestors())}
    inside = [first]
    if first not in holders or first.tag in HEADINGS:
        after = list(first.itersiblings())
        end = max((index + 1 for index, sibling in enumerate(after) if sibling in holders), default=0)
        while first.tag in HEADINGS and end < len(after) and after[end].tag not in HEADINGS:
            end += 1
        inside += after[:end]

    wrapper = Element("div", {"data-roll-table": table["id"], "data-edition": edition_of([found])})
    # An embedded table may share its anchor with another.
    anchors[anchor := "rb-" + table["id"].rpartition("#")[2]] += 1
    wrapper.set("id", anchor if anchors[anchor] == 1 else f"{anchor}--{anchors[anchor]}")
    if first.tag == "table" and all(len(row[0].text_content()) <= SHORT_KEY for row in first.iter("tr") if len(row)):
        wrapper.set("class", "rb-keyed")
    if first.tag == "table" and len(table["headers"]) >= WIDE:
        first.set("tabindex", "0")
    first.addprevious(wrapper)
    wrapper.extend(inside)
    wrapper.tail, inside[-1].tail = inside[-1].tail, None
    return wrapper


def roll_panel(found: Found, numbers: Iterator[int], words: Words) -> HtmlElement:
    """The table's buttons. Each has a number on the page: its row 3 is whatever has "NUMBER.3" in `data-row`."""
    rollers = found.table["rollers"]
    main = [roller for roller in rollers if not roller.get("variant")]
    controls = Element("div", {"class": "rb-controls"})
    for roller, rows, number in zip(rollers, found.lit, numbers, strict=False):
        for index, row in enumerate(rows):
            for element in row:
                element.set("data-row", f"{element.get('data-row', '')} {number}.{index}".lstrip())
        control = roller_button(roller, words)
        control.set("data-rows", str(number))
        if len(rollers) > 1 and roller["column"]:
            column = Element("small")
            column.text = f" {roller['column']}"
            control.append(column)
        controls.append(control)
    looks = "rb-roll" + " rb-roll--main" * any(map(is_sure, rollers)) + " rb-roll--columns" * (len(main) > 1)
    holder = Element("div", {"class": looks, "data-search-exclude": ""})
    holder.append(controls)
    return holder


def roller_button(roller: Roller, words: Words) -> HtmlElement:
    look = "quiet" if roller.get("random_row") or roller.get("offered") else "main"
    attributes = {"class": f"rb-button rb-button--{look}"}
    if roller.get("variant"):
        attributes |= {"data-variant": roller["id"], "hidden": ""}
    else:
        name = "data-random-row" if roller.get("random_row") else "data-offer" if roller.get("offered") else "data-roll"
        attributes |= {name: roller["id"], **early(roller)}
    if roller["dice"] == "card" or roller.get("sentence"):
        attributes["data-cards" if roller["dice"] == "card" else "data-sentence"] = ""
    if roller.get("move"):
        attributes["data-move"] = roller["dice"]
    return button(button_label(roller, words), attributes)


def button_label(roller: Roller, words: Words) -> str:
    if roller.get("random_row") or roller.get("sentence"):
        return words["roll.random_row" if roller.get("random_row") else "roll.plain"]
    if pool := re.match(rf"\({POOL_SIZE}\)(d\d+)", roller["dice"]):
        label = words["roll.pool"].replace("{die}", pool[1])
    else:
        key = "roll.card" if roller["dice"] == "card" else "roll.each" if roller.get("each") else "roll.button"
        label = words[key].replace("{dice}", roller["dice"])
    return words["roll.offer"].replace("{roll}", label) if roller.get("offered") else label


def early(roller: Roller) -> dict[str, str]:
    """Every equally likely throw, for a tap that comes before the engine, as "faces:total:row".

    A "+" follows where the row leads to further rolls.
    """
    throws = early_throws(roller)
    if not throws:
        return {}
    rows = {index: f"{index}{'+' * ('parts' in row)}" for index, row in enumerate(roller["rows"])}
    listed = (f"{','.join(map(str, faces))}:{total}:{'' if row is None else rows[row]}" for faces, total, row in throws)
    kinds = (die["kind"] for die in roll(roller["dice"], Cup(throws[0][0])).faces)
    return {"data-early": " ".join(listed), "data-kinds": " ".join(kinds)}


def add_generators(page: Page, words: Words) -> None:
    """Under each heading whose tables belong together, a button that rolls them all."""
    for heading, tables in page.groups:
        ids = unchained([roller for found in tables for roller in found.table["rollers"] if is_sure(roller)])
        if 2 <= len(ids) <= MOST_TOGETHER:
            label = words["roll.together"].replace("{count}", str(len(ids)))
            control = button(label, {"class": "rb-button", "data-together": json.dumps(ids)})
            control.set("data-title", text_of(heading))
            control.set("data-edition", edition_of(tables))
            holder = Element("div", {"class": "rb-together", "data-search-exclude": ""})
            holder.append(control)
            heading.addnext(holder)


def edition_of(tables: list[Found]) -> str:
    """A result that stays on the device is dropped once its rows have been edited."""
    rollers = (roller for found in tables for roller in found.table["rollers"] if not roller.get("variant"))
    rows = [(row["min"], row["max"], row["text"]) for roller in rollers for row in roller["rows"]]
    return checksum(repr(rows))


def unchained(rollers: list[Roller]) -> tuple[str, ...]:
    """The ids of the rollers that none of the others leads to."""
    led_to = set()
    for roller in rollers:
        parts = (part for row in roller["rows"] for part in row.get("parts", ()) if not isinstance(part, str))
        led_to |= {part.get("roller") for part in parts} - {roller["id"]}
    return tuple(roller["id"] for roller in rollers if roller["id"] not in led_to)
