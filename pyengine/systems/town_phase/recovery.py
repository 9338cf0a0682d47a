"""Recovery: which test comes next, who pays for it, and why the others must wait."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Literal, NamedTuple

from pyengine import Asking, Line, Option, Steps, percent
from pyengine.systems.town_phase.attempt import attempt
from pyengine.systems.town_phase.effects import why_closed, why_shut
from pyengine.systems.town_phase.gear import lose, rations
from pyengine.systems.town_phase.hero import all_conditions, conditions, relieve
from pyengine.systems.town_phase.lodging import COMFORTS, LODGING, ROUGH_BEDS, conditions_in, find_lodging
from pyengine.systems.town_phase.pool import Pool, build_pool, chance_of
from pyengine.systems.town_phase.state import Hero, Play, system
from pyengine.systems.town_phase.tab import charge, price

RECOVERY = system.rule("town-phase/lodging#recovery")
TAVERN_TREATS = ("angry", "afraid")

Way = Literal["meal", "free", "extra", "drink", "check"]


class RecoveryStep(NamedTuple):
    condition: str
    way: Way
    closed: str


def recovery_steps(play: Play) -> list[RecoveryStep]:
    """Each condition, with what the lodging can do for it."""
    return [_in_bed(play, condition) for condition in _had(play)]


def drinks(play: Play) -> list[RecoveryStep]:
    """The tests that a drink would buy."""
    undecided = "Find lodging first" if play.world.town.reached and not play.me.stay.lodging else ""
    shut = why_shut(play, "Tavern") or undecided or _on_the_streets(play)
    return [
        RecoveryStep(each, "drink", shut or _why_not_yet(play, each)) for each in _had(play) if each in TAVERN_TREATS
    ]


def _had(play: Play) -> list[str]:
    return [condition for condition in all_conditions(play) if condition in play.me.conditions]


def _needs_a_meal(play: Play, condition: str) -> bool:
    return not all_conditions(play)[condition].number("Ob")


def _on_the_streets(play: Play) -> str:
    return "No recovery tests for those who sleep on the streets" if play.me.stay.lodging == "Streets" else ""


def _why_not_yet(play: Play, condition: str) -> str:
    if condition in map(str.lower, play.me.stay.conditions_tried):
        return "One try in a visit"
    first = _had(play)[0]
    return f"Still {first}, which comes first" if first != condition else ""


def _in_bed(play: Play, condition: str) -> RecoveryStep:
    stay = play.me.stay
    if _needs_a_meal(play, condition) or condition in conditions_in(play, COMFORTS, stay.lodging, "Ends at once"):
        return RecoveryStep(condition, "meal", "")
    closed, bed = _on_the_streets(play) or _why_not_yet(play, condition), play.find_row(LODGING, stay.lodging)
    if bed is None:
        return RecoveryStep(condition, "free", closed or "Find lodging first")
    free, extra = bed.number("Free tests") - stay.free_tests_used, bed.number("Extra tests") - stay.extra_tests_used
    if free > 0 and condition not in conditions_in(play, ROUGH_BEDS, bed.name, "No free test for"):
        return RecoveryStep(condition, "free", closed)
    if extra > 0 and condition not in conditions_in(play, ROUGH_BEDS, bed.name, "No extra test for"):
        return RecoveryStep(condition, "extra", closed)
    lack = f"no test for {condition}" if free > 0 or extra > 0 else "no tests left"
    return RecoveryStep(condition, "extra", closed or f"{bed.name}: {lack}")


def _test(play: Play, condition: str) -> tuple[str, int, dict[str, int]]:
    """Its ability, its obstacle and the lodging's bonus."""
    row, lodging = all_conditions(play)[condition], play.me.stay.lodging
    helped = condition in conditions_in(play, COMFORTS, lodging, "Recovery bonus")
    bonus = {lodging: play.row(COMFORTS, lodging).number("Recovery bonus")} if helped else {}
    return row["Recover with"], row.number("Ob"), bonus


def _pool(play: Play, step: RecoveryStep) -> Pool:
    ability, ob, bonus = _test(play, step.condition)
    pool = build_pool(play, ability, ob, "recovery")
    pool.bonus.update(bonus)
    return pool


def _chance(play: Play, step: RecoveryStep) -> Fraction | None:
    return None if step.way == "meal" or step.closed else chance_of(play, _pool(play, step))


def _charged(play: Play, step: RecoveryStep) -> str:
    """The line that it puts on the tab, if any."""
    if step.way == "drink":
        return "Drink"
    return "Extra recovery test" if step.way == "extra" and not play.me.stay.at_home else ""


def _price(play: Play, step: RecoveryStep) -> str:
    activity = _charged(play, step)
    return price(play, activity) if activity else "1 check" if step.way == "check" else "Free"


def _needs(play: Play, step: RecoveryStep) -> str:
    if step.way != "meal":
        pool = _pool(play, step)
        return f"{pool.stat} Ob {pool.ob}"
    return "Comes with the room" if _is_served(play, step) else "Eat your own rations"


def _is_served(play: Play, step: RecoveryStep) -> bool:
    return step.condition in conditions_in(play, COMFORTS, play.me.stay.lodging, "Ends at once")


def offer(play: Play, step: RecoveryStep) -> Option[RecoveryStep]:
    label = f"Drink, and test {step.condition}" if step.way == "drink" else step.condition.capitalize()
    return Option(label, step, _needs(play, step), _price(play, step), _chance(play, step), step.closed)


def recovery_lines(play: Play) -> Iterator[Line]:
    open_drinks = {step.condition: step for step in drinks(play) if not step.closed and play.me.stay.lodging}
    for in_bed in recovery_steps(play):
        step = open_drinks.get(in_bed.condition, in_bed) if in_bed.closed else in_bed
        terms = [_needs(play, step), "at the tavern" * (step.way == "drink"), _price(play, step).lower()]
        note = step.closed or ", ".join(filter(None, [*terms, percent(_chance(play, step))]))
        yield Line(step.condition.capitalize(), "locked" if step.closed else "next", note)


def try_recovery(play: Play, step: RecoveryStep) -> Asking[None]:
    stay = play.me.stay
    if step.way != "meal":
        ability, ob, bonus = _test(play, step.condition)
        outcome = yield from attempt(play, ability, ob, "recovery", bonus=bonus, price=_price(play, step))
        stay.conditions_tried.append(step.condition)
        stay.free_tests_used += step.way == "free"
        stay.extra_tests_used += step.way == "extra"
        stay.lodging_used |= step.way in ("free", "extra") or bool(bonus)
        if activity := _charged(play, step):
            charge(play, activity)
        if not outcome.passed:
            play.say(f"{play.me.name} is still {step.condition}.")
            return
    elif _is_served(play, step):
        stay.ended_by_lodging.append(step.condition)
    elif food := rations(play.me):
        lose(play, play.me, food[0], "eats")
    else:
        play.say("Cross a ration off your paper sheet: the game knows of none.")
    relieve(play, play.me, step.condition)


def can_recover(play: Play) -> bool:
    return bool(play.me.stay.lodging) and any(not step.closed for step in recovery_steps(play))


@system.action(
    "Recover",
    group="Rest",
    closed=why_closed,
    shown=lambda play: bool(play.me.conditions) or not play.me.stay.conditions_known,
    due=can_recover,
)
def recover(play: Play) -> Steps:
    if (yield from conditions(play)) and not play.me.stay.lodging:
        yield from find_lodging(play)
    if not recovery_steps(play):
        play.say(f"{play.me.name} has nothing to recover from.")
        return None
    play.see(RECOVERY)
    options = [
        offer(play, step) for step in [*recovery_steps(play), *(step for step in drinks(play) if not step.closed)]
    ]
    first = next((option for option in options if not option.closed), None)
    if first:
        first.main = True
    step = yield from play.choose("Recover from", [*options, Option("Not now", None, main=not first, quiet=True)])
    if step:
        yield from try_recovery(play, step)
    return recover if step and can_recover(play) else None


@system.action(
    "Spend checks",
    group="At the gate",
    shown=lambda play: bool(play.me.checks) if play.world.town.reached else play.me.checks != 0,
)
def spend_checks(play: Play) -> Steps:
    me = play.me
    if not (checks := (yield from play.stat(me, "checks"))):
        play.say(f"{me.name} has no checks.")
        return None
    yield from conditions(play)
    inside = "In town, a check buys no test" if play.world.town.reached or me.stay.lodging else ""
    tests = [each for each in _had(play) if not _needs_a_meal(play, each)]
    uses: list[Option[RecoveryStep | Hero | str]] = [
        *(offer(play, RecoveryStep(each, "check", inside or _why_not_yet(play, each))) for each in tests),
        *(Option(f"Give one to {hero.name}", hero) for hero in play.party if hero is not me),
        Option("Earn experience by helping", "help", price="1 check"),
        Option("Keep them", "keep", main=True),
    ]
    if "hungry" in me.conditions:
        uses.insert(0, offer(play, RecoveryStep("hungry", "meal", "")))
    spent = yield from play.choose("Spend a check", uses, f"{checks} left.")
    if spent == "keep":
        return None
    if isinstance(spent, RecoveryStep):
        yield from try_recovery(play, spent)
    elif isinstance(spent, Hero):
        spent.checks = (yield from play.stat(spent, "checks")) + 1
    me.checks = checks if isinstance(spent, RecoveryStep) and spent.way == "meal" else checks - 1
    return spend_checks if me.checks else None
