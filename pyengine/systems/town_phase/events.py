"""Rolling a town event.

Its chain is rolled once, for the town. What it asks of each character stays open on the town, so that every player
can answer in their own time, and on their own phone.
"""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeVar

from pyengine import Asking, BookTable, Option, Row, options_for, result_of
from pyengine.systems.town_phase.attempt import TWIST, attempt, resolve_failure
from pyengine.systems.town_phase.effects import add_effect, why_barred
from pyengine.systems.town_phase.hero import which_skill
from pyengine.systems.town_phase.state import Effect, Hero, Kind, Play, Until, system

F = TypeVar("F", bound=Callable[[Play, Row], Any])
TEST = re.compile(r"([A-Z][a-z]+) (Ob|versus) (\d+)")
FAILURE = re.compile(r"Condition: (\w+)\. Twist: (.*)")


class CharacterEvent(NamedTuple):
    """What an event asks of a character."""

    play: Callable[[Play, Row], Any]
    optional: bool
    once: bool
    """One character answers for the party."""
    ready: Callable[[Play], bool]


CHARACTER_EVENTS: dict[tuple[str, str], CharacterEvent] = {}
PICKABLE: set[str] = set()


def pickable(table: BookTable) -> BookTable:
    """The source leaves this list unnumbered, so the GM may pick from it or roll."""
    PICKABLE.add(table.id)
    return table


def roll_event(play: Play, table: BookTable, modifiers: Mapping[str, int] | None = None) -> Asking[Row]:
    play.see(table)
    row = None
    if table.id in PICKABLE:
        rows = play.rows(table)
        options = [Option("Roll", None, main=True, quiet=True), *options_for(rows)]
        row = yield from play.ask_gm(play.choose(rows[0].table["title"], options))
    row = row or (yield from play.roll_on(table, modifiers))
    if row.text != row.name or not row.links:
        play.world.town.news.append(row.text)
    yield from play.apply(table, row)
    return row


def roll_linked(play: Play, row: Row) -> Asking[list[Row]]:
    """Roll on the tables that a row links to."""
    found = []
    for link in row.links:
        found.append((yield from roll_event(play, system.tables.get(link) or BookTable(link))))
    return found


def affect_town(play: Play, row: Row, kind: Kind, *targets: str, amount: int = 0, until: Until = "leaving") -> None:
    """Put an event's effect on the whole town."""
    for target in targets or [""]:
        add_effect(play, play.world.town.effects, Effect(row.name, kind, target, amount, until))


def character_event(
    table: BookTable,
    *names: str,
    optional: bool = False,
    once: bool = False,
    ready: Callable[[Play], bool] = lambda play: True,
    check: Callable[[Row], object] | None = None,
    first: Callable[[Play, Row], object] = lambda play, row: None,
) -> Callable[[F], F]:
    """Give rows a part for characters to play. `first` is what happens to the town."""

    @table.on(*names, check=check)
    def open_event(play: Play, row: Row) -> Asking[None]:
        yield from result_of(first(play, row))
        play.world.town.open_event = (table.id, next(name for name in names if row.named(name)))

    def attach(part: F) -> F:
        CHARACTER_EVENTS.update({(table.id, name): CharacterEvent(part, optional, once, ready) for name in names})
        return part

    return attach


def event_test(row: Row) -> tuple[str, int, bool]:
    """The test in a row's words: its skill, its number, and whether it is versus."""
    if found := TEST.search(row.text):
        return found[1], int(found[3]), found[2] == "versus"
    raise row.fault(f'names no test in row "{row.name}"; write one like "Health Ob 4" or "Scholar versus 4"')


def make_event_test(play: Play, row: Row) -> Asking[bool]:
    """Make the test that a row calls for. True if it ends in a twist."""
    stat, ob, versus = event_test(row)
    if stat == "Craft":
        stat = yield from which_skill(play, "Carpenter", "Weaver", "Cook")
    outcome = yield from attempt(play, stat, ob, versus=versus)
    if outcome.passed:
        return False
    given = FAILURE.search(row.text)
    condition, twist = (given[1], given[2][:1].upper() + given[2][1:]) if given else ("", "")
    return (yield from resolve_failure(play, outcome, condition, twist)) == TWIST


def open_event_for(play: Play, hero: Hero) -> tuple[Row, CharacterEvent] | None:
    """The event that this character can still take part in."""
    table, name = play.world.town.open_event or ("", "")
    part = CHARACTER_EVENTS.get((table, name))
    if not part or hero.stay.took_part == name or not part.ready(play):
        return None
    return play.row(system.tables[table], name), part


def event_waits_for(play: Play, hero: Hero) -> bool:
    call = open_event_for(play, hero)
    is_out = hero.stay.paid or any(effect.kind == "shuts" and not effect.target for effect in hero.effects)
    return call is not None and not call[0].named(hero.stay.passed_by) and not is_out


def why_event_first(play: Play) -> str:
    """The event that this character may not walk away from."""
    event = open_event_for(play, play.me)
    return f"{event[0].name} comes first" if event and not event[1].optional and not why_barred(play) else ""


@system.action(
    "Take part in the event",
    group="At the gate",
    note=lambda play: call[0].name if (call := open_event_for(play, play.me)) else "",
    closed=why_barred,
    shown=lambda play: open_event_for(play, play.me) is not None,
    due=lambda play: event_waits_for(play, play.me),
)
def take_part(play: Play) -> Asking[None]:
    town, stay = play.world.town, play.me.stay
    yield from play.depends_on("event", list(town.open_event or ()), "Someone else has dealt with it.")
    if town.open_event is None or not (call := open_event_for(play, play.me)):
        play.say(f"No event is waiting for {play.me.name}.")
        return
    (row, part), (table, name) = call, town.open_event
    play.see(system.tables[table])
    if part.optional and not (yield from play.confirm(row.name, row.text, "Take part", "Pass it by")):
        stay.passed_by = name
        return
    if not part.optional:
        play.say(row.text)
    yield from result_of(part.play(play, row))
    stay.took_part = name
    if part.once:
        town.open_event = None
