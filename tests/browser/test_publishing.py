"""An author's path: a new book, previewed and published."""

import base64
import gzip
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from site_hooks.book import build_book
from site_hooks.commands.cli import main
from tests.browser.chromium import engine_ready
from tests.engine.playing import PROJECT
from tests.site.folder.test_building import VAULT
from tests.site.folders import snapshot, write

ROLLBOOK = [sys.executable, "-c", "from site_hooks.commands.cli import main; raise SystemExit(main())"]


@pytest.fixture
def book(tmp_path):
    main(["new", str(tmp_path / "book")])
    return tmp_path / "book"


@pytest.mark.parametrize("site_url", ["", "https://example.invalid/elsewhere/"])
def test_changing_page_keeps_python_running_wherever_the_site_is(book, site_url, monkeypatch, serve, page):
    monkeypatch.setenv("ROLLBOOK_SITE_URL", site_url)
    workers = []
    page.on("worker", lambda worker: workers.append(worker.url))
    page.goto(serve(build_book(book, book / "site")).url)
    engine_ready(page)
    page.locator("article").get_by_role("link", name="the marsh").click()
    expect(page.locator("h1")).to_have_text("The marsh")
    page.locator("button[data-roll]").first.click()
    expect(page.locator("[aria-current=true]").first).to_be_visible()
    assert sum("/rollbook/" in url for url in workers) == 1


def test_no_secret_reaches_the_zip(tmp_path):
    assert main(["pack", str(write(tmp_path / "vault", VAULT)), "-o", str(tmp_path / "book.zip")]) == 0
    shutil.unpack_archive(tmp_path / "book.zip", tmp_path / "unpacked")
    files = snapshot(tmp_path / "unpacked")
    packed = [base64.b64decode(data) for file in files.values() for data in re.findall(rb"base64,(H4sI[\w+/=]+)", file)]
    contents = [*files.values(), *map(gzip.decompress, packed)]
    assert any(b'"rollers"' in data and b"Moss" in data for data in contents), "the table data is among them"
    assert not any(b"SECRET-" in data for data in [*contents, *map(str.encode, files)])


def test_the_preview_follows_edits_to_pages_and_python_and_outlives_a_mistake(tmp_path, page):
    book = shutil.copytree(PROJECT / "tests/starter-0.2.0", tmp_path / "book")

    def edit(file, old, new):
        (book / file).write_text((book / file).read_text("utf-8").replace(old, new), "utf-8")

    command = [*ROLLBOOK, "serve", book, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as preview:
        try:
            page.goto(next(url for line in preview.stdout for url in re.findall(r"http://\S+", line)))
            engine_ready(page)
            assert page.evaluate("navigator.serviceWorker.getRegistrations().then(all => all.length)") == 0
            edit("mkdocs.yml", "plugins:", "plugins: [[")
            assert "mkdocs.yml" in next(line for line in preview.stdout if line.startswith("rollbook:"))
            edit("docs/index.md", "Low cloud", "Frogs")
            edit("mkdocs.yml", "plugins: [[", "plugins:")
            expect(page.locator("article")).to_contain_text("Frogs", timeout=30_000)
            page.locator("a[href$='/inn/']").first.dispatch_event("click")
            expect(page.locator("[data-walkthrough]")).to_contain_text("Stay the night", timeout=30_000)
            edit("inn.py", "Stay the night", "Sleep till noon")
            expect(page.locator("[data-walkthrough]")).to_contain_text("Sleep till noon", timeout=60_000)
        finally:
            preview.terminate()
