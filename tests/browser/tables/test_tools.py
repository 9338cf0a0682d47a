"""What stands beside a roll: several results, chances, generators, the tray, pins, search, copying and settings."""

import re

from playwright.sync_api import expect

from tests.browser.playing import Player
from tests.browser.rolling import BETWEEN_TAPS, FINAL, enter, open_page, roll
from tests.browser.searching import paste
from tests.browser.tables.tavern import Table, table


def tap(scope, *names):
    for name in names:
        scope.get_by_role("button", name=name, exact=True).tap()


def test_three_results_without_repeats_are_each_row_once_and_four_are_refused(cellar):
    tool = Table(cellar, "tool")
    tool.tap("More", "Increase How many", "Increase How many")
    tool.all.get_by_role("switch", name="No repeats").tap()
    assert sorted(roll(tool.button).locator("strong").all_inner_texts()) == ["Axe", "Bow", "Club"]
    expect(tool.lit).to_have_count(3)
    tool.tap("More", "Increase How many")
    cellar.wait_for_timeout(BETWEEN_TAPS)
    expect(roll(tool.button)).to_contain_text("has 3 different results to give, not 4")


def test_each_row_shows_its_chance_which_follows_the_modifier(upstairs):
    evening = Table(upstairs, "evening")
    evening.tap("More", "Chances")
    expect(evening.all.locator("tr .rb-chance")).to_have_text(["41.7%", "58.3%"])
    evening.tap("Increase Modifier")
    expect(evening.all.locator("tr .rb-chance")).to_have_text(["27.8%", "72.2%"])
    evening.tap("Chances")
    expect(evening.all.locator(".rb-chance")).to_have_count(0)


def test_the_tray_builds_rolls_and_charts_an_expression(upstairs):
    tray = upstairs.locator("dialog")
    tap(upstairs, "Dice", "Add a d6", "Add a d6")
    expect(tray.get_by_label("Dice to roll")).to_have_value("2d6")
    tap(tray, "More", "Chances")
    expect(tray).to_contain_text("7: 16.7% (1/6). That or more: 58.3%")
    tray.get_by_role("slider").press("End")
    expect(tray).to_contain_text("12: 2.8% (1/36)")

    tray.get_by_label("Dice to roll").fill("4d6kh3")
    tap(tray, "Enter real dice")
    enter(upstairs, 6, 1, 5, 4)
    expect(tray.locator(FINAL)).to_have_attribute("data-total", "15")
    expect(tray.locator(FINAL)).to_contain_text(re.compile(r"1\s+\(dropped\)"))

    tray.get_by_label("Dice to roll").fill("2d")
    tray.get_by_label("Dice to roll").press("Enter")
    expect(tray.locator(f"{FINAL} .rb-error")).to_be_visible()


def test_a_generator_rolls_again_only_what_is_not_locked(cellar):
    cellar.locator("#stranger + div").get_by_role("button").tap()
    hat, tool = cellar.locator(".rb-part [role=status]").all()
    expect(tool).to_contain_text(re.compile("Axe|Bow|Club"))
    rolled_at = [part.get_attribute("data-at") for part in (hat, tool)]
    tap(cellar, "Lock Hat", "Roll all that are not locked")
    expect(tool).not_to_have_attribute("data-at", rolled_at[1])
    expect(hat).to_have_attribute("data-at", rolled_at[0])


def test_a_pinned_table_rolls_from_any_page_and_leads_back(upstairs, tavern):
    Table(upstairs, "drink").tap("More", "Pin")
    open_page(upstairs, tavern.url + "cellar/")
    tap(upstairs, "Screen")
    screen = upstairs.locator("dialog")
    expect(roll(screen.get_by_role("button", name="Roll 1d8"))).to_contain_text(re.compile("Ale|Mead|Barley"))
    screen.get_by_role("link", name="Drink").tap()
    expect(Table(upstairs, "drink").all).to_be_in_viewport()
    upstairs.go_back()
    expect(upstairs.get_by_role("heading", level=1)).to_have_text("Cellar")


def test_a_result_at_the_edge_of_a_full_screen_comes_into_view(new_phone, tavern):
    page = new_phone(viewport={"width": 360, "height": 500})
    open_page(page, tavern.url)
    for slug in ("drink", "luck", "fate", "evening"):
        Table(page, slug).tap("More", "Pin")
    tap(page, "Screen")
    result = roll(page.locator("dialog").get_by_role("button", name="Roll 2d6"))
    expect(result.locator(".rb-throw").first).to_be_in_viewport(ratio=1)


def test_a_table_with_no_dice_can_be_pinned_too(upstairs):
    prices = Table(upstairs, "prices")
    roll(prices.button)
    prices.tap("More", "Pin")
    tap(upstairs, "Screen")
    result = roll(upstairs.locator("dialog").get_by_role("button", name="Random row"))
    expect(result).to_contain_text(re.compile("Bed|Bath|Stall"))


def test_search_finds_a_table_on_another_page_and_rolls_it(upstairs):
    tap(upstairs, "Find")
    upstairs.evaluate(paste("tool"))
    result = roll(upstairs.get_by_role("group", name="Tool").get_by_role("button"))
    expect(result).to_contain_text(re.compile("Axe|Bow|Club"))
    expect(result).to_be_in_viewport()
    upstairs.go_back()
    expect(upstairs.locator("[data-md-toggle=search]")).not_to_be_checked()

    upstairs.wait_for_timeout(BETWEEN_TAPS)
    tap(upstairs, "Find")
    upstairs.locator(".md-search-result__link").first.tap()
    expect(upstairs.locator(".md-content h1")).to_have_text("Cellar")
    upstairs.go_back()
    expect(upstairs.locator(".md-content h1")).to_have_text("Tavern")


def test_recent_rolls_are_newest_first_and_copy_without_a_secure_context(upstairs):
    upstairs.evaluate("delete Navigator.prototype.clipboard")
    drink = Table(upstairs, "drink")
    for face, name in [(6, "Mead"), (8, "Barley")]:
        drink.tap("Enter real dice")
        enter(upstairs, face)
        expect(drink.result).to_contain_text(name)
    tap(upstairs, "Recent")
    expect(upstairs.locator("dialog").locator("strong")).to_have_text(["Barley", "Mead"])
    upstairs.locator("dialog").get_by_role("button", name="Copy").first.tap()
    assert pasted(upstairs) == "Drink (1d8: 8): Barley"


def pasted(page):
    if page.locator("dialog").count():
        page.go_back()
    tap(page, "Dice")
    tap(page.locator("dialog"), "Clear")
    page.get_by_label("Dice to roll").press("Control+V")
    return page.get_by_label("Dice to roll").input_value()


def test_a_link_points_at_its_table(cellar):
    Table(cellar, "tool").tap("More", "Link")
    link = pasted(cellar)
    other = cellar.context.new_page()
    other.goto(link)
    expect(Table(other, "tool").all).to_be_in_viewport()


def test_the_back_button_closes_a_sheet_and_no_way_of_closing_leaves_a_step_behind(upstairs):
    upstairs.get_by_role("link", name="cellar", exact=True).tap()
    heading = upstairs.get_by_role("heading", level=1)
    expect(heading).to_have_text("Cellar")
    heading.evaluate("(heading) => heading.dataset.same = 'page'")
    for close in [upstairs.go_back, lambda: upstairs.keyboard.press("Escape"), lambda: tap(upstairs, "Close")]:
        tap(upstairs, "Dice")
        expect(upstairs.locator("dialog")).to_be_visible()
        close()
        expect(upstairs.locator("dialog")).to_have_count(0)
        upstairs.wait_for_timeout(BETWEEN_TAPS)
        expect(heading).to_have_attribute("data-same", "page")
    upstairs.go_back()
    expect(heading).to_have_text("Tavern")


def test_milder_wording_reaches_the_page_and_results_from_other_pages(upstairs):
    evening = Table(upstairs, "evening")
    evening.tap("Enter real dice")
    enter(upstairs, 6, 6)
    expect(evening.all).to_contain_text("Throw 1d4")
    enter(upstairs, 4)
    expect(evening.result).to_contain_text("Two cutthroats")
    tap(upstairs, "Settings")
    upstairs.get_by_role("switch", name="Milder wording").tap()
    upstairs.go_back()
    expect(evening.result).to_contain_text("Two travellers")
    upstairs.get_by_role("link", name="cellar", exact=True).tap()
    expect(Table(upstairs, "guest").all).to_contain_text("Two travellers")


def test_the_tray_says_what_is_not_dice_and_clears_that_as_it_is_corrected(upstairs):
    tap(upstairs, "Dice")
    field = upstairs.get_by_label("Dice to roll")
    field.fill("dd6")
    field.press("Enter")
    expect(upstairs.locator("dialog")).to_contain_text("not dice")
    field.fill("d6")
    expect(upstairs.locator("dialog .rb-error")).to_have_count(0)


def test_milder_wording_reaches_the_hits_of_a_search(upstairs):
    tap(upstairs, "Settings")
    upstairs.get_by_role("switch", name="Milder wording").tap()
    upstairs.go_back()
    tap(upstairs, "Find")
    upstairs.keyboard.type("geese")
    expect(upstairs.locator(".md-search-result__list")).to_contain_text("Two travellers")


def test_a_pin_follows_its_table_and_says_when_it_has_gone(page, serve, build):
    def site(*sections):
        rows = ((title, f"1 | {first}", f"2 | {second}") for title, first, second in map(str.split, sections))
        return build({"index.md": "".join(f"\n## {title}\n{table('d2 | What', *both)}" for title, *both in rows)})

    server = serve(site("Road Cart Monk", "Sky Fog Sun"))
    open_page(page, server.url)
    for slug in ("road", "sky"):
        Table(page, slug).tap("More", "Pin")
    # Release 0.2.0 stored bare ids.
    page.evaluate("""() => {
      const key = Object.keys(localStorage).find((key) => key.endsWith(":pins"));
      localStorage[key] = '["index#road", "index#sky"]';
    }""")
    tap(page, "Screen")
    expect(page.locator("dialog .rb-roll")).to_have_count(2)
    server.folder = site("Road Wet Dry", "Highway Cart Monk")
    open_page(page, server.url)
    tap(page, "Screen")
    result = roll(page.get_by_role("group", name="Highway").get_by_role("button", name="Roll 1d2"))
    expect(result).to_contain_text(re.compile("Cart|Monk"))
    expect(page.get_by_role("group", name="Sky")).to_contain_text("no longer in the book")


def test_what_was_rolled_outside_player_view_is_hidden_in_it(page, server):
    open_page(page, server.url + "card-encounters/zones/")
    zones = page.locator("[data-roll-table]").first
    roll(zones.locator("[data-roll]").first)
    Player(page, server.url + "card-encounters/play/").tap("More").in_sheet("Player view").close_sheet()
    open_page(page, server.url + "card-encounters/zones/")
    expect(zones.get_by_role("button", name="More")).to_be_visible()
    expect(page.locator("[data-roll-result], [aria-current=true]")).to_have_count(0)
    tap(page, "Recent")
    expect(page.locator("dialog")).to_contain_text("Nothing has been rolled yet")
    page.go_back()
    roll(zones.locator("[data-roll]").first)
    expect(zones.get_by_role("button", name="Shuffle")).to_have_count(0)
