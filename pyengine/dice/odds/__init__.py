"""Exact odds, counted in integers.

Dice that explode without end are followed to some depth. What lies deeper is left over, and `unsure` tracks where it
could land, so that the totals which it might still add to can be left out instead of given too small a chance.
"""

from __future__ import annotations

from fractions import Fraction
from functools import partial, reduce
from typing import NamedTuple

from pyengine.dice.arithmetic import FUNCTIONS, OPERATIONS, Number, checked
from pyengine.dice.extremes import ANYTHING, Bounds, call, operate
from pyengine.dice.names import Names, values_of
from pyengine.dice.odds.pools import RARE, Pool, Pools, kept_pools, merged, scored
from pyengine.dice.odds.weights import Weights, Work, certain
from pyengine.dice.parser import parse
from pyengine.dice.tree import Call, Chain, Dice, Group, Node, Sides, how_many, kept_positions, numbered


class Odds(NamedTuple):
    weights: dict[Number, int]
    """How many of the outcomes give each total, in rising order."""
    outcomes: int
    unsure: Bounds | None
    """Where the outcomes that are left over can land, if any are."""

    @property
    def chances(self) -> dict[Number, Fraction]:
        return {total: Fraction(weight, self.outcomes) for total, weight in self.weights.items()}

    @property
    def left_over(self) -> Fraction:
        """The chance of explosions that go on longer than they were followed."""
        return 1 - Fraction(sum(self.weights.values()), self.outcomes)

    @property
    def exact(self) -> bool:
        """False if a total's chance may fall short, by `left_over` at most."""
        return not any(_within(total, self.unsure) for total in self.weights)

    @property
    def mean(self) -> Fraction:
        """Of the totals that are listed."""
        return Fraction(sum(total * weight for total, weight in self.weights.items()), sum(self.weights.values()))

    def at_least(self, number: int) -> Fraction:
        chance = Fraction(sum(weight for total, weight in self.weights.items() if total >= number), self.outcomes)
        return chance + self.left_over if self.unsure and self.unsure[0] >= number else chance

    def at_most(self, number: int) -> Fraction:
        chance = Fraction(sum(weight for total, weight in self.weights.items() if total <= number), self.outcomes)
        return chance + self.left_over if self.unsure and self.unsure[1] <= number else chance


def odds(text: str, names: Names | None = None) -> Odds:
    """The chance of every total: `odds("2d6").at_least(10)` is 1/6."""
    expression, work = parse(text, tuple(names or ())), Work()
    counter = OddsCounter(work, values_of(expression.labels, names))
    totals, unsure = counter.count(expression.root)
    while unsure and unsure[0] != unsure[1]:
        sure = {total: weight for total, weight in totals.of.items() if not _within(total, unsure)}
        if (totals.outcomes - sum(sure.values())) * RARE <= totals.outcomes:
            totals = Weights(sure, totals.outcomes)
            break
        if unsure == ANYTHING:
            break
        counter.depth_factor *= 2
        (totals, unsure), before = counter.count(expression.root), unsure
        if unsure == before:
            break
    if unsure and not isinstance(only := unsure[0], float) and only == unsure[1]:
        totals, unsure = Weights({**totals.of, only: totals.of.get(only, 0) + totals.missing}, totals.outcomes), None
    work.spend_on_reading(totals)
    return Odds(dict(sorted(totals.of.items())), totals.outcomes, unsure)


def _within(total: Number, ends: Bounds | None) -> bool:
    return ends is not None and ends[0] <= total <= ends[1]


class Count(NamedTuple):
    totals: Weights[Number]
    unsure: Bounds | None = None

    @property
    def bounds(self) -> Bounds:
        ends = [*self.totals.of, *(self.unsure or ())]
        return min(ends), max(ends)


class OddsCounter:
    def __init__(self, work: Work, names: Names) -> None:
        self.work = work
        self.names = names
        self.depth_factor = 1
        """How many times deeper than usual to follow explosions."""

    def count(self, node: Node) -> Count:
        if isinstance(node, Dice):
            return self.dice(node)
        if isinstance(node, Group):
            return self.group(node)
        if isinstance(node, Chain):
            count = self.count(node.first)
            for sign, operand in node.steps:
                count = self.operate(sign, count, self.count(operand))
            return count
        if isinstance(node, Call):
            totals, unsure = self.count(node.argument)
            return Count(self.work.map(totals, FUNCTIONS[node.function]), unsure and call(node.function, unsure))
        return Count(certain(self.names[node] if isinstance(node, str) else node))

    def operate(self, sign: str, left: Count, right: Count) -> Count:
        whole = sign not in "/^" and all(type(total) is int for side in (left, right) for total in side.totals.of)
        operation = OPERATIONS[sign] if whole else lambda a, b: checked(OPERATIONS[sign](a, b))
        # Nearly every product is a new total, and fractions are slow.
        steps = 100 if not whole else 20 if sign == "*" else 2
        totals = self.work.pair(left.totals, right.totals, operation, steps)
        checked(max(-min(totals.of), max(totals.of)))
        ends = [
            *(operate(sign, left.unsure, right.bounds) if left.unsure else ()),
            *(operate(sign, left.bounds, right.unsure) if right.unsure else ()),
        ]
        return Count(totals, (min(ends), max(ends)) if ends else None)

    def dice(self, node: Dice) -> Count:
        def pool(number: Number, sides: Sides) -> Pool:
            return Pool(self.work, how_many(number), sides, node.suffixes, node.target, self.depth_factor)

        if isinstance(node.number, int) and isinstance(node.sides, Sides):
            return Count(*pool(node.number, node.sides).count())
        numbers = self.count(node.number).totals
        dice = (
            certain(node.sides)
            if isinstance(node.sides, Sides)
            else self.work.map(self.count(node.sides).totals, numbered)
        )
        return _anywhere(self.work.then(self.work.pair(numbers, dice, pool), lambda pool: pool.count()[0]))

    def group(self, node: Group) -> Count:
        members = [self.count(member) for member in node.members]
        kept = kept_positions(len(members), node.suffixes)
        if not node.target and len(kept) == len(members):
            return reduce(partial(self.operate, "+"), members)
        if not node.target and list(kept) in ([0], [len(members) - 1]):
            return reduce(partial(self.operate, "max" if kept[0] else "min"), members)
        singles: list[Pools[Number]] = [self.work.map(member.totals, lambda total: (total,)) for member in members]
        pools = reduce(lambda left, right: merged(self.work, left, right), singles)
        for suffix in node.suffixes:
            pools = kept_pools(self.work, pools, suffix)
        return _anywhere(scored(self.work, pools, node.target))


def _anywhere(totals: Weights[Number]) -> Count:
    return Count(totals, ANYTHING if totals.missing else None)
