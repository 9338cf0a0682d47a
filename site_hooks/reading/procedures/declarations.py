"""Reads the tables of trackers and of the sheet. Their columns go by position: name, start, kind, what happens."""

import re
from graphlib import CycleError, TopologicalSorter

from lxml.html import HtmlElement

from pyengine import limits
from pyengine.data import Table
from pyengine.dice import find_dice, name_key, parse
from pyengine.procedures.program import Field, Kind, Source
from site_hooks.reading.elements import quote, text_of
from site_hooks.reading.procedures.mechanics import check_name
from site_hooks.reading.procedures.scope import TEXT_KINDS, MechanicError, Scope, nearest

KINDS: dict[str, Kind] = {"": "number", "number": "number", "yes/no": "switch", "text": "text", "list": "list"}
NUMBER = r"([-+]?\d{1,9})"
RANGE = re.compile(rf"{NUMBER} ?(?:\+|(?:-|\.\.\.?|…|to) ?{NUMBER})")
CAPPED = re.compile(rf"{NUMBER} ?(?:-|\.\.\.?|…|to ) ?([^\W\d].*)", re.IGNORECASE)
CLOCK = re.compile(r"clock[ :(]*(\d{1,3})\)?")
SECRET = re.compile(r"^secret\b,? ?|,? ?\(?\bsecret\)?$", re.IGNORECASE)
DASHES = str.maketrans("‐‑‒–—−", "------")


def cells_of(row: HtmlElement) -> list[str]:
    """The name, the start and the kind. A lone dash is a blank."""
    texts = [text_of(cell) for cell in row.iterchildren("td", "th")]
    return ["" if text.translate(DASHES) == "-" else text for text in (*texts, "", "", "")[:3]]


def declare(row: HtmlElement, on_sheet: bool, fields: dict[str, Field]) -> Field:
    """Add a row's name and kind to `fields`. Its start may name later rows, and so waits for `read_start`."""
    name, _, typed = cells_of(row)
    check_name(name)
    if name_key(name) in fields:
        raise MechanicError(f"{quote(name)} is declared twice", "rename one")
    field = Field(name=name, on_sheet=on_sheet, kind="number", low=None, high=None, secret=False, start=None)
    fields[name_key(name)] = field
    kind = SECRET.sub("", typed).translate(DASHES).lower().replace(" / ", "/")
    field["secret"] = bool(SECRET.search(typed))
    if kind in KINDS or kind.startswith("="):
        field["kind"] = KINDS.get(kind, "derived")
    elif (clock := CLOCK.fullmatch(kind)) and int(clock[1]):
        field["kind"], field["low"], field["high"] = "clock", 0, int(clock[1])
    elif (span := RANGE.fullmatch(kind)) and int(span[1]) <= int(span[2] or span[1]):
        field["low"], field["high"] = int(span[1]), int(span[2]) if span[2] else None
    elif (capped := CAPPED.fullmatch(kind)) and not kind.endswith(" clock"):
        field["low"] = int(capped[1])
    else:
        kinds = "leave it blank, or write 0-6, 0+, clock 4, yes/no, text, list or = 10 + STR"
        raise MechanicError(f"{quote(typed)} is no kind", nearest(typed, ["clock 4", *KINDS], kinds))
    return field


def read_start(row: HtmlElement, field: Field, scope: Scope) -> None:
    _, text, kind = cells_of(row)
    if field["low"] is not None and (capped := CAPPED.fullmatch(SECRET.sub("", kind).translate(DASHES))):
        if (cap := scope.find(capped[2]))["kind"] not in ("number", "clock", "derived"):
            raise MechanicError(f"{quote(cap['name'])} is no number", "end the range with one")
        field["cap"] = name_key(cap["name"])
    if field["kind"] == "derived":
        formula = scope.dice(SECRET.sub("", kind).removeprefix("="))
        if parse(formula["text"], scope.unusual).has_dice:
            raise MechanicError("a value that is worked out cannot hold dice", "put them under its start instead")
        field["start"] = formula
    elif field["kind"] == "list":
        field["start"] = scope.source(text, "list") if "[" in text else Source(kind="text", text=text)
    elif text and text != "?":
        start = scope.source(text, field["kind"])
        if field["kind"] not in TEXT_KINDS and re.fullmatch(r"-?\d+", start["text"]):
            low, high, number = field["low"], field["high"], int(start["text"])
            if (low is not None and number < low) or (high is not None and number > high):
                raise MechanicError(f"{quote(field['name'])} starts outside its range", "change one of the two")
        field["start"] = start


def circular(fields: dict[str, Field]) -> list[str]:
    """The keys of the fields whose start or formula leads back to itself, or through too many others."""
    needs = {key: _needs(field["start"]) + ([field["cap"]] if "cap" in field else []) for key, field in fields.items()}
    try:
        order = list(TopologicalSorter(needs).static_order())
    except CycleError as error:
        return list(error.args[1][1:])
    depths: dict[str, int] = {}
    for key in order:
        depths[key] = 1 + max((depths[other] for other in needs[key]), default=0)
    return [key for key, depth in depths.items() if depth == limits.TABLES_DEEP + 1]


def _needs(start: Source | None) -> list[str]:
    if not start:
        return []
    return [name_key(start["text"])] if start["kind"] == "name" else start.get("names", [])


def add_names_to_dice(table: Table, names: tuple[str, ...]) -> None:
    """A page is read before the sheet is known, so a header such as "2d6 + Hit Points" was taken for plain 2d6."""
    named = {dice for text in (*table["headers"], table["title"]) for _, _, dice in find_dice(text, names)}
    keys = set(map(name_key, names)) if named else set()
    named = {dice for dice in named if keys.intersection(parse(dice, names).names)}
    for roller in table["rollers"]:
        longer = [dice for dice in named if dice.startswith((f"{roller['dice']}+", f"{roller['dice']}-"))]
        if len(longer) == 1 and not roller.get("random_row"):
            roller["dice"] = longer[0]
