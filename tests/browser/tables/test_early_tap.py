"""Taps that come before the engine is ready."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import engine_ready
from tests.browser.rolling import BETWEEN_TAPS, ENGINE_FILES, hear_rolls, roll
from tests.browser.tables.tavern import Table


@pytest.fixture
def heard(page, tavern):
    """The final rolls of a page whose engine is held back until `release`."""
    heard = hear_rolls(page)
    tavern.stalling = [ENGINE_FILES]
    page.goto(tavern.url)
    return heard


def release(page, tavern):
    tavern.stalling = []
    engine_ready(page)
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    page.wait_for_timeout(BETWEEN_TAPS)


def tap_early(table):
    table.button.tap()
    expect(table.result).to_have_attribute("aria-busy", "true")
    return table.result.get_attribute("data-faces")


def first_faces(heard):
    return [",".join(str(die["face"]) for die in results[0]["faces"]) for results in heard]


def test_the_row_lights_at_once_and_the_engine_takes_over_the_same_faces_once(page, tavern, heard):
    luck = Table(page, "luck")
    page.mouse.wheel(0, 900)
    page.wait_for_function("scrollY > 0")
    faces = tap_early(luck)
    row = re.compile(rf"Omen {faces}\s*$")
    expect(luck.lit).to_have_text(row)
    assert heard == []
    release(page, tavern)
    expect(luck.lit).to_have_text(row)
    expect(luck.result).to_have_attribute("data-faces", faces)
    assert first_faces(heard) == [faces]


def test_every_listed_throw_is_as_likely_as_the_next(page, tavern, heard):
    """With the random source counting up, 36 taps give each throw of 2d6 once, and so the engine's distribution."""
    page.evaluate("let next = 0; crypto.getRandomValues = (words) => words.fill(next++); 0")
    totals = Table(page, "evening").button.evaluate(
        """(button) => Array.from({ length: 36 }, (_, tap) => {
          const click = new MouseEvent("click", { bubbles: true });
          button.dispatchEvent(Object.defineProperty(click, "timeStamp", { value: tap * 1000 }));
          return Number(document.querySelector("[data-roll-result]").dataset.total);
        })"""
    )
    assert Counter(totals) == Counter(one + other for one in range(1, 7) for other in range(1, 7))
    release(page, tavern)
    assert [results[0]["total"] for results in heard] == totals


def test_tapping_again_and_changing_page_lose_and_repeat_nothing(page, tavern, heard):
    luck = Table(page, "luck")
    thrown = [tap_early(luck)]
    page.wait_for_timeout(BETWEEN_TAPS)
    thrown.append(tap_early(luck))
    page.get_by_role("link", name="cellar", exact=True).tap()
    thrown.append(tap_early(Table(page, "hat")))
    release(page, tavern)
    page.go_back()
    expect(luck.result).to_have_attribute("data-faces", thrown[1])
    assert first_faces(heard) == thrown


def test_a_tap_outlives_its_tab(page, tavern, heard):
    faces = tap_early(Table(page, "luck"))
    again = page.context.new_page()
    page.close()
    again.goto(tavern.url)
    expect(Table(again, "luck").result).to_have_attribute("data-faces", faces)
    release(again, tavern)
    again.reload()
    release(again, tavern)
    assert first_faces(heard) == [faces]


def test_two_tabs_finish_a_tap_once_and_both_show_it(page, tavern, heard):
    faces = tap_early(Table(page, "luck"))
    other = page.context.new_page()
    other.goto(tavern.url)
    release(other, tavern)
    release(page, tavern)
    for tab in (page, other):
        expect(Table(tab, "luck").result).to_have_attribute("data-faces", faces)
    assert first_faces(heard) == [faces]


def test_a_modifier_is_never_shown_half_applied(page, tavern, heard):
    luck = Table(page, "luck")
    luck.tap("Decrease Modifier", "Decrease Modifier")
    faces = tap_early(luck)
    expect(luck.result).to_contain_text("Not final")
    expect(luck.lit).to_have_count(0)
    assert luck.result.get_attribute("data-total") is None
    release(page, tavern)
    expect(luck.result).to_have_attribute("data-total", str(int(faces) - 2))


def test_a_chain_says_that_it_is_not_final(page, tavern, heard):
    page.get_by_role("link", name="cellar", exact=True).tap()
    visit = Table(page, "visit")
    tap_early(visit)
    expect(visit.result).to_contain_text("Not final")
    release(page, tavern)
    expect(visit.result).to_contain_text(re.compile("geese|cutthroats"))
    expect(visit.result).not_to_contain_text("Not final")


def test_a_tap_with_no_early_throw_waits_and_rolls_once(page, tavern, heard):
    fate = Table(page, "fate")
    fate.button.tap()
    expect(fate.result).to_contain_text("as soon as the dice have loaded")
    release(page, tavern)
    expect(fate.lit).to_have_count(1)
    assert len(heard) == 1


def test_a_failed_start_leaves_the_rules_readable_and_a_retry_finishes_the_tap(page, tavern):
    heard = hear_rolls(page)
    tavern.failing = [ENGINE_FILES]
    page.goto(tavern.url)
    expect(page.locator("html")).to_have_attribute("data-engine", "failed")
    expect(page.get_by_text("Nothing stirs")).to_be_visible()
    faces = tap_early(Table(page, "luck"))
    tavern.failing = []
    page.get_by_role("alert").get_by_role("button").tap()
    release(page, tavern)
    assert first_faces(heard) == [faces]


def test_rolling_works_where_storage_is_refused(page, tavern):
    page.add_init_script("Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }")
    page.goto(tavern.url)
    expect(roll(Table(page, "luck").button)).to_contain_text("Omen")
