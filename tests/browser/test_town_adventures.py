"""Two worked scenes of town adventures, played by taps with real dice."""

from playwright.sync_api import expect

from tests.browser.playing import Player


def ledger(player, label):
    return player.screen.locator(".rb-ledger li", has_text=label).locator("b")


def test_a_failure_is_paid_from_the_basket(page, server):
    player = Player(page, f"{server.url}town-adventures/play/", real_dice=True)
    player.tap("Start an adventure", "Money", 1000, "Peril 3", [3, 3, 3], "Find the next scene", [6, 6, 6], [1], [5])
    player.tap("Face the challenge", "Disguise", 13, "Roll Disguise", [5, 5, 5], "Pay now", "Hurt (3)")
    expect(player.prompt).to_contain_text("2 still to spend")
    player.tap("Expense", "Done", [3, 3, 4], [1], [1])
    expect(player.screen).to_contain_text("A twist")
    expect(ledger(player, "HP lost")).to_have_text("3")
    expect(ledger(player, "Property lost")).to_have_text("$45")


def test_the_experience_roll_is_played_beside_its_rule(page, server):
    player = Player(page, f"{server.url}town-adventures/play/", real_dice=True)
    player = Player(page, f"{server.url}town-adventures/ending/")
    page.locator('[data-walkthrough="town-adventures/experience"]').get_by_role("button").tap()
    player.settle().tap("Success", 2, 1, [3, 4, 4])
    expect(player.screen).to_contain_text("−2 stakes raised")
    expect(player.screen).to_contain_text(": 2 character points.")
