"""One tap: a throw, the row that it finds, and every roll that the row leads to, depth first and left to right."""

from collections.abc import Sequence
from math import inf
from typing import cast

from pyengine import limits
from pyengine.cup import Cup
from pyengine.data import DicePart, Part, Piece, Result, Roller, TablePart
from pyengine.dice import NameNeededError, Names, bounds, parse
from pyengine.errors import InputError, LimitError, RollbookError
from pyengine.tables.book import Book
from pyengine.tables.grammar import capitalise, with_article
from pyengine.tables.results import all_results, row_indexes
from pyengine.tables.rows import CARD
from pyengine.tables.text import listed, separator
from pyengine.tables.throwing import Modifiers, draw_card, find_row, for_each_row, roll_dice, with_pool_size

Filled = tuple[list[Piece], list[Result]]
"""Some text with its rolls made, and those rolls."""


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
    context = RollContext(book, cup, names, discards)
    result = context.throw(book.roller(id), list(modifiers), dice)
    return context.follow(result) if follow else result


class RollContext:
    """What the rolls of one request share: the cup, the deck, the names and the limits."""

    def __init__(self, book: Book, cup: Cup, names: Names | None = None, discards: list[str] | None = None) -> None:
        self.book = book
        self.cup = cup
        self.names = names
        self.discards = [] if discards is None else discards
        self.path: list[Result] = []
        """The results whose rows are being followed, outermost first."""
        self.rolling: Roller | None = None
        """The table that dice are being thrown for."""
        self.used: dict[str, list[str]] | None = None
        """Within a sentence: for each roller, the texts of the rows that have come up, oldest first."""
        self.table_rolls = 0
        self.dice_thrown = 0

    def dice(self, text: str, modifiers: Modifiers = (), count: int = 1, distinct: bool = False) -> list[Result]:
        """Roll an expression `count` times; if `distinct`, with no total twice."""
        self.rolling, modifiers, seen = None, list(modifiers), set[float]()
        low, high = bounds(text, self.names) if distinct else (None, None)
        if low is not None and high is not None and not set("/.^") & set(parse(text).text) and count > high - low + 1:
            raise InputError(f"{text} cannot give {count} different totals; ask for fewer, or allow repeats")
        results: list[Result] = []
        while len(results) < _allowed(count):
            result = self._counted(roll_dice(text, self.cup, modifiers, self.names))
            if not (distinct and result["total"] in seen):
                seen.add(result["total"])
                results.append(result)
        return results

    def table(self, part: TablePart, modifiers: Modifiers = (), count: int = 1) -> list[Result]:
        """Roll on a table `count` times, following each row before the next throw."""
        roller, modifiers, count = self.book.roller(part["roller"]), list(modifiers), _allowed(count)
        asking = [each["row"] for each in self.path[-1:] if part.get("ignoring") and each["roller"] == roller["id"]]
        allowed = None
        if (asking or part.get("distinct") or self.used is not None) and not roller.get("each"):
            allowed = self._reachable(roller, part.get("dice"), modifiers) - set(asking)
            if (asking or part.get("distinct")) and len(allowed) < (count if part.get("distinct") else 1):
                cause = f"has {len(allowed)} different results to give, not {count}; ask for fewer, or allow repeats"
                raise self._error_at(roller, InputError, cause)
        results: list[Result] = []
        while len(results) < count:
            wanted = self._unused(roller, allowed) if allowed and self.used is not None else allowed or None
            result = self.throw(roller, modifiers, part.get("dice"), wanted)
            if wanted is None or result["row"] is None or result["row"] in wanted:
                self._note_use(result)
                results.append(self.follow(result))
                if allowed and part.get("distinct") and result["row"] is not None:
                    allowed.remove(result["row"])
        return results

    def throw(self, roller: Roller, modifiers: Modifiers, dice: str | None, wanted: set[int] | None = None) -> Result:
        """Find one row. A card is drawn only for one of the `wanted` rows."""
        self.rolling, rows = roller, self.book.rows(roller["id"])
        dice = with_pool_size(dice or roller["dice"], self.names)
        if dice == CARD and any(number for _, number in modifiers):
            raise self._error_at(roller, InputError, "draws a card, which takes no modifier; leave it out")
        if dice == CARD:
            result = find_row(draw_card(rows, self.cup, self.discards, wanted), roller, rows)
        elif roller.get("each"):
            result = for_each_row([roll_dice(dice, self.cup, modifiers, self.names) for _ in roller["rows"]], roller)
        else:
            result = find_row(roll_dice(dice, self.cup, modifiers, self.names), roller, rows)
        table = self.book.table_of(roller["id"])
        result.update({"roller": roller["id"], "title": table["title"], "url": table["url"]})
        return self._counted(result)

    def follow(self, result: Result, kept: Sequence[Result] = ()) -> Result:
        """Roll whatever the row of `result` holds. In a sentence, the parts that `kept` has results for keep them."""
        roller = self.book.roller(result["roller"])
        self.table_rolls += 1
        if self.table_rolls > limits.TABLE_ROLLS:
            raise self._limit_error(roller, f"make at most {limits.TABLE_ROLLS:,} table rolls")
        if len(self.path) >= limits.TABLES_DEEP:
            raise self._limit_error(roller, f"go at most {limits.TABLES_DEEP} tables deep")
        rows = [roller["rows"][each] for each in row_indexes(result)]
        if not (roller.get("sentence") or any("parts" in row for row in rows)):
            return result
        parts = [part for row in rows for part in (", ", *row.get("parts", [row["text"]]))][1:]
        outer = self.used
        self.path.append(result)
        if roller.get("sentence"):
            result["sentence"] = True
            self.used = {} if outer is None else outer
            pieces, result["then"] = self._fill_sentence(parts, kept)
        else:
            pieces, result["then"] = self._fill(parts)
        self.path.pop()
        self.used = outer
        if roller.get("sentence") and not any(each.get("sentence") for each in self.path):
            capitalise(pieces)
        result["text"] = _text(pieces)
        result.pop("pieces", None)
        if any(len(piece) > 1 for piece in pieces):
            result["pieces"] = pieces
        return result

    def reroll_part(self, sentence: Result, part: int) -> Result:
        """The same sentence, with one of its words rolled again."""
        self.used = {}
        # The old word comes first, so it is the first to be allowed again when a table runs out.
        for each in all_results(sorted(sentence["then"], key=lambda each: each.get("part") != part)):
            self._note_use(each)
        return self.follow(sentence.copy(), [each for each in sentence["then"] if each.get("part") != part])

    def parts(self, parts: Sequence[Part]) -> tuple[str, list[Result]]:
        pieces, then = self._fill(parts)
        return _text(pieces), then

    def _fill(self, parts: Sequence[Part]) -> Filled:
        pieces, then = list[Piece](), list[Result]()
        for part in parts:
            more, results = ([Piece(text=part)], []) if isinstance(part, str) else self._part(part)
            _append(pieces, more, part)
            then += results
        return pieces, then

    def _fill_sentence(self, parts: Sequence[Part], kept: Sequence[Result]) -> Filled:
        pieces, then, aliases = list[Piece](), list[Result](), dict[str, Piece]()
        for index, part in enumerate(parts):
            if isinstance(part, str):
                piece = Piece(text=part)
            elif "alias" in part and part["alias"] in aliases:
                piece = aliases[part["alias"]].copy()
            elif part.get("unrolled"):
                [piece], _ = self._part(part)
            else:
                results = [each for each in kept if each.get("part") == index] or self._part(part)[1]
                for each in results:
                    each["part"] = index
                words = [each for each in results if ("roller" in each) == ("roller" in part)]
                piece = Piece(text=listed(each["text"].removesuffix(".") for each in words), part=index)
                aliases[part.get("alias", "")] = piece.copy()
                then += results
            _append(pieces, [piece], part)
        return pieces, then

    def _part(self, part: DicePart | TablePart) -> Filled:
        if "roller" in part:
            return self._table_part(cast("TablePart", part))
        words, as_written = part["text"], [Piece(text=part["text"], dice=part["dice"])]
        if part.get("unrolled"):
            return as_written, []
        try:
            results = self.dice(part["dice"])
        except NameNeededError:
            # "1d6+STR" in a row reads well as it stands, and may be meant for someone else to roll.
            if words:
                return as_written, []
            raise
        total, bare = _text(_inline(results)), self.used is not None
        for outcome in part.get("outcomes", ()):
            if outcome["min"] <= results[0]["total"] <= outcome["max"]:
                pieces, then = self._fill(outcome["parts"])
                return [Piece(text="" if bare else f"{part['dice']} → {total}: "), *pieces], results + then
        text = total if bare or not words else f"({words} → {total})" if part.get("bracketed") else f"{words} → {total}"
        return [Piece(text=text)], results

    def _table_part(self, part: TablePart) -> Filled:
        (count,) = self.dice(part.get("count", "1"))
        count["inline"] = True
        results = self.table(part, count=int(count["total"]))
        if part["text"] and self.used is None:
            pieces = [Piece(text=part["text"])]
        elif part["text"] and part["roller"] != self.path[-1]["roller"]:
            pieces = [Piece(text=f"{part['text']} ("), *_inline(results), Piece(text=")")]
        else:
            pieces = _inline(results)
        return pieces, [count, *results] if count["faces"] else results

    def _reachable(self, roller: Roller, dice: str | None, modifiers: Modifiers) -> set[int]:
        rows, dice = self.book.rows(roller["id"]), dice or roller["dice"]
        if dice == CARD:
            return set(rows.cards.values())
        (low, high), shift = bounds(dice, self.names), sum(number for _, number in modifiers)
        return rows.reachable(-inf if low is None else low + shift, inf if high is None else high + shift)

    def _unused(self, roller: Roller, allowed: set[int]) -> set[int]:
        """The rows that this sentence has not had. When there are none, the oldest may come again."""
        used = (self.used or {}).get(roller["id"], [])
        while not (fresh := {index for index in allowed if roller["rows"][index]["text"] not in used}):
            del used[0]
        return fresh

    def _note_use(self, result: Result) -> None:
        if self.used is not None and (index := result.get("row")) is not None:
            texts = [row["text"] for row in self.book.roller(result["roller"])["rows"][index : index + 1]]
            self.used.setdefault(result["roller"], []).extend(texts)

    def _counted(self, result: Result) -> Result:
        self.dice_thrown += len(result["faces"]) or 1
        if self.dice_thrown > limits.TAP_DICE:
            raise LimitError(
                f"one tap may throw at most {limits.TAP_DICE:,} dice, repeats included; ask for fewer results"
            )
        return result

    def _error_at(self, roller: Roller, kind: type[RollbookError], cause: str) -> RollbookError:
        """The file and line go in a note, which the command line shows and a page does not."""
        table = self.book.table_of(roller["id"])
        error = kind(f'table "{table["title"]}" {cause}')
        error.add_note(f"{table['file']}:{table['line']}")
        return error

    def _limit_error(self, roller: Roller, limit: str) -> RollbookError:
        cause = f"goes on too long: one tap may {limit}; ask for fewer results, or give the chain a way to end"
        return self._error_at(roller, LimitError, cause)


def _text(pieces: list[Piece]) -> str:
    return "".join(piece["text"] for piece in pieces)


def _append(pieces: list[Piece], more: list[Piece], part: Part) -> None:
    if pieces and not isinstance(part, str) and part.get("article"):
        pieces[-1]["text"] = with_article(pieces[-1]["text"], _text(more))
    pieces += more


def _inline(results: list[Result]) -> list[Piece]:
    """The text that takes the place of these rolls."""
    pieces: list[Piece] = []
    comma = separator([result["text"] for result in results])
    for result in results:
        result["inline"] = True
        own = [] if result.get("sentence") else result.get("pieces")
        pieces += [Piece(text=comma), *(piece.copy() for piece in own or [Piece(text=result["text"])])]
    return pieces[1:]


def _allowed(count: int) -> int:
    if count > limits.TABLE_ROLLS:
        raise LimitError(f"one tap may make at most {limits.TABLE_ROLLS:,} table rolls or results; ask for fewer")
    return max(count, 0)
