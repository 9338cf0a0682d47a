"""What an action can wait for."""

import re
from collections import Counter
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from types import GeneratorType
from typing import Any, Generic, NamedTuple, TypeVar

from pyengine.cup import Cup
from pyengine.data import Result
from pyengine.errors import BookError, InputError
from pyengine.play.names import find_name, numbered
from pyengine.play.records import Character, Record

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)
LONGEST_TEXT = 10_000


@dataclass
class Option(Generic[T_co]):
    """One answer to a choice. If its price or chance changes while the action waits, it is asked again."""

    label: str
    value: T_co
    note: str = ""
    price: str = ""
    chance: Fraction | None = None
    closed: str = ""
    """Why it cannot be chosen. The GM can still allow it."""
    main: bool = False
    """The usual answer, drawn as the big button."""
    quiet: bool = False
    """Left out of the journal, as suits "+1 helper" in a loop."""
    cost: int = 0
    """In a basket, the points that it takes."""
    group: str = ""
    """Options of a group stand together. A basket takes one of each group at most."""
    id: str = ""
    """What is saved, if the label may change. A record or a character goes by its own id."""
    picked: bool | None = None
    gm: bool = False
    """Players see it, and only the GM can choose it."""


class Reply(NamedTuple):
    """An accepted answer."""

    value: Any
    text: str
    """For the journal."""
    terms: str = ""
    """The price and chance that were shown."""
    overruled: str = ""
    """Why the option was closed, if the GM allowed it."""


@dataclass
class Question:
    title: str
    text: str

    def accept(self, answer: object, override: bool) -> Reply:
        raise NotImplementedError

    def describe(self) -> dict[str, Any]:
        raise NotImplementedError


@dataclass
class Choice(Question):
    options: dict[str, Option[Any]]
    points: tuple[int, int] | None = None
    """In a basket: the points spent, and the points to spend."""

    @classmethod
    def of(
        cls, title: str, text: str, options: Iterable[Option[Any]], points: tuple[int, int] | None = None
    ) -> "Choice":
        seen: Counter[str] = Counter()
        records: Counter[tuple[str, str]] = Counter()
        named = {}
        for option in map(identified, options):
            if option.id.startswith("#"):
                records[option.group, option.label] += 1
                option = replace(option, label=numbered(option.label, records[option.group, option.label]))
            name = option.id or option.label
            seen[name] += 1
            named[name if seen[name] == 1 else f"{name} #{seen[name]}"] = option
        if not named:
            raise BookError(f'"{title}" has no options; offer at least one')
        return cls(title, text, named, points)

    def accept(self, answer: object, override: bool) -> Reply:
        option = self.options[self.option_id(answer)]
        if option.closed and not override:
            raise InputError(f'"{option.label}" is closed: {option.closed}')
        terms = ", ".join(filter(None, [option.price, percent(option.chance)]))
        text = f"{option.label} ({terms})" if terms else option.label
        return Reply(option.value, "" if option.quiet else text, terms, option.closed)

    def for_players(self, why: str) -> "Choice":
        """With the GM's options closed."""
        options = {name: replace(each, closed=why) if each.gm else each for name, each in self.options.items()}
        return replace(self, options=options)

    def option_id(self, answer: object) -> str:
        """An answer is an option's id or its label.

        Format 1 saved a label without its closing brackets, and the second "Plate (3D)" as "Plate #2".
        """
        if isinstance(answer, str) and answer in self.options:
            return answer
        found = [name for name, option in self.options.items() if option.label == answer]
        if not found and (old := re.fullmatch(r"(.*?)(?: #([1-9]\d{0,5}))?", str(answer))):
            bare = {name: re.sub(r" \([^()]*\)$", "", option.label) for name, option in self.options.items()}
            found = [name for name, label in bare.items() if label == old[1]][int(old[2] or 1) - 1 :]
        if not found:
            raise InputError(f'"{answer}" is not on offer')
        return found[0]

    def describe(self) -> dict[str, Any]:
        options = [
            {
                "id": name,
                "label": option.label,
                "note": option.note,
                "price": option.price,
                "chance": percent(option.chance),
                "exactly": "" if option.chance is None else str(option.chance),
                "closed": option.closed,
                "main": option.main,
                "group": option.group,
                "picked": option.picked,
            }
            for name, option in self.options.items()
        ]
        return {"kind": "choice", "options": options, "points": self.points}


@dataclass
class Number(Question):
    low: int
    high: int
    usual: int
    step: int = 1

    def accept(self, answer: object, override: bool) -> Reply:
        if type(answer) is not int or not self.low <= answer <= self.high:
            raise InputError(f"{self.title} takes a whole number from {self.low:,} to {self.high:,}")
        return Reply(answer, f"{answer:,}")

    def describe(self) -> dict[str, Any]:
        return {"kind": "number", "low": self.low, "high": self.high, "usual": self.usual, "step": self.step}


@dataclass
class Words(Question):
    usual: str
    ideas: list[str]
    optional: bool

    def accept(self, answer: object, override: bool) -> Reply:
        text = words(answer) or self.usual
        text = find_name(text, self.ideas) or text
        if not text and not self.optional:
            raise InputError(f"{self.title} needs a word or two")
        return Reply(text, text)

    def describe(self) -> dict[str, Any]:
        return {"kind": "words", "usual": self.usual, "ideas": self.ideas, "optional": self.optional}


@dataclass
class Throw(Question):
    """Dice or cards. Its answer comes from a cup."""

    throw: Callable[[Cup], list[Result]]


@dataclass
class Dependency(Question):
    """A value that an action depends on. It is saved among the answers, unasked, and compared at each replay."""

    value: str


Asking = Generator[Question, Any, T]
"""The type of a helper that asks questions and returns a `T`."""


def options_for(records: Iterable[T]) -> list[Option[T]]:
    """One for each record or character, labelled with its name."""
    return [Option(each.name, each) for each in records]  # type: ignore[attr-defined]


def result_of(returned: object) -> Asking[Any]:
    """What a function gives that may or may not ask questions."""
    return (yield from returned) if isinstance(returned, GeneratorType) else returned


def identified(option: Option[T]) -> Option[T]:
    if option.id or not isinstance(option.value, Record | Character):
        return option
    return replace(option, id=f"#{option.value.id}")


def words(answer: object) -> str:
    if not isinstance(answer, str):
        raise InputError("this takes text")
    if len(answer) > LONGEST_TEXT:
        raise InputError(f"this text is past the limit of {LONGEST_TEXT:,} characters; shorten it")
    return answer.strip()


def percent(chance: Fraction | None) -> str:
    """Never rounds a real risk to 0% or 100%."""
    if chance is None:
        return ""
    rounded = round(chance * 100)
    if 0 < chance < 1 and rounded in (0, 100):
        return "<1%" if rounded == 0 else ">99%"
    return f"{rounded}%"
