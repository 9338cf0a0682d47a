"""Resuming an open action, by replaying its saved answers as far as they still fit."""

from typing import Any

from pyengine.errors import InputError, LimitError
from pyengine.play.execution import MOST_ANSWERS, Execution, pending_of
from pyengine.play.game import Pending, State
from pyengine.play.records import dump
from pyengine.play.system import System
from pyengine.tables import Book


def resume(system: System[Any, Any], book: Book, state: State, who: int) -> Execution:
    """An action of format 1 may since have been split into steps. Each passes its unused answers to the next."""
    if (pending := state["pending"].get(str(who))) is None:
        raise InputError("nothing is under way")
    execution = _replayed(system, book, state, who, pending)
    before: list[Execution] = []
    while "asking" not in pending and not (execution.question or execution.overtaken) and execution.following:
        if len(before) >= MOST_ANSWERS:
            raise LimitError(f"this action is past the limit of {MOST_ANSWERS:,} steps")
        before.append(execution)
        first, *queue = execution.following
        state = {**state, "world": dump(execution.play.world), "party": dump(execution.play.party)}
        pending = pending_of(first, queue)
        pending["answers"], pending["faces"] = execution.left_over, execution.pending["faces"]
        execution = _replayed(system, book, state, who, pending)
    execution.before = before
    return execution


def _replayed(system: System[Any, Any], book: Book, state: State, who: int, pending: Pending) -> Execution:
    saved = pending["answers"]
    execution = Execution(system, book, state, who, pending)
    used, why = execution.replay(saved)
    if why:
        # The attempt has moved the action on, so start again and stop short of it.
        execution = Execution(system, book, state, who, pending)
        execution.replay(saved[:used])
        execution.why = why
    elif saved[used:] and execution.question and execution.asking != pending.get("asking"):
        execution.later = saved[used:]
        execution.why = book.translate("“{question}” now comes first", question=execution.question.title)
        return execution
    execution.left_over = saved[used:]
    execution.dropped += saved[used:]
    return execution
