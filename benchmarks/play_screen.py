"""How soon a Play screen is drawn, on a first and on a return visit, and what a step costs with many trackers."""

import statistics
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.measuring import Figure, medians
from benchmarks.playing import TAP
from benchmarks.startup import FIRST_PAINT, SLOW_LATENCY, SLOW_RATE
from site_hooks.book import build_book
from tests.browser.chromium import PHONE, engine_ready, launch_options
from tests.browser.playing import Player
from tests.browser.server import Server
from tests.engine.playing import PROJECT

PLAY, RULES = "town-phase/play/", "town-phase/haggling/"
# The time of the first frame in which the selector matches.
NOTE_DRAWN = """window.drawnAt = new Promise((resolve, reject) => {
  setTimeout(() => reject(new Error("it was never drawn")), 60_000);
  const look = () => document.querySelector(%r) ? resolve(performance.now()) : requestAnimationFrame(look);
  look();
})"""
TRACKERS = "".join(f"| Store {number} | 5 | |\n" for number in range(100))
CROWDED = f"""# Crowded

<!-- play: trackers -->

| Tracker | Starts at | Kind |
|---|---|---|
{TRACKERS}
<!-- play: sheet -->

| Field | Starts at | Kind |
|---|---|---|
| Name | | text |
| Health | 5 | 0-9 |

## March

<!-- play: steps -->

1. `Store 1 += 1`. `for each` `Health -= 1`
2. `choose`
    - Go on.
    - Rest.
"""


def measure(rounds: int = 5) -> list[Figure]:
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        site = build_book(PROJECT, Path(scratch, "site"))
        with playwright.chromium.launch(**launch_options()) as browser, Server(site) as server:
            server.cache_control = "max-age=600"
            again = return_visit(browser, server, rounds)
            return [first_visit(browser, server, rounds), again, crowded_step(browser, Path(scratch), rounds)]


def drawn_at(page: Page, url: str, selector: str) -> float:
    page.add_init_script(NOTE_DRAWN % selector)
    page.goto(url, wait_until="commit")
    return float(page.evaluate("drawnAt"))


def first_visit(browser: Browser, server: Server, rounds: int) -> Figure:
    def visit(path: str, selector: str) -> float:
        with browser.new_page(**PHONE) as page:
            return drawn_at(page, server.url + path, selector)

    server.rate, server.latency = SLOW_RATE, SLOW_LATENCY
    trials = partial(visit, PLAY, "[data-actions] button"), partial(visit, RULES, "[data-rolling] button[data-roll]")
    play, rules = medians(*trials, rounds=rounds)
    return Figure("First visit at 1.6 Mbit/s: a Play page shows its actions", play, "ms", "a rules page", rules, 1.5)


def return_visit(browser: Browser, server: Server, rounds: int) -> Figure:
    with browser.new_context(**PHONE) as phone:

        def visit() -> tuple[float, float]:
            with phone.new_page() as page:
                page.wait_for_timeout(1000)
                drawn = drawn_at(page, server.url + PLAY, "[data-prompt]")
                engine_ready(page)
                return drawn, page.evaluate(FIRST_PAINT)

        with phone.new_page() as first:
            Player(first, server.url + PLAY).tap("Find lodging")
            first.wait_for_selector("html[data-offline=saved]", state="attached", timeout=120_000)
        drawn, paint = map(statistics.median, zip(*(visit() for _ in range(rounds)), strict=True))
    return Figure("Return visit: a saved game's screen is drawn", drawn, "ms", "first paint", paint, 1.2)


def crowded_step(browser: Browser, scratch: Path, rounds: int) -> Figure:
    (book := scratch / "crowded").mkdir()
    (book / "index.md").write_text(CROWDED)
    (book / "game.md").write_text("# Play\n\n<!-- play: book -->\n")
    with Server(build_book(book, scratch / "crowded-site")) as server, browser.new_page(**PHONE) as page:
        player = Player(page, server.url + "game/")
        for name in ("Bo", "Cy", "Di", "Ed", "Flo"):
            player.join(name)
        drawn = statistics.median(page.evaluate(TAP, "March")[0] for _ in range(12 * rounds))
    return Figure("Walkthrough step, tap to paint, 100 trackers and six characters", drawn, "ms", goal=16)
