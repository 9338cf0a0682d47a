"""Obsidian Dice Roller's spans: `dice: 2d6`, and `dice: 3[[Note#^id]]|Column`."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from lxml.html import HtmlElement

from pyengine.dice import from_dice_roller, normalise
from pyengine.errors import InputError

NO_ROLL = "no-roll"
"""The class of an element whose dice and spans are only examples."""
SPAN = re.compile(r"\s*dice(?:[+-]|-mod)?:\s*(?=\S)")
REFERENCE = re.compile(r"(?P<count>[^\[]*?)(?:\[\[(?P<wiki>[^\]]*)\]\]|\[[^\]]*\]\((?P<link>[^)]*)\))(?P<flags>.*)")
TAGGED = re.compile(r"(?:(?P<count>\d+)[dD]?)?(?P<tag>#[\w/-]+)(?:\|[+-])?\|link(?:\|\w+)*")
LOOKS = re.compile(r"(?:no)?(?:dice|render|form|paren|round)|avg|none|floor|ceil|signed|text\(.*\)")


class Reference(NamedTuple):
    note: str
    """Empty for the page that it stands in."""
    block: str
    """An id with its caret; or, from the whole note, any "block" or "line"; or a tag with its hash."""
    times: str | None
    column: str | None
    """A header, or "xy" for any cell."""
    dice: str | None


def parse_span(text: str) -> str | Reference:
    """Plain dice, or a reference to a table."""
    body = SPAN.sub("", text, count=1).replace("\\|", "|").strip()
    if tagged := TAGGED.fullmatch(body):
        return Reference("", tagged["tag"].casefold(), tagged["count"], None, None)
    if re.match(r"(\d+d?)?#|dv\(", body):
        raise InputError("rolling on a tag or a query needs Dataview; only #tag|link is supported")
    if not (match := REFERENCE.fullmatch(body)):
        return plain_dice(body)
    target = (match["wiki"] or unquote(match["link"] or "")).partition("|")[0]
    note, caret, block = target.partition("^")
    column = dice = None
    for flag in filter(None, map(str.strip, match["flags"].split("|"))):
        if flag.startswith("lookup="):
            dice = plain_dice(flag.removeprefix("lookup="))
        elif not LOOKS.fullmatch(flag):
            column = flag
    count = match["count"].strip().removesuffix("d")
    note, block = note.strip().removesuffix("#").removesuffix(".md"), f"^{block.strip().lower()}"
    if not caret:
        if "#" in note or column not in (None, "line"):
            raise InputError("rolling on one section or kind of block of a note is not supported")
        block, column = column or "block", None
    return Reference(note, block, plain_dice(count) if count else None, column, dice)


def plain_dice(text: str) -> str:
    return normalise(from_dice_roller(text))


def is_span(code: HtmlElement) -> bool:
    is_written = bool(SPAN.match(code.text or "")) and next(code.iterancestors("pre", "th"), None) is None
    return is_written and not is_example(code)


def is_example(element: HtmlElement) -> bool:
    return any(NO_ROLL in holder.get("class", "").split() for holder in (element, *element.iterancestors()))
