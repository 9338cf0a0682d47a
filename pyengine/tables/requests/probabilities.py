"""A request for exact odds, and its answer."""

from math import gcd
from typing import NotRequired, TypedDict

from pyengine.dice import NameNeededError, parse
from pyengine.dice.arithmetic import checked, plain
from pyengine.dice.scanner import NotationError
from pyengine.errors import InputError
from pyengine.tables.book import Book
from pyengine.tables.chances import row_odds
from pyengine.tables.requests.common import NeedsName, OddsRequest, What, name_needed, not_dice, simplified
from pyengine.tables.throwing import with_pool_size


class Chance(TypedDict):
    """Of one total, or of one row."""

    min: int | float | None
    max: int | float | None
    chance: str
    """Exact, such as "1/36". It is text because JSON.parse would round long integers."""
    share: float
    """The same from 0 to 1, for showing."""
    text: NotRequired[str]
    also: NotRequired[list[list[int]]]
    natural: NotRequired[list[int]]
    """As in its row."""


class Chances(TypedDict):
    dice: str
    chances: list[Chance]
    """One for each of a roller's rows, in order; or one for each total, rising."""
    left_over: NotRequired[Chance]
    """What the list leaves out: gaps in a table, and explosions that go on and on."""
    mean: NotRequired[float]
    """Of the totals."""
    warning: NotRequired[str]


def odds(book: Book, request: OddsRequest) -> Chances | NeedsName:
    """The exact chances, or the name whose value the player must give first."""
    try:
        return chances(book, request)
    except NameNeededError as error:
        return name_needed(book, error, request["what"])
    except NotationError as error:
        raise not_dice(book, request["what"], error.problem) from None


def chances(book: Book, request: OddsRequest) -> Chances:
    """Like `odds`, but a missing name is an error."""
    what, modifier = simplified(request["what"]), int(checked(request.get("modifier", 0)))
    if "roller" in what:
        return _row_chances(book, what, modifier, request)
    if "dice" in what:
        return _total_chances(book, what["dice"], modifier, request)
    raise InputError("odds are for one roll at a time; name one table or one dice expression")


def _row_chances(book: Book, what: What, modifier: int, request: OddsRequest) -> Chances:
    roller = book.roller(what["roller"]).copy()
    roller["dice"] = with_pool_size(what.get("dice") or roller["dice"], request.get("names"))
    shares = row_odds(roller, modifier, request.get("names"), request.get("discards"))
    answer = Chances(dice=roller["dice"], chances=[])
    for row, share in zip(roller["rows"], shares, strict=True):
        chance: Chance = {**_chance(row["min"], row["max"], *share.as_integer_ratio()), "text": row["text"]}
        if "also" in row:
            chance["also"] = row["also"]
        if "natural" in row:
            chance["natural"] = row["natural"]
        answer["chances"].append(chance)
    if not roller.get("each") and (rest := 1 - sum(shares)):
        text = "A miss" if roller.get("move") else "(left over: no row)"
        answer["left_over"] = {**_chance(None, None, *rest.as_integer_ratio()), "text": text}
    return answer


def _total_chances(book: Book, dice: str, modifier: int, request: OddsRequest) -> Chances:
    from pyengine.dice.odds import odds

    totals, expression = odds(dice, request.get("names")), parse(dice, tuple(request.get("names", ())))
    answer = Chances(dice=expression.text, chances=[], mean=float(totals.mean + modifier))
    for total, weight in totals.weights.items():
        shifted = plain(total + modifier)
        answer["chances"].append(_chance(shifted, shifted, weight, totals.outcomes))
    if expression.is_chance:
        del answer["mean"]
        for chance in answer["chances"]:
            chance["text"] = book.translate("Yes" if chance["min"] else "No")
    if totals.unsure:
        low, high = (None if isinstance(end, float) else plain(end + modifier) for end in totals.unsure)
        rest = _chance(low, high, *totals.left_over.as_integer_ratio())
        answer["left_over"] = {**rest, "text": "(left over: longer explosions)"}
    if not totals.exact:
        answer["warning"] = "the explosions were cut short, so each chance may be too small by what is left over"
    if expression.warning:
        answer["warning"] = expression.warning
    return answer


def _chance(low: float | None, high: float | None, weight: int, outcomes: int) -> Chance:
    common = gcd(weight, outcomes)
    return {"min": low, "max": high, "chance": f"{weight // common}/{outcomes // common}", "share": weight / outcomes}
