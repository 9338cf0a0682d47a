"""Builds a folder of Markdown with Hugo, Jekyll or Zensical, for the address /repo/, in a plain theme."""

import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from pyengine.data import Table
from tests.site.folders import write

STYLE = "body { font: 17px/1.5 Georgia, serif; margin: 0 1em } nav a { color: teal } td { padding: 0 .5em }"
LAYOUT = """<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{title}</title><link rel="stylesheet" href="/repo/style.css"></head>
<body><nav><a href="/repo/">Home</a> <ol><li>1d6 Arms</li><li>Bows</li></ol></nav>
<div class="page">{content}</div><footer><p>Roll 1d6 for luck.</p></footer></body></html>"""
HUGO = """
baseURL = "https://games.example/repo/"
title = "Book"
disableKinds = ["taxonomy", "term", "rss"]
[markup.goldmark.renderer]
unsafe = true
[markup.highlight]
codeFences = false
[minify.tdewolff.html]
keepComments = true
"""
JEKYLL = """
baseurl: /repo
defaults: [{scope: {path: ""}, values: {layout: default, render_with_liquid: false}}]
"""
ZENSICAL = "site_name: Book\nsite_url: https://games.example/repo/\ntheme: {font: false}\n"
FRONT_MATTER = re.compile(r"\A---\n.*?\n---\n", re.DOTALL)


def notes(book: Path) -> dict[str, str]:
    """Without their front matter, which names layouts and addresses that only the book's own site has."""
    files = sorted(book.rglob("*.md"))
    return {file.relative_to(book).as_posix(): FRONT_MATTER.sub("", file.read_text("utf-8-sig")) for file in files}


def run(folder: Path, *command: str) -> None:
    done = subprocess.run([shutil.which(command[0]) or command[0], *command[1:]], cwd=folder, capture_output=True)
    assert done.returncode == 0, (done.stdout + done.stderr).decode()


def hugo(book: Path, folder: Path) -> Path:
    layout = LAYOUT.format(title="{{ .Title }}", content="{{ .Content }}")
    pages = {re.sub(r"\bindex\.md", "_index.md", f"content/{name}"): text for name, text in notes(book).items()}
    # Hugo reads a page that opens with a brace as settings, and stops at a shortcode that it does not have.
    pages = {name: "---\n---\n" + re.sub(r"{{[<%].*?[>%]}}", "", text) for name, text in pages.items()}
    write(folder, {"hugo.toml": HUGO, "layouts/all.html": layout, "static/style.css": STYLE, **pages})
    run(folder, "hugo", "--minify")
    return folder / "public"


def jekyll(book: Path, folder: Path) -> Path:
    layout = LAYOUT.format(title="Book", content="{{ content }}")
    pages = {name: f"---\n---\n{text}" for name, text in notes(book).items()}
    # Kramdown takes a fence with a title for text, so the markers in an example would become real ones.
    pages = {name: re.sub(r'(?m)^( *```+\w+) title=".*"$', r"\1", text) for name, text in pages.items()}
    write(folder, {"_config.yml": JEKYLL, "_layouts/default.html": layout, "style.css": STYLE, **pages})
    run(folder, "jekyll", "build")
    return folder / "_site"


def zensical(book: Path, folder: Path, config: str = ZENSICAL) -> Path:
    write(folder, {"mkdocs.yml": config, **{f"docs/{name}": text for name, text in notes(book).items()}})
    run(folder, "zensical", "build")
    return folder / "site"


GENERATORS = {"hugo": hugo, "jekyll": jekyll, "zensical": zensical}


def sure_rollers(tables: list[Table]) -> Iterator[tuple[str, int]]:
    """The dice and the number of rows of each roller, and of each column that can be rolled apart."""
    rollers = (roller for table in tables for roller in table["rollers"])
    return ((each["dice"], len(each["rows"])) for each in rollers if not {"random_row", "offered"} & each.keys())
