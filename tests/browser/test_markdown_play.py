"""A game in Markdown alone, in its pages: live tables, several procedures, Apply, and the sheet's numbers in rolls."""

import pytest
from playwright.sync_api import expect

from site_hooks.enhancing.head import settings_of
from tests.browser.axe import violations
from tests.browser.comfort import TOO_SMALL, TOO_WIDE
from tests.browser.playing import Player
from tests.browser.test_storage import stored_by_release_0_2_0

BOOK = """
# The cellar

<!-- play: trackers -->

| Tracker | Starts at | Kind    | When it runs out        |
|---------|-----------|---------|-------------------------|
| Torch   | 2         | 0-6     | It is dark. `Alarm += 1` |
| Alarm   | 0         | clock 4 |                         |
| Lost    | no        | yes/no  |                         |

<!-- play: sheet -->

| Field | Starts at | Kind |
|-------|-----------|------|
| Name  |           | text |
| STR   | 10        | 3-18 |
| Gear  |           | list |

To force a door, roll 1d2+STR.

## Wait

<!-- play: steps -->

1. `Torch -= 1`. `choose`
    - Hum: `Alarm += 1`
    - Keep still.

## Train

<!-- play: steps -->

1. `STR += 2`

## Finds

| d2 | Find                    |
|----|-------------------------|
| 1  | A candle. `Torch += 3`  |
| 2  | A lamp. `Torch += 3`    |
"""
OURS = "[data-trackers], [data-sheet], .rb-walkthrough"


@pytest.fixture(scope="module")
def cellar_site(build):
    return build({"index.md": BOOK})


@pytest.fixture
def player(page, serve, cellar_site):
    return Player(page, serve(cellar_site).url)


def value(player, name):
    return player.page.get_by_role("spinbutton", name=name)


def test_tables_and_procedures_of_one_page_share_one_game(player):
    page = player.page
    player.start("Wait").start("Train")
    expect(player.screen).to_contain_text("First finish or cancel “Wait”")
    player.tap("Hum")
    expect(value(player, "Alarm")).to_have_value("1")
    page.get_by_role("button", name="Decrease Torch").tap()
    expect(player.settle().screen).to_contain_text("It is dark")
    expect(value(player, "Alarm")).to_have_value("2")
    assert violations(page, OURS) == []
    assert page.evaluate(TOO_SMALL, ".rb-play") == page.evaluate(TOO_WIDE, 360) == []
    player.tap("Undo")
    expect(value(Player(page, page.url), "Torch")).to_have_value("1")


def test_a_roll_in_the_prose_takes_the_number_of_the_character_on_screen(player):
    page = player.page
    player.start("Train").join("Bo")
    for name, totals in [("Bo", ("11", "12")), ("Character 1", ("13", "14"))]:
        if name != "Bo":
            player.tap(name)
        page.wait_for_timeout(400)
        page.get_by_role("button", name="1d2+STR").first.tap()
        page.wait_for_selector(", ".join(f"[data-roll-result][data-total='{total}']" for total in totals))


def test_a_rolled_row_is_applied_once_and_waits_for_the_action_under_way(player):
    page = player.start("Wait").page
    page.locator("button[data-roll]").tap()
    page.get_by_role("button", name="Apply").dblclick()
    expect(player.settle().screen).to_contain_text("First finish")
    expect(value(player.tap("Keep still"), "Torch")).to_have_value("4")
    expect(value(Player(page, page.url), "Torch")).to_have_value("4")


def test_a_row_that_waits_to_be_applied_is_offered_again_after_a_reload(player):
    page = player.start("Wait").page
    page.locator("button[data-roll]").tap()
    page.get_by_role("button", name="Apply").tap()
    expect(player.settle().screen).to_contain_text("First finish")
    player = Player(page, page.url).tap("Keep still")
    page.get_by_role("button", name="Apply").tap()
    expect(value(player.settle(), "Torch")).to_have_value("4")
    expect(Player(page, page.url).page.get_by_role("button", name="Applied")).to_be_disabled()


def test_a_question_in_a_rolled_row_comes_back_after_a_reload(page, serve, build):
    tolls = "# Tolls\n\n| d2 | Toll |\n|---|---|\n| 1-2 | A troll. `choose` Pay: `Torch -= 1`; or run: `Alarm += 1` |"
    server = serve(build({"index.md": BOOK, "tolls.md": tolls}))
    player = Player(page, f"{server.url}tolls/")
    page.locator("button[data-roll]").tap()
    page.get_by_role("button", name="Apply").tap()
    expect(player.prompt).to_contain_text("Pay")
    player.settle().visit(page.url)
    expect(player.prompt).to_contain_text("Pay")
    expect(value(player.tap("Pay").visit(server.url), "Torch")).to_have_value("1")


def test_a_list_that_the_last_release_stored_goes_on_under_a_corrected_heading(page, serve, build):
    site = build({"index.md": "# Road\n\n## Crossing\n\n<!-- play: steps -->\n\n1. Wade in.\n2. Swim.\n3. Dry off."})
    server, system = serve(site), "index#crosing"
    pending = {"1": {"action": "go-on", "answers": [], "faces": []}}
    state = {"world": {"step": 2, "names": {}, "discards": []}, "party": [{"id": 1, "name": ""}], "pending": pending}
    game = {"format": 1, "system": system, "version": 1, "state": state, "active": 1, "kept": {}, "entries": 0}
    game |= {"real_dice": False, "player_view": False, "steps": [0, 0, 0], "just_rolled": False}
    page.goto(server.url + "sitemap.xml")
    page.evaluate(stored_by_release_0_2_0(settings_of(site)["id"], game, []))
    page.wait_for_function("window.stored")
    player = Player(page, server.url)
    expect(player.prompt).to_contain_text("After step 2")
    expect(Player(player.tap("Next step").page, server.url).prompt).to_contain_text("After step 3")
