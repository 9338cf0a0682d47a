from functools import cache
from random import Random

import pytest

from pyengine.tables import Book
from site_hooks.book import read_book
from site_hooks.commands.new import STARTER
from tests.engine.playing import Playing
from tests.engine.random_player import play_at_random
from tests.procedures.books import values


@cache
def starter():
    reading, data = read_book(STARTER / "book")
    assert reading.faults == []
    return Book(data)


@pytest.mark.parametrize("seed", range(4))
def test_the_random_player(seed):
    def within_range(game):
        assert all(each["low"] <= each["value"] <= each["high"] for each in game.screen["trackers"] if each["clock"])

    play_at_random("book", seed, 80, 1 + seed % 3, within_range, meddle=seed > 1, book=starter(), real=seed == 1)


def expedition(seed):
    """Someone who takes any open option, but never turns back."""
    rng = Random(seed)
    game = Playing("book", starter(), chance=rng).start("index#make-a-character")
    while game.prompt or not (values(game, "Bell") or values(game, "Day") == 8):
        if game.prompt:
            game.answer(rng.choice([each for each in game.prompt["options"] if not each["closed"]][:2])["id"])
        else:
            game.start("marsh#travel-for-a-day" if values(game, "Miles") else "sunken-abbey#delve-for-a-turn")
    return game


def test_the_game_can_be_won_and_lost():
    assert {values(expedition(seed), "Bell") for seed in range(12)} == {True, False}
