"""Walkthroughs on small screens, in large text, by keyboard and by screen reader."""

from functools import cache

import pytest
from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.browser.chromium import scale_text
from tests.browser.comfort import TOO_SMALL, TOO_WIDE
from tests.browser.playing import Player
from tests.engine.random_player import SYSTEMS, play_at_random

OURS = "[data-walkthrough], dialog"


@cache
def game_of(system):
    return play_at_random(system, seed=3, taps=60, characters=4 if system == "town-phase" else 1).export()


def tour(page, server):
    """Each system in the middle of a game, then each sheet."""
    for system in reversed(SYSTEMS):
        player = Player(page, f"{server.url}{system}/play/").bring_in(game_of(system))
        expect(player.screen).to_contain_text("Where you left off")
        yield system
    player.tap("More").in_sheet("Games", "New game").tap("Find lodging")
    yield "a choice"
    player.tap("Inn", "Angry")
    yield "a basket"
    player.tap("More").in_sheet("I roll real dice").close_sheet().tap("Done", "Recover", "Angry")
    yield "a number"
    player.tap(3, "Roll")
    yield "real dice"
    for sheet in ["The books", "Edit", "Games", "Hand over", "End the evening"]:
        player.tap("More").in_sheet(sheet)
        yield sheet
        player.close_sheet()
    player.tap("Add a character")
    yield "the party"
    player.close_sheet().tap("Character 1")
    yield "the sheet"
    player.in_sheet("Edit")
    yield "the sheet, in editing"
    player.close_sheet().tap("Journal")
    yield "the journal"


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_and_every_control_fits_a_thumb(new_phone, server, scheme):
    page = new_phone(color_scheme=scheme)
    for stop in tour(page, server):
        assert violations(page, OURS) == [], stop
        assert page.evaluate(TOO_SMALL, OURS) == [], stop


@pytest.mark.parametrize(("width", "text"), [(320, 100), (360, 200)])
def test_nothing_scrolls_sideways(new_phone, server, width, text):
    page = new_phone(viewport={"width": width, "height": 640})
    scale_text(page, text)
    for stop in tour(page, server):
        assert page.evaluate(TOO_WIDE, width) == [], stop


def test_the_focus_follows_the_question(page, server):
    player = Player(page, f"{server.url}town-phase/play/")
    player.screen.get_by_role("button", name="Find lodging").press("Enter")
    expect(player.settle().prompt.locator(":focus")).to_have_text("Where do you sleep?")
    for key in ["Tab", "Tab", "Enter"]:
        page.keyboard.press(key)
    expect(player.screen.locator("[aria-live]")).to_contain_text("Day visit")
    expect(player.settle().screen.locator(":focus")).to_have_count(1)


def test_a_gm_names_four_characters_and_types_in_a_sheet_at_one_go(page, server):
    player = Player(page, f"{server.url}town-phase/play/").join("Ula").join("Bram").join("Character 4")
    player.tap("Add a character").sheet.get_by_label("Character 1").fill("Kit")
    player.in_sheet("Edit", "Edit: Abilities and skills").sheet.get_by_label("Name").fill("will 4, Haggler 3")
    player.in_sheet("Add").close_sheet().tap("Haggle", "Busy crossroads", "None of these")
    expect(player.prompt).to_contain_text("Haggler 3 against")
    # Only the stem of a long name is cut, so nothing spills out of the whole.
    assert player.screen.locator(".rb-name").last.evaluate("(name) => name.scrollWidth <= name.clientWidth")
    player.tap("Cancel", "Find lodging", "Inn", "None of these", "More").in_sheet("The books")
    expect(player.sheet).to_contain_text("Lodging, inn")
