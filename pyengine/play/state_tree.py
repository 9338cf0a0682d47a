"""The state as a tree of labelled values, for the editor and for character sheets."""

from collections.abc import Sequence
from dataclasses import dataclass, is_dataclass, replace
from functools import cache
from types import NoneType
from typing import Any, Literal, get_args, get_origin

from pyengine.errors import InputError
from pyengine.play.game import Path
from pyengine.play.names import name_among, numbered
from pyengine.play.play import Play
from pyengine.play.records import Character, FieldInfo, alternatives, field_infos, hints
from pyengine.play.references import targets

FORMS = {int: "number", str: "words", bool: "switch", Literal: "pick", list: "list", dict: "list"}


@dataclass
class Node:
    """One value in the state."""

    path: Path
    holder: Any
    hint: Any
    info: FieldInfo

    @property
    def kind(self) -> Any:
        return _without_none(self.hint)

    @property
    def form(self) -> str:
        form = form_of(self.kind)
        return "pick" if self.info.target and form != "list" else form

    @property
    def value(self) -> Any:
        key: Any = self.path[-1]
        return self.holder[key] if isinstance(self.holder, list | dict) else getattr(self.holder, key)

    def put(self, value: Any) -> None:
        key: Any = self.path[-1]
        if isinstance(self.holder, list | dict):
            self.holder[key] = value
        else:
            setattr(self.holder, key, value)

    def children(self, gm: bool = True) -> list["Node"]:
        value, kind = self.value, self.kind
        if is_dataclass(value):
            shown = {
                name: each for name, each in field_infos(kind).items() if not each.hidden and (gm or not each.secret)
            }
            return [Node([*self.path, name], value, hints(kind)[name], each) for name, each in shown.items()]
        if not isinstance(value, list | dict):
            return []
        names = {key: key for key in value} if isinstance(value, dict) else dict(enumerate(_labels(value)))
        return [
            Node([*self.path, key], value, get_args(kind)[-1], replace(self.info, label=name))
            for key, name in names.items()
        ]


@cache
def _without_none(hint: Any) -> Any:
    return next(each for each in alternatives(hint) if each is not NoneType)


@cache
def form_of(kind: Any) -> str:
    return "record" if is_dataclass(kind) else FORMS.get(get_origin(kind) or kind, "fixed")


def naming_field(kind: Any) -> str:
    """A record in a list goes by its first field of text, or else by its first choice."""
    shown = {
        name: form_of(hints(kind)[name]) for name, each in field_infos(kind).items() if not (each.hidden or each.target)
    }
    return next((name for wanted in ("words", "pick") for name, form in shown.items() if form == wanted), "")


def name_of(item: Any) -> str:
    """A record that has no words in it goes by its first value: "Points 2"."""
    if not is_dataclass(item):
        return ""
    if field := naming_field(type(item)):
        return str(getattr(item, field) or "…")
    shown = ((each.label, getattr(item, name)) for name, each in field_infos(type(item)).items() if not each.hidden)
    return next((f"{label} {value}" for label, value in shown if type(value) is int), "…")


def _labels(items: Sequence[Any]) -> list[str]:
    seen: dict[str, int] = {}
    labels = []
    for name in map(name_of, items):
        seen[name] = seen.get(name, 0) + 1
        labels.append(numbered(name, seen[name]) if name.strip("…") else name)
    return labels


def nodes_to(play: Play[Any, Any], path: Sequence[str | int], gm: bool = True) -> list[Node]:
    """The nodes on the way to `path`, as far as they are there."""
    party = list[play.system.character]  # type: ignore[name-defined]
    nodes = [
        Node(["world"], play, play.system.world, FieldInfo(play.system.title)),
        Node(["party"], play, party, FieldInfo(play.book.translate("Party"))),
    ]
    ancestry = []
    for key in path:
        node = next((each for each in nodes if each.path[-1] == key), None)
        if node is None:
            break
        ancestry.append(node)
        nodes = node.children(gm)
    return ancestry


def own_path(play: Play[Any, Any]) -> Path:
    return ["party", next(at for at, each in enumerate(play.party) if each is play.me)]


def nodes_to_existing(play: Play[Any, Any], path: Path, gm: bool) -> list[Node]:
    ancestry = nodes_to(play, path, gm)
    if not ancestry or len(ancestry) != len(path):
        raise InputError(play.book.translate("That is no longer in the game."))
    return ancestry


def is_numbered(node: Node) -> bool:
    return isinstance(node.value, dict) and get_args(node.kind)[-1] is int


def choices_of(play: Play[Any, Any], node: Node) -> dict[Any, str]:
    """What a pick can be, each with its label."""
    if node.form != "pick":
        return {}
    if node.info.target:
        return {node.kind(): "–", **target_names(play, node)}
    return {choice: str(choice) for choice in get_args(node.kind)}


def target_names(play: Play[Any, Any], node: Node) -> dict[Any, str]:
    found = targets([play.world, play.party], node.info.target)
    by_uid = node.kind is not int and get_args(node.kind)[:1] != (int,)
    return {
        each.uid if by_uid and isinstance(each, Character) else each.id: (
            name_among(each, found) if hasattr(each, "name") else name_of(each)
        )
        for each in found
    }
