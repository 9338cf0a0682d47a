"""The kinds of panel and field. A system describes its state with these, and the page draws them.

What is `secret` is left out for players. What is marked `glance` also stays in view at the top of a phone.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from pyengine.play.actions import Action
from pyengine.play.records import MOST


class Line(NamedTuple):
    label: str
    value: int | str = ""
    note: str = ""
    secret: bool = False
    glance: bool = False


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
    glance: bool = False


class Meter(NamedTuple):
    """A bar, for amounts too large to count in segments."""

    title: str
    value: int
    most: int
    note: str = ""
    secret: bool = False
    glance: bool = False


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


class Field(NamedTuple):
    """One value on a character sheet, or one of a game's trackers. With no `change`, it can only be read."""

    label: str
    value: Any
    change: Callable[[Any], object] | None = None
    form: str = ""
    """One of "number", "words", "switch", "pick", "names", "open" and "fixed". It is guessed from the value."""
    low: int = -MOST
    high: int = MOST
    usual: int = 0
    choices: Sequence[str | int] = ()
    roll: str | Action | None = None
    """What a tap on the number does: dice to roll, an action to start, or with "" nothing. None opens the tray."""
    group: str = ""
    note: str = ""
    secret: bool = False
    clock: int = 0
    path: Sequence[str | int] = ()
    """Where the editor opens, for a value that is too deep for a sheet."""
