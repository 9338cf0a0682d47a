"""Procedures in Markdown, in the page."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.playing import Player
from tests.procedures.books import BOOKS, DANGER, FORD, OLD_GAME, TURN, steps

RULES = f"# Rules\n{BOOKS}{TURN}{DANGER}"


@pytest.fixture(scope="module")
def rules(build):
    return build({"index.md": RULES, "rollbook.yml": "id: rules"})


def value(page, name):
    return page.locator(f"tr[data-field='{name}'] input")


def test_a_dungeon_turn_burns_the_torch(rules, serve, page):
    player = Player(page, serve(rules).url)
    expect(page.locator("article")).to_contain_text("If Torch is 0: The light dies")
    player.start("A dungeon turn")
    expect(value(page, "Torch")).to_have_value("5")
    page.get_by_role("button", name="Decrease Torch").first.tap()
    expect(value(page, "Torch")).to_have_value("4")


def test_face_danger_outlives_a_reload_and_a_corrected_heading(rules, build, serve, page):
    server = serve(rules)
    player = Player(page, server.url).start("Face danger")
    player.tap("More").in_sheet("I roll real dice").close_sheet().tap(4, [3], [5], [9])
    server.folder = build({"index.md": RULES.replace("Face danger", "Face peril"), "rollbook.yml": "id: rules"})
    Player(page, server.url).tap("Make a noise")
    expect(value(page, "Alarm")).to_have_value("1")
    expect(value(page, "STR")).to_have_value("4")


STORE = """async (record) => {
  const { name } = (await indexedDB.databases()).find((each) => each.name.includes("games"));
  const database = await new Promise((resolve) => indexedDB.open(name).onsuccess = (e) => resolve(e.target.result));
  const transaction = database.transaction("games", "readwrite");
  transaction.objectStore("games").put(record, record.id);
  await new Promise((resolve) => transaction.oncomplete = resolve);
  database.close();
}"""


def test_a_game_of_steps_that_0_2_0_left_on_the_device_goes_on(build, serve, page):
    url = serve(build({"a.md": steps(*FORD, title="Crossing a ford")})).url + "a/"
    game = json.loads(OLD_GAME.read_text("utf-8"))["game"]
    record = {"id": "old", "system": game["system"], "name": "My game", "revision": 1, "game": json.dumps(game)}
    Player(page, url).page.evaluate(STORE, record | {"played": "2026-12-01", "backedUp": None, "removed": False})
    player = Player(page, url)
    expect(player.prompt).to_have_attribute("aria-label", "After step 2")
    expect(player.tap("Next step").prompt).to_have_attribute("aria-label", "After step 3")
