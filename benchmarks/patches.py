"""What each patch to Pyodide and to Material gains: the five rulebooks with it, beside the same site without it.

A patch that gains under a tenth is not worth keeping. docs/manual/runtime.md lists them.
"""

import json
import shutil
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import BrowserContext, BrowserType, sync_playwright

from benchmarks.measuring import Figure, medians
from benchmarks.startup import Visits
from benchmarks.tapping import chain, phone, tables
from site_hooks.book import build_book
from site_hooks.enhancing import offline
from site_hooks.enhancing.head import settings_of
from site_hooks.enhancing.runtime import RULEBOOKS
from site_hooks.enhancing.runtime.assets import ASSETS
from site_hooks.enhancing.runtime.deno import deno, stock_pyodide
from site_hooks.enhancing.runtime.imports import Library
from site_hooks.enhancing.runtime.stages import library_of
from tests.browser.chromium import engine_ready, launch_options
from tests.browser.server import Server

WORTH_KEEPING = 0.9
ROUNDS = 9

# Assigning to the method then does nothing.
FREEZE = "{ const own = %s.prototype.%s; Object.defineProperty(%s.prototype, '%s', { get: () => own, set() {} }) }"
FORGET_SNAPSHOT = "localStorage.clear()"
STOCK_MODULES = """import { loadPyodide } from "pyodide";
console.log((await loadPyodide()).runPython(
  "import sys; ' '.join(getattr(module, '__file__', None) or '' for module in list(sys.modules.values()))"))"""
NEXT_PAGE = """() => {
  sessionStorage.left = Date.now();
  document.querySelector("article a[href*='town-phase/']").click();
}"""
ARRIVED = """location.pathname.includes("town-phase") && document.documentElement.dataset.engine === "ready"
  && document.title.includes(" - ") && Date.now() - sessionStorage.left"""


def measure() -> list[Figure]:
    with TemporaryDirectory() as scratch, sync_playwright() as playwright, ExitStack() as stack:
        folder = Path(scratch)
        site = build_book(RULEBOOKS, folder / "site")
        variants = {
            "": site,
            "the trimmed script": with_file(site, "pyodide.*.js", (stock_pyodide() / "pyodide.asm.mjs").read_bytes()),
            "the stub modules": with_file(site, "library.*.bin", library_without_stubs()),
        }
        servers = {name: stack.enter_context(Server(variant)) for name, variant in variants.items()}
        for server in servers.values():
            server.cache_control = "max-age=600"
        chromium = playwright.chromium
        return [*first_visits(chromium, servers), *return_visits(chromium, servers, folder), *taps(chromium, folder)]


def with_file(site: Path, pattern: str, content: bytes) -> Path:
    copy = Path(shutil.copytree(site, site.with_name(pattern.partition(".")[0])))
    next(copy.glob(f"rollbook/{pattern}")).write_bytes(content)
    settings = settings_of(copy)
    offline.finish(copy, settings["id"], settings["title"])
    return copy


def library_without_stubs() -> bytes:
    """The packed library, and all that stock Pyodide imports as it starts."""
    prefix = "/lib/python314.zip/"
    stock = {file.removeprefix(prefix) for file in deno("eval", STOCK_MODULES).decode().split() if prefix in file}
    packed = Library.read(ASSETS).paths(json.loads((ASSETS / "packed.json").read_bytes()))
    return library_of(sorted({*stock, *packed}), {})


def compared(what: str, unit: str, names: list[str], values: list[float]) -> Iterator[Figure]:
    """The first of each list is the site as it is."""
    for name, value in zip(names[1:], values[1:], strict=True):
        yield Figure(what, values[0], unit, f"without {name}", value, WORTH_KEEPING)


def first_visits(chromium: BrowserType, servers: dict[str, Server]) -> Iterator[Figure]:
    visits = [Visits(chromium, server) for server in servers.values()]
    times = medians(*(each.first for each in visits), rounds=ROUNDS)
    yield from compared("Engine ready, empty cache", "ms", [*servers], times)


def return_visits(chromium: BrowserType, servers: dict[str, Server], folder: Path) -> Iterator[Figure]:
    ours = Visits(chromium, servers[""])
    variants = {
        "": (ours, ""),
        "the trimmed script": (Visits(chromium, servers["the trimmed script"]), ""),
        "the snapshot": (ours, FORGET_SNAPSHOT),
        "the delayed search index": (ours, FREEZE % (("XMLHttpRequest", "open") * 2)),
        "the relocated sitemap": (ours, FREEZE % (("DOMParser", "parseFromString") * 2)),
    }
    with ExitStack() as stack:
        browsers = {}
        for name, (visits, script) in variants.items():
            browsers[name] = stack.enter_context(visits.browser(str(folder / f"profile {name}")))
            browsers[name].add_init_script(script)
        *names, sitemap = variants
        trials = [partial(variants[name][0].again, browsers[name]) for name in names]
        medians(*trials, rounds=2)
        yield from compared("Engine ready, return visit", "ms", names, medians(*trials, rounds=ROUNDS))
        trials = [partial(next_page, ours, browsers[name]) for name in ("", sitemap)]
        yield from compared("Engine ready on the next page", "ms", ["", sitemap], medians(*trials, rounds=5))


def next_page(visits: Visits, browser: BrowserContext) -> float:
    with browser.new_page() as page:
        visits.ready_at(page)
        page.wait_for_timeout(2000)
        page.evaluate(NEXT_PAGE)
        return float(page.wait_for_function(ARRIVED).json_value())


def taps(chromium: BrowserType, folder: Path) -> Iterator[Figure]:
    (book := folder / "long").mkdir()
    (book / "index.md").write_text(tables(2000))
    variants = {"": "", "the unwatched contents": FREEZE % (("IntersectionObserver", "observe") * 2)}
    with ExitStack() as stack:
        server = stack.enter_context(Server(build_book(book, folder / "long-site")))
        browser = stack.enter_context(chromium.launch(**launch_options()))
        pages = [stack.enter_context(phone(browser)) for _ in variants]
        for page, script in zip(pages, variants.values(), strict=True):
            page.add_init_script(script)
            page.goto(server.url, wait_until="commit")
            engine_ready(page)
            page.wait_for_load_state(timeout=120_000)
        times = medians(*(partial(chain, page) for page in pages), rounds=21)
        yield from compared("Tap to paint among 2,000 tables", "ms", [*variants], times)
