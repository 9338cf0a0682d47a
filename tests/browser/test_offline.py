"""The site saves itself on the first visit, and says truthfully whether it has. WebKit runs these too."""

import shutil
import time

import pytest

from tests.browser.books import TWO_PAGES

pytestmark = pytest.mark.cold_start

CLEAR_CACHES = "caches.keys().then((names) => Promise.all(names.map((name) => caches.delete(name))))"
PROGRESS = "document.querySelector('.rb-offline-progress')?.textContent"
PART = """fetch("drum.mp3", { headers: { Range: "bytes=%s" } })
  .then(async (reply) => [reply.status, reply.headers.get("content-range"), await reply.text()])"""


@pytest.fixture(scope="module")
def small_site(build):
    inn = "# Inn\n\n[Drum](drum.mp3)\n\n| d2 | Soup |\n|---|---|\n| 1-2 | Leek |"
    return build(TWO_PAGES | {"Café 100% (inn).md": inn, "drum.mp3": "0123456789"})


@pytest.fixture
def small(server, small_site):
    server.folder = small_site
    return server


@pytest.mark.parametrize("path", ["/", "/repo/"])
def test_with_the_server_stopped_a_page_never_opened_loads_rolls_and_searches(visitor, server, path):
    server.path = path
    visitor.visit(server.url)
    server.stop()
    visitor.visit(server.url + "town-phase/events?from=a-friend")
    assert visitor.run("location.href") == server.url + "town-phase/events/?from=a-friend"
    assert visitor.roll()
    visitor.go(server.url + "?q=haggling")
    visitor.until("document.querySelector('.md-search-result__link')?.clientHeight")


def test_the_first_page_itself_goes_on_offline_and_odd_names_are_saved(visitor, small):
    visitor.visit(small.url).run("window.same = true")
    small.stop()
    visitor.tap("article a", "the road")
    visitor.sees("h1", "Road")
    assert "A tinker" in visitor.roll()
    assert visitor.run("window.same")
    visitor.go(visitor.run("[...document.links].find((link) => link.textContent.includes('Inn')).href"))
    assert "Leek" in visitor.roll()


def test_saved_sound_is_given_in_parts(visitor, small):
    visitor.visit(small.url).reload()
    small.stop()
    assert visitor.awaited(PART % "0-1") == [206, "bytes 0-1/10", "01"]
    assert visitor.awaited(PART % "7-") == [206, "bytes 7-9/10", "789"]


def test_a_wrong_address_gets_a_page_with_a_way_home_offline_too(visitor, small):
    for _ in ("online", "offline"):
        visitor.go(small.url + "no/such/page/")
        visitor.sees("h1", "Page not found")
        visitor.until(f"document.links[0].href === '{small.url}'")
        visitor.tap("a", "Go to Book")
        visitor.sees("h1", "Weather")
        visitor.ready().offline_is("saved")
        small.stop()


def test_saving_waits_for_the_engine_and_shows_progress(visitor, small):
    small.stalling = ["rollbook/engine.*", "road/*"]
    visitor.go(small.url)
    visitor.offline_is("saving")
    time.sleep(0.5)
    assert "service-worker.js" not in dict(small.sent)
    small.stalling = ["road/*"]
    visitor.until(f"/Saving for offline use: [1-9]/.test({PROGRESS})")
    visitor.offline_is("saving")
    small.stalling = []
    visitor.offline_is("saved")


def test_a_first_visit_that_is_cut_off_says_so_and_finishes_later(visitor, small):
    small.failing = ["road/*"]
    visitor.go(small.url)
    visitor.offline_is("unavailable")
    small.failing = []
    visitor.offline_is("saved")


def test_a_cleared_cache_is_not_called_saved_and_is_filled_again(visitor, small):
    small.cache_control = "no-store"
    visitor.visit(small.url).awaited(CLEAR_CACHES)
    small.failing = ["road/*"]
    visitor.refresh()
    assert visitor.run("document.documentElement.dataset.offline") != "saved"
    visitor.offline_is("unavailable")
    small.failing = []
    visitor.offline_is("saved")
    small.stop()
    assert "A tinker" in visitor.open(small.url + "road/").roll()


def test_an_engine_that_cannot_load_is_not_called_saving(visitor, small):
    small.failing = ["rollbook/pyodide.*.bin"]
    visitor.go(small.url)
    visitor.offline_is("unavailable")
    small.failing = []
    visitor.tap("button", "Try again")
    visitor.offline_is("saved")


def test_two_books_on_one_origin_are_both_saved(visitor, server, build, small_site, tmp_path):
    server.folder, server.path = shutil.copytree(small_site, tmp_path / "site"), "/"
    shutil.copytree(build({"index.md": "# Inner", "rollbook.yml": "id: inner"}), tmp_path / "site/inner")
    for path in ("", "inner/", "", "inner/"):
        assert not visitor.visit(server.url + path).count(".rb-offline-floating button")
    server.stop()
    for path, title in {"road/": "Road", "inner/": "Inner"}.items():
        visitor.visit(server.url + path).sees("h1", title)
