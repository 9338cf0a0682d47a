"""The row that a total or a card finds. Where rows overlap, the first one wins."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from math import inf
from typing import SupportsFloat

from pyengine.data import Die, Roller, RollerRow
from pyengine.dice import bounds

CARD = "card"
"""The `dice` of a roller that draws from the deck."""


class RowIndex:
    """A roller's rows, indexed for binary search, so that a long table is as quick as a short one."""

    def __init__(self, roller: Roller) -> None:
        rows = roller["rows"]
        ranges = [
            (index, low, high)
            for index, row in enumerate(rows)
            if "natural" not in row
            for low, high in [(_or(row["min"], -inf), _or(row["max"], inf)), *row.get("also", ())]
        ]
        self.points = sorted({end for _, *ends in ranges for end in ends})
        # Odd slots are the points, and even ones the stretches around them.
        self.slots: list[int | None] = [None] * (2 * len(self.points) + 1)
        self.last_claims = self.slots.copy()
        claims = [(index, self._slot(low), self._slot(high) + 1) for index, low, high in ranges]
        for slots, in_turn in ((self.slots, claims[::-1]), (self.last_claims, claims)):
            for index, start, stop in in_turn:
                slots[start:stop] = [index] * (stop - start)
        self.cards = {card: index for index, row in reversed(list(enumerate(rows))) for card in row.get("cards", ())}
        self.naturals = {index: row["natural"] for index, row in enumerate(rows) if "natural" in row}
        self.clamps = not roller.get("move")
        self.unmodified = (None, None) if roller["dice"] == CARD else bounds(roller["dice"])

    def find(self, total: float, faces: Sequence[Die] = ()) -> tuple[int | None, bool]:
        """The index of the row that holds `total`, or None in a gap; and whether it was past an end.

        A total that the dice give with no modifier is never past an end: if a d6 table stops at 5, then 6 is a gap.
        """
        for index, needed in self.naturals.items():
            # A dropped 1 is no fumble, but the second of two sixes counts though only one is kept.
            shown = Counter(die["face"] for die in faces if len(needed) > 1 or not die.get("dropped"))
            if Counter[int | str](needed) <= shown:
                return index, False
        slot, (low, high) = self._slot(total), self.unmodified
        unmodified = low is not None and high is not None and low <= total <= high
        if unmodified or not self.clamps or not self.points or 0 < slot < len(self.slots) - 1:
            return self.slots[slot], False
        return self.slots[1 if slot == 0 else -2], True

    def overlaps_at(self, total: float) -> bool:
        """More than one row claims `total`."""
        slot = self._slot(total)
        return self.slots[slot] != self.last_claims[slot]

    def between(self, low: float, high: float) -> set[int | None]:
        """What the totals from `low` to `high` can find."""
        inner = self.slots[self._slot(low) + 1 : self._slot(high)]
        return {self.find(low)[0], *inner, self.find(high)[0]}

    def reachable(self, low: float, high: float) -> set[int]:
        """The rows that dice with these bounds can give."""
        return {index for index in (*self.between(low, high), *self.naturals) if index is not None}

    def _slot(self, total: float) -> int:
        at = bisect_left(self.points, total)
        return 2 * at + (self.points[at : at + 1] == [total])


def holds(row: RollerRow, total: SupportsFloat) -> bool:
    return _or(row["min"], -inf) <= float(total) <= _or(row["max"], inf)


def _or(end: float | None, otherwise: float) -> float:
    return otherwise if end is None else end
