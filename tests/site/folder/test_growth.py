"""What a large book writes. The times are in the benchmarks."""

import json

import pytest
from lxml.html import document_fromstring

from site_hooks.book import build_book, read_book
from site_hooks.rendering.mkdocs.menus import MOST_PAGES, NEIGHBOURS
from site_hooks.rendering.notes import render_folder
from tests.site.folders import KINDS, texts, write, write_book

MENU = "//nav[@data-md-level=0]//a[contains(@class, 'md-nav__link')]"


def page(site, url):
    return document_fromstring((site / url / "index.html").read_bytes())


@pytest.mark.parametrize("kind", KINDS)
def test_a_long_menu_shows_a_pages_neighbours_and_leads_to_all_the_rest(tmp_path, kind):
    beasts = [f"Beast {n:03}" for n in range(MOST_PAGES)]
    files = {f"beasts/{name}.md": f"# {name}" for name in beasts} | {"index.md": "# Home", "rules/a.md": "# A"}
    site = build_book(write_book(tmp_path / "book", kind, files), tmp_path / "site")
    near = beasts[50 - NEIGHBOURS : 51 + NEIGHBOURS]
    assert texts(page(site, "beasts/Beast 050"), MENU) == ["Home", beasts[0], *near, "All pages …", "Rules"]
    assert texts(page(site, ""), MENU) == ["Home", "Beasts", "Rules"]
    assert texts(page(site, "all-pages"), "//article//a") == ["Home", *beasts, "A"]


def test_notes_that_embed_their_neighbours_grow_in_step(tmp_path):
    def size(count):
        notes = {f"{n}.md": "".join(f"![[{(n + step) % count}]]\n\n" for step in (1, 2, 3)) for n in range(count)}
        return sum(len(note.root.find_class("rb-embed")) for note in render_folder(write(tmp_path, notes)).notes)

    assert size(40) * 10 >= size(400)


def test_footnotes_have_their_own_lines_so_that_none_is_searched_for(tmp_path):
    (note,) = render_folder(write(tmp_path, {"a.md": "A[^a] b[^b]\n\n[^a]: Owl\n[^b]: Bat"})).notes
    assert note.root.xpath(".//li/@data-rb-line") == ["3", "4"]


def test_a_drawing_is_published_once(tmp_path):
    folder = render_folder(write(tmp_path, {"a.md": "[Map](map.svg) ![[map.svg]]", "map.svg": "<svg/>"}))
    assert folder.notes[0].root.xpath(".//@href | .//@src") == ["../map.svg"] * 2


@pytest.mark.parametrize("kind", KINDS)
def test_a_page_goes_on_past_many_unclosed_divs(tmp_path, kind):
    book = write_book(tmp_path / "book", kind, {"index.md": "[[index]]\n\n" + "<div>a\n" * 300 + "<p>Finis</p>"})
    assert "Finis" in read_book(book)[0].pages["index.md"].root.text_content()
    site = build_book(book, tmp_path / "site")
    assert all("Finis" in (site / name).read_text("utf-8") for name in ("index.html", "search/search_index.json"))


def test_footnotes_are_a_section_of_their_own_in_the_search_and_not_in_the_page(tmp_path):
    """Else Material's indexer passes over the whole section again for each of them."""
    book = write_book(tmp_path / "book", "mkdocs", {"index.md": "# Moor\n\nFog[^a]\n\n[^a]: Owl"})
    site = build_book(book, tmp_path / "site")
    docs = json.loads((site / "search/search_index.json").read_bytes())["docs"]
    assert [each["location"] for each in docs if "Owl" in each["text"]] == ["#fn:a"]
    assert [element.tag for element in page(site, "").xpath("//*[@id='fn:a']")] == ["li"]
