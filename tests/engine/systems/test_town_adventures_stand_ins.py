"""Replacing a table in the Markdown is all it takes."""

import re

import pytest

from pyengine import BookError, Row
from pyengine.systems.town_adventures.phrases import EXAMPLES, PHRASES, playable, read
from tests.engine.playing import PROJECT, Playing
from tests.engine.systems.rewriting import rewritten

SYSTEM = "town-adventures"
RULES = PROJECT / "docs" / SYSTEM
HELP = (RULES / "stand-ins.md").read_text("utf-8")

SCENES = """
## Where next

| d4 | Omen | Effect |
|---|---|---|
| 1 or less | The palace | climax |
| 2–4 | Back streets | 2 LEADS; lose 1d4 × Peril HP; buy a round |

## Next challenge

| 2d10 | Turn | Effect |
|---|---|---|
| 5 or less | Applause | Win the scene |
| 6+ | Encore | gain 1 point |
"""
TYPES = """
## How many dice

| PCs + Peril | Dice |
|---|---|
| 2+ | 2 |

## Scene types

| d2 | Venue | Effect |
|---|---|---|
| 1 | Opera | any of Singing, Acting or Dancing |
| 2 | Museum | roll on [Specialist](#specialist) |

## Specialist

| d10 | Challenge |
|---|---|
| 1–9 | Forgery |
| 10 | Luck (advantage) |
"""
GAINS = """| Boon | Cost | Effect |
|---|---|---|
| Bribe | 1, 4 | Reward +10% / +50% |
| Rally | 1-2 | gain 2 points per point; next roll +1 |
"""


def table_under(heading, text):
    return re.search(rf"## {heading}\n.*?((?:^\|[^\n]*\n)+)", text, re.DOTALL | re.MULTILINE)[1]


def test_six_wholly_different_tables(tmp_path):
    changes = {
        "starting.md": (
            table_under("How perilous", (RULES / "starting.md").read_text("utf-8")),
            table_under("How perilous", HELP),
        ),
        "challenges.md": (table_under("Gains", (RULES / "challenges.md").read_text("utf-8")), GAINS),
        "scenes.md": SCENES,
        "scene-types.md": TYPES,
    }
    game = Playing(SYSTEM, rewritten(tmp_path, SYSTEM, changes)).play("start", "Money", 1000, "Peril 1", [7])
    assert (game.world.adventures[0].peril, game.me.next_roll) == (4, -2)

    game.start("scene", [3], [2], [1], [2], [4])
    assert [option["note"] for option in game.prompt["options"]] == ["Singing, Acting, Dancing", ""]
    assert "Apply by hand: buy a round" in game.answer("Museum").said
    assert game.me.hp_lost == 8

    game.play("challenge", 18, "Roll", [2, 2, 2], "Bribe (4)", "Rally (2)", "Done", [10, 10])
    assert game.world.adventures[0].scene.points == 5
    game.play("challenge", "An advantage", [1, 2]).play("scene", [2], [2], [10])
    game.play("challenge", "Luck", [1, 1])
    assert game.me.money_won == 300


def test_a_cost_or_an_effect_that_cannot_be_read_fails_the_build(tmp_path):
    line = (RULES / "starting.md").read_text("utf-8").partition("Peril +2")[0].count("\n") + 1
    with pytest.raises(BookError, match=r'challenges.md:\d+: table "Gains" has the cost "lots"') as error:
        rewritten(tmp_path, SYSTEM, {"challenges.md": ("| 1–3 |", "| lots |"), "starting.md": ("Peril +2", "Perl +2")})
    assert f'starting.md:{line}: table "How perilous" has "Perl +2"' in str(error.value)


def check(effect):
    table = {"file": "a.md", "title": "Gains", "headers": ["Cost", "Effect"], "cells": [["1/3/5", effect]]}
    playable(priced=True)(Row(table, 0, "A row", effect, 7))


@pytest.mark.parametrize(
    ("effect", "remedy"),
    [
        ("Peril 2", '"Peril +1"'),
        ("+2 Peril", '"Peril +1"'),
        ("next rol −1 per point", '"next roll +1"'),
        ("win scene", '"win the scene"'),
        ("loose 1d6 × Peril HP", '"lose 1 HP"'),
        ("lose 2 hit points", '"lose 1 HP"'),
        ("lose 1/2 HP", '"lose 1 HP"'),
        ("Reward −50", '"Reward +1%"'),
        ("Peril +1, lose 2 HP", '"Peril +1; lose 2 HP"'),
        ("2 leads", "does nothing in this table"),
    ],
)
def test_a_near_miss_is_refused_with_the_phrase_that_was_meant(effect, remedy):
    with pytest.raises(BookError, match=f"^a.md:7: .*{re.escape(remedy)}"):
        check(effect)


@pytest.mark.parametrize(
    "prose", ["buy a round", "lose your hat", "It rains, and 2 guards follow you", "lose 2 teeth", '"lose the scent"']
)
def test_plain_prose_is_left_to_the_players(prose):
    check(prose)
    assert read(prose, 1).kind == "by hand"


def test_the_documented_phrases_are_the_ones_that_are_played():
    general = HELP.partition("### In Scene types")[0]
    documented = [*re.findall(r"^\| `(.+?)`", general, re.MULTILINE), *re.findall(r"or `(.+?)`", general)]
    assert {read(phrase, 1).kind for phrase in documented} == set(PHRASES)
    assert {read(example, 1).kind for example in EXAMPLES} == set(PHRASES)
