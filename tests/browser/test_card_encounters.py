"""Two worked scenes of card encounters, played by taps with real cards."""

from playwright.sync_api import expect

from tests.browser.playing import Player


def test_a_day_in_a_zone(page, server):
    player = Player(page, f"{server.url}card-encounters/play/", real_dice=True)
    player.tap("A day in a zone", 3, "No", ["7S"], ["4H"], "No, carry on")
    expect(player.screen).to_contain_text("trouble costs the party 21 hours")
    expect(player.screen).to_contain_text("It is now day 3, 03:00")
    expect(player.screen).to_contain_text("12 spades")


def test_a_hard_fight_in_ratburg_stays_behind_the_screen(page, server):
    player = Player(page, f"{server.url}card-encounters/play/", real_dice=True)
    player.tap("Draw one card", "A city", 3, ["JC"], "Deck B", "One from", [2])
    expect(player.screen).to_contain_text("1 stat card from EDL 5 (blue)")
    player.tap("More").in_sheet("Player view").close_sheet()
    expect(player.screen).to_contain_text("a fight!")
    expect(player.screen).not_to_contain_text("EDL")
