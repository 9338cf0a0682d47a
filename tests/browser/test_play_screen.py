"""The Play screen out of order, as a table uses it: before the engine, in player view, with slips and in two tabs."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import engine_ready
from tests.browser.playing import Player, purse
from tests.browser.test_walkthroughs import exported, fair, fair_site  # noqa: F401
from tests.fair import at_the_fair

# ruff: noqa: F811

ENGINE = "rollbook/pyodide.*.bin"
ROLL = {"dice": "1d6", "faces": [{"kind": "d6", "face": 4}], "modifiers": [], "total": 4, "text": "4", "then": []}
FINISH = "(detail) => document.dispatchEvent(new CustomEvent('rollbook:rolled', { detail }))"


@pytest.mark.cold_start
def test_a_screen_is_drawn_before_the_engine_has_come_and_a_tap_on_it_is_kept(new_phone, fair):
    page = new_phone(service_workers="block")
    # With no snapshot, each visit must fetch the engine.
    page.add_init_script("Object.keys(localStorage).forEach((key) => /snapshot/.test(key) && delete localStorage[key])")
    screen = page.locator("[data-walkthrough]")
    for tap, then in [("Eat a pie", "Go hungry"), ("Pay", "eats")]:
        fair.stalling = [ENGINE]
        page.goto(fair.url)
        screen.get_by_role("button", name=tap).tap()
        expect(screen).to_contain_text("Your tap is kept")
        fair.stalling = []
        engine_ready(page)
        expect(screen).to_contain_text(then)
        expect(screen).to_have_attribute("aria-busy", "false")


def test_the_next_step_and_the_chief_numbers_are_in_view_under_one_bar(page, fair):
    game = at_the_fair()
    for _ in range(5):
        game.tap("note", text="A long evening.\n" * 12)
    player = Player(page, fair.url).bring_in(game.export())
    expect(player.screen).to_contain_text("Where you left off")
    player = Player(page, fair.url)
    for name in ("Shoot", "Evening", "Undo"):
        expect(player.screen.get_by_role("button", name=name)).to_be_in_viewport(ratio=1)
    expect(page.locator(".rb-bar")).to_be_hidden()
    expect(purse(player)).to_be_hidden()
    page.set_viewport_size({"width": 1366, "height": 768})
    expect(purse(player)).to_be_in_viewport(ratio=1)


def test_player_view_has_no_way_round(page, fair):
    player = Player(page, fair.url).tap("Hide a thief", "The juggler", "Pay", "Journal")
    player.sheet.get_by_label("Your own note").fill("The juggler has a twin")
    player.in_sheet("Add", "Close").tap("More").in_sheet("Player view")
    expect(player.sheet.get_by_role("button", name="Games")).to_have_count(0)
    with page.expect_download() as download:
        player.in_sheet("End the evening", "Save a backup")
    assert "juggler" not in download.value.path().read_text()
    player = Player(page, fair.url).tap("Journal")
    expect(player.sheet).to_contain_text("eats")
    assert "juggler" not in page.content()
    with page.expect_download() as download:
        player.in_sheet("Save as Markdown")
    assert "juggler" not in download.value.path().read_text()

    player.close_sheet().tap("More").in_sheet("Player view").close_sheet().tap("Journal")
    player.sheet.get_by_role("button", name="Reveal").last.tap()
    player.settle().close_sheet().tap("More").in_sheet("Player view")
    expect(player.screen).to_contain_text("has a twin")
    expect(player.screen).not_to_contain_text("is the thief")


def test_a_double_tap_removes_one_character_and_only_after_asking(page, fair):
    player = Player(page, fair.url).name("Ada").join("Bo").join("Cy").join("Di")
    player.tap("Add a character").in_sheet("Remove a character")
    for name in ("Remove Bo", "Yes, remove"):
        box = player.sheet.get_by_role("button", name=name).bounding_box()
        for _ in range(2):
            page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
        player.settle()
    expect(player.screen.locator(".rb-name")).to_have_text(["Ada", "Cy", "Di"])


def test_dice_that_are_half_entered_outlast_a_switch_and_a_reload(page, fair):
    player = Player(page, fair.url, real_dice=True).name("Ada").join("Bo").tap("Shoot", 3, "Draw", [6, 5])
    player.tap("Ada", "Wander", "Roll for me", "Bo")
    player = Player(page, fair.url).tap([1])
    expect(player.screen.locator("[aria-live] .rb-sum")).to_have_text("= 2")


def test_a_roll_that_two_tabs_finish_is_journalled_once(page, fair):
    first = Player(page, fair.url).tap("Eat a pie", "Pay")
    second = Player(page.context.new_page(), fair.url)
    for player in (first, second):
        player.page.evaluate(FINISH, {"id": "1700", "results": [ROLL]})
    for player in (first, second):
        expect(player.settle().screen).to_contain_text("1d6")
    journal = json.loads(exported(Player(page, fair.url)).read_text())["journal"]
    assert [entry["title"] for entry in journal] == ["Eat a pie", "1d6"]


def test_a_long_journal_is_imported_undone_into_and_exported_whole(page, fair):
    game = at_the_fair()
    for number in range(620):
        game.start("eat").answer("Go hungry") if number == 500 else game.tap("note", text=f"Note {number}")
    Player(page, fair.url).bring_in(game.export()).sheet.wait_for(state="detached")
    Player(page, fair.url).tap("Undo")
    journal = json.loads(exported(Player(page, fair.url)).read_text())["journal"]
    assert journal == game.tap("undo").journal
    assert [entry["number"] for entry in journal if entry["undone"]] == [501]


def test_a_sheet_is_edited_and_printed_alone(page, fair):
    player = Player(page, fair.url).name("Ada").tap("Sheet")
    expect(player.sheet.get_by_role("button", name="Roll Coins")).to_be_visible()
    expect(player.sheet.get_by_text("Prizes")).to_be_hidden()
    player.sheet.get_by_text("The rest of the sheet").tap()
    expect(player.sheet.get_by_text("Prizes")).to_be_visible()
    player.in_sheet("Edit", "Set: Aim")
    player.sheet.get_by_role("button", name="Increase Coins").evaluate("(more) => [1, 2, 3].map(() => more.click())")
    player.settle().sheet.get_by_label("Add to Prizes").fill("Goose")
    player.in_sheet("Add", "Done")
    expect(player.sheet.get_by_role("button", name="Roll Coins")).to_contain_text("13")
    page.emulate_media(media="print")
    assert page.locator("body").inner_text().split() == "Ada Aim 3 Coins 13 Prizes Goose".split()  # noqa: SIM905


def test_closing_a_dialog_keeps_the_place_after_a_link_to_a_heading(page, server):
    page.goto(f"{server.url}town-phase/events/#shortage")
    engine_ready(page)
    page.evaluate("scrollTo(0, 300)")
    page.get_by_role("button", name="Recent").tap()
    page.locator("dialog").get_by_role("button", name="Close").tap()
    page.wait_for_timeout(500)
    assert page.evaluate("scrollY") == 300
