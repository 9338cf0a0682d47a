"""One tap: a throw, the row that it finds, and every roll that the row leads to, depth first and left to right."""

from collections.abc import Iterable, Sequence
from math import inf
from typing import cast

from pyengine import cards, limits
from pyengine.cup import Cup
from pyengine.data import DicePart, Part, Result, Roller, TablePart
from pyengine.dice import NameNeededError, Names, bounds, parse, roll
from pyengine.dice.arithmetic import checked
from pyengine.errors import InputError, LimitError
from pyengine.tables.book import Book
from pyengine.tables.rows import CARD
from pyengine.tables.text import listed, number_text

Modifiers = Iterable[tuple[str, int]]
"""What is added to a roll, each with its reason: `[("offering", 1)]`."""

Place = tuple[str, int]
"""A roller's id and one of its rows."""


def roll_dice(text: str, cup: Cup, modifiers: Modifiers = (), names: Names | None = None) -> Result:
    """Roll a dice expression, with no table."""
    thrown, modifiers = roll(text, cup, names), list(modifiers)
    total = thrown.total + int(checked(sum(number for _, number in modifiers)))
    result = Result(
        dice=thrown.dice, faces=thrown.faces, modifiers=modifiers, total=total, text=number_text(total), then=[]
    )
    if len(terms := thrown.terms) > 1:
        result["terms"] = terms
    if warning := thrown.expression.warning:
        result["warning"] = warning
    return result


def roll_table(
    book: Book,
    id: str,
    cup: Cup,
    modifiers: Modifiers = (),
    follow: bool = True,
    discards: list[str] | None = None,
    names: Names | None = None,
    dice: str | None = None,
) -> Result:
    """Roll on a table, with its own dice or with `dice`. With `follow=False` the row's text is left as it stands.

    A card that is drawn is added to `discards`.
    """
    tap = Tap(book, cup, names, discards)
    result = tap.throw(book.roller(id), list(modifiers), dice)
    return tap.follow(result) if follow else result


class Tap:
    """What the rolls of one request share: the cup, the deck, the names and the limits."""

    def __init__(self, book: Book, cup: Cup, names: Names | None = None, discards: list[str] | None = None) -> None:
        self.book = book
        self.cup = cup
        self.names = names
        self.discards = [] if discards is None else discards
        self.trail: list[Place] = []
        self.table_rolls = 0
        self.dice_thrown = 0

    def dice(self, text: str, modifiers: Modifiers = (), count: int = 1, distinct: bool = False) -> list[Result]:
        """Roll an expression `count` times; if `distinct`, with no total twice."""
        modifiers, seen = list(modifiers), set[float]()
        low, high = bounds(text) if distinct else (None, None)
        if low is not None and high is not None and not set("/.^") & set(parse(text).text) and count > high - low + 1:
            raise InputError(f"{text} cannot give {count} different totals; ask for fewer, or allow repeats")
        results: list[Result] = []
        while len(results) < _allowed(count):
            result = self._thrown(roll_dice(text, self.cup, modifiers, self.names))
            if not (distinct and result["total"] in seen):
                seen.add(result["total"])
                results.append(result)
        return results

    def table(self, part: TablePart, modifiers: Modifiers = (), count: int = 1) -> list[Result]:
        """Roll on a table `count` times, following each row before the next throw."""
        roller, modifiers = self.book.roller(part["roller"]), list(modifiers)
        count = _allowed(count)
        spent = {row for id, row in self.trail[-1:] if part.get("ignoring") and id == roller["id"]}
        if spent or part.get("distinct"):
            left = len(self._reachable(roller, part.get("dice"), modifiers) - spent)
            if left < (count if part.get("distinct") else 1):
                raise InputError(
                    f"{self._named(roller)} has {left} different results to give, not {count}; "
                    "ask for fewer, or allow repeats"
                )
        results: list[Result] = []
        while len(results) < count:
            result = self.throw(roller, modifiers, part.get("dice"))
            if result["row"] not in spent:
                results.append(self.follow(result))
                if part.get("distinct") and result["row"] is not None:
                    spent.add(result["row"])
        return results

    def throw(self, roller: Roller, modifiers: Modifiers, dice: str | None) -> Result:
        """Find one row."""
        dice, rows = dice or roller["dice"], self.book.rows(roller["id"])
        if dice == CARD:
            if any(number for _, number in modifiers):
                raise InputError(f"{self._named(roller)} draws a card, which takes no modifier; leave it out")
            empty = set(self.discards) >= set(cards.DECK)
            card = cards.draw(self.discards, self.cup)
            result = Result(
                dice=CARD, faces=[{"kind": CARD, "face": card}], modifiers=[], total=cards.rank(card), text="", then=[]
            )
            if empty:
                result["shuffled"] = True
                result["warning"] = "the deck was empty, so the discards were shuffled back in"
            index, clamped, thrown = rows.cards.get(card), False, cards.card_name(card)
        else:
            result = roll_dice(dice, self.cup, modifiers, self.names)
            (index, clamped), thrown = rows.find(result["total"]), result["text"]
            if rows.contested(result["total"]):
                result["warning"] = f"more than one row claims {thrown}, and this is the first of them"
        table = self.book.table_of(roller["id"])
        result.update({"roller": roller["id"], "title": table["title"], "url": table["url"]})
        result.update({"row": index, "clamped": clamped, "text": f"The table has no row for {thrown}"})
        if index is not None:
            result.update({"text": roller["rows"][index]["text"], "name": roller["rows"][index]["name"]})
            if system := roller["rows"][index].get("apply"):
                result["apply"] = system
        return self._thrown(result)

    def follow(self, result: Result) -> Result:
        """Roll whatever the row of `result` holds."""
        roller, index = self.book.roller(result["roller"]), result["row"]
        self.table_rolls += 1
        if self.table_rolls > limits.TABLE_ROLLS:
            raise self._runaway(roller, f"one tap may make at most {limits.TABLE_ROLLS:,} table rolls")
        if len(self.trail) >= limits.TABLES_DEEP:
            raise self._runaway(roller, f"one tap may go at most {limits.TABLES_DEEP} tables deep")
        if index is not None and (parts := roller["rows"][index].get("parts")):
            self.trail.append((roller["id"], index))
            result["text"], result["then"] = self.parts(parts)
            self.trail.pop()
        return result

    def parts(self, parts: Sequence[Part]) -> tuple[str, list[Result]]:
        pieces, then = [], []
        for part in parts:
            text, results = (part, []) if isinstance(part, str) else self._part(part)
            pieces.append(text)
            then += results
        return "".join(pieces), then

    def _part(self, part: DicePart | TablePart) -> tuple[str, list[Result]]:
        words = part["text"]
        if "roller" in part:
            return self._table_part(cast("TablePart", part))
        try:
            results = self.dice(part["dice"])
        except NameNeededError:
            # "1d6+STR" in a row reads well as it stands, and may be meant for someone else to roll.
            if words:
                return words, []
            raise
        for outcome in part.get("outcomes", ()):
            if outcome["min"] <= results[0]["total"] <= outcome["max"]:
                text, then = self.parts(outcome["parts"])
                return f"{part['dice']} → {_inline(results)}: {text}", results + then
        return f"{words} → {_inline(results)}" if words else _inline(results), results

    def _table_part(self, part: TablePart) -> tuple[str, list[Result]]:
        (count,) = self.dice(part.get("count", "1"))
        count["inline"] = True
        results = self.table(part, count=int(count["total"]))
        return part["text"] or _inline(results), [count, *results] if count["faces"] else results

    def _reachable(self, roller: Roller, dice: str | None, modifiers: Modifiers) -> set[int | None]:
        """The rows that lie within the dice's reach."""
        rows, dice = self.book.rows(roller["id"]), dice or roller["dice"]
        if dice == CARD:
            return set(rows.cards.values())
        (low, high), shift = bounds(dice), sum(number for _, number in modifiers)
        return rows.between(-inf if low is None else low + shift, inf if high is None else high + shift) - {None}

    def _thrown(self, result: Result) -> Result:
        self.dice_thrown += len(result["faces"]) or 1
        if self.dice_thrown > limits.TAP_DICE:
            raise LimitError(
                f"one tap may throw at most {limits.TAP_DICE:,} dice, repeats included; ask for fewer results"
            )
        return result

    def _named(self, roller: Roller) -> str:
        table = self.book.table_of(roller["id"])
        return f'{table["file"]}:{table["line"]}: table "{table["title"]}"'

    def _runaway(self, roller: Roller, limit: str) -> LimitError:
        return LimitError(f"{self._named(roller)}: {limit}; ask for fewer results, or give the chain a way to end")


def _inline(results: list[Result]) -> str:
    """The text that takes the place of these rolls."""
    for result in results:
        result["inline"] = True
    return listed(result["text"] for result in results)


def _allowed(count: int) -> int:
    if count > limits.TABLE_ROLLS:
        raise LimitError(f"one tap may make at most {limits.TABLE_ROLLS:,} table rolls or results; ask for fewer")
    return max(count, 0)
