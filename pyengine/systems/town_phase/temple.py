"""Paid prayers and the shrine."""

from functools import partial

from pyengine import Adjust, Asking, Option, Row, only_number, prepare_roll
from pyengine.systems.town_phase.attempt import achieve, attempt
from pyengine.systems.town_phase.effects import add_effect, describe, why_closed
from pyengine.systems.town_phase.gear import lose, pick_gear
from pyengine.systems.town_phase.hero import conditions, cure, gain_one_of, relieve
from pyengine.systems.town_phase.pool import SPHERE, build_pool, chance_of
from pyengine.systems.town_phase.purse import label, worth
from pyengine.systems.town_phase.state import CARRIER, Effect, Hero, Loot, Play, system
from pyengine.systems.town_phase.tab import charge, price

PRAYERS = system.table("town-phase/around-town#paid-prayers", numbers=["Ob"])
SHRINE = system.table("town-phase/around-town#the-shrine", flavour=True)
BONUSES = system.table(
    "town-phase/around-town#shrine-bonuses", rows=["Offering", "Right words", "At most"], numbers=["Bonus", "For"]
)
AFFLICTIONS = ("Curse", CARRIER)

Affliction = str | Effect


def afflictions(hero: Hero) -> list[Affliction]:
    return [*hero.conditions, *(effect for effect in hero.effects if effect.cause in AFFLICTIONS)]


def affliction_name(affliction: Affliction) -> str:
    return affliction.capitalize() if isinstance(affliction, str) else affliction.cause


def lift(play: Play, hero: Hero, affliction: Affliction) -> None:
    if isinstance(affliction, str):
        relieve(play, hero, affliction)
    else:
        hero.effects.remove(affliction)
        play.say(f"Over for {hero.name}: {describe(affliction)}.")


def answer_prayer(play: Play, heroes: list[Hero]) -> Asking[None]:
    """A prayer may end a condition, whatever the order."""
    yield from conditions(play)
    options = [
        Option(
            affliction_name(affliction) if hero is play.me else f"{affliction_name(affliction)}, for {hero.name}",
            (hero, affliction),
            id=affliction_name(affliction) + ("" if hero is play.me else f" {hero.id}"),
        )
        for hero in heroes
        for affliction in afflictions(hero)
    ]
    if cured := (yield from play.choose_or("What does it end?", options, "Nothing")):
        lift(play, *cured)


@system.action("Pay for a prayer", group="Temple", closed=lambda play: why_closed(play, "Temple", "Prayers"))
def prayer(play: Play) -> Asking[None]:
    pools = {row.name: build_pool(play, "Resources", row.number("Ob")) for row in play.rows(PRAYERS)}
    options = [
        Option(name, pool.base_ob, price=f"Ob {pool.ob}", chance=chance_of(play, pool)) for name, pool in pools.items()
    ]
    if (yield from achieve(play, "Resources", (yield from play.choose("Which prayer?", options)))):
        play.say("The priests pray over you.")
        yield from answer_prayer(play, [play.me])


@system.action(
    "Pray at the shrine",
    group="Temple",
    note=lambda play: price(play, "Shrine"),
    closed=lambda play: why_closed(play, "Temple", "Prayers") or "One answer in a visit" * play.me.stay.prayed,
)
def shrine(play: Play) -> Asking[None]:
    offering, words, most = (play.row(BONUSES, name) for name in ("Offering", "Right words", "At most"))
    theology = build_pool(play, "Theologian", words.number("For"))
    bonuses: dict[str, int] = {}

    def earn(way: Row) -> Asking[None]:
        if way is words:
            bonuses[way.name] = way.number("Bonus") * (yield from attempt(play, "Theologian", way.number("For"))).passed
        elif (yield from _offer(play, way.number("For"))):
            bonuses[way.name] = way.number("Bonus")

    def offer() -> tuple[list[Option[int | Adjust]], str]:
        total = min(most.number("Bonus"), sum(bonuses.values()))
        label = f"Pray at {total:+}" if total else "Pray"
        needs = [(offering, offering["For"]), (words, f"Theologian Ob {theology.ob}")]
        ways = [
            Option(row["Bonus"], Adjust(partial(earn, row)), note) for row, note in needs if row.name not in bonuses
        ]
        return [Option(label, total, price=price(play, "Shrine"), main=True, id="Pray"), *ways], ""

    total = yield from prepare_roll(play, "At the shrine", offer)
    charge(play, "Shrine")
    play.me.stay.prayed = True
    yield from play.event(SHRINE, {**bonuses, "the limit": total - sum(bonuses.values())})


def _offer(play: Play, least: int) -> Asking[bool]:
    me = play.me
    options: list[Option[Loot | str]] = [
        Option(f"{least}D of coins", "coins", closed=f"You have {me.coins}D" if me.coins < least else ""),
        *(Option(label(piece), piece) for piece in me.loot if piece.worth is None or piece.worth >= least),
        Option("Something else", "other", "Magical, special to this god, or valuable."),
    ]
    gift = yield from play.choose("What do you offer?", options)
    if isinstance(gift, Loot):
        if (yield from worth(play, gift)) < least:
            play.say("It is too mean a gift, and you keep it.")
            return False
        me.loot.remove(gift)
    elif gift == "coins":
        me.spend(least)
    else:
        lose(play, me, (yield from pick_gear(play, "What is the offering?", me)), "offers")
    return True


@SHRINE.on("Curse", check=only_number)
def curse(play: Play, row: Row) -> None:
    add_effect(play, play.me.effects, Effect("Curse", "obstacle", "", row.number(), "lifted"))


@SHRINE.on("Ill omen")
def omen(play: Play, row: Row) -> Asking[None]:
    yield from gain_one_of(play, "angry", "afraid")


@SHRINE.on("Vision")
def vision(play: Play, row: Row) -> Asking[None]:
    yield from cure(play, "angry", "afraid")


@SHRINE.on("Boon", check=only_number)
def boon(play: Play, row: Row) -> Asking[None]:
    yield from conditions(play)
    diseases = [each for each in afflictions(play.me) if each == "sick" or isinstance(each, Effect)]
    options = [Option(f"Be rid of: {affliction_name(affliction).lower()}", affliction) for affliction in diseases]
    favour = Option(f"{row.number():+}D next adventure", None)
    if options and (affliction := (yield from play.choose("Which boon?", [favour, *options]))):
        lift(play, play.me, affliction)
    else:
        add_effect(play, play.me.effects, Effect(row.name, "dice", SPHERE, row.number(), "next town"))
