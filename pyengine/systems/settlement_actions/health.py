"""Hit points, and who has eaten."""

from pyengine import Asking
from pyengine.systems.settlement_actions.state import Hero, Play
from pyengine.systems.settlement_actions.turns import DOWNTIME, length

GOOD_MEAL = "A good meal"


def good_again(play: Play, hero: Hero, comfort: str) -> int | None:
    """The day from which a meal or comfort will do good again. None if it does so now."""
    if comfort not in hero.last_enjoyed:
        return None
    day = hero.last_enjoyed[comfort] + length(play, DOWNTIME)
    return day if day > hero.day else None


def hit_points(play: Play) -> Asking[tuple[int, int]]:
    """The character's present and maximum HP."""
    most = yield from play.stat(play.me, "max_hp")
    if play.me.hp is None:
        play.me.hp = yield from play.number("HP now", 0, most, play.me.name, usual=most)
    return play.me.hp, most


def health(hero: Hero) -> str:
    return f"{hero.hp}/{hero.max_hp}" + (f" and {hero.temporary_hp} temporary" if hero.temporary_hp else "")


def heal(play: Play, points: int) -> Asking[None]:
    hp, most = yield from hit_points(play)
    healed = min(points, max(0, most - hp))
    play.me.hp = hp + healed
    play.me.temporary_hp += points - healed
    play.say(f"HP {health(play.me)}.")


def hurt(play: Play, damage: int) -> Asking[None]:
    hp, _ = yield from hit_points(play)
    absorbed = min(damage, play.me.temporary_hp)
    play.me.temporary_hp -= absorbed
    play.me.hp = max(0, hp - damage + absorbed)
    play.say(f"{damage} damage: HP {health(play.me)}.")
