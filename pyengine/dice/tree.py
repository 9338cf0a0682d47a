"""What a dice expression means, once read. Rolling, bounds and odds each walk this tree."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from pyengine import limits
from pyengine.errors import InputError, LimitError

if TYPE_CHECKING:
    from pyengine.dice.arithmetic import Number

COMPARISONS: dict[str, Callable[[Number, Number], bool]] = {
    "=": operator.eq,
    "<>": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}

Condition: TypeAlias = tuple[tuple[str, int], ...]
"""Comparisons, of which a value must meet one: `((">=", 5),)`."""


def meets(value: Number, test: Condition) -> bool:
    for sign, number in test:  # noqa: SIM110 (any() takes three times as long, for every die in a pool)
        if COMPARISONS[sign](value, number):
            return True
    return False


class Sides(NamedTuple):
    name: str
    """As it is written: "d6", "dF", "d66"."""
    values: Sequence[int]
    """Equally likely, in rising order."""
    digits: tuple[int, ...] = ()
    """The dice that are read as its digits: (6, 6) for d66."""
    smaller_first: bool = False


def boundary_faces(sides: Sides, test: Condition) -> Sequence[int]:
    """Faces that show every answer of `test`, and where it changes. A huge die needs no full scan."""
    values = sides.values
    if not isinstance(values, range):
        return values
    near = (number + step for _, number in test for step in (-1, 0, 1))
    return [values[0], values[-1], *(face for face in near if face in values)]


def numbered(sides: Number) -> Sides:
    """An ordinary die."""
    if sides < 1 or sides.denominator != 1:
        raise InputError(f"a die cannot have {sides} sides; give it a whole number, 1 or more")
    if sides > limits.SIDES:
        raise LimitError(f"a die may have at most {limits.SIDES:,} sides; use a smaller one")
    return Sides(f"d{sides}", range(1, int(sides) + 1))


def how_many(count: Number) -> int:
    """A number of dice that can be thrown."""
    if count < 0 or count.denominator != 1:
        raise InputError(f"{count} dice cannot be thrown; use a whole number, 0 or more")
    if count > limits.DICE:
        raise LimitError(f"a roll may throw at most {limits.DICE:,} dice, explosions included; throw fewer")
    return int(count)


class Keep(NamedTuple):
    """Keep, or drop, the highest or lowest few."""

    number: int
    highest: bool
    drop: bool

    def kept(self, size: int) -> slice:
        """Which of `size` dice stay, when they are in rising order."""
        number = min(self.number, size)
        number = size - number if self.drop else number
        return slice(size - number, size) if self.highest != self.drop else slice(0, number)


def kept_positions(size: int, suffixes: Sequence[Keep]) -> range:
    """Which of `size` dice in rising order stay after all of `suffixes`."""
    kept = range(size)
    for suffix in suffixes:
        kept = kept[suffix.kept(len(kept))]
    return kept


def endless_message(sides: Sides) -> str:
    return f"every face of a {sides.name} would be thrown again, for ever; name fewer faces"


class Explode(NamedTuple):
    test: Condition
    """Empty for the highest face."""
    times: int | None
    compound: bool
    penetrate: bool

    def trigger(self, sides: Sides) -> Condition:
        return self.test or (("=", sides.values[-1]),)


class Reroll(NamedTuple):
    test: Condition
    """Empty for the lowest face."""
    times: int | None

    def trigger(self, sides: Sides) -> Condition:
        return self.test or (("=", sides.values[0]),)


class Clamp(NamedTuple):
    """A floor or a cap on each die."""

    number: int
    floor: bool

    def apply(self, value: int) -> int:
        return max(value, self.number) if self.floor else min(value, self.number)


class Unique(NamedTuple):
    """Throw a die again while it matches an earlier one."""

    times: int | None


class Sort(NamedTuple):
    falling: bool


Suffix: TypeAlias = Keep | Explode | Reroll | Clamp | Unique | Sort


class Target(NamedTuple):
    """Count successes, less failures, instead of adding up."""

    success: Condition
    failure: Condition

    def score(self, value: Number) -> int:
        return 1 if meets(value, self.success) else -1 if meets(value, self.failure) else 0


class Dice(NamedTuple):
    number: Node
    sides: Sides | Node
    """A node when the number of sides is worked out: `3d(2*6)`."""
    suffixes: tuple[Suffix, ...]
    target: Target | None


class Group(NamedTuple):
    """`{1d8, 1d6}kh1`: each member's total is treated like one die."""

    members: tuple[Node, ...]
    suffixes: tuple[Keep, ...]
    target: Target | None


class Chain(NamedTuple):
    """Operations done left to right. A long sum stays flat, so it cannot exhaust the stack."""

    first: Node
    steps: tuple[tuple[str, Node], ...]


class Call(NamedTuple):
    function: str
    argument: Node


Node: TypeAlias = "int | str | Dice | Group | Chain | Call"
"""A str is a name, such as the `grit` of `1d6+grit`."""


class Term(NamedTuple):
    """Dice or a name, and where they stand in the normalised text."""

    start: int
    end: int
    node: Dice | str


class Expression(NamedTuple):
    root: Node
    text: str
    """Normalised."""
    names: tuple[str, ...]
    """Their keys."""
    labels: tuple[str, ...]
    """The same names, as they were typed."""
    terms: tuple[Term, ...]
    warning: str | None

    @property
    def is_chance(self) -> bool:
        """Its total is a yes or a no, as for "2-in-6"."""
        return "-in-" in self.text and isinstance(self.root, Dice)

    @property
    def has_dice(self) -> bool:
        return any(isinstance(term.node, Dice) for term in self.terms)
