"""A new edition arrives whole or not at all, and only when the player takes it."""

import shutil

import pytest
from playwright.sync_api import expect

from site_hooks.book import build_book
from tests.browser.chromium import engine_ready
from tests.browser.playing import Player
from tests.browser.saving import expect_offline, roll, visit
from tests.browser.waiting import wait_until
from tests.fair import FAIR

pytestmark = pytest.mark.cold_start

CACHED = """async () => {
  const keys = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
  return keys.flat().map(({url}) => url);
}"""
TRY_UPDATE = """async () => {
  const {installing} = await (await navigator.serviceWorker.ready).update();
  await new Promise((resolve) => installing.addEventListener("statechange", resolve));
  return installing.state;
}"""


def inn(price, beast):
    woods = f"# Woods\n\n| d2 | Beast |\n|---|---|\n| 1-2 | {beast} |"
    return {"index.md": f"# Inn\n\nBed {price} gp, by [the woods](woods.md).", "woods.md": woods}


@pytest.fixture(scope="module")
def old(build):
    return build(inn(2, "Wolf"))


@pytest.fixture(scope="module")
def new(build):
    return build(inn(3, "Boar"))


@pytest.fixture
def visited(page, serve, old):
    server = serve(old)
    # As GitHub Pages does, so that the browser's own cache holds stale pages.
    server.cache_control = "max-age=600"
    visit(page, server.url)
    server.sent.clear()
    return server


def offer(page):
    return page.get_by_role("button", name="Update", exact=True)


def accept(page):
    # Not any navigation: Material also writes to the history as the page scrolls.
    with page.expect_event("load"):
        offer(page).tap()
    engine_ready(page)


def expect_edition(page, url, price, beast):
    visit(page, url)
    expect(page.locator("article")).to_contain_text(f"Bed {price} gp")
    page.goto(url + "woods/")
    assert beast in roll(page)


def test_an_update_is_offered_then_taken_whole_without_the_runtime(page, visited, new):
    visited.folder = new
    page.reload()
    expect(offer(page)).to_be_visible()
    expect_edition(page, visited.url, 2, "Wolf")
    accept(page)
    assert [path for path, _ in visited.sent if path.startswith("rollbook/") and "/book." not in path] == []
    visited.stop()
    expect_edition(page, visited.url, 3, "Boar")
    assert sum("/book." in url for url in page.evaluate(CACHED)) == 1


def test_an_update_that_is_cut_off_leaves_the_old_edition_whole_and_resumes(page, visited, new):
    visited.folder, visited.stalling = new, ["woods/*"]
    page.reload()
    wait_until(lambda: "index.html" in dict(visited.sent))
    visited.stop()
    expect_edition(page, visited.url, 2, "Wolf")
    expect(offer(page)).to_have_count(0)
    visited.sent.clear()
    visited.start()
    page.reload()
    accept(page)
    assert not any("/book." in path for path, _ in visited.sent)
    expect_edition(page, visited.url, 3, "Boar")


@pytest.mark.parametrize("fault", ["stale", "missing"])
def test_a_half_published_site_is_refused(page, visited, old, new, tmp_path, fault):
    visited.folder = shutil.copytree(new, tmp_path / "half")
    (visited.folder / "woods/index.html").unlink()
    if fault == "stale":
        shutil.copy(old / "woods/index.html", visited.folder / "woods")
    assert page.evaluate(TRY_UPDATE) == "redundant"
    expect_edition(page, visited.url, 2, "Wolf")
    expect(offer(page)).to_have_count(0)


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

    # Even an engine that must start again is the old edition's.
    server.stop()
    page.workers[0].evaluate("setTimeout(close)")
    player.tap([6, 5], [1])
    expect(player.screen).to_contain_text("It is red")
    player.tap("Yes")
    accept(page)
    expect(page.locator(".rb-ledger b")).to_have_text("7")


def test_two_books_served_in_turn_on_one_port_each_show_at_once_and_keep_their_caches(page, serve, build, old):
    visited = serve(old)
    visit(page, visited.url)
    first = set(page.evaluate(CACHED))
    visited.folder = build(inn(9, "Newt") | {"rollbook.yml": "id: another"})
    expect_edition(page, visited.url, 9, "Newt")
    assert first < set(page.evaluate(CACHED))
    visited.folder = old
    expect_edition(page, visited.url, 2, "Wolf")
    visited.stop()
    expect_edition(page, visited.url, 2, "Wolf")


def test_a_preview_is_never_stale_where_the_book_was_saved_before(page, serve, build, old):
    visited = serve(old)
    visit(page, visited.url)
    visited.folder = build(inn(4, "Hart"), serving=True)
    page.goto(visited.url)
    assert "Bed 4 gp" in page.locator("article").inner_text()
    expect_offline(page, "unavailable")
    assert page.evaluate("navigator.serviceWorker.getRegistrations().then((all) => all.length)") == 0
    page.locator("article").get_by_role("link", name="the woods").tap()
    expect(page.locator("h1")).to_have_text("Woods")
    assert "Hart" in roll(page)
