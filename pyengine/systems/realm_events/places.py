"""The treasury, and picking a place. A settlement can be named at the moment that it is first needed."""

from collections.abc import Iterable

from pyengine import Asking, Option
from pyengine.systems.realm_events.state import Place, Play, Settlement


def gp(amount: int) -> str:
    return f"{amount:,} gp"


def too_dear(play: Play, price: int) -> Asking[str]:
    gold = (yield from play.stat(play.world, "gold")) if price else 0
    return f"The treasury holds only {gp(gold)}" if price > gold else ""


def pay(play: Play, price: int) -> Asking[None]:
    if price:
        play.world.gold = (yield from play.stat(play.world, "gold")) - price
        play.say(f"Paid {gp(price)}, leaving {gp(play.world.gold)}.")


def pick_place(play: Play, title: str) -> Asking[Place]:
    realm = play.world
    if not realm.settlements:
        return realm
    return (yield from play.choose(title, [Option(place.name, place) for place in realm.places]))


def pick_settlement(play: Play, title: str, fitting: Iterable[Settlement]) -> Asking[Settlement | None]:
    options: list[Option[Settlement | bool]] = [Option(each.name, each) for each in fitting]
    options += [Option("Name a settlement", True, quiet=True), Option("None fits", False)]
    picked = yield from play.choose(title, options)
    return (yield from name_settlement(play)) if picked is True else picked or None


def name_settlement(play: Play, ideas: Iterable[str] = ()) -> Asking[Settlement]:
    settlements = play.world.settlements
    name = yield from play.words("What is the settlement called?", ideas=ideas)
    for settlement in settlements:
        if settlement.name.casefold() == name.casefold():
            return settlement
    settlements.append(Settlement(name))
    return settlements[-1]


def with_faith(play: Play) -> Asking[bool]:
    return play.fact(play.world, "faith", "Do you play with Faith and Oaths?")
