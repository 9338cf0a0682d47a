"""Renames, removals and corrections, and the rules of omens and bandits."""

from pyengine.systems.realm_events.state import Settlement, Thread
from tests.engine.systems.test_realm_events import QUIET, clocks, figure, realm
from tests.engine.systems.version_1 import saved_by_version_1

ASH = ["world", "settlements", 0]


def feud_with_an_omen():
    game = realm(Settlement("Ash", [Thread("Feud", clock=4)], size_rank=1), faith=True, gold=0, authority=2)
    return game.play("omen", "Close Feud in Ash", "", "Heed")


def test_correcting_one_population_leaves_the_other_alone():
    game = realm(Settlement("Ash"), Settlement("Brill")).start("season", [1], 425, 300)
    game.tap("set", path=[*ASH, "population"], value=500).answer("No", 0, "Roll", [20])
    assert [each.population for each in game.world.settlements] == [500, 300]


def test_a_rename_keeps_an_omen_and_the_check_under_way():
    game = feud_with_an_omen().start("close", 0, "Roll")
    game.tap("set", path=[*ASH, "name"], value="Elm").tap("set", path=[*ASH, "threads", 0, "name"], value="Row")
    assert clocks(game.answer([13])) == {}


def test_a_removed_settlement_takes_its_omen_and_says_so():
    game = feud_with_an_omen().tap("remove", path=ASH)
    assert game.world.omens == []
    assert "Feud" in game.journal[-1]["lines"][-1]["text"]


def test_two_settlements_of_one_name_are_told_apart():
    game = realm(Settlement("Ash", besieged=True), Settlement("Ash", besieged=True))
    assert game.action("season")["note"] == "One roll each: The realm, Ash, Ash (2)"
    game.play("season", [5], "Ash (2)", "", QUIET, [14])
    assert [(len(each.threads), each.luxuries) for each in game.world.settlements] == [(0, 0), (1, 1)]


def test_the_realms_bandits_cost_the_realm_wherever_they_camp():
    game = realm(Settlement("Ash", usual_trade=50), usual_trade=200).play("season", [3], "Ash", "")
    assert (figure(game, "Trade"), figure(game, "Trade", "Ash")) == (180, 45)
    game.tap("set", path=[*ASH, "threads", 0, "clock"], value=6).play("overdue", "War")
    assert (figure(game, "Trade"), figure(game, "Trade", "Ash")) == (180, 45)


def test_a_second_omen_for_one_check_is_not_spent():
    game = realm(free_omens=2).play("omen", "Another", "Parley", "", "Heed").play("omen", "Another", "parley")
    assert (game.world.free_omens, len(game.world.omens)) == (1, 1)


def test_a_check_takes_its_own_omen_before_a_general_one():
    game = realm(faith=True).play("omen", "The next check", "", "Ignore").play("omen", "Another", "Parley", "", "Heed")
    assert game.play("check", "parley", 10, 0, "Roll", [9]).said.endswith("passed.")
    assert [omen.check for omen in game.world.omens] == ["The next check"]


def test_a_save_that_named_its_omens_thread_keeps_the_omen():
    game = saved_by_version_1("realm-events").tap("set", path=[*ASH, "name"], value="Elm")
    assert clocks(game.answer("Roll", [11])) == {}


def test_closing_the_only_thread_ends_when_that_thread_is_removed():
    game = feud_with_an_omen().start("close", 0)
    assert game.tap("remove", path=[*ASH, "threads", 0]).prompt is None
    assert "This ends here." in game.said
