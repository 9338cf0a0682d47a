"""State is dataclasses in Python and plain data in a save. Their type hints say what a save may hold."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, field, fields, is_dataclass, replace
from functools import cache
from types import GeneratorType, NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, cast, get_args, get_origin, get_type_hints, is_typeddict

from pyengine.errors import BookError, SaveError
from pyengine.play.blame import missing_yield_from
from pyengine.play.ids import new_id

T = TypeVar("T")
MOST = 1_000_000_000
PLAIN = {int, str, bool, float, NoneType}


@dataclass(frozen=True)
class FieldInfo:
    """How a field is shown to players."""

    label: str = ""
    low: int = -MOST
    high: int = MOST
    usual: int = 0
    hidden: bool = False
    secret: bool = False
    target: str = ""
    """Of a reference, the name of the class that it points at."""
    needed: bool = False


def stat(label: str, low: int = 0, high: int = MOST, *, usual: int = 0, secret: bool = False) -> int | None:
    """A number that stays None until `Play.stat` first asks for it: `will: int | None = stat("Will", 1, 10)`."""
    return field(
        default=None, metadata={"info": FieldInfo(label, low, high, min(high, max(low, usual)), secret=secret)}
    )


def labelled(
    default: T, label: str = "", low: int = -MOST, high: int = MOST, *, hidden: bool = False, secret: bool = False
) -> T:
    """A field with its own label or bounds in the editor, `hidden` from it, or `secret` from players."""

    def copy() -> Any:
        return replace(deepcopy(default), id=new_id()) if isinstance(default, Record) else deepcopy(default)

    return cast(T, field(default_factory=copy, metadata={"info": FieldInfo(label, low, high, 0, hidden, secret)}))


@dataclass
class Record:
    """A thing with an identity of its own, which survives renaming and being sent to another phone."""

    id: str = field(default_factory=new_id, kw_only=True, metadata={"info": FieldInfo(hidden=True)})


@dataclass
class Character:
    """One member of the party. `id` names her in this game, and `uid` in every game that she is sent to."""

    id: int = field(default=0, metadata={"info": FieldInfo(hidden=True)})
    name: str = ""
    uid: str = field(default_factory=new_id, kw_only=True, metadata={"info": FieldInfo(hidden=True)})


def _field_infos(record: Any) -> dict[str, FieldInfo]:
    """Each field of a dataclass, labelled after its name unless it has a label."""
    found = {each.name: each.metadata.get("info", FieldInfo()) for each in fields(record)}
    return {
        name: replace(each, label=each.label or name.replace("_", " ").capitalize()) for name, each in found.items()
    }


field_infos: Callable[[Any], dict[str, FieldInfo]] = cache(_field_infos)
hints: Callable[[Any], dict[str, Any]] = cache(get_type_hints)


def alternatives(kind: Any) -> tuple[Any, ...]:
    return get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)


def dump(value: Any) -> Any:
    """The plain data of a record."""
    if isinstance(value, (list, tuple)):
        return [item if type(item) in PLAIN else dump(item) for item in value]
    if isinstance(value, dict):
        return {key: item if type(item) in PLAIN else dump(item) for key, item in value.items()}
    if is_dataclass(value):
        parts = ((name, getattr(value, name)) for name in field_infos(type(value)))
        return {name: part if type(part) in PLAIN else dump(part) for name, part in parts}
    if value is None or isinstance(value, int | str | float):
        return value
    if isinstance(value, GeneratorType):
        raise missing_yield_from(value)
    raise BookError(f"a {type(value).__name__} cannot be saved; use numbers, text, lists, dicts and dataclasses")


def load(kind: type[T], data: object) -> T:
    """Plain data as a `kind`, checked all the way down. A field that is missing takes its default."""
    return cast(T, _loader(cast(Any, kind))(data, getattr(kind, "__name__", "this")))


Loader = Callable[[Any, str], Any]


@cache
def _loader(kind: Any) -> Loader:
    origin, inner = get_origin(kind), get_args(kind)
    if kind is Any:
        return lambda data, name: data
    if kind in (int, str, bool, float, NoneType):
        accepted = (int, float) if kind is float else (kind,)
        return lambda data, name: data if type(data) in accepted else _refuse(data, name)
    if origin is Literal:
        return lambda data, name: data if data in inner else _refuse(data, name)
    if origin in (Union, UnionType):
        return _either([_loader(each) for each in inner], optional=NoneType in inner)
    if origin is list:
        item = _loader(inner[0])
        return lambda data, name: [item(each, name) for each in _a(list, data, name)]
    if origin is dict and inner[0] is str:
        return _dict(inner[1])
    if origin is tuple and ... not in inner:
        return _fixed([_loader(each) for each in inner])
    if is_dataclass(kind) or is_typeddict(kind):
        return _record(kind)
    raise BookError(f"a field of type {kind} cannot be saved; use int, str, bool, Literal, list, dict or a dataclass")


def _dict(kind: Any) -> Loader:
    item, plain = _loader(kind), PLAIN.intersection(alternatives(kind))
    if kind is Any:
        return lambda data, name: dict(_a(dict, data, name))
    return lambda data, name: {
        key: each if type(each) in plain else item(each, name) for key, each in _a(dict, data, name).items()
    }


def _either(loaders: list[Loader], optional: bool) -> Loader:
    def either(data: Any, name: str) -> Any:
        if data is None and optional:
            return None
        for loader in loaders:
            try:
                return loader(data, name)
            except SaveError:
                continue
        return _refuse(data, name)

    return either


def _fixed(loaders: list[Loader]) -> Loader:
    def fixed(data: Any, name: str) -> Any:
        if not isinstance(data, list | tuple) or len(data) != len(loaders):
            _refuse(data, name)
        return tuple(loader(each, name) for loader, each in zip(loaders, data, strict=True))

    return fixed


def _record(kind: Any) -> Loader:
    # Filled on first use, since a record may hold records of its own kind.
    loaders: dict[str, Loader] = {}
    plain: dict[str, set[type]] = {}
    required: frozenset[str] = getattr(kind, "__required_keys__", frozenset())

    def record(data: Any, name: str) -> Any:
        if not loaders:
            plain.update({key: PLAIN.intersection(alternatives(hint)) for key, hint in hints(kind).items()})
            loaders.update({key: _loader(hint) for key, hint in hints(kind).items()})
        if unknown := _a(dict, data, name).keys() - loaders.keys():
            raise SaveError(f'"{name}" holds "{min(unknown)}", which these rules do not know')
        if missing := required - data.keys():
            raise SaveError(f'"{name}" lacks "{min(missing)}"')
        # Most fields are plain, and a call for each would take most of the time.
        values = {key: each if type(each) in plain[key] else loaders[key](each, key) for key, each in data.items()}
        try:
            return kind(**values)
        except TypeError:
            raise SaveError(f'"{name}" lacks a part') from None

    return record


def _a(kind: type, data: Any, name: str) -> Any:
    return data if type(data) is kind else _refuse(data, name)


def _refuse(data: Any, name: str) -> Any:
    raise SaveError(f'"{name}" cannot be {data!r:.40}')
