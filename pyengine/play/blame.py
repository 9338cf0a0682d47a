"""Error messages that name the file and line in the author's own Python."""

import sys
from types import FrameType, GeneratorType
from typing import Any

from pyengine.errors import BookError, RollbookError

NOT_THE_AUTHOR = {"pyengine", "site_hooks", "__main__", *sys.stdlib_module_names}


def blame(error: BaseException) -> str:
    """One line: the deepest place in the author's code, then the cause."""
    if isinstance(error, RollbookError):
        return str(error)
    if isinstance(error, SyntaxError) and error.filename:
        file = error.filename.replace("\\", "/").rpartition("/")[2]
        return f"{file}:{error.lineno}: SyntaxError: {error.msg}"
    place, trace = "", error.__traceback__
    while trace:
        place = _place(trace.tb_frame, trace.tb_lineno) or place
        trace = trace.tb_next
    return ": ".join(filter(None, [place, type(error).__name__, str(error)]))


def declared_at() -> str:
    """The line of the author's code that is running now."""
    frame: FrameType | None = sys._getframe()
    while frame:
        if place := _place(frame, frame.f_lineno):
            return place
        frame = frame.f_back
    return ""


def missing_yield_from(unasked: "GeneratorType[Any, Any, Any]", place: str = "") -> BookError:
    """For a generator that was made and never run. With no `place` for the call, the function's own line is named."""
    frame = unasked.gi_frame
    place = place or (_place(frame, frame.f_lineno) if frame else "")
    cause = f"{unasked.__name__}() asks questions, so it must be called with `yield from`"
    return BookError(f"{place}: {cause}" if place else cause)


def _place(frame: FrameType, line: int) -> str:
    module = str(frame.f_globals.get("__name__", ""))
    if module.partition(".")[0] in NOT_THE_AUTHOR and not module.startswith("pyengine.systems."):
        return ""
    # Named after the module, since the file's path differs from machine to machine.
    return f"{module.replace('.', '/')}{'/__init__' if '__path__' in frame.f_globals else ''}.py:{line}"
