"""The interpreter's stack frame: its position, its `let` values, its questions, and the limits on one tap."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from pyengine import limits
from pyengine.checksums import checksum
from pyengine.cup import Cup
from pyengine.data import Result
from pyengine.dice import name_key
from pyengine.errors import LimitError
from pyengine.play.questions import Asking, Throw, result_of
from pyengine.play.records import load
from pyengine.procedures.program import Link, Mechanic, Words
from pyengine.procedures.state import Hero, Play, Value
from pyengine.procedures.values import Values
from pyengine.procedures.wording import in_words
from pyengine.tables.results import all_results, row_indexes

T = TypeVar("T")
Log = list[tuple[str, Any]]
"""The result of each finished part of a step, in order, under the id of its place. It is saved, so it is plain data."""
Rows = list[tuple[str, int]]
"""Rows of tables, each as its roller and its index."""
MOST = {"steps": 1_000, "mechanics": 20_000, "table rolls": limits.TABLE_ROLLS, "dice": limits.TAP_DICE}


@dataclass
class Locals:
    """What `let` has named."""

    values: dict[str, Value] = field(default_factory=dict)
    faces: dict[str, list[int]] = field(default_factory=dict)
    total: int | None = None
    """Of the roll that "On a 1" speaks of."""


@dataclass
class Progress:
    """How far an action has come."""

    done: Counter[str] = field(default_factory=Counter)
    """What counts towards the limits: all since a player was last asked."""
    asked: bool = False
    step: tuple[int, bool] = (0, False)
    """The index of the outermost procedure's present step, and whether an `else` there is skipped."""
    log: Log = field(default_factory=list)
    committed: Log = field(default_factory=list)
    """The log that an earlier action left, as far as it has yet to be read. Those parts are not played again."""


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
    progress: Progress = field(default_factory=Progress)
    at: str = ""
    """A checksum of the steps and bullets that lead here. It is a question's id, so no answer goes to another."""
    depth: int = 0

    @property
    def play(self) -> Play:
        return self.values.play

    @property
    def whose(self) -> str:
        """The character that a question is for, unless she is the one on screen."""
        return "" if self.values.hero is self.play.me else self.values.hero.name

    def public_text(self, words: Words) -> str:
        """A rule's words, without its changes to secret values."""
        fields = self.values.game["fields"]

        def is_secret(each: str | Mechanic) -> bool:
            field = None if isinstance(each, str) or each["op"] != "change" else fields.get(name_key(each["name"]))
            return field is not None and field["secret"]

        return in_words([each for each in words if not is_secret(each)], self.play.book.translate)

    def inside(self, id: object) -> "Frame":
        at = checksum(f"{self.at}/{id}")
        return Frame(self.values, self.place, self.title, self.locals, self.offers, self.progress, at, self.depth)

    def for_hero(self, hero: Hero) -> "Frame":
        return replace(self.inside(hero.id), values=self.values.of(hero))

    def deeper(self, id: str, title: str) -> Asking["Frame"]:
        """For a procedure, a row or a fourth column, each of which has names of its own."""
        if self.depth >= limits.TABLES_DEEP:
            raise self._limit_error(f"one tap may go at most {limits.TABLES_DEEP} tables or procedures deep")
        inner = self.inside(id)
        lets = yield from inner.once("let", Locals)
        if not isinstance(lets, Locals):
            # The log holds the object itself, so that it is saved with the values that it gains later.
            self.progress.log[-1] = (self.progress.log[-1][0], lets := load(Locals, lets))
        return replace(inner, title=title, locals=lets, offers=[], depth=self.depth + 1)

    def once(self, part: str, play_it: Callable[..., Any], *arguments: Any) -> Asking[Any]:
        """Play a part of a step, or give its logged result if an earlier action has committed it."""
        progress, id = self.progress, f"{part} {self.at}"
        start, committed = len(progress.log), progress.committed
        # Entries that are passed over belong to a character who has left, or to text that has been edited.
        if committed and (read := next((at for at, entry in enumerate(committed, 1) if entry[0] == id), 0)):
            result = committed[read - 1][1]
            del committed[:read]
            progress.done.clear()
        else:
            result = yield from result_of(play_it(*arguments))
        progress.log[start:] = [(id, result)]
        return result

    def count(self, what: str, number: int = 1) -> None:
        self.progress.done[what] += number
        if self.progress.done[what] > MOST[what]:
            raise self._limit_error(f"one tap may take at most {MOST[what]:,} {what}")

    def ask(self, question: Asking[T]) -> Asking[T]:
        with self.play.question_id(self.at):
            answer: T = yield from self.once("answer", lambda: question)
        question.close()
        self.progress.done.clear()
        self.progress.asked = True
        return answer

    def throw(self, title: str, dice: str, throw: Callable[[Cup], list[Result]]) -> Asking[list[Result]]:
        with self.play.question_id(self.at):
            results: list[Result] = yield from self.once("throw", _thrown, Throw(title, dice, throw))
        for result in (every := all_results(results)):
            self.count("dice", len(result["faces"]))
        self.count("table rolls", sum("roller" in result for result in every))
        return results

    def _limit_error(self, limit: str) -> LimitError:
        return LimitError(f"{self.place}: {limit}; give the loop a way out, or a choice")


def _thrown(throw: Throw) -> Asking[Any]:
    return (yield throw)


def rows_in(results: list[Result]) -> Rows:
    return [(result["roller"], row) for result in all_results(results) for row in row_indexes(result)]
