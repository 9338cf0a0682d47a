"""What each kind of tap does."""

from collections.abc import Callable
from typing import Any

from pyengine.errors import InputError
from pyengine.play import editing, sharing
from pyengine.play.game import JournalLine, UndoStep
from pyengine.play.questions import words
from pyengine.play.sitting import Sitting
from pyengine.play.undoing import spend


def take_tap(sitting: Sitting, tap: dict[str, Any], step: UndoStep | None = None) -> None:
    """`step` is the undo step that "undo", "redo" or "reroll" crosses."""
    game, translate = sitting.game, sitting.book.translate
    match tap["kind"]:
        case "look":
            pass
        case "start":
            action = sitting.system.actions.get(tap["action"])
            sitting.record(action.title if action else "", tap, lambda: sitting.start(tap["action"]))
        case "answer":
            question, override = tap["question"], bool(tap.get("override"))
            sitting.record(question, tap, lambda: sitting.answer(question, tap.get("value"), override))
        case "cancel":
            sitting.record(translate("Cancel"), tap, sitting.cancel)
        case "set" | "add" | "remove":
            _change(sitting, translate("Edit"), tap, editing.edit)
        case "receive":
            _change(sitting, translate("From another phone"), tap, sharing.receive)
        case "undo" | "redo":
            sitting.cross(step, back=tap["kind"] == "undo")
        case "reroll":
            _reroll(sitting, step)
        case "switch":
            if tap["who"] not in [character["id"] for character in sitting.state["party"]]:
                raise InputError("that character has left the party")
            game["active"] = tap["who"]
        case "real_dice":
            game["real_dice"] = bool(tap["on"])
        case "player_view":
            game["player_view"] = bool(tap["on"])
        case "note":
            if text := words(tap["text"]):
                sitting.write(translate("Note"), [{"kind": "note", "text": text}], who=sitting.seat().me.name)
        case "rolled":
            for result in tap["results"]:
                line: JournalLine = {"kind": "roll", "result": result}
                sitting.write(result.get("title", result["dice"]), [line], result.get("url", ""))
        case unknown:
            raise InputError(f'there is no tap "{unknown}"')


def _change(sitting: Sitting, title: str, tap: dict[str, Any], change: Callable[[Any, dict[str, Any]], None]) -> None:
    def by_hand() -> None:
        play = sitting.seat()
        change(play, tap)
        sitting.game["active"] = play.me.id
        sitting.commit(play)
        if play.lines:
            sitting.write(title, play.lines)

    sitting.record(title, {"kind": tap["kind"]}, by_hand)


def _reroll(sitting: Sitting, step: UndoStep | None) -> None:
    """Undo the last tap, throw its faces away, and tap again. The journal says so, and that cannot be undone."""
    if not sitting.game["just_rolled"]:
        raise InputError("there is no roll to make again")
    step = sitting.cross(step, back=True)
    spend(sitting.game["kept"], step["thrown"])
    faces = ", ".join(str(face) for thrown in step["thrown"].values() for _, face in thrown)
    play = sitting.seat()
    play.secret = play.system.secrets
    play.say(play.book.translate("{step}: {faces} thrown away", step=step["title"], faces=faces))
    sitting.write(play.book.translate("Reroll"), play.lines, who=play.me.name)
    take_tap(sitting, step["tap"])
