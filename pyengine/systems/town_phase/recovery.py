"""The recovery ladder: which test comes next, who pays for it, and why the others must wait."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Literal, NamedTuple

from pyengine import Asking, Line, Option, Steps, percent
from pyengine.systems.town_phase.attempt import attempt
from pyengine.systems.town_phase.effects import why_closed, why_shut
from pyengine.systems.town_phase.hero import all_conditions, conditions, relieve
from pyengine.systems.town_phase.lodging import COMFORTS, LODGING, ROUGH_BEDS, entry, find_lodging, listed
from pyengine.systems.town_phase.pool import gather
from pyengine.systems.town_phase.state import Visit, system
from pyengine.systems.town_phase.tab import charge, price

RECOVERY = system.rule("town-phase/lodging#recovery")
TAVERN_TREATS = ("angry", "afraid")

Way = Literal["meal", "free", "extra", "drink", "check"]


class Rung(NamedTuple):
    condition: str
    way: Way
    closed: str


def ladder(play: Visit) -> list[Rung]:
    """Each condition, with what the lodging can do for it."""
    return [_in_bed(play, condition) for condition in _had(play)]


def drinks(play: Visit) -> list[Rung]:
    """The tests that a drink would buy."""
    undecided = "Find lodging first" if play.world.town.reached and not play.me.stay.lodging else ""
    shut = why_shut(play, "Tavern") or undecided or _on_the_streets(play)
    return [Rung(each, "drink", shut or _why_not_yet(play, each)) for each in _had(play) if each in TAVERN_TREATS]


def _had(play: Visit) -> list[str]:
    return [condition for condition in all_conditions(play) if condition in play.me.conditions]


def _needs_a_meal(play: Visit, condition: str) -> bool:
    return not all_conditions(play)[condition].number("Ob")


def _on_the_streets(play: Visit) -> str:
    return "No recovery tests for those who sleep on the streets" if play.me.stay.lodging == "Streets" else ""


def _why_not_yet(play: Visit, condition: str) -> str:
    if condition in map(str.lower, play.me.stay.conditions_tried):
        return "One try in a visit"
    first = _had(play)[0]
    return f"Still {first}, which comes first" if first != condition else ""


def _in_bed(play: Visit, condition: str) -> Rung:
    stay = play.me.stay
    if _needs_a_meal(play, condition) or condition in listed(play, COMFORTS, stay.lodging, "Ends at once"):
        return Rung(condition, "meal", "")
    closed, bed = _on_the_streets(play) or _why_not_yet(play, condition), entry(play, LODGING, stay.lodging)
    if bed is None:
        return Rung(condition, "free", closed or "Find lodging first")
    free, extra = bed.number("Free tests") - stay.free_tests_used, bed.number("Extra tests") - stay.extra_tests_used
    if free > 0 and condition not in listed(play, ROUGH_BEDS, bed.name, "No free test for"):
        return Rung(condition, "free", closed)
    if extra > 0 and condition not in listed(play, ROUGH_BEDS, bed.name, "No extra test for"):
        return Rung(condition, "extra", closed)
    lack = f"no test for {condition}" if free > 0 or extra > 0 else "no tests left"
    return Rung(condition, "extra", closed or f"{bed.name}: {lack}")


def _test(play: Visit, condition: str) -> tuple[str, int, dict[str, int]]:
    """Its ability, its obstacle and the lodging's bonus."""
    row, lodging = all_conditions(play)[condition], play.me.stay.lodging
    helped = condition in listed(play, COMFORTS, lodging, "Recovery bonus")
    bonus = {lodging: play.row(COMFORTS, lodging).number("Recovery bonus")} if helped else {}
    return row["Recover with"], row.number("Ob"), bonus


def _chance(play: Visit, rung: Rung) -> Fraction | None:
    ability, ob, bonus = _test(play, rung.condition)
    if rung.way == "meal" or rung.closed or ability not in play.me.ratings:
        return None
    pool = gather(play, ability, ob, "recovery")
    pool.bonus.update(bonus)
    return pool.chance


def _charged(play: Visit, rung: Rung) -> str:
    """The line that it puts on the tab, if any."""
    if rung.way == "drink":
        return "Drink"
    return "Extra recovery test" if rung.way == "extra" and not play.me.stay.at_home else ""


def _price(play: Visit, rung: Rung) -> str:
    activity = _charged(play, rung)
    return price(play, activity) if activity else "1 check" if rung.way == "check" else "Free"


def _needs(play: Visit, rung: Rung) -> str:
    if rung.way != "meal":
        ability, ob, _ = _test(play, rung.condition)
        return f"{ability} Ob {ob}"
    served = rung.condition in listed(play, COMFORTS, play.me.stay.lodging, "Ends at once")
    return "Comes with the room" if served else "Eat your own rations"


def offer(play: Visit, rung: Rung) -> Option[Rung]:
    label = f"Drink, and test {rung.condition}" if rung.way == "drink" else rung.condition.capitalize()
    return Option(label, rung, _needs(play, rung), _price(play, rung), _chance(play, rung), rung.closed)


def ladder_lines(play: Visit) -> Iterator[Line]:
    open_drinks = {rung.condition: rung for rung in drinks(play) if not rung.closed and play.me.stay.lodging}
    for in_bed in ladder(play):
        rung = open_drinks.get(in_bed.condition, in_bed) if in_bed.closed else in_bed
        terms = [_needs(play, rung), "at the tavern" * (rung.way == "drink"), _price(play, rung).lower()]
        note = rung.closed or ", ".join(filter(None, [*terms, percent(_chance(play, rung))]))
        yield Line(rung.condition.capitalize(), "locked" if rung.closed else "next", note)


def climb(play: Visit, rung: Rung) -> Asking[None]:
    stay = play.me.stay
    if rung.way != "meal":
        ability, ob, bonus = _test(play, rung.condition)
        outcome = yield from attempt(play, ability, ob, "recovery", bonus=bonus, price=_price(play, rung))
        stay.conditions_tried.append(rung.condition)
        stay.free_tests_used += rung.way == "free"
        stay.extra_tests_used += rung.way == "extra"
        if activity := _charged(play, rung):
            charge(play, activity)
        if not outcome.passed:
            play.say(f"{play.me.name} is still {rung.condition}.")
            return
    relieve(play, play.me, rung.condition)


def can_recover(play: Visit) -> bool:
    return bool(play.me.stay.lodging) and any(not rung.closed for rung in ladder(play))


@system.action(
    "Recover",
    group="Rest",
    closed=why_closed,
    shown=lambda play: bool(play.me.conditions) or not play.me.stay.conditions_known,
    due=can_recover,
)
def recover(play: Visit) -> Steps:
    if (yield from conditions(play)) and not play.me.stay.lodging:
        yield from find_lodging(play)
    if not ladder(play):
        play.say(f"{play.me.name} has nothing to recover from.")
        return None
    play.see(RECOVERY)
    options = [offer(play, rung) for rung in [*ladder(play), *(rung for rung in drinks(play) if not rung.closed)]]
    first = next((option for option in options if not option.closed), None)
    if first:
        first.main = True
    rung = yield from play.choose("Recover from", [*options, Option("Not now", None, main=not first, quiet=True)])
    if rung:
        yield from climb(play, rung)
    return recover if rung and can_recover(play) else None


@system.action("Spend checks", group="At the gate", shown=lambda play: play.me.checks != 0 and not play.me.stay.paid)
def spend_checks(play: Visit) -> Steps:
    me = play.me
    if not (checks := (yield from play.stat(me, "checks"))):
        play.say(f"{me.name} has no checks.")
        return None
    yield from conditions(play)
    inside = "In town, a check buys no test" if play.world.town.reached or me.stay.lodging else ""
    tests = [each for each in _had(play) if not _needs_a_meal(play, each)]
    uses: list[Option[Rung | int | str]] = [
        *(offer(play, Rung(each, "check", inside or _why_not_yet(play, each))) for each in tests),
        *(Option(f"Give one to {hero.name}", seat) for seat, hero in enumerate(play.party) if hero is not me),
        Option("Earn experience by helping", "help", price="1 check"),
        Option("Keep them", "keep", main=True),
    ]
    if "hungry" in me.conditions:
        uses.insert(0, offer(play, Rung("hungry", "meal", "")))
    spent = yield from play.choose("Spend a check", uses, f"{checks} left.")
    if spent == "keep":
        return None
    if isinstance(spent, Rung):
        yield from climb(play, spent)
    elif isinstance(spent, int):
        play.party[spent].checks = (yield from play.stat(play.party[spent], "checks")) + 1
    me.checks = checks if isinstance(spent, Rung) and spent.way == "meal" else checks - 1
    return spend_checks if me.checks else None
