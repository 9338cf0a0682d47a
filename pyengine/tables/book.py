"""A book's tables by id, and the row that a total or a card finds."""

from math import inf

from pyengine.data import BookData, Roller, Row, Table
from pyengine.errors import BookError

CARD = "card"
"""The `dice` of a roller that draws from the deck."""


class Book:
    def __init__(self, data: BookData) -> None:
        self.data = data
        self._tables = {table["id"]: table for table in data["tables"]}
        self._rollers = {roller["id"]: (roller, table) for table in data["tables"] for roller in table["rollers"]}

    def table(self, id: str) -> Table:
        if id not in self._tables:
            raise _missing(id)
        return self._tables[id]

    def roller(self, id: str) -> Roller:
        return self._find(id)[0]

    def table_of(self, roller_id: str) -> Table:
        return self._find(roller_id)[1]

    def _find(self, id: str) -> tuple[Roller, Table]:
        if id not in self._rollers:
            raise _missing(id)
        return self._rollers[id]


def _missing(id: str) -> BookError:
    return BookError(f'the book has no table "{id}" to roll; `rollbook tables` lists the ids')


def ends(row: Row) -> tuple[float, float]:
    return -inf if row["min"] is None else row["min"], inf if row["max"] is None else row["max"]


def find_row(roller: Roller, total: float) -> tuple[int | None, bool]:
    """The index of the first row that holds `total`, or None in a gap; and whether it was past an end."""
    rows = roller["rows"]
    # Most long tables have a row for each number, so try where that would put it.
    guess = int(total) - (rows[0]["min"] or 0) if rows else -1
    if 0 < guess < len(rows) and rows[guess]["min"] == total and ends(rows[guess - 1])[1] < total:
        return guess, False
    lowest, highest = inf, -inf
    for index, row in enumerate(rows):
        low, high = ends(row)
        if low <= total <= high:
            return index, False
        lowest, highest = min(lowest, low), max(highest, high)
    if not rows or lowest < total < highest:
        return None, False
    return find_row(roller, lowest if total < lowest else highest)[0], True


def find_card(roller: Roller, card: str) -> int | None:
    """The index of the first row that holds `card`, or None."""
    return next((index for index, row in enumerate(roller["rows"]) if card in row.get("cards", ())), None)
