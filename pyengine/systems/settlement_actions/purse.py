"""Coins and favours, and the rations that prices are counted in."""

from pyengine import Asking, Option, Purse, count
from pyengine.systems.settlement_actions.state import Favour, Hero, Play

COINS = Purse("coins", lambda amount: count(amount, "coin"))


def worth(play: Play, rations: int) -> Asking[int]:
    return rations * (yield from play.stat(play.world, "ration_price"))


def earn(play: Play, hero: Hero, amount: int) -> Asking[None]:
    yield from COINS.earn(play, amount, hero)
    hero.recent_earnings += amount


def favours_here(play: Play) -> list[Favour]:
    return [favour for favour in play.me.favours if favour.settlement in ("", play.world.here.id)]


def favour_name(favour: Favour) -> str:
    return f"{favour.name}, worth {count(favour.rations, 'ration')}" if favour.rations else favour.name


def settle(play: Play, title: str, price: int) -> Asking[bool]:
    """Pay in coin or with a favour that is owed here. False if the character walks away."""
    ways: list[Option[Favour | bool]] = [(yield from COINS.option(play, "Pay", True, price))]
    ways[0].main = not ways[0].closed
    for favour in favours_here(play):
        most = (yield from worth(play, favour.rations)) if favour.rations else price
        small = f"It is worth only {COINS.text(most)}" if most < price else ""
        ways.append(Option(f"Call in: {favour_name(favour)}", favour, closed=small))
    payment = yield from play.choose(title, [*ways, Option("Walk away", False)])
    if isinstance(payment, Favour):
        play.me.favours.remove(payment)
    elif payment:
        yield from COINS.pay(play, price)
    return payment is not False
