"""A request to roll, and its answer: the results, or what the player must give first."""

from typing import NotRequired, TypedDict

from pyengine.cup import CHANCE, Cup, Face, FacesNeededError
from pyengine.data import Result, TablePart
from pyengine.dice import NameNeededError
from pyengine.dice.scanner import NotationError
from pyengine.errors import InputError
from pyengine.tables.book import Book
from pyengine.tables.requests.common import NeedsName, OddsRequest, name_needed, not_dice, simplified
from pyengine.tables.rolling import RollContext
from pyengine.tables.text import listed, plain_text, with_follow_ups


class RollRequest(OddsRequest):
    faces: NotRequired[list[Face]]
    """Used first. Real percentile dice may come as a pair, such as "00+7"."""
    real: NotRequired[bool]
    """When the faces run out, ask for more instead of throwing them."""
    count: NotRequired[int]
    distinct: NotRequired[bool]
    again: NotRequired[tuple[Result, int]]
    """A sentence, and which of its parts to roll again."""


class Rolled(TypedDict):
    results: list[Result]
    text: str
    discards: NotRequired[list[str]]
    """The new discards, if the request named some or a card was drawn."""


class DiceNeeded(TypedDict):
    count: int
    low: int
    high: int
    sides: NotRequired[list[int]]
    """Where they are not every number from `low` to `high`."""


class CardNeeded(TypedDict):
    cards: list[str]


class Needs(TypedDict):
    """Add what is needed to the request's `faces`, and ask again."""

    needs: DiceNeeded | CardNeeded
    reached: NotRequired[str]
    """In a chain, the row that asks for this throw."""
    next: NotRequired[str]
    """The table that it is for, if that is not the one which was tapped."""


def roll(book: Book, request: RollRequest) -> Rolled | Needs | NeedsName:
    """Roll, or say what the player must give first."""
    context = _context(book, request)
    try:
        return _rolled(context, request)
    except NameNeededError as error:
        return name_needed(book, error, request["what"])
    except NotationError as error:
        raise not_dice(book, request["what"], error.problem) from None
    except FacesNeededError as error:
        answer = Needs(needs=needs(error))
        if context.path and not context.path[-1].get("sentence"):
            answer["reached"] = context.path[-1]["text"]
        if context.rolling and (context.path or "roller" not in request["what"]):
            answer["next"] = book.title_of(context.rolling["id"])
        return answer


def rolled(book: Book, request: RollRequest) -> Rolled:
    """Like `roll`, but whatever is missing is an error."""
    return _rolled(_context(book, request), request)


def needs(error: FacesNeededError) -> DiceNeeded | CardNeeded:
    """What to ask a player with real dice or cards for."""
    low, high = error.options[0], error.options[-1]
    if isinstance(low, int) and isinstance(high, int):
        dice = DiceNeeded(count=error.count, low=low, high=high)
        if not isinstance(error.options, range) and len(sides := sorted(set(map(int, error.options)))) <= high - low:
            dice["sides"] = sides
        return dice
    return {"cards": list(map(str, error.options))}


def _context(book: Book, request: RollRequest) -> RollContext:
    cup = Cup(request.get("faces", ()), chance=None if request.get("real") else CHANCE)
    return RollContext(book, cup, request.get("names"), list(request.get("discards", ())))


def _rolled(context: RollContext, request: RollRequest) -> Rolled:
    if request.get("count", 1) < 1:
        raise InputError(f"cannot give {request['count']} results; ask for 1 or more")
    text, results = _roll(context, request)
    context.cup.finish()
    answer = Rolled(results=results, text=text)
    if context.discards or "discards" in request:
        answer["discards"] = context.discards
    return answer


def _roll(context: RollContext, request: RollRequest) -> tuple[str, list[Result]]:
    what, count, distinct = simplified(request["what"]), request.get("count", 1), request.get("distinct", False)
    modifiers = [("", request["modifier"])] if request.get("modifier") else []
    if "again" in request:
        result = context.reroll_part(*request["again"])
        return result["text"], [result]
    if "parts" in what:
        if modifiers or distinct or count != 1:
            raise InputError("this already says how to roll; leave out the modifier, the count and distinct")
        text, results = context.parts(what["parts"])
        return with_follow_ups(text, results), results
    if ids := [what["roller"]] if "roller" in what else what.get("rollers"):
        results = []
        for id in ids:
            part = TablePart(roller=id, text="", distinct=distinct, dice=what.get("dice", ""))
            results += context.table(part, modifiers, count)
    else:
        results = context.dice(what.get("dice", ""), modifiers, count, distinct)
    return listed(map(plain_text, results)), results
