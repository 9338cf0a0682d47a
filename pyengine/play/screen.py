"""What the page draws, as plain data. Looking changes nothing."""

from collections.abc import Callable
from typing import Any, TypeVar

from pyengine.cup import Cup, FacesNeededError
from pyengine.play.blame import blame
from pyengine.play.panels import Ledger, Panel
from pyengine.play.play import Play
from pyengine.play.questions import Throw
from pyengine.play.running import Run, resume
from pyengine.play.sitting import Sitting
from pyengine.play.system import Action, Character
from pyengine.tables.requests import needs

T = TypeVar("T")


def screen(sitting: Sitting) -> dict[str, Any]:
    game, system = sitting.game, sitting.system
    faults: list[str] = []

    def guarded(part: Callable[[], T], instead: T) -> T:
        # A fault in one of the author's functions must leave Undo, Cancel and the editor within reach.
        try:
            return part()
        except Exception as error:
            faults.append(blame(error))
            return instead

    pending = sitting.state["pending"].get(sitting.who)
    run = guarded(lambda: resume(system, sitting.book, sitting.state, game["active"]), None) if pending else None
    # While an action is under way, the books show it as far as it has come.
    play = run.play if run else sitting.seat()
    doing = guarded(lambda: _doing(sitting, run), None) if run else None

    def member(character: Character) -> dict[str, Any]:
        theirs = sitting.state["pending"].get(str(character.id))
        action = system.actions.get(theirs["action"]) if theirs else None
        badge = guarded(lambda: system.badge(play, character), "")
        return {"id": character.id, "name": character.name, "badge": badge, "doing": action.title if action else ""}

    def offer(action: Action) -> dict[str, Any]:
        closed = guarded(lambda: action.closed(play), "")
        return {
            "name": action.name,
            "title": action.title,
            "group": action.group,
            "note": guarded(lambda: action.note(play), ""),
            "closed": closed,
            "shown": guarded(lambda: bool(action.shown(play)), True),
            "due": not closed and guarded(lambda: bool(action.due(play)), False),
        }

    panels: list[dict[str, Any]] = guarded(lambda: _panels(play, game["player_view"]), [])
    first, number, last = game["steps"]
    return {
        "title": system.title,
        "url": next((each["url"] for each in sitting.book.data["walkthroughs"] if each["name"] == system.name), ""),
        "party": [] if system.character is Character else [member(character) for character in play.party],
        "active": play.me.id,
        "panels": panels,
        "actions": [offer(action) for action in system.actions.values()],
        "doing": (doing or _stuck(pending["action"])) if pending else None,
        "undo": number if number > first else None,
        "redo": number + 1 if number < last else None,
        "reroll": game["just_rolled"],
        "real_dice": game["real_dice"],
        "player_view": game["player_view"] if system.secrets else None,
        "handout": system.handout.title if system.handout else "",
        "prepared": list(sitting.book.data.get("games", {}).get(system.name, {})),
        "faults": list(dict.fromkeys(faults)),
    }


def _panels(play: Play[Any, Any], player_view: bool) -> list[dict[str, Any]]:
    return [_panel(panel) for panel in play.system.panels(play) if not (panel.secret and player_view)]


def _panel(panel: Panel) -> dict[str, Any]:
    described = {"kind": type(panel).__name__.lower(), **panel._asdict()}
    if isinstance(panel, Ledger):
        described["lines"] = [line._asdict() for line in panel.lines]
        described["total"] = panel.total._asdict() if panel.total else None
    return described


def _stuck(action: str) -> dict[str, Any]:
    return {"action": action, "title": action, "who": "", "lines": [], "why": "", "url": "", "prompt": None}


def _doing(sitting: Sitting, run: Run) -> dict[str, Any]:
    question, hiding = run.prompt, sitting.game["player_view"]
    prompt: dict[str, Any] = {"title": question.title, "text": question.text}
    if hiding and run.play.secret:
        prompt = {"kind": "secret", "title": "", "text": ""}
    elif isinstance(question, Throw):
        faces = [] if run.why else sitting.state["pending"][sitting.who]["faces"]
        prompt |= {"kind": "throw", "needs": None, "faces": faces}
        try:
            question.throw(Cup(faces, chance=None))
        except FacesNeededError as lacking:
            prompt["needs"] = needs(lacking)
    else:
        prompt |= question.describe()
    return {
        "action": run.action.name,
        "title": run.action.title,
        "who": run.who,
        "lines": [line for line in run.play.lines if not (hiding and line.get("secret"))],
        "why": "" if hiding and run.play.secret else run.why,
        "url": run.play.url,
        "prompt": prompt,
    }
