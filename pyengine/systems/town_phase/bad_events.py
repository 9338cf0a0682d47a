"""Disasters and minor inconveniences."""

from pyengine import Asking, Option, Row, numbers_at, only_number
from pyengine.systems.town_phase.effects import BARRED, add_effect
from pyengine.systems.town_phase.events import affect_town, character_event, event_test, make_event_test, roll_linked
from pyengine.systems.town_phase.gear import gm_takes_gear, lose, possessions
from pyengine.systems.town_phase.lists import guilds, roll_guild
from pyengine.systems.town_phase.lodging import NO_BED
from pyengine.systems.town_phase.state import HIGHEST, PLACES, Effect, Gear, Play, system
from pyengine.systems.town_phase.tab import charge, priced

DISASTER = system.table("town-phase/events#disaster", flavour=True)
system.table("town-phase/events#infestation", flavour=True)
system.table("town-phase/events#attackers", flavour=True)
CATASTROPHE = system.table("town-phase/events#magical-catastrophe", flavour=True)
INCONVENIENCE = system.table("town-phase/events#minor-inconvenience")
FIRE = system.table("town-phase/events#fire", flavour=True)
system.table("town-phase/events#shortage", flavour=True)

ASSAULT = numbers_at("# Ob", "#D")
PRICED_DISASTERS = ("Plague", "Assault", "Riots")
"""These say what going in costs, so the party may."""

DISASTER.on("Infestation", "Magical catastrophe", "Holy ban")(roll_linked)
INCONVENIENCE.on("New laws")(roll_linked)


@DISASTER.on("Drought")
@CATASTROPHE.on("Water")
def no_water(play: Play, row: Row) -> None:
    affect_town(play, row, "shuts", "Water")


@CATASTROPHE.on("No magic", "No prayer")
def no_magic(play: Play, row: Row) -> None:
    affect_town(play, row, "shuts", "Spells" if row.named("No magic") else "Prayers")


@DISASTER.on("Assault", check=ASSAULT)
def assault(play: Play, row: Row) -> Asking[None]:
    harder, markup = ASSAULT(row)
    yield from roll_linked(play, row)
    affect_town(play, row, "obstacle", "Resources", "Circles", amount=harder)
    affect_town(play, row, "sale", "kit sold to the attackers", amount=markup)


@character_event(DISASTER, "Riots", check=event_test)
def riots(play: Play, row: Row) -> Asking[None]:
    if (yield from make_event_test(play, row)):
        add_effect(play, play.me.effects, Effect(BARRED, "shuts"))


@INCONVENIENCE.on("Festival")
def festival(play: Play, row: Row) -> None:
    affect_town(play, row, "shuts", "Market")


@character_event(INCONVENIENCE, "Brawl", check=event_test)
def brawl(play: Play, row: Row) -> Asking[None]:
    if not (yield from make_event_test(play, row)):
        return
    if (yield from play.ask_gm(play.confirm("The GM picks the twist", yes="Torn clothes", no="A lost item"))):
        play.me.finery = False
        add_effect(play, play.me.effects, Effect(row.name, "note", "torn clothes", until="new clothes"))
    else:
        yield from gm_takes_gear(play)


@character_event(INCONVENIENCE, "Surly watch", once=True, check=event_test)
def surly_watch(play: Play, row: Row) -> Asking[None]:
    if not (yield from make_event_test(play, row)):
        return
    me = play.me
    bribe = yield from play.ask_gm(play.number("How big a bribe?", 1, HIGHEST, "The GM decides, in dice of cash."))
    coins = Option("In coins", True, price=f"{bribe}D", closed=f"You have {me.coins}D" * (me.coins < bribe))
    if (yield from play.choose("Pay the bribe", [coins, Option("On the tab", False, price=priced(bribe))])):
        me.spend(bribe)
    else:
        charge(play, "Bribe", bribe)


@INCONVENIENCE.on("Billeted army")
def army(play: Play, row: Row) -> None:
    affect_town(play, row, "shuts", "Tavern", "Stables", "Flophouse", "Inn", "Hotel")
    for hero in play.party:
        if hero.animals:
            play.say(f"The army takes from {hero.name}: {', '.join(hero.animals)}.")
        hero.animals = []
    play.say("Any animals and carts that are only on paper are seized too.")


@INCONVENIENCE.on("Fire", "Shortage")
def one_thing_shut(play: Play, row: Row) -> Asking[None]:
    for lost in (yield from roll_linked(play, row)):
        affect_town(play, row, "shuts", lost.name)


@character_event(INCONVENIENCE, "Taxes", check=event_test)
def taxes(play: Play, row: Row) -> Asking[None]:
    pays = yield from play.confirm("The tax collector", row.text, "Try to pay", "Hand over livestock")
    if not pays or (yield from make_event_test(play, row)):
        me = play.me
        options = [Option(name, index) for index, name in enumerate(me.animals)]
        taken = yield from play.choose_or("What does the collector take?", options, "Other livestock")
        play.say(f"The collector takes from {me.name}: {'livestock' if taken is None else me.animals.pop(taken)}.")


def _all_lodged(play: Play) -> bool:
    return all(hero.stay.lodging or hero.stay.paid for hero in play.party)


@character_event(INCONVENIENCE, "Burglary", once=True, ready=_all_lodged)
def burglary(play: Play, row: Row) -> Asking[None]:
    yield from play.ask_gm(_burgle(play))


def _burgle(play: Play) -> Asking[None]:
    victims = [
        Option(hero.name, hero, closed="Not under a roof" if hero.stay.lodging in ("", *NO_BED) else "")
        for hero in play.party
    ]
    victim = yield from play.choose("Who is burgled?", [*victims, Option("Nobody here", None)], "The GM picks.")
    if victim:
        things = possessions(victim)
        taken = yield from play.choose_or("What is taken?", things, "Something else")
        lose(play, victim, taken or Gear((yield from play.words("What is the item?", usual="an item"))))


def _strike_terms(row: Row) -> tuple[str, int]:
    """The dice for how many strike, and what that adds to their prices."""
    if not row.dice:
        raise row.fault(f'has no dice in row "{row.name}"; say how many guilds stop work, such as 1d3')
    return row.dice[0], numbers_at("# Ob")(row)[0]


@INCONVENIENCE.on("Strike", check=_strike_terms)
def strike(play: Play, row: Row) -> Asking[None]:
    for _ in range((yield from play.roll("How many strike", _strike_terms(row)[0]))):
        play.then(one_strike)


@system.step("", party=True)
def one_strike(play: Play) -> Asking[None]:
    row, goods = play.row(INCONVENIENCE, "Strike"), guilds(play)
    places = [place.name for place in play.rows(PLACES) if not place.named("Streets")]
    out = [effect.target for effect in play.world.town.effects if row.named(effect.cause) and effect.kind == "shuts"]
    working = dict.fromkeys(goods, "Guilds") | dict.fromkeys(places, "Places")
    options = [Option(name, name, group=group) for name, group in working.items() if name not in out]
    play.see(INCONVENIENCE)
    striker = yield from play.ask_gm(play.choose("Who strikes?", [Option("Roll", "", main=True, quiet=True), *options]))
    striker = striker or (yield from roll_guild(play, "On strike"))
    if striker in out:
        play.say(f"The {striker.lower()} are already out.")
        return
    affect_town(play, row, "shuts", striker)
    if goods.get(striker):
        affect_town(play, row, "price", goods[striker], amount=_strike_terms(row)[1])


@INCONVENIENCE.on("New fashion", check=only_number)
def fashion(play: Play, row: Row) -> None:
    affect_town(play, row, "successes", "Circles", amount=row.number(), until="finery")


@INCONVENIENCE.on("Enemy")
def someone_in_town(play: Play, row: Row) -> Asking[None]:
    known = [person.name for hero in play.party for person in hero.people]
    if who := (yield from play.words("Who is it?", row.text, ideas=dict.fromkeys(known), optional=True)):
        affect_town(play, row, "note", f"{who} is in town")


@INCONVENIENCE.on("Debased coin", check=only_number)
def debased(play: Play, row: Row) -> None:
    affect_town(play, row, "rating", "Resources", amount=row.number())
