"""Real Chromium and real Pyodide. A test fails on any uncaught page error, and on any request that leaves loopback.

Tests share a running engine (see `warm.py`), and their sites are not saved for offline use. A test about either is
marked `cold_start`. So is, in effect, a visit to a server that has been told to fail, stall or slow down.
"""

import os
from contextlib import ExitStack
from pathlib import Path
from textwrap import dedent
from urllib.parse import urlsplit

import pytest
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright

from site_hooks.book import build_book
from tests.browser.chromium import PHONE, TEST_FLAGS, launch_options
from tests.browser.server import Server
from tests.browser.visitor import InChromium
from tests.browser.warm import WarmEngine

ROOT = Path(__file__).parents[2]

expect.set_options(timeout=30_000)


def pytest_configure(config):
    config.addinivalue_line("markers", "cold_start: the page starts its own engine, and saves the site offline")


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def browser(playwright):
    with playwright.chromium.launch(**launch_options(), args=TEST_FLAGS) as browser:
        yield browser


@pytest.fixture(scope="session")
def warm_engine(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("engine")
    (folder / "index.html").touch()
    with Server(folder, "/") as server, browser.new_context() as context:
        yield WarmEngine(context.new_page(), server)


@pytest.fixture
def is_cold(request):
    return bool(request.node.get_closest_marker("cold_start"))


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The folder of this repository's own site. The processes of one run build it once."""
    base = tmp_path_factory.getbasetemp()
    site = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "rulebooks"
    with FileLock(site.with_suffix(".lock"), timeout=120):
        return site if site.exists() else build_book(ROOT, site)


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
def serve(request, is_cold):
    """`serve(folder)` gives a running `Server`, under `/repo/` unless given another `path`."""

    def serve(folder, path="/repo/"):
        server = servers.enter_context(Server(folder, path))
        if not is_cold:
            request.getfixturevalue("warm_engine").attach(server)
        return server

    with ExitStack() as servers:
        yield serve


@pytest.fixture
def server(serve, site):
    return serve(site)


@pytest.fixture
def new_phone(browser, is_cold, serve):
    """`new_phone()` gives a page in a fresh profile. It takes the options of Playwright's `new_context`.

    It asks for `serve` so that servers outlast pages, which may still be loading as a test ends.
    """
    faults = []
    defaults = PHONE | {"service_workers": "allow" if is_cold else "block"}

    def check(request):
        address = urlsplit(request.url)
        if address.scheme in ("http", "https") and not address.hostname.endswith(("127.0.0.1", ".test")):
            faults.append(f"request to another origin: {request.url}")

    def new_phone(**options):
        context = contexts.enter_context(browser.new_context(**defaults | options))
        context.on("weberror", lambda caught: faults.append(caught.error.stack or caught.error.message))
        context.on("request", check)
        return context.new_page()

    with ExitStack() as contexts:
        yield new_phone
    assert not faults


@pytest.fixture
def page(new_phone):
    return new_phone()


@pytest.fixture
def visitor(new_phone, server):
    """For a test that `tests/other_browsers` runs too. The server is the proxy, and so answers for any name."""
    return InChromium(new_phone(proxy={"server": f"127.0.0.1:{server.port}"}))
