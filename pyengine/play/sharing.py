"""Handing a part of a game to another phone: one character, or the place where the party is."""

from typing import Any, Literal, TypedDict

from pyengine.errors import InputError, SaveError
from pyengine.play.editing import join
from pyengine.play.game import FORMAT
from pyengine.play.play import Play
from pyengine.play.records import dump, load


class Parcel(TypedDict):
    rollbook: Literal["character", "place"]
    format: int
    system: str
    version: int
    contents: dict[str, Any]


def parcel(play: Play[Any, Any], what: Literal["character", "place"]) -> Parcel:
    system = play.system
    if what == "character":
        contents = play.me
    elif system.handout:
        contents = system.handout.give(play)
    else:
        raise InputError(f"{system.title} has nothing to hand over")
    return Parcel(rollbook=what, format=FORMAT, system=system.name, version=system.version, contents=dump(contents))


def receive(play: Play[Any, Any], tap: dict[str, Any]) -> None:
    system, given = play.system, load(Parcel, tap["parcel"])
    if (given["system"], given["version"]) != (system.name, system.version):
        raise SaveError("this comes from another version of the rules; update both devices, and send it again")
    if given["rollbook"] == "character":
        join(play, load(system.character, given["contents"]))
        play.say(play.book.translate("{name} joins the party.", name=play.me.name))
    elif system.handout:
        system.handout.take(play, load(system.handout.kind, given["contents"]))
    else:
        raise SaveError(f"{system.title} cannot take a place from another game")
