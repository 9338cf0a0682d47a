"""Finds pinned tables again after the book has been edited.

An id follows a heading, so a new heading or a table put in above changes it. A pin therefore remembers some rows too.
"""

from collections import Counter, defaultdict
from typing import NotRequired, TypedDict

from pyengine.data import Roller, Table
from pyengine.tables.book import Book
from pyengine.tables.requests import Listing, listing

SAMPLE_ROWS = 24
SAMPLE_LENGTH = 60


class Pin(TypedDict):
    id: str
    title: NotRequired[str]
    rows: NotRequired[list[str]]
    """A sample of their texts. A new pin has none yet."""
    neighbours: NotRequired[int]
    """How many tables its page had."""


class PinsRequest(TypedDict):
    pins: list[Pin]


class FoundPin(TypedDict):
    pin: Pin
    """To be stored in place of the one that was sent."""
    roller: Listing | None
    """None if the table has gone."""


def pins(book: Book, request: PinsRequest) -> list[FoundPin]:
    finder = Finder(book)
    return [finder.find(pin) for pin in request["pins"]]


def row_texts(roller: Roller) -> list[str]:
    return list(dict.fromkeys(row["text"][:SAMPLE_LENGTH] for row in roller["rows"]))


class Finder:
    def __init__(self, book: Book) -> None:
        self.book = book
        self.rollers = {roller["id"]: (table, roller) for table in book.data["tables"] for roller in table["rollers"]}
        self.tables_in = Counter(table["file"] for table in book.data["tables"])
        self.holders: dict[str, list[str]] = defaultdict(list)
        """The rollers that have each row, listed when a table is first missed."""

    def find(self, pin: Pin) -> FoundPin:
        id = pin["id"] if self.is_unchanged(pin) else self.most_alike(pin) or self.rewritten(pin)
        if id is None:
            return {"pin": pin, "roller": None}
        table, roller = self.rollers[id]
        return {"pin": self.pin_for(table, roller), "roller": listing(table, roller)}

    def pin_for(self, table: Table, roller: Roller) -> Pin:
        texts = row_texts(roller)
        sample = texts[:: -(-len(texts) // SAMPLE_ROWS) or 1]
        title = self.book.title_of(roller["id"])
        return Pin(id=roller["id"], title=title, rows=sample, neighbours=self.tables_in[table["file"]])

    def is_unchanged(self, pin: Pin) -> bool:
        return pin["id"] in self.rollers and set(pin.get("rows", ())) <= set(row_texts(self.rollers[pin["id"]][1]))

    def most_alike(self, pin: Pin) -> str | None:
        """The roller that has most of the pin's rows, if that is more than half of them."""
        if not self.holders:
            for id, (_, roller) in self.rollers.items():
                for text in row_texts(roller):
                    self.holders[text].append(id)
        rows = pin.get("rows", [])
        shared = Counter(id for text in rows for id in self.holders.get(text, ()))
        alike = [id for id in shared if shared[id] * 2 > len(rows)]
        page = pin["id"].partition("#")[0]

        def likeness(id: str) -> tuple[int, ...]:
            return shared[id], id == pin["id"], self.book.title_of(id) == pin["title"], id.startswith(f"{page}#")

        return max(alike, key=likeness, default=None)

    def rewritten(self, pin: Pin) -> str | None:
        """The same id is the same table with new rows, unless its page has gained or lost a table."""
        same_place = (
            pin["id"] in self.rollers and self.tables_in[self.rollers[pin["id"]][0]["file"]] == pin["neighbours"]
        )
        return pin["id"] if same_place else None
