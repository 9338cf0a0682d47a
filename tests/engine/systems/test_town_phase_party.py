"""Several characters and phones, out of order, with renames and corrections midway."""

import pytest

from tests.engine.playing import Playing
from tests.engine.systems.town import FINE_WEATHER, arrive, effects, tab, town
from tests.engine.systems.version_1 import saved_by_version_1

FESTIVAL = ([1, 2], [1, 1, 1])
OVERRULE = "Allow it anyway"


def pair(**ratings):
    return town(**ratings).join("Ula").switch("Beren")


def remembered(game):
    """Beren, whose haggling makes Oakham's gear dearer next time."""
    return arrive(game).play("haggle", "Busy crossroads", "Roll", [4, 4], [1, 2, 2], "Keep")


def test_the_others_see_the_event_while_one_is_still_at_the_gate():
    game = arrive(pair(), *FESTIVAL).switch("Ula")
    assert game.action("buy")["closed"] == "Festival: no market"
    game.play("lodge", "Hotel", "None of these").switch("Beren").answer("Go in").switch("Ula")
    assert (tab(game), game.me.stay.lodging) == (3, "Hotel")


def test_a_town_handed_over_at_the_gate_has_its_event():
    arrive(town(), *FESTIVAL).hand_to(guest := town(), "place")
    assert effects(guest) == ["Festival: no market"]


def test_a_striker_is_out_before_the_next_is_picked():
    game = arrive(pair(), [1, 2], [5, 5, 1], [2], "Market").switch("Ula")
    assert game.action("buy")["closed"] == "Strike: no market"


def test_an_event_that_was_cancelled_is_still_due():
    game = town().start("arrive", "Oakham", [3, 4]).tap("cancel")
    assert game.action("event")["shown"]
    assert not game.play("event", "Roll", *FESTIVAL, "Go in").action("event")["shown"]


@pytest.mark.parametrize(("answer", "owed"), [("Carry on", 2), ("Start a new", 0)])
def test_arriving_asks_about_a_visit_begun_on_the_rules_pages(answer, owed):
    game = town().play("lodge", "Inn").play("arrive", answer, "Oakham", [3, 4], "Roll", *FINE_WEATHER)
    assert (tab(game), game.world.town.name) == (owed, "Oakham")


def test_two_who_arrive_at_once_arrive_once():
    game = arrive(pair().start("arrive").switch("Ula")).switch("Beren")
    assert (game.prompt, game.world.town.visits) == (None, 1)


def test_a_haggler_keeps_his_dice_when_another_settles_the_kind_of_town():
    game = pair(Haggler=2).start("haggle", "Busy crossroads", "Roll", [4, 4]).switch("Ula")
    game.play("haggle", "Busy crossroads", 2, "None of these", "Roll", [4, 4], [3, 3, 4], "Keep").switch("Beren")
    assert game.answer([3, 3, 4], "Keep").me.stay.haggled


def test_a_renamed_town_remembers_its_haggler():
    game = remembered(town(Haggler=2, Resources=3)).tap("set", path=["world", "town", "name"], value="Oakford")
    arrive(game.play("start-out").play("leave", [1]), name="oakford")
    assert game.start("buy").option("Lantern")["price"] == "Ob 3"


def test_two_towns_of_one_name_are_told_apart():
    game = remembered(town(Haggler=2, Resources=3)).play("start-out").play("leave", [1])
    arrive(game, name="Elmsby").tap("set", path=["world", "town", "name"], value="Oakham").play("leave", OVERRULE, [1])
    names = game.start("arrive").prompt["ideas"]
    game.tap("cancel")
    prices = {
        arrive(Playing.imported(game.export()), name=name).start("buy").option("Lantern")["price"] for name in names
    }
    assert prices == {"Ob 2", "Ob 3"}


def test_resending_a_renamed_town_keeps_a_players_tab():
    host, guest = arrive(town()), town()
    host.hand_to(guest, "place")
    guest.play("lodge", "Inn")
    host.tap("set", path=["world", "town", "name"], value="Oakford").tap(
        "set", path=["world", "town", "visits"], value=5
    )
    host.hand_to(guest, "place")
    assert (tab(guest), guest.world.town.name, guest.world.other_towns) == (2, "Oakford", [])


def test_two_phones_that_each_arrive_are_in_one_town():
    guest = arrive(town()).play("lodge", "Inn")
    arrive(town(), *FESTIVAL).hand_to(guest, "place")
    assert (tab(guest), effects(guest)) == (2, ["Festival: no market"])


def test_a_character_takes_her_towns_to_another_phone():
    remembered(town(Haggler=2, Resources=3)).play("start-out").play("leave", [1]).hand_to(other := town(), "character")
    assert arrive(other).start("buy").option("Lantern")["price"] == "Ob 3"


def test_a_typed_skill_matches_whatever_its_case_or_hyphens():
    game = town(**{"Fast-Talk": 2, "IQ": 4}).start("test", "fast talk", "An obstacle", 1)
    assert game.option("Roll")["label"] == "Roll 2 dice"


def test_a_save_that_named_its_towns_opens_with_all_that_they_remember():
    game = saved_by_version_1("town-phase")
    assert game.prompt["title"] == "At the gate"
    assert effects(game.answer("Go in"))[0] == "Festival: no market"
    assert [each.name for each in game.world.other_towns if each.id == game.me.hometown] == ["Far Deep"]
    game.play("leave", OVERRULE, [1]).tap("set", path=["world", "other_towns", 0, "name"], value="Oakford")
    assert arrive(game, name="Oakford").start("lodge").option("Home")["note"] == "With Grell (enemy)"
    assert "Oakford remembers Beren. Remembered: +1 Ob for gear." in game.due
