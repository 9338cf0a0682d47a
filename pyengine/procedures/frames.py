"""Where the interpreter stands, how it asks from there, and the limits on one tap."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TypeVar
from zlib import crc32

from pyengine import limits
from pyengine.cup import Cup
from pyengine.data import Result
from pyengine.errors import LimitError
from pyengine.play.questions import Asking, Throw
from pyengine.procedures.program import Link
from pyengine.procedures.state import Hero, Play, Value
from pyengine.procedures.values import Values
from pyengine.tables.results import all_results, row_indexes

T = TypeVar("T")
MOST = {"steps": 1_000, "mechanics": 20_000, "table rolls": limits.TABLE_ROLLS, "dice": limits.TAP_DICE}


@dataclass
class Locals:
    """What `let` has named."""

    values: dict[str, Value] = field(default_factory=dict)
    faces: dict[str, list[int]] = field(default_factory=dict)
    total: int | None = None
    """Of the roll that "On a 1" speaks of."""


@dataclass
class Work:
    """What an action has done since it last asked a player."""

    done: Counter[str] = field(default_factory=Counter)
    asked: bool = False


@dataclass(frozen=True)
class Frame:
    values: Values
    place: str
    """The file and line of what is played, for errors."""
    title: str
    """Of the rolls in its prose."""
    locals: Locals = field(default_factory=Locals)
    offers: list[Link] = field(default_factory=list)
    """The links that the present step will offer as buttons."""
    work: Work = field(default_factory=Work)
    at: str = ""
    """A checksum of the way here. It is the id of a question, so an answer never goes to another."""
    depth: int = 0

    @property
    def play(self) -> Play:
        return self.values.play

    @property
    def whose(self) -> str:
        """The character that a question is for, unless she is the one on screen."""
        return "" if self.values.hero is self.play.me else self.values.hero.name

    def inside(self, id: object) -> "Frame":
        at = f"{crc32(f'{self.at}/{id}'.encode(errors='replace')):x}"
        return Frame(self.values, self.place, self.title, self.locals, self.offers, self.work, at, self.depth)

    def for_hero(self, hero: Hero) -> "Frame":
        return replace(self.inside(hero.id), values=self.values.of(hero))

    def deeper(self, id: str, title: str) -> "Frame":
        """For a procedure, a row or a fourth column, each of which has names of its own."""
        if self.depth >= limits.TABLES_DEEP:
            raise self._past(f"one tap may go at most {limits.TABLES_DEEP} tables or procedures deep")
        return replace(self.inside(id), title=title, locals=Locals(), offers=[], depth=self.depth + 1)

    def count(self, what: str, number: int = 1) -> None:
        self.work.done[what] += number
        if self.work.done[what] > MOST[what]:
            raise self._past(f"one tap may take at most {MOST[what]:,} {what}")

    def ask(self, question: Asking[T]) -> Asking[T]:
        with self.play.question_id(self.at):
            answer = yield from question
        self.work.done.clear()
        self.work.asked = True
        return answer

    def throw(self, title: str, dice: str, throw: Callable[[Cup], list[Result]]) -> Asking[list[Result]]:
        with self.play.question_id(self.at):
            results: list[Result] = yield Throw(title, dice, throw)
        for result in (every := all_results(results)):
            self.count("dice", len(result["faces"]))
        self.count("table rolls", sum("roller" in result for result in every))
        return results

    def _past(self, limit: str) -> LimitError:
        return LimitError(f"{self.place}: {limit}; give the loop a way out, or a choice")


def rows_in(results: list[Result]) -> list[tuple[str, int]]:
    """The rows that came up, each as its roller and its index."""
    return [(result["roller"], row) for result in all_results(results) for row in row_indexes(result)]
