"""Handing a part of a game to another phone: one character, or the place where the party is."""

import json
from typing import Any, Literal, TypedDict

from pyengine.checksums import checksum
from pyengine.errors import InputError, SaveError
from pyengine.play.game import FORMAT
from pyengine.play.ids import ids_of, using_ids
from pyengine.play.party import join_or_update
from pyengine.play.play import Play
from pyengine.play.records import dump, load


class SharedPart(TypedDict):
    rollbook: Literal["character", "place"]
    format: int
    system: str
    version: int
    contents: dict[str, Any]


def shared_part(play: Play[Any, Any], what: Literal["character", "place"]) -> SharedPart:
    system = play.system
    if what == "character":
        contents = play.me
    elif system.handout:
        contents = system.handout.give(play)
    else:
        raise InputError(f"{system.title} has nothing to hand over")
    return SharedPart(rollbook=what, format=FORMAT, system=system.name, version=system.version, contents=dump(contents))


def receive(play: Play[Any, Any], sent: object, *, replacing: bool = True) -> None:
    """A character who is in the party already is brought up to date, unless `replacing` is forbidden."""
    system, part = play.system, load(SharedPart, dump(sent))
    versions = range(part["version"], system.version)
    migrates = part["version"] <= system.version and all(version in system.part_migrations for version in versions)
    if part["system"] != system.name or not migrates:
        raise SaveError("this comes from another version of the rules; update both devices, and send it again")
    # What was sent without ids gets the same ones each time that it arrives.
    with using_ids(ids_of(checksum(json.dumps(part)))):
        for version in versions:
            system.part_migrations[version](part["rollbook"], part["contents"])
        if part["rollbook"] == "character":
            contents = load(system.character, part["contents"])
        elif system.handout:
            contents = load(system.handout.kind, part["contents"])
        else:
            raise SaveError(f"{system.title} cannot take a place from another game")
    if system.handout and part["rollbook"] == "place":
        system.handout.take(play, contents)
    else:
        join_or_update(play, contents, replacing)
    system.edited(play)
