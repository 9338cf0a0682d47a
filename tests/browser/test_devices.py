"""The devices and addresses that the manual promises, as far as Chromium can imitate them."""

from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.browser.books import TWO_PAGES
from tests.browser.chromium import TEST_FLAGS, engine_ready, engine_workers, launch_options
from tests.browser.saving import expect_offline, roll, visit

pytestmark = pytest.mark.cold_start

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_1 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148 Safari/604.1"
# Also an iPad's. Only its touch screen tells it from a Mac.
MAC = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/18.1 Safari/605.1.15"

# Put before the worker's script. Pyodide compiles these two small modules only where it takes wasm-gc to be safe.
COUNT_SMALL_MODULES = """
Object.defineProperty(navigator, "platform", { value: "MacIntel" });
self.smallModules = new Set();
const { compile, Module } = WebAssembly;
WebAssembly.compile = (bytes) => (smallModules.add("compile"), compile(bytes));
WebAssembly.Module = new Proxy(Module, {
  construct(_, [bytes]) {
    if (String.fromCharCode(...bytes).includes("trampoline")) smallModules.add("trampoline");
    return new Module(bytes);
  },
});
"""


@pytest.fixture(scope="module")
def site(build):
    return build(TWO_PAGES)


@pytest.mark.parametrize(("touch_points", "modules"), [(5, []), (0, ["compile", "trampoline"])])
def test_pyodides_guard_against_the_ios_crash_fires_on_an_ipad_and_not_on_a_mac(
    new_phone, server, site, touch_points, modules
):
    page = new_phone(user_agent=MAC, service_workers="block")
    page.add_init_script(f"Object.defineProperty(navigator, 'maxTouchPoints', {{ value: {touch_points} }})")
    script = COUNT_SMALL_MODULES + next(site.glob("rollbook/worker.*.js")).read_text("utf-8")
    page.route("**/worker.*.js", lambda route: route.fulfill(body=script, content_type="text/javascript"))
    workers = engine_workers(page)
    page.goto(server.url + "road/")
    assert "A tinker" in roll(page)
    assert workers[0].evaluate("[...smallModules].sort()") == modules


def test_the_foot_bar_stays_above_an_iphones_home_indicator(page, server):
    page.context.new_cdp_session(page).send("Emulation.setSafeAreaInsetsOverride", {"insets": {"bottom": 34}})
    page.goto(server.url)
    assert "viewport-fit=cover" in page.locator("meta[name=viewport]").get_attribute("content")
    button = page.locator(".rb-foot button").first.bounding_box()
    assert button["y"] + button["height"] <= 740 - 34


@pytest.mark.parametrize("feature", ["DecompressionStream", "WebAssembly"])
def test_a_browser_that_is_too_old_is_told_so_and_offered_no_retry(page, server, feature):
    page.add_init_script(f"delete window.{feature}")
    page.goto(server.url)
    expect(page.get_by_role("alert")).to_contain_text("iOS 16.4, Safari 16.4, Chrome 112")
    expect(page.get_by_role("cell", name="Rain")).to_be_visible()
    expect(page.get_by_role("button", name="Try again")).to_have_count(0)
    expect(page.locator("button[data-roll]")).to_be_hidden()
    assert not any(path.endswith(".bin") for path, _ in server.sent)


def test_a_custom_domain_on_plain_http_is_pointed_to_https(new_phone, server):
    page = new_phone(proxy={"server": f"127.0.0.1:{server.port}"})
    page.goto("http://rules.test/repo/road/")
    expect_offline(page, "unavailable")
    page.locator(".rb-offline-notice", has_text="its https address").get_by_role("button", name="More").tap()
    expect(page.locator("dialog").get_by_role("link")).to_have_attribute("href", "https://rules.test/repo/road/")
    expect(page.locator("body")).not_to_contain_text("laptop")


def test_a_site_opened_from_disk_says_that_it_must_be_packed(page, site):
    page.add_init_script("onerror = (message) => message.includes('Network error')")
    page.goto((site / "index.html").as_uri())
    expect(page.locator(".rb-engine [role=alert]")).to_contain_text("rollbook pack")
    expect(page.get_by_role("button", name="Try again")).to_have_count(0)


def test_with_no_service_worker_rolls_work_and_the_page_says_that_it_is_not_saved(page, server):
    page.add_init_script("delete Navigator.prototype.serviceWorker")
    page.goto(server.url + "road/")
    assert "A tinker" in roll(page)
    expect_offline(page, "unavailable")
    page.get_by_role("button", name="Not saved for offline use").tap()
    expect(page.locator("dialog")).to_contain_text("This browser will not save sites")


def test_saving_does_not_fetch_the_runtime_again(page, server):
    """Not in WebKit, whose automated sessions have no HTTP cache."""
    visit(page, server.url)
    runtime = Counter(
        path for path, _ in server.sent if path.startswith("rollbook/") and path.endswith((".bin", ".js"))
    )
    assert set(runtime.values()) == {1}


def test_chromium_finds_it_installable_under_the_books_name(playwright, server, tmp_path):
    # A browser context is a private window, where nothing can be installed.
    with playwright.chromium.launch_persistent_context(tmp_path, **launch_options(), args=TEST_FLAGS) as profile:
        visit(profile.pages[0], server.url + "road/")
        devtools = profile.new_cdp_session(profile.pages[0])
        manifest = devtools.send("Page.getAppManifest")["manifest"]
        assert (manifest["name"], manifest["startUrl"]) == ("Book", server.url)
        assert devtools.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}


def test_an_iphone_is_told_of_the_home_screen_until_it_has_heard(new_phone, server):
    page = new_phone(user_agent=IPHONE)
    visit(page, server.url)
    page.get_by_role("button", name="How").tap()
    expect(page.locator("dialog")).to_contain_text("Add to Home Screen")
    expect(page.locator("dialog")).to_contain_text("To carry one over")
    page.get_by_role("button", name="Close").tap()
    page.get_by_role("button", name="Dismiss").tap()
    page.reload()
    engine_ready(page)
    expect(page.locator(".rb-offline-notice")).to_have_count(0)
