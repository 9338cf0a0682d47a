"""Moves, pools, sentences and the other kinds of roller, in a book that keeps a game."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.browser.chromium import engine_ready
from tests.browser.playing import SETTLED
from tests.browser.rolling import ENGINE_FILES, FINAL, enter, roll
from tests.browser.tables.tavern import Table


def test_a_move_uses_the_sheet_and_lights_its_outcome(yard):
    leap = Table(yard, "leap-outcome")
    leap.real(4, 4)
    expect(leap.lit).to_contain_text("you land")
    expect(leap.result).to_contain_text("2 STR")
    leap.real(1, 2)
    expect(leap.result).to_contain_text("A miss")
    expect(leap.lit).to_have_count(0)
    roll(leap.all.locator("[data-dice]"))
    expect(yard.locator(".rb-floating")).to_have_count(0)


@pytest.mark.cold_start
def test_a_roll_that_waits_for_the_engine_uses_the_sheet(page, serve, yard_site):
    server = serve(yard_site)
    server.stalling = [ENGINE_FILES]
    page.goto(server.url)
    leap = Table(page, "leap-outcome")
    leap.tap("Enter real dice")
    server.stalling = []
    enter(page, 4, 4)
    expect(leap.result).to_contain_text("2 STR")


def test_a_pool_asks_how_many_dice_each_time_and_items_are_rolled_one_by_one(yard):
    sneak, pockets = Table(yard, "sneak"), Table(yard, "pockets")
    for size, faces, row in [(3, (6, 2, 6), "Unseen"), (1, (6,), "Through")]:
        sneak.tap("Enter real dice", str(size))
        expect(sneak.all).to_contain_text(f"Throw {size}d6")
        enter(yard, *faces)
        expect(sneak.lit).to_contain_text(row)
    pockets.tap("Enter real dice")
    for tens in (20, 70, 10):
        expect(pockets.all).to_contain_text("The tens die?")
        enter(yard, tens, 0)
    expect(pockets.lit).to_contain_text(["Egg", "Ring"])


def test_a_d3_takes_a_d6_and_dice_that_describe_can_be_tapped(yard):
    toll = Table(yard, "toll")
    toll.tap("Enter real dice", "Use a d6")
    enter(yard, 2)
    expect(toll.result).to_contain_text("A guard with a sword (d8)")
    expect(roll(toll.result.get_by_role("button", name="d8"))).to_contain_text("1d8")


def test_a_row_with_effects_is_applied_once(yard):
    toll = Table(yard, "toll")
    toll.real(3)
    toll.tap("Apply")
    expect(toll.all.locator(".rb-applied")).to_contain_text("3")
    expect(yard.get_by_role("row", name="Gold").locator("input")).to_have_value("3")
    yard.wait_for_function(SETTLED)
    yard.reload()
    expect(toll.all.get_by_role("button", name="Applied")).to_be_disabled()
    expect(yard.get_by_role("row", name="Gold").locator("input")).to_have_value("3")
    engine_ready(yard)


def test_a_tap_on_a_word_rolls_that_word_again(yard):
    sign = Table(yard, "sign")
    sign.real(1)
    expect(sign.all).to_contain_text("Next: Parts: Beast")
    enter(yard, 1)
    expect(sign.all).to_contain_text("Throw 2d6")
    enter(yard, 3, 4)
    expect(sign.result.locator(".rb-sentence")).to_have_text("It is an angry owl, and it cost 7 gold.")
    expect(sign.result.locator(".rb-die").first).to_be_hidden()
    sign.tap("angry")
    expect(sign.result.locator(".rb-sentence")).to_have_text("It is a sly owl, and it cost 7 gold.")
    assert violations(yard, "[data-roll-table]") == []


def test_columns_roll_apart_an_offer_rolls_and_a_chance_says_yes_or_no(yard):
    parts = Table(yard, "parts")
    parts.tap("More")
    parts.all.get_by_role("switch", name="Roll each column by itself").tap()
    roll(parts.all.get_by_role("button", name="Roll 1d2 Beast"))
    expect(parts.lit).to_have_count(1)
    assert parts.lit.inner_text() in ("owl", "boar")

    expect(roll(yard.get_by_role("button", name="Roll 1d6?"))).to_contain_text("Stalls")

    yard.get_by_role("button", name="2-in-6").tap()
    yard.locator(".rb-floating").get_by_role("button", name="Enter real dice").tap()
    enter(yard, 2)
    expect(yard.locator(FINAL)).to_contain_text("Yes")


def test_a_blank_number_is_asked_for_and_goes_on_the_sheet(yard):
    expect(yard.locator("[data-sheet] .rb-live-value input").first).to_be_visible()
    for name in ["1d8+wit", "Increase wit", "Keep"]:
        yard.get_by_role("button", name=name, exact=True).tap()
    expect(yard.locator(FINAL)).to_contain_text("1 wit")
    expect(yard.get_by_role("row", name="Wit").locator("input")).to_have_value("1")
