"""Catching the plague, at the gate or from a companion."""

from pyengine import Asking, Row
from pyengine.systems.town_phase.bad_events import DISASTER
from pyengine.systems.town_phase.effects import add_effect
from pyengine.systems.town_phase.events import character_event, event_test, make_event_test
from pyengine.systems.town_phase.state import CARRIER, Effect, Hero, Play, system


@character_event(DISASTER, "Plague", check=event_test)
def plague(play: Play, row: Row) -> Asking[None]:
    if (yield from make_event_test(play, row)) and not is_carrier(play.me):
        stat, ob, _ = event_test(row)
        carrier = Effect(CARRIER, "note", f"companions test {stat} Ob {ob} every phase", until="lifted")
        add_effect(play, play.me.effects, carrier)
    play.me.stay.plague_tested = True


def is_carrier(hero: Hero) -> bool:
    return any(effect.cause == CARRIER for effect in hero.effects)


def is_exposed(play: Play, hero: Hero) -> bool:
    return not is_carrier(hero) and any(map(is_carrier, play.party))


def owes_plague_test(play: Play, hero: Hero) -> bool:
    """A visit is one phase. One that began with the plague at the gate has had its test."""
    return is_exposed(play, hero) and not (hero.stay.plague_tested or hero.stay.paid)


@system.action(
    "Resist the plague",
    group="Rest",
    note=lambda play: "Once in each phase spent with a carrier",
    shown=lambda play: is_exposed(play, play.me),
    due=lambda play: owes_plague_test(play, play.me),
)
def resist_plague(play: Play) -> Asking[None]:
    play.see(DISASTER)
    yield from plague(play, play.row(DISASTER, "Plague"))
