"""The exact chances that an option shows before it is chosen. Looking asks nothing, and throws nothing."""

from fractions import Fraction
from functools import lru_cache
from math import floor, inf, prod
from typing import Any

from pyengine.dice import parse
from pyengine.dice.odds import odds
from pyengine.errors import RollbookError
from pyengine.play.questions import percent
from pyengine.procedures.evaluating import COMPARE, holds, sides_of
from pyengine.procedures.frames import Frame
from pyengine.procedures.program import Condition, Instruction, Outcome, Source, When
from pyengine.procedures.values import as_number

MOST_PAIRS = 100_000


def sources_in(condition: Condition) -> list[Source]:
    match condition["test"]:
        case "and" | "or" | "not":
            return [source for each in condition["of"] for source in sources_in(each)]
        case "holds" | "has" | "ask":
            return []
    return [side for side in sides_of(condition)[1:] if side["kind"] == "dice"]


def is_undecided(condition: Condition) -> bool:
    """Whether dice or a player have yet to settle it."""
    match condition["test"]:
        case "and" | "or" | "not":
            return any(map(is_undecided, condition["of"]))
        case "ask":
            return True
    return any(parse(each["text"], tuple(each["names"])).has_dice for each in sources_in(condition))


def chance_of(frame: Frame, condition: Condition) -> Fraction | None:
    """None where a value is still blank, or the count would take too long."""
    if not is_undecided(condition):
        try:
            next(holds(frame, condition))
        except StopIteration as end:
            return Fraction(end.value)
        return None
    match condition["test"]:
        case "and" | "or" | "not":
            chances: list[Any] = [chance_of(frame, each) for each in condition["of"]]
            if None in chances:
                return None
            if condition["test"] == "and":
                return Fraction(prod(chances))
            none = Fraction(prod(1 - chance for chance in chances))
            return none if condition["test"] == "not" else 1 - none
        case "holds" | "has" | "ask":
            return None
    sign, *sides = sides_of(condition)
    left, right = (_chances(frame, side["text"]) for side in sides)
    if not left or not right or len(left) * len(right) > MOST_PAIRS:
        return None
    return Fraction(sum(left[a] * right[b] for a in left for b in right if COMPARE[sign](a, b)))


def outcome_chances(frame: Frame, roll: Instruction, outcomes: list[Outcome]) -> str:
    """Such as "1: 17% · 2-6: 83%"."""
    dice = roll["source"]["text"] if roll["op"] == "change" and roll["source"]["kind"] == "dice" else ""
    dice = roll["part"].get("dice", "") if roll["op"] == "roll" else dice
    if not dice or not (totals := _chances(frame, dice)):
        return ""
    chances = [Fraction(0)] * len(outcomes)
    for total, chance in totals.items():
        chances[outcome_for(outcomes, floor(total))] += chance
    return " · ".join(f"{each['label']}: {percent(chance)}" for each, chance in zip(outcomes, chances, strict=True))


def outcome_for(outcomes: list[Outcome], total: int) -> int:
    """The one that takes the total; else an `else`; else the nearest, as on a table."""
    return min(range(len(outcomes)), key=lambda index: distance(outcomes[index], total))


def distance(outcome: Outcome | When, total: int) -> float:
    ends = ((-inf if low is None else low, inf if high is None else high) for low, high in outcome["ranges"])
    return min((max(low - total, total - high, 0) for low, high in ends), default=0.5)


def _chances(frame: Frame, dice: str) -> dict[Any, Fraction]:
    lets = {key: as_number(value) for key, value in frame.locals.values.items()}
    names = frame.values.numbers() | lets
    return _counted(dice, tuple((key, names[key]) for key in parse(dice, tuple(names)).names if key in names))


@lru_cache(maxsize=128)
def _counted(dice: str, names: tuple[tuple[str, int], ...]) -> dict[Any, Fraction]:
    try:
        counted = odds(dice, dict(names))
    except RollbookError:
        return {}
    return counted.chances if counted.exact else {}
