from random import Random

import pytest

from pyengine import InputError
from pyengine.play.blame import blame
from tests.engine.random_player import play_at_random
from tests.fair import FAIR, at_the_fair, fair_book


def test_an_action_changes_the_state_only_when_it_ends():
    game = at_the_fair().start("shoot", 3, "Draw", [4, 5, 1], [1])
    assert game.me.coins == 10
    game.answer("Yes")
    assert (game.me.coins, game.me.prizes) == (7, ["Ribbon"])
    assert "Apply by hand: Ribbon. It is red." in game.said


def test_a_stat_is_asked_for_once_and_the_chance_is_shown_before_the_roll():
    game = at_the_fair().play("shoot", 3, "Draw", [1, 1, 1]).start("shoot")
    draw = game.option("Draw")
    assert (draw["price"], draw["chance"], draw["exactly"]) == ("3 coins", "50%", "1/2")
    assert game.screen["doing"]["url"] == "stalls/#archery"


def test_a_row_rolls_its_own_dice_or_the_table_that_it_links_to():
    game = at_the_fair().play("shoot", 2, "Draw", [6, 6], [3], [4], "No")
    assert game.me.coins == 11
    assert "Comb" in game.play("shoot", "Draw", [6, 6], [5], [2], "No").said


def test_real_dice_can_come_one_at_a_time_and_impossible_ones_are_refused():
    game = at_the_fair().start("shoot", 3, "Draw", [1])
    assert game.prompt["needs"] == {"count": 2, "low": 1, "high": 6}
    for wrong in ([7, 1], [1, 1, 1]):
        with pytest.raises(InputError):
            game.answer(wrong)
    assert game.answer([2, 3]).prompt is None


def test_a_closed_action_says_why_and_the_gm_can_allow_it():
    game = at_the_fair().play("shoot", 2, "Draw", [6, 6], [6], "No")
    assert game.action("eat")["closed"] == "It is raining"
    assert "The GM overrules: It is raining" in game.play("eat", "Allow", "Pay").said


def test_a_closed_option_needs_an_override():
    game = at_the_fair().tap("set", path=["party", 0, "coins"], value=1).start("eat")
    with pytest.raises(InputError, match="Too few coins"):
        game.answer("Pay")
    assert game.answer("Pay", override=True).me.coins == -1


def test_characters_act_in_any_order_and_lose_nothing_to_each_other():
    game = at_the_fair().start("shoot", 2, "Draw", [6, 6], [1]).join("Bo").play("wander", [4]).play("eat", "Pay")
    game.switch("Character 1").answer("Yes")
    assert [(each.coins, each.prizes) for each in game.party] == [(7, ["Ribbon"]), (8, [])]
    assert game.world.hour == 5


def test_a_changed_price_is_asked_again_with_the_reason_and_the_same_faces():
    game = at_the_fair(Random(1)).start("shoot", 6, "Draw")
    rolls = [line["result"] for line in game.screen["doing"]["lines"] if "result" in line]
    game.tap("set", path=["world", "markup"], value=2)
    assert game.prompt["title"] == "Archery"
    assert game.screen["doing"]["why"] == "“Archery” was 3 coins, 89%, and is now 5 coins, 89%"
    assert [line["result"] for line in game.answer("Draw").screen["doing"]["lines"] if "result" in line] == rolls
    assert rolls


def test_a_rules_update_asks_again_from_the_first_answer_that_no_longer_fits():
    game = at_the_fair().start("shoot", 2, "Draw", [6, 6], [1])
    game.book = fair_book()
    game.book.roller("stalls#prizes")["dice"] = "1d8"
    assert game.tap("look").prompt["needs"] == {"count": 1, "low": 1, "high": 8}
    assert game.screen["doing"]["why"] == "“Prizes” now takes other dice"


def test_a_tap_on_a_question_that_has_passed_does_nothing():
    game = at_the_fair().start("shoot", 3)
    with pytest.raises(InputError, match="no longer being asked"):
        game.tap("answer", question="Aim", value=3)


def test_a_basket_takes_exactly_its_points_and_one_of_each_group():
    game = at_the_fair().start("hamper", "Mead")
    assert (game.prompt["points"], game.option("Bun")["closed"]) == ([3, 3], "1 too many")
    assert game.answer("Cider").option("Done")["closed"] == "1 still to spend"
    assert game.answer("Bun", "Done").me.prizes == ["cider", "bun"]


def test_the_player_view_hides_the_gms_questions_and_panels():
    game = at_the_fair().start("hide").tap("player_view", on=True)
    assert game.prompt == {"kind": "secret", "title": "", "text": ""}
    game.tap("player_view", on=False).answer("The juggler")
    assert game.due == ["The juggler is the thief"]
    assert "juggler" not in str(game.tap("player_view", on=True).screen)


def test_an_exception_names_the_authors_line_and_loses_nothing():
    game = at_the_fair().start("crash")
    saved = game.saved
    with pytest.raises(ZeroDivisionError) as raised:
        game.answer(0)
    line = (
        (FAIR / "fair.py")
        .read_text()
        .splitlines()
        .index('    play.me.coins //= yield from play.number("Share among", 0, 3)')
    )
    assert blame(raised.value).startswith(f"tests/fair/fair.py:{line + 1}: ZeroDivisionError")
    assert game.saved == saved
    assert game.tap("cancel").me.coins == 10


@pytest.mark.parametrize("seed", range(2))
def test_a_random_player_finds_no_fault(seed):
    book = fair_book()
    assert play_at_random("fair", seed, characters=4, book=book).journal
