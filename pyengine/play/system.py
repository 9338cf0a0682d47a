"""What an author declares: a system, its actions, and the tables and rules that they read."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any, Concatenate, Generic, TypeVar

from pyengine.errors import BookError
from pyengine.play.actions import Action
from pyengine.play.blame import declared_at
from pyengine.play.panels import Field, Panel
from pyengine.play.questions import Asking
from pyengine.play.records import Character
from pyengine.play.rows import Row, row_key

if TYPE_CHECKING:
    from pyengine.play.play import Play


W = TypeVar("W")
C = TypeVar("C", bound=Character)
H = TypeVar("H")
F = TypeVar("F", bound=Callable[..., Any])

Steps = Asking["Action | None"]
"""What an action is: it asks, and may return the action to start next."""


@dataclass
class Rule:
    """A heading in the book, by its id: the page's path and the heading's slug."""

    id: str
    place: str = field(default_factory=declared_at)


@dataclass
class BookTable:
    """A table in the book, with what a system expects of it. The build fails where the page disagrees."""

    id: str
    rows: Sequence[str] = ()
    columns: Sequence[str] = ()
    numbers: Sequence[str] = ()
    check: Callable[[Row], object] | None = None
    flavour: bool = False
    effects: dict[str, Callable[..., Any]] = field(default_factory=dict)
    row_checks: dict[str, Callable[[Row], object]] = field(default_factory=dict)
    place: str = field(default_factory=declared_at)

    def on(self, *names: str, check: Callable[[Row], object] | None = None) -> Callable[[F], F]:
        """Give the named rows an effect: `effect(play, row)`, which may ask questions.

        `check` runs on those rows at build: `check=Row.number` for an effect that reads a number from its row.
        """

        def attach(effect: F) -> F:
            self.rows = [*self.rows, *names]
            self.effects.update(dict.fromkeys(map(row_key, names), effect))
            if check:
                self.row_checks.update(dict.fromkeys(map(row_key, names), check))
            return effect

        return attach


@dataclass
class Handout:
    title: str
    kind: type
    give: Callable[[Any], Any]
    take: Callable[[Any, Any], None]


class System(Generic[W, C]):
    """State plus actions. `world` and `character` are dataclasses whose every field has a default.

    Pass `Character` itself for a game with no party. With `secrets`, the screen offers a player view.
    `migrations[n]` changes the plain `(world, party)` of a version n save, in place, into version n + 1, and
    `part_migrations[n]` does the same for the `(what, contents)` of a character or place from another phone.
    `answer_migrations[n]` changes the answers of each `(world, action, answers)` that is in flight.
    `deck` names the world's list of discards. The `folded` groups of actions start closed on the Play page.
    """

    def __init__(
        self,
        name: str,
        title: str,
        world: type[W],
        character: type[C],
        *,
        secrets: bool = False,
        migrations: Mapping[int, Callable[[dict[str, Any], list[dict[str, Any]]], None]] | None = None,
        part_migrations: Mapping[int, Callable[[str, dict[str, Any]], None]] | None = None,
        answer_migrations: Mapping[int, Callable[[dict[str, Any], str, list[Any]], None]] | None = None,
        deck: str = "",
        folded: Sequence[str] = (),
    ) -> None:
        self.name = name
        self.title = title
        self.world = world
        self.character = character
        self.secrets = secrets
        self.migrations = migrations or {}
        self.part_migrations = part_migrations or {}
        self.answer_migrations = answer_migrations or {}
        self.deck = deck
        self.folded = folded
        self.party = character is not Character
        self.version = max(self.migrations, default=0) + 1
        self.actions: dict[str, Action] = {}
        self.tables: dict[str, BookTable] = {}
        self.rules: list[Rule] = []
        self.panels: Callable[[Play[W, C]], Iterable[Panel]] = lambda play: ()
        self.badge: Callable[[Play[W, C], C], str] = lambda play, character: ""
        self.handout: Handout | None = None
        self.sheet_fields: Callable[[Play[W, C]], Iterable[Field]] | None = None
        self.tracker_fields: Callable[[Play[W, C]], Iterable[Field]] = lambda play: ()
        self.period_of: Callable[[Play[W, C]], str] = lambda play: ""
        self.joined: Callable[[Play[W, C], C], None] = lambda play, character: None
        self.edited: Callable[[Play[W, C]], None] = lambda play: None
        self.redact: Callable[[Play[W, C]], None] | None = None
        self.find_action: Callable[[str, dict[str, Any]], Action | None] = lambda name, world: self.actions.get(name)

    def action(
        self,
        title: str,
        *,
        group: str = "",
        note: "Callable[[Play[W, C]], str]" = lambda play: "",
        closed: "Callable[[Play[W, C]], str]" = lambda play: "",
        shown: "Callable[[Play[W, C]], bool]" = lambda play: True,
        due: "Callable[[Play[W, C]], bool]" = lambda play: False,
        party: bool = False,
        gm: bool = False,
    ) -> "Callable[[Callable[Concatenate[Play[W, C], ...], Asking[Any] | Action | None]], Action]":
        """Declare an action, named after its function: `leave_town` is `<!-- play: SYSTEM/leave-town -->`.

        `note` is its price or a hint. `closed` says why it cannot be done now, which the GM can overrule.
        `shown` keeps it off the Play page, though its marker can always start it. `due` makes it the big button.
        A `party` action is the same request whoever taps it, so undoing it and switching character rerolls nothing.
        A `gm` action is neither offered to players nor taken from them.
        """
        return lambda steps: self.add(Action(_name(steps), title, steps, group, note, closed, shown, due, party, gm))

    def step(self, title: str = "", *, party: bool = False) -> Callable[[Callable[..., Any]], Action]:
        """Declare a part of an action that runs after what came before it is committed. No player can start it.

        With no title, it goes under the title of the action that led to it.
        """
        return lambda steps: self.add(Action(_name(steps), title, steps, party=party, step=True))

    def add(self, action: Action) -> Action:
        if action.name in self.actions:
            raise BookError(f'{self.title} has two actions named "{action.name}"; rename one function')
        self.actions[action.name] = action
        return action

    def table(
        self,
        id: str,
        *,
        rows: Sequence[str] = (),
        columns: Sequence[str] = (),
        numbers: Sequence[str] | Mapping[str, str] = (),
        check: Callable[[Row], object] | None = None,
        flavour: bool = False,
    ) -> BookTable:
        """Name a table, with the `rows`, `columns` and columns of `numbers` that the procedures read.

        Where only some rows hold a number, `numbers` maps each of those to its column.
        `check(row)` runs on each row at build, and may raise `row.fault(...)`. A `flavour` table's rows need no effect.
        """
        if id in self.tables:
            raise BookError(f'{self.title} names the table "{id}" twice; declare it once and share it')
        cells, whole_columns = (numbers, ()) if isinstance(numbers, Mapping) else ({}, numbers)
        table = self.tables[id] = BookTable(id, [*rows, *cells], columns, whole_columns, check, flavour)
        table.row_checks = {row_key(name): partial(Row.number, column=column) for name, column in cells.items()}
        return table

    def rule(self, id: str) -> Rule:
        """Name a heading, for `Play.see`."""
        self.rules.append(Rule(id))
        return self.rules[-1]

    def arrange(self, *actions: Action) -> None:
        """Put these first on the Play page, in this order. Otherwise actions stand as they were declared."""
        self.actions = {action.name: action for action in actions} | self.actions

    def screen(self, panels: "Callable[[Play[W, C]], Iterable[Panel]]") -> None:
        """Decorates the function that yields the screen's panels."""
        self.panels = panels

    def summary(self, badge: "Callable[[Play[W, C], C], str]") -> None:
        """Decorates the function that gives a few words under each character's name."""
        self.badge = badge

    def sheet(self, fields: "Callable[[Play[W, C]], Iterable[Field]]") -> None:
        """Decorates the function that yields the present character's sheet, in place of `fields_of(play)`."""
        self.sheet_fields = fields

    def trackers(self, fields: "Callable[[Play[W, C]], Iterable[Field]]") -> None:
        """Decorates the function that yields the values of the world that the GM can step up and down."""
        self.tracker_fields = fields

    def period(self, name: "Callable[[Play[W, C]], str]") -> None:
        """Decorates the function that names the game's own day, month or visit, for the journal's headings."""
        self.period_of = name

    def on_join(self, joined: "Callable[[Play[W, C], C], None]") -> None:
        """Decorates the function that prepares a character who has just joined the party."""
        self.joined = joined

    def after_edit(self, edited: Callable[["Play[W, C]"], None]) -> Callable[["Play[W, C]"], None]:
        """Decorates the function that puts the state in order after each change by hand, or from another phone."""
        self.edited = edited
        return edited

    def for_players(self, redact: "Callable[[Play[W, C]], None]") -> None:
        """Decorates the function that takes the GM's secrets out of the state, for a player's export."""
        self.redact = redact

    def share(
        self, title: str, kind: type[H], give: "Callable[[Play[W, C]], H]", take: "Callable[[Play[W, C], H], None]"
    ) -> None:
        """Let a part of the world, a dataclass such as a town, be handed to other phones. `title` is its button."""
        self.handout = Handout(title, kind, give, take)


def _name(function: Callable[..., Any]) -> str:
    return function.__name__.strip("_").replace("_", "-")
