"""A table's rows as a procedure reads them. The page is the only copy."""

import re
from dataclasses import dataclass
from functools import lru_cache

from pyengine.data import Part, Result, Table
from pyengine.errors import BookError

# A dash straight after a word or a digit joins a range, and is no minus sign.
NUMBER = re.compile(r"(?:(?<!\w)([-−–])\$?)?(\d{1,3}(?:,\d{3})+|\d+)")
# What makes a number one term of something longer: a fraction, dice, or a sum.
JOINED_BEFORE = re.compile(r"(\d[.,'’]|(?<![a-z])d|[\d)]\s*[+×x*/÷^]\s*|[\d)]\s+[-−]\s+)$")
JOINED_AFTER = re.compile(r"[.,'’]\d|d\d|\s*[½¼¾]|\s*[×*/÷^]|\s*[+x]\s*[\d(]|\s+[-−]\s+[\d(]")


@lru_cache(maxsize=4096)
def row_key(name: str) -> str:
    """Names match whatever their case, spacing and closing punctuation."""
    return " ".join(name.casefold().replace("’", "'").split()).rstrip(".:!")


@lru_cache(maxsize=4096)
def numbers_in(text: str) -> list[tuple[int, tuple[int, int]]]:
    """Each with its place in the text."""
    return [(int(each[2].replace(",", "")) * (-1 if each[1] else 1), each.span()) for each in NUMBER.finditer(text)]


@dataclass(frozen=True)
class Row:
    table: Table
    at: int
    name: str
    text: str
    line: int
    low: int | None = None
    high: int | None = None
    """The totals that land here. None is an open end, or a table that is not rolled."""
    parts: tuple[Part, ...] = ()
    result: Result | None = None

    def __getitem__(self, column: str) -> str:
        """The text of one cell: `row["Notes"]`."""
        for header, cell in zip(self.table["headers"], self.table["cells"][self.at], strict=False):
            if row_key(header) == row_key(column):
                return cell
        raise self.fault(f'has no column "{column}"; restore that header')

    def numbers(self, column: str = "") -> list[int]:
        """The whole numbers in a cell, or in the row's text, with their signs: "Ob 3", "+1D", "−10%", "1,000 gp"."""
        return [number for number, _ in numbers_in(self[column] if column else self.text)]

    def number(self, column: str = "", index: int = 0) -> int:
        """One of `numbers`. A cell that is blank or a dash is 0."""
        text = self[column] if column else self.text
        if index < len(numbers := numbers_in(text)):
            number, span = numbers[index]
            self.check_alone(text, *span)
            return number
        if text.strip(" -−–—"):
            raise self.fault(f'has "{text}" in row "{self.name}"; the procedure reads {index + 1} number(s) there')
        return 0

    def check_alone(self, text: str, start: int, end: int) -> None:
        """Refuse to read "1.5", "2d6" or "2 × 200" as one of its parts."""
        if JOINED_BEFORE.search(text, 0, start) or JOINED_AFTER.match(text, end):
            raise self.fault(
                f'has "{text}" in row "{self.name}"; the procedure reads one whole number there, so work it out'
            )

    def named(self, *names: str) -> bool:
        return row_key(self.name) in map(row_key, names)

    @property
    def dice(self) -> list[str]:
        """The dice that stand in its text."""
        return [part["dice"] for part in self.parts if isinstance(part, dict) and "roller" not in part]

    @property
    def links(self) -> list[str]:
        """The ids of the tables that it leads to."""
        return [str(part.get("roller")) for part in self.parts if isinstance(part, dict) and "roller" in part]

    @property
    def rolled(self) -> Result:
        """The throw that found this row, if one did."""
        if self.result is None:
            raise self.fault(f'row "{self.name}" was not rolled')
        return self.result

    def fault(self, cause: str) -> BookError:
        return BookError(f'{self.table["file"]}:{self.line}: table "{self.table["title"]}" {cause}')


def rows_of(table: Table, roller_id: str = "") -> list[Row]:
    """The rows of a table's roller, or of its body where it has none."""
    rollers = [roller for roller in table["rollers"] if roller["id"] == (roller_id or table["id"])]
    if not rollers:
        body = zip(table["names"], table["cells"], strict=True)
        return [Row(table, at, name, " ".join(cells), table["line"]) for at, (name, cells) in enumerate(body)]
    return [
        Row(table, row["at"], row["name"], row["text"], row["line"], row["min"], row["max"], (*row.get("parts", ()),))
        for row in rollers[0]["rows"]
    ]
