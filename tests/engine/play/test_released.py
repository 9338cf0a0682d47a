"""Games saved in each released format open whole. The files are never edited: a change needs a migration."""

import json
from pathlib import Path

import pytest

from tests.engine.playing import Playing
from tests.engine.random_player import SYSTEMS

RELEASED = Path(__file__).parent / "released"


def holds(now, then):
    """Whether all of `then` is still in `now`, which may have gained fields."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_game_of_format_1_opens_whole_and_plays_on(system):
    text = (RELEASED / f"format-1/{system}.rollbook.json").read_text("utf-8")
    saved, game = json.loads(text), Playing.imported(text)
    assert holds(json.loads(game.saved), saved["game"])
    assert game.journal == saved["journal"]
    assert game.prompt
    while game.screen["undo"]:
        assert not game.tap("undo").screen["faults"]
    assert game.said.endswith("We mean to come back.")
