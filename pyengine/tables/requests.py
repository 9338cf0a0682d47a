"""What a page or the command line may ask, and the answers, all as plain data."""

from math import gcd
from typing import NotRequired, TypedDict

from pyengine.cup import CHANCE, Cup, Face, FacesNeededError
from pyengine.data import Part, Result, Roller, Table, TablePart, is_sure
from pyengine.dice import NameNeededError, parse
from pyengine.dice.arithmetic import checked, plain
from pyengine.errors import InputError
from pyengine.tables.book import Book
from pyengine.tables.chances import row_odds
from pyengine.tables.rolling import RollContext
from pyengine.tables.text import listed, plain_text, with_sequels
from pyengine.tables.throwing import with_pool_size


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


class NeedsName(TypedDict):
    needs_name: str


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


class Listing(TypedDict):
    id: str
    title: str
    url: str
    dice: str
    column: str | None
    random_row: bool
    sure: bool
    sentence: bool


def roll(book: Book, request: RollRequest) -> Rolled | Needs | NeedsName:
    """Roll, or say what the player must give first."""
    context = _context(book, request)
    try:
        return _rolled(context, request)
    except NameNeededError as error:
        return _needs_name(error, request["what"])
    except FacesNeededError as error:
        answer = Needs(needs=needs(error))
        if context.path and not context.path[-1].get("sentence"):
            answer["reached"] = context.path[-1]["text"]
        if context.rolling and (context.path or "roller" not in request["what"]):
            answer["next"] = book.title_of(context.rolling["id"])
        return answer


def _needs_name(error: NameNeededError, what: What) -> NeedsName:
    if (dice := what.get("dice")) and not parse(dice).has_dice:
        raise InputError(f'"{dice}" is not dice; write something like 2d6+1')
    return {"needs_name": error.name}


def needs(error: FacesNeededError) -> DiceNeeded | CardNeeded:
    """What to ask a player with real dice or cards for."""
    low, high = error.options[0], error.options[-1]
    if isinstance(low, int) and isinstance(high, int):
        dice = DiceNeeded(count=error.count, low=low, high=high)
        if not isinstance(error.options, range) and len(sides := sorted(set(map(int, error.options)))) <= high - low:
            dice["sides"] = sides
        return dice
    return {"cards": list(map(str, error.options))}


def rollers(book: Book, request: object = None) -> list[Listing]:
    return [listing(table, roller) for table in book.data["tables"] for roller in table["rollers"]]


def listing(table: Table, roller: Roller) -> Listing:
    return Listing(
        id=roller["id"],
        title=table["title"],
        url=table["url"],
        dice=roller["dice"],
        column=roller["column"],
        random_row=roller.get("random_row", False),
        sure=is_sure(roller),
        sentence=roller.get("sentence", False),
    )


def odds(book: Book, request: OddsRequest) -> Chances | NeedsName:
    """The exact chances, or the name whose value the player must give first."""
    try:
        return chances(book, request)
    except NameNeededError as error:
        return _needs_name(error, request["what"])


def rolled(book: Book, request: RollRequest) -> Rolled:
    """Like `roll`, but whatever is missing is an error."""
    return _rolled(_context(book, request), request)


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
    what, count, distinct = _simplest(request["what"]), request.get("count", 1), request.get("distinct", False)
    modifiers = [("", request["modifier"])] if request.get("modifier") else []
    if "again" in request:
        result = context.reroll_part(*request["again"])
        return result["text"], [result]
    if "parts" in what:
        if modifiers or distinct or count != 1:
            raise InputError("this already says how to roll; leave out the modifier, the count and distinct")
        text, results = context.parts(what["parts"])
        return with_sequels(text, results), results
    if ids := [what["roller"]] if "roller" in what else what.get("rollers"):
        results = []
        for id in ids:
            part = TablePart(roller=id, text="", distinct=distinct, dice=what.get("dice", ""))
            results += context.table(part, modifiers, count)
    else:
        results = context.dice(what.get("dice", ""), modifiers, count, distinct)
    return listed(map(plain_text, results)), results


def _simplest(what: What) -> What:
    """A lone `dice:` span is just its dice or its table, and so takes a modifier and has odds."""
    match what.get("parts"):
        case [{"text": "", "roller": str(roller), **rest}] if rest.get("count", "1") == "1":
            return {"roller": roller, "dice": str(rest.get("dice", ""))}
        case [{"text": "", "dice": str(dice), **rest}] if not rest:
            return {"dice": dice}
    return what


def chances(book: Book, request: OddsRequest) -> Chances:
    """Like `odds`, but a missing name is an error."""
    what, modifier = _simplest(request["what"]), int(checked(request.get("modifier", 0)))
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
