"""Buying and selling."""

from pyengine import Asking, Option
from pyengine.systems.town_phase.attempt import achieve
from pyengine.systems.town_phase.effects import describe, expire, in_force, use, why_closed, why_shut
from pyengine.systems.town_phase.haggling import ONE_KIT, ONE_LOOT, ONE_LOOT_BUT_GEMS, SECOND_ITEM
from pyengine.systems.town_phase.hero import rating
from pyengine.systems.town_phase.pool import chance_of
from pyengine.systems.town_phase.purse import add_loot, label, receive, why_uncashable, worth
from pyengine.systems.town_phase.state import HIGHEST, Effect, Item, Loot, Visit, system

GEAR = system.table("town-phase/market#gear", columns=["Category"], numbers=["Ob"])
SALVAGE = system.table("town-phase/market#salvage", numbers=["Price when new", "Dice of cash"])

HOUSE_PRICES = "The gear and its prices are a house table."
CLOTHES = ("clothes", "finery", "silks")
FINERY = ("finery", "silks")
KIT_BUYERS = (ONE_KIT, "kit sold to the attackers")
CRAZES = ("Squirrel-made goods", "Gecko-cooked goods")


def stock(play: Visit) -> list[Item]:
    listed = [Item(row.name, row.number("Ob"), row["Category"]) for row in play.rows(GEAR)]
    return [*play.world.town.exotic_goods, *play.world.added_gear, *listed]


def _price(play: Visit, item: Item) -> int:
    return max(1, item.price + sum(effect.amount for effect in in_force(play, "price", item.category)))


def _offer(play: Visit, item: Item) -> Option[Item | None]:
    ob, closed = _price(play, item), why_shut(play, item.category)
    harder = in_force(play, "obstacle", "Resources")
    note = ". ".join(map(describe, [*in_force(play, "price", item.category), *harder]))
    asked = f"Ob {max(0, ob + sum(effect.amount for effect in harder))}"
    chance = None if closed else chance_of(play, "Resources", ob)
    return Option(item.name, item, note, asked, chance, closed, group=item.category)


@system.action("Buy", group="Around town", closed=lambda play: why_closed(play, "Market"))
def buy(play: Visit) -> Asking[None]:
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


def _add_item(play: Visit) -> Asking[None]:
    name = yield from play.words("What is it?")
    price = yield from play.number("Its price", 1, HIGHEST, "As an obstacle.", usual=2)
    category = yield from play.pick("Its category", dict.fromkeys([*(item.category for item in stock(play)), "Other"]))
    others = [item for item in play.world.added_gear if item.name.casefold() != name.casefold()]
    play.world.added_gear = [*others, Item(name, price, category)]


def _take(play: Visit, item: Item) -> None:
    me = play.me
    me.stay.bought.append(item.name)
    play.say(f"{me.name} buys: {item.name}.")
    me.finery |= item.name.lower() in FINERY
    if item.name.lower() in CLOTHES:
        expire(play, me, "new clothes")


@system.action("Sell", group="Around town", closed=lambda play: why_closed(play, "Market"))
def sell(play: Visit) -> Asking[None]:
    me = play.me
    options: list[Option[Loot | str]] = [
        *(Option(label(piece), piece, closed=why_uncashable(play, piece), id=piece.kind) for piece in me.loot),
        Option("Other loot", "loot", quiet=True),
        Option("Kit or salvage", "kit"),
    ]
    goods: Loot | str | None = yield from play.choose("Sell what?", options)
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
        dice, boons = yield from _bargain(play, (yield from _salvage(play)), KIT_BUYERS)
    if not dice:
        play.say("Nobody will pay for it.")
    elif (yield from play.confirm(f"The offer is {dice}D", yes="Sell", no="Keep it")):
        for boon in boons:
            use(play, boon)
        if isinstance(goods, Loot):
            me.loot.remove(goods)
        receive(play, dice)


def _salvage(play: Visit) -> Asking[int]:
    ob = yield from play.number("Its price when new", 1, HIGHEST, "As an obstacle.", usual=4)
    return max(
        (row.number("Dice of cash") for row in play.rows(SALVAGE) if row.number("Price when new") <= ob), default=0
    )


def _bargain(play: Visit, dice: int, buyers: tuple[str, ...]) -> Asking[tuple[int, list[Effect]]]:
    """The price with the boons that the seller calls on. Doubling comes before any extra dice."""
    used = []
    for boon in [*in_force(play, "multiplies sale", *buyers), *in_force(play, "sale", *buyers, *CRAZES)]:
        better = dice + boon.amount if boon.kind == "sale" else dice * boon.amount
        if better > dice and (yield from play.confirm(describe(boon), f"{dice}D becomes {better}D.", "Apply it", "No")):
            dice = better
            used.append(boon)
    return dice, used
