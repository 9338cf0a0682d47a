"""Character sheets and trackers: flat lists of fields to read, change and roll with."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from pyengine.errors import InputError
from pyengine.play.actions import Action
from pyengine.play.edit_lines import in_words, note_change
from pyengine.play.editing import checked
from pyengine.play.panels import Field
from pyengine.play.play import Play
from pyengine.play.questions import words
from pyengine.play.records import FieldInfo
from pyengine.play.state_tree import Node, choices_of, is_numbered, nodes_to, own_path

Roll = str | Action | None
MOST_NAMES = 1_000
FORMS = {bool: "switch", str: "words", list: "names"}


def fields_of(
    play: Play[Any, Any], rolls: Mapping[str, Roll] | Callable[[str, str], Roll] | None = None
) -> Iterator[Field]:
    """The sheet that the present character's dataclass gives.

    `rolls` says what a tap on a number does, by the name of its field, or as a function of that name and its label.
    """

    def field(node: Node, name: str, group: str = "") -> Field:
        label, low, high, usual = node.info.label, node.info.low, node.info.high, node.info.usual
        roll = rolls(name, label) if callable(rolls) else (rolls or {}).get(name)
        roll = roll if node.form == "number" else None
        plain = Field(label, node.value, node.put, node.form, low, high, usual, (), roll, group, "", node.info.secret)
        if node.info.target:
            labels = choices_of(play, node) if node.value and node.form == "pick" else {}
            named = labels.get(node.value, "–") if node.form == "pick" else ""
            return plain._replace(value=[named] if named else [], form="open", change=None, path=own_path(play))
        if node.kind == list[str]:
            return plain._replace(form="names")
        if node.form in ("list", "record"):
            items = [] if is_numbered(node) or node.form == "record" else node.value or []
            return plain._replace(
                value=[in_words(play, each) for each in items], form="open", change=None, path=node.path
            )
        return plain._replace(choices=list(choices_of(play, node))) if node.form == "pick" else plain

    for node in nodes_to(play, own_path(play))[-1].children():
        name = str(node.path[-1])
        if is_numbered(node):
            yield from (field(each, name, node.info.label) for each in node.children())
        yield field(node, name, node.info.label if is_numbered(node) else "")


def fields_on(play: Play[Any, Any], of: str, gm: bool = True) -> list[Field]:
    """The fields of the "sheet" or of the "trackers"."""
    system = play.system
    source = system.tracker_fields if of == "trackers" else (system.sheet_fields or fields_of)
    return [field for field in source(play) if gm or not field.secret] if system.party or of == "trackers" else []


def names_on(play: Play[Any, Any], gm: bool = True) -> dict[str, int]:
    return numbers([*fields_on(play, "trackers", gm), *fields_on(play, "sheet", gm)])


def numbers(fields: Iterable[Field]) -> dict[str, int]:
    return {field.label: field.value for field in fields if type(field.value) is int}


def _form(field: Field) -> str:
    return field.form or ("pick" if field.choices else FORMS.get(type(field.value), "number"))


def _key(field: Field) -> str:
    return f"{field.group}/{field.label}"


def describe(field: Field, of: str, may_change: bool) -> dict[str, Any]:
    form, named = _form(field), {"of": of, "name": _key(field)}
    roll: dict[str, Any] | None = {"name": field.label} if type(field.value) is int and field.roll is None else None
    if field.roll:
        roll = {"dice": field.roll} if isinstance(field.roll, str) else {"tap": {"kind": "roll_field", **named}}
    return {
        "label": field.label,
        "group": field.group,
        "note": field.note,
        "value": field.value,
        "low": field.low,
        "high": field.high,
        "usual": field.usual,
        "clock": field.clock,
        "form": form,
        "choices": list(field.choices),
        "tap": {"kind": "field", **named} if field.change and may_change else None,
        "path": list(field.path) or None,
        "roll": roll,
    }


def find_field(play: Play[Any, Any], tap: dict[str, Any], gm: bool) -> Field:
    for field in fields_on(play, tap["of"], gm):
        if _key(field) == tap["name"]:
            return field
    raise InputError(play.book.translate("That is no longer in the game."))


def change_field(play: Play[Any, Any], tap: dict[str, Any], gm: bool, shown: Play[Any, Any]) -> None:
    """`shown` is the state as the screen had it, with whatever an action in flight has done so far."""
    field, value = find_field(play, tap, gm), tap["value"]
    if not field.change:
        raise InputError(f"{field.label} cannot be changed")
    on_screen = next((each.value for each in fields_on(shown, tap["of"]) if _key(each) == tap["name"]), None)
    if type(value) is type(on_screen) is type(field.value) is int and on_screen != field.value:
        value = min(field.high, max(field.low, value + field.value - on_screen))
    value, whose = _accepted(field, value), [play.me.name] if tap["of"] == "sheet" else []
    play.secret |= field.secret
    note_change(play, f"{whose and play.me.id}/{_key(field)}", ", ".join([*whose, field.label]), field.value, value)
    field.change(value)
    play.system.edited(play)


def _accepted(field: Field, value: Any) -> Any:
    form = _form(field)
    if form == "names" and isinstance(value, list) and len(value) <= MOST_NAMES:
        return [name for name in map(words, value) if name]
    if form == "pick" and value in field.choices:
        return value
    if kind := {"number": int, "words": str, "switch": bool}.get(form):
        return checked(kind, FieldInfo(field.label, field.low, field.high), value)
    raise InputError(f"{field.label} cannot be {value!s:.60}")
