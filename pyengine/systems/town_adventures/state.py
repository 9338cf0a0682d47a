"""What a game of town adventures remembers."""

from dataclasses import dataclass, field
from typing import Literal

import pyengine
from pyengine import Asking, Character, Record, System, find_name, labelled, reference, stat

MOST_PERIL = 99
LED = "'s adventure"
Move = Literal["scene", "challenge", "purchase", "payment"]
OVERTAKEN: dict[Move, str] = {
    "scene": "The adventure has moved on.",
    "challenge": "The scene has moved on.",
    "purchase": "Those points have been spent.",
    "payment": "That failure has been dealt with.",
}


def bounded(peril: int) -> int:
    return min(MOST_PERIL, max(1, peril))


@dataclass
class Fatigue:
    points: int = labelled(1, "Fatigue points", 0)
    scenes_left: int = labelled(1, "Scenes until it can be regained", 1)


@dataclass
class Disgrace:
    points: int = labelled(1, "Points", 1, MOST_PERIL)
    permanent: bool = False
    from_this_scene: bool = labelled(False, hidden=True)
    """Winning the scene that brought it cannot shed it."""


@dataclass
class Hero(Character):
    band: int = labelled(0, hidden=True)
    """PCs on parallel adventures are in different bands."""
    starting_wealth: int | None = stat("Starting wealth", usual=1000)
    skills: dict[str, int] = labelled({}, "Skills", 0, 99)
    reward: str = labelled("", "Reward sought")
    special_reward: str = labelled("", "Special Reward sought")
    next_roll: int = labelled(0, "Modifier to the next roll")
    debt: int = labelled(0, "Failure Points owed", 0)
    fights: list[str] = labelled([], "Fights to settle")
    hp_lost: int = labelled(0, "HP lost", 0)
    property_lost: int = labelled(0, "Property lost", 0)
    fatigue: list[Fatigue] = field(default_factory=list)
    disgraces: list[Disgrace] = field(default_factory=list)
    money_won: int = labelled(0, "Money won", 0)
    social_points: int = labelled(0, low=0)
    learning_points: int = labelled(0, low=0)
    learned: dict[str, int] = labelled({}, "Points learned in", 0)
    plot_elements: int = labelled(0, "Plot Elements", 0)
    special_rewards_won: list[str] = labelled([], "Special Rewards won")
    character_points: int = labelled(0, low=0)
    experience_rolled: bool = labelled(False, hidden=True)
    """For the last adventure."""

    def level(self, skill: str) -> int | None:
        return self.skills.get(find_name(skill, self.skills) or "")


@dataclass
class Lead:
    """A place in the tree of scene types, such as Social, Fitting In, with the challenges beneath it."""

    types: list[str] = field(default_factory=list)
    challenges: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return " › ".join(self.types)


@dataclass
class Scene:
    stage: Literal["not begun", "challenge due", "payment due", "challenge faced"] = "not begun"
    lead: Lead = labelled(Lead(), "Challenge")
    climax: bool = False
    peril_change: int = labelled(0, "Change to Peril", -MOST_PERIL, MOST_PERIL)
    challenges_passed: int = labelled(0, "Challenges passed", 0)
    last_margin: int = labelled(0, "Last margin (below 0 if failed)")
    points: int = labelled(0, "Points to spend", 0)
    unpaid_failures: int = labelled(0, "Unpaid failures", 0)
    last_roller: int = reference(Character, 0)


@dataclass
class Adventure(Record):
    name: str = "Adventure"
    kind: Literal["adventure", "escape", "amends"] = labelled("adventure", hidden=True)
    band: int = labelled(0, hidden=True)
    base_peril: int = labelled(1, "Peril", 1, MOST_PERIL)
    reward_peril: int = labelled(1, "Peril for the Reward", 1, MOST_PERIL)
    reward_percent: int = labelled(100, "Percent of the Reward left", 0)
    improvised: bool = labelled(False, hidden=True)
    """Made up to try one procedure alone, so nothing holds it to the order of play."""
    scenes_won: int = labelled(0, low=0)
    extra_leads: int = labelled(0, "Extra leads next scene", -20, 20)
    stakes_raised: int = labelled(0, low=0)
    sittings: int = labelled(0, "Full sittings", 0)
    scene: Scene = field(default_factory=Scene)
    number: int = labelled(0, hidden=True)
    leader: int = reference(Character, 0)
    """A parallel adventure is called after this PC, until it is given a name of its own."""
    done: dict[str, int] = labelled({}, hidden=True)
    """How often each `Move` has been taken, by which an open question knows that someone else has got there first."""

    def note(self, move: "Move") -> None:
        self.done[move] = self.done.get(move, 0) + 1

    @property
    def peril(self) -> int:
        return bounded(self.base_peril + self.scene.peril_change)


@dataclass
class Finished(Record):
    """An adventure that awaits its experience roll."""

    name: str = "Adventure"
    won: bool = False
    stakes_raised: int = labelled(0, low=0)
    sittings: int = labelled(0, "Full sittings", 0)
    heroes: list[int] = reference(Character, [], needed=True)


@dataclass
class Town:
    adventures: list[Adventure] = field(default_factory=list)
    """A band plays the last of its own; an escape stands after the adventure that it interrupts."""
    finished: list[Finished] = labelled([], "Awaiting experience")
    begun: int = labelled(0, hidden=True)


system = System("town-adventures", "Town adventures", Town, Hero)
Play = pyengine.Play[Town, Hero]


def adventures_of(play: Play, band: int) -> list[Adventure]:
    return [adventure for adventure in play.world.adventures if adventure.band == band]


def current(play: Play) -> Adventure | None:
    return next(reversed(adventures_of(play, play.me.band)), None)


def members(play: Play, band: int) -> list[Hero]:
    return [hero for hero in play.party if hero.band == band]


def finished(play: Play) -> Finished | None:
    """The oldest experience roll that this PC is owed. One added by hand is owed to everyone."""
    return next((each for each in play.world.finished if play.me.id in each.heroes or not each.heroes), None)


@system.period
def chapter(play: Play) -> str:
    adventure = next(iter(adventures_of(play, play.me.band)), None)
    if not adventure or not adventure.number:
        return ""
    return f"Adventure {adventure.number}, scene {adventure.done.get('scene', 0) + 1}"


@system.on_join
def join_a_band(play: Play, hero: Hero) -> None:
    """A PC from another phone brings the number of a band that is not here."""
    if not adventures_of(play, hero.band):
        hero.band = 0


@system.after_edit
def follow_the_party(play: Play) -> None:
    """An adventure takes its leader's new name, and drops what belonged to PCs who have been removed."""
    for adventure in play.world.adventures:
        if (leader := play.find(Hero, adventure.leader)) and adventure.name.endswith(LED):
            adventure.name = leader.name + LED
        scene, owed = adventure.scene, any(hero.debt for hero in members(play, adventure.band))
        if scene.stage == "payment due" and not (scene.last_roller or owed):
            scene.stage, scene.unpaid_failures = "challenge faced", 0
            adventure.note("payment")
    for adventure in [each for each in play.world.adventures if each.band and not members(play, each.band)]:
        play.world.adventures.remove(adventure)
        play.say(f"{adventure.name} ends, with nobody left on it.")


def under_way(play: Play, move: Move = "scene") -> Asking[Adventure]:
    """The present adventure. If there is none, its Peril is all that a procedure needs.

    The action ends if another PC makes this `move` first, or ends the scene.
    """
    adventure = current(play)
    so_far = adventure and [adventure.id, adventure.done.get("scene"), adventure.done.get(move)]
    yield from play.depends_on(move, so_far, OVERTAKEN[move])
    if adventure:
        return adventure
    peril = yield from play.number("Peril", 1, 12, usual=2)
    adventure = Adventure(band=play.me.band, base_peril=peril, reward_peril=peril, improvised=True)
    play.world.adventures.append(adventure)
    return adventure
