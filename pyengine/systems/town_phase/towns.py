"""Going from town to town, and handing one to another phone."""

from pyengine import Asking, Option
from pyengine.systems.town_phase.effects import add_effect, describe, expire, is_here
from pyengine.systems.town_phase.pool import build_pool
from pyengine.systems.town_phase.state import PLACES, Effect, Hero, Play, Stay, Town, system
from pyengine.systems.town_phase.tab import owed

KINDS = system.table("town-phase/haggling#kinds-of-town", numbers=["Ob"])
LACKING = "This town"


def disaster(town: Town) -> Effect | None:
    """What keeps the whole party outside."""
    return next((effect for effect in town.effects if effect.kind == "shuts" and not effect.target), None)


def town_name(play: Play) -> Asking[str]:
    """A procedure that was started alone may turn out to be in a town that the party knows."""
    town = play.world.town
    if not town.name:
        known = recall(play, (yield from ask_name(play)))
        town.name, town.visits, town.kind = known.name, known.visits, town.kind or known.kind
        town.effects += known.effects
    return town.name


def ask_name(play: Play, text: str = "") -> Asking[str]:
    known = [town.name for town in reversed(play.world.other_towns)]
    return play.words("Which town?", text, usual=play.world.town.name or "Town", ideas=known)


def haggling_ob(play: Play) -> Asking[int]:
    town, kinds = play.world.town, {row.name: row.number("Ob") for row in play.rows(KINDS)}
    if town.kind not in kinds:
        options = [Option(kind, kind, price=f"Ob {build_pool(play, 'Haggler', ob).ob}") for kind, ob in kinds.items()]
        town.kind = yield from play.choose("What kind of town is this?", options)
    return kinds[town.kind]


def recall(play: Play, name: str) -> Town:
    """Take a town out of those remembered."""
    towns = play.world.other_towns
    known = next((town for town in towns if town.name.casefold() == name.casefold()), None)
    return towns.pop(towns.index(known)) if known else Town(name)


def reach(play: Play, town: Town) -> None:
    play.world.town = town
    for hero in play.party:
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
        recall(play, town.name)
        lasting = [effect for effect in town.effects if effect.until == "lifted"]
        play.world.other_towns.append(Town(town.name, town.kind, town.visits, effects=lasting))
    play.world.town = Town()


def _set_out(play: Play, hero: Hero) -> None:
    if owed(hero) and not hero.stay.paid:
        debt = Effect("Debt", "note", f"left a tab of {owed(hero)}", 0, "lifted", play.world.town.name)
        add_effect(play, hero.effects, debt)
    ended = ("leaving", "used")
    hero.effects = [effect for effect in hero.effects if not (effect.until in ended and is_here(play, effect))]
    for effect in hero.effects:
        if effect.until == "next visit":
            effect.until = "leaving"
    hero.stay, hero.checks, hero.travelled = Stay(), None, True


def take(play: Play, given: Town) -> None:
    """A newer copy of this visit keeps the closures that this phone's own hagglers caused."""
    town = play.world.town
    if (town.name, town.visits) == (given.name, given.visits):
        names = [hero.name for hero in play.party]
        given.effects += [effect for effect in town.effects if effect.haggler in names and effect not in given.effects]
        play.world.town = given
    else:
        move_on(play)
        recall(play, given.name)
        reach(play, given)
    play.say(f"The party is at {given.name or 'the same town'}.")
    for line in [*given.news, *map(describe, given.effects)]:
        play.say(line)


system.share("Hand over this town", Town, lambda play: play.world.town, take)


@system.action("Describe the town", group="Bookkeeping", note=lambda play: play.world.town.kind)
def describe_town(play: Play) -> Asking[None]:
    town = play.world.town
    yield from town_name(play)
    town.kind = ""
    yield from haggling_ob(play)
    places = [Option(row.name, row.name) for row in play.rows(PLACES) if not row.named("Streets")]
    lacking = yield from play.basket("What does it lack?", places)
    town.effects = [effect for effect in town.effects if effect.cause != LACKING]
    town.effects += [Effect(LACKING, "shuts", place, until="lifted") for place in lacking]
