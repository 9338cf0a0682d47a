"""The editor's screen: the fields of one record or list, made from its type hints."""

from types import NoneType
from typing import Any, get_args

from pyengine.play.game import Path
from pyengine.play.play import Play
from pyengine.play.records import dump
from pyengine.play.state_tree import Node, choices_of, form_of, is_numbered, nodes_to, own_path, target_names


def editor(play: Play[Any, Any], path: Path, gm: bool) -> dict[str, Any]:
    """The fields of the record or list at `path`, or of the nearest one that is still there.

    A player gets their own character, whatever they ask for.
    """
    if not gm and path[:2] != own_path(play):
        path = own_path(play)
    ancestry = [node for node in nodes_to(play, path, gm) if node.value is not None] or nodes_to(play, ["world"])
    node = ancestry[-1]
    adding = None
    if isinstance(node.value, list | dict):
        item = get_args(node.kind)[-1]
        adding = list(get_args(item)) if form_of(item) == "pick" and isinstance(node.value, list) else []
        adding = list(target_names(play, node).values()) if node.info.target else adding
    return {
        "trail": [{"path": each.path, "label": each.info.label} for each in ancestry[0 if gm else 1 :]],
        "fields": [_describe(play, each) for each in node.children(gm)],
        "adding": adding,
        "numbered": is_numbered(node),
    }


def _describe(play: Play[Any, Any], node: Node) -> dict[str, Any]:
    form, value, choices = node.form, node.value, choices_of(play, node)
    return {
        "path": node.path,
        "label": node.info.label,
        "form": form,
        "value": None if value is None else len(value) if form == "list" else "" if form == "record" else dump(value),
        "low": node.info.low,
        "high": node.info.high,
        "usual": node.info.usual,
        "choices": list(choices),
        "labels": list(choices.values()),
        "removable": isinstance(node.holder, list | dict) or (value is not None and NoneType in get_args(node.hint)),
    }
