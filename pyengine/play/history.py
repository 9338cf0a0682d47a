"""Undo steps: recording one, and undoing or redoing it."""

import json
from collections.abc import Callable
from typing import Any

from pyengine.errors import InputError, SaveError
from pyengine.play.game import State, UndoStep
from pyengine.play.migrations import migrated_state
from pyengine.play.patches import differences, drop_faces, keep_faces, swap
from pyengine.play.records import dump
from pyengine.play.transaction import Transaction

PLAYERS_UNDO_DEPTH = 50
"""How many steps back a player's own step can still be taken back."""


def record(transaction: Transaction, title: str, tap: dict[str, Any], change: Callable[[], object]) -> None:
    """Make a change that can be undone."""
    game, viewer = transaction.game, transaction.viewer
    before, who, written = dump(transaction.state), viewer.who, len(transaction.entries)
    change()
    if (before["world"], before["party"]) != (transaction.state["world"], transaction.state["party"]):
        transaction.end_overtaken(was_alone=len(before["party"]) == 1)
    elif tap["kind"] in ("set", "field") and before == transaction.state:
        return
    first, number = game["steps"][0], game["steps"][1] + 1
    game["steps"] = (first, number, number)
    game["just_rolled"], game["last_actor"] = transaction.by_chance, who
    game["by_players"] = [each for each in game["by_players"] if number - PLAYERS_UNDO_DEPTH < each[0] < number]
    if not transaction.gm:
        game["by_players"].append((number, viewer.seat))
    transaction.step = UndoStep(
        number=number,
        title=title,
        who=who,
        tap=tap,
        patch=list(differences(before, transaction.state, [])),
        thrown=transaction.thrown,
        returned=transaction.returned,
        entries=[entry["number"] for entry in transaction.entries[written:]],
        version=game["version"],
        seed=transaction.seed,
        real_dice=viewer.real_dice,
    )


def step_to_undo(transaction: Transaction) -> int | None:
    """The step that this viewer's Undo would take back. At a shared table, it need not be the latest."""
    game, seat = transaction.game, transaction.viewer.seat
    first, number, _ = game["steps"]
    if transaction.gm:
        return number if number > first else None
    lowest = first + 1 if seat else max(first + 1, number)
    return max((step for step, by in game["by_players"] if by == seat and lowest <= step <= number), default=None)


def step_to_redo(transaction: Transaction) -> int | None:
    _, number, last = transaction.game["steps"]
    allowed = transaction.gm or (number + 1, transaction.viewer.seat) in transaction.game["by_players"]
    return number + 1 if allowed and number < last else None


def can_reroll(transaction: Transaction) -> bool:
    game = transaction.game
    return transaction.gm and game["just_rolled"] and game["last_actor"] == transaction.viewer.who


def undo_or_redo(transaction: Transaction, step: UndoStep | None, *, back: bool) -> UndoStep:
    game = transaction.game
    first, number, last = game["steps"]
    allowed = step_to_undo(transaction) if back else step_to_redo(transaction)
    if step is None or not step["number"] == allowed == number + (not back):
        raise InputError(f"there is nothing to {'undo' if back else 'redo'}")
    game["state"] = _patched_state(transaction, step)
    if not transaction.viewer.seat:
        transaction.viewer.who = step["who"]
    transaction.commit(transaction.play())
    keep_faces(game["kept"], step["thrown" if back else "returned"])
    drop_faces(game["kept"], step["returned" if back else "thrown"])
    game["steps"] = (first, number - 1 if back else number + 1, last)
    game["just_rolled"] = False
    transaction.undone_entries.update(dict.fromkeys(step["entries"], back))
    transaction.step = step
    return step


def _patched_state(transaction: Transaction, step: UndoStep) -> State:
    """A step from before a migration is applied to the state of that time, which is then migrated again."""
    game = transaction.game
    if step.get("version") == game["version"]:
        return swap(game["state"], step)
    for earlier in game["earlier"]:
        if step.get("version") == (None if earlier["format"] == 1 else earlier["version"]):
            try:
                earlier["state"] = json.dumps(swap(json.loads(earlier["state"]), step), separators=(",", ":"))
            except ValueError:
                break
            return migrated_state(transaction.system, earlier)
    raise SaveError("this step is damaged, so the game stays as it is")
