"""What each event does."""

import pytest

from tests.engine.systems.town import arrive, effects, town

DISASTER, INCONVENIENCE, PEACEFUL, MINOR, LUCKY = [1, 1], [1, 2], [3, 4], [5, 5], [6, 6]


def event(game, *answers):
    return game.play("event", "Roll", *answers)


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        ((INCONVENIENCE, [1, 1, 1]), ["Festival: no market"]),
        ((INCONVENIENCE, [4, 4, 4], [2, 2]), ["Shortage: no steel"]),
        ((INCONVENIENCE, [6, 6, 6]), ["Debased coin: Resources -1"]),
        ((INCONVENIENCE, [5, 5, 5], "Grell"), ["Enemy: Grell is in town"]),
        (
            (INCONVENIENCE, [5, 5, 1], [3], "Roll", [2, 2], "Roll", [1, 3], "Inn"),
            ["Strike: no armourers", "Strike: +1 Ob for steel", "Strike: no inn"],
        ),
        ((PEACEFUL, [1, 1], "Roll", [2]), []),
        ((MINOR, [1, 2], "Wool"), ["Glut: -1 Ob for wool"]),
        ((LUCKY, [4, 5], "Gecko"), ["Craze: +2D for Gecko-cooked goods"]),
    ],
)
def test_events_on_the_whole_town(answers, expected):
    assert effects(event(town(), *answers)) == expected


@pytest.mark.parametrize(
    ("before", "answers", "after"),
    [
        ("", (INCONVENIENCE, [1, 1, 2], 2, "Roll", [1, 4], "Condition"), "injured"),
        ("angry", (MINOR, [2, 3], "Take part"), ""),
        ("angry", (MINOR, [2, 3], "Pass it by"), "angry"),
        ("hungry angry", (MINOR, [3, 4], "Foreign wine", "Take part"), "angry"),
        ("angry afraid", (MINOR, [3, 4], "Foreign wine", "Take part", "Afraid"), "hungry angry"),
        ("angry afraid", (MINOR, [3, 4], "Late nights", "Take part"), "exhausted"),
        ("angry exhausted", (MINOR, [3, 4], "Late nights", "Take part"), "angry"),
        ("", (MINOR, [3, 4], "Monster fights", "Take part", 4, 3), "angry"),
        ("hungry", (MINOR, [5, 6], 1), ""),
        ("hungry", (MINOR, [5, 6], 2), "hungry"),
        ("hungry sick", (LUCKY, [3, 4]), "hungry"),
        ("angry sick", (LUCKY, [3, 3], "Adventurer", 4, 4, "Forgiveness"), ""),
    ],
)
def test_events_that_change_conditions(before, answers, after):
    assert event(town(*before.split()), *answers).me.conditions == after.split()


@pytest.mark.parametrize(
    ("answers", "coins"),
    [
        ((MINOR, [5, 6], 0), 1),
        ((MINOR, [6, 6], "Take part"), 2),
        ((MINOR, [3, 4], "Gambling", "Wizard", "Take part", [4]), 1),
        ((MINOR, [3, 4], "Gambling", "Wizard", "Take part", [3]), 0),
        ((LUCKY, [4, 4], [3, 4]), 2),
        ((LUCKY, [4, 4], [6, 6], "Sell them", [5]), 5),
        ((LUCKY, [4, 5], "Something of yours", "Take part", "A hat"), 4),
    ],
)
def test_events_that_bring_cash(answers, coins):
    assert event(town(), *answers).me.coins == coins


def test_a_brawl_waits_for_each_character_and_the_watch_for_one():
    brawl = event(town(Fighter=2).join("Ula").switch("Beren"), INCONVENIENCE, [1, 1, 2], "Roll", [4, 4])
    assert brawl.due == ["Brawl: waiting for Ula."]
    assert brawl.switch("Ula").action("take-part")["due"]

    watch = town(Persuader=1).join("Ula").switch("Beren").start("event", "Roll", INCONVENIENCE, [4, 4, 5])
    assert watch.option("Roll")["exactly"] == "1/27"
    watch.answer("Roll", [4], [4, 1, 1, 1], [1], [4, 1, 1, 1], "Condition")
    assert (watch.me.conditions, watch.due) == (["angry"], [])


def test_a_disaster_keeps_the_party_out_until_it_is_over():
    game = arrive(town(), DISASTER, [1, 2])
    assert game.option("Enter anyway")["closed"]
    game.answer("Stay outside")
    assert game.action("lodge")["closed"] == "Drought: no business in town"
    game.play("wait-outside", "It is over", "Go in")
    assert (game.action("lodge")["closed"], effects(game)) == ("", [])


def test_a_plague_carrier_is_remembered_until_a_prayer_cures_it():
    game = arrive(town(Health=1, Resources=3), DISASTER, [2, 2], "Enter anyway", "Go in", "Roll", [6], "Twist")
    assert effects(game) == ["Plague carrier: companions test Health Ob 4 every phase"]
    assert "Beren carries the plague: companions test Health Ob 4 every phase." in game.join("Ula").due
    assert not effects(game.switch("Beren").play("prayer", "First circle", "Roll", [4, 5, 6], "Plague carrier"))


def test_an_army_leaves_only_homes_and_the_streets():
    game = event(town("angry", "afraid", Will=3), INCONVENIENCE, [2, 2, 2]).start("lodge")
    assert [each["label"] for each in game.prompt["options"] if not each["closed"]] == ["Day visit", "Streets", "Home"]
    game.answer("Home", "Flophouse").play("recover", "Angry", "Roll", [4, 4, 1], "Afraid", "Roll", [4, 4, 4])
    assert (game.me.conditions, game.me.stay.tab) == ([], [])


def test_shortages_and_gluts_reach_items_that_players_add():
    game = town(Resources=3).play("buy", "Something else", "Mace", 3, "Steel", 1, "Not now")
    assert event(game, MINOR, [1, 2], "Steel").start("buy").option("Mace")["price"] == "Ob 2"
    event(game.tap("cancel"), INCONVENIENCE, [4, 4, 4], [2, 2]).start("buy")
    assert [game.option(name)["closed"] for name in ("Mace", "Rope")] == ["Shortage: no steel", ""]


def test_a_fashion_costs_a_success_until_you_buy_finery():
    game = event(town(Circles=2, Resources=4), INCONVENIENCE, [4, 5, 5])
    assert game.start("hire", 2).option("Porters")["exactly"] == "1/4"
    game.answer("Nobody").play("buy", "Finery", "Roll", [4, 4, 4, 4])
    assert game.start("hire").option("Porters")["exactly"] == "3/4"


def test_a_blessing_lasts_one_test_and_a_jubilee_until_a_condition():
    blessed = event(town(Resources=1), MINOR, [1, 1], "Take part")
    blessed.play("buy", "Rope", "Roll 2", [4, 1]).play("buy", "Rope", "Roll 1", [4])
    feted = event(town(Resources=1), LUCKY, [3, 4])
    feted.play("buy", "Rope", "Roll 2", [1, 1], "Condition", "Angry").play("buy", "Rope", "Roll 1", [4])
    assert effects(blessed) == effects(feted) == []


def test_a_caravan_sells_for_one_visit():
    game = event(town(Resources=2), LUCKY, [1, 2], [1, 1])
    assert game.start("buy").option("Elixirs")["price"] == "Ob 2"
    assert not game.tap("cancel").play("leave", "Allow it anyway", [1]).world.town.exotic_goods


def test_lucky_stars_make_you_fresh_whatever_the_bill():
    game = event(town("sick", Resources=1), LUCKY, [3, 3], "Other", 6, 6, "Fresh start")
    assert game.play("pay", 2, "Roll", [1], "Twist").me.fresh


def test_a_burglar_comes_once_everyone_is_in_bed():
    game = event(town().play("loot", "Gems"), INCONVENIENCE, [4, 4, 2])
    assert not game.action("take-part")["shown"]
    assert not game.play("lodge", "Inn").play("take-part", "Beren", "Gems").me.loot
