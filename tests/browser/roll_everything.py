"""Rolls every button of a book in Chromium, and checks each lit row against the engine's for the same faces.

python -m tests.browser.roll_everything BOOK...
"""

import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

from pyengine.tables import Book
from site_hooks.book import build_book, read_book
from tests.browser.chromium import PHONE, launch_options
from tests.browser.rolling import roll_everything
from tests.browser.server import Server


def roll_book(browser: Browser, path: str) -> bool:
    reading, data = read_book(path)
    book, counts, faults = Book(data), Counter[str](), []
    with TemporaryDirectory() as out, Server(build_book(path, Path(out, "site"))) as server:
        page = browser.new_page(**PHONE, service_workers="block")
        page.on("pageerror", lambda error: faults.append(f"{page.url}: {error}"))
        for each in reading.pages.values():
            rolled, wrong = roll_everything(page, server.url + each.url, book)
            counts += rolled
            faults += wrong
        page.close()
    print(*faults, f"{path}: {len(faults)} wrong of", sep="\n", end=" ")
    print(", ".join(f"{count} {kind}" for kind, count in counts.items()), flush=True)
    return not faults


if __name__ == "__main__":
    with sync_playwright() as playwright, playwright.chromium.launch(**launch_options()) as chromium:
        passed = [roll_book(chromium, path) for path in sys.argv[1:] or ["."]]
    sys.exit(not all(passed))
