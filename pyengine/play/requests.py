"""What a page may ask about games. A game travels as a JSON string that the page stores and never reads."""

import json
from collections.abc import Callable
from typing import Any

from pyengine.cup import Cup
from pyengine.limits import SAVE_BYTES
from pyengine.play import editing, saves, sharing
from pyengine.play.game import UndoStep
from pyengine.play.journal import markdown
from pyengine.play.records import load
from pyengine.play.screen import screen
from pyengine.play.shelf import find_system
from pyengine.play.sitting import Sitting
from pyengine.play.taps import take_tap
from pyengine.tables import Book


def play(book: Book, request: dict[str, Any], chance: Callable[..., Cup] = Cup) -> dict[str, Any]:
    """Take one `tap` on a `game`, or on a new one. With `editing`, a path, the editor is described too."""
    sitting, migrated = _sit(book, request, chance)
    step = load(UndoStep, json.loads(request["step"])) if request.get("step") else None
    take_tap(sitting, request["tap"], step)
    path = request.get("editing")
    return {
        "game": saves.compact(sitting.game),
        "migrated": migrated,
        "entries": sitting.entries,
        "undone": list(sitting.undone_entries.items()),
        "step": _stored(sitting.step) if sitting.step else None,
        "screen": screen(sitting),
        "editor": editing.editor(sitting.seat(), path) if path else None,
    }


def share(book: Book, request: dict[str, Any]) -> str:
    return saves.compact(sharing.parcel(_sit(book, request, Cup)[0].seat(), request["what"]))


def export(book: Book, request: dict[str, Any]) -> dict[str, Any]:
    game, steps = json.loads(request["game"]), [json.loads(step) for step in request["steps"]]
    text, left_out = saves.write_file(request["book"], request["name"], game, request["journal"], steps)
    return {"text": text, "left_out": left_out}


def read(book: Book, request: dict[str, Any]) -> dict[str, Any]:
    """A file's `text`, or one of the book's `prepared` games."""
    prepared = book.data.get("games", {}).get(request.get("system", ""), {})
    file = saves.read_file(book, request["text"] if "text" in request else prepared[request["prepared"]])
    if file["rollbook"] != "game":
        return {"system": file["system"], "parcel": file}
    return {
        "system": file["game"]["system"],
        "book": file["book"],
        "name": file["name"],
        "game": saves.compact(file["game"]),
        "journal": file["journal"],
        "steps": [_stored(step) for step in file["steps"]],
    }


def most_bytes(book: Book, request: dict[str, Any]) -> int:
    return SAVE_BYTES


def journal(book: Book, request: dict[str, Any]) -> str:
    return markdown(request["name"], request["journal"], arithmetic=request["arithmetic"], secrets=request["secrets"])


def _sit(book: Book, request: dict[str, Any], chance: Callable[..., Cup]) -> tuple[Sitting, bool]:
    system = find_system(book, request["system"])
    saved = request.get("game")
    game, migrated = saves.open_game(book, json.loads(saved)) if saved else (saves.new_game(system, book), False)
    return Sitting(system, book, game, request.get("at", ""), chance), migrated


def _stored(step: UndoStep) -> dict[str, Any]:
    return {"number": step["number"], "title": step["title"], "json": saves.compact(step)}
