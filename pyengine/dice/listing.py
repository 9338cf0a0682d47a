"""Lists the throws of an expression one by one, for tables that look at the faces and not just the total."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod
from typing import cast

from pyengine.cup import Cup, FacesNeededError
from pyengine.dice.names import Names
from pyengine.dice.parser import parse
from pyengine.dice.rolling import Roll, roll
from pyengine.dice.tree import Dice, Keep, Sides
from pyengine.errors import InputError, LimitError, RollbookError

MOST_FACES = 400_000
"""About a second's work."""


def throws(text: str, most: int = 1000) -> list[tuple[list[int], int | float]] | None:
    """Like `all_rolls`, with only the total of each."""
    rolls = all_rolls(text, most)
    return None if rolls is None else [(faces, rolled.total) for faces, rolled in rolls]


def all_rolls(text: str, most: int = 1000) -> list[tuple[list[int], Roll]] | None:
    """Every equally likely throw, as its faces and its roll.

    None if there are more than `most`, or if what is thrown depends on a name or on the faces so far.
    """
    parse(text)
    try:
        asked = _dice_asked(text, None)
        if prod(map(len, asked)) > most:
            return None
        return [(list(faces), _replay(text, faces, asked, None)) for faces in product(*asked)]
    except RollbookError:
        return None


def weighted_throws(text: str, names: Names | None) -> Iterator[tuple[Roll, int]]:
    """Every throw, with how many equally likely ones it stands for. In a pool, the order of the faces is ignored."""
    asked = _dice_asked(text, names)
    dice = [term.node for term in parse(text, tuple(names or ())).terms if isinstance(term.node, Dice)]
    sides = dice[0].sides if len(dice) == 1 and all(isinstance(suffix, Keep) for suffix in dice[0].suffixes) else None
    pool = isinstance(sides, Sides) and asked == [sides.values] * len(asked) and isinstance(sides.values, range)
    count = comb(len(asked) + len(asked[0]) - 1, len(asked)) if pool and asked else prod(map(len, asked))
    if count * (len(asked) + 10) > MOST_FACES:
        raise LimitError("exact odds may take at most about a second of work; use fewer dice")
    for faces in combinations_with_replacement(asked[0], len(asked)) if pool and asked else product(*asked):
        orders = factorial(len(faces)) // prod(map(factorial, Counter(faces).values())) if pool else 1
        yield _replay(text, faces, asked, names), orders


def _dice_asked(text: str, names: Names | None) -> list[Sequence[int]]:
    """The sides of each die that is thrown when all show their lowest face."""
    asked: list[Sequence[int]] = []
    for _ in range(len(text)):
        try:
            roll(text, Cup([sides[0] for sides in asked], chance=None), names)
        except FacesNeededError as needs:
            asked += [cast("Sequence[int]", needs.options)] * needs.count
        else:
            return asked
    raise _unlistable(text)


def _replay(text: str, faces: Sequence[int], asked: list[Sequence[int]], names: Names | None) -> Roll:
    cup = Cup(faces, chance=None)
    try:
        rolled = roll(text, cup, names)
    except FacesNeededError:
        raise _unlistable(text) from None
    if [kind for kind, _ in cup.thrown] != [f"{sides[0]}..{sides[-1]}" for sides in asked]:
        raise _unlistable(text)
    return rolled


def _unlistable(text: str) -> InputError:
    return InputError(f"there are no exact odds here, since what {text} throws depends on its own faces")
