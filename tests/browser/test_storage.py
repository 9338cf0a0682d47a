"""Games stay on the device, and with their own book. `tests/other_browsers` runs this in WebKit too."""

import json
import shutil
from functools import cache

import pytest

from site_hooks.book import build_book
from site_hooks.sources.settings import id_from_name
from tests.fair import FAIR, at_the_fair

BUTTONS = "[data-walkthrough] button"
IN_DIALOG = "dialog button"
COINS = "document.querySelector('.rb-ledger b')?.textContent"
# As iOS does to a tab in the background: each connection that has been used is closed, and no event says so.
NOTE_CONNECTIONS = """(window.used = new Set(), window.begin = IDBDatabase.prototype.transaction,
  IDBDatabase.prototype.transaction = function (...all) { used.add(this); return begin.apply(this, all) }, true)"""
CUT = "(used.forEach((connection) => connection.close()), used.size)"
REFUSE_TO_OPEN = "(IDBFactory.prototype.open = () => { throw new DOMException('lost', 'UnknownError') }, true)"
RETURN_TO_TAB = "document.dispatchEvent(new Event('visibilitychange'))"
CATCH_DOWNLOAD = """(URL.createObjectURL = (blob) => (blob.text().then((text) => window.file = text), "#"),
  HTMLAnchorElement.prototype.click = () => {}, true)"""
STORE_AS_RELEASE_0_2_0 = """(localStorage.clear(), ((name, record, journal) => {
  localStorage.setItem(`${name}:game:last`, JSON.stringify(record.system));
  const opening = indexedDB.open(`${name}:games`, 1);
  opening.onupgradeneeded = () => ["games", "journal", "steps"].map((store) => opening.result.createObjectStore(store));
  opening.onsuccess = () => {
    const writing = opening.result.transaction(["games", "journal"], "readwrite");
    writing.objectStore("games").put(record, record.id);
    for (const entry of journal) writing.objectStore("journal").put(entry, [record.id, entry.number]);
    writing.oncomplete = () => window.stored = true;
  };
})(...%s))"""


def stored_by_release_0_2_0(book_id, game, journal):
    """A script that leaves the device as that release did, and then sets `window.stored`."""
    record = {"id": "1-2-3", "system": game["system"], "name": "Old", "revision": 2, "game": json.dumps(game)}
    record |= {"played": "2026-12-01T20:00:00.000Z", "backedUp": None, "removed": False}
    return STORE_AS_RELEASE_0_2_0 % json.dumps([f"rollbook:{book_id}", record, journal])


@pytest.fixture(scope="module")
def fair_in(tmp_path_factory):
    """The fair with no id, built in a folder of that name. With `other`, most of its text is another book's."""

    @cache
    def fair_in(name, *, other=False):
        book = shutil.copytree(FAIR, tmp_path_factory.mktemp("fair") / name, ignore=shutil.ignore_patterns("__*"))
        (book / "mkdocs.yml").write_text("site_name: The Fair\nplugins:\n  - rollbook:\n      systems: [fair]\n")
        if other:
            (book / "docs" / "more.md").write_text("\n\n".join(f"Another tale, part {part}." for part in range(300)))
        return build_book(book, book.parent / "site")

    return fair_in


@pytest.fixture
def visit(visitor, server):
    """Over plain HTTP, where no service worker answers in place of the book that is served now."""

    def visit(site, path="/book/"):
        server.folder, server.path = site, path
        return visitor.open(f"http://laptop.test{path}")

    return visit


def eat(visitor):
    visitor.tap(BUTTONS, "Eat a pie", "Pay")
    return visitor.run(COINS)


def test_a_cut_connection_loses_nothing_and_a_lost_store_still_exports(visit, fair_in):
    visitor = visit(fair_in("rules"))
    visitor.run(NOTE_CONNECTIONS)
    assert eat(visitor) == "8"
    assert visitor.run(CUT)
    visitor.run(RETURN_TO_TAB)
    assert visitor.ready().run(COINS) == "8"
    visitor.run(CUT)
    assert eat(visitor) == "6"
    assert visitor.reload().run(COINS) == "6"

    for script in (NOTE_CONNECTIONS, CATCH_DOWNLOAD, RETURN_TO_TAB):
        visitor.run(script)
    visitor.ready().run(REFUSE_TO_OPEN)
    assert visitor.run(CUT)
    visitor.run(RETURN_TO_TAB)
    assert eat(visitor.ready()) == "4"
    visitor.sees("[role=alert]", "Not saved")
    visitor.tap(BUTTONS, "Export")
    assert len(json.loads(visitor.until("window.file"))["journal"]) == 3


def test_books_with_one_id_keep_apart_and_a_renamed_folder_keeps_its_games(visit, fair_in):
    assert eat(visit(fair_in("rules"), "/alice/")) == "8"
    bob = visit(fair_in("rules"), "/bob/")
    assert bob.run(COINS) == "10"
    # It may as well be the same book in a renamed repository, so the game can be fetched.
    bob.tap(BUTTONS, "Looking for an earlier game")
    bob.tap(IN_DIALOG, "Copy here")
    bob.until("!document.querySelector('dialog')")
    assert eat(bob) == "6"
    assert visit(fair_in("rules", other=True), "/alice/").run(COINS) == "10"
    assert visit(fair_in("renamed"), "/alice/").run(COINS) == "8"


def test_a_game_that_the_last_release_stored_is_found(visit, visitor, server, fair_in, tmp_path):
    played = json.loads(at_the_fair().start("eat").answer("Pay").export())
    (tmp_path / "index.html").write_text("<title>Before the update</title>")
    server.folder, server.path = tmp_path, "/before/"
    visitor.go("http://laptop.test/before/")
    visitor.run(stored_by_release_0_2_0(id_from_name(tmp_path / "rules"), played["game"], played["journal"]))
    visitor.until("window.stored")
    assert visit(fair_in("rules")).run(COINS) == "8"
    visitor.sees("[data-walkthrough]", "eats")
