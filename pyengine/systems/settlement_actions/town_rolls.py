"""One d6 against a settlement's stat: under or over."""

from fractions import Fraction

from pyengine import Asking, Check, Option
from pyengine.systems.settlement_actions.state import Play, Side

EARTHLY: Side = "Earthly"
OTHERWORLDLY: Side = "Otherworldly"
SIDES = (EARTHLY, OTHERWORLDLY)
TOWN_DIE, BAZAAR_DICE = "1d6", "2d6kl1"


def town_stat(play: Play, side: Side) -> Asking[int]:
    return play.stat(play.world.here, side.lower())


def _check(play: Play, side: Side, dice: str) -> Asking[Check]:
    return Check(dice, (yield from town_stat(play, side)), under=True)


def chance_under(play: Play, side: Side, dice: str = TOWN_DIE) -> Asking[Fraction]:
    return (yield from _check(play, side, dice)).chance


def roll_under(play: Play, title: str, side: Side, dice: str = TOWN_DIE) -> Asking[bool]:
    check = yield from _check(play, side, dice)
    return (yield from check.roll(play, f"{title}, against {side} {check.target}"))


def either_stat(play: Play, dice: str = TOWN_DIE, *, price: str = "", closed: str = "") -> Asking[list[Option[Side]]]:
    """An option for each stat, with the chance of rolling under it."""
    options = []
    for side in SIDES:
        chance = yield from chance_under(play, side, dice)
        options.append(Option(side, side, chance=chance, price=price, closed=closed))
    return options
