"""What a page may ask about games. A game travels as a JSON string that the page stores and never reads."""

import json
from collections.abc import Callable
from typing import Any

from pyengine.cup import Cup
from pyengine.limits import SAVE_BYTES
from pyengine.play import saves, sharing
from pyengine.play.editor import editor
from pyengine.play.game import Entry, Settings, UndoStep
from pyengine.play.ids import new_seed
from pyengine.play.journal import markdown, visible
from pyengine.play.records import load
from pyengine.play.redaction import players_game, redacted
from pyengine.play.registry import find_system
from pyengine.play.removing import removal
from pyengine.play.screen import screen
from pyengine.play.taps import check_editable, take_tap
from pyengine.play.transaction import Transaction
from pyengine.play.viewer import Viewer
from pyengine.tables import Book


def play(book: Book, request: dict[str, Any], chance: Callable[..., Cup] = Cup) -> dict[str, Any]:
    """Take one `tap` on a `game`, or on a new one. The reply holds what to store, and what the viewer is shown."""
    transaction, migrated = begin(book, request, chance)
    step = load(UndoStep, json.loads(request["step"])) if request.get("step") else None
    take_tap(transaction, request["tap"], step)
    return {
        "game": saves.compact(transaction.game),
        "migrated": migrated,
        "entries": transaction.entries,
        "undone": list(transaction.undone_entries.items()),
        "step": stored(transaction.step) if transaction.step else None,
        **view(transaction, request),
    }


def view(transaction: Transaction, request: dict[str, Any]) -> dict[str, Any]:
    """All that a viewer is shown. The request may ask for `editing` and `removing`, by path, and `recent` entries."""
    gm, marks = transaction.gm, transaction.undone_entries
    entries = {entry["number"]: entry for entry in [*request.get("recent", []), *transaction.entries]}
    recent: list[Any] = [{**entries[at], "undone": marks.get(at, entries[at]["undone"])} for at in sorted(entries)]
    editing_at, removing_at = request.get("editing"), request.get("removing")
    if removing_at:
        check_editable(transaction, removing_at, "remove")
    return {
        "viewer": transaction.viewer.settings,
        "screen": screen(transaction),
        "recent": visible(transaction.book, recent, gm=gm, has_secrets=transaction.system.secrets),
        "editor": editor(transaction.play(), editing_at, gm) if editing_at else None,
        "removal": removal(transaction.play(), removing_at, gm) if removing_at else None,
        "rolled": transaction.rolled,
    }


def share(book: Book, request: dict[str, Any]) -> str:
    transaction, _ = begin(book, request)
    if request["what"] != "character":
        transaction.require_gm()
    play = transaction.play() if transaction.gm else redacted(transaction.play())
    return saves.compact(sharing.shared_part(play, request["what"]))


def export(book: Book, request: dict[str, Any]) -> dict[str, Any]:
    settings = load(Settings, request.get("viewer") or {})
    game, journal = json.loads(request["game"]), request["journal"]
    if settings.get("player_view") and not (transaction := begin(book, {**request, "system": game["system"]})[0]).gm:
        return players_export(transaction, request["book"], request["name"], journal)
    steps = [json.loads(step) for step in request["steps"]]
    text, left_out = saves.write_file(request["book"], request["name"], game, journal, steps, settings)
    return {"text": text, "left_out": left_out}


def players_export(transaction: Transaction, book_id: str, name: str, journal: list[Entry]) -> dict[str, Any]:
    seen = visible(transaction.book, journal, gm=False, has_secrets=transaction.system.secrets)
    settings = Settings(who=transaction.viewer.who, real_dice=transaction.viewer.real_dice)
    game = players_game(transaction, len(seen))
    text, left_out = saves.write_file(book_id, name, game, saves.renumbered(seen), [], settings)
    return {"text": text, "left_out": left_out}


def read(book: Book, request: dict[str, Any]) -> dict[str, Any]:
    """A file's `text`, or one of the book's `prepared` games. With `entries_apart`, the page holds the journal."""
    prepared = book.data.get("games", {}).get(request.get("system", ""), {})
    text = request["text"] if "text" in request else prepared[request["prepared"]]
    file = saves.read_file(book, text, request.get("entries_apart", 0))
    if file["rollbook"] != "game":
        return {"system": file["system"], "parcel": file}
    return {
        "system": file["game"]["system"],
        "book": file["book"],
        "name": file["name"],
        "game": saves.compact(file["game"]),
        "viewer": file["viewer"],
        "journal": file["journal"],
        "steps": [stored(step) for step in file["steps"]],
    }


def check_entries(book: Book, request: dict[str, Any]) -> None:
    """Check a stretch of an imported journal, which follows entry number `after`."""
    saves.check_entries(request["journal"], request["after"])


def most_bytes(book: Book, request: dict[str, Any]) -> int:
    return SAVE_BYTES


def entries(book: Book, request: dict[str, Any]) -> list[Entry]:
    """The `journal` as the viewer may see it. With `secrets` false, the GM too gets it as players see it."""
    has_secrets = "system" in request and find_system(book, request["system"]).secrets
    gm = Viewer(**load(Settings, request.get("viewer") or {})).is_gm(has_secrets) and request.get("secrets", True)
    return visible(book, request["journal"], gm=gm, has_secrets=has_secrets)


def journal(book: Book, request: dict[str, Any]) -> str:
    return markdown(request["name"], entries(book, request), arithmetic=request["arithmetic"])


def begin(book: Book, request: dict[str, Any], chance: Callable[..., Cup] = Cup) -> tuple[Transaction, bool]:
    """The transaction for a request, and whether its game had to be migrated. A `seed` makes its ids repeatable."""
    system, seed = find_system(book, request["system"]), request.get("seed") or new_seed()
    if saved := request.get("game"):
        game, settings, migrated = saves.open_game(book, json.loads(saved))
    else:
        game, settings, migrated = saves.new_game(system, book, seed), {}, False
    viewer = Viewer(**(settings | load(Settings, request.get("viewer") or {})))
    return Transaction(system, book, game, viewer, request.get("at", ""), chance, seed), migrated


def stored(step: UndoStep) -> dict[str, Any]:
    return {"number": step["number"], "title": step["title"], "json": saves.compact(step)}
