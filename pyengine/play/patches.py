"""Undo restores the state by a patch. Undone faces are kept for the same roll, so that Undo is no free reroll."""

from collections.abc import Iterator
from typing import Any

from pyengine.errors import SaveError
from pyengine.play.game import Faces, Path, State, UndoStep


def differences(before: Any, after: Any, path: Path) -> Iterator[tuple[Path, Any]]:
    """The smallest values of `before` that turn `after` back into it."""
    if before == after:
        return
    if isinstance(before, dict) and isinstance(after, dict) and list(before) == list(after):
        for key in before:
            yield from differences(before[key], after[key], [*path, key])
    elif isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
        for index, pair in enumerate(zip(before, after, strict=True)):
            yield from differences(*pair, [*path, index])
    else:
        yield path, before


def swap(state: State, step: UndoStep) -> State:
    """Undo or redo a step: its patch and the state trade values."""
    root = {"state": state}
    try:
        for index, (path, value) in enumerate(step["patch"]):
            holder: Any = root
            *way, last = ["state", *path]
            for key in way:
                holder = holder[key]
            step["patch"][index] = (path, holder[last])
            holder[last] = value
    except (LookupError, TypeError):
        raise SaveError("this step is damaged, so the game stays as it is") from None
    return root["state"]


def keep_faces(kept: Faces, faces: Faces) -> None:
    for request, thrown in faces.items():
        kept[request] = [*thrown, *kept.get(request, [])]


def drop_faces(kept: Faces, faces: Faces) -> None:
    for request, thrown in faces.items():
        left = kept.pop(request, [])
        for each in thrown:
            if each in left:
                left.remove(each)
        if left:
            kept[request] = left
