"""Facing a challenge."""

from fractions import Fraction
from typing import NamedTuple

from pyengine import Adjust, Asking, Check, Option, Steps, find_name, prepare_roll, signed
from pyengine.systems.town_adventures.margins import gains, losses
from pyengine.systems.town_adventures.order import at, unless_at
from pyengine.systems.town_adventures.scenes import next_challenge
from pyengine.systems.town_adventures.settling import AMENDS_TYPE
from pyengine.systems.town_adventures.state import Adventure, Play, current, system, under_way

CRITICAL = 10
LOWEST_TARGET = 3


class Margin(NamedTuple):
    passed: bool
    points: int
    critical: bool = False


def margin_of(roll: int, target: int) -> Margin:
    if roll <= 4 or (roll == 5 and target >= 15) or (roll == 6 and target >= 16):
        return Margin(True, CRITICAL, critical=True)
    if roll == 18 or (roll == 17 and target <= 15) or roll >= target + 10:
        return Margin(False, CRITICAL, critical=True)
    if roll <= min(target, 16):
        return Margin(True, target - roll)
    return Margin(False, max(1, roll - target))


def chance(target: int) -> Fraction:
    return Check("3d6", max(roll for roll in range(3, 19) if margin_of(roll, target).passed), under=True).chance


def _challenge_note(play: Play) -> str:
    adventure = current(play)
    return adventure.scene.lead.name if adventure and adventure.scene.stage == "challenge due" else ""


@system.action(
    "Face the challenge",
    group="Scene",
    note=_challenge_note,
    closed=unless_at("challenge due"),
    due=at("challenge due"),
)
def challenge(play: Play, skill: str = "") -> Steps:
    adventure = yield from under_way(play, "challenge")
    adventure.note("challenge")
    scene, margin = adventure.scene, (yield from _attempt(play, adventure, str(skill)))
    if margin.passed:
        scene.stage, scene.last_margin = "challenge faced", margin.points
        scene.challenges_passed += 1
        scene.points += margin.points
        return gains if margin.points else next_challenge
    scene.stage, scene.last_margin, scene.last_roller = "payment due", -margin.points, play.me.id
    scene.unpaid_failures += 1
    play.me.debt += margin.points
    return losses


class Approach:
    """The skills on offer for one challenge, and what shifts their targets."""

    def __init__(self, play: Play, adventure: Adventure) -> None:
        self.play = play
        self.lead = adventure.scene.lead
        self.names = list(self.lead.challenges)
        self.chosen = ""
        self.shifts = {"Peril": -adventure.peril, "from earlier": play.me.next_roll, "circumstances": 0}

    @property
    def sums(self) -> str:
        return ", ".join(f"{signed(amount)} {why}" for why, amount in self.shifts.items() if amount)

    def target(self, name: str) -> int:
        return (self.play.me.level(name) or 0) + sum(self.shifts.values())

    def offer(self) -> tuple[list[Option[str | Adjust]], str]:
        """An option's value is the skill to roll, or empty for an advantage."""
        options = sorted(map(self._option, self.names), key=lambda option: (not option.main, -(option.chance or 0)))
        options += [
            Option("Another skill", Adjust(self.name_skill), note="A workaround", quiet=True, group="Or"),
            Option("An advantage", "", note="Pass with no roll and no points", group="Or"),
            Option("Add a modifier", Adjust(self._modify), quiet=True, group="Or"),
        ]
        me, text = self.play.me, f"Every target takes {self.sums}."
        if me.disgraces and self.lead.types[:1] == [AMENDS_TYPE]:
            text += f" A reminder: {me.name} is in disgrace, so add whatever penalty your own rules give it here."
        return options, text

    def name_skill(self) -> Asking[None]:
        ideas = self.play.me.skills
        yield from self.take((yield from self.play.words("Which skill or attribute?", usual="Skill", ideas=ideas)))

    def take(self, name: str) -> Asking[None]:
        """Put a skill first, and ask its level if that is new."""
        me, self.chosen = self.play.me, find_name(name, self.names) or name
        self.names = list(dict.fromkeys([*self.names, self.chosen]))
        if me.level(name) is None:
            text = f"If {me.name} lacks it, give the default."
            me.skills[self.chosen] = yield from self.play.number(f"Level in {self.chosen}", 0, 99, text, usual=12)

    def _modify(self) -> Asking[None]:
        title, usual = "Modifier for the circumstances", self.shifts["circumstances"]
        self.shifts["circumstances"] = yield from self.play.number(title, -20, 20, usual=usual)

    def _option(self, name: str) -> Option[str | Adjust]:
        if _is_advantage(name):
            return Option(name, "", note="If you have it, pass with no roll")
        if self.play.me.level(name) is None:
            return Option(name, Adjust(lambda: self.take(name)), quiet=True)
        target = self.target(name)
        closed = f"The target is below {LOWEST_TARGET}: find another approach" if target < LOWEST_TARGET else ""
        main = name == self.chosen and not closed
        return Option(f"Roll {name}", name, price=f"target {target}", chance=chance(target), closed=closed, main=main)


def _attempt(play: Play, adventure: Adventure, skill: str) -> Asking[Margin]:
    approach = Approach(play, adventure)
    if skill or (len(approach.names) == 1 and not _is_advantage(approach.names[0])):
        yield from approach.take(skill or approach.names[0])
    elif not approach.names:
        yield from approach.name_skill()
    name: str = yield from prepare_roll(play, "Approach", approach.offer)
    if not name:
        play.say("Passed without a roll.")
        return Margin(True, 0)
    target, play.me.next_roll = approach.target(name), 0
    roll = yield from play.roll("Challenge", "3d6")
    margin = margin_of(roll, target)
    verdict = f"{'passed' if margin.passed else 'failed'} by {margin.points}"
    if margin.critical:
        verdict = f"critical {'success' if margin.passed else 'failure'}, which counts as {margin.points}"
    play.say(f"{roll} against {target} ({name} {play.me.level(name)}, {approach.sums}): {verdict}.")
    return margin


def _is_advantage(name: str) -> bool:
    return name.casefold().endswith("(advantage)")
