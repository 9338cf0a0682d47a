"""Three of the town phase's worked scenes, played by taps with real dice."""

from playwright.sync_api import expect

from tests.browser.playing import Player


def test_a_fire_shuts_the_market_for_the_whole_party(page, server):
    player = Player(page, f"{server.url}town-phase/play/", real_dice=True).tap("Arrive").type("Oakham")
    player.tap([3, 4], "Roll", [1, 3], [2, 2, 3], [2, 3, 3], [4, 4], "Go in").join("Ula")
    expect(player.screen.get_by_role("button", name="Buy")).to_contain_text("Fire: no market")


def test_good_haggling_comes_off_the_bill(page, server):
    player = Player(page, f"{server.url}town-phase/play/", real_dice=True)
    player.tap("Haggle", "Busy crossroads", 3, "None of these", "Roll", [5, 4, 1], [6, 6, 4], "Take Old friends")
    player.tap("Find lodging", "Inn")
    expect(player.screen.get_by_role("button", name="Pay the bill")).to_contain_text("Ob 1")


def test_failing_anger_at_the_hotel_locks_sickness(page, server):
    player = Player(page, f"{server.url}town-phase/play/", real_dice=True)
    player.tap("Recover", "Angry", "Exhausted", "Sick", "Done", "Hotel", "Angry", 4, "Roll", [1, 2, 3, 6])
    expect(player.screen).to_contain_text("Still angry, which comes first")
    expect(player.screen.get_by_role("button", name="Pay the bill")).to_contain_text("Ob 3")
