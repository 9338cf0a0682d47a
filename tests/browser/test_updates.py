"""A new version arrives whole or not at all, and only when the player takes it. WebKit runs these too."""

import shutil

import pytest

from tests.browser.waiting import wait_until

pytestmark = pytest.mark.cold_start

OFFER = ".rb-offline-floating .rb-button--main"
CACHED = """caches.keys().then((names) => Promise.all(names.map(async (name) => (await caches.open(name)).keys())))
  .then((keys) => keys.flat().map(({ url }) => url))"""
TRY_UPDATE = """navigator.serviceWorker.ready.then((registration) => new Promise((resolve) => {
  registration.addEventListener("updatefound", ({ target: { installing } }) =>
    installing.addEventListener("statechange", () => resolve(installing.state)));
  registration.update();
}))"""


def inn(price, beast):
    woods = f"# Woods\n\n| d2 | Beast |\n|---|---|\n| 1-2 | {beast} |"
    return {"index.md": f"# Inn\n\nBed {price} gp, by [the woods](woods.md).", "woods.md": woods}


@pytest.fixture(scope="module")
def old(build):
    return build(inn(2, "Wolf"))


@pytest.fixture(scope="module")
def new(build):
    return build(inn(3, "Boar"))


@pytest.fixture
def visited(visitor, server, old):
    # As GitHub Pages does, so that the browser's own cache holds stale pages.
    server.folder, server.cache_control = old, "max-age=600"
    visitor.visit(server.url)
    server.sent.clear()
    return server


def accept(visitor):
    visitor.ready().run("window.before = true")
    visitor.tap(OFFER, "Update")
    visitor.until("!window.before")
    visitor.ready()


def expect_version(visitor, url, price, beast):
    visitor.visit(url).sees("article", f"Bed {price} gp")
    assert beast in visitor.open(url + "woods/").roll()


def test_an_update_is_offered_then_taken_whole_without_the_runtime(visitor, visited, new):
    visited.folder = new
    visitor.reload().sees(OFFER, "Update")
    expect_version(visitor, visited.url, 2, "Wolf")
    accept(visitor)
    assert [path for path, _ in visited.sent if path.startswith("rollbook/") and "/book." not in path] == []
    visited.stop()
    expect_version(visitor, visited.url, 3, "Boar")
    assert sum("/book." in url for url in visitor.awaited(CACHED)) == 1


def test_an_update_that_is_cut_off_leaves_the_old_version_whole_and_resumes(visitor, visited, new):
    # Or the browser's own cache would stand in for files that the worker had lost.
    visited.folder, visited.stalling, visited.cache_control = new, ["woods/*"], "no-store"
    visitor.refresh()
    wait_until(lambda: "index.html" in dict(visited.sent))
    visited.stop()
    expect_version(visitor, visited.url, 2, "Wolf")
    assert not visitor.count(OFFER)
    visited.sent.clear()
    visited.start()
    accept(visitor.reload())
    assert not any("/book." in path for path, _ in visited.sent)
    expect_version(visitor, visited.url, 3, "Boar")


@pytest.mark.parametrize("fault", ["stale", "missing"])
def test_a_half_published_site_is_refused(visitor, visited, old, new, tmp_path, fault):
    half = shutil.copytree(new, tmp_path / "half")
    (half / "woods/index.html").unlink()
    if fault == "stale":
        shutil.copy(old / "woods/index.html", half / "woods")
    visited.folder = half
    assert visitor.awaited(TRY_UPDATE) == "redundant"
    expect_version(visitor, visited.url, 2, "Wolf")
    assert not visitor.count(OFFER)


def test_two_books_served_in_turn_on_one_port_each_show_at_once_and_keep_their_caches(visitor, server, build, old):
    server.folder = old
    first = set(visitor.visit(server.url).awaited(CACHED))
    server.folder = build(inn(9, "Newt") | {"rollbook.yml": "id: another"})
    expect_version(visitor, server.url, 9, "Newt")
    assert first < set(visitor.awaited(CACHED))
    server.folder = old
    expect_version(visitor, server.url, 2, "Wolf")
    server.stop()
    expect_version(visitor, server.url, 2, "Wolf")


def test_a_preview_is_never_stale_where_the_book_was_saved_before(visitor, server, build, old):
    server.folder = old
    visitor.visit(server.url)
    server.folder = build(inn(4, "Hart"), serving=True)
    visitor.go(server.url)
    assert "Bed 4 gp" in visitor.run("document.querySelector('article').innerText")
    visitor.offline_is("unavailable")
    assert visitor.awaited("navigator.serviceWorker.getRegistrations().then((all) => all.length)") == 0
    visitor.tap("article a", "the woods")
    visitor.sees("h1", "Woods")
    assert "Hart" in visitor.roll()
