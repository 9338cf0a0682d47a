"""What a game remembers. This is the saved format."""

from dataclasses import dataclass, field
from typing import Literal

import pyengine
from pyengine import Character, Record, System, labelled, reference, stat
from pyengine.systems.settlement_actions.migrations import settlements_by_id, shared_part

Side = Literal["Earthly", "Otherworldly"]


@dataclass
class Problem(Record):
    name: str = ""
    side: Side = "Earthly"


@dataclass
class Base:
    amenities: bool = False
    magical_resources: bool = False


@dataclass
class TimedEffect:
    name: str = "An effect"
    days_left: int = labelled(1, low=1)


@dataclass
class Settlement(Record):
    name: str = "The settlement"
    earthly: int | None = stat("Earthly", 1, 5, usual=3)
    otherworldly: int | None = stat("Otherworldly", 1, 5, usual=2)
    bazaar: bool | None = None
    base: Base | None = None
    people: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    shops: dict[str, str] = labelled({}, "Shops found")
    failed_searches: dict[str, int] = labelled({}, low=0)
    comforts: list[str] = field(default_factory=list)
    delicacies: list[str] = field(default_factory=list)


@dataclass
class World:
    here: Settlement = field(default_factory=Settlement)
    elsewhere: list[Settlement] = field(default_factory=list)
    ration_price: int | None = stat("Price of a ration", 1, usual=5)
    rumours: list[str] = labelled([], secret=True)
    blessings: list[str] = field(default_factory=list)


@dataclass
class Favour(Record):
    name: str = "A favour"
    settlement: str = reference(Settlement, label="Owed in", needed=True)
    rations: int = labelled(0, "Its worth in rations (0: the GM decides)", 0)


@dataclass
class Comfort:
    name: str = ""
    settlement: str = reference(Settlement, label="Enjoyed in", needed=True)
    day: int = labelled(1, "On day", 1)


@dataclass
class Hero(Character):
    day: int = labelled(1, low=1)
    hex_turns_used: int = labelled(0, "Hex turns used today", 0)
    coins: int | None = stat("Coins", usual=100)
    recent_earnings: int = labelled(0, "Recent earnings", 0)
    max_hp: int | None = stat("Maximum HP", 1, usual=8)
    hp: int | None = stat("HP")
    temporary_hp: int = labelled(0, "Temporary HP", 0)
    xp: int = labelled(0, "XP gained", 0)
    caster_level: int | None = stat("Caster level", 1, 100)
    ritually_pure: bool = False
    relaxed: bool = False
    blessings: list[str] = field(default_factory=list)
    timed_effects: list[TimedEffect] = field(default_factory=list)
    goodwill_in: list[str] = reference(Settlement, [], label="Goodwill of the clergy in")
    favours: list[Favour] = field(default_factory=list)
    last_enjoyed: dict[str, int] = labelled({}, "Day of the last good meal", 1)
    comforts: list[Comfort] = labelled([], "Comforts enjoyed")
    belongings: list[str] = labelled([], "Things bought")
    half_fixed: list[str] = field(default_factory=list)
    training: dict[str, int] = labelled({}, "Weeks of training", 0)
    stats: dict[str, int] = labelled({}, "Stats in training", 0)
    skills: list[str] = field(default_factory=list)
    spells: list[str] = field(default_factory=list)
    adventures: int = labelled(0, hidden=True)


Play = pyengine.Play[World, Hero]

system = System(
    "settlement-actions",
    "Settlement actions",
    World,
    Hero,
    migrations={1: settlements_by_id},
    part_migrations={1: shared_part},
    folded=["Bookkeeping"],
)
REMINDER = "Reminder, for the parent game:"
