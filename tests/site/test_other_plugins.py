"""Other people's MkDocs plugins, before ours and after it."""

import re
from zipfile import ZipFile

import pytest

from site_hooks.book import build_book, pack_book
from site_hooks.enhancing.head import settings_in
from tests.site.folders import write

TABLE = "# Finds\n\n| d2 | Find |\n|---|---|\n| 1 | {} |\n| 2 | Gold |"
I18N = "i18n: {languages: [{locale: en, name: English, default: true}, {locale: de, name: Deutsch}]}"


@pytest.fixture(params=["[{other}, rollbook]", "[rollbook, {other}]"], ids=["before", "after"])
def book_with(request, tmp_path):
    def book_with(other, files=None):
        config = f"site_name: Moor\ntheme: material\nplugins: {request.param.format(other=other)}"
        return write(tmp_path / "book", {"mkdocs.yml": config, "docs/index.md": TABLE.format("Moss"), **(files or {})})

    return book_with


def test_a_minified_book_packs(book_with, tmp_path):
    with ZipFile(pack_book(book_with("minify: {minify_html: true}"), tmp_path / "book.zip")) as archive:
        assert b"data-roll=" in archive.read("rollbook/pages/0.js")


def test_each_language_has_its_words_its_engine_and_its_offline_copy(book_with, tmp_path, caplog):
    site = build_book(book_with(I18N, {"docs/index.de.md": TABLE.format("Moos")}), tmp_path / "site")
    saved = (site / "service-worker.js").read_text("utf-8")
    for page, label in (("index.html", "Roll 1d2"), ("de/index.html", "Wirf 1d2")):
        html = (site / page).read_text("utf-8")
        assert label in html
        for path in (page, *(part["path"] for part in settings_in(html)["runtime"].values())):
            assert f'"{path}"' in saved
    assert [record.message for record in caplog.records if record.levelname == "WARNING"] == []


def test_a_site_that_is_opened_from_disk_has_a_runtime_that_it_may_read(book_with, tmp_path):
    site = build_book(book_with("offline"), tmp_path / "site")
    html = (site / "index.html").read_text("utf-8")
    assert all((site / f"{part['path']}.js").is_file() for part in settings_in(html)["runtime"].values())
    assert "navigation.instant" not in html


def test_its_zip_asks_no_other_site_for_a_script(book_with, tmp_path):
    with ZipFile(pack_book(book_with("offline"), tmp_path / "book.zip")) as archive:
        assert b"unpkg" not in archive.read("rollbook/pages/0.js")


def test_a_wikilink_in_a_blogs_excerpt_leads_to_its_page(book_with, tmp_path):
    post = "---\ndate: 2026-01-01\n---\n# News\n\nSee [[moor]]. %% SECRET %%\n\n<!-- more -->\n\nThe rest."
    files = {"docs/moor.md": "# Moor", "docs/blog/index.md": "# Blog", "docs/blog/posts/news.md": post}
    html = (build_book(book_with("blog", files), tmp_path / "site") / "blog/index.html").read_text("utf-8")
    assert re.findall(r'See <a href="(.*?)"', html) == ["../moor/"]
    assert "The rest" not in html
    assert "SECRET" not in html
