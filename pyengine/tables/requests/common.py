"""What a request to roll and a request for odds have in common."""

from typing import NotRequired, TypedDict

from pyengine.data import Part
from pyengine.dice import NameNeededError, parse
from pyengine.errors import InputError


class What(TypedDict, total=False):
    """One of these. `dice` beside `roller` takes the place of that roller's own."""

    dice: str
    roller: str
    parts: list[Part]
    rollers: list[str]
    """A generator: one result from each, in order. To lock a part, leave it out."""


class OddsRequest(TypedDict):
    what: What
    modifier: NotRequired[int]
    names: NotRequired[dict[str, int]]
    discards: NotRequired[list[str]]


class NeedsName(TypedDict):
    needs_name: str


def name_needed(error: NameNeededError, what: What) -> NeedsName:
    if (dice := what.get("dice")) and not parse(dice).has_dice:
        raise InputError(f'"{dice}" is not dice; write something like 2d6+1')
    return {"needs_name": error.name}


def simplified(what: What) -> What:
    """A lone `dice:` span is just its dice or its table, and so takes a modifier and has odds."""
    match what.get("parts"):
        case [{"text": "", "roller": str(roller), **rest}] if rest.get("count", "1") == "1":
            return {"roller": roller, "dice": str(rest.get("dice", ""))}
        case [{"text": "", "dice": str(dice), **rest}] if not rest:
            return {"dice": dice}
    return what
