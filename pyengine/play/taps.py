"""What each kind of tap does, and who may make it."""

from collections.abc import Callable
from typing import Any

from pyengine.errors import InputError, SaveError
from pyengine.play import editing, sharing, sheets, table_rolls
from pyengine.play.actions import Action
from pyengine.play.game import Entry, Path, UndoStep
from pyengine.play.history import can_reroll, record, undo_or_redo
from pyengine.play.ids import ids_of, using_ids
from pyengine.play.journal import is_edit
from pyengine.play.patches import drop_faces
from pyengine.play.play import Play
from pyengine.play.questions import words
from pyengine.play.records import load
from pyengine.play.screen import prompt_token, shown_play
from pyengine.play.state_tree import own_path
from pyengine.play.transaction import Transaction
from pyengine.tables.requests import RollRequest

SHAPES: dict[str, dict[str, Any]] = {
    "start": {"action": str, "given": dict[str, Any] | None},
    "answer": {"question": str, "value": int | str | list[int | str] | None},
    "set": {"path": Path, "value": int | str | bool | float | list[Any] | None},
    "add": {"path": Path, "value": str | int | None},
    "remove": {"path": Path},
    "field": {"of": str, "name": str, "value": int | str | bool | list[str]},
    "roll_field": {"of": str, "name": str},
    "receive": {"parcel": dict[str, Any]},
    "switch": {"who": int},
    "real_dice": {"on": bool},
    "player_view": {"on": bool},
    "note": {"text": str},
    "roll": {"request": RollRequest},
    "rolled": {"results": list[Any]},
    "reveal": {"entry": dict[str, Any]},
}
"""What each kind of tap must carry."""


def _check_shape(tap: dict[str, Any]) -> None:
    try:
        for key, kind in SHAPES.get(load(str, tap.get("kind")), {}).items():
            load(kind, tap.get(key))
    except SaveError as error:
        raise InputError(f"this tap cannot be read: {error}") from None


def take_tap(transaction: Transaction, tap: dict[str, Any], step: UndoStep | None = None) -> None:
    """`step` is the undo step that "undo", "redo" or "reroll" needs."""
    _check_shape(tap)
    viewer, translate, gm = transaction.viewer, transaction.book.translate, transaction.gm
    match tap["kind"]:
        case "look":
            pass
        case "start":
            action = transaction.system.find_action(tap["action"], transaction.state["world"])
            if action is None or action.step:
                raise InputError(f'{transaction.system.title} has no action "{tap["action"]}"')
            _start(transaction, tap, action.given(**tap.get("given") or {}))
        case "answer":
            if "token" in tap and tap["token"] != prompt_token(transaction.resume()):
                raise InputError(translate("The question has changed. Look at it again."))
            question, override = tap["question"], bool(tap.get("override"))
            record(transaction, question, tap, lambda: transaction.answer(question, tap.get("value"), override))
        case "cancel":
            record(transaction, translate("Cancel"), tap, lambda: transaction.cancel(bool(tap.get("override"))))
        case "set" | "add" | "remove":
            check_editable(transaction, tap["path"], tap["kind"])
            record_manual_change(transaction, translate("Edit"), tap, lambda play: editing.edit(play, tap, gm))
        case "field":
            if tap["of"] != "sheet":
                transaction.require_gm()
            shown = shown_play(transaction)
            record_manual_change(
                transaction, translate("Edit"), tap, lambda play: sheets.change_field(play, tap, gm, shown)
            )
        case "roll_field":
            roll = sheets.find_field(transaction.play(), tap, gm).roll
            if not isinstance(roll, Action):
                raise InputError("that number starts no action")
            _start(transaction, tap, roll)
        case "receive":
            transaction.require_gm()
            record_manual_change(
                transaction, translate("From another phone"), tap, lambda play: sharing.receive(play, tap["parcel"])
            )
        case "undo" | "redo":
            undo_or_redo(transaction, step, back=tap["kind"] == "undo")
        case "reroll":
            _reroll(transaction, step)
        case "switch":
            if viewer.seat:
                transaction.require_gm()
            if tap["who"] not in [character["id"] for character in transaction.state["party"]]:
                raise InputError(translate("That character has left the party."))
            viewer.who = tap["who"]
        case "real_dice":
            viewer.real_dice = bool(tap["on"])
        case "player_view":
            viewer.player_view = bool(tap["on"])
        case "note":
            if text := words(tap["text"]):
                who = "" if viewer.shared and gm else viewer.name or transaction.play().me.name
                secret = transaction.hides_rolls
                transaction.write(translate("Note"), [{"kind": "note", "text": text, "secret": secret}], who=who)
        case "roll":
            table_rolls.roll(transaction, tap)
        case "rolled":
            table_rolls.note_rolled(transaction, tap)
        case "shuffle":
            transaction.require_gm()
            record_manual_change(transaction, translate("Shuffle"), tap, table_rolls.shuffle)
        case "reveal":
            transaction.require_gm()
            _reveal(transaction, load(Entry, tap["entry"]))
        case unknown:
            raise InputError(f'there is no tap "{unknown}"')


def _start(transaction: Transaction, tap: dict[str, Any], action: Action) -> None:
    record(transaction, action.title, tap, lambda: transaction.start(action))


def check_editable(transaction: Transaction, path: list[str | int], kind: str) -> None:
    """Players change their own character. On the GM's device they may also add one."""
    own = len(path) > 2 and path[:2] == own_path(transaction.play())
    if not (own or (kind == "add" and path == ["party"] and not transaction.viewer.seat)):
        transaction.require_gm()


def record_manual_change(
    transaction: Transaction, title: str, tap: dict[str, Any], change: Callable[[Play[Any, Any]], None]
) -> None:
    def make() -> None:
        play = transaction.play()
        # What the GM changes by hand may be a secret.
        play.secret = transaction.gm and play.system.secrets
        with using_ids(ids_of(f"{transaction.seed}e")):
            change(play)
        transaction.viewer.who = play.me.id
        transaction.commit(play)
        if play.lines:
            transaction.write(title, play.lines)
        transaction.enqueue(play.queued)

    record(transaction, title, tap, make)


def _reveal(transaction: Transaction, entry: Entry) -> None:
    if not 0 < entry["number"] <= transaction.game["entries"] or is_edit(entry):
        raise InputError("there is nothing to reveal there")
    transaction.entries.append({**entry, "lines": [{**line, "secret": False} for line in entry["lines"]]})


def _reroll(transaction: Transaction, step: UndoStep | None) -> None:
    """Undo the last tap, throw its faces away, and tap again. The journal says so, and that cannot be undone."""
    if not can_reroll(transaction):
        raise InputError("there is no roll to make again")
    step = undo_or_redo(transaction, step, back=True)
    drop_faces(transaction.game["kept"], step["thrown"])
    faces = ", ".join(str(face) for thrown in step["thrown"].values() for _, face in thrown)
    play = transaction.play()
    play.secret = play.system.secrets
    play.say(play.book.translate("{step}: {faces} thrown away", step=step["title"], faces=faces))
    transaction.write(play.book.translate("Reroll"), play.lines, who=play.me.name)
    take_tap(transaction, step["tap"])
