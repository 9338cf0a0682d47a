"""Changes by hand. Any number, name or list in the state can be changed, as its type hint allows."""

import re
from dataclasses import is_dataclass, replace
from string import capwords
from typing import Any, get_args, get_origin

from pyengine.errors import InputError, SaveError
from pyengine.play.edit_lines import note_change, path_label, write_edit
from pyengine.play.game import Edit
from pyengine.play.names import find_name
from pyengine.play.party import join
from pyengine.play.play import Play
from pyengine.play.questions import Number, words
from pyengine.play.records import FieldInfo, alternatives, hints, load
from pyengine.play.removing import remove
from pyengine.play.state_tree import (
    Node,
    choices_of,
    form_of,
    is_numbered,
    naming_field,
    nodes_to_existing,
    target_names,
)

NAME_AND_NUMBER = re.compile(r"(.*[^\s:=])[\s:=]++([-+−]?\d{1,10})")


def edit(play: Play[Any, Any], tap: dict[str, Any], gm: bool) -> None:
    """Set, add or remove the value at a path."""
    nodes = nodes_to_existing(play, tap["path"], gm)
    play.secret |= any(each.info.secret for each in nodes)
    if tap["kind"] == "set":
        _set(play, nodes[-1], path_label(nodes), tap.get("value"))
    elif tap["kind"] == "add":
        node, name = nodes[-1], words(tap.get("value", ""))
        if not (is_numbered(node) and _add_numbers(node, name)):
            _add(play, node, name)
        name = play.me.name if node.value is play.party else name
        write_edit(play, Edit(key=str(node.path), label=path_label(nodes), before="", after=name, kind="added"))
    else:
        remove(play, nodes, tap.get("was"))
    play.system.edited(play)


def _set(play: Play[Any, Any], node: Node, label: str, value: Any) -> None:
    choices = choices_of(play, node)
    before, after = node.value, checked(node.kind, node.info, value)
    if choices and after not in choices:
        raise InputError(f"{label} cannot be {after}")
    node.put(after)
    shown = [choices.get(each, each) for each in (before, after)] if choices else [before, after]
    note_change(play, str(node.path), label, *shown)


def checked(kind: Any, field: FieldInfo, value: Any) -> Any:
    if kind is int:
        return Number(field.label or "This", "", field.low, field.high, 0).accept(value, False).value
    try:
        if form_of(kind) in ("record", "list"):
            raise SaveError
        return words(value) if kind is str else load(kind, value)
    except SaveError:
        raise InputError(f"{field.label or 'This'} cannot be {value}") from None


def _blank(kind: Any, field: FieldInfo, name: str) -> Any:
    form = form_of(kind)
    if form == "pick":
        return checked(kind, field, name) if name else get_args(kind)[0]
    if form == "number":
        return min(field.high, max(field.low, 0))
    blank = name if kind is str else (get_origin(kind) or kind)()
    if form == "record" and name and hints(kind).get(naming := naming_field(kind)) is str:
        setattr(blank, naming, name)
    return blank


def _add(play: Play[Any, Any], node: Node, name: str) -> None:
    if node.value is None:
        node.put(_blank(node.kind, node.info, name))
        return
    if not isinstance(node.value, list | dict):
        raise InputError(f"nothing can be added to {node.info.label}")
    kind = alternatives(get_args(node.kind)[-1])[0]
    if isinstance(node.value, dict):
        if not name or find_name(name, node.value):
            raise InputError("give it a name that is not yet in the list")
        node.value[name] = _blank(kind, node.info, name if is_dataclass(kind) else "")
    elif node.value is play.party:
        join(play, _blank(kind, node.info, name))
    elif node.info.target:
        ids = {label: id for id, label in target_names(play, node).items()}
        if (found := find_name(name, ids)) is None:
            raise InputError(f"{node.info.label} cannot hold {name}")
        node.value.append(ids[found])
    else:
        node.value.append(_blank(kind, node.info, name))


def _add_numbers(node: Node, text: str) -> bool:
    """Takes "Will 4, health 5" as a character's sheet has it. False if the text is no such list."""
    found = [NAME_AND_NUMBER.fullmatch(piece.strip()) for piece in re.split("[,;]", text) if piece.strip()]
    if not any(found):
        return False
    for each in found:
        if not each:
            raise InputError("give each name its number, with commas between: Name 3, another 4")
        name = find_name(each[1], node.value) or (capwords(each[1]) if each[1].islower() else each[1])
        node.value[name] = checked(int, replace(node.info, label=name), int(each[2].replace("−", "-")))
    return True
