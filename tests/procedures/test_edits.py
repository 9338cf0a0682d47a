"""A book that changes while its game is under way, and games from 0.2.0."""

import pytest

from tests.engine.playing import Playing
from tests.procedures.books import FORD, OLD_GAME, book, by_hand, edited, fields, game, steps, values

WALK, HURT, ASK = "Walk 1d6 miles.", "Take 1d6 damage.", "`choose`\n    - Left\n    - Right"


def test_a_step_inserted_into_a_plain_list_gets_no_other_steps_roll():
    playing = game(steps(WALK, "Rest.")).start("a#go", [4])
    edited(playing, steps(HURT, WALK, "Rest."))
    assert (playing.prompt["title"], playing.screen["doing"]["why"]) == ("After step 2", "")
    assert playing.said.splitlines() == ["2. Walk 1d6 miles.", "4"]


def test_a_step_inserted_into_a_running_list_asks_for_its_own_roll():
    playing = game(steps("Set out.", "`Gold = 1d6`", ASK)).start("a#go", [4])
    edited(playing, steps("Set out.", "`Turn = 1d6`", "`Gold = 1d6`", ASK))
    assert values(playing.answer([2], "Left"), "Turn", "Gold") == (2, 4)


def test_a_reworded_step_is_asked_again():
    playing = edited(game(steps(WALK, "Rest.")).start("a#go", [4]), steps(HURT, "Rest."))
    assert playing.prompt["kind"] == "throw"


def test_a_game_follows_its_list_to_a_corrected_heading():
    playing = game(steps(WALK, "Rest.", title="Travle")).start("a#travle", [4])
    edited(playing, steps("Tread lightly.", title="Trap") + steps(WALK, "Rest.", title="Journeys"))
    assert playing.screen["doing"]["action"] == "a#journeys"
    assert playing.answer("Next step", "Finish").journal[-1]["title"] == "Journeys"


def test_an_author_can_fix_an_id():
    assert game(steps("`Turn += 1`").replace("steps", "steps id=tick")).action("a#tick")["title"] == "Go"


def test_a_tracker_that_has_gone_is_kept_and_can_be_moved():
    playing = by_hand(game("", fields("Torch|6", "Turn|0")), "Torch", 2)
    edited(playing, "", fields("Turn|0", "Day|1", "Lamp|6"))
    assert (values(playing, "Lamp"), playing.action("move-value")["note"]) == (6, "No longer in the book: torch")
    assert values(playing.play("move-value", "torch", "Lamp"), "Lamp") == 2
    assert not playing.action("move-value")["shown"]


def test_a_sheet_may_go_and_come_back_and_a_kind_may_change():
    sheet = fields("Luck|1", marker="sheet")
    playing = by_hand(game(steps(WALK), sheet), "Luck", 7)
    edited(playing, steps(WALK), "").play("a#go", [1], "Finish")
    assert values(edited(playing, steps(WALK), fields("Luck|good|text", marker="sheet")), "Luck") == "good"
    assert values(edited(playing, steps(WALK), sheet), "Luck") == 7


@pytest.mark.parametrize("title", ["Crossing a ford", "Crossing the ford"])
def test_a_game_of_steps_from_0_2_0_goes_on_and_undoes(title):
    playing = Playing.imported(OLD_GAME.read_text("utf-8"), book(steps(*FORD, title=title)))
    assert (playing.system, playing.prompt["title"], playing.said[-1]) == ("book", "After step 2", "5")
    assert playing.answer("start again", [1], "Next step", [2], "Next step", "Finish").prompt is None
    while playing.screen["undo"]:
        assert not playing.tap("undo").screen["faults"]
    assert (playing.prompt, playing.said) == (None, "")


def test_a_typo_mended_in_a_half_played_step_makes_no_change_twice():
    step = "Dwan. `Turn += 1` " + ASK
    playing = game(steps(step)).join("Bo").start("a#go")
    assert values(edited(playing, steps(step.replace("Dwan", "Dawn"))).answer("Left"), "Turn") == 1
    assert values(playing.play("a#go", "Right"), "Turn") == 2


def test_a_step_inserted_with_the_same_changes_takes_no_other_steps_place():
    step = "Dawn. `Turn += 1` " + ASK
    playing = edited(game(steps(step)).join("Bo").start("a#go"), steps("Night. `Turn += 1`", step))
    assert values(playing.answer("Left"), "Turn") == 1
