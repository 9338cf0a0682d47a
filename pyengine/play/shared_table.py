"""One game with many viewers: the GM, and a seat for each player. A host stores what these functions return.

Each takes plain data and gives plain data, and changes none of its arguments.
"""

import json
from collections.abc import Callable, Sequence
from typing import Any, TypedDict

from pyengine.cup import Cup
from pyengine.errors import InputError, LimitError
from pyengine.play import requests, saves, screen, sharing
from pyengine.play.blame import blame
from pyengine.play.game import Entry, UndoStep
from pyengine.play.history import PLAYERS_UNDO_DEPTH, step_to_undo
from pyengine.play.journal import visible
from pyengine.play.party import join_or_update
from pyengine.play.play import Play
from pyengine.play.questions import words
from pyengine.play.records import load
from pyengine.play.registry import find_system
from pyengine.play.selective_undo import undo_earlier_step
from pyengine.play.taps import record_manual_change, take_tap
from pyengine.play.transaction import Transaction
from pyengine.play.viewer import Viewer
from pyengine.tables import Book

GM = "gm"
"""The id of the GM's seat."""
LONGEST_NAME = 100


class Seat(TypedDict):
    who: int
    name: str
    """What the player is called in a game that has no characters."""
    real_dice: bool


class SharedTable(TypedDict):
    system: str
    game: str
    seats: dict[str, Seat]


class Change(TypedDict):
    """To be stored in one transaction. Entries and steps replace any of the same number."""

    table: SharedTable
    entries: list[Entry]
    undone: list[tuple[int, bool]]
    steps: list[dict[str, Any]]
    rolled: dict[str, Any] | None
    """The answer to a "roll" tap, for the seat that made it alone."""


def open_table(book: Book, system: str, game: str | None = None) -> SharedTable:
    transaction, _ = requests.begin(book, {"system": system, "game": game})
    if transaction.game["system"] != transaction.system.name:
        raise InputError(f"this is no game of {transaction.system.title}")
    # A step that was taken in the player view belongs to no seat.
    transaction.game["by_players"] = []
    seat = Seat(who=transaction.viewer.who, name="", real_dice=False)
    return SharedTable(system=system, game=saves.compact(transaction.game), seats={GM: seat})


def lobby(book: Book, table: SharedTable) -> dict[str, Any]:
    """What someone without a seat may know: the characters, and which are taken."""
    system, taken = find_system(book, table["system"]), _taken(table)
    party = json.loads(table["game"])["state"]["party"] if system.party else []
    characters = [{"id": each["id"], "name": each["name"], "taken": each["id"] in taken} for each in party]
    return {"title": system.title, "has_characters": system.party, "characters": characters}


def take_seat(book: Book, table: SharedTable, seat: str, wish: dict[str, Any], at: str = "") -> Change:
    """`wish` is `{"who": id}` for a character of the party, `{"name": text}` for a new one, or `{"parcel": part}`."""
    if not seat or seat in table["seats"]:
        raise InputError("this seat is taken already")
    transaction, name = _begin(book, table, GM, at), words(wish.get("name", ""))
    translate, system = book.translate, transaction.system
    if len(name) > LONGEST_NAME:
        raise LimitError(f"this name is past the limit of {LONGEST_NAME} characters; shorten it")
    if system.party and "who" in wish:
        if wish["who"] in list(_taken(table)):
            raise InputError(translate("Someone else is playing that character."))
        take_tap(transaction, {"kind": "switch", "who": wish["who"]})
        _announce(transaction, transaction.play().me.name)
    elif system.party and "parcel" in wish:
        if load(sharing.SharedPart, wish["parcel"])["rollbook"] != "character":
            raise InputError("only a character can be brought to a table")
        tap = {"kind": "receive", "parcel": wish["parcel"]}
        _join(transaction, tap, lambda play: sharing.receive(play, tap["parcel"], replacing=False))
    elif system.party:
        tap = {"kind": "add", "path": ["party"], "value": name}
        _join(transaction, tap, lambda play: join_or_update(play, system.character(name=name), replacing=False))
    elif name:
        _announce(transaction, name)
    taken = Seat(who=transaction.viewer.who, name="" if system.party else name, real_dice=False)
    return _change(transaction, {**table, "seats": {**table["seats"], seat: taken}})


def free_seat(book: Book, table: SharedTable, by: str, seat: str) -> SharedTable:
    """The GM frees any seat, and a player their own. The character stays in the party."""
    if by not in (GM, seat) or seat == GM:
        raise InputError(book.translate("Only the GM can do that."))
    return {**table, "seats": {id: each for id, each in table["seats"].items() if id != seat}}


def records_needed(book: Book, table: SharedTable, seat: str, tap: dict[str, Any]) -> dict[str, list[int]]:
    """The numbers of the stored `steps` and `entries` that `play` needs for this tap."""
    kind = tap.get("kind")
    if kind == "reveal" and type(tap.get("number")) is int:
        return {"steps": [], "entries": [tap["number"]]}
    if kind not in ("undo", "redo", "reroll"):
        return {"steps": [], "entries": []}
    transaction = _begin(book, table, seat)
    latest = transaction.game["steps"][1]
    steps = [latest + 1] if kind == "redo" else range(_step_to_take_back(transaction, tap), latest + 1)
    return {"steps": list(steps), "entries": []}


def play(
    book: Book,
    table: SharedTable,
    seat: str,
    tap: dict[str, Any],
    at: str = "",
    steps: Sequence[str] = (),
    entries: Sequence[Entry] = (),
    chance: Callable[..., Cup] = Cup,
) -> Change:
    """Take one seat's tap. `steps` and `entries` are the stored ones that `records_needed` names, in order."""
    transaction, rewritten = _begin(book, table, seat, at, chance), []
    undo_steps = [load(UndoStep, json.loads(step)) for step in steps]
    if tap.get("kind") == "reveal":
        tap = {"kind": "reveal", "entry": entries[0] if entries else {}}
    if tap.get("kind") == "undo" and len(undo_steps) > 1:
        numbers = range(_step_to_take_back(transaction, tap), transaction.game["steps"][1] + 1)
        if [step["number"] for step in undo_steps] != list(numbers):
            raise InputError("there is nothing to undo")
        rewritten = undo_earlier_step(transaction, undo_steps)
    else:
        take_tap(transaction, tap, undo_steps[0] if undo_steps else None)
    viewer = transaction.viewer
    moved = Seat(who=viewer.who, name=viewer.name, real_dice=viewer.real_dice)
    change = _change(transaction, {**table, "seats": {**table["seats"], seat: moved}})
    change["steps"] += map(requests.stored, rewritten)
    return change


def views(
    book: Book, table: SharedTable, asked: dict[str, dict[str, Any]], recent: Sequence[Entry] = ()
) -> dict[str, Any]:
    """What each seat in `asked` is shown. A seat may ask for `editing` and `removing`, each by a path."""
    opened = _begin(book, table, GM)
    return {
        seat: requests.view(
            Transaction(opened.system, book, opened.game, _viewer(book, table, seat)), {**wish, "recent": recent}
        )
        for seat, wish in asked.items()
    }


def progress(book: Book, before: SharedTable, table: SharedTable, recent: list[Entry] | None) -> dict[str, Any]:
    """A partial view for each seat whose world, party and question the tap has left unchanged.

    Most taps only move one character's action on, and this takes a small part of the time of `views`.
    """
    old, new = (json.loads(each["game"]) for each in (before, table))
    if {**old["state"], "pending": None} != {**new["state"], "pending": None} or old["version"] != new["version"]:
        return {}
    system, found = find_system(book, table["system"]), {}
    for id, seat in table["seats"].items():
        transaction = Transaction(system, book, new, _viewer(book, table, id))
        who = str(transaction.viewer.who)
        if seat == before["seats"].get(id) and old["state"]["pending"].get(who) == transaction.pending:
            busy = {each: screen.open_action_title(transaction, int(each)) for each in new["state"]["pending"]}
            seen = None if recent is None else journal(book, table, id, recent)
            found[id] = {"steps": screen.steps(transaction), "busy": busy, "recent": seen}
    return found


def journal(book: Book, table: SharedTable, seat: str, entries: list[Entry]) -> list[Entry]:
    """As much of these entries as the seat may see."""
    has_secrets = find_system(book, table["system"]).secrets
    return visible(book, entries, gm=_viewer(book, table, seat).is_gm(has_secrets), has_secrets=has_secrets)


def export(
    book: Book, table: SharedTable, seat: str, book_id: str, name: str, entries: list[Entry], steps: Sequence[str] = ()
) -> dict[str, Any]:
    """A file that any copy of the book imports: the whole game for the GM, and for a player what they may see."""
    transaction = _begin(book, table, seat)
    if not transaction.gm:
        return requests.players_export(transaction, book_id, name, entries)
    request = {"book": book_id, "name": name, "game": table["game"], "viewer": transaction.viewer.settings}
    return requests.export(book, {**request, "journal": entries, "steps": steps})


def refusal(book: Book, seat: str, error: Exception) -> str:
    """What to tell a seat of an error. The words of a fault in the rules may quote a secret."""
    if seat == GM or isinstance(error, InputError | LimitError):
        return blame(error)
    return book.translate("Something has gone wrong. Ask the GM to look.")


def _viewer(book: Book, table: SharedTable, seat: str) -> Viewer:
    if seat not in table["seats"]:
        raise InputError(book.translate("This seat has been freed. Take one again."))
    return Viewer(**table["seats"][seat], shared=True, seat="" if seat == GM else seat)


def _begin(book: Book, table: SharedTable, seat: str, at: str = "", chance: Callable[..., Cup] = Cup) -> Transaction:
    game, _, _ = saves.open_game(book, json.loads(table["game"]))
    return Transaction(find_system(book, table["system"]), book, game, _viewer(book, table, seat), at, chance)


def _taken(table: SharedTable) -> set[int]:
    return {seat["who"] for id, seat in table["seats"].items() if id != GM}


def _announce(transaction: Transaction, name: str) -> None:
    translate = transaction.book.translate
    transaction.write(translate("Party"), [{"kind": "effect", "text": translate("{name} joins the table.", name=name)}])


def _join(transaction: Transaction, tap: dict[str, Any], change: Callable[[Play[Any, Any]], None]) -> None:
    def openly(play: Play[Any, Any]) -> None:
        play.secret = False
        change(play)

    record_manual_change(transaction, transaction.book.translate("Party"), tap, openly)


def _step_to_take_back(transaction: Transaction, tap: dict[str, Any]) -> int:
    """The step to take back: this viewer's last, or any recent one that the GM names."""
    first, latest, _ = transaction.game["steps"]
    number = step_to_undo(transaction)
    if transaction.gm and tap["kind"] == "undo" and "number" in tap:
        number = (
            tap["number"] if tap["number"] in range(max(first, latest - PLAYERS_UNDO_DEPTH) + 1, latest + 1) else None
        )
    if number is None:
        raise InputError("there is nothing to undo")
    return int(number)


def _change(transaction: Transaction, table: SharedTable) -> Change:
    """A seat whose character has left the party is freed."""
    party = [character["id"] for character in transaction.state["party"]]
    seats = {id: seat for id, seat in table["seats"].items() if id == GM or seat["who"] in party}
    return Change(
        table=SharedTable(system=table["system"], game=saves.compact(transaction.game), seats=seats),
        entries=transaction.entries,
        undone=list(transaction.undone_entries.items()),
        steps=[requests.stored(transaction.step)] if transaction.step else [],
        rolled=transaction.rolled,
    )
