"""The treasury, and picking a place. A settlement can be named at the moment that it is first needed."""

from collections.abc import Iterable

from pyengine import Asking, Option, Purse, find_named, options_for
from pyengine.systems.realm_events.state import Place, Play, Settlement

GOLD = Purse("gold", lambda amount: f"{amount:,} gp")
AUTHORITY = Purse("authority", lambda amount: f"{amount:,} Authority")


def pick_place(play: Play, title: str) -> Asking[Place]:
    return play.choose_if_several(title, options_for(play.world.places))


def pick_settlement(play: Play, title: str, fitting: Iterable[Settlement]) -> Asking[Settlement | None]:
    options: list[Option[Settlement | bool]] = [*options_for(fitting)]
    options += [Option("Name a settlement", True, quiet=True), Option("None fits", False)]
    picked = yield from play.choose(title, options)
    return (yield from name_settlement(play)) if picked is True else picked or None


def name_settlement(play: Play) -> Asking[Settlement]:
    settlements = play.world.settlements
    name = yield from play.words("What is the settlement called?")
    known = find_named(name, settlements)
    if known and (yield from play.confirm("The one that you know?", known.name, no="Another of that name")):
        return known
    settlements.append(Settlement(name))
    return settlements[-1]


def with_faith(play: Play) -> Asking[bool]:
    return play.fact(play.world, "faith", "Do you play with Faith and Oaths?")
