"""Books with a mkdocs.yml."""

import json
import logging
import re

import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config

from pyengine.errors import BookError, InputError
from site_hooks.book import build_book, read_book
from site_hooks.enhancing.outside import outside_hosts
from site_hooks.enhancing.runtime import RULEBOOKS
from tests.site.folders import write

PAGE = "---\ntitle: Finds\n---\n\n| d4 | Find |\n|---|---|\n| 1-3 | Moss |\n| 4 | Gold |\n\n++ctrl++ [[1, 2]] SHOUT"
EXISTING = """
site_name: Old site
repo_url: https://github.com/example/example
theme: {name: material, font: {text: Roboto}, palette: {primary: red}, features: [navigation.tabs]}
markdown_extensions: [pymdownx.keys]
hooks: [hook.py]
plugins: [search, tags, rollbook]
"""
HOOK = "def on_page_markdown(markdown, **_):\n    return markdown.replace('SHOUT', 'Hooked')"


def settings(html, name):
    return json.loads(re.search(rf'<script[^>]* id="{name}"[^>]*>(.*?)</script>', html)[1])


def test_an_existing_site_keeps_its_choices_and_its_outside_requests_are_named(tmp_path, caplog):
    write(tmp_path, {"mkdocs.yml": EXISTING, "hook.py": HOOK, "docs/index.md": PAGE})
    config = load_config(str(tmp_path / "mkdocs.yml"), strict=True)
    config.plugins.on_startup(command="build", dirty=False)
    with caplog.at_level(logging.INFO, "mkdocs.plugins.rollbook"):
        build(config)
    html = (tmp_path / "site/index.html").read_text("utf-8")
    for kept in ('data-md-color-primary="red"', "<kbd", "Hooked", "[[1, 2]]", "data-roll="):
        assert kept in html
    assert settings(html, "__config")["features"] == ["navigation.tabs", "navigation.instant"]
    assert re.findall(r"offline: (\S+)", caplog.text) == ["api.github.com", "fonts.googleapis.com", "fonts.gstatic.com"]


def test_a_bare_site_is_given_what_it_needs_and_asks_no_other_host(tmp_path):
    write(tmp_path, {"book/mkdocs.yml": "site_name: </script>\nplugins: [rollbook]", "book/docs/a.md": PAGE})
    site = build_book(tmp_path / "book", tmp_path / "site")
    html = (site / "a/index.html").read_text("utf-8")
    assert not outside_hosts(html)
    assert 'data-md-color-scheme="slate"' in html
    assert "Moss" in (site / "search/search_index.json").read_text("utf-8")
    assert "<loc>a/</loc>" in (site / "sitemap.xml").read_text("utf-8")
    config = settings(html, "rollbook-config")
    assert (config["title"], config["root"], config["serving"]) == ("</script>", "../", False)


@pytest.mark.parametrize(
    ("config", "box"),
    [("", 'data-md-component="search"'), ("theme: readthedocs\nplugins: [rollbook]", "rtd-search-form")],
)
def test_search_suits_the_theme(tmp_path, config, box):
    write(tmp_path, {"mkdocs.yml": f"site_name: x\n{config}", "docs/index.md": PAGE})
    assert box in (build_book(tmp_path, tmp_path / "site") / "index.html").read_text("utf-8")


def test_reading_counts_front_matter_and_writes_nothing(tmp_path):
    write(tmp_path, {"mkdocs.yml": "site_name: No plugin", "docs/a.md": PAGE})
    assert [table["line"] for table in read_book(tmp_path)[1]["tables"]] == [5]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["docs", "mkdocs.yml"]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"mkdocs.yml": "site_name: [x"}, "line 1"),
        ({"mkdocs.yml": "site_name: x\nplugins: [nothing]"}, '"nothing" plugin is not installed'),
        ({"mkdocs.yml": "site_name: x\nplugins: [rollbook: {systems: [gone]}]"}, 'cannot import "gone"'),
        ({"mkdocs.yml": "site_name: x\nhooks: [h.py]", "h.py": "def on_nav(*_, **__): 1 / 0"}, "h.py:1"),
        ({"mkdocs.yml": "site_name: x", "docs/b.md": b"\xe9"}, "b.md"),
    ],
)
def test_what_goes_wrong_is_one_line(tmp_path, files, cause):
    with pytest.raises(BookError, match=cause) as raised:
        read_book(write(tmp_path, {"docs/a.md": "Text", **files}))
    assert "\n" not in str(raised.value)


@pytest.mark.parametrize(("name", "page"), [("mkdocs.yml", "docs/index.md"), ("rollbook.yml", "index.md")])
def test_the_manuals_examples(tmp_path, name, page):
    manual = (RULEBOOKS / "docs/manual/publishing.md").read_text("utf-8")
    (example,) = re.findall(rf'```yaml title="{name}"\n(.*?)```', manual, re.DOTALL)
    site = build_book(write(tmp_path, {name: example, page: "Text"}), tmp_path / "site")
    config = settings((site / "index.html").read_text("utf-8"), "rollbook-config")
    assert (config["id"], config["title"]) == ("sunken-march", "The Sunken March")


def test_the_site_may_not_be_among_the_pages(tmp_path):
    with pytest.raises(InputError, match="own pages"):
        build_book(write(tmp_path, {"mkdocs.yml": "site_name: x", "docs/a.md": ""}), tmp_path / "docs/site")
