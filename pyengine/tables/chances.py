"""How likely each row is."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from pyengine.cards import cards_left
from pyengine.data import Roller
from pyengine.dice import Names
from pyengine.dice.arithmetic import plain
from pyengine.dice.listing import all_rolls, weighted_throws
from pyengine.tables.rows import CARD, RowIndex, holds

if TYPE_CHECKING:
    from fractions import Fraction

# A book's tables share a few kinds of dice.
_throws = lru_cache(maxsize=32)(all_rolls)


def early_throws(roller: Roller) -> list[tuple[list[int], int | float, int | None]] | None:
    """Every equally likely throw, as faces, total and row, for a page to pick from while the engine loads.

    None if there are too many, or if they are not equally likely, as cards are not once some are discarded.
    """
    listed = None if roller["dice"] == CARD or roller.get("each") or roller.get("sentence") else _throws(roller["dice"])
    rows = RowIndex(roller)
    return [(faces, each.total, rows.find(each.total, each.faces)[0]) for faces, each in listed] if listed else None


def row_odds(
    roller: Roller, modifier: int = 0, names: Names | None = None, discards: list[str] | None = None
) -> list[Fraction]:
    """The exact chance of each row, in order. What is missing from 1 falls into gaps, or explodes on and on."""
    from fractions import Fraction

    from pyengine.dice.odds import odds

    rows = RowIndex(roller)
    if roller.get("each"):
        chances = odds(roller["dice"], names).chances.items()
        shares = ([chance for total, chance in chances if holds(row, total + modifier)] for row in roller["rows"])
        return [sum(each, Fraction()) for each in shares]
    if rows.naturals:
        listed = weighted_throws(roller["dice"], names)
        found = [(rows.find(each.total + modifier, each.faces)[0], weight) for each, weight in listed]
        outcomes = sum(weight for _, weight in found)
    elif roller["dice"] == CARD:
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
