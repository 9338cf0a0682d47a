"""Makes buttons of the dice, the chances and the `dice:` spans in running text."""

import json
from collections.abc import Mapping

from lxml.html import Element, HtmlElement

from pyengine.dice import find_chances, find_dice
from pyengine.dice.prose import may_hold_dice
from pyengine.tables import Book
from site_hooks.reading.elements import HEADINGS, content
from site_hooks.reading.model import Span
from site_hooks.reading.spans import NO_ROLL, SPAN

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


def button(label: str, attributes: Mapping[str, str]) -> HtmlElement:
    element = Element("button", {"type": "button", **attributes})
    element.text = label
    return element


def turn_into_button(span: Span, book: Book) -> None:
    element, part = span
    # The dice are in plain notation, which may be spelled otherwise.
    typed = SPAN.sub("", element.text or "", count=1).partition("|")[0].rstrip(" \\")
    element.clear(keep_tail=True)
    element.tag = "button"
    element.set("type", "button")
    if "roller" in part:
        element.set("data-span", json.dumps(part))
        element.text = part["text"] or book.table_of(str(part.get("roller")))["title"]
    else:
        element.set("data-dice", part["dice"])
        element.text = typed


def mark_dice(element: HtmlElement, names: tuple[str, ...]) -> None:
    """Make a button of all dice and chances in running text, and of inline code that is dice and nothing else."""
    if len(element) and not may_hold_dice(content(element)):
        return
    children = list(element)
    text, buttons = split_dice(element.text, names)
    if buttons and (element.tag != "code" or not (text or buttons[0].tail)):
        element.text = text
        element[:0] = buttons
    for child in children:
        if (
            isinstance(child.tag, str)
            and child.tag not in NO_DICE_INSIDE
            and {"arithmatex", NO_ROLL}.isdisjoint(child.get("class", "").split())
        ):
            mark_dice(child, names)
        child.tail, buttons = split_dice(child.tail, names)
        for control in reversed(buttons):
            child.addnext(control)


def split_dice(text: str | None, names: tuple[str, ...]) -> tuple[str | None, list[HtmlElement]]:
    """The text before the first dice, then a button for each, with the text after it as its tail."""
    if not text or text.isspace():
        return text, []
    buttons: list[HtmlElement] = []
    for start, end, dice in sorted(find_dice(text, names) + find_chances(text), reverse=True):
        if end > len(text):
            continue
        buttons.append(button(text[start:end], {"data-dice": dice}))
        text, buttons[-1].tail = text[:start], text[end:]
    return text, buttons[::-1]
