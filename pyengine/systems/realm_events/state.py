"""What a game remembers. This is the saved format."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal

import pyengine
from pyengine import Character, Record, System, labelled, name_among, reference, stat
from pyengine.systems.realm_events.migrations import omens_by_id, typed_to_picked

Figure = Literal["Food need", "Food", "Trade", "Officer search DC"]


@dataclass
class Thread(Record):
    name: str = "A thread"
    stakes: str = ""
    holder: str = ""
    clock: int = labelled(0, low=0, high=20)
    acted_on: bool = labelled(False, "Acted on this month")
    trade_change: int = labelled(0, "Change to trade until cleared, in %", -100, 100)
    realm_wide: bool = labelled(False, "That change falls on the whole realm")


@dataclass
class Effect(Record):
    name: str = "An effect"
    changes: Figure | None = None
    amount: int = labelled(0, "By (% or DC)", -100, 1_000)
    starts_in: int = labelled(0, "Seasons until it starts", 0)
    lasts: int = labelled(1, "Seasons that it lasts (0: until lifted)", 0)


@dataclass
class Place(Record):
    """Where an event can fall: one settlement, or the whole realm."""

    name: str = ""
    threads: list[Thread] = labelled([], "Threads, oldest first")
    effects: list[Effect] = labelled([], "Timed effects")
    size_rank: int | None = stat("Size rank", 1, 100)
    ships: int | None = stat("Ships", 0, 200)
    luxuries: int = 0
    unrest: int = labelled(0, low=0)
    free_surveys: int = labelled(0, low=0)
    usual_food_need: int | None = stat("Usual food need", usual=100)
    usual_food: int | None = stat("Usual food", usual=100)
    usual_trade: int | None = stat("Usual trade", usual=100)


@dataclass
class Holding(Record):
    name: str = "A holding"
    tier: int | None = stat("Tier", 0, 100, usual=1)


@dataclass
class Settlement(Place):
    name: str = "A settlement"
    population: int | None = stat("Population", usual=1_000)
    besieged: bool = False
    occupied: bool = False
    rural: bool | None = None
    aqueduct: bool | None = None
    holdings: list[Holding] = field(default_factory=list)


@dataclass
class Neighbour(Record):
    name: str = "A neighbour"
    relations: int = 0
    grievance: int = labelled(0, "What an envoy can mend", 0)


@dataclass
class Omen:
    check: str = ""
    heeded: bool = True
    thread: str = reference(Thread, label="Or the closing of", needed=True)


@dataclass
class Realm(Place):
    name: str = "The realm"
    month: int = labelled(1, "Month of the campaign", 1)
    events_rolled: bool = labelled(False, "This season's events are rolled")
    gold: int | None = stat("Gold", usual=1_000)
    authority: int | None = stat("Authority", usual=3)
    faith: bool | None = labelled(None, "Faith and Oaths")
    dragons: bool | None = None
    settlements: list[Settlement] = field(default_factory=list)
    people: list[str] = field(default_factory=list)
    neighbours: list[Neighbour] = field(default_factory=list)
    free_omens: int = labelled(0, low=0)
    omens: list[Omen] = labelled([], "Omens read")
    bonuses: dict[str, int] = labelled({}, "Bonuses to checks", -50, 50)
    annals: list[str] = labelled([], "Charters and opportunities")
    resolved_threads: list[str] = labelled([], "Threads that resolved this month")

    @property
    def places(self) -> list[Place]:
        return [self, *self.settlements]

    @property
    def open_threads(self) -> list[tuple[Place, Thread]]:
        return [(place, thread) for place in self.places for thread in place.threads]


Play = pyengine.Play[Realm, Character]

system = System(
    "realm-events",
    "Realm events",
    Realm,
    Character,
    migrations={1: omens_by_id},
    answer_migrations={1: typed_to_picked},
    folded=["The realm"],
)
REMINDER = "Reminder, for the parent game:"


def place_name(play: Play, place: Place) -> str:
    """Two places of one name are numbered."""
    return name_among(place, play.world.places)


def located(play: Play, name: str, place: Place) -> str:
    return f"{name} in {place_name(play, place)}" if isinstance(place, Settlement) else name


def place_of(play: Play, thread: Thread) -> Place:
    return next(place for place, each in play.world.open_threads if each is thread)


@contextmanager
def about(play: Play, subject: str | Thread) -> Iterator[None]:
    """A question about a thread may name both it and its place, and either may be renamed."""
    with play.about(place_of(play, subject) if isinstance(subject, Thread) else ""), play.about(subject):
        yield


def thread_name(play: Play, thread: Thread) -> str:
    place = place_of(play, thread)
    return located(play, thread.name, place) + name_among(thread, place.threads).removeprefix(thread.name)
