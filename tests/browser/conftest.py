"""Real Chromium and real Pyodide. A test fails on any uncaught page error, and on any request that leaves loopback."""

from contextlib import ExitStack
from pathlib import Path
from textwrap import dedent
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from site_hooks.book import build_book
from tests.browser.chromium import PHONE, launch_options
from tests.browser.server import Server

ROOT = Path(__file__).parents[2]

expect.set_options(timeout=30_000)


def pytest_itemcollected(item):
    # A browser on a busy machine can lose a race. The summary counts and names each second try.
    item.add_marker(pytest.mark.flaky(reruns=1))


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def browser(playwright):
    with playwright.chromium.launch(**launch_options()) as browser:
        yield browser


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The folder of this repository's own site."""
    return build_book(ROOT, tmp_path_factory.mktemp("rulebooks") / "site")


@pytest.fixture(scope="session")
def build(tmp_path_factory):
    """`build({"index.md": "..."})` gives a built site's folder. With a `mkdocs.yml`, pages go under `docs/`."""

    def build(files, **options):
        folder = tmp_path_factory.mktemp("book")
        for name, text in files.items():
            file = folder / "book" / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(dedent(text).lstrip("\n"), encoding="utf-8")
        return build_book(folder / "book", folder / "site", **options)

    return build


@pytest.fixture
def serve():
    """`serve(folder)` gives a running `Server`, under `/repo/` unless given another `path`."""
    with ExitStack() as servers:
        yield lambda folder, path="/repo/": servers.enter_context(Server(folder, path))


@pytest.fixture
def server(serve, site):
    return serve(site)


@pytest.fixture
def new_phone(browser):
    """`new_phone()` gives a page in a fresh profile. It takes the options of Playwright's `new_context`."""
    faults = []

    def check(request):
        address = urlsplit(request.url)
        if address.scheme in ("http", "https") and address.hostname not in ("127.0.0.1", "lan.test"):
            faults.append(f"request to another origin: {request.url}")

    def new_phone(**options):
        context = contexts.enter_context(browser.new_context(**PHONE | options))
        context.on("weberror", lambda caught: faults.append(caught.error.stack or caught.error.message))
        context.on("request", check)
        return context.new_page()

    with ExitStack() as contexts:
        yield new_phone
    assert not faults


@pytest.fixture
def page(new_phone):
    return new_phone()
