"""The lowest and highest totals of an expression, found without counting its throws.

No total lies outside them. They are exact for sums, products, keeps and pools, and may be wide for the rest.
"""

from math import inf, isinf
from typing import TypeAlias

from pyengine.dice.arithmetic import FUNCTIONS, OPERATIONS, Number, checked, plain
from pyengine.dice.parser import parse
from pyengine.dice.tree import Call, Chain, Clamp, Dice, Explode, Group, Keep, Node, Reroll, Sides, Target, meets
from pyengine.errors import RollbookError

Reach: TypeAlias = "tuple[Number | float, Number | float]"
"""The only floats in it are infinities."""

ANYTHING: Reach = (-inf, inf)


def bounds(text: str) -> tuple[int | float | None, int | float | None]:
    """The bounds of "2d6+1" are (3, 13). None is an open end, as in (1, None) for "1d6!"."""
    low, high = (None if isinstance(end, float) else plain(end) for end in reach(parse(text).root))
    return low, high


def reach(node: Node) -> Reach:
    if isinstance(node, int):
        return node, node
    if isinstance(node, str):
        return ANYTHING
    if isinstance(node, Chain):
        total = reach(node.first)
        for sign, operand in node.steps:
            total = operate(sign, total, reach(operand))
        return total
    if isinstance(node, Call):
        return call(node.function, reach(node.argument))
    return _group(node) if isinstance(node, Group) else _dice(node)


def operate(sign: str, left: Reach, right: Reach) -> Reach:
    """Where `a sign b` can fall, for any a in `left` and b in `right`."""
    if sign == "/":
        if right[0] <= 0 <= right[1]:
            return ANYTHING
        low, high = (0 if isinf(end) else OPERATIONS["/"](1, end) for end in right[::-1])  # type: ignore[arg-type]
        return operate("*", left, (low, high))
    if sign == "^" and (left[0] < 1 or isinf(left[1]) or isinf(right[0]) or isinf(right[1])):
        return ANYTHING
    if sign in "+-":
        low, high = right if sign == "+" else (-right[1], -right[0])
        return left[0] + low, left[1] + high
    try:
        ends = [0 if sign == "*" and 0 in (a, b) else OPERATIONS[sign](a, b) for a in left for b in right]  # type: ignore[arg-type]
        ends = [end if isinstance(end, float) else checked(end) for end in ends]
    except RollbookError:
        return ANYTHING
    return min(ends), max(ends)


def call(function: str, argument: Reach) -> Reach:
    """Where `function(a)` can fall, for any a in `argument`."""
    if function == "abs":
        return max(argument[0], -argument[1], 0), max(-argument[0], argument[1])
    low, high = (end if isinstance(end, float) else FUNCTIONS[function](end) for end in argument)
    return low, high


def _dice(node: Dice) -> Reach:
    fewest, most = operate("max", reach(node.number), (0, 0))
    sides = node.sides if isinstance(node.sides, Sides) else None
    face: Reach = (sides.values[0], sides.values[-1]) if sides else (1, reach(node.sides)[1])  # type: ignore[arg-type]
    die = face
    for rule in node.rules:
        if isinstance(rule, Keep):
            fewest, most = (max(n - rule.number, 0) if rule.drop else min(n, rule.number) for n in (fewest, most))
        elif isinstance(rule, Clamp):
            die = operate("max" if rule.floor else "min", die, (rule.number, rule.number))
        elif isinstance(rule, Explode):
            extras = inf if rule.times is None else rule.times
            extra = face[0] - rule.penetrate, face[1] - rule.penetrate
            if rule.compound:
                die = operate("+", die, operate("*", (0, extras), extra))
            else:
                most = operate("*", (0, most), (1, 1 + extras))[1]
                die = min(die[0], extra[0]), max(die[1], extra[1])
        elif isinstance(rule, Reroll) and rule.times is None and sides and die == face:
            die = _clear_faces(rule, sides)
        else:
            die = min(die[0], face[0]), max(die[1], face[1])
    return operate("*", (fewest, most), _score(node.target) if node.target else die)


def _clear_faces(rule: Reroll, sides: Sides) -> Reach:
    trigger = rule.trigger(sides)
    low, high = (next(f for f in faces if not meets(f, trigger)) for faces in (sides.values, sides.values[::-1]))
    return low, high


def _group(node: Group) -> Reach:
    lows, highs = (sorted(ends) for ends in zip(*map(reach, node.members), strict=True))
    for rule in node.rules:
        kept = rule.kept(len(lows))
        lows, highs = lows[kept], highs[kept]
    return operate("*", (len(lows), len(lows)), _score(node.target)) if node.target else (sum(lows), sum(highs))


def _score(target: Target) -> Reach:
    return -1 if target.failure else 0, 1
