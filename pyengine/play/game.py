"""A game as it is saved. The journal and the undo steps are kept beside it, so a tap never reads them."""

from typing import Any, Literal, NotRequired, TypedDict

from pyengine.cup import Face, Thrown
from pyengine.data import Result

FORMAT = 1

Path = list[str | int]
Faces = dict[str, list[Thrown]]
"""Faces, by the request that they answered: who, in which action, at which question."""


class Answer(TypedDict):
    question: str
    terms: str
    """What the player was shown: an option's price and chance, or a throw's total and row."""
    value: NotRequired[int | str]
    override: NotRequired[bool]
    thrown: NotRequired[list[Thrown]]


class Pending(TypedDict):
    """An action in flight."""

    action: str
    answers: list[Answer]
    faces: list[Face]
    """Real dice entered so far, for a throw that needs more."""


class State(TypedDict):
    """All that undo restores."""

    world: dict[str, Any]
    party: list[dict[str, Any]]
    pending: dict[str, Pending]
    """By character id."""


class Game(TypedDict):
    format: int
    system: str
    version: int
    state: State
    active: int
    kept: Faces
    """Faces that were undone. They answer the same request again."""
    real_dice: bool
    player_view: bool
    entries: int
    """How many the journal holds."""
    steps: tuple[int, int, int]
    """Undo goes back as far as the first; the game stands after the second; redo goes on to the third."""
    just_rolled: bool


class JournalLine(TypedDict):
    kind: Literal["roll", "choice", "effect", "note"]
    title: NotRequired[str]
    text: NotRequired[str]
    result: NotRequired[Result]
    secret: NotRequired[bool]


class Entry(TypedDict):
    """One action, note or table roll in the journal."""

    number: int
    at: str
    who: str
    title: str
    url: str
    lines: list[JournalLine]
    undone: bool


class UndoStep(TypedDict):
    number: int
    title: str
    who: int
    tap: dict[str, Any]
    patch: list[tuple[Path, Any]]
    """The values that stood at these places on the other side of this step."""
    thrown: Faces
    returned: Faces
    entries: list[int]
