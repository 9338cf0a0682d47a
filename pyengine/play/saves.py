"""Starting, opening, exporting and importing games. A save is JSON, checked against its types: it can run nothing."""

import gc
import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal, TypedDict

from pyengine.errors import LimitError, SaveError
from pyengine.limits import SAVE_BYTES
from pyengine.play.game import FORMAT, Entry, Game, State, UndoStep
from pyengine.play.records import dump, load
from pyengine.play.sharing import Parcel
from pyengine.play.shelf import find_system
from pyengine.play.system import Character, System
from pyengine.tables import Book

EXPORTED_STEPS = 1_000
"""So that a long campaign still fits in a file that can be imported."""


class GameFile(TypedDict):
    rollbook: Literal["game"]
    format: int
    book: str
    name: str
    game: Game
    journal: list[Entry]
    steps: list[UndoStep]


def new_game(system: System[Any, Any], book: Book) -> Game:
    name = "" if system.character is Character else book.translate("Character {number}", number=1)
    first = system.character(id=1, name=name)
    return Game(
        format=FORMAT,
        system=system.name,
        version=system.version,
        state=State(world=dump(system.world()), party=[dump(first)], pending={}),
        active=1,
        kept={},
        real_dice=False,
        player_view=False,
        entries=0,
        steps=(0, 0, 0),
        just_rolled=False,
    )


def open_game(book: Book, data: Any) -> tuple[Game, bool]:
    """A saved game, checked and brought up to date, and whether it had to be migrated."""
    _refuse_newer(data)
    try:
        game = load(Game, data)
    except SaveError as error:
        raise SaveError(f"this game is damaged: {error}") from None
    system, state = find_system(book, game["system"]), game["state"]
    if game["version"] > system.version:
        raise SaveError("this game was saved with newer rules; update the book, and open it again")
    if migrated := game["version"] < system.version:
        for version in range(game["version"], system.version):
            if version not in system.migrations:
                raise SaveError(f"these rules have no migration from version {version}")
            system.migrations[version](state["world"], state["party"])
        # The undo steps describe the old shape of the state.
        game = {**_without_undo(game), "version": system.version}
    try:
        # Going through the dataclasses fills in any field that the rules have gained.
        state["world"] = dump(load(system.world, state["world"]))
        state["party"] = [dump(load(system.character, character)) for character in state["party"]]
    except SaveError as error:
        raise SaveError(f"this game does not fit these rules: {error}") from None
    ids = [character["id"] for character in state["party"]]
    if game["active"] not in ids or len(set(ids)) < len(ids):
        raise SaveError("this game is damaged: its party does not add up")
    return game, migrated


def write_file(book_id: str, name: str, game: Game, journal: list[Entry], steps: list[UndoStep]) -> tuple[str, int]:
    """The file, and how many of the earliest entries it had no room for.

    Checks nothing, so that even a game which no longer opens can be carried away.
    """
    first, number, last = game["steps"]
    first, last = max(first, number - EXPORTED_STEPS), min(last, number + EXPORTED_STEPS)
    file = GameFile(
        rollbook="game",
        format=game["format"],
        book=book_id,
        name=name,
        game={**game, "steps": (first, number, last)},
        journal=journal,
        steps=[step for step in steps if first < step["number"] <= last],
    )
    while len(text := compact(file)) > SAVE_BYTES and file["journal"]:
        _shorten(file)
    return text, len(journal) - len(file["journal"])


def _shorten(file: GameFile) -> None:
    """Leave out the earliest third of the journal, and the undo steps, which name entries by their old numbers."""
    later = file["journal"][len(file["journal"]) // 3 + 1 :]
    file["journal"] = [{**entry, "number": number} for number, entry in enumerate(later, 1)]
    file["game"] = {**_without_undo(file["game"]), "entries": len(later)}
    file["steps"] = []


def _without_undo(game: Game) -> Game:
    number = game["steps"][1]
    return {**game, "steps": (number, number, number), "just_rolled": False}


@contextmanager
def _without_collecting() -> Iterator[None]:
    """JSON has no cycles, and looking for them again and again would make a long journal twice as slow to read."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


@_without_collecting()
def read_file(book: Book, text: str) -> GameFile | Parcel:
    """A whole game, or a parcel for one."""
    if len(text.encode(errors="replace")) > SAVE_BYTES:
        raise LimitError(f"this file is past the limit of {SAVE_BYTES // 1_000_000} MB for an imported save")
    try:
        data = json.loads(text.removeprefix("\ufeff"), parse_constant=int)
        if not isinstance(data, dict) or "rollbook" not in data:
            raise SaveError("this is not a Rollbook game; choose a file that Export made")
        _refuse_newer(data)
        return _checked(book, data)
    except (ValueError, RecursionError):
        raise SaveError("this file is damaged, or is not a Rollbook game; choose a file that Export made") from None


def _checked(book: Book, data: dict[str, Any]) -> GameFile | Parcel:
    try:
        file = load(GameFile, data) if data["rollbook"] == "game" else load(Parcel, data)
    except SaveError as error:
        raise SaveError(f"this file is damaged: {error}") from None
    if file["rollbook"] != "game":
        find_system(book, file["system"])
        return file
    first, number, last = file["game"]["steps"]
    steps, entries = [step["number"] for step in file["steps"]], [entry["number"] for entry in file["journal"]]
    if not (first <= number <= last and _counts(steps, first, last) and _counts(entries, 0, file["game"]["entries"])):
        raise SaveError("this file is damaged: part of its journal or its undo steps is missing")
    file["game"], _ = open_game(book, file["game"])
    return file


def _counts(numbers: list[int], after: int, last: int) -> bool:
    return len(numbers) == last - after and numbers == list(range(after + 1, last + 1))


def _refuse_newer(data: Any) -> None:
    if isinstance(data, dict) and isinstance(data.get("format"), int) and data["format"] > FORMAT:
        raise SaveError("this game was saved by a newer Rollbook; update the book, and open it again")


def compact(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))
