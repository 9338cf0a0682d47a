"""The tree of scene types. It is whatever the page's links make it, to any depth."""

import re
from collections.abc import Iterator

from pyengine import Asking, BookTable, Row
from pyengine.systems.town_adventures.state import Adventure, Lead, Play, members, system

TYPES = system.table("town-adventures/scene-types#scene-types")
DEPTHS = system.table("town-adventures/scene-types#how-many-dice", numbers=["PCs + Peril", "Dice"])


def depth(play: Play, adventure: Adventure) -> int:
    """How many dice narrow a challenge."""
    total = len(members(play, adventure.band)) + adventure.peril
    bands = sorted((row.number("PCs + Peril"), row.number("Dice")) for row in play.rows(DEPTHS))
    return next((dice for least, dice in reversed(bands) if least <= total), bands[0][1])


def roll_lead(play: Play, adventure: Adventure) -> Asking[Lead]:
    row = yield from play.roll_on(TYPES, title="Scene types (house table)")
    return (yield from _narrow(play, row, depth(play, adventure) - 1))


def within(play: Play, broad_type: str, dice: int) -> Asking[Lead]:
    """A lead of a known type, narrowed by some more dice. A type that the table lacks leaves the players to choose."""
    row = play.find_row(TYPES, broad_type)
    return (yield from _narrow(play, row, dice)) if row else Lead([broad_type])


def _narrow(play: Play, row: Row, dice: int) -> Asking[Lead]:
    types = [row.name]
    while row.links and len(types) <= dice:
        row = yield from play.roll_on(BookTable(row.links[0]))
        types.append(row.name)
    return Lead(types, list(dict.fromkeys(_beneath(play, row, set()))))


def _beneath(play: Play, row: Row, seen: set[str]) -> Iterator[str]:
    if not row.links:
        listed = re.search(r"\bany of ([^;·]+)", row.text, re.IGNORECASE)
        yield from re.split(r",\s*(?:or )?| or ", listed[1].strip(" .")) if listed else [row.name]
    elif row.links[0] not in seen:
        seen.add(row.links[0])
        for child in play.rows(BookTable(row.links[0])):
            yield from _beneath(play, child, seen)
