"""The row that a total or a card finds. Where rows overlap, the first one wins."""

from bisect import bisect_left
from math import inf

from pyengine.data import Roller
from pyengine.dice import bounds

CARD = "card"
"""The `dice` of a roller that draws from the deck."""


class Rows:
    """A roller's rows, laid out on the number line so that a long table is as quick as a short one."""

    def __init__(self, roller: Roller) -> None:
        rows = roller["rows"]
        ends = [(_or(row["min"], -inf), _or(row["max"], inf)) for row in rows]
        self.points = sorted({end for pair in ends for end in pair})
        # Odd slots are the points, and even ones the stretches around them.
        self.slots: list[int | None] = [None] * (2 * len(self.points) + 1)
        self.last_claims = self.slots.copy()
        claims = [(index, self._slot(low), self._slot(high) + 1) for index, (low, high) in enumerate(ends)]
        for slots, in_turn in ((self.slots, claims[::-1]), (self.last_claims, claims)):
            for index, start, stop in in_turn:
                slots[start:stop] = [index] * (stop - start)
        self.cards = {card: index for index, row in reversed(list(enumerate(rows))) for card in row.get("cards", ())}
        self.natural = (None, None) if roller["dice"] == CARD else bounds(roller["dice"])

    def find(self, total: float) -> tuple[int | None, bool]:
        """The index of the row that holds `total`, or None in a gap; and whether it was past an end.

        A total that the dice give unaided is never past an end: if a d6 table stops at 5, then 6 is a gap.
        """
        slot, (low, high) = self._slot(total), self.natural
        unaided = low is not None and high is not None and low <= total <= high
        if unaided or not self.points or 0 < slot < len(self.slots) - 1:
            return self.slots[slot], False
        return self.slots[1 if slot == 0 else -2], True

    def contested(self, total: float) -> bool:
        """More than one row claims `total`."""
        slot = self._slot(total)
        return self.slots[slot] != self.last_claims[slot]

    def between(self, low: float, high: float) -> set[int | None]:
        """What the totals from `low` to `high` can find."""
        return {self.find(low)[0], *self.slots[self._slot(low) + 1 : self._slot(high)], self.find(high)[0]}

    def _slot(self, total: float) -> int:
        at = bisect_left(self.points, total)
        return 2 * at + (self.points[at : at + 1] == [total])


def _or(end: float | None, otherwise: float) -> float:
    return otherwise if end is None else end
