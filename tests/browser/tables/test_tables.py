"""One table, one thumb."""

import re

from playwright.sync_api import expect

from tests.browser.rolling import BETWEEN_TAPS, FINAL, SEEN, enter, hear_rolls, open_page, roll
from tests.browser.tables.tavern import INDEX, Table


def test_faces_and_sum_are_readable(upstairs):
    upstairs.get_by_role("button", name="2d6", exact=True).tap()
    upstairs.locator(".rb-floating").get_by_role("button", name="Enter real dice").tap()
    enter(upstairs, 1, 6)
    expect(upstairs.locator(FINAL)).to_have_text(re.compile(r"^\s*1\s+6\s+= 7\s+2d6"))


def test_a_real_die_is_asked_for_once(upstairs):
    drink = Table(upstairs, "drink")
    drink.real(6)
    expect(drink.lit).to_contain_text("Mead")
    expect(drink.result).to_have_attribute("data-faces", "6")
    expect(upstairs.locator(".rb-keys")).to_have_count(0)


def test_percentile_dice_are_entered_as_they_lie(upstairs):
    luck = Table(upstairs, "luck")
    for tens, units, total in [("00", 7, "7"), ("00", 0, "100"), ("40", 0, "40")]:
        luck.real(tens, units)
        expect(luck.result).to_have_attribute("data-total", total)
        expect(luck.lit).to_have_text(re.compile(rf"Omen {total}\s*$"))


def test_one_tap_follows_the_chain_and_its_dice_can_be_tapped(upstairs):
    evening = Table(upstairs, "evening")
    evening.real(3, 4)
    expect(evening.all).to_contain_text("Throw 1d4")
    enter(upstairs, 1)
    expect(evening.all).to_contain_text("Throw 2d4")
    enter(upstairs, 2, 3)
    expect(evening.result).to_contain_text(re.compile(r"Visitor.*Guest.*2d4 → 5 geese", re.DOTALL))
    expect(evening.lit).to_contain_text("Visitor")

    assert roll(evening.result.get_by_role("button", name="2d4")).get_attribute("data-faces").count(",") == 1
    expect(evening.all).to_contain_text("5 geese")


def test_a_modifier_past_the_end_shows_the_raw_total(upstairs):
    drink = Table(upstairs, "drink")
    drink.tap(*["Increase Modifier"] * 3)
    drink.real(7)
    expect(drink.result).to_have_attribute("data-total", "10")
    expect(drink.result).to_contain_text("past the end")
    expect(drink.lit).to_contain_text("Barley")


def test_a_result_stays_across_pages_and_reloads(page, tavern):
    heard = hear_rolls(page)
    open_page(page, tavern.url)
    drink = Table(page, "drink")
    drink.real(6)
    expect(drink.lit).to_contain_text("Mead")
    page.get_by_role("link", name="cellar", exact=True).tap()
    page.get_by_role("link", name="upstairs").tap()
    expect(drink.result).to_contain_text("Mead")
    page.reload()
    expect(drink.result).to_contain_text("Mead")
    expect(drink.lit).to_contain_text("Mead")
    assert len(heard) == 1


def test_a_result_goes_when_its_row_is_edited_away(page, tavern, build):
    page.add_init_script("delete Navigator.prototype.serviceWorker")
    open_page(page, tavern.url)
    drink = Table(page, "drink")
    drink.real(6)
    expect(drink.result).to_contain_text("Mead")
    tavern.folder = build({"index.md": INDEX.replace("Mead", "Cider"), "cellar.md": "# Cellar"})
    open_page(page, tavern.url)
    expect(drink.all.get_by_role("button", name="More")).to_be_visible()
    expect(drink.all).not_to_contain_text("Mead")
    expect(drink.lit).to_have_count(0)


def test_opening_a_page_rolls_nothing(upstairs):
    upstairs.get_by_role("button", name="Recent").tap()
    expect(upstairs.locator("dialog")).to_contain_text("Nothing has been rolled yet")
    expect(upstairs.locator("[data-roll-result], [aria-current=true]")).to_have_count(0)


def test_a_long_press_leaves_the_result_alone(upstairs):
    drink = Table(upstairs, "drink")
    drink.real(8)
    drink.result.get_by_text("Barley").click(delay=900)
    expect(drink.result).to_have_attribute("data-faces", "8")


def test_one_tap_is_one_roll_after_going_back_and_so_is_a_double_tap(page, tavern):
    heard = hear_rolls(page)
    open_page(page, tavern.url)
    page.get_by_role("link", name="cellar", exact=True).tap()
    expect(Table(page, "guest").button).to_be_visible()
    page.go_back()
    drink = Table(page, "drink")
    roll(drink.button)
    page.wait_for_timeout(BETWEEN_TAPS)
    assert len(heard) == 1
    drink.button.dblclick()
    page.wait_for_timeout(BETWEEN_TAPS)
    assert len(heard) == 2


def test_row_and_result_are_both_in_sight_on_a_long_table_and_the_button_stays_put(upstairs):
    luck = Table(upstairs, "luck")
    luck.all.get_by_text("Omen 50").scroll_into_view_if_needed()
    place = luck.button.bounding_box()
    for tens, units, total in [("90", 9, "99"), ("00", 1, "1"), ("50", 5, "55"), ("00", 0, "100")]:
        luck.real(tens, units)
        expect(luck.result).to_have_attribute("data-total", total)
        assert luck.all.evaluate(SEEN)["inSight"]
        assert abs(luck.button.bounding_box()["y"] - place["y"]) <= 1


def test_a_name_is_asked_for_once_and_can_be_changed(upstairs, tavern):
    upstairs.get_by_role("button", name="1d6+grit").tap()
    for name in ["Increase grit", "Increase grit", "Keep"]:
        upstairs.get_by_role("button", name=name).tap()
    expect(upstairs.locator(FINAL)).to_have_attribute("data-total", re.compile(r"\d"))

    page = upstairs.context.new_page()
    upstairs.close()
    open_page(page, tavern.url)
    floating = page.locator(".rb-floating")
    floating.get_by_role("button", name="Enter real dice").tap()
    enter(page, 4)
    expect(page.locator(FINAL)).to_have_attribute("data-total", "6")

    for name in ["Dice", "Increase grit"]:
        page.get_by_role("button", name=name, exact=True).tap()
    page.go_back()
    floating.get_by_role("button", name="Enter real dice").tap()
    enter(page, 4)
    expect(page.locator(FINAL)).to_have_attribute("data-total", "7")


def test_the_deck_remembers_its_discards_until_it_is_shuffled(upstairs):
    fate = Table(upstairs, "fate")
    fate.tap("Name a real card", "hearts", "queen of hearts")
    expect(fate.lit).to_contain_text("Love")
    upstairs.reload()
    fate.tap("Name a real card", "hearts")
    expect(fate.all.get_by_role("button", name="queen of hearts")).to_be_disabled()
    fate.tap("Name a real card")
    assert roll(fate.button).get_attribute("data-faces") != "QH"
    expect(fate.all).to_contain_text("Cards drawn: 2")
    fate.tap("Shuffle", "Name a real card", "hearts")
    expect(fate.all.get_by_role("button", name="queen of hearts")).to_be_enabled()


def test_a_table_with_no_dice_has_a_random_row(upstairs):
    prices = Table(upstairs, "prices")
    expect(prices.button).to_have_accessible_name("Random row")
    total = roll(prices.button).get_attribute("data-total")
    expect(prices.lit).to_contain_text({"1": "Bed", "2": "Bath", "3": "Stall"}[total])


def test_dice_roller_spans_roll_and_their_results_stay_text(page, serve, build):
    ale = "| d2 | Ale |\n|---|---|\n| 1-2 | Stout &lt;img src=x&gt; |\n^ale\n"
    open_page(page, serve(build({"index.md": "Pour `dice: [[Inn^ale]]` for `dice: 1d1+2`.", "Inn.md": ale})).url)
    result = roll(page.locator("[data-span]"))
    expect(result).to_contain_text("Stout <img src=x>")
    expect(result.locator("img")).to_have_count(0)
    expect(roll(page.locator("article [data-dice]"))).to_have_attribute("data-total", "3")


def test_real_dice_take_the_modifier_on_show_and_survive_a_reload(upstairs):
    evening = Table(upstairs, "evening")
    evening.tap("Enter real dice")
    expect(evening.all).to_contain_text("Throw 2d6")
    evening.tap("Increase Modifier", "Increase Modifier")
    enter(upstairs, 3)
    upstairs.reload()
    enter(upstairs, 3)
    expect(evening.all.locator(".rb-drawer")).to_contain_text(re.compile(r"Visitor.*Next: Guest", re.DOTALL))
    evening.tap("Throw the rest for me")
    expect(evening.result).to_have_attribute("data-total", "8")


def test_the_chances_of_cards_follow_a_draw_and_the_king_is_in_sight(new_phone, tavern):
    page = new_phone(viewport={"width": 320, "height": 568})
    open_page(page, tavern.url)
    fate = Table(page, "fate")
    fate.tap("More", "Chances", "Name a real card", "hearts")
    expect(fate.all.get_by_role("button", name="king of hearts")).to_be_in_viewport(ratio=1)
    fate.tap("king of hearts")
    expect(fate.all.locator(".rb-chance")).to_have_text(["25.5%", "23.5%", "25.5%", "25.5%"])
