"""One test for a whole visit's bargaining."""

from pyengine import Asking, Option, Row, only_number
from pyengine.systems.town_phase.attempt import attempt
from pyengine.systems.town_phase.effects import add_effect, in_force, use, why_closed
from pyengine.systems.town_phase.events import event_waits_for
from pyengine.systems.town_phase.hero import cure, gain
from pyengine.systems.town_phase.state import Effect, Hero, Kind, Play, system
from pyengine.systems.town_phase.tab import bill_for, charge, price
from pyengine.systems.town_phase.towns import haggling_ob, this_town

RESULTS = system.table("town-phase/haggling#haggling-results")

CALM_DOWN = "stop being angry when you like"
SECOND_ITEM = "a second item free"
ONE_KIT = "one piece of kit"
ONE_LOOT = "one piece of loot"
ONE_LOOT_BUT_GEMS = "one piece of loot, but not gems"
BOONS: dict[str, tuple[Kind, str]] = {
    "Thrift": ("dice", "the bill"),
    "Curio": ("sale", ONE_LOOT_BUT_GEMS),
    "Trusted": ("sale", ONE_KIT),
    "Sought after": ("multiplies sale", ONE_KIT),
    "Collector's piece": ("multiplies sale", ONE_LOOT),
}


def why_not(play: Play) -> str:
    stay = play.me.stay
    late = "Haggling comes before lodging" if stay.lodging else ""
    return why_closed(play) or ("One try in a visit" if stay.haggled else late)


@system.action(
    "Haggle",
    group="At the gate",
    note=lambda play: price(play, "Haggling"),
    closed=why_not,
    shown=lambda play: not (play.me.stay.haggled or play.me.stay.lodging or play.me.stay.paid),
    due=lambda play: play.world.town.reached and not event_waits_for(play, play.me),
)
def haggle(play: Play) -> Asking[None]:
    outcome = yield from attempt(play, "Haggler", (yield from haggling_ob(play)), bill=bill_for(play, "Haggling"))
    play.me.stay.haggled = True
    play.see(RESULTS)
    row = yield from play.roll_on(RESULTS, None if outcome.passed else {"margin of failure": -outcome.margin})
    higher = [each for each in play.rows(RESULTS) if row.high is not None and each.low == row.high + 1]
    if outcome.passed and higher:
        options = [
            Option(f"{verb} {each.name}", each, each.text.removeprefix(each.name).lstrip(". "))
            for verb, each in (("Keep", row), ("Take", higher[0]))
        ]
        row = yield from play.choose("Keep it, or take the next?", options)
    yield from play.apply(RESULTS, row)


@RESULTS.on("Goldsmiths shut", "Market shut")
def shut_to_all(play: Play, row: Row) -> None:
    place = "Market" if row.named("Market shut") else "Goldsmiths"
    add_effect(play, play.world.town.effects, Effect(_blame(play.me), "shuts", place, haggler=play.me.uid))


def _blame(haggler: Hero) -> str:
    return f"{haggler.name}'s haggling"


@system.after_edit
def rename_hagglers(play: Play) -> None:
    """The name is kept with the effect, since the town may go to a phone that does not know her."""
    party = {hero.uid: hero for hero in play.party}
    for effect in play.world.town.effects:
        if effect.haggler in party:
            effect.cause = _blame(party[effect.haggler])


@RESULTS.on("Remembered", "Taken for rich", check=only_number)
def dearer_next_time(play: Play, row: Row) -> Asking[None]:
    kind: Kind = "price" if row.named("Remembered") else "lodging"
    town = yield from this_town(play)
    add_effect(play, play.me.effects, Effect(row.name, kind, "", row.number(), "next visit", town))


@RESULTS.on("Toyed with")
def toyed_with(play: Play, row: Row) -> None:
    gain(play, "angry")


@RESULTS.on("A good row", "Thrown in")
def favour(play: Play, row: Row) -> None:
    boon = CALM_DOWN if row.named("A good row") else SECOND_ITEM
    add_effect(play, play.me.effects, Effect(row.name, "boon", boon, until="used"))


@RESULTS.on(*BOONS, check=only_number)
def better_terms(play: Play, row: Row) -> None:
    kind, on = next(boon for name, boon in BOONS.items() if row.named(name))
    add_effect(play, play.me.effects, Effect(row.name, kind, on, row.number(), "used"))


@RESULTS.on("Old friends", check=only_number)
def old_friends(play: Play, row: Row) -> None:
    charge(play, row.name, row.number())


def can_calm_down(play: Play) -> bool:
    return bool(in_force(play, "boon", CALM_DOWN))


@system.action(
    "Let off steam",
    group="Rest",
    note=lambda play: "Stop being angry, with no test",
    closed=lambda play: "" if can_calm_down(play) else "Only after a good row",
    shown=can_calm_down,
    due=lambda play: "angry" in play.me.conditions,
)
def let_off_steam(play: Play) -> Asking[None]:
    if not (yield from cure(play, "angry")):
        play.say(f"{play.me.name} is not angry, and saves it for later.")
        return
    for boon in in_force(play, "boon", CALM_DOWN)[:1]:
        use(play, boon)
