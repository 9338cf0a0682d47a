"""What the page draws for one viewer, as plain data. What they may not see is left out. Looking changes nothing."""

import json
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from pyengine.checksums import checksum
from pyengine.cup import Cup, FacesNeededError
from pyengine.play import sheets
from pyengine.play.actions import Action
from pyengine.play.blame import blame
from pyengine.play.execution import Execution, actions_of
from pyengine.play.history import can_reroll, step_to_redo, step_to_undo
from pyengine.play.names import default_name
from pyengine.play.panels import Clock, Field, Ledger, Line, Meter, Panel
from pyengine.play.play import Play
from pyengine.play.questions import Choice, Throw
from pyengine.play.records import Character
from pyengine.play.transaction import Transaction
from pyengine.tables.requests import needs

T = TypeVar("T")


def screen(transaction: Transaction) -> dict[str, Any]:
    system, book, viewer, gm = transaction.system, transaction.book, transaction.viewer, transaction.gm
    faults: list[str] = []

    def guarded(part: Callable[[], T], instead: T) -> T:
        # A fault in one of the author's functions must leave Undo, Cancel and the editor within reach.
        try:
            return part()
        except Exception as error:
            # An exception's words may quote anything in the state.
            faults.append(blame(error) if gm else book.translate("Something has gone wrong. Ask the GM to look."))
            return instead

    pending = transaction.pending
    execution = guarded(transaction.resume, None) if pending else None
    # While an action is under way, the panels show its changes so far.
    play = execution.play if execution else transaction.play()

    def member(character: Character) -> dict[str, Any]:
        return {
            "id": character.id,
            "name": character.name,
            "named": character.name != default_name(book, character.id),
            "badge": guarded(lambda: system.badge(play, character), ""),
            "doing": open_action_title(transaction, character.id),
        }

    def offer(action: Action) -> dict[str, Any]:
        closed = guarded(lambda: action.closed(play), "")
        return {
            "name": action.name,
            "title": action.title,
            "group": action.group,
            "folded": action.group in system.folded,
            "note": guarded(lambda: action.note(play), ""),
            "closed": closed,
            "shown": guarded(lambda: bool(action.shown(play)), True),
            "due": not closed and guarded(lambda: bool(action.due(play)), False),
        }

    panels: list[Panel] = guarded(lambda: list(_visible_panels(play, gm)), [])
    sheet: list[Field] = guarded(lambda: sheets.fields_on(play, "sheet", gm), [])
    trackers: list[Field] = guarded(lambda: sheets.fields_on(play, "trackers", gm), [])
    doing = guarded(lambda: _doing(execution, gm), None) if execution else None
    return {
        "title": system.title,
        "url": next((each["url"] for each in book.data["walkthroughs"] if each["name"] == system.name), ""),
        "gm": gm,
        "period": guarded(lambda: system.period_of(play), ""),
        "party": [member(character) for character in play.party] if system.party else [],
        "active": play.me.id,
        "panels": [_describe(panel) for panel in panels],
        "glance": [each for panel in panels for each in _glance_items(panel)],
        "sheet": {"title": play.me.name, "fields": [sheets.describe(each, "sheet", True) for each in sheet]}
        if sheet
        else None,
        "trackers": [sheets.describe(each, "trackers", gm) for each in trackers],
        "names": sheets.numbers([*trackers, *sheet]),
        "deck": visible_deck(transaction, play),
        "actions": [offer(action) for action in system.actions.values() if not action.step and (gm or not action.gm)],
        "doing": (doing or _broken_action(pending["action"])) if pending else None,
        **steps(transaction),
        "real_dice": viewer.real_dice,
        "player_view": viewer.player_view if system.secrets and not viewer.seat else None,
        "handout": system.handout.title if system.handout and gm else "",
        "prepared": list(book.data.get("games", {}).get(system.name, {})) if gm else [],
        "faults": list(dict.fromkeys(faults)),
    }


def steps(transaction: Transaction) -> dict[str, Any]:
    """What this viewer's Undo, Redo and Reroll would do."""
    return {"undo": step_to_undo(transaction), "redo": step_to_redo(transaction), "reroll": can_reroll(transaction)}


def shown_play(transaction: Transaction) -> Play[Any, Any]:
    """The state as the screen shows it."""
    execution = transaction.try_resume()
    return execution.play if execution else transaction.play()


def visible_deck(transaction: Transaction, play: Play[Any, Any]) -> list[str] | None:
    return play.deck if transaction.gm or not play.system.secrets else None


def open_action_title(transaction: Transaction, who: int) -> str:
    pending = transaction.state["pending"].get(str(who))
    if not pending or not transaction.system.find_action(pending["action"], transaction.state["world"]):
        return ""
    action, origin = actions_of(transaction.system, transaction.state, pending)
    title = action.title or origin.title
    if transaction.viewer.shared and pending.get("for_gm") and not (action.gm or origin.gm):
        return transaction.book.translate("{action}: waiting for the GM", action=title)
    return title


def _visible_panels(play: Play[Any, Any], gm: bool) -> Iterator[Panel]:
    for panel in play.system.panels(play):
        if gm:
            yield panel
        elif not panel.secret and isinstance(panel, Ledger):
            total = None if panel.total and panel.total.secret else panel.total
            yield panel._replace(lines=[line for line in panel.lines if not line.secret], total=total)
        elif not panel.secret:
            yield panel


def _describe(panel: Panel) -> dict[str, Any]:
    described = {"kind": type(panel).__name__.lower(), **panel._asdict()}
    if isinstance(panel, Ledger):
        described["lines"] = [_line(line) for line in panel.lines]
        described["total"] = _line(panel.total) if panel.total else None
    return described


def _line(line: Line) -> dict[str, Any]:
    return {"label": line.label, "value": line.value, "note": line.note}


def _glance_items(panel: Panel) -> Iterator[dict[str, Any]]:
    if isinstance(panel, Ledger):
        lines = [line for line in [*panel.lines, panel.total] if line and line.glance]
        yield from ({"label": line.label, "value": line.value, "size": 0, "alert": False} for line in lines)
    elif isinstance(panel, Clock) and panel.glance:
        yield {"label": panel.title, "value": panel.filled, "size": panel.size, "alert": panel.alert}
    elif isinstance(panel, Meter) and panel.glance:
        yield {"label": panel.title, "value": f"{panel.value}/{panel.most}", "size": 0, "alert": False}


def _broken_action(action: str) -> dict[str, Any]:
    blank = dict.fromkeys(["who", "why", "url", "no_cancel"], "")
    return {**blank, "action": action, "title": action, "lines": [], "prompt": None}


def _doing(execution: Execution, gm: bool) -> dict[str, Any]:
    play = execution.play
    hidden = play.secret and not gm
    barred = not gm and (execution.gm or execution.waits_for_gm)
    no_cancel = play.book.translate("Only the GM can do that.") if barred else play.no_cancel
    # The reason quotes a dropped answer, which may have been a secret one.
    why = execution.overtaken or execution.why if gm or not play.system.secrets else ""
    return {
        "action": (execution.origin if execution.action.step else execution.action).name,
        "title": execution.title,
        "who": execution.who,
        "lines": [
            line for each in [*execution.before, execution] for line in each.play.lines if gm or not line.get("secret")
        ],
        "why": why,
        "url": "" if hidden else play.url,
        "no_cancel": no_cancel,
        "prompt": {"kind": "secret", "title": "", "text": ""} if hidden else _prompt(execution, gm),
    }


def _prompt(execution: Execution, gm: bool) -> dict[str, Any]:
    question = execution.prompt
    prompt = {"title": question.title, "text": question.text, "token": prompt_token(execution)}
    if execution.waits_for_gm and not gm:
        return prompt | {"kind": "secret"}
    if isinstance(question, Choice) and not gm:
        question = question.for_players(execution.translate("Only the GM can do that."))
    if not isinstance(question, Throw):
        return prompt | question.describe()
    faces, needed = execution.faces, None
    try:
        execution.try_throw(Cup(faces, chance=None))
    except FacesNeededError as lacking:
        needed = needs(lacking)
    return {**prompt, "kind": "throw", "needs": needed, "faces": faces}


def prompt_token(execution: Execution) -> str:
    """Changes whenever the question, its subject or a price on it does, so that a stale answer can be refused."""
    question = execution.prompt
    offered = question.text if isinstance(question, Throw) else question.describe()
    return checksum(json.dumps([execution.asking, len(execution.answers), offered]))
