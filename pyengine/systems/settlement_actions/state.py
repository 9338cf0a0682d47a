"""What a game remembers. This is the saved format."""

from dataclasses import dataclass, field
from typing import Literal

import pyengine
from pyengine import Character, System, labelled, stat

Side = Literal["Earthly", "Otherworldly"]


@dataclass
class Problem:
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
class Settlement:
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
    rumours: list[str] = field(default_factory=list)
    blessings: list[str] = field(default_factory=list)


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
    goodwill_in: list[str] = labelled([], "Goodwill of the clergy in")
    favours: list[str] = field(default_factory=list)
    last_enjoyed: dict[str, int] = labelled({}, "Day of the last meal or comfort", 1)
    half_fixed: list[str] = field(default_factory=list)
    training: dict[str, int] = labelled({}, "Weeks of training", 0)
    stats: dict[str, int] = labelled({}, "Stats in training", 0)
    skills: list[str] = field(default_factory=list)
    spells: list[str] = field(default_factory=list)


Play = pyengine.Play[World, Hero]

system = System("settlement-actions", "Settlement actions", World, Hero)
