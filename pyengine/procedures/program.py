"""Procedures in Markdown as plain data: what the build compiles, and the interpreter plays.

A `key` is a name as `pyengine.dice.name_key` folds it. A `name` is as the author declared it.
"""

from typing import Literal, NotRequired, TypedDict

from pyengine.data import DicePart, TablePart

MAIN_GAME = "book"
"""The system that a book's procedures share. A game that the author names is "book:NAME"."""

Kind = Literal["number", "clock", "switch", "text", "list", "derived"]


class Source(TypedDict):
    """Where a value comes from: the right side of `=`, or one side of a comparison."""

    kind: Literal["dice", "text", "name", "switch", "table", "pick", "ask"]
    text: str
    """The dice, the words, the name of a text, "yes" or "no", or the name of a table."""
    names: NotRequired[list[str]]
    """The keys that the dice use."""
    rollers: NotRequired[list[str]]
    """Several are the columns to choose from."""
    count: NotRequired["Source"]
    """The dice that open an entry, as in `Gear += 1d4 torches`."""
    entries: NotRequired[list[str]]
    """The words, where commas part them into several."""


class Joined(TypedDict):
    test: Literal["and", "or", "not"]
    of: list["Condition"]


class Comparison(TypedDict):
    test: Literal["=", "!=", "<", "<=", ">", ">=", "in"]
    left: Source
    right: Source


class Has(TypedDict):
    """A list has an entry, a text has a word, or a named roll shows some faces."""

    test: Literal["has"]
    name: str
    entry: Source


class Holds(TypedDict):
    """A bare name: yes, not 0, or not empty."""

    test: Literal["holds"]
    name: str


class Ask(TypedDict):
    """A question in quotes, to which the player says yes or no."""

    test: Literal["ask"]
    question: str


Condition = Joined | Comparison | Has | Holds | Ask


class Duration(TypedDict):
    count: Source
    tracker: str
    unit: str
    """Its name as the mechanic has it, which may be a plural."""


class Change(TypedDict):
    op: Literal["change"]
    name: str
    sign: Literal["=", "+=", "-="]
    source: Source
    kind: Kind
    let: NotRequired[bool]
    lasts: NotRequired[Duration]
    kept: NotRequired[bool]
    """A `When` looks at its total."""


class If(TypedDict):
    op: Literal["if"]
    condition: Condition
    otherwise: NotRequired["Item"]
    """What follows an `else` in the same item."""


class Else(TypedDict):
    op: Literal["else"]
    condition: NotRequired[Condition]
    otherwise: NotRequired["Item"]


class Keyword(TypedDict):
    op: Literal["choose", "for each", "secretly", "stop"]


class Roll(TypedDict):
    """Dice or a table that the prose names, or `roll 1d6+Luck on [Finds]`."""

    op: Literal["roll"]
    part: DicePart | TablePart
    columns: NotRequired[list[str]]
    kept: NotRequired[bool]


class Broken(TypedDict):
    """A mechanic with a fault. Play stops here with the message, since going on would give a wrong result."""

    op: Literal["broken"]
    text: str
    message: str


Mechanic = Change | If | Else | Keyword | Roll | Broken
"""What one code span says."""

Words = list[str | Mechanic]
"""A stretch of a rule, whose mechanics are put into the book's language when it is shown."""


class Say(TypedDict):
    op: Literal["say"]
    words: Words


class Call(TypedDict):
    op: Literal["call"]
    procedure: str


class Link(TypedDict):
    """A link to a step: a "go" is followed, and an "offer" is a button at the end of the step."""

    op: Literal["go", "offer"]
    step: int
    text: str


class Outcome(TypedDict):
    label: str
    ranges: list[tuple[int | None, int | None]]
    """None is an open end. With no ranges, it takes every total that is left."""
    item: "Item"


class Outcomes(TypedDict):
    op: Literal["outcomes"]
    roll: int
    """Which instruction of this item gives the total."""
    outcomes: list[Outcome]


class When(TypedDict):
    """What a sentence such as "On a 1, a monster comes" does, if the last roll that was kept came to that."""

    op: Literal["when"]
    ranges: list[tuple[int | None, int | None]]
    item: "Item"


class Alternative(TypedDict):
    label: Words
    note: Words
    item: "Item"


class Options(TypedDict):
    op: Literal["options"]
    options: list[Alternative]


class Bullets(TypedDict):
    op: Literal["bullets"]
    items: list["Item"]


Instruction = Mechanic | Say | Call | Link | Outcomes | When | Options | Bullets


class Item(TypedDict):
    """A step, a bullet or a row. An `if`, a `for each` or a `secretly` governs all the instructions after it."""

    id: str
    """A checksum of its text. Answers and a game's place are saved under it, so they follow a step that moves."""
    code: list[Instruction]


class Procedure(TypedDict):
    id: str
    title: str
    group: str
    """The title of its page."""
    file: str
    line: int
    url: str
    waits: bool
    """A plain list, which waits for a tap at each step."""
    steps: list[Item]


class Field(TypedDict):
    """A tracker, or a field of the sheet."""

    name: str
    on_sheet: bool
    kind: Kind
    low: int | None
    high: int | None
    cap: NotRequired[str]
    """The key of the number that it cannot pass, as in "0-Max HP"."""
    secret: bool
    start: Source | None
    """For a derived field, its formula."""
    trigger: NotRequired[Item]
    """What happens when it reaches 0, or fills."""


class Game(TypedDict):
    name: str
    fields: dict[str, Field]
    """By key."""
    secrets: bool
    """Whether it has anything to hide from the player view."""
    procedures: list[Procedure]
    rows: dict[str, dict[str, Item]]
    """What rows do, by roller and by the row's index."""


def is_markdown_game(name: str) -> bool:
    """Whether a system, or a "system/action", is one that procedures in Markdown make."""
    return name.partition("/")[0].partition(":")[0] == MAIN_GAME
