"""A small system that uses every part of the machinery."""

from dataclasses import dataclass, field
from typing import Literal

from pyengine import Character, Clock, Due, Ledger, Line, Option, System, labelled, odds, stat


@dataclass
class Stall:
    name: str = ""
    mood: Literal["glad", "sour"] = "glad"


@dataclass
class Fairground:
    name: str = "Goose Fair"
    raining: bool = False
    markup: int = labelled(0, "Extra on each price", 0, 9)
    hour: int = 0
    thief: str = labelled("", secret=True)
    stalls: list[Stall] = field(default_factory=list)
    debts: dict[str, int] = field(default_factory=dict)


@dataclass
class Visitor(Character):
    aim: int | None = stat("Aim", 1, 6, usual=3)
    coins: int = 10
    prizes: list[str] = field(default_factory=list)


fair = System("fair", "The fair", Fairground, Visitor, secrets=True)
PRICES = fair.table("stalls#prices", rows=["Pie", "Archery"], numbers=["Coins"])
PRIZES = fair.table("stalls#prizes")
ARCHERY = fair.rule("stalls#archery")


def price(play, stall):
    return play.row(PRICES, stall).number("Coins") + play.world.markup


@fair.action("Eat a pie", closed=lambda play: "It is raining" if play.world.raining else "")
def eat(play):
    cost = price(play, "Pie")
    too_dear = "Too few coins" if cost > play.me.coins else ""
    pay = Option("Pay", True, price=f"{cost} coins", closed=too_dear, main=True)
    if (yield from play.choose("Pie", [pay, Option("Go hungry", False)])):
        play.me.coins -= cost
        play.say(f"{play.me.name} eats.")


@fair.action("Shoot", due=lambda play: True)
def shoot(play):
    play.see(ARCHERY)
    pool = f"{(yield from play.stat(play.me, 'aim'))}d6>=4"
    cost = price(play, "Archery")
    yield from play.choose("Archery", [Option("Draw", None, price=f"{cost} coins", chance=odds(pool).at_least(2))])
    play.me.coins -= cost
    if (yield from play.roll("Arrows", pool)) >= 2:
        prize = yield from play.event(PRIZES)
        if (yield from play.confirm("Keep it?")):
            play.me.prizes.append(prize.name)


@PRIZES.on("Purse")
def purse(play, row):
    play.me.coins += yield from play.roll("Coins", row.dice[0])


@PRIZES.on("Rain")
def rain(play, row):
    play.world.raining = True


@fair.action("Wander", party=True)
def wander(play):
    play.world.hour += yield from play.roll("Hours", "1d100", {"crowds": 1})


@fair.action("Pack a hamper")
def hamper(play):
    wares = [Option("Cider", "cider", cost=2, group="Drink"), Option("Mead", "mead", cost=3, group="Drink")]
    play.me.prizes += yield from play.basket("Hamper", [*wares, Option("Bun", "bun", cost=1)], points=3, exact=True)


@fair.action("Hide a thief", gm=True)
def hide(play):
    with play.secretly():
        play.world.thief = yield from play.words("Thief", ideas=["The juggler"])
    return eat


@fair.action("Break something", shown=lambda play: False)
def crash(play):
    play.me.coins = 0
    play.me.coins //= yield from play.number("Share among", 0, 3)


@fair.screen
def screen(play):
    yield Ledger("Purse", [Line("Coins", play.me.coins)])
    yield Clock("Evening", min(6, play.world.hour), 6)
    if play.world.thief:
        yield Due(f"{play.world.thief} is the thief", secret=True)


@fair.for_players
def conceal(play):
    """The thief is the only secret, and its field says so."""


def arrive(play, fairground):
    play.world = fairground


fair.share("Hand over the fair", Fairground, lambda play: play.world, arrive)
