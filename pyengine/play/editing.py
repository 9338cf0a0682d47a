"""The GM's editor. Any number, name or list in the state can be changed, as its type hint allows."""

import re
from dataclasses import dataclass, is_dataclass, replace
from string import capwords
from types import NoneType
from typing import Any, Literal, get_args, get_origin

from pyengine.errors import InputError, SaveError
from pyengine.play.game import Path
from pyengine.play.play import Play
from pyengine.play.questions import Number, words
from pyengine.play.records import About, about, alternatives, dump, hints, load
from pyengine.play.system import Character

NAME_AND_NUMBER = re.compile(r"(.*[^\s:=])[\s:=]++([-+−]?\d{1,10})")


@dataclass
class Place:
    """One value in the state."""

    path: Path
    holder: Any
    hint: Any
    about: About

    @property
    def kind(self) -> Any:
        return next(each for each in alternatives(self.hint) if each is not NoneType)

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

    def inside(self) -> list["Place"]:
        value, kind = self.value, self.kind
        if is_dataclass(value):
            shown = {name: each for name, each in about(kind).items() if not each.hidden}
            return [Place([*self.path, name], value, hints(kind)[name], each) for name, each in shown.items()]
        if not isinstance(value, list | dict):
            return []
        names = {key: key for key in value} if isinstance(value, dict) else dict(enumerate(map(_name, value)))
        return [
            Place([*self.path, key], value, get_args(kind)[-1], replace(self.about, label=name))
            for key, name in names.items()
        ]


def _naming_field(kind: Any) -> str:
    """A record in a list goes by its first field of text, or else by its first choice."""
    shown = {name: _form(hints(kind)[name]) for name, each in about(kind).items() if not each.hidden}
    return next((name for wanted in ("words", "pick") for name, form in shown.items() if form == wanted), "")


def _name(item: Any) -> str:
    if not is_dataclass(item):
        return ""
    return str(getattr(item, _naming_field(type(item)), "") or "…")


def _trail(play: Play[Any, Any], path: Path) -> list[Place]:
    party = list[play.system.character]  # type: ignore[name-defined]
    places = [
        Place(["world"], play, play.system.world, About(play.system.title)),
        Place(["party"], play, party, About(play.book.translate("Party"))),
    ]
    trail = []
    for key in path:
        place = next((each for each in places if each.path[-1] == key), None)
        if place is None:
            break
        trail.append(place)
        places = place.inside()
    return trail


def _form(kind: Any) -> str:
    origin = get_origin(kind) or kind
    forms = {int: "number", str: "words", bool: "switch", Literal: "pick", list: "list", dict: "list"}
    return "record" if is_dataclass(kind) else forms.get(origin, "fixed")


def _describe(place: Place) -> dict[str, Any]:
    form, value = _form(place.kind), place.value
    return {
        "path": place.path,
        "label": place.about.label,
        "form": form,
        "value": None if value is None else len(value) if form == "list" else "" if form == "record" else dump(value),
        "low": place.about.low,
        "high": place.about.high,
        "usual": place.about.usual,
        "choices": list(get_args(place.kind)) if form == "pick" else [],
        "removable": isinstance(place.holder, list | dict) or (value is not None and NoneType in get_args(place.hint)),
    }


def editor(play: Play[Any, Any], path: Path) -> dict[str, Any]:
    """The fields of the record or list at `path`, or of the nearest one that is still there."""
    trail = [place for place in _trail(play, path) if place.value is not None] or _trail(play, ["world"])
    place = trail[-1]
    adding = None
    if isinstance(place.value, list | dict):
        item = get_args(place.kind)[-1]
        adding = list(get_args(item)) if _form(item) == "pick" and isinstance(place.value, list) else []
    return {
        "trail": [{"path": each.path, "label": each.about.label} for each in trail],
        "fields": [_describe(each) for each in place.inside()],
        "adding": adding,
        "numbered": _is_numbered(place),
    }


def edit(play: Play[Any, Any], tap: dict[str, Any]) -> None:
    """Set, add or remove the value at a path."""
    trail = _trail(play, tap["path"])
    if not trail or len(trail) != len(tap["path"]):
        raise InputError("that is no longer in the game")
    place = trail[-1]
    label = ", ".join(filter(None, [each.about.label for each in trail[len(trail) > 1 :]]))
    # What the GM changes by hand may be behind the screen.
    play.secret = play.system.secrets
    if tap["kind"] == "set":
        before, after = place.value, _checked(place.kind, place.about, tap["value"])
        place.put(after)
        play.say(f"{label}: {after}" if before in (None, "") else f"{label}: {before} → {after}")
    elif tap["kind"] == "add":
        name = words(tap.get("value", ""))
        if not (_is_numbered(place) and _add_numbers(place, name)):
            _add(play, place, name)
        play.say(play.book.translate("{label}: added {name}", label=label, name=name).strip())
    else:
        gone = "" if is_dataclass(place.value) else place.value
        _remove(play, place)
        play.say(play.book.translate("{label}: removed {name}", label=label, name=gone).strip())


def _checked(kind: Any, field: About, value: Any) -> Any:
    if kind is int:
        return Number(field.label or "This", "", field.low, field.high, 0).accept(value, False).value
    try:
        return words(value) if kind is str else load(kind, value)
    except SaveError:
        raise InputError(f"{field.label or 'This'} cannot be {value}") from None


def _blank(kind: Any, field: About, name: str) -> Any:
    form = _form(kind)
    if form == "pick":
        return _checked(kind, field, name) if name else get_args(kind)[0]
    if form == "number":
        return min(field.high, max(field.low, 0))
    blank = name if kind is str else (get_origin(kind) or kind)()
    if form == "record" and name and hints(kind).get(naming := _naming_field(kind)) is str:
        setattr(blank, naming, name)
    return blank


def _add(play: Play[Any, Any], place: Place, name: str) -> None:
    if place.value is None:
        place.put(_blank(place.kind, place.about, name))
        return
    if not isinstance(place.value, list | dict):
        raise InputError(f"nothing can be added to {place.about.label}")
    kind = alternatives(get_args(place.kind)[-1])[0]
    if isinstance(place.value, dict):
        if not name or name in place.value:
            raise InputError("give it a name that is not yet in the list")
        place.value[name] = _blank(kind, place.about, name if is_dataclass(kind) else "")
    elif place.value is play.party:
        join(play, _blank(kind, place.about, name))
    else:
        place.value.append(_blank(kind, place.about, name))


def _is_numbered(place: Place) -> bool:
    return isinstance(place.value, dict) and get_args(place.kind)[-1] is int


def _add_numbers(place: Place, text: str) -> bool:
    """Takes "Will 4, health 5" as a character's sheet has it. False if the text is no such list."""
    found = [NAME_AND_NUMBER.fullmatch(piece.strip()) for piece in re.split("[,;]", text) if piece.strip()]
    if not any(found):
        return False
    known = {name.casefold(): name for name in place.value}
    for each in found:
        if not each:
            raise InputError("give each name its number, with commas between: Name 3, another 4")
        name = known.setdefault(each[1].casefold(), capwords(each[1]) if each[1].islower() else each[1])
        place.value[name] = _checked(int, replace(place.about, label=name), int(each[2].replace("−", "-")))
    return True


def join(play: Play[Any, Any], character: Character) -> None:
    """Seat a character, whose turn it then is."""
    if play.system.character is Character:
        raise InputError(f"{play.system.title} has no party")
    character.id = max(each.id for each in play.party) + 1
    character.name = character.name or play.book.translate("Character {number}", number=character.id)
    play.party.append(character)
    play.me = character


def _remove(play: Play[Any, Any], place: Place) -> None:
    if place.holder is play.party and len(play.party) == 1:
        raise InputError("a party needs one character; add another first")
    if isinstance(place.holder, list | dict):
        del place.holder[place.path[-1]]  # type: ignore[arg-type]
    elif NoneType in get_args(place.hint):
        place.put(None)
    else:
        raise InputError(f"{place.about.label} cannot be removed")
