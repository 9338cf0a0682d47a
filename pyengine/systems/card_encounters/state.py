"""What the Judge remembers."""

from dataclasses import dataclass, field
from typing import Literal

from pyengine import Character, Play, System, labelled, stat

HOURS_A_DAY = 24
MOST_EDL = 99
Kind = Literal["zone", "city"]


@dataclass
class Place:
    name: str = ""
    kind: Kind = "zone"
    edl: int | None = stat("EDL", 0, MOST_EDL, usual=1)
    deck: str = labelled("", "Its stat deck")


@dataclass
class StatCard:
    name: str = ""
    details: str = labelled("", "Stats, or notes for the Judge")


@dataclass
class Deck:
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
    decks: list[Deck] = labelled([], "Stat decks")
    day: int = labelled(1, low=1)
    hour: int = labelled(6, low=0, high=HOURS_A_DAY - 1)
    gold_won: int = 0
    hours_lost: int = labelled(0, "Hours lost to delays", 0)
    hours_drawn_for: int = labelled(0, "City hours already drawn for", 0)
    detours: list[Detour] = labelled([], "Latest delays and offers")
    timed_effects: list[TimedEffect] = field(default_factory=list)
    pursuit: str = labelled("", hidden=True)
    """The last answer to how pressed the party is."""
    discards: list[str] = labelled([], hidden=True)

    def time(self, hours_on: int = 0) -> str:
        days, hour = divmod(self.hour + hours_on, HOURS_A_DAY)
        return f"day {self.day + days}, {hour:02}:00"


system = System("card-encounters", "Card encounters", Journey, Character, secrets=True)
Game = Play[Journey, Character]


def pass_hours(play: Game, hours: int) -> None:
    world = play.world
    for effect in world.timed_effects:
        if effect.hours_left <= hours:
            play.say(f"{effect.name} ends on {world.time(effect.hours_left)}.")
        effect.hours_left -= hours
    world.timed_effects = [effect for effect in world.timed_effects if effect.hours_left > 0]
    days, world.hour = divmod(world.hour + hours, HOURS_A_DAY)
    world.day += days
