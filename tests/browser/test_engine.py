"""The worker's life: starting slowly, failing, being killed, and outliving pages."""

import pytest
from playwright.sync_api import expect

from tests.browser.books import ROAD, TWO_PAGES
from tests.browser.chromium import engine_ready, engine_workers
from tests.browser.rolling import FINAL, hear_rolls, open_page, roll
from tests.browser.waiting import wait_until

pytestmark = pytest.mark.cold_start

WASM = "rollbook/pyodide.*.bin"
# Python asks for random bytes as it starts and as it rolls, so the error passes through it as a real trap does.
TRAP = """const realRandom = crypto.getRandomValues.bind(crypto);
crypto.getRandomValues = (bytes) => {
  if (self.trapping) throw new WebAssembly.RuntimeError("Out of bounds memory access");
  return realRandom(bytes);
};
"""


@pytest.fixture(scope="module")
def site(build):
    return build(TWO_PAGES)


@pytest.fixture
def page(new_phone):
    # So that the server sees every request.
    return new_phone(service_workers="block")


def state(page):
    return expect(page.locator("html"))


def run_first_in_workers(page, next_script):
    def rewrite(route):
        worker = route.fetch()
        route.fulfill(response=worker, body=next_script() + worker.text())

    page.route("**/worker.*.js", rewrite)


@pytest.mark.parametrize("path", ["/", "/repo/"])
def test_python_outlives_page_changes_and_a_tap_rolls_once(page, serve, site, path):
    workers, rolls = engine_workers(page), hear_rolls(page)
    open_page(page, serve(site, path).url)
    page.get_by_role("article").get_by_role("link", name="the road").tap()
    expect(roll(page.get_by_role("button", name="Roll 1d1000000"))).to_contain_text("A tinker")
    page.go_back()
    roll(page.get_by_role("button", name="Roll 1d6"))
    assert len(workers) == 1
    assert [result["dice"] for (result,) in rolls] == ["1d1000000", "1d6"]


def test_a_slow_start_shows_progress_and_is_left_to_finish(page, server):
    rolls = hear_rolls(page)
    page.clock.install()
    server.rate = 1_000_000
    page.goto(server.url + "road/")
    page.get_by_role("button", name="Roll 1d1000000").tap()
    # Far more time passes than a stall is given, but bytes keep coming.
    for percent in range(10, 70, 10):
        page.wait_for_function(f"document.querySelector('.rb-engine progress').value >= {percent}")
        page.clock.fast_forward(5000)
        assert page.locator("html").get_attribute("data-engine") == "loading"
    expect(page.locator(FINAL)).to_contain_text("A tinker")
    assert len(rolls) == 1
    expect(page.get_by_role("progressbar")).to_have_count(0)
    runtime = [path for path, _ in server.sent if path.startswith("rollbook/")]
    assert len(runtime) == len(set(runtime))


@pytest.mark.parametrize("file", ["worker.*.js", "pyodide.*.js", "pyodide.*.bin", "library.*", "engine.*", "book.*"])
def test_a_failed_start_offers_a_retry_and_keeps_the_tap(page, server, file):
    rolls = hear_rolls(page)
    server.failing = [f"rollbook/{file}"]
    page.goto(server.url + "road/")
    page.get_by_role("button", name="Roll 1d1000000").tap()
    state(page).to_have_attribute("data-engine", "failed")
    expect(page.locator(".rb-engine [role=alert]")).to_contain_text("could not load")
    expect(page.get_by_role("cell", name="A tinker")).to_be_visible()
    server.failing = []
    page.get_by_role("button", name="Try again").tap()
    expect(page.locator(FINAL)).to_contain_text("A tinker")
    assert len(rolls) == 1


@pytest.mark.parametrize("retry", [True, False])
def test_a_stalled_start_says_so_and_can_be_retried_or_waited_for(page, server, retry):
    workers = engine_workers(page)
    page.clock.install()
    server.stalling = [WASM]
    page.goto(server.url)
    page.wait_for_function("document.querySelector('.rb-engine progress')?.value > 50")
    alert = page.locator(".rb-engine [role=alert]")
    wait_until(alert.is_visible, pause=lambda: (page.wait_for_timeout(300), page.clock.fast_forward(13_000)))
    expect(alert).to_contain_text("stopped loading")
    if retry:
        page.get_by_role("button", name="Try again").tap()
    server.stalling = []
    engine_ready(page)
    assert len(workers) == 1 + retry


def test_a_slow_processor_is_not_taken_for_a_stalled_connection(page, server):
    run_first_in_workers(page, lambda: "WebAssembly.instantiate = () => new Promise(() => {});")
    page.clock.install()
    page.goto(server.url)
    expect(page.locator(".rb-engine")).to_contain_text("Starting the dice")
    page.clock.fast_forward(20_000)
    assert page.locator("html").get_attribute("data-engine") == "loading"
    page.clock.fast_forward(41_000)
    expect(page.get_by_role("button", name="Try again")).to_be_visible()


def test_a_cut_download_fails_and_goes_on_when_the_network_returns(page, server):
    server.stalling = [WASM]
    page.goto(server.url)
    page.wait_for_function("document.querySelector('.rb-engine progress')?.value > 50")
    page.context.set_offline(True)
    server.stop()
    state(page).to_have_attribute("data-engine", "failed")
    server.start()
    page.context.set_offline(False)
    engine_ready(page)


def test_a_killed_worker_is_replaced_and_loses_no_tap(page, server):
    workers, rolls = engine_workers(page), hear_rolls(page)
    open_page(page, server.url + "road/")
    with workers[0].expect_event("close"):
        workers[0].evaluate("setTimeout(close)")
    expect(roll(page.get_by_role("button", name="Roll 1d1000000"))).to_contain_text("A tinker")
    assert (len(workers), len(rolls)) == (2, 1)


def trap(page, starts):
    """Let workers be made to trap, and have the first `starts` of them do so from the start."""
    flags = iter(["self.trapping = true;"] * starts)
    run_first_in_workers(page, lambda: next(flags, "") + TRAP)


def test_a_start_that_traps_once_is_made_again_unasked(page, server):
    workers = engine_workers(page)
    trap(page, starts=1)
    open_page(page, server.url)
    assert len(workers) == 2


def test_a_start_that_traps_twice_says_so(page, server):
    workers = engine_workers(page)
    trap(page, starts=2)
    page.goto(server.url)
    expect(page.locator(".rb-engine")).to_contain_text("RuntimeError")
    assert len(workers) == 2


def test_a_tap_that_traps_is_answered_by_the_next_worker_each_time(page, server):
    workers, rolls = engine_workers(page), hear_rolls(page)
    trap(page, starts=0)
    open_page(page, server.url + "road/")
    for count in (1, 2):
        workers[-1].evaluate("self.trapping = true")
        page.get_by_role("button", name="Roll 1d1000000").first.tap()
        wait_until(lambda count=count: len(rolls) == count, pause=lambda: page.wait_for_timeout(50))
    assert len(workers) == 3


def test_a_page_of_a_newer_version_gets_its_own_tables(page, server, build):
    open_page(page, server.url)
    server.folder = build(TWO_PAGES | {"road.md": ROAD.replace("tinker", "pedlar")})
    with page.expect_event("load"):
        page.get_by_role("article").get_by_role("link", name="the road").tap()
    expect(roll(page.get_by_role("button", name="Roll 1d1000000"))).to_contain_text("A pedlar")


def test_the_search_index_waits_for_the_engine_unless_the_reader_searches(page, server):
    server.stalling = [WASM]
    page.goto(server.url)
    page.wait_for_function("document.querySelector('.rb-engine progress')?.value > 50")
    assert "search/search_index.json" not in dict(server.sent)
    page.get_by_role("button", name="Find").tap()
    page.keyboard.type("tinker")
    expect(page.locator(".md-search-result__list")).to_contain_text("tinker")
    state(page).not_to_have_attribute("data-engine", "ready")
