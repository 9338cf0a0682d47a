"""Private notes and folders, and what other tools leave out."""

import logging
import subprocess
import sys
from zipfile import ZipFile

import pytest

from pyengine.errors import BookError
from site_hooks.book import build_book, read_book
from site_hooks.rendering.notes import render_folder
from site_hooks.sources.exclusions import ZIP_LABEL
from tests.site.folders import KINDS, published, write, write_book

PRIVATE = "---\npublish: false\n---\n# SECRET\n\n![](SECRET-map.png) ![](shared.png)"
FOLDERS = ("_drafts", "private", "a/_private", "GM only", "dm-only", "99 Private", "(GM - only)")
BLOG = """site_name: Book
theme: material
hooks: [hook.py]
markdown_extensions: [attr_list, pymdownx.snippets]
plugins: [search, tags, rollbook, blog: {post_excerpt_separator: <!-- read on -->}]
nav: [index.md, SECRET section: [SECRET title: SECRET-plot.md], blog/index.md]
"""
HOOK = """
def on_page_markdown(markdown, **_):
    return markdown.replace("<!-- md:version 2 -->", "Second edition")

def on_page_content(html, **_):
    return html.replace("<!-- timeline -->", "<p>Year one</p>")
"""


def test_a_bare_mkdocs_build_keeps_secrets_and_other_plugins_comments_work(tmp_path):
    home = """---
title: Moor %% SECRET %%
description: <!-- SECRET -->
---
[A door](SECRET-plot.md) [[SECRET-plot|A gate]] ![[SECRET-plot]]
 ![](shared.png) <!-- md:version 2 --> <!-- roll: SECRET -->

<!-- timeline -->

<!-- SECRET -->

<!-- material/tags -->

--8<-- "part.txt"
"""
    post = "---\ndate: 2020-01-02\ntags: [wet]\n---\n# News %% SECRET %%\n\n"
    post += "Above %%SECRET%% [b](../../SECRET-plot.md)\n\n<!-- read on -->\n\nBelow"
    pages = {
        "index.md": home,
        "SECRET-plot.md": PRIVATE,
        "SECRET-map.png": "",
        "shared.png": "",
        "old.md.bak": "SECRET",
        "#open.md#": "SECRET",
        "plot.mdx": PRIVATE,
        "board.canvas": '{"text": "%% SECRET %%"}',
        "art.md": "%% [^a] ![][b] %% ![](SECRET-c.png){: hidden }\n\n[^a]: ![](SECRET-a.png)\n\n[b]: SECRET-b.png",
        **{f"SECRET-{name}.png": "" for name in "abc"},
    }
    write(tmp_path, {"mkdocs.yml": BLOG, "hook.py": HOOK, "part.txt": "Snipped <!-- SECRET too -->"})
    write(tmp_path / "docs", {**pages, "blog/posts/a.md": post, "blog/index.md": "# Blog", "private/SECRET.pdf": ""})
    run = subprocess.run([sys.executable, "-m", "mkdocs", "build", "--strict"], cwd=tmp_path, capture_output=True)
    assert run.returncode == 0, run.stderr
    assert b"Skipped private/: a private folder" in run.stderr
    assert "SECRET" not in published(tmp_path / "site")
    assert [post.name for post in (tmp_path / "site/blog/2020/01/02").iterdir()] == ["news"]
    page, blog = ((tmp_path / "site" / name).read_text("utf-8") for name in ("index.html", "blog/index.html"))
    assert [
        word for word in ("A door", "A gate", "Second edition", "Year one", "tag:wet", "Snipped") if word not in page
    ] == []
    assert ("Above" in blog, "Below" in blog, (tmp_path / "site/shared.png").exists()) == (True, False, True)


@pytest.mark.parametrize("kind", KINDS)
def test_private_folders_are_listed_and_one_setting_brings_one_back(tmp_path, kind, caplog):
    files = {f"{folder}/note.md": "Text" for folder in (*FOLDERS, "private/GM only", "privateers")}
    files |= {"private/draft.md": PRIVATE, "_drafts/ready.md": "Text", "late.md": f"%% a %%\n---\na: b\n---\n{PRIVATE}"}
    with caplog.at_level(logging.INFO, "mkdocs.plugins.rollbook"):
        build_book(write_book(tmp_path / "a", kind, files), tmp_path / "site")
    assert [folder for folder in FOLDERS if f"Skipped {folder}/: a private folder" not in caplog.text] == []
    assert list(read_book(tmp_path / "a")[0].pages) == ["privateers/note.md"]
    include = "include: [private, _drafts/ready.md]"
    write_book(tmp_path / "b", kind, {**files, "rollbook.yml": include}, f"plugins: [rollbook: {{{include}}}]")
    assert set(read_book(tmp_path / "b")[0].pages) == {"_drafts/ready.md", "private/note.md", "privateers/note.md"}


@pytest.mark.parametrize("kind", KINDS)
def test_an_old_zip_among_the_pages_stays_out_and_so_does_a_link_into_a_private_folder(tmp_path, kind):
    files = {"index.md": "[All](old.zip) [Maps](maps.zip) [[alias]]", "private/a.md": "SECRET"}
    pages = write_book(tmp_path / "book", kind, files) / ("" if kind == "plain" else "docs")
    (pages / "alias.md").symlink_to(pages / "private/a.md")
    for name, comment in (("old.zip", f"{ZIP_LABEL}id"), ("maps.zip", "")):
        with ZipFile(pages / name, "w") as archive:
            archive.comment = comment.encode()
    site = build_book(tmp_path / "book", tmp_path / "site")
    assert [file.name for file in site.glob("*.zip")] == ["maps.zip"]
    assert "SECRET" not in published(site)


@pytest.mark.parametrize(
    ("settings", "left_out"),
    [
        ({"_config.yml": "exclude:\n- plans/\n- '*.old.md'"}, ["plans/a.md", "b/c.old.md", "_includes/a.md"]),
        ({"_config.yml": "defaults: [{scope: {path: wip}, values: {published: false}}]"}, ["wip/a.md"]),
        (
            {".gitignore": "/Plans\r\n*.gm.md\r\n!kept.gm.md\r\n", "b/.gitignore": "c.md"},
            ["plans/a.md", "b/a.gm.md", "b/c.md"],
        ),
        ({".obsidian/app.json": r'{"userIgnoreFilters": ["Plans/", "/\\.gm\\b.*c/"]}'}, ["plans/a.md", "a.gm/c.md"]),
        ({".obsidian/templates.json": '{"folder": "Meta/Forms"}'}, ["Meta/Forms/npc.md"]),
        ({".obsidian/plugins/templater-obsidian/data.json": '{"templates_folder": "Forms/"}'}, ["Forms/npc.md"]),
        ({"public/index.html": ""}, ["public/a.md", "_site/a.md"]),
        ({"hugo.toml": "", "content/.keep": ""}, ["archetypes/default.md", "themes/a/README.md"]),
    ],
)
def test_what_the_authors_own_tools_leave_out_stays_out(tmp_path, settings, left_out):
    kept = {"kept.gm.md", "b/plans/a.md", "b/public/a.md"}
    write(tmp_path, settings | dict.fromkeys([*kept, *left_out], "Text"))
    folder = render_folder(tmp_path)
    assert {note.file for note in folder.notes} == kept
    assert all(file.startswith(tuple(folder.skipped)) for file in left_out)
    write(tmp_path, {"rollbook.yml": f"include: {left_out[0]}"})
    assert {note.file for note in render_folder(tmp_path).notes} == {*kept, left_out[0]}


def test_jekyll_publishes_a_folder_with_an_underscore_only_if_it_is_told_to(tmp_path):
    files = {f"_{name}/a.md": "Text" for name in ("notes", "pages", "posts", "spells")}
    folder = render_folder(write(tmp_path, files | {"_config.yml": "include: [_pages]\ncollections: {spells: }"}))
    assert files.keys() - {note.file for note in folder.notes} == {"_notes/a.md"}


@pytest.mark.parametrize("kind", KINDS)
def test_a_comment_in_the_books_title_or_menu_is_left_out(tmp_path, kind):
    title = "Moor %% SECRET %%"
    settings = {
        "plain": {"rollbook.yml": f"title: {title}"},
        "mkdocs": {"mkdocs.yml": f"site_name: {title}\nsite_description: {title}\nnav: ['{title}': index.md]"},
    }
    book = write(write_book(tmp_path / "book", kind, {"index.md": "Fog"}), settings[kind])
    assert "SECRET" not in published(build_book(book, tmp_path / "site"))


def test_including_an_ignored_folder_brings_back_what_is_in_it(tmp_path):
    write(tmp_path, {".gitignore": "made/", "rollbook.yml": "include: [made]", "made/a/b.md": "Text"})
    assert [note.file for note in render_folder(tmp_path).notes] == ["made/a/b.md"]


def test_settings_that_may_say_what_is_private_must_be_readable(tmp_path):
    with pytest.raises(BookError, match=r"_config\.yml"):
        render_folder(write(tmp_path, {"a.md": "Text", "_config.yml": "exclude: [plans"}))


def test_a_snippet_brings_in_nothing_private(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = (
        "docs/plot.md:5",
        "docs/private/a.md",
        "GM only/b.txt",
        "parts.md",
        "parts.md:6:6",
        "parts.md:ford",
        "c.sh",
    )
    parts = "---\ngm: SECRET\n---\nMoor\n%%\nSECRET\n%%\n<!-- --8<-- [start:ford] -->\nFord\n<!-- --8<-- [end:ford] -->"
    files = {"docs/plot.md": PRIVATE, "docs/private/a.md": "SECRET", "GM only/b.txt": "SECRET", "parts.md": parts}
    home = "\n\n".join(f'--8<-- "{name}"' for name in names).replace('--8<-- "c.sh"', '```\n--8<-- "c.sh"\n```')
    config = "site_name: A\nmarkdown_extensions: [pymdownx.snippets]"
    write(tmp_path, files | {"docs/index.md": home, "c.sh": "echo %%a%%", "mkdocs.yml": config})
    reading, _ = read_book(tmp_path)
    assert reading.pages["index.md"].root.text_content().split() == ["Moor", "Ford", "Ford", "echo", "%%a%%"]
    assert [(fault.line, fault.note) for fault in reading.faults] == [(1, False), (3, False), (5, False)]


def test_a_preview_follows_each_edit_and_repeats_the_faults_of_the_rest(tmp_path):
    cached = {}
    render_folder(write(tmp_path, {"a.md": "![[b]] ![[c]] %% open", "b.md": "SECRET", "c.md": "Old"}), cached)
    folder = render_folder(write(tmp_path, {"b.md": PRIVATE, "c.md": "New"}), cached)
    assert [note.root.text_content().split() for note in folder.notes] == [["New"], ["New"]]
    assert folder.faults == render_folder(tmp_path).faults != []


def test_a_reason_after_an_unfenced_field_keeps_the_note_private(tmp_path):
    folder = render_folder(write(tmp_path, {"a.md": "publish: false for now", "b.md": "Draft: on tap"}))
    assert [note.file for note in folder.notes] == ["b.md"]
