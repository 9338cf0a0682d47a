"""What an action is handed: the state, the book's tables, and ways to ask, each used with `yield from`."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache, partial, wraps
from math import floor
from types import GeneratorType
from typing import Any, Generic, NoReturn, TypeVar, cast

from pyengine.cup import Cup
from pyengine.data import Part, Result
from pyengine.dice import name_key, parse
from pyengine.errors import BookError, LimitError
from pyengine.limits import TABLES_DEEP
from pyengine.play.actions import Action, OvertakenError
from pyengine.play.baskets import fill_basket
from pyengine.play.blame import declared_at, missing_yield_from
from pyengine.play.game import JournalLine
from pyengine.play.ids import new_id
from pyengine.play.questions import Asking, Choice, Dependency, Number, Option, Throw, Words, result_of
from pyengine.play.records import MOST, Character, Record, dump, field_infos
from pyengine.play.references import position, records_in
from pyengine.play.rows import Row, row_key, rows_of
from pyengine.play.system import BookTable, C, Rule, System, W
from pyengine.tables import Book, RollContext, roll_dice, roll_table

T = TypeVar("T")
R = TypeVar("R", bound=Record | Character)
F = TypeVar("F", bound=Callable[..., Any])
Modifiers = Mapping[str, int] | None
MOST_UNSTARTED = 100


def needs_yield_from(method: F) -> F:
    """Remember where the generator was made, to name that line if it is never run."""

    @wraps(method)
    def watched(play: "Play[Any, Any]", *arguments: Any, **named: Any) -> Any:
        asking = method(play, *arguments, **named)
        play.generators = [each for each in play.generators if _unstarted(each[0])]
        if len(play.generators) > MOST_UNSTARTED:
            play.check_all_asked()
        play.generators.append((asking, declared_at()))
        return asking

    return cast(F, watched)


def _unstarted(asking: "GeneratorType[Any, Any, Any]") -> bool:
    return asking.gi_frame is not None and not (asking.gi_running or asking.gi_suspended)


class Play(Generic[W, C]):
    """An action works on a copy of the state, which is kept only when it ends.

    It is replayed at every tap, so it must depend on nothing but the state, the book and its answers.
    """

    def __init__(self, system: System[W, C], book: Book, world: W, party: list[C], me: C) -> None:
        self.system = system
        self.book = book
        self.world = world
        self.party = party
        self.me = me
        self.lines: list[JournalLine] = []
        self.url = ""
        self.secret = False
        self.gm_answers = False
        self.last_character = 0
        self.when: str | None = None
        """The game's own time when the first thing happened."""
        self.queued: list[Action] = []
        self.continuation: Callable[[], Action | None] = lambda: None
        """If others must see the state as it now stands: the action that will ask the present question again."""
        self.no_cancel = ""
        self.subjects: tuple[tuple[str, str], ...] = ()
        """The id and the name of each thing that the present question is about."""
        self.asking_id = ""
        self.generators: list[tuple[GeneratorType[Any, Any, Any], str]] = []
        self._depth = 0

    @property
    def deck(self) -> list[str] | None:
        """The discards of the game's one deck, if it has one."""
        return getattr(self.world, self.system.deck) if self.system.deck else None

    def say(self, text: str) -> None:
        """Tell the players what has happened, on screen and in the journal."""
        self.write({"kind": "effect", "text": text})

    def write(self, line: JournalLine) -> None:
        if self.when is None and line["kind"] != "choice":
            self.when = self.system.period_of(self)
        self.lines.append({**line, "secret": True} if self.secret else line)

    def see(self, rule: Rule | BookTable) -> None:
        """Link the questions from here on to this rule. At first they link to the action's marker."""
        self.url = self.book.data["links"][rule.id] if isinstance(rule, Rule) else self.book.table_of(rule.id)["url"]

    @contextmanager
    def secretly(self) -> Iterator[None]:
        """Hide what is said, rolled and asked inside from the player view."""
        before, self.secret = self.secret, True
        try:
            yield
        finally:
            self.secret = before

    @contextmanager
    def about(self, subject: Any) -> Iterator[None]:
        """The questions inside belong to a record, a character or some text. No other subject gets their answers."""
        if isinstance(subject, Record | Character):
            id = str(subject.id)
        else:
            id = subject if isinstance(subject, str) else position([self.world, self.party], subject)
        before, self.subjects = self.subjects, (*self.subjects, (id, getattr(subject, "name", "")))
        try:
            yield
        finally:
            self.subjects = before

    @contextmanager
    def question_id(self, id: str) -> Iterator[None]:
        """The questions inside go by this id, so their titles may be reworded."""
        before, self.asking_id = self.asking_id, id
        try:
            yield
        finally:
            self.asking_id = before

    def then(self, action: Action) -> None:
        """Run an action or a step once this one has ended and is committed."""
        self.queued.append(action)

    def forbid_cancel(self, why: str) -> None:
        """From here to the end of the action, only the GM's overruling cancels it."""
        self.no_cancel = why

    def overtaken(self, why: str) -> NoReturn:
        """End the action. Nothing that it did stands, and the journal says why."""
        raise OvertakenError(why, self.secret)

    @needs_yield_from
    def ask_gm(self, asking: Asking[T]) -> Asking[T]:
        """Players see these questions, and only the GM answers them: `ask_gm(play.number("The price"))`."""
        before, self.gm_answers = self.gm_answers, True
        answer = yield from asking
        self.gm_answers = before
        return answer

    @needs_yield_from
    def depends_on(self, name: str, value: object, why: str) -> Asking[None]:
        """The action is overtaken if someone else changes `value` while it waits."""
        yield Dependency(name, why, json.dumps(dump(value)))

    def find(self, kind: type[R], id: str | int) -> R | None:
        """The record or character with this id, wherever it is in the state."""
        found = (each for each in records_in([self.world, self.party], kind) if each.id == id)
        return next(found, None) if id else None

    def shared_id(self, kind: type[Record], name: str) -> str:
        """An id for a new record, made from its name, so that two phones which each name "Ash" mean one place."""
        return new_id() if self.find(kind, name_key(name)) else name_key(name)

    def get(self, kind: type[R], id: str | int) -> R:
        """Like `find`, but the action is overtaken if it has gone."""
        return self.find(kind, id) or self.overtaken(self.book.translate("What this was about has left the game."))

    def names(self) -> dict[str, int]:
        """The numbers of the trackers and of the present character's sheet, by their labels."""
        from pyengine.play.sheets import names_on

        return names_on(self)

    def check_all_asked(self) -> None:
        for asking, place in self.generators:
            if _unstarted(asking):
                raise missing_yield_from(asking, place)

    @needs_yield_from
    def choose(self, title: str, options: Iterable[Option[T]], text: str = "") -> Asking[T]:
        """The value of the option that is tapped."""
        value: T = yield Choice.of(title, text, options)
        return value

    @needs_yield_from
    def choose_or(self, title: str, options: Iterable[Option[T]], other: str, text: str = "") -> Asking[T | None]:
        """Like `choose`, with a last option called `other` that gives None. With no options, nothing is asked."""
        offered: list[Option[T | None]] = [*options]
        return (yield from self.choose(title, [*offered, Option(other, None, quiet=True)], text)) if offered else None

    @needs_yield_from
    def choose_if_several(self, title: str, options: Iterable[Option[T]], text: str = "") -> Asking[T]:
        """Like `choose`, but a lone option is taken without asking."""
        options = list(options)
        return options[0].value if len(options) == 1 else (yield from self.choose(title, options, text))

    def pick(self, title: str, names: Iterable[str], text: str = "") -> Asking[str]:
        return self.choose(title, [Option(name, name) for name in names], text)

    def confirm(self, title: str, text: str = "", yes: str = "", no: str = "") -> Asking[bool]:
        translate = self.book.translate
        return self.choose(title, [Option(yes or translate("Yes"), True), Option(no or translate("No"), False)], text)

    @needs_yield_from
    def basket(
        self,
        title: str,
        options: Iterable[Option[T]],
        text: str = "",
        *,
        points: int | None = None,
        exact: bool = False,
    ) -> Asking[list[T]]:
        """Any number of the options, whose costs come to at most `points`, or to exactly that."""
        return fill_basket(self, title, list(options), text, points, exact)

    @needs_yield_from
    def number(
        self, title: str, low: int = 0, high: int = MOST, text: str = "", *, usual: int = 0, step: int = 1
    ) -> Asking[int]:
        value: int = yield Number(title, text, low, high, min(high, max(low, usual)), step)
        return value

    @needs_yield_from
    def words(
        self, title: str, text: str = "", *, usual: str = "", ideas: Iterable[str] = (), optional: bool = False
    ) -> Asking[str]:
        """Typed text. A blank answer means `usual`; `ideas` answer in one tap."""
        value: str = yield Words(title, text, usual, list(ideas), optional)
        return value

    @needs_yield_from
    def stat(self, owner: Any, name: str) -> Asking[int]:
        """A `stat` field of any record: asked for when it is first needed, and remembered."""
        if getattr(owner, name) is None:
            field = field_infos(type(owner))[name]
            asking = self.number(field.label, field.low, field.high, getattr(owner, "name", ""), usual=field.usual)
            setattr(owner, name, (yield from self._ask_about(owner, asking)))
        value: int = getattr(owner, name)
        return value

    @needs_yield_from
    def fact(self, owner: Any, name: str, question: str) -> Asking[bool]:
        """A `bool | None` field of any record: like a `stat`, but yes or no."""
        if getattr(owner, name) is None:
            setattr(owner, name, (yield from self._ask_about(owner, self.confirm(question))))
        return bool(getattr(owner, name))

    def _ask_about(self, owner: Any, asking: Asking[T]) -> Asking[T]:
        """Ask about a record, and say in the journal whose answer it is."""
        with self.about(owner), self.question_id(""):
            answer = yield from asking
        line, whose = self.lines[-1], getattr(owner, "name", "")
        if whose and whose not in line["title"]:
            line["title"] = f"{whose}, {line['title']}"
        return answer

    @needs_yield_from
    def roll(self, title: str, dice: str, modifiers: Modifiers = None, *, names: Modifiers = None) -> Asking[int]:
        """The total of some dice and named modifiers: `roll("Shrine", "2d6", {"offering": 1})`."""
        [result] = yield Throw(title, dice, lambda cup: [roll_dice(dice, cup, _named(modifiers), names)])
        return floor(float(result["total"]))

    def rows(self, table: BookTable) -> list[Row]:
        return list(_rows(self.book, table.id))

    def find_row(self, table: BookTable, name: str) -> Row | None:
        return _rows_by_name(self.book, table.id).get(row_key(name))

    def row(self, table: BookTable, name: str) -> Row:
        if row := self.find_row(table, name):
            return row
        found = self.book.table_of(table.id)
        raise BookError(f'{found["file"]}:{found["line"]}: table "{found["title"]}" has no row "{name}"; restore it')

    @needs_yield_from
    def roll_on(
        self, table: BookTable, modifiers: Modifiers = None, *, discards: list[str] | None = None, title: str = ""
    ) -> Asking[Row]:
        """One throw on a table, or one card from the game's deck or that of `discards`. The row is not applied."""
        discards = self.deck if discards is None else discards
        found, dice = self.book.table_of(table.id), self.book.roller(table.id)["dice"]
        named = _named(modifiers)
        [result] = yield Throw(
            title or found["title"],
            dice,
            lambda cup: [roll_table(self.book, table.id, cup, named, follow=False, discards=discards)],
        )
        index: int | None = result["row"]
        if index is None:
            place = f'{found["file"]}:{found["line"]}: table "{found["title"]}"'
            raise BookError(f"{place} has no row for {result['total']}; add one")
        return replace(self.rows(table)[index], result=result)

    @needs_yield_from
    def apply(self, table: BookTable, row: Row, *targets: object) -> Asking[None]:
        """Run `effect(play, row, *targets)`. A row with none rolls its dice and links, or is left to the GM."""
        if self._depth >= TABLES_DEEP:
            raise LimitError(f"this chain is past the limit of {TABLES_DEEP} tables deep")
        self._depth += 1
        if effect := table.effects.get(row_key(row.name)):
            yield from result_of(effect(self, row, *targets))
        else:
            yield from self.follow(row.name, row.parts)
            if not row.links and not table.flavour:
                self.say(self.book.translate("Apply by hand: {text}", text=row.text))
        self._depth -= 1

    @needs_yield_from
    def event(self, table: BookTable, modifiers: Modifiers = None) -> Asking[Row]:
        """Roll on a table and apply the row."""
        row = yield from self.roll_on(table, modifiers)
        yield from self.apply(table, row)
        return row

    @needs_yield_from
    def follow(
        self, title: str, parts: Iterable[Part], names: dict[str, int] | None = None, discards: list[str] | None = None
    ) -> Asking[None]:
        """Roll the dice and the tables that stand in some text. A name in their dice is asked for, and kept."""
        names = {} if names is None else names
        discards = self.deck if discards is None else discards
        for part in parts:
            if isinstance(part, str) or part.get("unrolled"):
                continue
            roller, count = str(part.get("roller", "")), str(part.get("count", "1"))
            if table := self.system.tables.get(roller):
                times = (
                    int(count) if count.isdigit() else (yield from self.roll(self.book.translate("How many"), count))
                )
                for _ in range(times):
                    yield from self.event(table)
                continue
            dice = part.get("dice") or self.book.roller(roller)["dice"]
            for name in [*parse(count).names, *(() if dice == "card" else parse(dice).names)]:
                if name not in names:
                    names[name] = yield from self.number(name, -MOST)
            heading = self.book.table_of(roller)["title"] if roller else title
            yield Throw(heading, dice, partial(self._roll_part, part, names, discards))

    def _roll_part(self, part: Part, names: dict[str, int], discards: list[str] | None, cup: Cup) -> list[Result]:
        return RollContext(self.book, cup, names, discards).parts([part])[1]


@lru_cache(maxsize=512)
def _rows(book: Book, id: str) -> list[Row]:
    return rows_of(book.table_of(id), id)


@lru_cache(maxsize=512)
def _rows_by_name(book: Book, id: str) -> dict[str, Row]:
    return {row_key(row.name): row for row in reversed(_rows(book, id))}


def _named(modifiers: Modifiers) -> list[tuple[str, int]]:
    return [(name, amount) for name, amount in (modifiers or {}).items() if amount]
