"""The five rulebooks as a zip: the time to make it, its size, and how soon it rolls from a folder."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

from benchmarks.measuring import Figure, medians, timed
from benchmarks.startup import NOTE_READY
from site_hooks.book import build_book, pack_book
from site_hooks.enhancing.runtime import RULEBOOKS
from tests.browser.chromium import PHONE, launch_options
from tests.browser.server import Server


def until_ready(browser: Browser, url: str) -> float:
    with browser.new_context(**PHONE) as context:
        page = context.new_page()
        page.add_init_script(NOTE_READY)
        page.goto(url)
        return float(page.evaluate("readyAt"))


def measure() -> list[Figure]:
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        packed, site, folder = (Path(scratch, name) for name in ("book.zip", "site", "folder"))
        packing, building = medians(
            timed(lambda: pack_book(RULEBOOKS, packed)), timed(lambda: build_book(RULEBOOKS, site)), rounds=3
        )
        zipped = Path(shutil.make_archive(str(site), "zip", site))
        shutil.unpack_archive(packed, folder)
        with playwright.chromium.launch(**launch_options()) as browser, Server(site) as server:
            home = (folder / "index.html").as_uri()
            opened, served = medians(lambda: until_ready(browser, home), lambda: until_ready(browser, server.url))
        return [
            Figure("Pack the five rulebooks", packing, "ms", "building the site", building),
            Figure("Their zip", packed.stat().st_size / 1e6, "MB", "the site, zipped", zipped.stat().st_size / 1e6),
            Figure("Engine ready, from a folder", opened, "ms", "first visit, on loopback", served),
        ]
