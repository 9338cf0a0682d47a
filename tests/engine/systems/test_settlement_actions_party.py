"""Several characters and settlements, and the limits of training, worship and shops."""

import pytest

from tests.engine.playing import Playing
from tests.engine.systems.version_1 import saved_by_version_1


@pytest.fixture
def game():
    game = Playing("settlement-actions").play("travel", "Ash", 3, 2)
    with game.setup() as play:
        play.world.here.bazaar, play.world.ration_price = False, 5
        play.me.name, play.me.coins, play.me.hp, play.me.max_hp = "Ada", 100, 6, 8
    return game


def labels(game):
    return [line["label"] for line in game.panel(game.me.name)["lines"]]


def test_a_stat_typed_as_a_skill_keeps_its_cap(game):
    game.play("train", "A weak stat", "Wisdom", 10, "Train it").play("train", "Wisdom").play("train", "Wisdom")
    assert "10 or less" in game.start("train", "A new skill", "wisdom").option("Train it")["closed"]


def test_a_stat_corrected_past_its_cap_stops_training(game):
    game.play("train", "A weak stat", "Wisdom", 10, "Train it").tap(
        "set", path=["party", 0, "stats", "Wisdom"], value=14
    )
    assert "10 or less" in game.start("train").option("Wisdom")["closed"]


def test_worship_needs_earnings(game):
    assert "nothing to offer" in game.start("worship", 0).option("Make the offering")["closed"]
    assert (game.answer("Leave it").me.blessings, game.me.hex_turns_used) == ([], 0)


def test_a_newcomer_starts_on_the_partys_day(game):
    assert game.play("adventure", 98, 0).join("Bo").me.day == 99


def test_comforts_and_favours_stay_in_their_settlement(game):
    game.play("meal", "Hot springs", [1]).play("meal", "A good meal", [1]).play("chores", "In favours")
    game.play("travel", "Elm", 3, 2).start("meal")
    assert [bool(game.option(each)["closed"]) for each in ("Hot springs", "A good meal")] == [False, True]
    assert not game.tap("cancel").action("use")["shown"]
    assert game.play("travel", "ash").action("use")["shown"]
    assert game.start("meal").option("Hot springs")["closed"]


def test_a_rename_keeps_the_clergys_goodwill_here_and_on_another_phone(game):
    game.hand_to(guest := Playing("settlement-actions"), "place")
    guest.play("worship", 10, 10, "Make the offering", [6])
    game.tap("set", path=["world", "here", "name"], value="Ashby").hand_to(guest, "place")
    assert "Goodwill" in labels(guest)
    assert (guest.world.here.name, guest.world.elsewhere) == ("Ashby", [])


def test_a_shop_stays_found_and_sells_to_anyone(game):
    game.play("shop", "Rope", "Earthly", [1], [1]).play("shop", "rope", "", 30, "Pay")
    assert (game.me.coins, game.me.belongings, game.me.hex_turns_used) == (70, ["Rope"], 1)
    game.join("Bo").play("chores", "In favours").start("buy", "A ladder", 16, 0)
    assert game.option("Call in")["closed"] == "It is worth only 15 coins"
    game.tap("cancel").play("buy", "A ladder", 15, 0, "Call in")
    assert (game.me.favours, game.me.belongings, game.world.here.failed_searches) == ([], ["A ladder"], {})


def test_relaxing_adds_to_a_reaction_roll_with_people(game):
    assert "look up 7" in game.play("reaction", [3, 4]).said
    assert "look up 9" in game.play("relax", "Take").play("reaction", "People", [3, 4]).said


def test_a_blessing_is_offered_for_a_failed_save(game):
    game.play("worship", 10, "Make the offering", [1], [6])
    game.play("experiment", "Light", "", 1, "Mental", "Done", "Begin", "Failed", "Failed", "Yes", "Saved")
    assert (game.me.hp, game.me.blessings) == (6, [])


def test_the_others_see_a_problem_while_it_is_being_named(game):
    assert "Unsolved: An Earthly problem" in game.start("quest", "Ask around", [6], [1]).join("Bo").due


def test_an_errand_ends_when_the_party_moves_on(game):
    game.start("shop", "Rope", "Earthly", [1]).join("Bo").play("travel", "Elm", 5, 5).switch("Ada")
    assert (game.prompt, game.world.here.shops) == (None, {})
    assert "The party has moved on." in game.said


def test_a_save_that_named_its_settlements_opens_whole():
    game = saved_by_version_1("settlement-actions").answer(4)
    assert (game.world.here.earthly, game.world.here.otherworldly) == (5, 4)
    assert "Owed in Ash" in labels(game)
    game.play("travel", "Ash").tap("set", path=["world", "here", "name"], value="Ashby")
    assert {"Goodwill", "Favour"} <= {*labels(game)}
    assert (game.me.favours[0].rations, game.world.here.failed_searches) == (3, {})
    assert game.start("meal").option("Hot springs")["closed"]


def test_the_party_comes_back_from_one_adventure_once():
    game = Playing("settlement-actions").join("Bo").start("adventure", "The whole party", 3)
    game.switch("Character 1").play("adventure", "The whole party", 3, 0, 0).switch("Bo")
    assert (game.prompt, game.me.day) == (None, 4)
    assert "come back already" in game.said
