"""The site saves itself on the first visit, and says truthfully whether it has."""

import shutil
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.browser.books import TWO_PAGES
from tests.browser.chromium import engine_ready, launch_options
from tests.browser.saving import expect_offline, roll, visit

pytestmark = pytest.mark.cold_start

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_1 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148 Safari/604.1"
CLEAR_CACHES = "async () => { for (const name of await caches.keys()) await caches.delete(name) }"


@pytest.fixture(scope="module")
def small_site(build):
    return build(TWO_PAGES | {"Café 100% (inn).md": "# Inn\n\n| d2 | Soup |\n|---|---|\n| 1-2 | Leek |"})


@pytest.fixture
def small(serve, small_site):
    return serve(small_site)


@pytest.mark.parametrize("path", ["/", "/repo/"])
def test_with_the_server_stopped_a_page_never_opened_loads_rolls_and_searches(page, serve, site, path):
    server = serve(site, path)
    visit(page, server.url)
    server.stop()
    page.goto(server.url + "town-phase/events?from=a-friend")
    assert page.url == server.url + "town-phase/events/?from=a-friend"
    assert roll(page)
    expect_offline(page, "saved")
    page.goto(server.url + "?q=haggling")
    expect(page.locator(".md-search-result__link").first).to_be_visible()


def test_the_first_page_itself_goes_on_offline_and_odd_names_are_saved(page, small):
    visit(page, small.url)
    small.stop()
    page.evaluate("window.same = true")
    page.locator("article").get_by_role("link", name="the road").tap()
    expect(page.locator("h1")).to_have_text("Road")
    assert "A tinker" in roll(page)
    assert page.evaluate("window.same")
    page.goto(page.locator("a", has_text="Inn").first.evaluate("link => link.href"))
    assert "Leek" in roll(page)


def test_saving_waits_for_the_engine_shows_progress_and_fetches_the_runtime_once(page, small):
    small.stalling = ["rollbook/engine.*", "road/*"]
    page.goto(small.url)
    expect_offline(page, "saving")
    page.wait_for_timeout(500)
    assert "service-worker.js" not in dict(small.sent)
    small.stalling = ["road/*"]
    expect(page.locator(".rb-offline-progress")).to_contain_text("Saving for offline use")
    expect(page.locator(".rb-offline-progress")).not_to_contain_text(" 0%")
    expect_offline(page, "saving")
    small.stalling = []
    expect_offline(page, "saved")
    runtime = Counter(path for path, _ in small.sent if path.startswith("rollbook/") and path.endswith((".bin", ".js")))
    assert set(runtime.values()) == {1}


def test_a_first_visit_that_is_cut_off_says_so_and_finishes_later(page, small):
    small.failing = ["road/*"]
    page.goto(small.url)
    expect_offline(page, "unavailable")
    small.failing = []
    expect_offline(page, "saved")


def test_a_cleared_cache_is_not_called_saved_and_is_filled_again(page, small):
    small.cache_control = "no-store"
    visit(page, small.url)
    page.evaluate(CLEAR_CACHES)
    small.failing = ["road/*"]
    page.reload()
    assert page.locator("html").get_attribute("data-offline") != "saved"
    expect_offline(page, "unavailable")
    small.failing = []
    expect_offline(page, "saved")
    small.stop()
    page.goto(small.url + "road/")
    assert "A tinker" in roll(page)


def test_with_no_service_worker_rolls_work_and_the_page_says_that_it_is_not_saved(page, small):
    page.add_init_script("delete Navigator.prototype.serviceWorker")
    page.goto(small.url + "road/")
    assert "A tinker" in roll(page)
    expect_offline(page, "unavailable")
    page.get_by_role("button", name="Not saved for offline use").tap()
    expect(page.locator("dialog")).to_contain_text("This browser will not save sites")


def test_an_engine_that_cannot_load_is_not_called_saving(page, small):
    small.failing = ["rollbook/pyodide.*.bin"]
    page.goto(small.url)
    expect_offline(page, "unavailable")
    small.failing = []
    page.get_by_role("button", name="Try again").tap()
    expect_offline(page, "saved")


def test_two_books_on_one_origin_are_both_saved(page, serve, build, small_site, tmp_path):
    shutil.copytree(small_site, tmp_path / "site")
    shutil.copytree(build({"index.md": "# Inner", "rollbook.yml": "id: inner"}), tmp_path / "site/inner")
    server = serve(tmp_path / "site", "/")
    for path in ("", "inner/", "", "inner/"):
        visit(page, server.url + path)
        expect(page.get_by_role("button", name="Update")).to_have_count(0)
    server.stop()
    for path, title in {"road/": "Road", "inner/": "Inner"}.items():
        visit(page, server.url + path)
        expect(page.locator("h1")).to_have_text(title)


def test_chromium_finds_it_installable_under_the_books_name(playwright, small, tmp_path):
    # A browser context is a private window, where nothing can be installed.
    with playwright.chromium.launch_persistent_context(tmp_path, **launch_options()) as profile:
        visit(profile.pages[0], small.url + "road/")
        devtools = profile.new_cdp_session(profile.pages[0])
        manifest = devtools.send("Page.getAppManifest")["manifest"]
        assert (manifest["name"], manifest["startUrl"]) == ("Book", small.url)
        assert devtools.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}


def test_an_iphone_is_told_of_the_home_screen_until_it_has_heard(new_phone, small):
    page = new_phone(user_agent=IPHONE)
    visit(page, small.url)
    page.get_by_role("button", name="How").tap()
    expect(page.locator("dialog")).to_contain_text("Add to Home Screen")
    expect(page.locator("dialog")).to_contain_text("To carry one over")
    page.get_by_role("button", name="Close").tap()
    page.get_by_role("button", name="Dismiss").tap()
    page.reload()
    engine_ready(page)
    expect(page.locator(".rb-offline-notice")).to_have_count(0)
