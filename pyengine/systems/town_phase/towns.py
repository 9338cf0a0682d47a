"""Going from town to town, and handing one to another phone."""

from pyengine import Asking, Option, find_name, name_among, same_name
from pyengine.systems.town_phase.effects import add_effect, describe, expire, is_here
from pyengine.systems.town_phase.gear import spoil_rations
from pyengine.systems.town_phase.pool import build_pool
from pyengine.systems.town_phase.state import PLACES, Effect, Hero, Play, Stay, Town, system
from pyengine.systems.town_phase.tab import owed

KINDS = system.table("town-phase/haggling#kinds-of-town", numbers=["Ob"])
LACKING = "This town"


def disaster(town: Town) -> Effect | None:
    """What keeps the whole party outside."""
    return next((effect for effect in town.effects if effect.kind == "shuts" and not effect.target), None)


def this_town(play: Play) -> Asking[str]:
    """Its id. A procedure that was started alone may turn out to be in a town that the party knows."""
    world, town = play.world, play.world.town
    if not town.name:
        known = yield from ask_town(play)
        town.id, town.name, town.visits, town.kind = known.id, known.name, known.visits, town.kind or known.kind
        town.effects += known.effects
        world.other_towns = [each for each in world.other_towns if each.id != known.id]
    return town.id


def ask_town(play: Play, text: str = "") -> Asking[Town]:
    """A town that the party remembers, or a new one."""
    here, others = play.world.town, play.world.other_towns
    known = {name_among(town, [here, *others]): town for town in reversed(others)}
    name = yield from play.words("Which town?", text, usual=here.name or "Town", ideas=known)
    if same_name(name, here.name):
        return _remembered(here)
    return known[label] if (label := find_name(name, known)) else Town(name, id=play.shared_id(Town, name))


def _remembered(town: Town) -> Town:
    lasting = [effect for effect in town.effects if effect.until == "lifted"]
    return Town(town.name, town.kind, town.visits, effects=lasting, id=town.id)


def haggling_ob(play: Play) -> Asking[int]:
    town, kinds = play.world.town, {row.name: row.number("Ob") for row in play.rows(KINDS)}
    if town.kind not in kinds:
        options = [Option(kind, kind, price=f"Ob {build_pool(play, 'Haggler', ob).ob}") for kind, ob in kinds.items()]
        town.kind = yield from play.choose("What kind of town is this?", options)
    return kinds[town.kind]


def enter(play: Play, town: Town, everyone: bool = False) -> None:
    """Leave the present town for this one."""
    move_on(play, everyone)
    play.world.town = town
    play.world.other_towns = [each for each in play.world.other_towns if each.id != town.id]
    for hero in play.party:
        # What was learned on the road may have changed by the gate, unless recovery has begun.
        hero.stay.conditions_known &= not hero.travelled or bool(hero.stay.conditions_tried)
        hero.stay.nature_known = hero.stay.plague_tested = False
        expire(play, hero, "next town")
        expire(play, hero, "next test")
        for effect in hero.effects:
            if effect.town and is_here(play, effect):
                play.say(f"{town.name} remembers {hero.name}. {describe(effect)}.")


def move_on(play: Play, everyone: bool = False) -> None:
    """Put the town away. Those who never got in keep what they began on the road."""
    town = play.world.town
    for hero in play.party:
        if everyone or hero.stay.paid or hero.stay.lodging or (town.reached and not disaster(town)):
            _set_out(play, hero)
    if town.name:
        play.world.other_towns.append(_remembered(town))
    play.world.town = Town()


def _set_out(play: Play, hero: Hero) -> None:
    town = play.world.town
    if owed(hero) and not hero.stay.paid:
        debt = Effect("Debt", "note", f"left a tab of {owed(hero)}", 0, "lifted", town.id if town.name else "")
        add_effect(play, hero.effects, debt)
    ended = ("leaving", "used")
    hero.effects = [effect for effect in hero.effects if not (effect.until in ended and is_here(play, effect))]
    for effect in hero.effects:
        if effect.until == "next visit":
            effect.until = "leaving"
    hero.stay, hero.checks, hero.travelled = Stay(), None, True
    hero.departures += 1


def _is_same_visit(play: Play, given: Town) -> bool:
    town = play.world.town
    if town.id == given.id:
        return not town.reached or given.visit == town.visit != "" or given.visits <= town.visits
    return not town.name and any(hero.stay.lodging and not hero.stay.paid for hero in play.party)


def take(play: Play, given: Town) -> None:
    """A newer copy of this visit keeps every tab, and the closures that hagglers have caused."""
    world, town = play.world, play.world.town
    was_inside = town.reached and not disaster(town)
    if _is_same_visit(play, given):
        closures = [effect.target for effect in given.effects if effect.haggler]
        given.effects += [effect for effect in town.effects if effect.haggler and effect.target not in closures]
        world.town, world.other_towns = given, [each for each in world.other_towns if each.id != given.id]
    else:
        was_inside = False
        enter(play, given)
    if given.reached and not disaster(given) and not was_inside:
        spoil_rations(play)
    play.say(f"The party is at {given.name or 'the same town'}.")
    for line in [*given.news, *map(describe, given.effects)]:
        play.say(line)


system.share("Hand over this town", Town, lambda play: play.world.town, take)


@system.on_join
def welcome(play: Play, newcomer: Hero) -> None:
    """A character from another phone brings the towns that know them."""
    known = [newcomer.hometown, *(each.town for each in newcomer.effects), *(each.town for each in newcomer.people)]
    for town in known:
        if town and not play.find(Town, town):
            play.world.other_towns.append(Town(town.title(), id=town))


@system.action("Describe the town", group="Bookkeeping", note=lambda play: play.world.town.kind)
def describe_town(play: Play) -> Asking[None]:
    town = play.world.town
    yield from this_town(play)
    town.kind = ""
    yield from haggling_ob(play)
    places = [Option(row.name, row.name) for row in play.rows(PLACES) if not row.named("Streets")]
    lacking = yield from play.basket("What does it lack?", places)
    town.effects = [effect for effect in town.effects if effect.cause != LACKING]
    town.effects += [Effect(LACKING, "shuts", place, until="lifted") for place in lacking]
