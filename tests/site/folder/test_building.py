"""A plain folder, from its files to its site."""

import gzip
import json
from base64 import b64encode

import pytest
from lxml import etree

from pyengine.errors import BookError, InputError
from site_hooks.book import build_book, read_book
from site_hooks.commands.cli import main
from tests.site.folders import snapshot, write

TABLE = "| d4 | Find |\n|---|---|\n| 1-3 | Moss |\n| 4 | Gold |\n"
SEAL = '<svg viewBox="1 2 30 40" onload="go()"><script>go()</script></svg>'
VAULT = {
    "The moor.md": f"""---
title: Moor </title><img src=x onerror=alert(1)>
villain: SECRET-field
---
# Moor %%SECRET-heading%%

## &lt;img src=x&gt;

{TABLE.replace("Gold", "Gold <!-- SECRET-cell --> `dice: [[Plot#^twists]]`")}
%% SECRET-block
![[SECRET-map.png]]
%%
<!-- roll: SECRET-marker -->

![[Plot]] ![[Plot#^twists]] ![[Draft]] ![[.trash/Old]] ![[Outside]] ![[shown.png]] ![[seal.svg]] [page](page.html)
[a door](SECRET-folder/Draft.md)
""",
    "Plot.md": "---\npublish: false\n---\n# SECRET-title\n\n![[SECRET-map.png]]\n\n| a |\n|-|\n| SECRET-row |\n^twists",
    "SECRET-folder/Draft.md": "\ufeff---\r\ndraft: true\r\n---\r\nSECRET-draft",
    ".trash/Old.md": "SECRET-hidden",
    "SECRET-map.png": "SECRET-picture",
    "page.html": "SECRET-page",
    "hooks.py": "raise SystemExit('SECRET-code')",
    "art/shown.png": "a picture",
    "art/seal.svg": SEAL,
    "art/shown.png.md": "A note about the picture",
    "Latin.md": b"caf\xe9",
}


@pytest.fixture(scope="module")
def vault(tmp_path_factory):
    """The folder once `new` has added publishing, what it then held, and its site."""
    root = tmp_path_factory.mktemp("vault")
    folder = write(root / "vault", VAULT)
    write(root, {"away/Outside.md": "SECRET-outside"})
    (folder / "Outside.md").symlink_to(root / "away/Outside.md")
    (folder / "away").symlink_to(root / "away")
    (folder / "Old.md").symlink_to(folder / ".trash/Old.md")
    assert main(["new", str(folder)]) == 0
    before = snapshot(folder)
    return folder, before, snapshot(build_book(folder, root / "site"))


def test_no_secret_reaches_the_site(vault):
    site = {name: gzip.decompress(data) if "/book." in name else data for name, data in vault[2].items()}
    assert [name for name, data in site.items() if "SECRET" in name or b"SECRET-" in data] == []
    assert sum(b"Moss" in data for data in site.values()) == 3, "the page, the search index and the table data"


def test_only_pictures_in_use_are_published_and_a_drawing_only_as_a_picture(vault):
    published = sorted(name for name in vault[2] if name.startswith("art/") and not name.endswith(".html"))
    assert published == ["art/seal.svg", "art/shown.png"]
    (picture,) = wrapper = etree.fromstring(vault[2]["art/seal.svg"])
    assert (dict(wrapper.attrib), picture.get("x"), picture.get("y")) == ({"viewBox": "1 2 30 40"}, "1", "2")
    assert picture.get("href") == f"data:image/svg+xml;base64,{b64encode(SEAL.encode()).decode()}"


def test_the_folder_is_not_written_into(vault):
    folder, before, _ = vault
    assert snapshot(folder) == before


def test_there_is_a_home_page_a_menu_and_search(vault):
    home = vault[2]["index.html"].decode()
    assert 'href="The%20moor/"' in home
    assert "Moor &lt;/title&gt;&lt;img" in home
    assert [name for name, data in vault[2].items() if b"<img src=x" in data] == []
    assert "The%20moor/" in [entry["location"] for entry in json.loads(vault[2]["search/search_index.json"])["docs"]]


def test_a_file_that_is_not_utf8_is_a_fault(vault):
    assert "Latin.md:1: this is not UTF-8" in "".join(map(str, read_book(vault[0])[0].faults))


def test_building_from_inside_lists_what_it_skips_and_does_not_read_its_own_site(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(write(tmp_path, {"README.md": TABLE, "index.md": "Home", "a.md": "---\ndraft: true\n---"}))
    write(tmp_path, {"site/.rollbook-files": "old.md", "site/old.md": "Old"})
    assert main(["build"]) == 0
    assert "Skipped a.md: marked as private" in capsys.readouterr().err
    assert [name for name in sorted(snapshot(tmp_path / "site")) if name.endswith(("index.html", ".md"))] == [
        "README/index.html",
        "index.html",
    ]


@pytest.mark.parametrize(
    "head",
    ["\ufeff---\r\nlayout: default\r\ntemplate: x\r\n---\r\n", "+++\nweight = 1\n\n+++\n", "---\na: [\nb\n---\n"],
)
def test_other_tools_front_matter_moves_no_line(tmp_path, head):
    (table,) = read_book(write(tmp_path, {"My notes/a b.md": head + TABLE.replace("\n", "\r\n")}))[1]["tables"]
    assert (table["file"], table["line"], table["rollers"][0]["dice"]) == ("My notes/a b.md", 5, "1d4")


def test_what_is_no_book_is_refused(tmp_path):
    with pytest.raises(InputError, match="no such folder"):
        read_book(tmp_path / "gone")
    with pytest.raises(BookError, match="no Markdown"):
        read_book(tmp_path)
