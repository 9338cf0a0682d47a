"""Fields that point at other records by id. None is ever left pointing at nothing."""

from collections.abc import Iterator
from copy import copy
from dataclasses import field, is_dataclass
from typing import Any, TypeVar, cast

from pyengine.play.records import PLAIN, Character, FieldInfo, Record, field_infos

T = TypeVar("T")


def reference(kind: type | str, default: Any = "", label: str = "", *, needed: bool = False) -> Any:
    """A field that holds the id of a `kind`, or a list of ids, or a dict keyed by them.

    When the record goes, its id is taken out. If it was `needed`, the record that holds this field goes too.
    With a `label`, the editor offers the records by name.
    """
    described = FieldInfo(
        label, hidden=not label, target=kind if isinstance(kind, str) else kind.__name__, needed=needed
    )
    return field(default_factory=lambda: copy(default), metadata={"info": described})


def _children(value: Any) -> list[Any]:
    if isinstance(value, list | tuple):
        return list(value)
    if isinstance(value, dict):
        return list(value.values())
    return [getattr(value, name) for name in field_infos(type(value))] if is_dataclass(value) else []


def records_in(root: Any, kind: type[T]) -> Iterator[T]:
    """Every `kind` in some state, however deep."""
    waiting = [root]
    while waiting:
        if isinstance(value := waiting.pop(), kind):
            yield value
        waiting += [child for child in reversed(_children(value)) if type(child) not in PLAIN]


def position(root: Any, record: Any) -> str:
    """A stand-in id for a dataclass that has none: its class, and its index among all of that class."""
    found = next((at for at, each in enumerate(records_in(root, type(record))) if each is record), "new")
    return f"{type(record).__name__} {found}"


def targets(root: Any, kind: str) -> list[Any]:
    """What a reference to the class of this name may point at."""
    found: Iterator[Any] = records_in(root, cast(Any, Record | Character))
    return [each for each in found if any(base.__name__ == kind for base in type(each).__mro__)]


def drop_dangling(root: Any) -> list[Any]:
    """Take out every id whose record has gone. Returns the records that went with them."""
    gone: list[Any] = []
    ids: dict[str, set[str | int]] = {}

    def known(kind: str) -> set[str | int]:
        if kind not in ids:
            ids[kind] = {id for each in targets(root, kind) for id in (each.id, getattr(each, "uid", each.id))}
        return ids[kind]

    def stays(value: Any) -> bool:
        if isinstance(value, list):
            value[:] = [each for each in value if type(each) in PLAIN or stays(each)]
        elif isinstance(value, dict):
            for key in [key for key, each in value.items() if type(each) not in PLAIN and not stays(each)]:
                del value[key]
        elif type(value) not in PLAIN and is_dataclass(value):
            for name, described in field_infos(type(value)).items():
                held = getattr(value, name)
                if not described.target:
                    if type(held) not in PLAIN and not stays(held):
                        setattr(value, name, None)
                elif held and (left := _within(held, known(described.target))) != held:
                    if described.needed and not left:
                        gone.append(value)
                        return False
                    setattr(value, name, left)
        return True

    # What goes may itself have been pointed at.
    count = -1
    while count < (count := len(gone)):
        ids.clear()
        stays(root)
    return gone


def _within(held: Any, known: set[str | int]) -> Any:
    if isinstance(held, dict):
        return {id: value for id, value in held.items() if id in known}
    if isinstance(held, list):
        return [id for id in held if id in known]
    return held if held in known else type(held)()
