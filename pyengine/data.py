"""The plain data that a build hands to the engine, and that the engine hands to a page."""

from typing import Any, NotRequired, TypedDict

POOL_SIZE = "dice"
"""The name that counts a pool's dice, as in "(dice)d6kh1". It is asked for at every roll."""


class DicePart(TypedDict):
    """Dice inside a result."""

    dice: str
    text: str
    """The words that stand in the page. Empty for a `dice:` span, whose value takes its place."""
    outcomes: NotRequired[list["Outcome"]]
    """A table within a result, "1d6. 1-2: ear, 3-6: nose", all of which is then `text`."""
    unrolled: NotRequired[bool]
    """They describe a thing, as in "Sword (d8)", so they stay as written."""
    bracketed: NotRequired[bool]
    """They are one term of a longer sum, as in "EDL + 1d6", and must not be taken for all of it."""
    alias: NotRequired[str]
    """In a sentence, the first part with an alias is rolled, and later ones repeat its result."""
    article: NotRequired[bool]
    """The text before it ends in an English "a" or "an", which must suit the result."""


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
    alias: NotRequired[str]
    article: NotRequired[bool]
    """As for dice."""


Part = str | DicePart | TablePart


class Outcome(TypedDict):
    min: int
    max: int
    parts: list[Part]


class RollerRow(TypedDict):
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
    also: NotRequired[list[list[int]]]
    """Further ranges that land here, each as its lowest and highest total."""
    natural: NotRequired[list[int]]
    """Faces that give this row whatever the total: [20], or [6, 6]. Its `min` and `max` then find nothing."""
    apply: NotRequired[str]
    """The system that applies the row's effects."""
    url: NotRequired[str]
    """The page that the row names."""


class Roller(TypedDict):
    id: str
    dice: str
    """Normalised: "2d6", "1d100", "d66"; or "card"."""
    column: str | None
    rows: list[RollerRow]
    line: NotRequired[int]
    """Of its own header, where that is not the table's."""
    random_row: NotRequired[bool]
    """The book names no dice: each row is equally likely, on 1dN."""
    offered: NotRequired[bool]
    """The numbers fit the dice, but nothing says to roll."""
    variant: NotRequired[bool]
    """The other way to roll a table's columns: one of them alone, or all together."""
    each: NotRequired[bool]
    """The dice are thrown once for each row, which comes up if they land in its range."""
    move: NotRequired[bool]
    """Its rows are the outcomes of a move. A total that has none is a miss."""
    sentence: NotRequired[bool]
    """Its rows are sentences with tables in them. With one row, its dice are "1"."""


def is_sure(roller: Roller) -> bool:
    """Whether the book says to roll it in this way."""
    return not (roller.get("random_row") or roller.get("offered") or roller.get("variant"))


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
    lookup: NotRequired[bool]
    """A random row of it would mean nothing, so none is offered."""


class Walkthrough(TypedDict):
    """A `<!-- play: ... -->` marker."""

    name: str
    """A system ("town-phase"), one of its actions ("town-phase/haggle"), or an id like a table's for numbered steps."""
    title: str
    file: str
    line: int
    url: str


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
    names: NotRequired[list[str]]
    """The labels of the trackers and sheet fields that a roll may name."""
    procedures: NotRequired[list[Any]]
    """What `pyengine.procedures` plays."""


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


class Piece(TypedDict):
    """A stretch of a result's text."""

    text: str
    dice: NotRequired[str]
    """Dice that were left unrolled."""
    url: NotRequired[str]
    part: NotRequired[int]
    """In a sentence, which of its rolls gave these words."""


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
    terms: NotRequired[list[int | str]]
    """The whole sum, where it is more than dice. A number is that many of the `faces`: 2d6+STR is [2, "+", "1 STR"]."""
    roller: NotRequired[str]
    title: NotRequired[str]
    url: NotRequired[str]
    row: NotRequired[int | None]
    """An index into the roller's rows; None when the throw fell into a gap."""
    rows: NotRequired[list[int]]
    """Where the dice are thrown for each row, those that came up."""
    name: NotRequired[str]
    apply: NotRequired[str]
    """The system that applies the row's effects."""
    effect_rows: NotRequired[list[int]]
    """Which of `rows` have effects."""
    pieces: NotRequired[list["Piece"]]
    """The text, where parts of it can be tapped."""
    sentence: NotRequired[bool]
    """The text says it all, and the rolls in `then` are only its working."""
    part: NotRequired[int]
    """In a sentence, which of its parts this was rolled for."""
    move: NotRequired[bool]
    yes: NotRequired[bool]
    """Whether a chance such as 2-in-6 came up."""
    shuffled: NotRequired[bool]
    """The discards were shuffled back in before this card was drawn."""
    clamped: NotRequired[bool]
    inline: NotRequired[bool]
    """The text of the result that led to it already accounts for it."""
    warning: NotRequired[str]
    """Something to tell the player: the deck was shuffled, or the notation is probably not what was meant."""
