"""Adds to a page what a player taps: a button for each roller, dice in the prose, and a place for each walkthrough.

Only the buttons that must work at once are built here. The page's script draws everything else beside them.
"""

import json
from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from zlib import crc32

from lxml.html import Element, HtmlElement, tostring

from pyengine.cup import Cup
from pyengine.data import Roller
from pyengine.dice import find_dice, roll
from pyengine.tables import Book, early_throws
from site_hooks.reading.elements import HEADINGS
from site_hooks.reading.model import Found, Page, Span

Words = Mapping[str, str]

NO_DICE_INSIDE = {
    *HEADINGS,
    "a",
    "button",
    "label",
    "pre",
    "script",
    "select",
    "style",
    "summary",
    "svg",
    "textarea",
    "th",
}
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
        if "steps" in walkthrough and (steps := marker.getnext()) is not None:
            steps.addnext(marker)
    for span in page.spans:
        turn_into_button(span, book)
    mark_dice(page.root)
    add_generators(page, words)
    numbers = count()
    for found in page.tables:
        wrap(found).append(dock(found, numbers, words))
    return tostring(page.root, encoding="unicode", with_tail=False).partition(">")[2].removesuffix("</div>")


def mild_words(pages: Iterable[Page]) -> dict[str, str]:
    """Each phrase marked `<span data-mild="milder words">`, in lower case, with its milder words."""
    marked = (element for page in pages for element in page.root.iterfind(".//*[@data-mild]"))
    swaps = {" ".join(element.text_content().lower().split()): element.get("data-mild", "") for element in marked}
    return {phrase: milder for phrase, milder in swaps.items() if phrase}


def button(label: str, attributes: Mapping[str, str]) -> HtmlElement:
    element = Element("button", {"type": "button", **attributes})
    element.text = label
    return element


def wrap(found: Found) -> HtmlElement:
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

    wrapper = Element("div", {"data-roll-table": table["id"], "id": "rb-" + table["id"].rpartition("#")[2]})
    # A result that stays is dropped once its rows have been edited.
    rows = [(row["min"], row["max"], row["text"]) for roller in table["rollers"] for row in roller["rows"]]
    wrapper.set("data-edition", f"{crc32(repr(rows).encode()):x}")
    if first.tag == "table" and all(len(row[0].text_content()) <= SHORT_KEY for row in first.iter("tr") if len(row)):
        wrapper.set("class", "rb-keyed")
    if first.tag == "table" and len(table["headers"]) >= WIDE:
        first.set("tabindex", "0")
    first.addprevious(wrapper)
    wrapper.extend(inside)
    wrapper.tail, inside[-1].tail = inside[-1].tail, None
    return wrapper


def dock(found: Found, numbers: Iterator[int], words: Words) -> HtmlElement:
    """The table's buttons. Each has a number on the page: its row 3 is whatever has "NUMBER.3" in `data-row`."""
    rollers = found.table["rollers"]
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
    looks = "rb-dock" + " rb-dock--main" * ("random_row" not in rollers[0]) + " rb-dock--columns" * (len(rollers) > 1)
    holder = Element("div", {"class": looks, "data-search-exclude": ""})
    holder.append(controls)
    return holder


def roller_button(roller: Roller, words: Words) -> HtmlElement:
    if roller.get("random_row"):
        label, name, look = words["roll.random_row"], "data-random-row", "quiet"
    else:
        label = words["roll.card" if roller["dice"] == "card" else "roll.button"].replace("{dice}", roller["dice"])
        name, look = "data-roll", "main"
    return button(label, {"class": f"rb-button rb-button--{look}", name: roller["id"], **early(roller)})


def early(roller: Roller) -> dict[str, str]:
    """Every equally likely throw, for a tap that comes before the engine, as "faces:total:row".

    A "+" follows where the row leads to further rolls.
    """
    if roller["dice"] == "card":
        return {"data-cards": ""}
    throws = early_throws(roller)
    if not throws:
        return {}
    rows = {index: f"{index}{'+' * ('parts' in row)}" for index, row in enumerate(roller["rows"])}
    listed = (f"{','.join(map(str, faces))}:{total}:{'' if row is None else rows[row]}" for faces, total, row in throws)
    kinds = (die["kind"] for die in roll(roller["dice"], Cup(throws[0][0])).faces)
    return {"data-early": " ".join(listed), "data-kinds": " ".join(kinds)}


def add_generators(page: Page, words: Words) -> None:
    """Under each heading with several rollers, a button that rolls them all."""
    tables = {found.element: found for found in page.tables}
    sections: list[tuple[HtmlElement, list[Roller]]] = []
    within: list[tuple[HtmlElement, list[Roller]]] = []
    for element in page.root.iter(*HEADINGS, "table", "ol", "ul", "div"):
        if element.tag in HEADINGS:
            within = [(heading, rollers) for heading, rollers in within if str(heading.tag) < str(element.tag)]
            within.append((element, []))
            sections.append(within[-1])
        if found := tables.get(element):
            for _, rollers in within:
                rollers += [roller for roller in found.table["rollers"] if not roller.get("random_row")]

    # Of nested headings with the same rollers, the innermost has the button.
    for ids, heading in {unchained(rollers): heading for heading, rollers in sections}.items():
        # Two tables that share no more than a page seldom belong together.
        if (3 if heading.tag == "h1" else 2) <= len(ids) <= MOST_TOGETHER:
            holder = Element("div", {"class": "rb-together", "data-search-exclude": ""})
            label = words["roll.together"].replace("{count}", str(len(ids)))
            title = heading.text_content().strip("¶# \n")
            holder.append(button(label, {"class": "rb-button", "data-together": json.dumps(ids), "data-title": title}))
            heading.addnext(holder)


def unchained(rollers: list[Roller]) -> tuple[str, ...]:
    """The ids of the rollers that none of the others leads to."""
    led_to = set()
    for roller in rollers:
        parts = (part for row in roller["rows"] for part in row.get("parts", ()) if not isinstance(part, str))
        led_to |= {part.get("roller") for part in parts} - {roller["id"]}
    return tuple(roller["id"] for roller in rollers if roller["id"] not in led_to)


def turn_into_button(span: Span, book: Book) -> None:
    element, part = span
    element.clear(keep_tail=True)
    element.tag = "button"
    element.set("type", "button")
    if "roller" in part:
        element.set("data-span", json.dumps(part))
        element.text = part["text"] or book.table_of(str(part.get("roller")))["title"]
    else:
        element.set("data-dice", part["dice"])
        element.text = part["text"] or part["dice"]


def mark_dice(element: HtmlElement) -> None:
    """Make a button of all dice in running text, and of inline code that is dice and nothing else."""
    children = list(element)
    text, buttons = split_dice(element.text)
    if buttons and (element.tag != "code" or not (text or buttons[0].tail)):
        element.text = text
        element[:0] = buttons
    for child in children:
        if (
            isinstance(child.tag, str)
            and child.tag not in NO_DICE_INSIDE
            and "arithmatex" not in child.get("class", "")
        ):
            mark_dice(child)
        child.tail, buttons = split_dice(child.tail)
        for control in reversed(buttons):
            child.addnext(control)


def split_dice(text: str | None) -> tuple[str | None, list[HtmlElement]]:
    """The text before the first dice, then a button for each, with the text after it as its tail."""
    if not text or text.isspace():
        return text, []
    buttons: list[HtmlElement] = []
    for start, end, dice in reversed(list(find_dice(text))):
        buttons.append(button(text[start:end], {"data-dice": dice}))
        text, buttons[-1].tail = text[:start], text[end:]
    return text, buttons[::-1]
