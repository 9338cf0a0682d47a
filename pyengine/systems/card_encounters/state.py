"""What the Judge remembers."""

from dataclasses import dataclass, field
from typing import Literal

import pyengine
from pyengine import Character, Record, System, count_down, labelled, reference, stat
from pyengine.systems.card_encounters.migrations import link_decks_by_id, new_questions

HOURS_A_DAY = 24
MOST_EDL = 99
Kind = Literal["zone", "city"]


@dataclass
class Place(Record):
    name: str = ""
    kind: Kind = "zone"
    edl: int | None = stat("EDL", 0, MOST_EDL, usual=1, secret=True)
    deck: str = reference("Deck", label="Its stat deck")
    visited: bool = labelled(False, "The party has been here")


@dataclass
class StatCard(Record):
    name: str = ""
    details: str = labelled("", "Stats, or notes for the Judge")


@dataclass
class Deck(Record):
    name: str = ""
    cards: list[StatCard] = field(default_factory=list)


@dataclass
class Detour:
    """A delay, or an offer that was taken."""

    name: str = ""
    length: str = ""
    until: str = ""


@dataclass
class TimedEffect:
    name: str = "An effect"
    hours_left: int = labelled(1, low=1)


@dataclass
class Journey:
    places: list[Place] = field(default_factory=list)
    """The party is at the first; the rest are in the order last visited."""
    decks: list[Deck] = labelled([], "Stat decks", secret=True)
    day: int = labelled(1, low=1)
    hour: int = labelled(6, low=0, high=HOURS_A_DAY - 1)
    gold_won: int = 0
    hours_lost: int = labelled(0, "Hours lost to delays", 0)
    hours_drawn_for: int = labelled(0, "City hours already drawn for", 0, secret=True)
    detours: list[Detour] = labelled([], "Latest delays and offers")
    timed_effects: list[TimedEffect] = labelled([], secret=True)
    pursuit: str = labelled("", hidden=True, secret=True)
    """The last answer to how pressed the party is."""
    discards: list[str] = labelled([], hidden=True)

    def time(self, hours_on: int = 0) -> str:
        days, hour = divmod(self.hour + hours_on, HOURS_A_DAY)
        return f"day {self.day + days}, {hour:02}:00"


system = System(
    "card-encounters",
    "Card encounters",
    Journey,
    Character,
    secrets=True,
    deck="discards",
    migrations={1: link_decks_by_id},
    answer_migrations={1: new_questions},
)
Play = pyengine.Play[Journey, Character]


@system.for_players
def conceal(play: Play) -> None:
    play.world.places = [place for place in play.world.places if place.visited]


@system.period
def today(play: Play) -> str:
    return f"Day {play.world.day}"


def pass_hours(play: Play, hours: int) -> None:
    world = play.world
    with play.secretly():
        for effect in count_down(world.timed_effects, "hours_left", hours):
            play.say(f"{effect.name} ends on {world.time(effect.hours_left)}.")
    days, world.hour = divmod(world.hour + hours, HOURS_A_DAY)
    world.day += days
