"""What a request to roll and a request for odds have in common."""

from typing import NotRequired, TypedDict

from pyengine.data import Part
from pyengine.dice import NameNeededError, parse
from pyengine.dice.parser import NO_DICE_HERE, NOT_NOTATION
from pyengine.errors import InputError
from pyengine.tables.book import Book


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


def name_needed(book: Book, error: NameNeededError, what: What) -> NeedsName:
    if (dice := what.get("dice")) and not parse(dice).has_dice:
        raise not_dice(book, what)
    return {"needs_name": error.name}


def not_dice(book: Book, what: What, problem: str = NOT_NOTATION) -> InputError:
    """For a player, who needs no character's position. A problem that says more than "not dice" is passed on."""
    dice = what.get("dice", "").strip()
    if problem in (NOT_NOTATION, NO_DICE_HERE):
        return InputError(book.translate("“{dice}” is not dice. Write something like 2d6+1.", dice=dice))
    return InputError(book.translate("“{dice}” cannot be rolled: {problem}.", dice=dice, problem=problem))


def simplified(what: What) -> What:
    """A lone `dice:` span is just its dice or its table, and so takes a modifier and has odds."""
    match what.get("parts"):
        case [{"text": "", "roller": str(roller), **rest}] if rest.get("count", "1") == "1":
            return {"roller": roller, "dice": str(rest.get("dice", ""))}
        case [{"text": "", "dice": str(dice), **rest}] if not rest:
            return {"dice": dice}
    return what
