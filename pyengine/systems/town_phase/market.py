"""Buying and selling."""

from pyengine import Asking, Option, same_name
from pyengine.systems.town_phase.attempt import achieve
from pyengine.systems.town_phase.effects import add_effect, describe, in_force, use, why_closed, why_shut
from pyengine.systems.town_phase.gear import gain_gear, gear_options, lose
from pyengine.systems.town_phase.haggling import ONE_KIT, ONE_LOOT, ONE_LOOT_BUT_GEMS, SECOND_ITEM
from pyengine.systems.town_phase.hero import rating
from pyengine.systems.town_phase.pool import build_pool
from pyengine.systems.town_phase.purse import add_loot, cash, label, receive, why_uncashable, worth
from pyengine.systems.town_phase.state import HIGHEST, Effect, Gear, Item, Loot, Play, system

GEAR = system.table("town-phase/market#gear", columns=["Category"], numbers=["Ob", "Slots"])
SALVAGE = system.table("town-phase/market#salvage", numbers=["Price when new", "Dice of cash"])

HOUSE_PRICES = "The gear and its prices are a house table."
SERVANTS = "Servants"
KIT_BUYERS = (ONE_KIT, "kit sold to the attackers")
CRAZES = ("Squirrel-made goods", "Gecko-cooked goods")


def stock(play: Play) -> list[Item]:
    listed = [Item(row.name, row.number("Ob"), row["Category"], row.number("Slots")) for row in play.rows(GEAR)]
    return [*play.world.town.exotic_goods, *play.world.added_gear, *listed]


def _price(play: Play, item: Item) -> int:
    return max(1, item.price + sum(effect.amount for effect in in_force(play, "price", item.category)))


def _offer(play: Play, item: Item) -> Option[Item | None]:
    pool, closed = build_pool(play, "Resources", _price(play, item)), why_shut(play, item.category)
    notes = [*map(describe, [*in_force(play, "price", item.category), *in_force(play, "obstacle", "Resources")])]
    if (short := pool.ob - pool.size) > 0:
        notes.append(f"Needs {short}D of loot or help" + ("" if short <= cash(play.me) else ", more than your cash"))
    chance = None if closed else pool.chance
    return Option(item.name, item, ". ".join(notes), f"Ob {pool.ob}", chance, closed, group=item.category)


@system.action("Buy", group="Market and tavern", closed=lambda play: why_closed(play, "Market"))
def buy(play: Play) -> Asking[None]:
    yield from rating(play, "Resources")
    other = Option("Something else", None, "The market will remember it.", quiet=True)
    item = yield from play.choose("Buy what?", [other, *(_offer(play, item) for item in stock(play))], HOUSE_PRICES)
    if item is None:
        yield from _add_item(play)
        item = yield from play.choose("Buy it?", [_offer(play, play.world.added_gear[-1]), Option("Not now", None)])
    if item is None or not (yield from achieve(play, "Resources", _price(play, item))):
        return
    _take(play, item)
    for boon in in_force(play, "boon", SECOND_ITEM)[:1]:
        if (yield from play.confirm(describe(boon), yes="Take it now", no="Save it for another purchase")):
            use(play, boon)
            _take(play, item)


def _add_item(play: Play) -> Asking[None]:
    name = yield from play.words("What is it?")
    price = yield from play.number("Its price", 1, HIGHEST, "As an obstacle.", usual=2)
    category = yield from play.pick("Its category", dict.fromkeys([*(item.category for item in stock(play)), "Other"]))
    others = [item for item in play.world.added_gear if not same_name(item.name, name)]
    slots = yield from play.number("How many slots does it fill?", 0, HIGHEST, usual=1)
    play.world.added_gear = [*others, Item(name, price, category, slots)]


def _take(play: Play, item: Item) -> None:
    play.me.stay.bought.append(item.name)
    if item.name == SERVANTS:
        add_effect(play, play.me.effects, Effect(item.category, "note", item.name.lower(), until="lifted"))
    else:
        gain_gear(play, Gear(item.name, item.slots, item.price), "buys")


@system.action("Sell", group="Market and tavern", closed=lambda play: why_closed(play, "Market"))
def sell(play: Play) -> Asking[None]:
    me = play.me
    options: list[Option[Loot | Gear | str]] = [
        *(Option(label(piece), piece, closed=why_uncashable(play, piece)) for piece in me.loot),
        *gear_options(me),
        Option("Other loot", "loot", quiet=True),
        Option("Kit or salvage", "kit"),
    ]
    goods: Loot | Gear | str | None = yield from play.choose("Sell what?", options)
    if goods == "loot":
        goods = yield from add_loot(play)
        if goods is None or why_uncashable(play, goods):
            play.say(f"{why_uncashable(play, goods)}." if goods else "Coins are cash already.")
            return
    if isinstance(goods, Loot):
        dice = yield from worth(play, goods)
        buyers = (ONE_LOOT,) if goods.kind.lower() == "gems" else (ONE_LOOT, ONE_LOOT_BUT_GEMS)
        dice, boons = yield from _bargain(play, dice, buyers)
    else:
        goods = goods if isinstance(goods, Gear) else Gear("kit or salvage")
        dice, boons = yield from _bargain(play, (yield from _salvage(play, goods)), KIT_BUYERS)
    if not dice:
        play.say("Nobody will pay for it.")
    elif (yield from play.confirm(f"The offer is {dice}D", yes="Sell", no="Keep it")):
        for boon in boons:
            use(play, boon)
        lose(play, me, goods, "sells")
        receive(play, dice)


def _salvage(play: Play, gear: Gear) -> Asking[int]:
    ob = yield from play.stat(gear, "price")
    return max(
        (row.number("Dice of cash") for row in play.rows(SALVAGE) if row.number("Price when new") <= ob), default=0
    )


def _bargain(play: Play, dice: int, buyers: tuple[str, ...]) -> Asking[tuple[int, list[Effect]]]:
    """The price with the boons that the seller calls on. Doubling comes before any extra dice."""
    used = []
    for boon in [*in_force(play, "multiplies sale", *buyers), *in_force(play, "sale", *buyers, *CRAZES)]:
        better = dice + boon.amount if boon.kind == "sale" else dice * boon.amount
        if better > dice and (yield from play.confirm(describe(boon), f"{dice}D becomes {better}D.", "Apply it", "No")):
            dice = better
            used.append(boon)
    return dice, used
