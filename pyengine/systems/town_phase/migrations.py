"""Bringing older saves up to date. Version 1 referred to a town by its name."""

from typing import Any

from pyengine import name_key, new_id

Data = dict[str, Any]


def towns_by_id(world: Data, party: list[Data]) -> None:
    taken: set[str] = set()
    for town in (world["town"], *world["other_towns"]):
        _town(town)
        while town["id"] in taken:
            town["id"] += "+"
        taken.add(town["id"])
    for effect in world["town"]["effects"]:
        if haggler := next((hero for hero in party if hero["name"] == effect["haggler"]), None):
            effect["haggler"] = haggler.setdefault("uid", new_id())
    for holder in (*party, world["town"], *world["other_towns"]):
        for name in _use_ids(holder):
            if name_key(name) not in taken:
                world["other_towns"].append({"id": name_key(name), "name": name})
                taken.add(name_key(name))


def new_questions(world: Data, action: str, answers: list[Data]) -> None:
    """Version 1 began a new visit unasked."""
    if action == "arrive" and answers:
        answers.insert(0, {"question": "A visit is under way", "terms": "", "value": "Start a new visit"})


def shared_part(what: str, contents: Data) -> None:
    if what == "place":
        _town(contents)
    _use_ids(contents)


def _town(town: Data) -> None:
    town["id"] = name_key(town["name"]) or "unnamed"


def _use_ids(holder: Data) -> list[str]:
    """Change the references of a character or a town. Returns the names that they were."""
    references = [(each, "town") for each in (*holder.get("effects", []), *holder.get("people", []))]
    names = []
    for record, key in [*references, (holder, "hometown")]:
        if name := record.get(key):
            record[key] = name_key(name)
            names.append(name)
    return names
