"""Bringing an old game up to date, with its undo steps and its actions in flight."""

import json
from collections.abc import Iterator
from typing import Any

from pyengine.checksums import checksum
from pyengine.errors import SaveError
from pyengine.play.game import FORMAT, Earlier, Game, Settings, State
from pyengine.play.ids import ids_of, using_ids
from pyengine.play.records import dump, load
from pyengine.play.system import System


def from_format_1(data: dict[str, Any]) -> tuple[dict[str, Any], Settings]:
    """Format 1 kept the viewer in the game."""
    game = dict(data)
    names = {"who": "active", "real_dice": "real_dice", "player_view": "player_view"}
    settings = load(Settings, {new: game.pop(old, None) for new, old in names.items()})
    return {**game, "last_actor": settings["who"], "by_players": [], "earlier": []}, settings


def bring_up_to_date(system: System[Any, Any], game: Game) -> bool:
    """Returns whether the game had to be migrated."""
    if game["version"] > system.version:
        raise SaveError("this game was saved with newer rules; update the book, and open it again")
    if (game["format"], game["version"]) == (FORMAT, system.version):
        _fill(system, game["state"], _missing_ids(game["state"].copy()))
        return False
    text = _text(game["state"])
    earlier = Earlier(format=game["format"], version=game["version"], seed=_seed(text), state=text)
    game.update({"format": FORMAT, "version": system.version, "state": migrated_state(system, earlier)})
    if game["steps"][0] < game["steps"][2]:
        game["earlier"].append(earlier)
    return True


def _text(state: State) -> str:
    return json.dumps(state, separators=(",", ":"))


def _seed(text: str) -> str:
    """Looking at a game saves nothing, so its records must get the same ids each time that it is opened."""
    return checksum(text)


def _missing_ids(state: State) -> Iterator[str]:
    """Lazy, since a game rarely lacks one."""
    yield from ids_of(_seed(_text(state)))


def migrated_state(system: System[Any, Any], earlier: Earlier) -> State:
    state = load(State, json.loads(earlier["state"]))
    with using_ids(ids_of(f"{earlier['seed']}m")):
        for version in range(earlier["version"], system.version):
            if version not in system.migrations:
                raise SaveError(f"these rules have no migration from version {version}")
            for pending in state["pending"].values() if version in system.answer_migrations else ():
                system.answer_migrations[version](state["world"], pending["action"], pending["answers"])
            system.migrations[version](state["world"], state["party"])
    _fill(system, state, ids_of(earlier["seed"]))
    return state


def _fill(system: System[Any, Any], state: State, ids: Iterator[str]) -> None:
    """Going through the dataclasses fills in any field that the rules have gained."""
    try:
        with using_ids(ids):
            state["party"] = [dump(load(system.character, character)) for character in state["party"]]
            state["world"] = dump(load(system.world, state["world"]))
    except SaveError as error:
        raise SaveError(f"this game does not fit these rules: {error}") from None
    party = [character["id"] for character in state["party"]]
    if not party or len(set(party)) < len(party):
        raise SaveError("this game is damaged: its party does not add up")
    state["last_character"] = max(state.get("last_character", 0), *party)
