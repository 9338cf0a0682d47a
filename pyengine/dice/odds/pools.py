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
from pyengine.dice.tree import (
    Clamp,
    Explode,
    Keep,
    Reroll,
    Sides,
    Sort,
    Suffix,
    Target,
    Unique,
    endless_message,
    kept_positions,
    meets,
)
from pyengine.errors import InputError

RARE = 1_000_000
"""Endless explosions are followed until less than one throw in this many is left over."""

Value = TypeVar("Value", bound="Number")
Pools: TypeAlias = Weights[tuple[Value, ...]]
Join: TypeAlias = Callable[[Weights[A], Weights[A]], Weights[A]]


def merged(work: Work, left: Pools[Value], right: Pools[Value]) -> Pools[Value]:
    size = max(map(len, left.of), default=0) + max(map(len, right.of), default=0)
    return work.pair(left, right, lambda a, b: tuple(sorted(a + b)), steps=_steps(left, size))


def kept_pools(work: Work, pools: Pools[Value], suffix: Keep) -> Pools[Value]:
    return work.map(pools, lambda pool: pool[suffix.kept(len(pool))])


def scored(work: Work, pools: Pools[Value], target: Target | None) -> Weights[Number]:
    steps = 4 * _steps(pools, max(map(len, pools.of)))
    return work.map(pools, lambda pool: checked(sum(map(target.score, pool) if target else pool)), steps)


def _steps(pools: Pools[Value], size: int) -> float:
    whole = all(type(value) is int for pool in pools.of for value in pool)
    return 6 + size / 2 if whole else 30 * size


class Pool:
    def __init__(
        self,
        work: Work,
        number: int,
        sides: Sides,
        suffixes: Sequence[Suffix],
        target: Target | None,
        depth_factor: int,
    ) -> None:
        self.work = work
        self.number = number
        self.sides = sides
        self.suffixes = [suffix for suffix in suffixes if not isinstance(suffix, Sort)]
        self.target = target
        self.depth_factor = depth_factor
        self.score: Callable[[int], int] = target.score if target else int
        work.spend(len(sides.values) * (1 + len(suffixes) + bool(target)) + 20, steps=4)
        self.faces = Weights(dict(Counter(sides.values)), len(sides.values))

    def count(self) -> tuple[Weights[Any], Bounds | None]:
        """The totals, and where the outcomes that are left over can land."""
        alone = list(takewhile(lambda suffix: not isinstance(suffix, Keep | Unique), self.suffixes))
        rest = self.suffixes[len(alone) :]
        if not self.number:
            return certain(0), None
        if not rest:
            return self.added()
        keeps = [suffix for suffix in rest if isinstance(suffix, Keep)]
        if keeps == rest and not any(isinstance(suffix, Explode) and not suffix.compound for suffix in alone):
            kept, die = kept_positions(self.number, keeps), self.die(alone, int, self.work.sum)
            totals: Weights[Any] = self.work.kept(die, self.number, kept, self.score) if kept else certain(0)
        else:
            totals = scored(self.work, self.pools(alone, rest), self.target)
        return totals, ANYTHING if totals.missing else None

    def added(self) -> tuple[Weights[int], Bounds | None]:
        die = self.die(self.suffixes, self.score, self.work.sum)
        floor = self.floor(min(die.of)) if die.missing else None
        totals = self.work.added(die, self.number, floor)
        if floor is None:
            return totals, ANYTHING if totals.missing else None
        return totals.where(lambda total: total < floor), (floor, inf)

    def floor(self, lowest: int) -> int | None:
        """A total that every throw reaches in which an explosion was cut short, if each explosion adds something."""
        *before, suffix = self.suffixes
        if not isinstance(suffix, Explode) or not all(isinstance(earlier, Reroll) for earlier in before):
            return None
        gains = {face: self.score(face - suffix.penetrate) for face in self.faces.of}
        gain = min(gains[face] for face in gains if meets(face, suffix.trigger(self.sides)))
        if gain < 1 or min(lowest, *gains.values()) < 0 or (suffix.compound and self.target):
            return None
        return self.depth(suffix) * gain + (self.number - 1) * min(lowest, self.depth(suffix) * gain)

    def pools(self, alone: Sequence[Suffix], rest: Sequence[Suffix]) -> Pools[int]:
        if any(isinstance(suffix, Unique) for suffix in self.suffixes[1:]):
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
        for suffix in rest:
            if isinstance(suffix, Keep):
                pools = kept_pools(self.work, pools, suffix)
            elif not isinstance(suffix, Unique):
                pools = self.each(pools, self.worth([suffix], _single, merge), merge)
        return pools

    def each(self, pools: Pools[int], worth: Callable[[int], Pools[int]], merge: Join[tuple[int, ...]]) -> Pools[int]:
        empty: Pools[int] = certain(())
        return self.work.then(pools, lambda pool: reduce(merge, map(worth, pool), empty))

    def one_more(self, suffix: Unique, pool: tuple[int, ...]) -> Pools[int]:
        seen = set(pool)
        again = self.rerolled(lambda face: face in seen, suffix.times)
        die = self.work.then(self.faces, lambda face: again if face in seen else certain(face))
        return self.work.map(die, lambda face: tuple(sorted((*pool, face))))

    def die(self, suffixes: Sequence[Suffix], leaf: Callable[[int], A], join: Join[A]) -> Weights[A]:
        """What one fresh die comes to."""
        if not suffixes:
            return self.work.map(self.faces, leaf, steps=3)
        return self.work.then(self.faces, self.worth(suffixes, leaf, join))

    def worth(self, suffixes: Sequence[Suffix], leaf: Callable[[int], A], join: Join[A]) -> Callable[[int], Weights[A]]:
        """What a die of each value comes to under `suffixes`. `leaf` values a settled die, and `join` adds two up."""
        self.work.spend(len(suffixes) ** 3)

        def settled(value: int) -> Weights[A]:
            return certain(leaf(value))

        worth: Callable[[int], Weights[A]] = settled
        for suffix in reversed(suffixes):
            worth = cache(self.with_suffix(suffix, worth, join))
        return worth

    def with_suffix(
        self, suffix: Suffix, worth: Callable[[int], Weights[A]], join: Join[A]
    ) -> Callable[[int], Weights[A]]:
        """`worth`, with `suffix` applied before it."""
        if isinstance(suffix, Clamp):
            return lambda value: worth(suffix.apply(value))
        if not isinstance(suffix, Reroll | Explode) or suffix.times == 0:
            return worth
        again = partial(meets, test=suffix.trigger(self.sides))
        if isinstance(suffix, Reroll):
            fresh = self.work.then(self.rerolled(again, suffix.times), worth)
            return lambda value: fresh if again(value) else worth(value)
        if suffix.compound:
            more = self.extras(suffix, certain, self.work.sum)
            return lambda value: self.work.then(more, lambda n: worth(value + n)) if again(value) else worth(value)
        extras = self.extras(suffix, worth, join)
        return lambda value: join(worth(value), extras) if again(value) else worth(value)

    def rerolled(self, again: Callable[[int], bool], times: int | None) -> Weights[int]:
        """Where a die ends up, once it has to be thrown again."""
        self.work.spend(len(self.faces.of), steps=6)
        staying = self.faces.where(lambda face: not again(face))
        sides, rerolling = staying.outcomes, staying.missing
        if times is None:
            if not staying.of:
                raise InputError(endless_message(self.sides))
            return Weights(staying.of, sides - rerolling)
        self.work.spend(len(self.faces.of), times * staying.bits, times * staying.bits)
        last, any_time = rerolling ** (times - 1), (sides**times - rerolling**times) // (sides - rerolling or 1)
        weights = {face: ways * (any_time if face in staying.of else last) for face, ways in self.faces.of.items()}
        return Weights({face: weight for face, weight in weights.items() if weight}, sides**times)

    def extras(self, suffix: Explode, worth: Callable[[int], Weights[A]], join: Join[A]) -> Weights[A]:
        """What the extra dice come to, once a die has exploded."""
        again = partial(meets, test=suffix.trigger(self.sides))
        going, stopping = (
            self.work.then(faces, lambda face: worth(face - suffix.penetrate))
            for faces in (self.faces.where(again), self.faces.where(lambda face: not again(face)))
        )
        self.work.spend(self.depth(suffix) ** 2, steps=1 / 2)
        extras = stopping if suffix.times is None else self.work.mix([(1, stopping), (1, going)])
        for _ in range(self.depth(suffix) - 1):
            extras = self.work.mix([(1, stopping), (1, join(going, extras))])
        return extras

    def depth(self, suffix: Explode) -> int:
        """How many extra dice to follow."""
        if suffix.times is not None:
            return suffix.times
        going = sum(self.faces.where(partial(meets, test=suffix.trigger(self.sides))).of.values())
        if going == self.faces.outcomes:
            raise InputError(endless_message(self.sides))
        return self.depth_factor * ceil(log(RARE * self.number) / log(self.faces.outcomes / going)) if going else 1


def _single(value: int) -> tuple[int, ...]:
    return (value,)
