"""Coins, and the rations that prices are counted in."""

from pyengine import Asking, count
from pyengine.systems.settlement_actions.state import Hero, Play


def coins(amount: int) -> str:
    return count(amount, "coin")


def worth(play: Play, rations: int) -> Asking[int]:
    return rations * (yield from play.stat(play.world, "ration_price"))


def too_dear(play: Play, price: int) -> Asking[str]:
    """Why the character cannot pay, if they cannot."""
    purse = (yield from play.stat(play.me, "coins")) if price else 0
    return f"{play.me.name} has only {coins(purse)}" if price > purse else ""


def pay(play: Play, price: int) -> Asking[None]:
    if price:
        play.me.coins = (yield from play.stat(play.me, "coins")) - price
        play.say(f"Paid {coins(price)}, leaving {play.me.coins:,}.")


def earn(play: Play, hero: Hero, amount: int) -> Asking[None]:
    if amount:
        hero.coins = (yield from play.stat(hero, "coins")) + amount
        hero.recent_earnings += amount
        play.say(f"{hero.name} earns {coins(amount)}, and has {hero.coins:,}.")
