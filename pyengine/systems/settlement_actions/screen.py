"""The panels of the Play page: the day, and who has eaten, come first."""

from collections.abc import Iterator

from pyengine import BookTable, Clock, Due, Field, Ledger, Line, Panel, fields_of
from pyengine.systems.settlement_actions.downtime import features, weeks_to_train
from pyengine.systems.settlement_actions.health import GOOD_MEAL, good_again, health, last_enjoyed
from pyengine.systems.settlement_actions.purse import favour_name, favours_here
from pyengine.systems.settlement_actions.state import Hero, Play, Settlement, system
from pyengine.systems.settlement_actions.town_turns import reaction_bonus
from pyengine.systems.settlement_actions.turns import HEX_TURN, date, length, moment

EARTHLY = system.table("settlement-actions/index#earthly", numbers=["Earthly"])
OTHERWORLDLY = system.table("settlement-actions/index#otherworldly", numbers=["Otherworldly"])
EDIT_ONLY = ("Hex turns used today", "Day of the last good meal", "Comforts enjoyed", "Weeks of training")


@system.summary
def badge(play: Play, hero: Hero) -> str:
    return f"Day {hero.day}, {'fed' if good_again(play, hero, GOOD_MEAL) else 'unfed'}"


@system.period
def period(play: Play) -> str:
    return f"Day {min(hero.day for hero in play.party)}"


@system.sheet
def sheet(play: Play) -> Iterator[Field]:
    return (field for field in fields_of(play) if (field.group or field.label) not in EDIT_ONLY)


@system.screen
def panels(play: Play) -> Iterator[Panel]:
    me, here = play.me, play.world.here
    earliest, latest = min(map(moment, play.party)), max(map(moment, play.party))
    if earliest < latest:
        behind = ", ".join(hero.name for hero in play.party if moment(hero) == earliest)
        yield Due(f"Next to act: {behind}, on {date(play, *earliest)}")
    for problem in here.problems:
        yield Due(f"Unsolved: {problem.name}")

    yield Ledger("Calendar", [_calendar(play, hero) for hero in play.party])
    for subject, weeks in me.training.items():
        yield Clock(subject, weeks, weeks_to_train(play), "Weeks of training")
    for title, lines in [(me.name, [*_character_lines(play)]), (here.name, [*_settlement(play)])]:
        if lines:
            yield Ledger(title, lines)


def _calendar(play: Play, hero: Hero) -> Line:
    waits = {comfort: day for comfort in last_enjoyed(play, hero) if (day := good_again(play, hero, comfort))}
    meal = waits.pop(GOOD_MEAL, None)
    notes = [f"Has eaten; next good meal on day {meal}" if meal else "Has not eaten"]
    notes += [f"{comfort} again on day {day}" for comfort, day in waits.items()]
    if hero.hex_turns_used:
        notes.insert(0, f"Hex turn {hero.hex_turns_used + 1} of {length(play, HEX_TURN)}")
    return Line(hero.name, f"Day {hero.day}", ". ".join(notes))


def _character_lines(play: Play) -> Iterator[Line]:
    me = play.me
    yield Line("Day", me.day, glance=True)
    if me.coins is not None:
        yield Line(
            "Coins", me.coins, f"Recent earnings: {me.recent_earnings:,}" if me.recent_earnings else "", glance=True
        )
    if me.hp is not None and me.max_hp is not None:
        yield Line("HP", health(me), glance=True)
    if me.xp:
        yield Line("XP gained", me.xp)
    if me.ritually_pure:
        yield Line("Ritually Pure", note="Until after the next adventure")
    if me.relaxed:
        yield Line("Relaxed", note=reaction_bonus(play))
    if play.world.here.id in me.goodwill_in:
        yield Line("Goodwill", note="Of the local clergy")
    yield from (Line(each.name, note=f"Until day {me.day + each.days_left}") for each in me.timed_effects)
    yield from (Line(name, score) for name, score in me.stats.items())
    held = {
        "Blessing": me.blessings,
        "Favour": [favour_name(each) for each in favours_here(play)],
        "Bought": me.belongings,
        "Half fixed": me.half_fixed,
        "Skill": me.skills,
        "Spell": me.spells,
    }
    yield from (Line(label, note=each) for label, things in held.items() for each in things)
    for favour in me.favours:
        if (place := play.find(Settlement, favour.settlement)) and place is not play.world.here:
            yield Line(f"Owed in {place.name}", note=favour_name(favour))


def _settlement(play: Play) -> Iterator[Line]:
    here = play.world.here
    yield from _stat(play, "Earthly", here.earthly, EARTHLY)
    yield from _stat(play, "Otherworldly", here.otherworldly, OTHERWORLDLY)
    if here.bazaar:
        yield Line("Bazaar", note="The lower of two dice, to find a shop")
    if here.base:
        yield Line("Base", note=features(here.base).capitalize())
    if here.people:
        yield Line("People", note=", ".join(here.people))
    yield from (Line(goods, note=found.capitalize()) for goods, found in here.shops.items())
    yield from (Line(goods, note="Not found") for goods in here.failed_searches)


def _stat(play: Play, side: str, score: int | None, table: BookTable) -> Iterator[Line]:
    if score is not None:
        fitting = [row.name for row in play.rows(table) if row.number(side) <= score]
        yield Line(side, score, fitting[-1] if fitting else "")
