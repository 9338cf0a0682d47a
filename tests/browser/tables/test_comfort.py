"""Small screens, large text, keyboards, screen readers, paper, and no scripts."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.browser.chromium import scale_text
from tests.browser.comfort import TOO_SMALL, TOO_WIDE
from tests.browser.rolling import BETWEEN_TAPS, FINAL, SEEN, enter, open_page, roll
from tests.browser.searching import paste
from tests.browser.tables.tavern import Table

OURS = "[data-roll-table], .rb-together, .rb-foot, .rb-found, .house, [data-dice], dialog"


def tour(page, tavern):
    """Bring up each part of the interface in turn, pausing at each."""
    open_page(page, tavern.url)
    evening = Table(page, "evening")
    evening.tap("Enter real dice")
    enter(page, 6, 6)
    expect(evening.all).to_contain_text("Throw 1d4")
    yield "real dice"
    evening.tap("Throw the rest for me")
    expect(evening.result).to_contain_text("Visitor")
    assert evening.all.evaluate(SEEN)["inSight"]
    evening.tap("More", "Increase How many", "Chances", "Pin")
    expect(evening.all.locator(".rb-chance")).to_have_count(2)
    yield "a chain, with its tools open"
    Table(page, "fate").tap("Name a real card", "hearts")
    yield "real cards"
    page.get_by_role("button", name="1d6+grit").tap()
    expect(page.get_by_text("What is grit?")).to_be_visible()
    yield "a name"
    page.get_by_role("button", name="Keep").tap()
    page.locator(FINAL).wait_for()
    page.get_by_role("button", name="Close").tap()

    sheet = page.locator("dialog")
    page.get_by_role("button", name="Dice", exact=True).tap()
    sheet.get_by_label("Dice to roll").fill("8d6dl1>=5f=1")
    roll(sheet.get_by_role("button", name="Roll", exact=True))
    for name in ["More", "Chances"]:
        sheet.get_by_role("button", name=name).tap()
    expect(sheet.get_by_role("slider")).to_be_attached()
    yield "the tray"
    for name, part in [("Screen", ".rb-roll"), ("Recent", ".rb-result"), ("Settings", "[role=switch]")]:
        page.go_back()
        page.get_by_role("button", name=name, exact=True).tap()
        expect(sheet.locator(part).first).to_be_visible()
        yield name
    open_page(page, tavern.url + "cellar/")
    page.locator("[data-together]").first.tap()
    expect(sheet.locator("[aria-busy=true]")).to_have_count(0)
    yield "a generator"
    page.go_back()
    page.get_by_role("button", name="Find").tap()
    page.keyboard.type("hat")
    expect(page.locator(".rb-found button").first).to_be_visible()
    yield "search"


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_and_every_control_fits_a_thumb(new_phone, tavern, scheme):
    page = new_phone(color_scheme=scheme)
    for stop in tour(page, tavern):
        assert violations(page, OURS) == [], stop
        assert page.evaluate(TOO_SMALL, OURS) == [], stop
    assert page.get_attribute("body", "data-md-color-scheme") == {"light": "default", "dark": "slate"}[scheme]


@pytest.mark.parametrize(("width", "text"), [(320, 100), (360, 200)])
def test_nothing_scrolls_sideways(new_phone, tavern, width, text):
    page = new_phone(viewport={"width": width, "height": 740})
    scale_text(page, text)
    for stop in tour(page, tavern):
        assert page.evaluate(TOO_WIDE, width) == [], stop


def test_a_keyboard_rolls_and_keeps_its_place(upstairs):
    drink = Table(upstairs, "drink")
    drink.button.press("Enter")
    expect(drink.result).to_have_role("status")
    expect(drink.button).to_be_focused()
    drink.all.get_by_role("button", name="Enter real dice").press("Enter")
    expect(drink.all.get_by_role("button", name="1", exact=True)).to_be_focused()
    upstairs.keyboard.press("Tab")
    upstairs.keyboard.press("Enter")
    expect(drink.result).to_have_attribute("data-faces", "2")
    expect(drink.button).to_be_focused()

    evening = Table(upstairs, "evening")
    evening.all.get_by_role("button", name="Enter real dice").press("Enter")
    expect(evening.all).to_contain_text("Throw 2d6")
    for key in ["6", "Backspace", "1", "2"]:
        upstairs.keyboard.press(key)
    expect(evening.result).to_have_attribute("data-faces", "1,2")
    evening.all.get_by_role("button", name="Enter real dice").press("Enter")
    expect(evening.all).to_contain_text("Throw 2d6")
    upstairs.keyboard.press("Escape")
    expect(evening.result).to_be_visible()
    expect(evening.button).to_be_focused()

    for key in ["b", "ArrowRight", "Enter"]:
        upstairs.keyboard.press(key)
    expect(upstairs.locator("[data-md-component=search-query]")).to_be_focused()
    upstairs.evaluate(paste("tool"))
    expect(upstairs.locator(".rb-found button").first).to_be_visible()
    upstairs.keyboard.press("Tab")
    expect(upstairs.locator(".rb-found button").first).to_be_focused()
    upstairs.go_back()

    upstairs.get_by_role("button", name="Recent").press("Enter")
    upstairs.keyboard.press("Escape")
    expect(upstairs.get_by_role("button", name="Recent")).to_be_focused()


@pytest.mark.parametrize(("motion", "animation"), [("no-preference", "rb-tumble"), ("reduce", "none")])
def test_dice_tumble_unless_motion_is_reduced(new_phone, tavern, motion, animation):
    page = new_phone(reduced_motion=motion)
    open_page(page, tavern.url)
    expect(roll(Table(page, "drink").button).locator(".rb-die")).to_have_css("animation-name", animation)


def test_a_roll_buzzes_unless_that_is_turned_off(upstairs):
    upstairs.evaluate("window.buzzes = 0; navigator.vibrate = () => ++buzzes; 0")
    roll(Table(upstairs, "drink").button)
    upstairs.get_by_role("button", name="Settings").tap()
    upstairs.get_by_role("switch", name="Vibrate on a roll").tap()
    upstairs.go_back()
    upstairs.wait_for_timeout(BETWEEN_TAPS)
    roll(Table(upstairs, "drink").button)
    assert upstairs.evaluate("buzzes") == 1


def test_paper_has_the_rules_and_no_controls(upstairs):
    roll(Table(upstairs, "drink").button)
    upstairs.emulate_media(media="print")
    expect(upstairs.locator(":is(.rb-roll, .rb-foot):visible")).to_have_count(0)
    expect(Table(upstairs, "drink").lit).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    expect(upstairs.get_by_text("Pay 2d6 pennies")).to_be_visible()


def test_without_scripts_the_rules_read_as_usual(new_phone, tavern):
    page = new_phone(java_script_enabled=False)
    page.goto(tavern.url)
    expect(page.get_by_text("Pay 2d6 pennies")).to_be_visible()
    expect(page.get_by_text("Nothing stirs")).to_be_visible()
    expect(page.locator("[data-roll]:visible")).to_have_count(0)
