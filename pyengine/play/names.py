"""Names as players type them."""

from collections.abc import Iterable
from typing import Any, TypeVar

from pyengine.dice import name_key
from pyengine.tables import Book

T = TypeVar("T")


def same_name(one: str, other: str) -> bool:
    """Whatever their case, spaces and hyphens: "EDL-3" is "edl 3" and "EDL3"."""
    return _loose(one) == _loose(other)


def _loose(name: str) -> str:
    return name_key(name).replace(" ", "") or name


def find_name(typed: str, names: Iterable[str]) -> str | None:
    """The one of `names` that was meant."""
    names = list(names)
    return typed if typed in names else next((name for name in names if same_name(name, typed)), None)


def find_named(typed: str, records: Iterable[T]) -> T | None:
    """The first of `records` whose name was meant."""
    return next((each for each in records if same_name(each.name, typed)), None)  # type: ignore[attr-defined]


def name_among(record: Any, records: Iterable[Any]) -> str:
    """A record's name, which is "Ash (2)" for the second of two that are called Ash."""
    namesakes = [each for each in records if each.name == record.name]
    return numbered(record.name, next((at for at, each in enumerate(namesakes, 1) if each is record), 1))


def default_name(book: Book, id: int) -> str:
    """What a character is called until she is named."""
    return book.translate("Character {number}", number=id)


def numbered(name: str, number: int) -> str:
    return name if number == 1 else f"{name} ({number})"
