"""Finds what a save refers to in a book that has been edited since, and opens the games that 0.2.0 saved."""

from collections.abc import Mapping, Sequence
from typing import Any

from pyengine.checksums import checksum
from pyengine.procedures.program import MAIN_GAME, Game, Item, Procedure
from pyengine.tables import Book

OLD_ACTIONS = ("start", "go-on")
"""In 0.2.0 each list was a system of its own, named by its id, with these actions."""


def is_old_system(name: str) -> bool:
    return "#" in name


def find_game(book: Book, name: str) -> Game | None:
    games: list[Game] = book.data.get("procedures", [])
    if is_old_system(name):
        holders = (game["name"] for game in games for each in game["procedures"] if each["id"] == name)
        name = next(holders, MAIN_GAME)
    return next((game for game in games if game["name"] == name), None)


def upgrade(book: Book, saved: Any) -> None:
    """Make a list's own game a game of the book. Its state keeps its shape, so its undo steps still fit."""
    if is_old_system(saved["system"]) and (game := find_game(book, saved["system"])):
        saved["state"]["world"]["procedure"], saved["system"] = saved["system"], game["name"]


def find_procedure(
    procedures: Mapping[str, Procedure], id: str, played: Mapping[str, Sequence[str]]
) -> Procedure | None:
    """By its id, unless its steps are now those of another: its heading or its page may have been renamed."""
    steps = set(played.get(id, ()))

    def shared_steps(procedure: Procedure) -> int:
        return len(steps.intersection(step["id"] for step in procedure["steps"]))

    def likeness(procedure: Procedure) -> tuple[int, int]:
        return shared_steps(procedure), sum(a == b for a, b in zip(id, procedure["id"], strict=False))

    if (named := procedures.get(id)) and (not steps or 2 * shared_steps(named) > len(steps)):
        return named
    if not steps:
        # A game of 0.2.0 knows no more than its page.
        on_page = [each for each in procedures.values() if each["id"].partition("#")[0] == id.partition("#")[0]]
        return max(on_page, key=likeness, default=None)
    nearest = max(procedures.values(), key=likeness, default=None)
    return nearest if nearest and 2 * shared_steps(nearest) >= len(steps) else named


def changes_in(step: Item) -> str:
    """A checksum of the values that a step itself changes, and how. It is empty if it changes none."""
    changes = [(each["name"], each["sign"], each["source"]["text"]) for each in step["code"] if each["op"] == "change"]
    return checksum(ascii(changes)) if changes else ""


def under_old_id(procedure: Procedure, index: int, id: str, changes: str, played: Sequence[str]) -> Procedure:
    """A reworded step with the same changes keeps its id while it is played, so that none of them is made twice."""
    steps = procedure["steps"]
    if changes and index < len(steps) and steps[index]["id"] not in played and changes_in(steps[index]) == changes:
        return {**procedure, "steps": [*steps[:index], {**steps[index], "id": id}, *steps[index + 1 :]]}
    return procedure


def find_step(procedure: Procedure, id: str, index: int) -> int:
    """The step with this text that is nearest to where it stood. If it has been reworded, the one that stands there."""
    same = (at for at, step in enumerate(procedure["steps"]) if step["id"] == id)
    return min(same, key=lambda at: abs(at - index), default=max(index, 0))
