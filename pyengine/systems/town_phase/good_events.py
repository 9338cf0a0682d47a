"""Peaceful days, minor breaks and lucky breaks."""

import re

from pyengine import Asking, Option, Row, numbers_at, only_number
from pyengine.systems.town_phase.bad_events import someone_in_town
from pyengine.systems.town_phase.effects import add_effect
from pyengine.systems.town_phase.events import (
    affect_town,
    character_event,
    event_test,
    make_event_test,
    pickable,
    roll_linked,
)
from pyengine.systems.town_phase.gear import describe_gear, gain_gear, lose, pick_gear
from pyengine.systems.town_phase.hero import (
    all_conditions,
    calling,
    conditions,
    cure,
    gain,
    note_down,
    rating,
    restore_nature,
    taxed_nature,
)
from pyengine.systems.town_phase.purse import receive
from pyengine.systems.town_phase.state import REMINDER, Effect, Gear, Item, Loot, Person, Play, system

PEACEFUL = system.table("town-phase/events#peaceful-town", flavour=True)
for slug in ("procession", "executions", "foreigners", "mourning", "fad", "games"):
    pickable(system.table(f"town-phase/events#{slug}", flavour=True))
MINOR = system.table("town-phase/events#minor-break")
pickable(system.table("town-phase/events#glut", flavour=True))
VICE = pickable(system.table("town-phase/events#vice"))
GAMBLING = system.table("town-phase/events#gambling", rows=["Won"])
ENCOUNTER = pickable(system.table("town-phase/events#chance-encounter"))
LUCKY = system.table("town-phase/events#lucky-break")
system.table("town-phase/events#exotic-goods", flavour=True, check=only_number)
STARS = system.table(
    "town-phase/events#star-boons",
    rows=["Restored Nature", "Nature test", "Forgiveness", "Stranger's gift"],
    columns=["For"],
    numbers={"Fresh start": "For", "New descriptor": "For"},
)
JUBILEE = system.table("town-phase/events#jubilee-boons", columns=["Effect"], numbers={"A blessing": "Effect"})
GIFT = system.table("town-phase/events#victory-gift", flavour=True)
CRAZE = pickable(system.table("town-phase/events#craze"))

ALMS = numbers_at("Resources #", "#D")
RANGERS = numbers_at("#D to Resources", "# to Circles")
FRESH_START = "set out fresh, come what may"

PEACEFUL.on("A procession", "Executions", "Foreigners", "Mourning", "A harmless fad")(roll_linked)
MINOR.on("New vice", "Chance encounter")(roll_linked)
MINOR.on("Fair", "Friend")(someone_in_town)
LUCKY.on("Victory", "Craze")(roll_linked)


@LUCKY.on("Mentor")
def mentor(play: Play, row: Row) -> Asking[None]:
    yield from someone_in_town(play, row)
    play.say(f"{REMINDER} one character trains under their mentor.")


@character_event(MINOR, "Blessing", optional=True, check=only_number)
def blessing(play: Play, row: Row) -> None:
    add_effect(play, play.me.effects, Effect(row.name, "dice", "", row.number(), "next test"))


@MINOR.on("Glut", check=only_number)
def glut(play: Play, row: Row) -> Asking[None]:
    for goods in (yield from roll_linked(play, row)):
        affect_town(play, row, "price", goods.name, amount=row.number())


@character_event(MINOR, "Show", optional=True)
def show(play: Play, row: Row) -> Asking[None]:
    yield from cure(play, "angry")


@character_event(MINOR, "Alms", check=ALMS)
def alms(play: Play, row: Row) -> Asking[None]:
    most, dice = ALMS(row)
    if (yield from rating(play, "Resources")) > most:
        play.say(f"{play.me.name} is too well off for alms.")
    elif not (yield from cure(play, "hungry")):
        receive(play, dice)


@character_event(MINOR, "Open till", optional=True, once=True, check=only_number)
@character_event(GIFT, "Plunder", once=True, check=only_number)
def windfall(play: Play, row: Row) -> None:
    receive(play, row.number())


@character_event(CRAZE, "Something of yours", optional=True, once=True, check=only_number)
def coveted_item(play: Play, row: Row) -> Asking[None]:
    lose(play, play.me, (yield from pick_gear(play, "What does everyone want?", play.me)), "parts with")
    receive(play, row.number())


@character_event(VICE, "Gambling", optional=True, check=only_number, first=roll_linked)
def gamble(play: Play, row: Row) -> Asking[None]:
    if (yield from play.roll_on(GAMBLING, title="Gambling (house table)")).named("Won"):
        receive(play, row.number())


@character_event(VICE, "A jig", optional=True, check=only_number)
def jig(play: Play, row: Row) -> Asking[None]:
    if (yield from calling(play)) == "Adventurer":
        play.say("An Adventurer gets nothing from it but sore feet.")
    else:
        yield from restore_nature(play, row.number())


@character_event(VICE, "Foreign wine", optional=True)
def wine(play: Play, row: Row) -> Asking[None]:
    if not (yield from cure(play, "hungry")):
        gain(play, "hungry")
        yield from cure(play, "angry", "afraid")


@character_event(VICE, "Late nights", optional=True)
def late_nights(play: Play, row: Row) -> Asking[None]:
    if not (yield from cure(play, "exhausted")):
        gain(play, "exhausted")
        yield from cure(play, "angry")
        yield from cure(play, "afraid")


@character_event(VICE, "Monster fights", optional=True, check=only_number)
def monster_fights(play: Play, row: Row) -> Asking[None]:
    if not (yield from cure(play, "angry")):
        gain(play, "angry")
        yield from restore_nature(play, row.number())


@character_event(
    ENCOUNTER,
    *("Two clerics", "A braggart", "A fool", "A carriage", "A tinker", "A dowager", "Your host"),
    optional=True,
    once=True,
    check=event_test,
)
def encounter(play: Play, row: Row) -> Asking[None]:
    if not (yield from make_event_test(play, row)):
        play.say("Any reward is up to the GM.")


@character_event(LUCKY, "Uprising")
def uprising(play: Play, row: Row) -> Asking[None]:
    if (yield from calling(play)) == "Cleric":
        prayer = yield from play.words("Which prayer?", "Within your level and alignment.", usual="a prayer")
        gain_gear(play, Gear(f"Scroll of {prayer}"))
    else:
        play.say("Only clerics gain by it.")


@LUCKY.on("Caravan")
def caravan(play: Play, row: Row) -> Asking[None]:
    for goods in (yield from roll_linked(play, row)):
        play.world.town.exotic_goods.append(Item(goods.name, goods.number(), row.name))
        play.say(f"{goods.name} are in the market for this visit.")


@character_event(LUCKY, "Lucky stars")
def lucky_stars(play: Play, row: Row) -> Asking[None]:
    me, mine, taxed = play.me, (yield from calling(play)), (yield from taxed_nature(play))

    def qualifies(boon: Row) -> bool:
        if boon.named("Fresh start"):
            return me.ratings["Nature"] == boon.number("For")
        if boon.named("New descriptor"):
            return me.max_nature == boon.number("For")
        return taxed > 0 if boon.named("Restored Nature") else boon["For"] == mine

    boons = [
        Option(boon.name, boon, boon["Boon"], closed="" if qualifies(boon) else f"Only for {boon['For']}")
        for boon in play.rows(STARS)
    ]
    play.see(STARS)
    boon = yield from play.choose("Star boon", [*boons, Option("None", None)])
    if boon is None:
        return
    if boon.named("Fresh start"):
        add_effect(play, me.effects, Effect(row.name, "boon", FRESH_START))
    elif boon.named("Restored Nature"):
        yield from restore_nature(play, taxed)
    elif boon.named("Forgiveness"):
        for condition in list((yield from conditions(play))):
            yield from cure(play, condition)
    elif boon.named("New descriptor"):
        ideas = re.findall(r"[A-Z]\w+", boon["Boon"].partition(":")[2])
        new = yield from play.words("Which new descriptor?", ideas=ideas)
        note_down(play, me, f"Nature: {new}, in place of {(yield from play.words('In place of which?'))}")
    elif boon.named("Nature test"):
        mark = yield from play.pick("Mark which?", ["A pass", "A fail"], "If one would advance you, mark that one.")
        note_down(play, me, f"Nature: {mark.lower()} is marked")
    elif boon.named("Stranger's gift"):
        gift = yield from play.words("What is the gift?", f"{REMINDER} roll for magic loot.")
        gain_gear(play, (yield from describe_gear(play, gift)))
    else:
        play.say(f"{REMINDER} {boon['Boon']}.")


@character_event(LUCKY, "Jubilee")
def jubilee(play: Play, row: Row) -> Asking[None]:
    for boon in play.rows(JUBILEE):
        if boon.named("A blessing"):
            add_effect(play, play.me.effects, Effect(row.name, "dice", "", boon.number("Effect"), "a condition"))
            return
        if (yield from cure(play, *(name for name in all_conditions(play) if name in boon["Effect"].lower()))):
            return


@character_event(GIFT, "Livestock", once=True)
def livestock(play: Play, row: Row) -> Asking[None]:
    animal = yield from play.words("Which animal?", row.text, ideas=re.findall(r"\ban? \w+", row.text))
    play.me.animals.append(animal)
    play.say(f"{play.me.name} gains {animal}.")


@character_event(GIFT, "A match", optional=True, once=True)
def marriage(play: Play, row: Row) -> Asking[None]:
    play.me.people.append(Person((yield from play.words("Who is it?", usual="A stranger from abroad")), "spouse"))


@character_event(GIFT, "Brocades", once=True)
def brocades(play: Play, row: Row) -> Asking[None]:
    if (yield from play.confirm(row.name, yes="Wear them", no="Sell them")):
        gain_gear(play, Gear(row.name, 0))
    elif row.dice:
        receive(play, (yield from play.roll("Worth of the brocades", row.dice[0])))
    else:
        play.me.loot.append(Loot(row.name))


@character_event(CRAZE, "Rangers", check=RANGERS)
def ranger_craze(play: Play, row: Row) -> Asking[None]:
    if (yield from calling(play)) != "Ranger":
        play.say("Only rangers gain by it.")
        return
    for ability, dice in zip(("Resources", "Circles"), RANGERS(row), strict=True):
        add_effect(play, play.me.effects, Effect("Craze", "dice", ability, dice))


@CRAZE.on("Squirrel-made", "Gecko-cooked", check=only_number)
def goods_craze(play: Play, row: Row) -> None:
    add_effect(play, play.world.town.effects, Effect("Craze", "sale", f"{row.name} goods", row.number()))
