"""How likely each row is."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from pyengine.cards import cards_left
from pyengine.data import Roller
from pyengine.dice import Names, throws
from pyengine.dice.arithmetic import plain
from pyengine.tables.rows import CARD, Rows

if TYPE_CHECKING:
    from fractions import Fraction

# A book's tables share a few kinds of dice.
_throws = lru_cache(maxsize=32)(throws)


def early_throws(roller: Roller) -> list[tuple[list[int], int | float, int | None]] | None:
    """Every equally likely throw, as faces, total and row, for a page to pick from while the engine loads.

    None if there are too many, or if they are not equally likely, as cards are not once some are discarded.
    """
    listed = None if roller["dice"] == CARD else _throws(roller["dice"])
    rows = Rows(roller)
    return None if listed is None else [(list(faces), total, rows.find(total)[0]) for faces, total in listed]


def row_odds(
    roller: Roller, modifier: int = 0, names: Names | None = None, discards: list[str] | None = None
) -> list[Fraction]:
    """The exact chance of each row, in order. What is missing from 1 falls into gaps, or explodes on and on."""
    from fractions import Fraction

    from pyengine.dice.odds import odds

    rows = Rows(roller)
    if roller["dice"] == CARD:
        left = cards_left(discards or [])
        found, outcomes = [(rows.cards.get(card), 1) for card in left], len(left)
    else:
        totals = odds(roller["dice"], names)
        found = [(rows.find(plain(total) + modifier)[0], weight) for total, weight in totals.weights.items()]
        outcomes = totals.outcomes
        if totals.unsure:
            # However far the dice explode, they may all land in one last row.
            low, high = (float(end) + modifier for end in totals.unsure)
            if rows.find(low)[0] == rows.find(high)[0] and len(rows.between(low, high) - {None}) == 1:
                found.append((rows.find(low)[0], outcomes - sum(totals.weights.values())))
    weights = [0] * len(roller["rows"])
    for index, weight in found:
        if index is not None:
            weights[index] += weight
    return [Fraction(weight, outcomes) for weight in weights]
