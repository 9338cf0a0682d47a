"""Works out values and conditions, asking for what is still blank. All arithmetic is the dice parser's."""

import operator
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from math import floor
from typing import Any

from pyengine.cup import Cup
from pyengine.data import Part, Result
from pyengine.dice import name_key, parse, roll
from pyengine.dice.tree import COMPARISONS
from pyengine.errors import BookError, InputError
from pyengine.play.questions import Asking, Option
from pyengine.play.records import MOST
from pyengine.play.rows import numbers_in
from pyengine.procedures.frames import Frame, rows_in
from pyengine.procedures.program import Comparison, Condition, Field, Has, Kind, Source
from pyengine.procedures.state import Value
from pyengine.procedures.values import as_number, clamped, entry_called
from pyengine.procedures.wording import condition_words
from pyengine.tables import Book, RollContext, roll_dice

COMPARE: dict[str, Callable[[Any, Any], bool]] = {**COMPARISONS, "!=": operator.ne}


def value_of(frame: Frame, name: str, kind: Kind = "number") -> Asking[Value]:
    """A value by its name. One that is blank is asked for, or rolled, and kept."""
    key, values = name_key(name), frame.values
    if not (field := values.game["fields"].get(key)):
        if key not in frame.locals.values:
            # Its `let` stands in a branch that was not played.
            frame.locals.values[key] = yield from ask_for(frame.inside(key), name, kind)
        return frame.locals.values[key]
    bounds = yield from bounds_for(frame, field)
    if (value := values.peek(key)) is None:
        value = yield from _first_value(frame, field, bounds)
        value = clamped(value, bounds) if type(value) is int else value
    if field["kind"] != "derived":
        values.put(field, value)
    return value


def bounds_for(frame: Frame, field: Field) -> Asking[tuple[int, int]]:
    if "cap" in field:
        yield from value_of(frame, field["cap"])
    return frame.values.bounds(field)


def _first_value(frame: Frame, field: Field, bounds: tuple[int, int]) -> Asking[Value]:
    values = frame.values
    # Whichever step first needs it, it is the same question.
    own = Frame(values, frame.place, frame.title, progress=frame.progress).inside(name_key(field["name"]))
    own = own.for_hero(values.hero) if field["on_sheet"] else own
    source = field["start"] or Source(kind="ask", text="")
    before, frame.play.secret = frame.play.secret, frame.play.secret or field["secret"]
    value, _ = yield from evaluate(own, source, values.label(field), field["kind"], bounds)
    frame.play.secret = before
    return value


def ask_for(frame: Frame, title: str, kind: Kind, bounds: tuple[int, int] = (-MOST, MOST)) -> Asking[Value]:
    play = frame.play
    if kind == "switch":
        return (yield from frame.ask(play.confirm(title)))
    if kind in ("text", "list"):
        return (yield from frame.ask(play.words(title)))
    return (yield from frame.ask(play.number(title, *bounds)))


def pick_entry(frame: Frame, name: str, title: str) -> Asking[list[str]]:
    """One of a list's entries, unless it has none."""
    entries: Any = yield from value_of(frame, name, "list")
    return [(yield from frame.ask(frame.play.pick(title, dict.fromkeys(entries))))] if entries else []


def numbers_for(frame: Frame, keys: Iterable[str]) -> Asking[dict[str, int]]:
    numbers = {}
    for key in keys:
        numbers[key] = as_number((yield from value_of(frame, key)))
    return numbers


def evaluate(
    frame: Frame, source: Source, title: str, kind: Kind, bounds: tuple[int, int] = (-MOST, MOST)
) -> Asking[tuple[Value, list[Result]]]:
    """The value as a field of this kind takes it, and the rolls that gave it."""
    results: list[Result] = []
    value: Value
    match source["kind"]:
        case "dice":
            total, results = yield from total_of(frame, source, title)
            value = floor(total)
        case "switch":
            value = source["text"] == "yes"
        case "text" if "count" in source:
            total, results = yield from total_of(frame, source["count"], title)
            value = f"{floor(total)} {source['text']}"
        case "text":
            value = source.get("entries") or source["text"]
        case "name":
            value = yield from value_of(frame, source["text"], "text")
        case "ask":
            value = yield from ask_for(frame, title, kind, bounds)
        case "table" | "pick":
            roller = yield from column_of(frame, source["text"], source["rollers"])
            if source["kind"] == "pick":
                results = [(yield from _pick(frame, title, roller))]
            else:
                results = yield from roll_part(frame, {"roller": roller, "text": ""})
            value = [entry for result in results for entry in _entries(frame.play.book, result)]
    return _as_kind(frame, value, kind), results


def total_of(frame: Frame, source: Source, title: str) -> Asking[tuple[float, list[Result]]]:
    dice, names = source["text"], (yield from numbers_for(frame, source["names"]))
    if parse(dice, tuple(names)).has_dice:
        results = yield from frame.throw(title, dice, lambda cup: [roll_dice(dice, cup, names=names)])
        return results[0]["total"], results
    try:
        return roll(dice, Cup(chance=None), names).total, []
    except InputError as error:
        raise BookError(f"{frame.place}: {dice}: {error}") from None


def _as_kind(frame: Frame, value: Value, kind: Kind) -> Value:
    if kind == "list":
        return value if isinstance(value, list) else [str(value)] if value else []
    if kind == "text":
        return ", ".join(value) if isinstance(value, list) else str(value)
    if isinstance(value, list):
        numbers = [numbers_in(entry) for entry in value]
        if not all(numbers):
            raise BookError(f'{frame.place}: the row "{", ".join(value)}" holds no number; give it one, such as 0')
        return sum(found[0][0] for found in numbers)
    return bool(value) if kind == "switch" else as_number(value)


def column_of(frame: Frame, title: str, rollers: list[str]) -> Asking[str]:
    if len(rollers) == 1:
        return rollers[0]
    book = frame.play.book
    options = [Option(book.roller(id)["column"] or book.roller(id)["dice"], id) for id in rollers]
    question = frame.play.choose(book.translate("{table}: which column?", table=title), options)
    return (yield from frame.inside("column").ask(question))


def _pick(frame: Frame, title: str, roller: str) -> Asking[Result]:
    """A row, as if it had been rolled."""
    rows = frame.play.book.roller(roller)["rows"]
    firsts = {row["name"]: index for index, row in reversed(list(enumerate(rows)))}
    options = [
        Option(rows[index]["name"], index, note=rows[index]["text"].removeprefix(rows[index]["name"]).strip(" ·.:,"))
        for index in sorted(firsts.values())
    ]
    index = yield from frame.ask(frame.play.choose(title, options))
    return Result(dice="", faces=[], modifiers=[], total=0, text=rows[index]["text"], then=[], roller=roller, row=index)


def _entries(book: Book, result: Result) -> list[str]:
    """What is kept of a result: the row's name with its dice filled in, or what the row led to."""
    if "roller" not in result or result.get("sentence"):
        return [result["text"]] if result.get("sentence") else []
    if led_to := [each for each in result["then"] if "roller" in each and not each.get("inline")]:
        return [entry for each in led_to for entry in _entries(book, each)]
    rows = book.roller(result["roller"])["rows"]
    if (index := result.get("row")) is None:
        return [rows[each]["name"] for each in result.get("rows", ())]
    row, text = rows[index], result["text"]
    for part in row.get("parts", ()):
        text = text.replace(f"{part['text']} → ", "") if isinstance(part, dict) and part["text"] else text
    return [text.partition(" · ")[0] if row["name"] == row["text"].partition(" · ")[0] else row["name"]]


def roll_part(frame: Frame, part: Any) -> Asking[list[Result]]:
    """Dice or a table that stand in prose. A name that the book does not declare is asked for, and kept."""
    play, values, roller = frame.play, frame.values, part.get("roller")
    known = (*values.game["fields"], *frame.locals.values)
    for dice in _dice_within(play.book, part):
        for key in () if dice == "card" else parse(dice, known).names:
            if key in known:
                yield from value_of(frame, key)
            elif key not in play.world.names:
                play.world.names[key] = as_number((yield from ask_for(frame.inside(key), key, "number")))
    lets = {key: as_number(value) for key, value in frame.locals.values.items() if not isinstance(value, str)}
    names = play.world.names | values.numbers() | lets
    title = play.book.table_of(roller)["title"] if roller else frame.title
    dice = part.get("dice") or play.book.roller(roller)["dice"]
    results = yield from frame.throw(title, dice, partial(_throw_part, frame, part, names))
    for index, waiting in enumerate(list(_unrolled(frame, results, names))):
        results = results + (yield from roll_part(replace(frame.inside(f"then {index}"), title=title), waiting))
    return results


def _unrolled(frame: Frame, results: list[Result], names: dict[str, int]) -> Iterator[Part]:
    """The dice in the rows that came up which name a blank value. It is asked for only now that it is needed."""
    fields = frame.values.game["fields"]
    for roller, row in rows_in(results):
        for part in frame.play.book.roller(roller)["rows"][row].get("parts", ()):
            if isinstance(part, dict) and "roller" not in part and not part.get("unrolled"):
                blank = set(parse(part["dice"], tuple(fields)).names) - names.keys()
                if blank and all(key in fields and fields[key]["kind"] != "text" for key in blank):
                    yield part


def _throw_part(frame: Frame, part: Part, names: dict[str, int], cup: Cup) -> list[Result]:
    return RollContext(frame.play.book, cup, names, frame.play.world.discards).parts([part])[1]


def _dice_within(book: Book, part: Any) -> list[str]:
    """Its own dice, and those of every table that it can lead to: one throw cannot stop halfway to ask."""
    parts, seen = [part], set()
    dice: dict[str, None] = {}
    for each in parts:
        roller = each.get("roller")
        dice |= dict.fromkeys([each.get("count", "1"), each.get("dice") or book.roller(roller)["dice"]])
        if roller and roller not in seen:
            seen.add(roller)
            within = (inner for row in book.roller(roller)["rows"] for inner in row.get("parts", ()))
            parts += [inner for inner in within if isinstance(inner, dict) and ("roller" in inner or not inner["text"])]
    return list(dice)


def holds(frame: Frame, condition: Condition) -> Asking[bool]:
    """Dice are thrown from left to right, and only while the answer is open."""
    match condition["test"]:
        case "and" | "or":
            decisive = condition["test"] == "or"
            for index, each in enumerate(condition["of"]):
                if (yield from holds(frame.inside(index), each)) == decisive:
                    return decisive
            return not decisive
        case "not":
            return not (yield from holds(frame, condition["of"][0]))
        case "holds":
            return bool((yield from value_of(frame, condition["name"], "switch")))
        case "has":
            return (yield from _has(frame, condition))
        case "ask":
            return (yield from frame.ask(frame.play.confirm(condition["question"], frame.whose)))
    sign, left, right = sides_of(condition)
    if left["kind"] in ("text", "name"):
        first, _ = yield from evaluate(frame, left, "", "text")
        second, _ = yield from evaluate(frame, right, "", "text")
        return (name_key(str(first)) == name_key(str(second))) == (sign == "=")
    yield from numbers_for(frame, [*left["names"], *right["names"]])
    totals, title = [], f"{condition_words(condition, frame.play.book.translate)}?"
    if len(frame.play.party) > 1:
        title = f"{frame.values.hero.name}: {title}"
    for index, side in enumerate((left, right)):
        total, _ = yield from total_of(frame.inside(index), side, title)
        totals.append(total)
    return bool(COMPARE[sign](*totals))


def sides_of(comparison: Comparison) -> tuple[str, Source, Source]:
    """`2 in 6` is `1d6 <= 2`, and yes is 1."""
    left, right = (
        Source(kind="dice", text=str(int(side["text"] == "yes")), names=[]) if side["kind"] == "switch" else side
        for side in (comparison["left"], comparison["right"])
    )
    if comparison["test"] != "in":
        return comparison["test"], left, right
    sides = right["text"]
    plain = sides.isdecimal() and sides not in ("66", "666")
    return "<=", {**right, "text": f"1d{sides}" if plain else f"1d({sides})"}, left


def _has(frame: Frame, test: Has) -> Asking[bool]:
    value = yield from value_of(frame, test["name"], "text")
    entry, _ = yield from evaluate(frame, test["entry"], "", "text")
    if isinstance(value, list):
        return entry_called(str(entry), value) is not None
    if (faces := frame.locals.faces.get(name_key(test["name"]))) is not None:
        return Counter(map(int, re.findall(r"-?\d{1,7}", str(entry)))) <= Counter(faces)
    return f" {name_key(str(entry))} " in f" {name_key(str(value)).replace(',', '')} "
