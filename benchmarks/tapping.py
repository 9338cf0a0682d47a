"""How soon a tap is answered, in Chromium at a phone's size.

The page is the same Markdown on both sides. The peer's is built by plain Material, and rolls with
@dice-roller/rpg-dice-roller, minified and loaded as early as our own script is. A tap is timed from the lifting
of the finger, until the frame that holds the answer has been drawn.
"""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.measuring import Figure, medians
from benchmarks.startup import SLOW_LATENCY, SLOW_RATE
from site_hooks.book import build_book
from site_hooks.enhancing.runtime.deno import deno
from tests.browser.chromium import PHONE, engine_ready, launch_options
from tests.browser.rolling import BETWEEN_TAPS, FINAL
from tests.browser.server import Server

PEER = "rpg-dice-roller"
PEER_SCRIPT = """
import { DiceRoll } from "npm:@dice-roller/rpg-dice-roller@5.5.1";
(function mount() {
  if (!document.getElementById("__config")) return setTimeout(mount);
  for (const table of document.querySelectorAll("article table")) {
    const button = Object.assign(document.createElement("button"), { textContent: "Roll 2d6" });
    button.dataset.roll = "";
    button.onclick = () => table.rows[new DiceRoll("2d6").total - 1].setAttribute("aria-current", "true");
    table.after(button);
  }
})();
"""

WATCH = """
window.drawn = (selector) => new Promise((resolve, reject) => {
  setTimeout(() => reject(new Error(`never saw ${selector}`)), 30_000);
  const watcher = new MutationObserver(() => {
    if (!document.querySelector(selector)) return;
    watcher.disconnect();
    requestAnimationFrame(() => scheduler.postTask(() => resolve(performance.now()), { priority: "user-blocking" }));
  });
  watcher.observe(document, { subtree: true, attributeFilter: ["aria-current", "aria-busy", "data-at"] });
});
addEventListener("click", (event) => window.tappedAt = event.timeStamp, true);
"""
LIT = "article [aria-current=true]"
TAP_AT_ONCE = f"""
window.firstResult = drawn("{LIT}");
(function tap() {{
  const button = document.querySelector("[data-roll]");
  if (button?.checkVisibility({{ visibilityProperty: true }})) button.click();
  else requestAnimationFrame(tap);
}})();
"""
QUICK_FINGER = 50
"""Milliseconds on the glass."""
FIND = """async (title) => {
  const field = document.activeElement, start = performance.now();
  field.value = title;
  field.dispatchEvent(new Event("input"));
  while (document.querySelector(".rb-found a")?.textContent !== title) {
    if (performance.now() > start + 30_000) throw new Error(`never found ${title}`);
    await new Promise(requestAnimationFrame);
  }
  return performance.now() - start;
}"""
MIDDLE = """(button) => {
  const { x, y, width, height } = document.querySelector(button).getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}"""
SCROLL = """async () => {
  const frames = [];
  for (let last = await new Promise(requestAnimationFrame); frames.length < 300;) {
    scrollBy(0, 120);
    const now = await new Promise(requestAnimationFrame);
    frames.push(now - last);
    last = now;
  }
  return frames;
}"""


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = Path(scratch)
        (folder / "docs").mkdir()
        (folder / "docs/index.md").write_text(tables(6))
        (folder / "docs/long.md").write_text(tables(200))
        (folder / "docs/huge.md").write_text(tables(2000))
        sites = build_book(folder / "docs", folder / "ours"), build_peer(folder)
        with (
            playwright.chromium.launch(**launch_options()) as browser,
            Server(sites[0]) as ours,
            Server(sites[1]) as peer,
        ):
            yield from warm(browser, ours, peer)
            yield from first_visit(browser, ours, peer)


def tables(count: int) -> str:
    """A page on which each of the first two tables leads to the next, and every row holds dice."""
    lines = ["# Roads"]
    for number in range(count):
        onward = f" Then roll on [Road {number + 1}](#road-{number + 1})." if number < 2 else ""
        lines += [f"\n## Road {number}\n\n| 2d6 | On the road |\n|---|---|"]
        lines += [f"| {total} | **Meeting {number}.{total}.** 2d4 carters pass.{onward} |" for total in range(2, 13)]
    return "\n".join(lines)


def build_peer(folder: Path) -> Path:
    (folder / "mkdocs.yml").write_text(json.dumps({"site_name": "Plain", "theme": {"name": "material", "font": False}}))
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "--quiet"], cwd=folder, check=True, capture_output=True)
    site, script = folder / "site", folder / "peer.js"
    script.write_text(PEER_SCRIPT)
    alone = ("--no-config", "--no-lock", "--external=crypto")
    deno(
        "bundle", *alone, str(script), "--platform=browser", "--format=iife", "--minify", f"--output={site / 'peer.js'}"
    )
    home = site / "index.html"
    home.write_bytes(home.read_bytes().replace(b"</head>", b'<script async src="peer.js"></script></head>'))
    return site


@contextmanager
def phone(browser: Browser, slowed: int = 1) -> Iterator[Page]:
    with browser.new_context(**PHONE) as context:
        page = context.new_page()
        page.add_init_script(WATCH)
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowed})
        yield page


def tap_until(page: Page, selector: str, button: str = "[data-roll]") -> float:
    point = page.evaluate(MIDDLE, button)
    page.evaluate("(selector) => { window.answered = drawn(selector) }", selector)
    screen = page.context.new_cdp_session(page)
    screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [point]})
    time.sleep(QUICK_FINGER / 1000)
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    return float(page.evaluate("async () => await answered - tappedAt"))


def chain(page: Page) -> float:
    """The first table's tap, until its whole chain is drawn."""
    page.wait_for_timeout(BETWEEN_TAPS)
    return tap_until(page, FINAL)


def first_visit(browser: Browser, ours: Server, peer: Server) -> Iterator[Figure]:
    def first_result(server: Server) -> float:
        with phone(browser, slowed=4) as page:
            page.add_init_script(WATCH + TAP_AT_ONCE)
            page.goto(server.url, wait_until="commit")
            return float(page.evaluate("firstResult"))

    def early_tap() -> float:
        with phone(browser, slowed=4) as page:
            page.goto(ours.url)
            # Time to read the heading.
            page.wait_for_timeout(1000)
            took = tap_until(page, LIT)
            if page.get_attribute("html", "data-engine") != "loading":
                raise RuntimeError("the engine was no longer loading, so this was no early tap")
            return took

    for server in (ours, peer):
        server.rate, server.latency = SLOW_RATE, SLOW_LATENCY
    [took] = medians(early_tap)
    yield Figure("Tap to lit row while the engine loads, 1.6 Mbit/s, CPU slowed 4x", took, "ms", goal=50)
    mine, theirs = zip(*((first_result(ours), first_result(peer)) for _ in range(7)), strict=True)
    slowest = "Link to first result, the same visit: our slowest of 7 runs, and the peer's median"
    yield Figure(slowest, max(mine), "ms", PEER, statistics.median(theirs), 1 / 3)


def tray_and_find(page: Page, count: int) -> Iterator[Figure]:
    def tray() -> float:
        page.wait_for_timeout(BETWEEN_TAPS)
        return tap_until(page, f"dialog {FINAL}", "dialog .rb-button--main")

    # Finding a button by its role takes Playwright too long among so many.
    page.tap(".rb-bar [data-icon=dice]")
    page.locator("dialog input").fill("8d6kh3+2")
    [took] = medians(tray, rounds=11)
    yield Figure(f"Tap to paint in the tray, over {count:,} tables", took, "ms", goal=16)
    page.go_back()
    page.tap(".rb-bar [data-icon=find]")
    took = statistics.median(page.evaluate(FIND, f"Road {number}") for number in range(1, 6))
    yield Figure(f"Typing to a table in Find, over {count:,} tables", took, "ms")


def warm(browser: Browser, ours: Server, peer: Server) -> Iterator[Figure]:
    def slow_frame(server: Server) -> float:
        with phone(browser, slowed=4) as page:
            page.goto(server.url + "long/")
            page.wait_for_timeout(5000)
            return float(statistics.quantiles(page.evaluate(SCROLL), n=20)[-1])

    with phone(browser) as page:
        for path, count in [("", 6), ("long/", 200), ("huge/", 2000)]:
            page.goto(ours.url + path)
            engine_ready(page)
            page.wait_for_timeout(3000)
            [took] = medians(lambda: chain(page), rounds=21)
            yield Figure(f"Tap to paint, a chain of three tables, on a page with {count:,} tables", took, "ms", goal=16)
            yield from tray_and_find(page, count)
    mine, theirs = medians(lambda: slow_frame(ours), lambda: slow_frame(peer), rounds=3)
    yield Figure("Scrolling 200 tables, CPU slowed 4x: 95th percentile frame", mine, "ms", "plain Material", theirs)
