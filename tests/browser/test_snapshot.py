"""A return visit starts from a snapshot. It must save time and change nothing else."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.books import TWO_PAGES
from tests.browser.chromium import engine_ready
from tests.browser.rolling import open_page, roll

pytestmark = pytest.mark.cold_start

NAME = "`rollbook:${JSON.parse(document.getElementById('rollbook-config').text).id}:snapshot`"

# Gives `use` the stored snapshots by version, and writes back any that it has changed.
WITH_STORE = """async (use) => {
  const done = (request) => new Promise((resolve) => request.onsuccess = () => resolve(request.result));
  const db = await done(indexedDB.open(NAME));
  const store = () => db.transaction("snapshot", "readwrite").objectStore("snapshot");
  const [versions, kept] = await Promise.all([done(store().getAllKeys()), done(store().getAll())]);
  const answer = await eval(use)(kept[0], versions);
  await done(store().put(kept[0], versions[0]));
  db.close();
  return answer;
}""".replace("NAME", NAME)

# To Rollbook alone, since Material's own scripts would throw.
FORBID_STORAGE = """for (const name of ["getItem", "setItem", "removeItem"]) {
  const plain = Storage.prototype[name];
  Storage.prototype[name] = function (key, value) {
    if (key.startsWith("rollbook:")) throw new DOMException("Access is denied", "SecurityError");
    return plain.call(this, key, value);
  };
}"""


@pytest.fixture(scope="module")
def site(build):
    return build(TWO_PAGES)


@pytest.fixture
def page(new_phone, server):
    """A phone that has been here before. With no service worker, the server sees what it fetches."""
    page = new_phone(service_workers="block")
    open_page(page, server.url + "road/")
    kept(page)
    return page


def kept(page):
    return page.wait_for_function(f"localStorage.getItem({NAME})").json_value()


def restores(page, server):
    server.sent.clear()
    page.reload()
    engine_ready(page)
    return not any(path.startswith("rollbook/library.") for path, _ in server.sent)


def rolled(page):
    return roll(page.get_by_role("button", name="Roll 1d1000000")).get_attribute("data-total")


def test_restores_roll_differently(page, server):
    totals = set()
    for _ in range(3):
        assert restores(page, server)
        totals.add(rolled(page))
    assert len(totals) == 3


def test_it_holds_the_engine_and_no_book(page):
    holds = (
        "(kept) => kept.blocks.text().then((text) => ['pyengine.bridge', 'A tinker'].map((it) => text.includes(it)))"
    )
    assert page.evaluate(WITH_STORE, holds) == [True, False]


@pytest.mark.parametrize(
    "damage",
    [
        "(kept) => { kept.blocks = new Blob(['junk']) }",
        "(kept) => { kept.blocks = kept.blocks.slice(0, 100000) }",
        "(kept) => { kept.wasm = kept.wasm.slice(1) }",
    ],
)
def test_a_damaged_one_gives_way_to_an_ordinary_start(page, server, damage):
    page.evaluate(WITH_STORE, damage)
    assert not restores(page, server)
    assert rolled(page)
    kept(page)
    assert restores(page, server)


def test_an_evicted_one_is_made_again(page, server):
    page.evaluate(f"new Promise((resolve) => indexedDB.deleteDatabase({NAME}).onsuccess = () => resolve())")
    assert not restores(page, server)
    kept(page)
    assert restores(page, server)


def test_it_is_replaced_when_the_code_changes(page, server, site, tmp_path):
    old = kept(page)
    server.folder = shutil.copytree(site, tmp_path / "site")
    engine = next(server.folder.glob("rollbook/engine.*"))
    engine.rename(engine.with_name("engine.new.bin"))
    html = server.folder / "road/index.html"
    html.write_text(html.read_text("utf-8").replace(engine.name, "engine.new.bin"), "utf-8")
    assert not restores(page, server)
    page.wait_for_function(f"(old) => localStorage.getItem({NAME}) !== old", arg=old)
    assert page.evaluate(WITH_STORE, "(_, versions) => versions") == kept(page).split()[:1]


def test_the_engine_starts_where_storage_is_forbidden(new_phone, server):
    page = new_phone(service_workers="block")
    page.add_init_script(FORBID_STORAGE)
    open_page(page, server.url + "road/")
    expect(roll(page.get_by_role("button", name="Roll 1d1000000"))).to_contain_text("A tinker")
