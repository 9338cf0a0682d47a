"""Bringing older saves up to date. Version 1 referred to a settlement by its name."""

import re
from typing import Any

from pyengine import name_key

Data = dict[str, Any]
GOOD_MEAL = "A good meal"


def settlements_by_id(world: Data, party: list[Data]) -> None:
    places = [world["here"], *world["elsewhere"]]
    taken: set[str] = set()
    for place in places:
        _settlement(place)
        while place["id"] in taken:
            place["id"] += "+"
        taken.add(place["id"])
    for hero in party:
        # A name that no settlement has any more was changed in Edit, or removed. It keeps what was earned under it.
        names = [*hero["goodwill_in"], *(each.partition(": ")[0] for each in hero["favours"] if ": " in each)]
        for name in names:
            if name_key(name) not in taken:
                world["elsewhere"].append({"id": name_key(name), "name": name})
                taken.add(name_key(name))
        _hero(hero, world["here"]["id"])


def shared_part(what: str, contents: Data) -> None:
    if what == "character":
        _hero(contents, "")
    else:
        _settlement(contents)


def _settlement(place: Data) -> None:
    place["id"] = name_key(place["name"])
    searches = place["failed_searches"]
    place["failed_searches"] = {goods: tries for goods, tries in searches.items() if goods not in place["shops"]}


def _hero(hero: Data, here: str) -> None:
    hero["goodwill_in"] = [name_key(name) for name in hero["goodwill_in"]]
    hero["favours"] = [_favour(text) for text in hero["favours"]]
    days = hero["last_enjoyed"]
    hero["comforts"] = [
        {"name": name, "settlement": here, "day": days.pop(name)} for name in [*days] if name != GOOD_MEAL
    ]


def _favour(text: str) -> Data:
    place, _, name = text.partition(": ") if ": " in text else ("", "", text)
    worth = re.fullmatch(r"favours worth (\d+) rations", name)
    name = "Favours for chores" if worth else name[:1].upper() + name[1:]
    return {"name": name, "settlement": name_key(place), "rations": int(worth[1]) if worth else 0}
