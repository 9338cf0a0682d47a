"""Facing a challenge."""

from fractions import Fraction
from typing import NamedTuple

from pyengine import Asking, Option, Steps, odds, signed
from pyengine.systems.town_adventures.margins import gains, losses
from pyengine.systems.town_adventures.order import at, unless_at
from pyengine.systems.town_adventures.scenes import next_challenge
from pyengine.systems.town_adventures.state import Adventure, Game, current, system, under_way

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
    return odds("3d6").at_most(max(roll for roll in range(3, 19) if margin_of(roll, target).passed))


def _challenge_note(play: Game) -> str:
    adventure = current(play)
    return adventure.scene.lead.name if adventure and adventure.scene.stage == "challenge due" else ""


@system.action(
    "Face the challenge",
    group="Scene",
    note=_challenge_note,
    closed=unless_at("challenge due"),
    due=at("challenge due"),
)
def challenge(play: Game) -> Steps:
    adventure = yield from under_way(play)
    scene, margin = adventure.scene, (yield from _attempt(play, adventure))
    if margin.passed:
        scene.stage, scene.last_margin = "challenge faced", margin.points
        scene.challenges_passed += 1
        scene.points += margin.points
        return gains if margin.points else next_challenge
    scene.stage, scene.last_margin, scene.last_roller = "payment due", -margin.points, play.me.id
    scene.unpaid_failures += 1
    play.me.debt += margin.points
    return losses


def _attempt(play: Game, adventure: Adventure) -> Asking[Margin]:
    me, peril = play.me, adventure.peril
    names, chosen, modifier = list(adventure.scene.lead.challenges), "", 0
    if not names:
        names.append(chosen := (yield from _name_skill(play)))
    elif len(names) == 1 and not _is_advantage(names[0]):
        yield from _learn(play, chosen := names[0])
    while True:
        shifts = {"Peril": -peril, "from earlier": me.next_roll, "circumstances": modifier}
        options = [_approach(play, name, sum(shifts.values()), main=name == chosen) for name in names]
        options.sort(key=lambda option: (not option.main, -(option.chance or 0)))
        options += [
            Option("Another skill", ("other", ""), note="A workaround", quiet=True, group="Or"),
            Option("An advantage", ("advantage", ""), note="Pass with no roll and no points", group="Or"),
            Option("Add a modifier", ("modifier", ""), quiet=True, group="Or"),
        ]
        sums = ", ".join(f"{signed(amount)} {why}" for why, amount in shifts.items() if amount)
        way, name = yield from play.choose("Approach", options, f"Every target takes {sums}.")
        match way:
            case "advantage":
                play.say("Passed without a roll.")
                return Margin(True, 0)
            case "modifier":
                modifier = yield from play.number("Modifier for the circumstances", -20, 20, usual=modifier)
            case "other":
                names = list(dict.fromkeys([*names, chosen := (yield from _name_skill(play))]))
            case "learn":
                yield from _learn(play, chosen := name)
            case "roll":
                break
    target = me.skills[name] + sum(shifts.values())
    me.next_roll = 0
    roll = yield from play.roll("Challenge", "3d6")
    margin = margin_of(roll, target)
    verdict = f"{'passed' if margin.passed else 'failed'} by {margin.points}"
    if margin.critical:
        verdict = f"critical {'success' if margin.passed else 'failure'}, which counts as {margin.points}"
    play.say(f"{roll} against {target} ({name} {me.skills[name]}, {sums}): {verdict}.")
    return margin


def _is_advantage(name: str) -> bool:
    return name.casefold().endswith("(advantage)")


def _approach(play: Game, name: str, shift: int, main: bool) -> Option[tuple[str, str]]:
    if _is_advantage(name):
        return Option(name, ("advantage", name), note="If you have it, pass with no roll")
    if name not in play.me.skills:
        return Option(name, ("learn", name), quiet=True)
    target = play.me.skills[name] + shift
    closed = f"The target is below {LOWEST_TARGET}: find another approach" if target < LOWEST_TARGET else ""
    return Option(
        f"Roll {name}",
        ("roll", name),
        price=f"target {target}",
        chance=chance(target),
        closed=closed,
        main=main and not closed,
    )


def _name_skill(play: Game) -> Asking[str]:
    name = yield from play.words("Which skill or attribute?", usual="Skill", ideas=play.me.skills)
    yield from _learn(play, name)
    return name


def _learn(play: Game, name: str) -> Asking[None]:
    if name not in play.me.skills:
        text = f"If {play.me.name} lacks it, give the default."
        play.me.skills[name] = yield from play.number(f"Level in {name}", 0, 99, text, usual=12)
