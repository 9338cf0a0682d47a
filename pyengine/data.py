"""The plain data that a build hands to the engine, and that the engine hands to a page."""

from typing import NotRequired, TypedDict


class DicePart(TypedDict):
    """Dice inside a result."""

    dice: str
    text: str
    """The words that stand in the page. Empty for a `dice:` span, whose value takes its place."""
    outcomes: NotRequired[list["Outcome"]]
    """A table within a result, "1d6. 1-2: ear, 3-6: nose", all of which is then `text`."""


class TablePart(TypedDict):
    """A roll on a table inside a result. "Roll twice" points at its own roller, with a count of 2."""

    roller: str
    text: str
    count: NotRequired[str]
    """How many rolls, as a number or dice."""
    dice: NotRequired[str]
    """Dice to use in place of the roller's own."""
    distinct: NotRequired[bool]
    """No row comes up twice."""
    ignoring: NotRequired[bool]
    """ "Roll twice, ignoring this result": if the row that asks comes up, the dice are thrown again."""


Part = str | DicePart | TablePart


class Outcome(TypedDict):
    min: int
    max: int
    parts: list[Part]


class Row(TypedDict):
    min: int | None
    max: int | None
    """None is an open end."""
    text: str
    name: str
    """The first bold phrase, else the first result cell."""
    line: int
    at: int
    """Which row of the table's `cells` this is."""
    parts: NotRequired[list[Part]]
    """The text in pieces, where it holds dice or leads to tables."""
    cards: NotRequired[list[str]]
    """On a card roller, the cards that land here, such as "AS" and "10H"; `min` and `max` are then None."""


class Roller(TypedDict):
    id: str
    dice: str
    """Normalised: "2d6", "1d100", "d66"; or "card"."""
    column: str | None
    rows: list[Row]
    line: NotRequired[int]
    """Of its own header, where that is not the table's."""
    random_row: NotRequired[bool]
    """The book names no dice: each row is equally likely, on 1dN."""


class Table(TypedDict):
    id: str
    """The page's path and the nearest heading's slug. The first roller has the same id."""
    title: str
    file: str
    line: int
    url: str
    """Where it stands, from the site's root."""
    headers: list[str]
    cells: list[list[str]]
    """The body, as plain text."""
    names: list[str]
    """The name of each row of `cells`."""
    rollers: list[Roller]


class Branch(TypedDict):
    text: str
    step: int
    """An index into the walkthrough's steps."""


class Step(TypedDict):
    parts: list[Part]
    branches: list[Branch]


class Walkthrough(TypedDict):
    """A `<!-- play: ... -->` marker."""

    name: str
    """A system ("town-phase"), one of its actions ("town-phase/haggle"), or an id like a table's for numbered steps."""
    title: str
    file: str
    line: int
    url: str
    steps: NotRequired[list[Step]]


class BookData(TypedDict):
    tables: list[Table]
    walkthroughs: list[Walkthrough]
    links: dict[str, str]
    """The url of each heading that a system names as a rule, by its id."""
    systems: dict[str, str]
    """The module that holds each system, by the system's name."""
    words: NotRequired[dict[str, str]]
    """The book's own wording of what the walkthrough machinery says, by the English."""
    games: NotRequired[dict[str, dict[str, str]]]
    """The files of prepared games, by system and by name."""


class Die(TypedDict):
    kind: str
    """ "d6", "d100", "dF" or "card"."""
    face: int | str
    value: NotRequired[int]
    """What it counts as, where a floor, a cap or a penetrating explosion changed that."""
    dropped: NotRequired[bool]
    """Not kept, or thrown again."""
    exploded: NotRequired[bool]
    success: NotRequired[bool]
    """In a pool: true for a success, false for a face that takes one away."""


class Result(TypedDict):
    """One throw, and on a table the row that it found and every roll that the row led to."""

    dice: str
    faces: list[Die]
    modifiers: list[tuple[str, int]]
    total: int | float
    """After the modifiers, before clamping."""
    text: str
    """The row's words, with its dice and `dice:` spans filled in."""
    then: list["Result"]
    roller: NotRequired[str]
    title: NotRequired[str]
    url: NotRequired[str]
    row: NotRequired[int | None]
    """An index into the roller's rows; None when the throw fell into a gap."""
    name: NotRequired[str]
    clamped: NotRequired[bool]
    inline: NotRequired[bool]
    """The text of the result that led to it already accounts for it."""
    warning: NotRequired[str]
    """Something to tell the player: the deck was shuffled, or the notation is probably not what was meant."""
