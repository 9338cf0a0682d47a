"""What a game remembers. A town can be handed to another phone, so it holds nothing that belongs to one character."""

from dataclasses import dataclass, field
from typing import Literal

import pyengine
from pyengine import Character, Record, System, labelled, reference, stat
from pyengine.systems.town_phase.migrations import new_questions, shared_part, towns_by_id

Kind = Literal[
    "note", "shuts", "dice", "obstacle", "successes", "rating", "price", "lodging", "sale", "multiplies sale", "boon"
]
Until = Literal[
    "leaving", "used", "next test", "a condition", "next visit", "next town", "new clothes", "finery", "lifted"
]
Calling = Literal["Adventurer", "Burglar", "Cleric", "Magician", "Ranger", "Other"]
Tie = Literal["friend", "mentor", "parent", "enemy", "contact", "spouse"]
SPELLCASTERS = ("Magician", "Ranger")
CARRIER = "Plague carrier"
HIGHEST = 20
REMINDER = "Reminder, for the parent game:"


@dataclass
class Town(Record):
    name: str = ""
    kind: str = labelled("", hidden=True)
    visits: int = labelled(0, low=0, high=1000)
    watch: str = labelled("", "On watch")
    effects: list["Effect"] = field(default_factory=list)
    exotic_goods: list["Item"] = field(default_factory=list)
    reached: bool = labelled(False, hidden=True)
    visit: str = labelled("", hidden=True)
    """The id of this visit, by which another phone knows a newer copy of it."""
    news: list[str] = labelled([], hidden=True)
    open_event: tuple[str, str] | None = labelled(None, hidden=True)
    """The table and row of an event that characters have yet to take part in."""


@dataclass
class Effect:
    """A consequence that enforces itself, on the town or on one character."""

    cause: str = ""
    kind: Kind = "note"
    target: str = labelled("", "Falls on (blank for everything)")
    amount: int = labelled(0, low=-HIGHEST, high=HIGHEST)
    until: Until = "leaving"
    town: str = reference(Town, label="Only in this town", needed=True)
    haggler: str = labelled("", hidden=True)
    """Set if someone's haggling brought it on the whole party."""


@dataclass
class Item:
    name: str = ""
    price: int = labelled(1, "Ob", 1, HIGHEST)
    category: str = ""
    slots: int = labelled(1, low=0, high=HIGHEST)


@dataclass
class Gear(Record):
    name: str = ""
    slots: int = labelled(1, low=0, high=HIGHEST)
    price: int | None = stat("Its price when new", 1, HIGHEST, usual=4)
    worn_out: bool = False
    has_water: bool = labelled(False, "Filled with water")


@dataclass
class Loot(Record):
    kind: str = ""
    worth: int | None = stat("Dice of cash", 0, HIGHEST, usual=2)
    slots: int | None = stat("Slots, if not the usual", 0, HIGHEST)


@dataclass
class Charge:
    reason: str = labelled("", "For")
    cost: int = labelled(1, low=-HIGHEST, high=HIGHEST)


@dataclass
class Person:
    name: str = ""
    tie: Tie = "friend"
    town: str = reference(Town, label="Lives in", needed=True)


@dataclass
class Stay:
    """One character's visit, from the road in to the road out."""

    tab: list[Charge] = field(default_factory=list)
    paid: bool = False
    haggled: bool = False
    prayed: bool = labelled(False, "Has prayed at the shrine")
    free_tests_used: int = labelled(0, "Free recovery tests used", 0, HIGHEST)
    extra_tests_used: int = labelled(0, "Extra recovery tests used", 0, HIGHEST)
    conditions_tried: list[str] = field(default_factory=list)
    spells_used: list[str] = labelled([], "Spells and prayers used")
    bought: list[str] = field(default_factory=list)
    lodging: str = labelled("", hidden=True)
    at_home: bool = labelled(False, hidden=True)
    ended_by_lodging: list[str] = labelled([], hidden=True)
    """The conditions that come back if the lodging is changed before it has been used."""
    lodging_used: bool = labelled(False, hidden=True)
    had_street_event: bool = labelled(False, hidden=True)
    nature_known: bool = labelled(False, hidden=True)
    plague_tested: bool = labelled(False, "Has tested against the plague")
    conditions_known: bool = labelled(False, hidden=True)
    memorised: bool = labelled(False, hidden=True)
    took_part: str = labelled("", hidden=True)
    passed_by: str = labelled("", hidden=True)


@dataclass
class Hero(Character):
    level: int | None = stat("Level", 1, 10)
    calling: Calling | None = labelled(None, "Class")
    hometown: str = reference(Town, label="Hometown")
    ratings: dict[str, int] = labelled({}, "Abilities and skills", 0, HIGHEST)
    max_nature: int | None = stat("Maximum Nature", 0, 7, usual=3)
    conditions: list[str] = labelled([], hidden=True)
    fresh: bool = False
    checks: int | None = stat("Checks left", 0, HIGHEST, usual=1)
    coins: int = labelled(0, "Dice of coins", 0, 1000)
    copper: int = labelled(0, "Of those, in copper", 0, 1000)
    loot: list[Loot] = field(default_factory=list)
    gear: list[Gear] = field(default_factory=list)
    slots: int | None = stat("Slots in all: worn, carried and packed", 0, 100, usual=12)
    animals: list[str] = labelled([], "Animals and carts")
    finery: bool = labelled(False, "Wears finery")
    spells: list[str] = labelled([], "Spells and prayers")
    notes: list[str] = labelled([], "Wises, benefits and Nature")
    people: list[Person] = labelled([], "People known")
    effects: list[Effect] = field(default_factory=list)
    stay: Stay = labelled(Stay(), "This visit")
    travelled: bool = labelled(False, "Has left a town before")
    departures: int = labelled(0, hidden=True)

    def spend(self, dice: int) -> None:
        """Copper goes first, since it is the bulkier."""
        self.coins, self.copper = max(0, self.coins - dice), max(0, self.copper - dice)


@dataclass
class World:
    town: Town = labelled(Town(id="unnamed"), "This town")
    other_towns: list[Town] = field(default_factory=list)
    added_gear: list[Item] = field(default_factory=list)
    guilds: dict[str, str] = labelled({}, "Guilds and their goods")
    rumours: list[str] = labelled([], secret=True)
    hooks: list[str] = labelled([], secret=True)


Play = pyengine.Play[World, Hero]
system = System(
    "town-phase",
    "Town phase",
    World,
    Hero,
    migrations={1: towns_by_id},
    part_migrations={1: shared_part},
    answer_migrations={1: new_questions},
    folded=["Temple", "Business and magic", "Bookkeeping"],
)

PLACES = system.table(
    "town-phase/gate#places",
    rows=["Tavern", "Guild hall", "Market", "Temple", "Stables", "Flophouse", "Inn", "Hotel", "Streets"],
)
