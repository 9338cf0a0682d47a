"""Plays one `=`, `+=` or `-=`. Every question comes before the change, so a commit never falls in the middle of one."""

from contextlib import nullcontext
from math import floor
from typing import Any

from pyengine.data import Result
from pyengine.dice import name_key
from pyengine.play.questions import Asking
from pyengine.procedures.evaluating import bounds_for, evaluate, pick_entry, total_of, value_of
from pyengine.procedures.frames import Frame, Rows, rows_in
from pyengine.procedures.program import Change, Field
from pyengine.procedures.state import Timer, Value
from pyengine.procedures.values import Trigger, as_number, combined, entry_called, without
from pyengine.procedures.wording import mechanic_words


def make_change(frame: Frame, change: Change) -> Asking[tuple[int, Rows, list[Trigger]]]:
    """Returns the amount, the rows that were rolled for it, and the fourth columns that it sets off."""
    values, key = frame.values, name_key(change["name"])
    field = values.game["fields"].get(key)
    operand, results = yield from _operand(frame, change, field)
    if not field:
        _set_local(frame, change, operand, results)
        return as_number(operand), rows_in(results), []
    if lasts := change.get("lasts"):
        yield from value_of(frame, lasts["tracker"])
        duration, _ = yield from total_of(frame.inside("for"), lasts["count"], lasts["tracker"])
    before: Any = values.peek(key)
    if isinstance(before, list) and isinstance(operand, list) and operand and change["sign"] == "-=":
        if not (held := [entry for each in operand if (entry := entry_called(each, before))]):
            translate, entry = frame.play.book.translate, values.shown(operand)
            values.say(field, translate("{name} has no {entry}", name=values.label(field), entry=entry))
            return 0, rows_in(results), []
        operand = held
    triggers = values.change(field, combined(before, change["sign"], operand))
    if lasts:
        _start_timer(frame, change, before, floor(duration))
    return as_number(operand), rows_in(results), triggers


def _operand(frame: Frame, change: Change, field: Field | None) -> Asking[tuple[Value, list[Result]]]:
    """The right side, and the rolls that gave it."""
    name, sign, kind, play = change["name"], change["sign"], change["kind"], frame.play
    if sign != "=" or "lasts" in change:
        yield from value_of(frame, name, kind)
    title = frame.values.label(field) if field else name
    with play.secretly() if field and field["secret"] else nullcontext():
        if (kind, sign, change["source"]["kind"]) == ("list", "-=", "ask"):
            return (yield from pick_entry(frame, name, title)), []
        bounds = [(yield from bounds_for(frame, field))] if field and sign == "=" else []
        return (yield from evaluate(frame, change["source"], title, kind, *bounds))


def _set_local(frame: Frame, change: Change, operand: Value, results: list[Result]) -> None:
    key, sign, source, lets = name_key(change["name"]), change["sign"], change["source"]["kind"], frame.locals
    lets.values[key] = combined(lets.values.get(key, 0), sign, operand)
    if sign == "=" and source == "dice":
        faces = (die["face"] for result in results for die in result["faces"])
        lets.faces[key] = [face for face in faces if isinstance(face, int)]
    if sign != "=" or not (results or source == "ask"):
        frame.play.say(f"{change['name']}: {frame.values.shown(lets.values[key])}")


def _start_timer(frame: Frame, change: Change, before: Value, duration: int) -> None:
    values, key = frame.values, name_key(change["name"])
    after: Any = values.peek(key)
    sign: str = change["sign"]
    undo: Value = before
    if type(before) is int:
        # What a range has cut off is not given back.
        sign, undo = "+=", after - before
    elif isinstance(before, list) and sign != "=":
        undo = list(without(after, before) if sign == "+=" else without(before, after))
    else:
        sign = "="
    done: Any = {name: part for name, part in change.items() if name != "lasts"}
    if change["source"]["kind"] != "switch" and not isinstance(undo, str) and change["sign"] != "=":
        done["source"] = {"kind": "dice", "text": values.shown(abs(undo) if isinstance(undo, int) else undo)}
    text = mechanic_words(done, frame.play.book.translate)
    timer = Timer(text, values.hero.id, key, sign, undo, name_key(change["lasts"]["tracker"]), duration)
    frame.play.world.timers.append(timer)
    if duration <= 0:
        values.end(timer)
