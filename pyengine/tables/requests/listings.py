"""The list of a book's rollers."""

from typing import TypedDict

from pyengine.data import Roller, Table, is_sure
from pyengine.tables.book import Book


class Listing(TypedDict):
    id: str
    title: str
    url: str
    dice: str
    column: str | None
    random_row: bool
    sure: bool
    sentence: bool


def rollers(book: Book, request: object = None) -> list[Listing]:
    return [listing(table, roller) for table in book.data["tables"] for roller in table["rollers"]]


def listing(table: Table, roller: Roller) -> Listing:
    return Listing(
        id=roller["id"],
        title=table["title"],
        url=table["url"],
        dice=roller["dice"],
        column=roller["column"],
        random_row=roller.get("random_row", False),
        sure=is_sure(roller),
        sentence=roller.get("sentence", False),
    )
