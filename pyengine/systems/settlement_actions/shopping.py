"""Finding a shop, and buying in it."""

from pyengine import Asking, Option, percent
from pyengine.systems.settlement_actions.purse import settle
from pyengine.systems.settlement_actions.state import Play, Side, system
from pyengine.systems.settlement_actions.town_rolls import (
    BAZAAR_DICE,
    EARTHLY,
    TOWN_DIE,
    chance_under,
    either_stat,
    roll_under,
    town_stat,
)
from pyengine.systems.settlement_actions.turns import HEX_TURNS, KeepTurnError, stay_here, takes_a_turn

SHOPS = system.table(
    "settlement-actions/hex-turns#find-a-shop", rows=["Items on a shelf", "Large settlement"], numbers=["Number"]
)


@takes_a_turn("Find a shop", HEX_TURNS)
def shop(play: Play) -> Asking[None]:
    here = play.world.here
    ideas = dict.fromkeys([*here.failed_searches, *here.shops, "Food", "Tools", "Weapons", "Potions"])
    goods = yield from play.words("What are you looking for?", ideas=ideas)
    if goods in here.shops:
        play.say(f"{goods}: found already, {here.shops[goods]}. No time passes.")
        yield from _buy(play, goods)
        raise KeepTurnError
    dice = BAZAAR_DICE if (yield from play.fact(here, "bazaar", "Is there a bazaar or a market?")) else TOWN_DIE
    stats = yield from either_stat(play, dice, closed=(yield from _searched_out(play, goods)))
    fine = percent((yield from chance_under(play, EARTHLY, dice)))
    necessities = Option("Necessities", None, note=f"Always for sale; fine quality {fine}")
    side: Side | None = yield from play.choose("What kind of goods?", [*stats, necessities])

    if side is None:
        found = "fine quality" if (yield from roll_under(play, "Quality", EARTHLY, dice)) else "plain quality"
    elif not (yield from roll_under(play, "The search", side, dice)):
        here.failed_searches[goods] = here.failed_searches.get(goods, 0) + 1
        retry = (yield from _searched_out(play, goods)) or "Another hex turn buys a second search"
        play.say(f"{goods}: nothing found. {retry}.")
        return
    elif (yield from roll_under(play, "The shop", side, dice)):
        found = "a specialist"
    else:
        found = f"a shelf of about {play.row(SHOPS, 'Items on a shelf').number('Number')} items in a general store"
    here.shops[goods] = found
    here.failed_searches.pop(goods, None)
    play.say(f"{goods}: {found}. Anyone can now buy there.")


def _searched_out(play: Play, goods: str) -> Asking[str]:
    failures = play.world.here.failed_searches.get(goods, 0)
    if failures > 1:
        return "The second search has been made"
    if failures and (yield from town_stat(play, EARTHLY)) < play.row(SHOPS, "Large settlement").number("Number"):
        return "A place this small has no more shops to try"
    return ""


@system.action(
    "Buy at a shop",
    group=HEX_TURNS,
    note=lambda play: f"Takes no time. Found: {', '.join(play.world.here.shops)}",
    closed=lambda play: "" if play.world.here.shops else "Find a shop first",
    shown=lambda play: bool(play.world.here.shops),
)
def buy(play: Play) -> Asking[None]:
    yield from stay_here(play)
    shops = [Option(goods, goods, found.capitalize()) for goods, found in play.world.here.shops.items()]
    yield from _buy(play, (yield from play.choose_if_several("Which shop?", shops)) if shops else "Goods")


def _buy(play: Play, goods: str) -> Asking[None]:
    thing = yield from play.words("What do you buy?", usual=goods)
    price = yield from play.ask_gm(play.number("Its price", text="In coins. The GM decides.", usual=10))
    if (yield from settle(play, "Buy it?", price)):
        play.me.belongings.append(thing)
        play.say(f"{play.me.name} buys: {thing}.")
