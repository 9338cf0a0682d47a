"""How soon the engine is ready, beside stock Pyodide in a worker, in Chromium.

Both sides are the five rulebooks' home page. The peer's is built by plain Material, and starts stock Pyodide with no
code of ours. Times run from the start of navigation, so both include the page's own loading. It takes some minutes.
"""

import json
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import BrowserContext, BrowserType, Page, sync_playwright

from benchmarks.measuring import Figure, medians
from site_hooks.book import build_book
from site_hooks.enhancing.runtime import RULEBOOKS
from site_hooks.enhancing.runtime.deno import stock_pyodide
from tests.browser.chromium import PHONE, engine_ready, launch_options
from tests.browser.server import Server

SLOW_RATE = 1_600_000 / 8
SLOW_LATENCY = 0.15
STOCK = "stock Pyodide"

STOCK_WORKER = "import {loadPyodide} from './pyodide.mjs'; (await loadPyodide()).runPython('1'); postMessage('ready')"
STOCK_START = """<script>
new Worker("pyodide/worker.js", {type: "module"}).onmessage = () => document.documentElement.dataset.engine = "ready"
</script></head>"""

NOTE_READY = """window.readyAt = new Promise((resolve, reject) => {
  setTimeout(() => reject(new Error("the engine never got ready")), 90_000);
  new MutationObserver(() => document.documentElement.dataset.engine === "ready" && resolve(performance.now()))
    .observe(document, {subtree: true, attributeFilter: ["data-engine"]});
})"""
FIRST_PAINT = "performance.getEntriesByName('first-contentful-paint')[0]?.startTime"

# A second apart by their timestamps, or they would be taken for double taps. Painting them all would take minutes.
TAP = """async (count) => {
  const button = document.querySelector("button[data-roll]");
  document.body.style.display = "none";
  while (count--) {
    const rolled = new Promise((resolve) => document.addEventListener("rollbook:rolled", resolve, {once: true}));
    const tap = new MouseEvent("click", {bubbles: true});
    button.dispatchEvent(Object.defineProperty(tap, "timeStamp", {value: window.clock = (window.clock ?? 0) + 1000}));
    await rolled;
  }
}"""
MEMORY = "[python.runPython('import gc; gc.collect(); len(gc.get_objects())'), python._module.HEAP8.length]"


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        ours = build_book(RULEBOOKS, Path(folder, "ours"))
        plain = build_plain(Path(folder))
        with Server(ours) as rollbook, Server(plain) as peer:
            for server in (rollbook, peer):
                # As GitHub Pages does.
                server.cache_control = "max-age=600"
            visits = Visits(playwright.chromium, rollbook), Visits(playwright.chromium, peer, "stock.html")
            yield from starts(*visits)
            yield from slow_link(visits[0], Visits(playwright.chromium, peer))
            yield from memory(visits[0])


def build_plain(folder: Path) -> Path:
    config = {"site_name": "Plain", "docs_dir": str(RULEBOOKS / "docs"), "theme": {"name": "material", "font": False}}
    (folder / "mkdocs.yml").write_text(json.dumps(config))
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "--quiet"], cwd=folder, check=True, capture_output=True)
    site = folder / "site"
    shutil.copytree(stock_pyodide(), site / "pyodide")
    (site / "pyodide/worker.js").write_text(STOCK_WORKER)
    (site / "stock.html").write_bytes((site / "index.html").read_bytes().replace(b"</head>", STOCK_START.encode()))
    return site


class Visits:
    """Visits to one page, each from a browser profile on disk, as a phone's is."""

    def __init__(self, chromium: BrowserType, server: Server, path: str = "") -> None:
        self.chromium = chromium
        self.server = server
        self.url = server.url + path

    @contextmanager
    def browser(self, profile: str) -> Iterator[BrowserContext]:
        with self.chromium.launch_persistent_context(profile, **launch_options(), **PHONE) as browser:
            browser.add_init_script(NOTE_READY)
            # Let the browser finish its own start.
            browser.pages[0].wait_for_timeout(1500)
            yield browser

    @contextmanager
    def fresh_page(self) -> Iterator[Page]:
        with TemporaryDirectory() as profile, self.browser(profile) as browser:
            self.server.sent.clear()
            yield browser.pages[0]

    def ready_at(self, page: Page) -> float:
        page.goto(self.url, wait_until="commit")
        # Not by Playwright's own waiting, which polls on the cores that are being measured.
        return float(page.evaluate("readyAt"))

    def first(self) -> float:
        with self.fresh_page() as page:
            return self.ready_at(page)

    def megabytes(self) -> float:
        # With no service worker, whose saving of other pages begins as the engine gets ready.
        with self.fresh_page() as page:
            page.add_init_script("delete Navigator.prototype.serviceWorker")
            self.ready_at(page)
            return sum(size for _, size in self.server.sent) / 1e6

    def again(self, browser: BrowserContext) -> float:
        with browser.new_page() as page:
            # Opening a tab starts processes, which is no part of either side's work.
            page.wait_for_timeout(1000)
            took = self.ready_at(page)
            # Time for each side to save what it will: compiled code, pages, a snapshot.
            page.wait_for_timeout(3000)
            return took

    def after_restart(self, profile: str) -> float:
        with self.browser(profile) as browser:
            return self.again(browser)

    def first_paint(self) -> float:
        with self.fresh_page() as page:
            page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
            page.goto(self.url, wait_until="commit")
            return float(page.wait_for_function(FIRST_PAINT).json_value())


def starts(ours: Visits, stock: Visits) -> Iterator[Figure]:
    def beside(what: str, unit: str, goal: float, *trials: Callable[[], float], rounds: int = 7) -> Figure:
        mine, theirs = medians(*trials, rounds=rounds)
        return Figure(what, mine, unit, STOCK, theirs, goal)

    yield beside("Bytes until the engine is ready", "MB", 0.8, ours.megabytes, stock.megabytes, rounds=1)
    yield beside("Engine ready, empty cache", "ms", 1 / 2.5, ours.first, stock.first)
    with TemporaryDirectory() as mine, TemporaryDirectory() as theirs:
        with ours.browser(mine) as one, stock.browser(theirs) as other:
            trials = lambda: ours.again(one), lambda: stock.again(other)
            medians(*trials, rounds=2)
            yield beside("Engine ready, return visit", "ms", 1 / 4, *trials)
        trials = lambda: ours.after_restart(mine), lambda: stock.after_restart(theirs)
        yield beside("Engine ready, return visit after a browser restart", "ms", 1 / 4, *trials)


def slow_link(ours: Visits, plain: Visits) -> Iterator[Figure]:
    megabytes = ours.megabytes()
    for server in (ours.server, plain.server):
        server.rate, server.latency = SLOW_RATE, SLOW_LATENCY
    mine, theirs = medians(ours.first_paint, plain.first_paint, rounds=5)
    yield Figure("First paint at 1.6 Mbit/s, CPU slowed 4x", mine, "ms", "plain Material", theirs, 1.25)
    least = megabytes * 1e6 / SLOW_RATE
    yield Figure("Engine ready at 1.6 Mbit/s", ours.first() / 1000, "s", "its bytes at that rate", least, 1.15)
    ours.server.rate, ours.server.latency = None, 0


def memory(ours: Visits) -> Iterator[Figure]:
    with ours.fresh_page() as page:
        page.goto(ours.url + "town-phase/events/")
        engine_ready(page)
        worker = next(worker for worker in page.workers if "/rollbook/" in worker.url)
        page.evaluate(TAP, 10)
        early, _ = worker.evaluate(MEMORY)
        page.evaluate(TAP, 9990)
        late, heap = worker.evaluate(MEMORY)
    yield Figure("Engine memory after 10,000 taps", heap / 1e6, "MB", goal=64)
    yield Figure("Python objects after 10,000 taps", late, "objects", "after 10", early, 1.01)
