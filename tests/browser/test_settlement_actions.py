"""Two of the settlement actions' worked scenes, played by taps with real dice."""

from playwright.sync_api import expect

from tests.browser.playing import Player


def test_a_meal_does_good_once_a_week(page, server):
    player = Player(page, f"{server.url}settlement-actions/play/", real_dice=True)
    player.tap("Have a good meal", 5, 100, 8, 6, "A good meal", [5])
    expect(player.screen).to_contain_text("8/8 and 3 temporary")
    expect(player.screen).to_contain_text("Has eaten; next good meal on day 8")
    player.tap("Have a good meal")
    expect(player.prompt.get_by_role("button", name="A good meal")).to_contain_text("no good until day 8")
    expect(player.tap("Hot springs", [2]).screen).to_contain_text("8/8 and 5 temporary")


def test_training_survives_a_week_of_research(page, server):
    player = Player(page, f"{server.url}settlement-actions/play/", real_dice=True)
    player.tap("Train", "A new skill").type("Locks").tap("Research").type("The keep")
    player.tap(3, 2, "Earthly", [6], [1], [2], [3])
    expect(player.screen).to_contain_text("The old well is warm at night")
    player.tap("Train", "Locks", "Train", "Locks", "Picking one kind of lock")
    expect(player.screen).to_contain_text("Proficient in Locks")
    expect(player.screen).to_contain_text("Day 29")
