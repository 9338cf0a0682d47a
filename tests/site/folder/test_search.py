"""A plain folder's search index, which is written without Material's indexer."""

import json

import pytest

from site_hooks.book import build_book
from site_hooks.reading.elements import parse
from site_hooks.rendering.mkdocs.search import entries
from tests.site.folders import write

MOOR = """# The moor

Fog & *rain* &lt;b>.

## Finds `old`

| d2 | Find |
|---|---|
| 1 | 2d6 coins |
| 2 | Boot |
"""


def index(site):
    docs = json.loads((site / "search/search_index.json").read_bytes())["docs"]
    return [(each["location"], each["title"], each["text"]) for each in docs]


def test_each_section_has_its_words_and_no_button(tmp_path):
    files = {"index.md": MOOR, "inn.md": "Ale.", "notes.md": "---\nsearch_exclude: true\n---\nHidden"}
    assert index(build_book(write(tmp_path / "book", files), tmp_path / "site")) == [
        ("", "The moor", "<p>Fog &amp; rain &lt;b&gt;.</p>"),
        ("#finds-old", "Finds <code>old</code>", "d2 Find 1 2d6 coins 2 Boot"),
        ("inn/", "Inn", "<p>Ale.</p>"),
    ]


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("", [("a/", "A &amp; B", "")]),
        ('<h2 id="b">B</h2>c', [("a/", "A &amp; B", ""), ("a/#b", "B", "c")]),
        ('a<h1 id="b">B</h1><h2>c</h2>', [("a/", "A &amp; B", "a"), ("a/#b", "B", "c")]),
        ('<ul><li>a<h3 id="b">B</h3>c</li></ul>', [("a/", "A &amp; B", "a"), ("a/#b", "B", "c")]),
        ('<h1 id="a">A</h1><pre class="x">b\n  c</pre><!-- d -->', [("a/", "A", "<pre>b\n  c</pre>")]),
    ],
)
def test_a_page_is_cut_at_its_headings_with_every_tag_closed(html, expected):
    assert [tuple(each.values()) for each in entries(parse(html), "a/", "A & B")] == expected


def test_only_the_stemmers_of_the_books_language_are_published(tmp_path):
    book = write(tmp_path / "book", {"index.md": "# Moor", "rollbook.yml": "language: de"})
    scripts = build_book(book, tmp_path / "site") / "assets/javascripts"
    stemmers = {file.name for file in scripts.glob("lunr/**/*.js")}
    assert stemmers == {"lunr.de.min.js", "lunr.multi.min.js", "lunr.stemmer.support.min.js"}
    assert not list(scripts.rglob("*.map"))
