"""The editor. Any number, name or list in the state can be changed, as its type hint allows."""

import json
import re
from binascii import crc32
from collections.abc import Iterator
from dataclasses import is_dataclass, replace
from string import capwords
from types import NoneType
from typing import Any, get_args, get_origin

from pyengine.errors import InputError, SaveError
from pyengine.play.game import Edit, Path
from pyengine.play.journal import edit_text
from pyengine.play.names import find_name, name_among
from pyengine.play.play import Play
from pyengine.play.questions import Number, words
from pyengine.play.records import About, Character, alternatives, dump, hints, load
from pyengine.play.references import drop_dangling, targets
from pyengine.play.state_tree import Node, form_of, name_of, naming_field, own_path, trail_to

NAME_AND_NUMBER = re.compile(r"(.*[^\s:=])[\s:=]++([-+−]?\d{1,10})")


def editor(play: Play[Any, Any], path: Path, gm: bool) -> dict[str, Any]:
    """The fields of the record or list at `path`, or of the nearest one that is still there.

    A player gets their own character, whatever they ask for.
    """
    if not gm and path[:2] != own_path(play):
        path = own_path(play)
    trail = [node for node in trail_to(play, path, gm) if node.value is not None] or trail_to(play, ["world"])
    node = trail[-1]
    adding = None
    if isinstance(node.value, list | dict):
        item = get_args(node.kind)[-1]
        adding = list(get_args(item)) if form_of(item) == "pick" and isinstance(node.value, list) else []
        adding = list(_targets(play, node).values()) if node.about.target else adding
    return {
        "trail": [{"path": each.path, "label": each.about.label} for each in trail[0 if gm else 1 :]],
        "fields": [_describe(play, each) for each in node.children(gm)],
        "adding": adding,
        "numbered": is_numbered(node),
    }


def _describe(play: Play[Any, Any], node: Node) -> dict[str, Any]:
    form, value, choices = node.form, node.value, choices_of(play, node)
    return {
        "path": node.path,
        "label": node.about.label,
        "form": form,
        "value": None if value is None else len(value) if form == "list" else "" if form == "record" else dump(value),
        "low": node.about.low,
        "high": node.about.high,
        "usual": node.about.usual,
        "choices": list(choices),
        "labels": list(choices.values()),
        "removable": isinstance(node.holder, list | dict) or (value is not None and NoneType in get_args(node.hint)),
    }


def choices_of(play: Play[Any, Any], node: Node) -> dict[Any, str]:
    """What a pick can be, each with its label."""
    if node.form != "pick":
        return {}
    if node.about.target:
        return {node.kind(): "–", **_targets(play, node)}
    return {choice: str(choice) for choice in get_args(node.kind)}


def _targets(play: Play[Any, Any], node: Node) -> dict[Any, str]:
    found = targets([play.world, play.party], node.about.target)
    by_uid = node.kind is not int and get_args(node.kind)[:1] != (int,)
    return {
        each.uid if by_uid and isinstance(each, Character) else each.id: (
            name_among(each, found) if hasattr(each, "name") else name_of(each)
        )
        for each in found
    }


def edit(play: Play[Any, Any], tap: dict[str, Any], gm: bool) -> None:
    """Set, add or remove the value at a path."""
    trail = _whole_trail(play, tap["path"], gm)
    node, label = trail[-1], _label(trail)
    play.secret |= any(each.about.secret for each in trail)
    if tap["kind"] == "set":
        choices = choices_of(play, node)
        before, after = node.value, checked(node.kind, node.about, tap.get("value"))
        if choices and after not in choices:
            raise InputError(f"{label} cannot be {after}")
        node.put(after)
        shown = [choices.get(each, each) for each in (before, after)] if choices else [before, after]
        note_change(play, str(node.path), label, *shown)
    elif tap["kind"] == "add":
        name = words(tap.get("value", ""))
        if not (is_numbered(node) and _add_numbers(node, name)):
            _add(play, node, name)
        name = play.me.name if node.value is play.party else name
        _write(play, Edit(key=str(node.path), label=label, before="", after=name, kind="added"))
    else:
        if tap.get("was", _fingerprint(node)) != _fingerprint(node):
            raise InputError(play.book.translate("That is no longer in the game."))
        name = node.about.label if is_dataclass(node.value) else in_words(play, node.value)
        label = _label(trail[:-1]) if is_dataclass(node.value) and isinstance(node.holder, list) else label
        goes = _remove(play, node)
        _write(play, Edit(key=str(node.path), label=label, before="", after=name, kind="removed"))
        if goes:
            play.say(play.book.translate("Gone with it: {things}", things="; ".join(goes)))
    play.system.edited(play)


def removal(play: Play[Any, Any], path: Path, gm: bool) -> dict[str, Any]:
    """What a removal would take with it, and the tap that removes this very thing and no other."""
    node = _whole_trail(play, path, gm)[-1]
    tap = {"kind": "remove", "path": path, "was": _fingerprint(node)}
    title, goes = node.about.label or in_words(play, node.value), _remove(play, node, gm)
    play.system.edited(play)
    return {"title": title, "goes": [*goes, *(line.get("text", "") for line in play.lines if gm)], "tap": tap}


def note_change(play: Play[Any, Any], key: str, label: str, before: Any, after: Any) -> None:
    if before != after:
        _write(play, Edit(key=key, label=label, before=in_words(play, before), after=in_words(play, after)))


def _write(play: Play[Any, Any], edit: Edit) -> None:
    play.write({"kind": "effect", "text": edit_text(play.book, edit), "edit": edit})


def in_words(play: Play[Any, Any], value: Any) -> str:
    if isinstance(value, bool):
        return play.book.translate("yes") if value else play.book.translate("no")
    if isinstance(value, list | dict):
        return ", ".join(in_words(play, each) for each in value)
    return "" if value is None else name_of(value) or str(value)


def _whole_trail(play: Play[Any, Any], path: Path, gm: bool) -> list[Node]:
    trail = trail_to(play, path, gm)
    if not trail or len(trail) != len(path):
        raise InputError(play.book.translate("That is no longer in the game."))
    return trail


def _label(trail: list[Node]) -> str:
    """ "Ash, Population": a list's own label is left out before the name of a record in it."""
    named = [
        at for at, node in enumerate(trail) if at and isinstance(node.holder, list) and node.about.label.strip("…")
    ]
    nodes = [node for at, node in enumerate(trail) if at + 1 not in named and (at or len(trail) == 1)]
    return ", ".join(node.about.label for node in nodes if node.about.label.strip("…"))


def _fingerprint(node: Node) -> str:
    value = node.value
    return str(getattr(value, "id", "") or crc32(json.dumps(dump(value)).encode()))


def checked(kind: Any, field: About, value: Any) -> Any:
    if kind is int:
        return Number(field.label or "This", "", field.low, field.high, 0).accept(value, False).value
    try:
        if form_of(kind) in ("record", "list"):
            raise SaveError
        return words(value) if kind is str else load(kind, value)
    except SaveError:
        raise InputError(f"{field.label or 'This'} cannot be {value}") from None


def _blank(kind: Any, field: About, name: str) -> Any:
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
        node.put(_blank(node.kind, node.about, name))
        return
    if not isinstance(node.value, list | dict):
        raise InputError(f"nothing can be added to {node.about.label}")
    kind = alternatives(get_args(node.kind)[-1])[0]
    if isinstance(node.value, dict):
        if not name or find_name(name, node.value):
            raise InputError("give it a name that is not yet in the list")
        node.value[name] = _blank(kind, node.about, name if is_dataclass(kind) else "")
    elif node.value is play.party:
        join(play, _blank(kind, node.about, name))
    elif node.about.target:
        ids = {label: id for id, label in _targets(play, node).items()}
        if (found := find_name(name, ids)) is None:
            raise InputError(f"{node.about.label} cannot hold {name}")
        node.value.append(ids[found])
    else:
        node.value.append(_blank(kind, node.about, name))


def is_numbered(node: Node) -> bool:
    return isinstance(node.value, dict) and get_args(node.kind)[-1] is int


def _add_numbers(node: Node, text: str) -> bool:
    """Takes "Will 4, health 5" as a character's sheet has it. False if the text is no such list."""
    found = [NAME_AND_NUMBER.fullmatch(piece.strip()) for piece in re.split("[,;]", text) if piece.strip()]
    if not any(found):
        return False
    for each in found:
        if not each:
            raise InputError("give each name its number, with commas between: Name 3, another 4")
        name = find_name(each[1], node.value) or (capwords(each[1]) if each[1].islower() else each[1])
        node.value[name] = checked(int, replace(node.about, label=name), int(each[2].replace("−", "-")))
    return True


def join(play: Play[Any, Any], character: Character) -> None:
    """Add a character to the party, and make her the present one."""
    if not play.system.party:
        raise InputError(f"{play.system.title} has no party")
    character.id = play.last_character = play.last_character + 1
    character.name = character.name or play.book.translate("Character {number}", number=character.id)
    play.party.append(character)
    play.me = character
    play.system.welcome(play, character)


def _remove(play: Play[Any, Any], node: Node, gm: bool = True) -> list[str]:
    """Returns what went with it."""
    if node.holder is play.party and len(play.party) == 1:
        raise InputError("a party needs one character; add another first")
    goes = list(_contents(play, node, gm))
    if isinstance(node.holder, list | dict):
        del node.holder[node.path[-1]]  # type: ignore[arg-type]
    elif NoneType in get_args(node.hint):
        node.put(None)
    else:
        raise InputError(f"{node.about.label} cannot be removed")
    dependants = drop_dangling([play.world, play.party]) if gm else []
    return [*goes, *(f"{type(each).__name__}: {name_of(each)}".removesuffix(": …") for each in dependants)]


def _contents(play: Play[Any, Any], node: Node, gm: bool) -> Iterator[str]:
    for child in node.children(gm) if is_dataclass(node.value) else []:
        if child.form == "list" and child.value and not child.about.target:
            yield f"{child.about.label}: {in_words(play, child.value)}"
