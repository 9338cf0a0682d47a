"""Show the odds, let the players adjust, and roll."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeVar, cast

from pyengine.dice.odds import odds
from pyengine.play.numerals import signed
from pyengine.play.play import Play
from pyengine.play.questions import Asking, Option, result_of

T = TypeVar("T")


@dataclass(frozen=True)
class Adjust:
    """The value of an option that changes a roll before it is made. The function may ask questions."""

    change: Callable[[], object]


Offer = tuple[Iterable[Option[T | Adjust]], str]


def prepare_roll(play: Play[Any, Any], title: str, offer: Callable[[], Offer[T] | Asking[Offer[T]]]) -> Asking[T]:
    """Ask until an option other than an `Adjust` is chosen. `offer` gives options and text, afresh each time."""
    while True:
        options, text = yield from result_of(offer())
        if not isinstance(chosen := (yield from play.choose(title, options, text)), Adjust):
            return cast(T, chosen)
        yield from result_of(chosen.change())


@lru_cache(maxsize=256)
def _chance(dice: str, needed: int, under: bool) -> Fraction:
    """A list of options asks for the same few again and again, at every tap."""
    return odds(dice).at_most(needed) if under else odds(dice).at_least(needed)


@dataclass(frozen=True)
class Check:
    """Dice and modifiers against a target: at least that, or with `under` at most. What it shows is what it rolls."""

    dice: str
    target: int
    modifiers: Mapping[str, int] = field(default_factory=dict)
    under: bool = False

    @property
    def chance(self) -> Fraction:
        needed = self.target - sum(self.modifiers.values())
        return _chance(self.dice, needed, self.under)

    @property
    def text(self) -> str:
        """ "1d20 ≥ 12, +2 bonus"."""
        terms = [f"{signed(amount)} {reason}" for reason, amount in self.modifiers.items() if amount]
        return ", ".join([f"{self.dice} {'≤' if self.under else '≥'} {self.target}", *terms])

    def option(self, label: str, value: T, price: str = "", *, main: bool = True) -> Option[T]:
        return Option(label, value, self.text, price, self.chance, main=main)

    def roll(self, play: Play[Any, Any], title: str) -> Asking[bool]:
        total = yield from play.roll(title, self.dice, self.modifiers)
        return total <= self.target if self.under else total >= self.target
