"""A book's tables, by id."""

from pyengine.data import BookData, Roller, Table
from pyengine.errors import BookError
from pyengine.tables.rows import RowIndex


class Book:
    def __init__(self, data: BookData) -> None:
        self.data = data
        self._tables = {table["id"]: table for table in data["tables"]}
        self._rollers = {roller["id"]: (roller, table) for table in data["tables"] for roller in table["rollers"]}
        self._rows: dict[str, RowIndex] = {}

    def translate(self, english: str, **values: object) -> str:
        """One of the interface's phrases, in the book's language."""
        text = self.data.get("words", {}).get(english, english)
        for name, value in values.items():
            text = text.replace(f"{{{name}}}", str(value))
        return text

    def table(self, id: str) -> Table:
        if id not in self._tables:
            raise _missing(id)
        return self._tables[id]

    def roller(self, id: str) -> Roller:
        return self._find(id)[0]

    def table_of(self, roller_id: str) -> Table:
        return self._find(roller_id)[1]

    def title_of(self, roller_id: str) -> str:
        """With its column, if it has one: "Names: Dwarf"."""
        roller, table = self._find(roller_id)
        return (
            f"{table['title']}: {roller['column']}"
            if roller["column"] not in (None, table["title"])
            else table["title"]
        )

    def rows(self, roller_id: str) -> RowIndex:
        if roller_id not in self._rows:
            self._rows[roller_id] = RowIndex(self.roller(roller_id))
        return self._rows[roller_id]

    def _find(self, id: str) -> tuple[Roller, Table]:
        if id not in self._rollers:
            raise _missing(id)
        return self._rollers[id]


def _missing(id: str) -> BookError:
    return BookError(f'the book has no table "{id}" to roll; `rollbook tables` lists the ids')
