"""What the phrases of an Effect column do."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from pyengine import Asking, Option, Row, count
from pyengine.systems.town_adventures.phrases import STEERING, Effect, phrases, prices, read, rolled
from pyengine.systems.town_adventures.state import Adventure, Disgrace, Fatigue, Hero, Play, adventures_of, bounded


@dataclass
class Consequences:
    """Endings wait until every effect of a roll or a payment has been applied."""

    won: bool = False
    ended: bool = False
    defeated: bool = False
    escapes: list[int] = field(default_factory=list)
    steering: dict[str, int] = field(default_factory=dict)

    @property
    def end_the_scene(self) -> bool:
        return self.won or self.ended or self.defeated


class Purchase(NamedTuple):
    price: int
    phrases: list[str]


def describe(effect: Effect, peril: int) -> str:
    """An effect in real amounts."""
    match effect.kind:
        case "temporary disgrace" | "permanent disgrace":
            return f"{effect.text}, −{count(peril, 'point')}"
        case "escape":
            return f"escape at Peril {bounded(peril + effect.amount)}"
    return effect.text


def for_sale(play: Play, adventure: Adventure, rows: Iterable[Row], most: int) -> list[Option[Purchase]]:
    """A price list as far as `most` points, with one option for each price of each row."""
    options = []
    for row in rows:
        for price in (price for price in prices(row) if price <= most):
            bought = phrases(row, price)
            effects = [read(phrase, adventure.peril) for phrase in bought]
            idle = [_idle(play, adventure, effect) for effect in effects]
            options.append(
                Option(
                    f"{row.name} ({price})",
                    Purchase(price, bought),
                    price="; ".join(describe(effect, adventure.peril) for effect in effects),
                    closed=idle[0] if all(idle) else "",
                    cost=price,
                    group=row.name if len(prices(row)) > 1 else "",
                )
            )
    # A row with one price has no heading, and must not seem to stand under another's.
    return sorted(options, key=lambda option: bool(option.group))


def _idle(play: Play, adventure: Adventure, effect: Effect) -> str:
    """Why an effect would do nothing."""
    if effect.kind in ("peril", "scene peril") and effect.amount < 0 and adventure.peril == 1:
        return "Peril is already 1"
    outermost = adventures_of(play, adventure.band)[0]
    if effect.kind == "reward" and (outermost.kind != "adventure" or not outermost.reward_percent):
        return "No Reward is left"
    return ""


@contextmanager
def announcing_peril(play: Play, adventure: Adventure) -> Iterator[None]:
    """Say what Peril has become once every change is in, since one may add to another."""
    base, change = adventure.base_peril, adventure.scene.peril_change
    yield
    if adventure.scene.peril_change != change or (change and adventure.base_peril != base):
        play.say(f"Peril is {adventure.peril} for the rest of this scene.")
    if adventure.base_peril != base:
        how_long = "after this scene" if adventure.scene.peril_change else "for the rest of the adventure"
        play.say(f"Peril is {adventure.base_peril} {how_long}.")


def apply(play: Play, adventure: Adventure, listed: Iterable[str], consequences: Consequences) -> Asking[None]:
    """Carry out some phrases for the present PC."""
    with announcing_peril(play, adventure):
        yield from apply_quietly(play, adventure, play.me, listed, consequences, adventure.peril)


def apply_quietly(
    play: Play, adventure: Adventure, hero: Hero, listed: Iterable[str], consequences: Consequences, peril: int
) -> Asking[None]:
    """Carry out some phrases, with their amounts reckoned at `peril`, and leave any new Peril unsaid."""
    for phrase in listed:
        effect = yield from rolled(play, phrase, peril)
        if effect.kind in STEERING:
            consequences.steering[effect.kind] = effect.amount
        elif effect.kind == "by hand":
            play.say(f"Apply by hand: {effect.text}")
        elif _apply_to_hero(hero, adventure, effect, peril):
            play.say(f"{hero.name}: {describe(effect, peril)}.")
        else:
            _change(play, adventure, effect, consequences, peril)


def _apply_to_hero(hero: Hero, adventure: Adventure, effect: Effect, peril: int) -> bool:
    """Apply an effect if it is a personal one."""
    in_scene = adventure.scene.stage != "not begun"
    match effect.kind:
        case "next roll":
            hero.next_roll += effect.amount
        case "hurt":
            hero.hp_lost += effect.amount
        case "tired":
            hero.fatigue.append(Fatigue(effect.amount, 2 if in_scene else 1))
        case "expense":
            hero.property_lost += effect.amount
        case "fight":
            hero.fights.append(effect.text)
        case "temporary disgrace" | "permanent disgrace":
            hero.disgraces.append(Disgrace(peril, effect.kind == "permanent disgrace", from_this_scene=in_scene))
        case _:
            return False
    return True


def _change(play: Play, adventure: Adventure, effect: Effect, consequences: Consequences, peril: int) -> None:
    scene = adventure.scene
    match effect.kind:
        case "peril":
            adventure.base_peril = bounded(adventure.base_peril + effect.amount)
        case "scene peril":
            scene.peril_change = bounded(adventure.peril + effect.amount) - adventure.base_peril
        case "more leads":
            adventure.extra_leads += effect.amount
            play.say(f"The next scene has {count(adventure.extra_leads, 'extra lead')}.")
        case "points":
            scene.points += effect.amount
            play.say(f"{count(scene.points, 'point')} to spend in this scene.")
        case "reward":
            # An escape has no Reward of its own to spoil.
            outermost = adventures_of(play, adventure.band)[0]
            outermost.reward_percent = max(0, outermost.reward_percent + effect.amount)
            play.say(f"The Reward stands at {outermost.reward_percent}% of its first value.")
        case "win":
            consequences.won = True
        case "end":
            consequences.ended = True
        case "defeat":
            consequences.defeated = True
        case "escape":
            consequences.escapes.append(bounded(peril + effect.amount))
