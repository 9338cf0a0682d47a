"""The vocabulary of a screen. A system describes its state with these, and one set of components draws them.

A `secret` panel is left out of the player view.
"""

from collections.abc import Sequence
from typing import NamedTuple


class Line(NamedTuple):
    label: str
    value: int | str = ""
    note: str = ""


class Ledger(NamedTuple):
    """Lines with a value each: a bill, a purse, a calendar."""

    title: str
    lines: Sequence[Line]
    total: Line | None = None
    secret: bool = False


class Clock(NamedTuple):
    """A circle of `size` segments."""

    title: str
    filled: int
    size: int
    note: str = ""
    alert: bool = False
    secret: bool = False


class Meter(NamedTuple):
    """A bar, for amounts too large to count in segments."""

    title: str
    value: int
    most: int
    note: str = ""
    secret: bool = False


class Cards(NamedTuple):
    """Playing cards, by their codes."""

    title: str
    cards: Sequence[str]
    note: str = ""
    secret: bool = False


class Due(NamedTuple):
    """Something that must not be missed. It stands at the top of the screen, and in the recap."""

    text: str
    alert: bool = False
    secret: bool = False


Panel = Ledger | Clock | Meter | Cards | Due
