"""Starting, opening, exporting and importing games. A save is JSON, checked against its types: it can run nothing."""

import gc
import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Literal, NotRequired, TypedDict

from pyengine.errors import LimitError, SaveError
from pyengine.limits import SAVE_BYTES
from pyengine.play.game import FORMAT, Entry, Game, Settings, State, UndoStep
from pyengine.play.ids import ids_of, new_seed, using_ids
from pyengine.play.migrations import bring_up_to_date, from_format_1
from pyengine.play.names import default_name
from pyengine.play.records import dump, load
from pyengine.play.registry import find_system
from pyengine.play.sharing import SharedPart
from pyengine.play.system import System
from pyengine.procedures.finding import upgrade
from pyengine.tables import Book

EXPORTED_STEPS = 1_000
"""So that a long campaign still fits in a file that can be imported."""
INCOMPLETE = "this file is damaged: part of its journal or its undo steps is missing"


class GameFile(TypedDict):
    rollbook: Literal["game"]
    format: int
    book: str
    name: str
    game: Game
    journal: list[Entry]
    steps: list[UndoStep]
    viewer: NotRequired[Settings]


def new_game(system: System[Any, Any], book: Book, seed: str = "") -> Game:
    name = default_name(book, 1) if system.party else ""
    with using_ids(ids_of(f"{seed or new_seed()}n")):
        world, first = system.world(), system.character(id=1, name=name)
    return Game(
        format=FORMAT,
        system=system.name,
        version=system.version,
        state=State(world=dump(world), party=[dump(first)], pending={}, last_character=1),
        kept={},
        entries=0,
        steps=(0, 0, 0),
        just_rolled=False,
        last_actor=0,
        by_players=[],
        earlier=[],
    )


def open_game(book: Book, data: Any) -> tuple[Game, Settings, bool]:
    """A saved game, checked and brought up to date; the viewer that format 1 kept in it; whether it was migrated."""
    _refuse_newer(data)
    settings = Settings()
    try:
        if isinstance(data, dict) and data.get("format") == 1:
            data, settings = from_format_1(data)
        game = load(Game, data)
    except SaveError as error:
        raise SaveError(f"this game is damaged: {error}") from None
    upgrade(book, game)
    return game, settings, bring_up_to_date(find_system(book, game["system"]), game)


def write_file(
    book_id: str, name: str, game: Game, journal: list[Entry], steps: list[UndoStep], viewer: Settings
) -> tuple[str, int]:
    """The file, and how many of the earliest entries it lacks, for want of room or because the device has lost them.

    Checks nothing else, so that even a game which no longer opens can be carried away.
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
        viewer=viewer,
    )
    if not (_counts(journal, 0, game["entries"]) and _counts(file["steps"], first, last)):
        _keep_only(file, journal)
    while len(text := compact(file)) > SAVE_BYTES and file["journal"]:
        _keep_only(file, file["journal"][len(file["journal"]) // 3 + 1 :])
    return text, game["entries"] - len(file["journal"])


def _keep_only(file: GameFile, entries: list[Entry]) -> None:
    """The undo steps go, since they name entries by their old numbers."""
    game, number = file["game"], file["game"]["steps"][1]
    game.update({"entries": len(entries), "steps": (number, number, number), "just_rolled": False})
    if game["format"] > 1:
        game["earlier"] = []
    file["journal"], file["steps"] = renumbered(entries), []


def renumbered(entries: list[Entry]) -> list[Entry]:
    return [{**entry, "number": number} for number, entry in enumerate(entries, 1)]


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
def read_file(book: Book, text: str, entries_apart: int = 0) -> GameFile | SharedPart:
    """A whole game, or a part of one."""
    if len(text.encode(errors="replace")) > SAVE_BYTES:
        raise LimitError(f"this file is past the limit of {SAVE_BYTES // 1_000_000} MB for an imported save")
    try:
        data = json.loads(text.removeprefix("\ufeff"), parse_constant=int)
        if not isinstance(data, dict) or "rollbook" not in data:
            raise SaveError("this is not a Rollbook game; choose a file that Export made")
        _refuse_newer(data)
        return _checked(book, data, entries_apart)
    except (ValueError, RecursionError):
        raise SaveError("this file is damaged, or is not a Rollbook game; choose a file that Export made") from None


def _checked(book: Book, data: dict[str, Any], entries_apart: int) -> GameFile | SharedPart:
    settings = Settings()
    if data["rollbook"] == "game":
        data["game"], settings, _ = open_game(book, data.get("game"))
    try:
        file = load(GameFile, data) if data["rollbook"] == "game" else load(SharedPart, data)
    except SaveError as error:
        raise SaveError(f"this file is damaged: {error}") from None
    if file["rollbook"] != "game":
        find_system(book, file["system"])
        return file
    first, number, last = file["game"]["steps"]
    whole = _counts(file["steps"], first, last) and _counts(file["journal"], entries_apart, file["game"]["entries"])
    if not (whole and first <= number <= last):
        raise SaveError(INCOMPLETE)
    file["viewer"] = settings | file.get("viewer", {})
    return file


@_without_collecting()
def check_entries(journal: object, after: int) -> None:
    try:
        entries = load(list[Entry], journal)
    except SaveError as error:
        raise SaveError(f"this file is damaged: {error}") from None
    if not _counts(entries, after, after + len(entries)):
        raise SaveError(INCOMPLETE)


def _counts(items: Sequence[Entry | UndoStep], after: int, last: int) -> bool:
    return len(items) == last - after and [item["number"] for item in items] == list(range(after + 1, last + 1))


def _refuse_newer(data: Any) -> None:
    if isinstance(data, dict) and isinstance(data.get("format"), int) and data["format"] > FORMAT:
        raise SaveError("this game was saved by a newer Rollbook; update the book, and open it again")


def compact(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))
