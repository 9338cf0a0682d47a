"""Two of the realm events' worked scenes, played by taps with real dice."""

from playwright.sync_api import expect

from tests.browser.playing import Player

A_MONTH = ("Advance time", "End the month")


def test_ignored_beasts_cannot_be_missed(page, server):
    player = Player(page, f"{server.url}realm-events/play/", real_dice=True)
    player.tap("Roll the season", [17], "Name a settlement").type("Fen").tap("No", "OK", *A_MONTH, *A_MONTH)
    alerts = player.screen.locator(".rb-due[data-alert]")
    expect(alerts).to_contain_text("Strange beasts in Fen is at 4: open to a Trial")
    player.tap(*A_MONTH, [9], [11])
    expect(player.prompt).to_contain_text("Strange beasts in Fen has reached 6")
    player.tap("Flight")
    expect(alerts).to_have_text("Strange beasts in Fen has resolved itself: Flight")


def test_a_hard_winter_arrives_next_season(page, server):
    player = Player(page, f"{server.url}realm-events/play/", real_dice=True)
    player.tap("Roll the season", [2], "Reckon food", 200, 100, 100)
    need = player.screen.locator(".rb-ledger li", has_text="Food need").locator("b")
    for expected in ("200", "240"):
        expect(need).to_have_text(expected)
        player.tap(*A_MONTH * 3, [9])
    expect(need).to_have_text("200")
