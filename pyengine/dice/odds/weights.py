"""Distributions as integer weights, and the ways to combine them.

Each operation's cost is counted beforehand, in steps rather than seconds, so what is refused is the same everywhere.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from math import comb, gcd, lcm, log2, log10
from operator import add
from typing import Generic, NamedTuple, TypeVar

from pyengine import limits
from pyengine.errors import LimitError

A = TypeVar("A", bound=Hashable)
B = TypeVar("B", bound=Hashable)
C = TypeVar("C", bound=Hashable)


class Weights(NamedTuple, Generic[A]):
    of: dict[A, int]
    outcomes: int
    """The weights add up to this, or to less where explosions were cut short."""

    @property
    def bits(self) -> int:
        return self.outcomes.bit_length()

    @property
    def missing(self) -> int:
        return self.outcomes - sum(self.of.values())

    def where(self, wanted: Callable[[A], bool]) -> Weights[A]:
        return Weights({value: weight for value, weight in self.of.items() if wanted(value)}, self.outcomes)


def certain(value: A) -> Weights[A]:
    return Weights({value: 1}, 1)


class Work:
    """The operations, and the budget of steps that they draw on."""

    def __init__(self) -> None:
        self.left: float = limits.ODDS_STEPS

    def spend(self, times: float, bits: float = 0, other_bits: float = 0, steps: float = 1) -> None:
        """Pay for `times` rounds of `steps`, each with a multiplication of two integers of these sizes."""
        self.left -= times * (steps + (bits + other_bits) / 2_000 + bits * other_bits / 70_000)
        if self.left < 0:
            raise LimitError("exact odds are limited to about a second of work; use fewer or smaller dice")

    def spend_on_reading(self, totals: Weights[A]) -> None:
        """Pay for reducing each chance to its lowest terms and writing it out."""
        if log10(totals.outcomes) >= limits.ODDS_DIGITS:
            raise LimitError(f"exact odds are limited to fractions of {limits.ODDS_DIGITS:,} digits; use fewer dice")
        self._read(len(totals.of), totals.bits)

    def _read(self, totals: int, bits: float) -> None:
        self.spend(totals, 3 * bits, 2 * bits, steps=170)

    def map(self, source: Weights[A], change: Callable[[A], B], steps: float = 10) -> Weights[B]:
        self.spend(len(source.of), source.bits, steps=steps)
        weights: dict[B, int] = {}
        for value, weight in source.of.items():
            changed = change(value)
            weights[changed] = weights.get(changed, 0) + weight
        return Weights(weights, source.outcomes)

    def pair(self, left: Weights[A], right: Weights[B], join: Callable[[A, B], C], steps: float = 2) -> Weights[C]:
        """Two independent throws, joined."""
        self.spend(len(left.of) * len(right.of) + 5, left.bits, right.bits, steps)
        weights: dict[C, int] = {}
        for a, weight in left.of.items():
            for b, other in right.of.items():
                joined = join(a, b)
                weights[joined] = weights.get(joined, 0) + weight * other
        return Weights(weights, left.outcomes * right.outcomes)

    def then(self, first: Weights[A], second: Callable[[A], Weights[B]]) -> Weights[B]:
        """A throw that depends on how the `first` fell."""
        self.spend(len(first.of), steps=20)
        return self.mix(((weight, second(value)) for value, weight in first.of.items()), first.outcomes)

    def mix(self, shares: Iterable[tuple[int, Weights[A]]], outcomes: int = 1) -> Weights[A]:
        """Each distribution, in its share of `outcomes`."""
        shares = list(shares)
        common = lcm(*{part.outcomes for _, part in shares})
        self.spend(sum(len(part.of) + 2 for _, part in shares), common.bit_length(), outcomes.bit_length(), steps=2)
        weights: dict[A, int] = {}
        for share, part in shares:
            scale = share * (common // part.outcomes)
            for value, weight in part.of.items():
                weights[value] = weights.get(value, 0) + scale * weight
        return Weights(weights, outcomes * common)

    def added(self, die: Weights[int], count: int, below: int | None = None) -> Weights[int]:
        """The sum of `count` such dice, as far as `below`.

        The weights are the coefficients of a polynomial's power, P = D ** count. Since D·P' = count·D'·P, each one
        follows from those before it (J. C. P. Miller's recurrence).
        """
        if count == 1:
            return die
        low = min(die.of)
        stride = gcd(*(value - low for value in die.of)) or 1
        terms = sorted(((value - low) // stride, weight) for value, weight in die.of.items())
        size = count * terms[-1][0] + 1
        if below is not None:
            size = min(size, (below - count * low) // stride + 1)
        # An answer too long to read is refused before it is worked out.
        Work()._read(size, count * log2(die.outcomes))
        fair = len(terms) == terms[-1][0] + 1 == die.outcomes
        self.spend(size * (4 if fair else len(terms) + 2), count * die.bits, die.bits + 30, steps=2)
        if fair:
            series = _fair_sums(count, len(terms), size)
        else:
            first = terms.pop(0)[1]
            series = [first**count]
            for k in range(1, size):
                earlier = sum((count * j + j - k) * weight * series[k - j] for j, weight in terms if j <= k)
                series.append(earlier // (k * first))
        sums = {count * low + k * stride: weight for k, weight in enumerate(series) if weight}
        return Weights(sums, die.outcomes**count)

    def kept(self, die: Weights[int], count: int, kept: range, score: Callable[[int], int]) -> Weights[int]:
        """The score of those of `count` such dice that stand at the positions `kept`, in rising order.

        Faces are assigned to positions one value at a time, from the nearer end. Once the kept ones are filled, it no
        longer matters what the other dice show.
        """
        faces = sorted(die.of.items())
        if kept.stop > count - kept.start:
            faces, kept = faces[::-1], range(count - kept.stop, count - kept.start)
        later, bits = sum(die.of.values()), count * die.bits
        self.spend(len(faces) * kept.stop * (kept.stop + 3) / 2, bits, bits / 8, steps=6)
        filling: list[dict[int, int]] = [{0: 1}, *({} for _ in range(kept.stop))]
        for face, weight in faces:
            later -= weight
            points = score(face)
            for filled in reversed(range(kept.stop)):
                scores, free, room = filling[filled], count - filled, kept.stop - filled
                self.spend(len(scores) * room, bits, filled * die.bits, steps=1.5)
                ways = [comb(free, taken) * weight**taken for taken in range(room)] if scores else []
                too_few = sum(way * later ** (free - taken) for taken, way in enumerate(ways))
                for taken, way in enumerate([*ways, (weight + later) ** free - too_few][1:], 1):
                    gain = points * max(filled + taken - max(filled, kept.start), 0)
                    into = filling[filled + taken]
                    for total, before in scores.items():
                        into[total + gain] = into.get(total + gain, 0) + before * way
        return Weights({total: weight for total, weight in filling[-1].items() if weight}, die.outcomes**count)

    def sum(self, left: Weights[int], right: Weights[int]) -> Weights[int]:
        return self.pair(left, right, add)


def _fair_sums(count: int, sides: int, size: int) -> list[int]:
    """For a fair die D is (1 - x**sides) / (1 - x), which leaves three terms in the recurrence."""
    series = [0] * sides + [1]
    for k in range(size - 1):
        near = (k + count) * series[-1]
        far = (k + 1 - sides - count * sides) * series[k + 1] + (count * (sides - 1) - k + sides) * series[k]
        series.append((near + far) // (k + 1))
    return series[sides:]
