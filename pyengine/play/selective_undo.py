"""Undoing one step while keeping the later steps of other people.

The later steps are played again twice, with it and without it. If each does and says the same both times, none
depends on it, and the second history replaces the first.
"""

from collections.abc import Iterator
from copy import deepcopy
from functools import partial
from typing import Any

from pyengine.cup import Cup
from pyengine.errors import InputError
from pyengine.play.game import Game, Path, UndoStep
from pyengine.play.history import undo_or_redo
from pyengine.play.patches import drop_faces, keep_faces
from pyengine.play.taps import take_tap
from pyengine.play.transaction import Transaction
from pyengine.play.viewer import Viewer


def undo_earlier_step(transaction: Transaction, steps: list[UndoStep]) -> list[UndoStep]:
    """`steps` runs from the unwanted one to the latest. Returns the later ones, renumbered, to be stored."""
    game, (unwanted, *later) = transaction.game, steps
    rewinding = Transaction(transaction.system, transaction.book, deepcopy(game), Viewer())
    for step in reversed(later):
        undo_or_redo(rewinding, deepcopy(step), back=True)
    with_it = deepcopy(rewinding.game)
    undo_or_redo(rewinding, deepcopy(unwanted), back=True)
    without_it, rewritten = rewinding.game, []
    for step in later:
        before, _ = _play_again(transaction, with_it, step)
        after, new = _play_again(transaction, without_it, step)
        if new is None or before != after:
            raise InputError(_reason(transaction, step))
        rewritten.append(UndoStep(**{**step, "number": new["number"], "patch": new["patch"]}))

    number = unwanted["number"]
    game["state"], game["just_rolled"] = without_it["state"], False
    game["steps"] = (game["steps"][0], number + len(later) - 1, number + len(later) - 1)
    game["by_players"] = [(each - (each > number), seat) for each, seat in game["by_players"] if each != number]
    keep_faces(game["kept"], unwanted["thrown"])
    drop_faces(game["kept"], unwanted["returned"])
    transaction.undone_entries.update(dict.fromkeys(unwanted["entries"], True))
    return rewritten


def _play_again(model: Transaction, game: Game, step: UndoStep) -> tuple[object, UndoStep | None]:
    """All that a step changes and says when it is taken again with the same dice, and its new undo step."""
    if step.get("version") != game["version"]:
        return None, None
    before, game["kept"] = deepcopy(game["state"]), deepcopy(step["thrown"])
    viewer = Viewer(step["who"], step["real_dice"])
    again = Transaction(model.system, model.book, game, viewer, "", partial(Cup, chance=None), step["seed"])
    try:
        if viewer.who != step["who"]:
            return None, None
        take_tap(again, {key: value for key, value in step["tap"].items() if key != "token"})
    except Exception:
        # Whatever stops it now did not stop it the first time.
        return None, None
    execution = again.try_resume()
    said = [[entry["lines"] for entry in again.entries], execution.play.lines if execution else []]
    return (list(_changes(before, game["state"], [])), said), again.step


def _changes(before: Any, after: Any, path: Path) -> Iterator[tuple[Path, Any]]:
    if before == after:
        return
    if isinstance(before, dict) and isinstance(after, dict):
        for key in sorted({*before, *after}):
            yield from _changes(before.get(key), after.get(key), [*path, key])
    elif isinstance(before, list) and isinstance(after, list) and len(before) <= len(after):
        for index, pair in enumerate(zip(before, after, strict=False)):
            yield from _changes(*pair, [*path, index])
        yield from (([*path, "added"], deepcopy(item)) for item in after[len(before) :])
    else:
        yield path, deepcopy(after)


def _reason(transaction: Transaction, step: UndoStep) -> str:
    """The title of a step of the GM's may be a secret."""
    translate = transaction.book.translate
    if transaction.gm or step["number"] in dict(transaction.game["by_players"]):
        name = next((each["name"] for each in transaction.state["party"] if each["id"] == step["who"]), "")
        what = ": ".join(filter(None, [name, step["title"]]))
        return translate("A later step depends on it ({step}). The GM can undo both.", step=what)
    return translate("A later step of the GM's depends on it.")
