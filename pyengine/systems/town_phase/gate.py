"""Arriving: the watch, the event, and getting in.

Each part is a step of its own, so that the others see the town and its event while one player is still at the gate.
"""

from pyengine import Action, Adjust, Asking, Option, Row, Steps, new_id, prepare_roll
from pyengine.systems.town_phase.bad_events import DISASTER, PRICED_DISASTERS
from pyengine.systems.town_phase.effects import add_effect
from pyengine.systems.town_phase.events import affect_town, event_waits_for, roll_event, roll_linked, take_part
from pyengine.systems.town_phase.gear import spoil_rations
from pyengine.systems.town_phase.hero import note_down
from pyengine.systems.town_phase.lists import roll_guild
from pyengine.systems.town_phase.state import REMINDER, Effect, Play, system
from pyengine.systems.town_phase.towns import ask_town, disaster, enter, move_on, this_town

ENTERING = system.table("town-phase/events#entering-town")
BOUNDS = system.table("town-phase/events#event-modifier", rows=["Best", "Worst"], numbers=["Modifier"])
ARRIVING = system.rule("town-phase/gate#arriving")

ENTERING.on("Minor inconvenience", "Peaceful town", "Minor break", "Lucky break")(roll_linked)


@ENTERING.on("Disaster")
def shut_out(play: Play, row: Row) -> Asking[None]:
    for trouble in (yield from roll_linked(play, row)):
        affect_town(play, trouble, "shuts")


def _has_begun(play: Play) -> bool:
    """Whether a visit was begun without the gate, from the rules pages or on the Play page."""
    stays, town = [hero.stay for hero in play.party], play.world.town
    return not town.reached and any(town.news or stay.tab or stay.lodging or stay.paid for stay in stays)


@system.action(
    "Arrive at a town",
    group="At the gate",
    closed=lambda play: "Leave this town first" if play.world.town.reached else "",
    shown=lambda play: not play.world.town.reached,
    due=lambda play: not _has_begun(play),
    party=True,
)
def arrive(play: Play) -> Steps:
    yield from play.depends_on("visit", play.world.town.visit, "The party has arrived already.")
    begun = _has_begun(play)
    text = "A new visit clears its tabs, beds and events. The town remembers any tab that is unpaid."
    if begun and (yield from play.confirm("A visit is under way", text, "Carry on with it", "Start a new visit")):
        yield from this_town(play)
    else:
        town = yield from ask_town(play, "Spend any leftover checks before you go on.")
        enter(play, town, everyone=begun)
    town = play.world.town
    town.reached, town.visits, town.visit = True, town.visits + 1, new_id()
    return set_watch


@system.step("", party=True)
def set_watch(play: Play) -> Steps:
    play.world.town.watch = yield from roll_guild(play, "On watch")
    return come_to_gate if play.world.town.news else event


@system.action(
    "Roll a town event",
    group="At the gate",
    shown=lambda play: play.world.town.reached and not play.world.town.news,
    due=lambda play: True,
    party=True,
)
def event(play: Play) -> Asking[None]:
    arriving = play.world.town.reached and not play.world.town.news
    yield from play.depends_on("news", len(play.world.town.news), "The town's event has been rolled already.")
    play.see(ENTERING)
    best, worst = (play.row(BOUNDS, bound).number("Modifier") for bound in ("Best", "Worst"))
    granted: list[int] = []

    def offer() -> tuple[list[Option[int | Adjust]], str]:
        modifier = min(best, max(worst, sum(granted)))
        options: list[Option[int | Adjust]] = [
            Option(f"Roll at {modifier:+}" if modifier else "Roll", modifier, main=True, quiet=True, id="Roll"),
            Option("Add a bonus", Adjust(lambda: granted.append(1)), quiet=True),
            Option("Add a penalty", Adjust(lambda: granted.append(-1)), quiet=True),
        ]
        return options, f"The modifiers come to {sum(granted):+}, held at {modifier:+}." * (sum(granted) != modifier)

    modifier = yield from play.ask_gm(prepare_roll(play, "What is going on in town?", offer))
    yield from roll_event(play, ENTERING, {"the GM's modifier": modifier})
    play.then(come_to_gate if arriving else after_event)


@system.step("", party=True)
def after_event(play: Play) -> Action | None:
    if disaster(play.world.town):
        return wait_outside
    return take_part if event_waits_for(play, play.me) else None


@system.step("", party=True)
def come_to_gate(play: Play) -> Action:
    if disaster(play.world.town):
        return wait_outside
    spoil_rations(play)
    return go_in.given(levelled=[])


@system.step("Going in", party=True)
def go_in(play: Play, levelled: list[int]) -> Steps:
    yield from play.depends_on("visit", play.world.town.visit, "The party has left this town.")
    play.see(ARRIVING)
    text = "Fresh rations have spoiled. Level up on rewards already spent, and share out the loot."
    options = [
        Option(f"Note {hero.name}'s benefit" if hero.id in levelled else f"Level up {hero.name}", hero, quiet=True)
        for hero in play.party
        if hero.id not in levelled or not any(note.startswith(f"Level {hero.level}:") for note in hero.notes)
    ]
    hero = yield from play.choose("At the gate", [Option("Go in", None, main=True), *options], text)
    if hero is None:
        return after_event
    if hero.id in levelled:
        benefit = yield from play.words("Which benefit?", f"{REMINDER} choose one for level {hero.level}.")
        note_down(play, hero, f"Level {hero.level}: {benefit}")
        return go_in.given(levelled=levelled)
    hero.level = min(10, (yield from play.stat(hero, "level")) + 1)
    play.say(f"{hero.name} reaches level {hero.level}, and may choose a benefit.")
    return go_in.given(levelled=[*levelled, hero.id])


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
    banned = trouble.cause == "Holy ban"
    options = [
        Option("Stay outside", "stay", "The adventure goes on.", main=True),
        Option("Enter anyway", "enter", closed=barred),
        Option("It is over", "over", "The gate opens.", gm=True),
        Option("Try another town", "move on", "The priests arrest you." * banned),
    ]
    plan = yield from play.choose(f"{trouble.cause}: no town phase", options)
    if plan == "stay":
        return None
    if plan == "move on":
        for hero in play.party if banned else []:
            add_effect(play, hero.effects, Effect(trouble.cause, "note", "under arrest", until="lifted"))
        move_on(play)
        return arrive
    town.effects.remove(trouble)
    if plan == "over":
        town.effects = [effect for effect in town.effects if effect.until == "lifted" or effect.haggler]
        town.news, town.open_event = [f"{trouble.cause}, now over."], None
    return come_to_gate
