"""Sites that Hugo, Jekyll and Zensical really built, enhanced and then played under /repo/.

Set ROLLBOOK_CORPUS to a folder of books to try those too.
"""

import os
from collections import Counter
from pathlib import Path
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from site_hooks.book import pack_book, read_book
from site_hooks.commands.cli import main
from site_hooks.enhancing.runtime import RULEBOOKS
from tests.browser.chromium import engine_ready
from tests.browser.playing import Player
from tests.browser.saving import roll, visit
from tests.generators import GENERATORS, sure_rollers, zensical
from tests.hosting import Host
from tests.site.folders import write

MOOR = {
    "index.md": "# Moor\n\nSee the [road](/repo/road/index.html), and lose 1d4 hours.",
    "road/index.md": """# Road

## Meetings

| d2 | Who |
|---|---|
| 1-2 | A tinker with [a find](#finds) |

## Finds

| d2 | Find |
|---|---|
| 1-2 | A kettle |

## A day

<!-- play: steps -->

1. Strike camp.
2. Walk on.
3. Make camp.
""",
}
CORPUS = sorted(filter(Path.is_dir, Path(corpus).iterdir())) if (corpus := os.environ.get("ROLLBOOK_CORPUS")) else []


def enhanced(site):
    assert main(["enhance", str(site)]) == 0
    return site


@pytest.fixture(scope="module", params=GENERATORS)
def generator(request):
    return GENERATORS[request.param]


@pytest.fixture(scope="module")
def moor(generator, tmp_path_factory):
    return enhanced(generator(write(tmp_path_factory.mktemp("moor"), MOOR), tmp_path_factory.mktemp("built")))


@pytest.mark.cold_start
def test_offline_a_table_rolls_and_a_game_resumes(page, serve, moor):
    server = serve(moor)
    visit(page, server.url)
    server.stop()
    page.locator("[data-rb-content]").get_by_role("link", name="road").tap()
    assert "A kettle" in roll(page)
    Player(page, f"{server.url}road/").start("A day").tap("Next step")
    page.goto(server.url)
    expect(Player(page, f"{server.url}road/").screen).to_contain_text("Walk on")


@pytest.mark.cold_start
def test_a_table_answers_before_the_engine_has_come(page, serve, moor):
    server = serve(moor)
    server.stalling = ["*pyodide*"]
    page.goto(f"{server.url}road/")
    page.locator("button[data-roll]").last.tap()
    expect(page.locator("[aria-current=true]", has_text="A kettle")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("data-engine", "loading")


@pytest.mark.cold_start
def test_its_zip_rolls_from_a_folder(page, moor, tmp_path):
    with ZipFile(pack_book(moor, tmp_path / "moor.zip")) as archive:
        archive.extractall(tmp_path / "moor")
    page.goto((tmp_path / "moor/index.html").as_uri())
    page.locator("[data-rb-content]").get_by_role("link", name="road").tap()
    expect(page.locator("h1")).to_contain_text("Road")
    assert "A kettle" in roll(page)


@pytest.mark.cold_start
def test_the_laptop_serves_it(page, moor, tmp_path):
    with Host(moor, tmp_path) as host:
        page.goto(host.url)
        page.locator("[data-rb-content]").get_by_role("link", name="road").tap()
        assert "A kettle" in roll(page)


@pytest.mark.parametrize("book", [RULEBOOKS / "docs", *CORPUS], ids=lambda book: book.name)
def test_a_real_books_longest_page_rolls(page, serve, generator, book, tmp_path):
    site = generator(book, tmp_path)
    reading, _ = read_book(enhanced(site))
    urls = Counter(table["url"].partition("#")[0] for table in reading.tables if list(sure_rollers([table])))
    page.goto(serve(site).url + urls.most_common(1)[0][0])
    assert roll(page)
    expect(page.locator("[data-row][aria-current=true]").first).to_be_visible()


@pytest.fixture(scope="module")
def long_table(tmp_path_factory):
    rows = "".join(f"| {row} | Find {row} |\n" for row in range(1, 101))
    book = write(tmp_path_factory.mktemp("long"), {"index.md": f"# Moor\n\n## Finds\n\n| d100 | Find |\n|-|-|\n{rows}"})
    return enhanced(zensical(book, tmp_path_factory.mktemp("built")))


def test_zensicals_floating_contents_cover_neither_roll_nor_a_result(page, serve, long_table):
    page.goto(serve(long_table).url)
    engine_ready(page)
    roll(page)
    button = page.locator(".md-sidebar-button")
    contents, panel = button.bounding_box(), page.locator(".rb-roll").bounding_box()
    assert contents["y"] + contents["height"] < panel["y"]
    button.tap()
    expect(page.locator(".md-sidebar--secondary").get_by_role("link", name="Finds")).to_be_in_viewport()


def test_rows_reach_the_border_of_zensicals_tables(page, serve, long_table):
    page.goto(serve(long_table).url)
    engine_ready(page)
    table, row = (page.locator(selector).first.bounding_box() for selector in ("table", "tr"))
    assert row["width"] == pytest.approx(table["width"], abs=3)


def test_the_five_rulebooks_play_under_zensical(page, serve, tmp_path):
    config = (RULEBOOKS / "mkdocs.yml").read_text("utf-8").replace("  name: material\n", "  font: false\n")
    server = serve(enhanced(zensical(RULEBOOKS / "docs", tmp_path, config)))
    for system in ("town-phase", "settlement-actions", "realm-events", "town-adventures", "card-encounters"):
        page.goto(f"{server.url}{system}/play/")
        engine_ready(page)
        page.locator("[data-walkthrough][aria-busy=false] [data-actions] button").first.tap()
        expect(page.get_by_role("button", name="Undo")).to_be_enabled()
