"""Arriving: the watch, the event, and getting in."""

from pyengine import Action, Asking, Option, Row, Steps
from pyengine.systems.town_phase.bad_events import DISASTER, PRICED_DISASTERS
from pyengine.systems.town_phase.effects import add_effect
from pyengine.systems.town_phase.events import affect_town, event_waits_for, roll_event, roll_linked, take_part
from pyengine.systems.town_phase.gear import spoil_rations
from pyengine.systems.town_phase.lists import roll_guild
from pyengine.systems.town_phase.state import REMINDER, Effect, Play, system
from pyengine.systems.town_phase.towns import ask_name, disaster, move_on, reach, recall

ENTERING = system.table("town-phase/events#entering-town")
BOUNDS = system.table("town-phase/events#event-modifier", rows=["Best", "Worst"], numbers=["Modifier"])
ARRIVING = system.rule("town-phase/gate#arriving")

ENTERING.on("Minor inconvenience", "Peaceful town", "Minor break", "Lucky break")(roll_linked)


@ENTERING.on("Disaster")
def shut_out(play: Play, row: Row) -> Asking[None]:
    for trouble in (yield from roll_linked(play, row)):
        affect_town(play, trouble, "shuts")


@system.action(
    "Arrive at a town",
    group="At the gate",
    closed=lambda play: "Leave this town first" if play.world.town.reached else "",
    shown=lambda play: not play.world.town.reached,
    due=lambda play: not any(hero.stay.tab or hero.stay.lodging or hero.stay.paid for hero in play.party),
    party=True,
)
def arrive(play: Play) -> Steps:
    name = yield from ask_name(play, "Spend any leftover checks before you go on.")
    move_on(play)
    town = recall(play, name)
    town.reached, town.visits = True, town.visits + 1
    reach(play, town)
    town.watch = yield from roll_guild(play, "On watch")
    yield from _town_event(play)
    return wait_outside if disaster(town) else (yield from _go_in(play))


@system.action("Roll a town event", group="At the gate", shown=lambda play: False, party=True)
def event(play: Play) -> Steps:
    yield from _town_event(play)
    return wait_outside if disaster(play.world.town) else _next(play)


def _town_event(play: Play) -> Asking[None]:
    play.see(ENTERING)
    best, worst = (play.row(BOUNDS, bound).number("Modifier") for bound in ("Best", "Worst"))
    granted = 0
    while True:
        modifier = min(best, max(worst, granted))
        options = [
            Option(f"Roll at {modifier:+}" if modifier else "Roll", 0, main=True, quiet=True, id="Roll"),
            Option("Add a bonus", 1, quiet=True),
            Option("Add a penalty", -1, quiet=True),
        ]
        text = f"The modifiers come to {granted:+}, held at {modifier:+}." if granted != modifier else ""
        if not (change := (yield from play.choose("What is going on in town?", options, text))):
            break
        granted += change
    yield from roll_event(play, ENTERING, {"the GM's modifier": modifier})


@system.action(
    "Outside the gate",
    group="At the gate",
    shown=lambda play: disaster(play.world.town) is not None,
    due=lambda play: disaster(play.world.town) is not None,
    party=True,
)
def wait_outside(play: Play) -> Steps:
    town = play.world.town
    if not (trouble := disaster(town)):
        play.say("The gate is open.")
        return None
    play.see(DISASTER)
    barred = "" if trouble.cause.capitalize() in PRICED_DISASTERS else "Nothing inside is open"
    options = [
        Option("Stay outside", "stay", "The adventure goes on.", main=True),
        Option("Enter anyway", "enter", closed=barred),
        Option("It is over", "over", "The gate opens."),
        Option("Try another town", "move on", "The priests arrest you." if trouble.cause == "Holy ban" else ""),
    ]
    plan = yield from play.choose(f"{trouble.cause}: no town phase", options)
    if plan == "stay":
        return None
    if plan == "move on":
        for hero in play.party if trouble.cause == "Holy ban" else []:
            add_effect(
                play, hero.effects, Effect(trouble.cause, "note", f"{hero.name} is under arrest", until="lifted")
            )
        move_on(play)
        return arrive
    town.effects.remove(trouble)
    if plan == "over":
        town.effects = [effect for effect in town.effects if effect.until == "lifted" or effect.haggler]
        town.news, town.open_event = [f"{trouble.cause}, now over."], None
    return (yield from _go_in(play))


def _go_in(play: Play) -> Steps:
    play.see(ARRIVING)
    spoil_rations(play)
    text = "Fresh rations have spoiled. Level up on rewards already spent, and share out the loot."
    waiting = list(play.party)
    while True:
        options = [Option(f"Level up {hero.name}", hero, quiet=True) for hero in waiting]
        hero = yield from play.choose("At the gate", [Option("Go in", None, main=True), *options], text)
        if hero is None:
            return _next(play)
        hero.level = min(10, (yield from play.stat(hero, "level")) + 1)
        waiting.remove(hero)
        play.say(f"{hero.name} reaches level {hero.level}. {REMINDER} choose its benefit.")


def _next(play: Play) -> Action | None:
    return take_part if event_waits_for(play, play.me) else None
