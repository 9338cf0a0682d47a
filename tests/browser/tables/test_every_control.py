"""The repository's own site, and a new book, from end to end."""

import subprocess
import sys
from collections import Counter

import pytest
from playwright.sync_api import expect

from pyengine.data import is_sure
from pyengine.tables import Book
from site_hooks.book import build_book, read_book
from site_hooks.enhancing.controls import has_buttons
from tests.browser.conftest import ROOT
from tests.browser.rolling import open_page, roll, roll_everything


def test_every_control_on_every_page_rolls_and_lights_the_row_of_its_faces(page, server):
    reading, data = read_book(ROOT)
    book, counts, faults = Book(data), Counter(), []
    for each in reading.pages.values():
        rolled, wrong = roll_everything(page, server.url + each.url, book)
        counts += rolled
        faults += wrong
    assert faults == []
    tables = [found.table for each in reading.pages.values() for found in each.tables if has_buttons(found)]
    buttons = [roller for table in tables for roller in table["rollers"] if not roller.get("variant")]
    assert counts["rollers"] + counts["random rows"] == len(buttons)
    assert counts["dice in prose"]


def test_two_fresh_profiles_do_not_roll_alike(new_phone, server):
    def faces():
        page = new_phone()
        open_page(page, server.url)
        page.get_by_role("button", name="Dice", exact=True).tap()
        page.get_by_label("Dice to roll").fill("20d20")
        return roll(page.locator("dialog").get_by_role("button", name="Roll", exact=True)).get_attribute("data-faces")

    first, second = faces(), faces()
    assert first.count(",") == 19
    assert first != second


@pytest.fixture(params=["rulebooks", "new"])
def book(request, tmp_path):
    """A book's folder and its site."""
    if request.param == "rulebooks":
        return ROOT, request.getfixturevalue("site")
    subprocess.run(
        [sys.executable, "-c", "from site_hooks.commands.cli import main; main()", "new", tmp_path / "book"], check=True
    )
    return tmp_path / "book", build_book(tmp_path / "book", tmp_path / "site")


def test_changing_page_does_not_restart_python(page, serve, book):
    folder, site = book
    reading, _ = read_book(folder)
    rolled = ((each, found.table) for each in reversed(reading.pages.values()) for found in each.tables)
    target, id = next(
        (each, table["id"])
        for each, table in rolled
        if is_sure(table["rollers"][0]) and table["rollers"][0]["dice"] != "1"
    )
    start = next(each for each in reading.pages.values() if each is not target)
    server, pythons = serve(site), []
    page.on("worker", lambda worker: "search" in worker.url or pythons.append(worker))
    open_page(page, server.url + start.url)

    page.locator("a[href]").evaluate_all(
        "(links, to) => links.find((link) => link.href === to).click()", server.url + target.url
    )
    table = page.locator(f'[data-roll-table="{id}"]')
    roll(table.locator("[data-roll], [data-random-row]").first)
    expect(table.locator("[aria-current=true]").first).to_be_visible()
    assert len(pythons) == 1
