from random import Random

import pytest

from pyengine import InputError
from tests.fair import at_the_fair


@pytest.fixture
def game():
    return at_the_fair(Random(5))


def test_undo_and_redo_take_the_consequences_with_them():
    game = at_the_fair().play("shoot", 2, "Draw", [6, 6], [6], "Yes")
    after = game.state
    game.tap("undo")
    assert (game.world.raining, game.prompt["title"], game.journal[0]["undone"]) == (False, "Keep it?", True)
    game.tap("redo")
    assert (game.state, game.journal[0]["undone"]) == (after, False)


def test_the_same_step_after_an_undo_gives_the_same_faces(game):
    hours = [game.play("wander").world.hour for _ in range(3)]
    for _ in range(3):
        game.tap("undo")
    assert [game.play("wander").world.hour for _ in range(3)] == hours


def test_redone_faces_do_not_come_up_again(game):
    game.play("wander").tap("undo").tap("redo")
    assert '"kept":{}' in game.saved


def test_switching_character_does_not_reroll_for_the_party(game):
    hour = game.join("Bo").play("wander").world.hour
    assert game.tap("undo").switch("Character 1").play("wander").world.hour == hour


def test_cancelling_rerolls_nothing(game):
    lines = game.start("shoot", 6, "Draw").screen["doing"]["lines"]
    assert game.tap("cancel").start("shoot", 6, "Draw").screen["doing"]["lines"] == lines


def test_a_reroll_throws_anew_and_says_so(game):
    hour = game.play("wander").world.hour
    assert game.tap("reroll").world.hour != hour
    assert f"Wander: {hour - 1} thrown away" in game.said
    assert game.tap("undo").world.hour == 0


def test_real_dice_can_be_corrected_after_an_undo():
    assert at_the_fair().play("wander", [40]).tap("undo").answer([4]).world.hour == 5


def test_notes_and_table_rolls_outlast_an_undo(game):
    game.play("wander").tap("note", text="What a day").tap("undo")
    assert game.said == "What a day"


def test_a_new_step_ends_redo(game):
    game.play("wander").tap("undo").start("eat")
    with pytest.raises(InputError, match="nothing to redo"):
        game.tap("redo")
