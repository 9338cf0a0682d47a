"""What a game of Markdown procedures saves. Values go by their names' keys, so the book may list them in any order."""

from dataclasses import dataclass

import pyengine
from pyengine import Character, labelled

Value = int | bool | str | list[str]


@dataclass
class Timer:
    """A change that is taken back when a tracker has risen far enough."""

    text: str
    who: int
    """The character whose procedure made it."""
    key: str
    sign: str
    undo: Value
    """The amount or the entry that was added or taken; or, after `=`, the value that stood before."""
    tracker: str
    left: int


@dataclass
class World:
    values: dict[str, Value] = labelled({}, hidden=True)
    timers: list[Timer] = labelled([], hidden=True)
    names: dict[str, int] = labelled({})
    """What a plain list has asked for: the names in its dice that the book does not declare."""
    discards: list[str] = labelled([], hidden=True)
    procedure: str = labelled("", hidden=True)
    step: int = labelled(0, hidden=True)
    """From 1, while `procedure` is played. A game saved by 0.2.0 keeps its place here."""
    played: dict[str, list[str]] = labelled({}, hidden=True)
    """The ids of each started procedure's steps, by which it is found again under another heading."""


@dataclass
class Hero(Character):
    values: dict[str, Value] = labelled({}, hidden=True)


Play = pyengine.Play[World, Hero]
