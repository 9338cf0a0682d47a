"""Games saved in each released format open whole. The files are never edited: a change needs a migration."""

import json
from copy import deepcopy
from itertools import repeat
from pathlib import Path

import pytest

from pyengine.play import requests
from pyengine.play.ids import using_ids
from pyengine.play.registry import find_system
from tests.engine.playing import Playing, rulebooks
from tests.engine.random_player import SYSTEMS

RELEASED = Path(__file__).parent / "released"
ANY_ID = "any id"
NAMED = "What is the settlement called?"
DECKS = [{"name": name, "cards": [{"name": "Elm"}]} for name in ("Fen", "Lore")]


def holds(now, then):
    """Whether all of `then` is still in `now`, which may have gained fields."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return then in (now, ANY_ID)


def migrated(game):
    """The state of a saved game, after its system's own migrations."""
    system, state = find_system(rulebooks(), game["system"]), deepcopy(game["state"])
    with using_ids(repeat(ANY_ID)):
        for version in range(game["version"], system.version):
            system.migrations[version](state["world"], state["party"])
    return state


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_game_of_format_1_opens_whole_and_plays_on(system):
    text = (RELEASED / f"format-1/{system}.rollbook.json").read_text("utf-8")
    saved, game = json.loads(text), Playing.imported(text)
    old = saved["game"]
    assert holds(game.state, migrated(old))
    assert game.viewer == {"who": old["active"], "real_dice": old["real_dice"], "player_view": old["player_view"]}
    assert game.journal == saved["journal"]
    assert game.prompt
    assert not game.screen["doing"]["why"]

    opened = game.state
    game.tap("cancel")
    for _ in range(len(saved["steps"]) + 1):
        assert not game.tap("undo").screen["faults"]
    assert game.screen["undo"] is None
    assert game.said.endswith("We mean to come back.")
    game = Playing.imported(game.export())
    for _ in saved["steps"]:
        game.tap("redo")
    assert game.state == opened
    assert game.tap("redo").prompt is None


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_game_of_format_1_on_the_device_keeps_its_viewer_and_its_ids(system):
    old = json.loads((RELEASED / f"format-1/{system}.rollbook.json").read_text("utf-8"))["game"]
    request = {"system": system, "game": json.dumps(old), "tap": {"kind": "look"}}
    first, second = (requests.play(rulebooks(), request) for _ in range(2))
    assert first["migrated"]
    assert first["viewer"]["who"] == first["screen"]["active"] == old["active"]
    assert first["game"] == second["game"]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_game_of_format_2_opens_whole_and_plays_on(system):
    text = (RELEASED / f"format-2/{system}.rollbook.json").read_text("utf-8")
    saved, game = json.loads(text), Playing.imported(text)
    assert holds(game.state, migrated(saved["game"]))
    assert (game.journal, game.viewer) == (saved["journal"], saved["viewer"])
    assert game.prompt
    for _ in saved["steps"]:
        assert not game.tap("undo").screen["faults"]
    assert game.said.endswith("We mean to come back.")


@pytest.mark.parametrize(
    ("system", "world", "action", "answers", "question"),
    [
        ("realm-events", {}, "omen", {"For which check?": "Swimming"}, "Do you play with Faith and Oaths?"),
        ("realm-events", {"settlements": [{"name": "Ash"}]}, "settlement", {NAMED: "ash"}, "Ash"),
        ("realm-events", {"settlements": [{"name": "Ash"}]}, "settlement", {NAMED: "Brill"}, "Brill"),
        ("card-encounters", {"places": [{"name": "Fen"}]}, "move", {"What kind of place?": "A zone"}, "Its name"),
        ("card-encounters", {"decks": DECKS}, "change-card", {"Which card?": "Elm #2"}, "Rewrite it, or tear it up?"),
    ],
)
def test_an_action_of_format_1_is_not_asked_what_it_has_answered(system, world, action, answers, question):
    old = json.loads((RELEASED / f"format-1/{system}.rollbook.json").read_text("utf-8"))["game"]
    given = [{"question": title, "terms": "", "value": value} for title, value in answers.items()]
    old["state"] |= {"world": world, "pending": {"1": {"action": action, "answers": given, "faces": []}}}
    request = {"system": system, "game": json.dumps(old | {"player_view": False}), "tap": {"kind": "look"}}
    doing = requests.play(rulebooks(), request)["screen"]["doing"]
    assert (doing["prompt"]["title"], doing["why"]) == (question, "")


def test_loot_that_format_1_was_selling_is_found_by_its_kind():
    old = json.loads((RELEASED / "format-1/town-phase.rollbook.json").read_text("utf-8"))["game"]
    old["state"]["party"] = [{"id": 1, "loot": [{"kind": "Plate", "worth": worth} for worth in (1, 4)]}]
    old["state"]["world"]["town"] |= {"effects": [], "open_event": None}
    answers = [{"question": "Sell what?", "terms": "", "value": "Plate #2"}]
    old["state"]["pending"] = {"1": {"action": "sell", "answers": answers, "faces": []}}
    request = {"system": "town-phase", "game": json.dumps(old), "tap": {"kind": "look"}}
    assert requests.play(rulebooks(), request)["screen"]["doing"]["prompt"]["title"] == "The offer is 4D"
