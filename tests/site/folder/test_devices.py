"""What differs between one author's computer and the next."""

import mimetypes
import os
from urllib.parse import unquote

import pytest
from lxml.html import document_fromstring

from site_hooks.book import build_book, read_book
from tests.site.folders import KINDS, rendered, write_book


@pytest.mark.parametrize("kind", KINDS)
def test_no_two_folders_of_a_site_differ_only_in_case(tmp_path, kind):
    home = '![a](Assets/Images/a.png) <img src="Assets/b.png"> [c](Search.md) [d](Maps.md) ![e](maps/e.png) [[Search]]'
    files = dict.fromkeys(["Assets/Images/a.png", "Assets/b.png", "Search.md", "Maps.md", "maps/e.png"], "x")
    site = build_book(write_book(tmp_path / "book", kind, {"index.md": home, **files}), tmp_path / "site")
    paths = [str(path) for path in site.rglob("*")]
    assert len(set(map(str.casefold, paths))) == len(paths)
    links = document_fromstring((site / "index.html").read_bytes()).xpath("//article//@src | //article//@href")
    assert [(site / unquote(link)).exists() for link in links] == [True] * 6


def test_pictures_are_known_without_the_systems_table(tmp_path, monkeypatch):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_, **__: (None, None))
    root = rendered(tmp_path, {"a.md": "![[map.WEBP]] ![[rain.flac]]", "map.WEBP": "", "rain.flac": ""})["a.md"]
    assert [element.tag for element in root[0]] == ["img", "audio"]


@pytest.mark.parametrize(
    ("kind", "language", "shown", "word"),
    [("plain", "en-GB", "en", "Roll"), ("plain", "DE", "de", "Wirf"), ("mkdocs", "pt_br", "pt", "Roll")],
)
def test_a_language_may_have_a_region_or_capitals(tmp_path, kind, language, shown, word):
    files = {"index.md": "| d2 | a |\n|-|-|\n| 1 | b |\n| 2 | c |", "rollbook.yml": f"language: {language}"}
    write_book(tmp_path / "book", kind, files, f"theme: {{name: material, language: {language}}}")
    root = document_fromstring((build_book(tmp_path / "book", tmp_path / "site") / "index.html").read_bytes())
    assert root.get("lang").startswith(shown)
    assert word.lower() in root.xpath("string(//button[@data-roll])").lower()


@pytest.mark.parametrize("kind", KINDS)
def test_a_name_with_a_stray_byte_is_named_and_stops_no_build(tmp_path, kind):
    book = write_book(tmp_path / "book", kind, {"index.md": "Home", os.fsdecode(b"caf\xe9.md"): "Text"})
    assert (build_book(book, tmp_path / "site") / "index.html").exists()
    assert list(map(str, read_book(book)[0].faults)) == [
        r"caf\xe9.md:1: its name is not UTF-8, so it is left out; rename it"
    ]


def test_a_wikilink_finds_a_long_suffix(tmp_path):
    assert rendered(tmp_path, {"a.md": "[[long]]", "x/long.markdown": ""})["a.md"].xpath(".//@href") == ["../x/long/"]
