"""Choosing a lodging, street events, and hiding."""

import re

from pyengine import Asking, BookTable, Option, Row, only_number
from pyengine.systems.town_phase.effects import add_effect, describe, in_force, stay_here, why_closed, why_shut
from pyengine.systems.town_phase.events import event_waits_for
from pyengine.systems.town_phase.gear import gm_takes_gear
from pyengine.systems.town_phase.hero import all_conditions, cure, note_down, people_here
from pyengine.systems.town_phase.state import SPELLCASTERS, Effect, Play, system
from pyengine.systems.town_phase.tab import charge, priced

NO_BED = ("Day visit", "Streets")
LODGING = system.table(
    "town-phase/lodging#lodging",
    rows=[*NO_BED, "Stables", "Flophouse", "Inn", "Hotel"],
    numbers=["Tab", "Free tests", "Extra tests"],
)
COMFORTS = system.table(
    "town-phase/lodging#comforts", rows=["Inn", "Hotel"], columns=["Ends at once"], numbers=["Recovery bonus"]
)
ROUGH_BEDS = system.table(
    "town-phase/lodging#rough-beds", rows=["Stables", "Flophouse"], columns=["No free test for", "No extra test for"]
)
STREETS = system.table("town-phase/lodging#street-events")
HIDING = system.table("town-phase/lodging#hiding", rows=["Anyone"], numbers={"The well known": ""})
BED = "Lodging, "


def conditions_in(play: Play, table: BookTable, place: str, column: str) -> list[str]:
    """The conditions that a lodging's cell names."""
    row = play.find_row(table, place)
    return [name for name in all_conditions(play) if row and name in row[column].lower()]


@system.action(
    "Find lodging",
    group="Rest",
    closed=why_closed,
    shown=lambda play: not play.me.stay.lodging and not play.me.stay.paid,
    due=lambda play: (
        (play.world.town.reached or play.me.stay.haggled)
        and not play.me.stay.lodging
        and not event_waits_for(play, play.me)
    ),
)
def lodge(play: Play) -> Asking[None]:
    yield from find_lodging(play)


@system.action(
    "Change lodging",
    group="Rest",
    note=lambda play: f"Now: {play.me.stay.lodging.lower() or 'none'}",
    closed=why_closed,
    shown=lambda play: bool(play.me.stay.lodging) and not play.me.stay.paid,
)
def change_lodging(play: Play) -> Asking[None]:
    yield from find_lodging(play)


def _terms_of_moving(play: Play) -> str:
    stay = play.me.stay
    if not stay.lodging:
        return ""
    if stay.lodging_used:
        return "You have made a recovery test where you are, so that bed stays on the tab."
    back = f", and you are {' and '.join(stay.ended_by_lodging)} again" if stay.ended_by_lodging else ""
    return f"The old bed comes off the tab{back}."


def _move_out(play: Play) -> None:
    me, stay = play.me, play.me.stay
    beds = [line for line in stay.tab if line.reason.startswith(BED)]
    if stay.lodging_used:
        for line in beds:
            line.reason = f"Earlier {line.reason.lower()}"
    else:
        stay.tab = [line for line in stay.tab if line not in beds]
        me.conditions = [each for each in all_conditions(play) if each in (*me.conditions, *stay.ended_by_lodging)]
    stay.lodging_used, stay.ended_by_lodging = False, []


def find_lodging(play: Play) -> Asking[None]:
    stay, rows = play.me.stay, play.rows(LODGING)
    yield from stay_here(play)
    play.see(LODGING)
    hosts = " or ".join(people_here(play)) or "someone you know who lives here"
    home = Option("Home", None, f"With {hosts}", "Free", closed=why_shut(play, "Home"))
    place = yield from play.choose(
        "Where do you sleep?", [*(_offer(play, row) for row in rows), home], _terms_of_moving(play)
    )
    at_home = place is None
    if place is None:
        beds = [Option(row.name, row, _comforts(play, row)) for row in rows if not row.named(*NO_BED)]
        place = yield from play.ask_gm(play.choose("What is the home like?", beds, "The GM decides."))
    if (place.name, at_home) == (stay.lodging, stay.at_home):
        play.say(f"{play.me.name} stays put.")
        return
    _move_out(play)
    stay.lodging, stay.at_home = place.name, at_home
    if not stay.at_home:
        charge(play, f"{BED}{place.name.lower()}", place.number("Tab"))
        for surcharge in _surcharges(play, place):
            charge(play, f"{BED}{surcharge.cause.lower()}", surcharge.amount)
    for condition in conditions_in(play, COMFORTS, place.name, "Ends at once"):
        if (yield from cure(play, condition)):
            stay.ended_by_lodging.append(condition)
    if place.named("Streets") and not stay.had_street_event:
        stay.had_street_event = True
        play.see(STREETS)
        yield from play.event(STREETS)
    elif play.me.calling in SPELLCASTERS and not place.named(*NO_BED):
        play.say("The rest refreshes your spells. Each works once in town.")


def _surcharges(play: Play, place: Row) -> list[Effect]:
    return in_force(play, "lodging", place.name) if place.number("Tab") else []


def _offer(play: Play, place: Row) -> Option[Row | None]:
    surcharges = _surcharges(play, place)
    cost = place.number("Tab") + sum(effect.amount for effect in surcharges)
    note = ". ".join([_comforts(play, place), *map(describe, surcharges)])
    return Option(place.name, place, note, priced(cost), closed=why_shut(play, place.name))


def _comforts(play: Play, place: Row) -> str:
    if place.named(*NO_BED):
        return "No recovery, and a street event" if place.named("Streets") else "Recovery at the tavern only"
    extra = place.number("Extra tests")
    notes = [f"Tests: {place.number('Free tests')} free" + (f", {extra} extra" if extra else "")]
    if comforts := play.find_row(COMFORTS, place.name):
        notes += [f"Ends {comforts['Ends at once']}", comforts["Recovery bonus"]]
    for column in ("No free test for", "No extra test for"):
        if barred := conditions_in(play, ROUGH_BEDS, place.name, column):
            notes.append(f"{column} {' or '.join(barred)}")
    return ". ".join(notes)


def _wise(row: Row) -> str:
    if found := re.search(r"Gain ([^.]+-wise)", row.text):
        return found[1]
    raise row.fault(f'names no wise in row "{row.name}"; write one like "Gain Plot-wise"')


@STREETS.on("A plot", check=_wise)
def plot(play: Play, row: Row) -> None:
    add_effect(play, play.me.effects, Effect(row.name, "shuts"))
    note_down(play, play.me, _wise(row))


@STREETS.on("Moved on")
def moved_on(play: Play, row: Row) -> Asking[None]:
    add_effect(play, play.me.effects, Effect(row.name, "shuts"))
    if (yield from play.confirm(f"Is {play.me.name} wanted for a crime?")):
        add_effect(play, play.me.effects, Effect(row.name, "note", "under arrest", until="lifted"))


@STREETS.on("Robbed")
def robbed(play: Play, row: Row) -> None:
    play.say(f"{play.me.name} loses every coin" + (f": {play.me.coins}D." if play.me.coins else "."))
    play.me.spend(play.me.coins)


@STREETS.on("Soiled", check=only_number)
def soiled(play: Play, row: Row) -> None:
    add_effect(play, play.me.effects, Effect(row.name, "obstacle", "Circles", row.number(), "new clothes"))


@STREETS.on("Fed")
def fed(play: Play, row: Row) -> Asking[None]:
    yield from cure(play, "hungry")


@STREETS.on("Mislaid")
def mislaid(play: Play, row: Row) -> Asking[None]:
    yield from gm_takes_gear(play)


@system.action("Hide from hunters", group="Rest", shown=lambda play: play.me.stay.lodging == "Stables")
def hide(play: Play) -> Asking[None]:
    me = play.me
    if me.stay.lodging:
        hidden = me.stay.lodging == "Stables" and not me.stay.at_home
    else:
        hidden = yield from play.confirm("Where are you?", yes="In the stables", no="Anywhere else")
    if hidden:
        level = yield from play.stat(me, "level")
        row = yield from play.roll_on(HIDING)
        hidden = level < row.number() if row.named("The well known") else not row.named("Anyone")
    play.say(f"{me.name} {'stays hidden' if hidden else 'is found'}.")
