"""The odds of one dice term, such as `4d6r=1kh3`.

Rerolls, floors, caps and explosions treat each die alone, so they only change what one die is worth. Sums and keeps of
such dice have quick formulas. Anything else is counted over every pool that can arise, as a sorted tuple.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, partial, reduce
from itertools import takewhile
from math import ceil, inf, log
from typing import Any, TypeAlias, TypeVar

from pyengine.dice.arithmetic import Number, checked
from pyengine.dice.extremes import ANYTHING, Bounds
from pyengine.dice.odds.weights import A, Weights, Work, certain
from pyengine.dice.tree import Clamp, Explode, Keep, Reroll, Sides, Sort, Suffix, Target, Unique, endless, meets, places
from pyengine.errors import InputError

RARE = 1_000_000
"""Endless explosions are followed until less than one throw in this many is left over."""

Value = TypeVar("Value", bound="Number")
Pools: TypeAlias = Weights[tuple[Value, ...]]
Join: TypeAlias = Callable[[Weights[A], Weights[A]], Weights[A]]


def merged(work: Work, left: Pools[Value], right: Pools[Value]) -> Pools[Value]:
    size = max(map(len, left.of), default=0) + max(map(len, right.of), default=0)
    return work.pair(left, right, lambda a, b: tuple(sorted(a + b)), steps=_steps(left, size))


def kept_pools(work: Work, pools: Pools[Value], rule: Keep) -> Pools[Value]:
    return work.map(pools, lambda pool: pool[rule.kept(len(pool))])


def scored(work: Work, pools: Pools[Value], target: Target | None) -> Weights[Number]:
    steps = 4 * _steps(pools, max(map(len, pools.of)))
    return work.map(pools, lambda pool: checked(sum(map(target.score, pool) if target else pool)), steps)


def _steps(pools: Pools[Value], size: int) -> float:
    whole = all(type(value) is int for pool in pools.of for value in pool)
    return 6 + size / 2 if whole else 30 * size


class Pool:
    def __init__(
        self, work: Work, number: int, sides: Sides, rules: Sequence[Suffix], target: Target | None, depth_factor: int
    ) -> None:
        self.work = work
        self.number = number
        self.sides = sides
        self.rules = [rule for rule in rules if not isinstance(rule, Sort)]
        self.target = target
        self.depth_factor = depth_factor
        self.score: Callable[[int], int] = target.score if target else int
        work.spend(len(sides.values) * (1 + len(rules) + bool(target)) + 20, steps=4)
        self.faces = Weights(dict(Counter(sides.values)), len(sides.values))

    def count(self) -> tuple[Weights[Any], Bounds | None]:
        """The totals, and where the outcomes that are left over can land."""
        alone = list(takewhile(lambda rule: not isinstance(rule, Keep | Unique), self.rules))
        rest = self.rules[len(alone) :]
        if not self.number:
            return certain(0), None
        if not rest:
            return self.added()
        keeps = [rule for rule in rest if isinstance(rule, Keep)]
        if keeps == rest and not any(isinstance(rule, Explode) and not rule.compound for rule in alone):
            kept, die = places(self.number, keeps), self.die(alone, int, self.work.sum)
            totals: Weights[Any] = self.work.kept(die, self.number, kept, self.score) if kept else certain(0)
        else:
            totals = scored(self.work, self.pools(alone, rest), self.target)
        return totals, ANYTHING if totals.missing else None

    def added(self) -> tuple[Weights[int], Bounds | None]:
        die = self.die(self.rules, self.score, self.work.sum)
        floor = self.floor(min(die.of)) if die.missing else None
        totals = self.work.added(die, self.number, floor)
        if floor is None:
            return totals, ANYTHING if totals.missing else None
        return totals.where(lambda total: total < floor), (floor, inf)

    def floor(self, lowest: int) -> int | None:
        """A total that every throw reaches in which an explosion was cut short, if each explosion adds something."""
        *before, rule = self.rules
        if not isinstance(rule, Explode) or not all(isinstance(earlier, Reroll) for earlier in before):
            return None
        gains = {face: self.score(face - rule.penetrate) for face in self.faces.of}
        gain = min(gains[face] for face in gains if meets(face, rule.trigger(self.sides)))
        if gain < 1 or min(lowest, *gains.values()) < 0 or (rule.compound and self.target):
            return None
        return self.depth(rule) * gain + (self.number - 1) * min(lowest, self.depth(rule) * gain)

    def pools(self, alone: Sequence[Suffix], rest: Sequence[Suffix]) -> Pools[int]:
        if any(isinstance(rule, Unique) for rule in self.rules[1:]):
            raise InputError("exact odds are not supported where u follows another suffix; put the u first")
        merge: Join[tuple[int, ...]] = partial(merged, self.work)
        pools: Pools[int] = certain(())
        die, first = self.die(alone, _single, merge), rest[0]
        for _ in range(self.number):
            if isinstance(first, Unique):
                pools = self.work.then(pools, partial(self.one_more, first))
            else:
                pools = merge(pools, die)
            if isinstance(first, Keep) and not first.drop:
                # What is not among the best so far never will be.
                pools = kept_pools(self.work, pools, first)
        for rule in rest:
            if isinstance(rule, Keep):
                pools = kept_pools(self.work, pools, rule)
            elif not isinstance(rule, Unique):
                pools = self.each(pools, self.worth([rule], _single, merge), merge)
        return pools

    def each(self, pools: Pools[int], worth: Callable[[int], Pools[int]], merge: Join[tuple[int, ...]]) -> Pools[int]:
        empty: Pools[int] = certain(())
        return self.work.then(pools, lambda pool: reduce(merge, map(worth, pool), empty))

    def one_more(self, rule: Unique, pool: tuple[int, ...]) -> Pools[int]:
        seen = set(pool)
        again = self.rerolled(lambda face: face in seen, rule.times)
        die = self.work.then(self.faces, lambda face: again if face in seen else certain(face))
        return self.work.map(die, lambda face: tuple(sorted((*pool, face))))

    def die(self, rules: Sequence[Suffix], leaf: Callable[[int], A], join: Join[A]) -> Weights[A]:
        """What one fresh die comes to."""
        if not rules:
            return self.work.map(self.faces, leaf, steps=3)
        return self.work.then(self.faces, self.worth(rules, leaf, join))

    def worth(self, rules: Sequence[Suffix], leaf: Callable[[int], A], join: Join[A]) -> Callable[[int], Weights[A]]:
        """What a die of each value comes to under `rules`. `leaf` values a settled die, and `join` adds two up."""
        self.work.spend(len(rules) ** 3)

        def settled(value: int) -> Weights[A]:
            return certain(leaf(value))

        worth: Callable[[int], Weights[A]] = settled
        for rule in reversed(rules):
            worth = cache(self.under(rule, worth, join))
        return worth

    def under(self, rule: Suffix, worth: Callable[[int], Weights[A]], join: Join[A]) -> Callable[[int], Weights[A]]:
        """`worth`, with `rule` applied before it."""
        if isinstance(rule, Clamp):
            return lambda value: worth(rule.apply(value))
        if not isinstance(rule, Reroll | Explode) or rule.times == 0:
            return worth
        again = partial(meets, test=rule.trigger(self.sides))
        if isinstance(rule, Reroll):
            fresh = self.work.then(self.rerolled(again, rule.times), worth)
            return lambda value: fresh if again(value) else worth(value)
        if rule.compound:
            more = self.extras(rule, certain, self.work.sum)
            return lambda value: self.work.then(more, lambda n: worth(value + n)) if again(value) else worth(value)
        extras = self.extras(rule, worth, join)
        return lambda value: join(worth(value), extras) if again(value) else worth(value)

    def rerolled(self, again: Callable[[int], bool], times: int | None) -> Weights[int]:
        """Where a die ends up, once it has to be thrown again."""
        self.work.spend(len(self.faces.of), steps=6)
        clear = self.faces.where(lambda face: not again(face))
        sides, stuck = clear.outcomes, clear.missing
        if times is None:
            if not clear.of:
                raise InputError(endless(self.sides))
            return Weights(clear.of, sides - stuck)
        self.work.spend(len(self.faces.of), times * clear.bits, times * clear.bits)
        last, any_time = stuck ** (times - 1), (sides**times - stuck**times) // (sides - stuck or 1)
        weights = {face: ways * (any_time if face in clear.of else last) for face, ways in self.faces.of.items()}
        return Weights({face: weight for face, weight in weights.items() if weight}, sides**times)

    def extras(self, rule: Explode, worth: Callable[[int], Weights[A]], join: Join[A]) -> Weights[A]:
        """What the extra dice come to, once a die has exploded."""
        again = partial(meets, test=rule.trigger(self.sides))
        going, stopping = (
            self.work.then(faces, lambda face: worth(face - rule.penetrate))
            for faces in (self.faces.where(again), self.faces.where(lambda face: not again(face)))
        )
        self.work.spend(self.depth(rule) ** 2, steps=1 / 2)
        extras = stopping if rule.times is None else self.work.mix([(1, stopping), (1, going)])
        for _ in range(self.depth(rule) - 1):
            extras = self.work.mix([(1, stopping), (1, join(going, extras))])
        return extras

    def depth(self, rule: Explode) -> int:
        """How many extra dice to follow."""
        if rule.times is not None:
            return rule.times
        going = sum(self.faces.where(partial(meets, test=rule.trigger(self.sides))).of.values())
        if going == self.faces.outcomes:
            raise InputError(endless(self.sides))
        return self.depth_factor * ceil(log(RARE * self.number) / log(self.faces.outcomes / going)) if going else 1


def _single(value: int) -> tuple[int, ...]:
    return (value,)
