"""Removing a value by hand, and saying beforehand what will go with it."""

import json
from binascii import crc32
from collections.abc import Iterator
from dataclasses import is_dataclass
from types import NoneType
from typing import Any, get_args

from pyengine.errors import InputError
from pyengine.play.edit_lines import in_words, path_label, write_edit
from pyengine.play.game import Edit, Path
from pyengine.play.play import Play
from pyengine.play.records import dump
from pyengine.play.references import drop_dangling
from pyengine.play.state_tree import (
    Node,
    name_of,
    nodes_to_existing,
)


def removal(play: Play[Any, Any], path: Path, gm: bool) -> dict[str, Any]:
    """What a removal would take with it, and the tap that removes this very thing and no other."""
    node = nodes_to_existing(play, path, gm)[-1]
    tap = {"kind": "remove", "path": path, "was": _fingerprint(node)}
    title, goes = node.info.label or in_words(play, node.value), _take_out(play, node, gm)
    play.system.edited(play)
    return {"title": title, "goes": [*goes, *(line.get("text", "") for line in play.lines if gm)], "tap": tap}


def remove(play: Play[Any, Any], nodes: list[Node], fingerprint: str | None) -> None:
    """Remove the last of `nodes`. With a `fingerprint`, a second tap cannot remove what has taken its place."""
    node = nodes[-1]
    if fingerprint not in (None, _fingerprint(node)):
        raise InputError(play.book.translate("That is no longer in the game."))
    name = node.info.label if is_dataclass(node.value) else in_words(play, node.value)
    label = path_label(nodes[:-1] if is_dataclass(node.value) and isinstance(node.holder, list) else nodes)
    goes = _take_out(play, node)
    write_edit(play, Edit(key=str(node.path), label=label, before="", after=name, kind="removed"))
    if goes:
        play.say(play.book.translate("Gone with it: {things}", things="; ".join(goes)))


def _fingerprint(node: Node) -> str:
    value = node.value
    return str(getattr(value, "id", "") or crc32(json.dumps(dump(value)).encode()))


def _take_out(play: Play[Any, Any], node: Node, gm: bool = True) -> list[str]:
    """Returns what went with it."""
    if node.holder is play.party and len(play.party) == 1:
        raise InputError("a party needs one character; add another first")
    goes = list(_contents(play, node, gm))
    if isinstance(node.holder, list | dict):
        del node.holder[node.path[-1]]  # type: ignore[arg-type]
    elif NoneType in get_args(node.hint):
        node.put(None)
    else:
        raise InputError(f"{node.info.label} cannot be removed")
    dependants = drop_dangling([play.world, play.party]) if gm else []
    return [*goes, *(f"{type(each).__name__}: {name_of(each)}".removesuffix(": …") for each in dependants)]


def _contents(play: Play[Any, Any], node: Node, gm: bool) -> Iterator[str]:
    for child in node.children(gm) if is_dataclass(node.value) else []:
        if child.form == "list" and child.value and not child.info.target:
            yield f"{child.info.label}: {in_words(play, child.value)}"
