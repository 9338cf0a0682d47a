"""A packed book, opened from its folder."""

import shutil
from importlib.resources import files

import pytest
from playwright.sync_api import expect

from site_hooks.book import pack_book
from site_hooks.enhancing.runtime import RULEBOOKS
from tests.browser.books import WEATHER
from tests.browser.playing import Player
from tests.browser.rolling import open_page, roll
from tests.browser.searching import paste
from tests.site.folders import write

FILLER = "\n\nA long way.\n" * 60
PAGES = {
    "index.md": f"{WEATHER}{FILLER}\n[The ford](far/Größe%20+%20100%25.md#ford)",
    "road.md": "# Straße\n\nDie Häuser brennen.",
    "far/Größe + 100%.md": f"# Far\n\n![Map](map.png)\n\n[Down](#ford){FILLER}\n## Ford{FILLER}",
    "far/map.png": files("material").joinpath("templates/assets/images/favicon.png").read_bytes(),
}


def unpack(book, folder):
    shutil.unpack_archive(pack_book(book, folder.with_suffix(".zip")), folder)
    return (folder / "index.html").as_uri()


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packed")
    return unpack(write(folder / "book", PAGES | {"rollbook.yml": "language: de"}), folder / "unpacked")


def heading(page):
    return page.locator(".md-content h1")


def test_links_anchors_pictures_and_the_back_button(page, home):
    open_page(page, home)
    page.evaluate("window.sameVisit = true")
    link = page.get_by_role("link", name="The ford")
    link.tap()
    expect(page.locator("#ford:target")).to_be_in_viewport()
    assert page.title().startswith("Far")
    page.wait_for_function("document.querySelector('img[alt=Map]').naturalWidth === 48")
    page.go_back()
    expect(link).to_be_in_viewport()
    assert roll(page.locator("[data-roll]")).get_attribute("data-total") in set("123456")
    page.go_forward()
    page.get_by_role("link", name="Down").tap()
    expect(page.locator("#ford")).to_be_in_viewport()
    assert page.evaluate("window.sameVisit")
    page.reload()
    expect(page.locator("#ford")).to_be_in_viewport()


def test_the_menu_closes_as_the_page_turns(page, home):
    open_page(page, home)
    page.locator(".md-header [for=__drawer]").tap()
    page.locator(".md-nav--primary").get_by_role("link", name="Straße").tap()
    expect(heading(page)).to_contain_text("Straße")
    expect(page.locator("#__drawer")).not_to_be_checked()


def test_search_has_the_books_language(page, home):
    open_page(page, home)
    page.locator(".md-header [for=__search]").first.tap()
    page.locator("[name=query]").focus()
    page.evaluate(paste("brennen"))
    page.locator(".md-search-result__link").first.tap()
    expect(heading(page)).to_contain_text("Straße")


def test_an_address_names_only_a_page_of_the_book(page, home):
    page.goto(f"{home}?page=../../elsewhere")
    expect(heading(page)).to_contain_text("Weather")


def test_index_html_alone_says_to_unpack_the_rest(page, tmp_path):
    unpack(write(tmp_path / "book", {"index.md": WEATHER}), tmp_path / "unpacked")
    page.goto((tmp_path / "unpacked/index.html").replace(tmp_path / "index.html").as_uri())
    expect(page.locator("body")).to_contain_text("Unpack the whole zip")


def test_two_books_with_their_own_python_keep_their_own_saves(page, tmp_path):
    inns = []
    for name in ("north", "south"):
        book = shutil.copytree(RULEBOOKS / "tests/starter-0.2.0", tmp_path / name)
        (book / "mkdocs.yml").write_text((book / "mkdocs.yml").read_text().replace("my-book", name))
        inns.append(f"{unpack(book, tmp_path / f'{name}-unpacked')}?page=inn/")
    Player(page, inns[0]).join("Ada")
    Player(page, inns[1]).join("Bram")
    expect(page.locator("[data-walkthrough]")).not_to_contain_text("Ada")
    expect(Player(page, inns[0]).screen).to_contain_text("Ada")
    expect(page.locator("[data-walkthrough]")).not_to_contain_text("Bram")
