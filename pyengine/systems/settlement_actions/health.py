"""Hit points, and who has eaten."""

from pyengine import Asking
from pyengine.systems.settlement_actions.state import Comfort, Hero, Play
from pyengine.systems.settlement_actions.turns import DOWNTIME, length

GOOD_MEAL = "A good meal"


def last_enjoyed(play: Play, hero: Hero) -> dict[str, int]:
    """The day of the last good meal, wherever it was, and of each of this settlement's comforts."""
    here = {each.name: each.day for each in hero.comforts if each.settlement in ("", play.world.here.id)}
    return hero.last_enjoyed | here


def enjoy(play: Play, comfort: str) -> None:
    me, here = play.me, play.world.here.id
    if comfort == GOOD_MEAL:
        me.last_enjoyed[comfort] = me.day
    else:
        recent = [each for each in me.comforts if each.day + length(play, DOWNTIME) > me.day]
        me.comforts = [*recent, Comfort(comfort, here, me.day)]


def good_again(play: Play, hero: Hero, comfort: str) -> int | None:
    """The day from which a meal or comfort will do good again. None if it does so now."""
    last = last_enjoyed(play, hero).get(comfort)
    return last + length(play, DOWNTIME) if last and last + length(play, DOWNTIME) > hero.day else None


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
