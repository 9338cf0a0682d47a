"""Writes a new game's screen into each Play page, which can then show its actions before the engine has come."""

import json
from pathlib import Path

from lxml.html import HtmlElement

from pyengine.tables import Book
from site_hooks.reading.model import Reading

INTRODUCTION = 3
"""A Play screen under no more headings and paragraphs than this is what its page is for, and goes first."""


def add_first_screens(reading: Reading, book: Book, folder: Path) -> None:
    """`folder` holds the book's own Python."""
    markers = [(element, marker["name"]) for page in reading.pages.values() for element, marker in page.markers]
    if not markers:
        return
    # The play machinery is slow to import, and most books do without it.
    from pyengine.play.requests import play
    from site_hooks.reading.walkthroughs.systems import importing_from

    systems = {name.partition("/")[0] for _, name in markers}
    with importing_from(folder):
        screens = {system: play(book, {"system": system, "tap": {"kind": "look"}})["screen"] for system in systems}
    titles = {f"{system}/{each['name']}": each["title"] for system in systems for each in screens[system]["actions"]}
    for element, name in markers:
        if name in screens:
            element.set("data-screen", json.dumps(screens[name], ensure_ascii=False, separators=(",", ":")))
            move_to_top(element)
        elif name in titles:
            element.set("data-title", titles[name])


def move_to_top(screen: HtmlElement) -> None:
    above = [each for each in screen.itersiblings(preceding=True) if isinstance(each.tag, str)]
    if 0 < len(above) <= INTRODUCTION and all(each.tag in ("h1", "p") for each in above):
        above[-1].addprevious(screen)
