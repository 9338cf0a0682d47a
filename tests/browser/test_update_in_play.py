"""A new version, with an action in flight and a second tab."""

import shutil

import pytest
from playwright.sync_api import expect

from site_hooks.book import build_book
from tests.browser.chromium import engine_ready
from tests.browser.playing import Player
from tests.browser.saving import visit
from tests.fair import FAIR

pytestmark = pytest.mark.cold_start


def offer(page):
    return page.get_by_role("button", name="Update", exact=True)


def accept(page):
    # Not any navigation: Material also writes to the history as the page scrolls.
    with page.expect_event("load"):
        offer(page).tap()
    engine_ready(page)


def test_an_update_waits_for_the_action_even_when_another_tab_takes_it(page, serve, tmp_path):
    book = shutil.copytree(FAIR, tmp_path / "book", ignore=shutil.ignore_patterns("__*"))
    (book / "docs/map.md").write_text("# Map")
    server = serve(build_book(book, tmp_path / "old"))
    visit(page, server.url)
    player = Player(page, server.url, real_dice=True).tap("Shoot", 2, "Draw")
    stalls = book / "docs/stalls.md"
    stalls.write_text(stalls.read_text("utf-8").replace("It is red", "It is blue"), "utf-8")
    server.folder = build_book(book, tmp_path / "new")

    other = page.context.new_page()
    visit(other, server.url + "map/")
    expect(page.get_by_text("for when this action ends")).to_be_visible()
    expect(offer(page)).to_have_count(0)
    accept(other)
    other.goto(server.url + "stalls/")
    expect(other.locator("article")).to_contain_text("It is blue")

    # Even an engine that must start again is the old version's.
    server.stop()
    page.workers[0].evaluate("setTimeout(close)")
    player.tap([6, 5], [1])
    expect(player.screen).to_contain_text("It is red")
    player.tap("Yes")
    accept(page)
    expect(page.locator(".rb-ledger b")).to_have_text("7")
