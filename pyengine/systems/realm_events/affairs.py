"""What events leave for the rulers to do: omens, checks, envoys, surveys and the season's figures."""

from collections.abc import Iterator

from pyengine import Asking, Line, Option, options_for, signed
from pyengine.systems.realm_events.checks import (
    NEXT_CHECK,
    Purpose,
    check_name,
    make_check,
    no_omen,
    omen_for,
    read_omen,
)
from pyengine.systems.realm_events.effects import describe_effect, duration, total
from pyengine.systems.realm_events.events import PLAGUE_CHECK
from pyengine.systems.realm_events.places import pick_place
from pyengine.systems.realm_events.state import REMINDER, Figure, Place, Play, Realm, located, system

GROUP = "Affairs of state"
OFFICER_SEARCH = "Search for an officer"
FIGURES: dict[Figure, str] = {"Food need": "usual_food_need", "Food": "usual_food", "Trade": "usual_trade"}


@system.action("Ask for an omen", group=GROUP, party=True, closed=no_omen, note=lambda play: "Tips one check")
def omen(play: Play) -> Asking[None]:
    threads = [thread for _, thread in play.world.open_threads]
    purposes: list[Purpose] = [NEXT_CHECK, *threads, OFFICER_SEARCH, PLAGUE_CHECK]
    options = [
        Option(check_name(play, each), each, closed="It has an omen already" if omen_for(play, each) else "")
        for each in purposes
    ]
    purpose = yield from play.choose_or("For which check?", options, "Another check")
    yield from read_omen(play, purpose or (yield from play.words("Which check?")))


@system.action("Make a check", group=GROUP, party=True, note=lambda play: "An officer search, or any other")
def check(play: Play) -> Asking[None]:
    realm = play.world
    known = {"", NEXT_CHECK, PLAGUE_CHECK}
    ideas = dict.fromkeys([OFFICER_SEARCH, *(each.check for each in realm.omens if each.check not in known)])
    title = yield from play.words("Which check?", usual="A check", ideas=ideas)
    dc = yield from play.number("Its usual DC", 0, 100, usual=10)
    if title == OFFICER_SEARCH:
        place = yield from pick_place(play, "Where?")
        if eased := total(realm, place, "Officer search DC"):
            dc += eased
            play.say(f"This season the DC is {signed(eased)}, making {dc}.")
    play.say(f"{title}: {'passed' if (yield from make_check(play, title, title, dc)) else 'failed'}.")


@system.action(
    "Send an envoy", group=GROUP, party=True, shown=lambda play: any(each.grievance for each in play.world.neighbours)
)
def envoy(play: Play) -> Asking[None]:
    if not (aggrieved := options_for(each for each in play.world.neighbours if each.grievance)):
        play.say("No border incident needs mending.")
        return
    neighbour = yield from play.choose("To which neighbour?", aggrieved)
    if (yield from play.confirm("Does the envoy succeed?", f"{REMINDER} settle the embassy.")):
        neighbour.relations += neighbour.grievance
        neighbour.grievance = 0
    play.say(f"Relations with {neighbour.name} stand at {signed(neighbour.relations)}.")


@system.action(
    "Survey a rich vein",
    group=GROUP,
    party=True,
    closed=lambda play: "" if any(each.free_surveys for each in play.world.places) else "No free survey is waiting",
    shown=lambda play: any(each.free_surveys for each in play.world.places),
)
def survey(play: Play) -> Asking[None]:
    veins = options_for(each for each in play.world.places if each.free_surveys) or [Option("", play.world)]
    place: Place = yield from play.choose_if_several("Where?", veins)
    first = yield from play.number("First roll for its grade", text=f"{REMINDER} roll the grade.", usual=1)
    second = yield from play.number("Second roll for its grade", usual=1)
    place.free_surveys = max(0, place.free_surveys - 1)
    play.say(f"{located(play, 'The deposit', place)} takes the grade of the better roll: {max(first, second)}.")


def figures(realm: Realm, place: Place) -> Iterator[Line]:
    """This season's food and trade, as far as the usual figures are known."""
    for figure, name in FIGURES.items():
        if (usual := getattr(place, name)) is not None:
            percent = total(realm, place, figure)
            why = f"Usually {usual:,}; {signed(percent)}%" if percent else ""
            yield Line(figure, max(0, usual * (100 + percent) // 100), why)


@system.action("Reckon food and trade", group=GROUP, party=True, note=lambda play: "With this season's effects")
def reckon(play: Play) -> Asking[None]:
    place = yield from pick_place(play, "For where?")
    for name in FIGURES.values():
        yield from play.stat(place, name)
    for line in figures(play.world, place):
        play.say(f"{located(play, line.label, place)}: {line.value:,}. {line.note}".strip())


@system.action(
    "Lift an effect", group=GROUP, party=True, shown=lambda play: any(each.effects for each in play.world.places)
)
def lift(play: Play) -> Asking[None]:
    options = [
        Option(describe_effect(play, place, effect), effect, duration(effect))
        for place in play.world.places
        for effect in place.effects
    ]
    if not options:
        play.say("There is no effect to lift.")
        return
    over = yield from play.choose("Which effect is over?", options)
    for place in play.world.places:
        place.effects = [effect for effect in place.effects if effect is not over]
