"""Each character's calendar, and the actions that use it up."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import wraps
from typing import TypeVar

from pyengine import Action, Adjust, Asking, Option, Row, at_least_one, count_down, prepare_roll
from pyengine.systems.settlement_actions.state import Hero, Play, system

T = TypeVar("T")
HEX_TURNS = "Hex turns"
HEX_TURN, TOWN_TURN, DOWNTIME = TURNS = ("Hex turn", "Town turn", "Downtime")


def _takes_a_turn(row: Row) -> None:
    if row["Takes"] not in TURNS:
        raise row.fault(f'says that "{row.name}" takes "{row["Takes"]}"; write one of {", ".join(TURNS)}')


TIME = system.table("settlement-actions/index#time", rows=TURNS, check=at_least_one("Length"))
ACTIONS = system.table("settlement-actions/index#actions", check=_takes_a_turn)


def length(play: Play, turn: str) -> int:
    """Days, or for a hex turn how many fit into one."""
    return play.row(TIME, turn).number("Length")


def moment(hero: Hero) -> tuple[int, int]:
    return hero.day, hero.hex_turns_used


def date(play: Play, day: int, hex_turns: int) -> str:
    return f"day {day}, hex turn {hex_turns + 1} of {length(play, HEX_TURN)}" if hex_turns else f"day {day}"


def next_morning(hero: Hero) -> int:
    """The first day that the character has not begun."""
    return hero.day + bool(hero.hex_turns_used)


def after(play: Play, turn: str) -> tuple[int, int]:
    if turn != HEX_TURN:
        return next_morning(play.me) + length(play, turn), 0
    used = play.me.hex_turns_used + 1
    return (play.me.day, used) if used < length(play, HEX_TURN) else (play.me.day + 1, 0)


def pass_time(play: Play, hero: Hero, until: tuple[int, int]) -> None:
    for effect in count_down(hero.timed_effects, "days_left", until[0] - hero.day):
        play.say(f"Over for {hero.name}: {effect.name}.")
    hero.day, hero.hex_turns_used = until
    play.say(f"For {hero.name} it is now {date(play, *until)}.")


def span(play: Play, turn: str) -> str:
    """Which days a turn would fill, if it began now."""
    if turn == HEX_TURN:
        return f"Day {play.me.day}, turn {play.me.hex_turns_used + 1}"
    first, last = next_morning(play.me), after(play, turn)[0] - 1
    days = f"All of day {first}" if first == last else f"Days {first}–{last}"
    return f"{days}; skips the rest of today" if play.me.hex_turns_used else days


class KeepTurnError(Exception):
    """The character did not begin, so no time passes."""


def _keep_turn() -> None:
    raise KeepTurnError


def or_leave_it(options: Sequence[Option[T | Adjust]]) -> list[Option[T | Adjust]]:
    """When every way is closed, the character may keep the turn instead."""
    stuck = all(option.closed for option in options if not option.quiet)
    return [*options, *[Option("Leave it", Adjust(_keep_turn), "No time passes")] * stuck]


def begin(play: Play, title: str, options: list[Option[T]], text: str = "") -> Asking[T]:
    """The choice that commits the turn."""
    return prepare_roll(play, title, lambda: (or_leave_it(options), text))


def stay_here(play: Play) -> Asking[None]:
    """What was begun in one settlement cannot be finished in the next."""
    yield from play.depends_on("settlement", play.world.here.id, "The party has moved on.")


def takes_a_turn(
    title: str, group: str, closed: Callable[[Play], str] = lambda play: ""
) -> Callable[[Callable[[Play], Asking[None]]], Action]:
    """Declare one of the book's actions. It costs the turn that the table of actions gives for its title."""
    ACTIONS.rows = [*ACTIONS.rows, title]

    def turn(play: Play) -> str:
        return play.row(ACTIONS, title)["Takes"]

    def declare(steps: Callable[[Play], Asking[None]]) -> Action:
        @system.action(title, group=group, note=lambda play: span(play, turn(play)), closed=closed)
        @wraps(steps)
        def timed(play: Play) -> Asking[None]:
            yield from stay_here(play)
            with suppress(KeepTurnError):
                yield from steps(play)
                pass_time(play, play.me, after(play, turn(play)))

        return timed

    return declare
