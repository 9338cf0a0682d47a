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
class Journey:
    places: list[Place] = field(default_factory=list)
    """The party is at the first; the rest are in the order last visited."""
    decks: list[Deck] = labelled([], "Stat decks")
    day: int = labelled(1, low=1)
    hour: int = labelled(6, low=0, high=HOURS_A_DAY - 1)
    gold_won: int = 0
    hours_lost: int = labelled(0, "Hours lost to delays", 0)
    hours_drawn_for: int = labelled(0, "City hours already drawn for", 0)
    pursuit: str = labelled("", hidden=True)
    """The last answer to how pressed the party is."""
    discards: list[str] = labelled([], hidden=True)

    @property
    def time(self) -> str:
        return f"day {self.day}, {self.hour:02}:00"

    def pass_hours(self, hours: int) -> None:
        days, self.hour = divmod(self.hour + hours, HOURS_A_DAY)
        self.day += days


system = System("card-encounters", "Card encounters", Journey, Character, secrets=True)
Game = Play[Journey, Character]


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"
