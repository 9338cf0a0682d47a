"""A game as it is saved. The journal and the undo steps are kept beside it, so a tap never reads them."""

from typing import Any, Literal, NotRequired, TypedDict

from pyengine.cup import Face, Thrown
from pyengine.data import Result

FORMAT = 2

Path = list[str | int]
Faces = dict[str, list[Thrown]]
"""Faces, by the request that they answered: who, in which action, at which question."""


class Answer(TypedDict):
    question: str
    """Its title."""
    id: NotRequired[str]
    """Identifies the question if its title changes: an author's id, or the title with its names left out."""
    subject: NotRequired[str]
    """Whom or what it was about. An answer of format 1 has none."""
    terms: str
    """What the player was shown: an option's price and chance, or a throw's total and row."""
    value: NotRequired[int | str]
    override: NotRequired[bool]
    thrown: NotRequired[list[Thrown]]
    real: NotRequired[bool]


class Call(TypedDict):
    """An action to run, with its arguments."""

    action: str
    given: NotRequired[dict[str, Any]]
    origin: NotRequired[str]
    """For a step, the action that led to it."""


class Pending(Call):
    """An action in flight."""

    answers: list[Answer]
    faces: list[Face]
    """Real dice entered so far, for a throw that needs more."""
    asking: NotRequired[str]
    """The question that it was left at."""
    seed: NotRequired[str]
    """The start of the ids of whatever it creates."""
    queue: NotRequired[list[Call]]
    for_gm: NotRequired[bool]
    """Only the GM can answer that question."""


class State(TypedDict):
    """All that undo restores."""

    world: dict[str, Any]
    party: list[dict[str, Any]]
    pending: dict[str, Pending]
    """By character id."""
    last_character: NotRequired[int]
    """The highest id ever given to a character, so that none is given twice."""


class Earlier(TypedDict):
    """The state as it was before a migration. The undo steps of that time still describe this shape."""

    format: int
    version: int
    seed: str
    state: str


class Game(TypedDict):
    format: int
    system: str
    version: int
    state: State
    kept: Faces
    """Faces that were undone. They answer the same request again."""
    entries: int
    """How many the journal holds."""
    steps: tuple[int, int, int]
    """Step numbers: the earliest state that Undo reaches, the present one, and the latest that Redo reaches."""
    just_rolled: bool
    last_actor: int
    """The character who took the last step."""
    by_players: list[tuple[int, str]]
    """Which of the latest steps players took, and from which seat."""
    earlier: list[Earlier]


class Settings(TypedDict, total=False):
    """What a device keeps of its viewer."""

    who: int
    real_dice: bool
    player_view: bool


class Edit(TypedDict):
    """A value that was changed by hand, in words."""

    key: str
    label: str
    before: str
    after: str
    kind: NotRequired[Literal["added", "removed"]]
    """For an entry of a list, whose name is then `after`."""


class JournalLine(TypedDict):
    kind: Literal["roll", "choice", "effect", "note"]
    title: NotRequired[str]
    text: NotRequired[str]
    result: NotRequired[Result]
    secret: NotRequired[bool]
    real: NotRequired[bool]
    edit: NotRequired[Edit]


class Entry(TypedDict):
    """One action, note or table roll in the journal."""

    number: int
    at: str
    who: str
    title: str
    url: str
    lines: list[JournalLine]
    undone: bool
    when: NotRequired[str]
    """The game's own day, month or visit."""


class UndoStep(TypedDict):
    number: int
    title: str
    who: int
    tap: dict[str, Any]
    patch: list[tuple[Path, Any]]
    """The values at these paths before the step or, once it is undone, after it."""
    thrown: Faces
    returned: Faces
    """The faces that the step put back into `kept`, as Cancel does."""
    entries: list[int]
    version: NotRequired[int]
    """Of the system, when the step was taken. A step of format 1 has neither this nor what follows."""
    seed: NotRequired[str]
    real_dice: NotRequired[bool]
