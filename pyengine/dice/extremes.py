"""The lowest and highest totals of an expression, found without counting its throws.

No total lies outside them. They are exact for sums, products, keeps and pools, and may be wide for the rest.
"""

from math import inf
from typing import TypeAlias, cast

from pyengine.dice.arithmetic import FUNCTIONS, OPERATIONS, Number, checked, divide, plain
from pyengine.dice.names import Names, name_key
from pyengine.dice.parser import parse
from pyengine.dice.tree import (
    Call,
    Chain,
    Clamp,
    Dice,
    Explode,
    Group,
    Keep,
    Node,
    Reroll,
    Sides,
    Target,
    boundary_faces,
    meets,
)
from pyengine.errors import RollbookError

End: TypeAlias = "Number | float"
"""The only floats are infinities."""

Bounds: TypeAlias = tuple[End, End]

ANYTHING: Bounds = (-inf, inf)


def bounds(text: str, names: Names | None = None) -> tuple[int | float | None, int | float | None]:
    """The bounds of "2d6+1" are (3, 13). None is an open end, as in (1, None) for "1d6!"."""
    values = {name_key(name): value for name, value in (names or {}).items()}
    ends = bounds_of(parse(text, tuple(names or ())).root, values)
    low, high = (None if isinstance(end, float) else plain(end) for end in ends)
    return low, high


def bounds_of(node: Node, names: Names) -> Bounds:
    if isinstance(node, int):
        return node, node
    if isinstance(node, str):
        return (names[node], names[node]) if node in names else ANYTHING
    if isinstance(node, Chain):
        total = bounds_of(node.first, names)
        for sign, operand in node.steps:
            total = operate(sign, total, bounds_of(operand, names))
        return total
    if isinstance(node, Call):
        return call(node.function, bounds_of(node.argument, names))
    return _group(node, names) if isinstance(node, Group) else _dice(node, names)


def operate(sign: str, left: Bounds, right: Bounds) -> Bounds:
    """Where `a sign b` can fall, for any a in `left` and b in `right`."""
    if sign == "/":
        if right[0] <= 0 <= right[1]:
            return ANYTHING
        inverse = [0 if isinstance(end, float) else divide(1, end) for end in right]
        return operate("*", left, (inverse[1], inverse[0]))
    if sign == "^" and (left[0] < 1 or any(isinstance(end, float) for end in (*left, *right))):
        return ANYTHING
    if sign in "+-":
        low, high = right if sign == "+" else (-right[1], -right[0])
        return left[0] + low, left[1] + high
    try:
        ends = [_corner(sign, a, b) for a in left for b in right]
    except RollbookError:
        return ANYTHING
    return min(ends), max(ends)


def _corner(sign: str, a: End, b: End) -> End:
    # Nothing times infinity is nothing; in every other way, infinities behave as numbers do.
    end: End = 0 if sign == "*" and 0 in (a, b) else OPERATIONS[sign](cast("Number", a), cast("Number", b))
    return end if isinstance(end, float) else checked(end)


def call(function: str, argument: Bounds) -> Bounds:
    """Where `function(a)` can fall, for any a in `argument`."""
    if function == "abs":
        return max(argument[0], -argument[1], 0), max(-argument[0], argument[1])
    low, high = (end if isinstance(end, float) else FUNCTIONS[function](end) for end in argument)
    return low, high


def _dice(node: Dice, names: Names) -> Bounds:
    fewest, most = operate("max", bounds_of(node.number, names), (0, 0))
    sides = node.sides
    face: Bounds = (sides.values[0], sides.values[-1]) if isinstance(sides, Sides) else (1, bounds_of(sides, names)[1])
    die = face
    for suffix in node.suffixes:
        if isinstance(suffix, Keep):
            fewest, most = (max(n - suffix.number, 0) if suffix.drop else min(n, suffix.number) for n in (fewest, most))
        elif isinstance(suffix, Clamp):
            die = operate("max" if suffix.floor else "min", die, (suffix.number, suffix.number))
        elif isinstance(suffix, Explode):
            extras = inf if suffix.times is None else suffix.times
            extra = face[0] - suffix.penetrate, face[1] - suffix.penetrate
            if suffix.compound:
                die = operate("+", die, operate("*", (0, extras), extra))
            else:
                most = operate("*", (0, most), (1, 1 + extras))[1]
                die = min(die[0], extra[0]), max(die[1], extra[1])
        elif isinstance(suffix, Reroll) and suffix.times is None and isinstance(sides, Sides) and die == face:
            die = _faces_not_rerolled(suffix, sides)
        else:
            die = min(die[0], face[0]), max(die[1], face[1])
    return operate("*", (fewest, most), _score(node.target) if node.target else die)


def _faces_not_rerolled(suffix: Reroll, sides: Sides) -> Bounds:
    trigger = suffix.trigger(sides)
    clear = [face for face in boundary_faces(sides, trigger) if not meets(face, trigger)]
    return min(clear), max(clear)


def _group(node: Group, names: Names) -> Bounds:
    lows, highs = (sorted(ends) for ends in zip(*(bounds_of(member, names) for member in node.members), strict=True))
    for suffix in node.suffixes:
        kept = suffix.kept(len(lows))
        lows, highs = lows[kept], highs[kept]
    return operate("*", (len(lows), len(lows)), _score(node.target)) if node.target else (sum(lows), sum(highs))


def _score(target: Target) -> Bounds:
    return -1 if target.failure else 0, 1
