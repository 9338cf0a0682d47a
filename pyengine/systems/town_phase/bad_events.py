"""Disasters and minor inconveniences."""

from pyengine import Asking, Option, Row, numbers_at, only_number
from pyengine.systems.town_phase.effects import add_effect
from pyengine.systems.town_phase.events import affect_town, character_event, event_test, make_event_test, roll_linked
from pyengine.systems.town_phase.lists import guilds, roll_guild
from pyengine.systems.town_phase.lodging import NO_BED
from pyengine.systems.town_phase.state import CARRIER, PLACES, Effect, Visit, system

DISASTER = system.table("town-phase/events#disaster", flavour=True)
INFESTATION = system.table("town-phase/events#infestation", flavour=True)
ATTACKERS = system.table("town-phase/events#attackers", flavour=True)
CATASTROPHE = system.table("town-phase/events#magical-catastrophe", flavour=True)
INCONVENIENCE = system.table("town-phase/events#minor-inconvenience")
FIRE = system.table("town-phase/events#fire", flavour=True)
SHORTAGE = system.table("town-phase/events#shortage", flavour=True)

ASSAULT = numbers_at("# Ob", "#D")
PRICED_DISASTERS = ("Plague", "Assault", "Riots")
"""These say what going in costs, so the party may."""

DISASTER.on("Infestation", "Magical catastrophe", "Holy ban")(roll_linked)
INCONVENIENCE.on("New laws")(roll_linked)


@DISASTER.on("Drought")
@CATASTROPHE.on("Water")
def no_water(play: Visit, row: Row) -> None:
    affect_town(play, row, "shuts", "Water")


@CATASTROPHE.on("No magic", "No prayer")
def no_magic(play: Visit, row: Row) -> None:
    affect_town(play, row, "shuts", "Spells" if row.named("No magic") else "Prayers")


@character_event(DISASTER, "Plague", check=event_test)
def plague(play: Visit, row: Row) -> Asking[None]:
    if (yield from make_event_test(play, row)):
        stat, ob, _ = event_test(row)
        carrier = Effect(CARRIER, "note", f"companions test {stat} Ob {ob} every phase", until="lifted")
        add_effect(play, play.me.effects, carrier)


@DISASTER.on("Assault", check=ASSAULT)
def assault(play: Visit, row: Row) -> Asking[None]:
    harder, markup = ASSAULT(row)
    yield from roll_linked(play, row)
    affect_town(play, row, "obstacle", "Resources", "Circles", amount=harder)
    affect_town(play, row, "sale", "kit sold to the attackers", amount=markup)


@character_event(DISASTER, "Riots", check=event_test)
def riots(play: Visit, row: Row) -> Asking[None]:
    if (yield from make_event_test(play, row)):
        add_effect(play, play.me.effects, Effect("Barred", "shuts"))


@INCONVENIENCE.on("Festival")
def festival(play: Visit, row: Row) -> None:
    affect_town(play, row, "shuts", "Market")


character_event(INCONVENIENCE, "Brawl", check=event_test)(make_event_test)
character_event(INCONVENIENCE, "Surly watch", once=True, check=event_test)(make_event_test)


@INCONVENIENCE.on("Billeted army")
def army(play: Visit, row: Row) -> None:
    affect_town(play, row, "shuts", "Tavern", "Stables", "Flophouse", "Inn", "Hotel")
    play.say("Cross off the party's animals and carts.")


@INCONVENIENCE.on("Fire", "Shortage")
def one_thing_shut(play: Visit, row: Row) -> Asking[None]:
    for lost in (yield from roll_linked(play, row)):
        affect_town(play, row, "shuts", lost.name)


@character_event(INCONVENIENCE, "Taxes", check=event_test)
def taxes(play: Visit, row: Row) -> Asking[None]:
    pays = yield from play.confirm("The tax collector", row.text, "Try to pay", "Hand over livestock")
    if not pays or (yield from make_event_test(play, row)):
        play.say(f"The collector takes {play.me.name}'s livestock.")


def _all_lodged(play: Visit) -> bool:
    return all(hero.stay.lodging or hero.stay.paid for hero in play.party)


@character_event(INCONVENIENCE, "Burglary", once=True, ready=_all_lodged)
def burglary(play: Visit, row: Row) -> Asking[None]:
    victims = [
        Option(hero.name, hero, closed="Not under a roof" if hero.stay.lodging in ("", *NO_BED) else "")
        for hero in play.party
    ]
    victim = yield from play.choose("Who is burgled?", [*victims, Option("Nobody here", None)], "The GM picks.")
    if victim:
        taken = yield from play.words("What is taken?", usual="an item", ideas=[piece.kind for piece in victim.loot])
        if piece := next((piece for piece in victim.loot if piece.kind == taken), None):
            victim.loot.remove(piece)
        play.say(f"{victim.name} loses {taken}.")


def _strike_terms(row: Row) -> tuple[str, int]:
    """The dice for how many strike, and what that adds to their prices."""
    if not row.dice:
        raise row.fault(f'has no dice in row "{row.name}"; say how many guilds stop work, such as 1d3')
    return row.dice[0], numbers_at("# Ob")(row)[0]


@INCONVENIENCE.on("Strike", check=_strike_terms)
def strike(play: Visit, row: Row) -> Asking[None]:
    (dice, markup), goods = _strike_terms(row), guilds(play)
    places = [place.name for place in play.rows(PLACES) if not place.named("Streets")]
    working = dict.fromkeys(goods, "Guilds") | dict.fromkeys(places, "Places")
    for _ in range((yield from play.roll("How many strike", dice))):
        options = [Option(name, name, group=group) for name, group in working.items()]
        striker = yield from play.choose("Who strikes?", [Option("Roll", "", main=True, quiet=True), *options])
        striker = striker or (yield from roll_guild(play, "On strike"))
        if not working.pop(striker, ""):
            play.say(f"The {striker.lower()} are already out.")
            continue
        affect_town(play, row, "shuts", striker)
        if goods.get(striker):
            affect_town(play, row, "price", goods[striker], amount=markup)


@INCONVENIENCE.on("New fashion", check=only_number)
def fashion(play: Visit, row: Row) -> None:
    affect_town(play, row, "successes", "Circles", amount=row.number(), until="finery")


@INCONVENIENCE.on("Enemy")
def someone_in_town(play: Visit, row: Row) -> Asking[None]:
    known = [person.name for hero in play.party for person in hero.people]
    if who := (yield from play.words("Who is it?", row.text, ideas=dict.fromkeys(known), optional=True)):
        affect_town(play, row, "note", f"{who} is in town")


@INCONVENIENCE.on("Debased coin", check=only_number)
def debased(play: Visit, row: Row) -> None:
    affect_town(play, row, "rating", "Resources", amount=row.number())
