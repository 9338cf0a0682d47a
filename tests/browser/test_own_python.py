"""A book's own Python, with what it imports, on the phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import Player

pytestmark = pytest.mark.cold_start

CONFIG = """
site_name: Own
plugins:
  - rollbook: {id: own, systems: [own]}
"""

OWN = """
import statistics
from dataclasses import dataclass

import icepool

from helpers.names import NAME
from pyengine import Character, System


@dataclass
class World:
    count: int = 0


own = System("own", "Own", World, Character)


@own.action("Count")
def count(play):
    play.world.count += 1
    play.say(f"{NAME} counts {play.world.count}, median {statistics.median([1, 5, 9])}, mean {icepool.d6.mean()}.")


@own.action("Date")
def date(play):
    from datetime import datetime

    play.say(f"Day {datetime.strptime('3 May 1999', '%d %B %Y').day}, byte {'€'.encode('cp1252')[0]}.")


@own.action("Break")
def broken(play):
    play.say(str(1 / 0))


@own.action("Spin")
def spin(play):
    while True:
        pass
"""


@pytest.fixture(scope="module")
def site(build):
    page = "# Own\n\n<!-- play: own -->\n"
    return build({"mkdocs.yml": CONFIG, "docs/index.md": page, "own.py": OWN, "helpers/names.py": "NAME = 'Wren'"})


@pytest.fixture
def player(new_phone, server):
    return Player(new_phone(service_workers="block"), server.url)


def fetched_spare(server):
    return any("python_stdlib" in path for path, _ in server.sent)


def test_its_imports_come_with_it(player, server):
    expect(player.tap("Count").screen).to_contain_text("Wren counts 1, median 5, mean 7/2.")
    assert not fetched_spare(server)


def test_an_import_that_no_one_could_foresee_is_fetched(player, server):
    expect(player.tap("Date").screen).to_contain_text("Day 3, byte 128.")
    assert fetched_spare(server)


def test_an_exception_names_the_authors_line_and_loses_nothing(player):
    line = OWN.lstrip("\n").splitlines().index("    play.say(str(1 / 0))") + 1
    expect(player.tap("Count", "Break").screen).to_contain_text(f"own.py:{line}: ZeroDivisionError")
    player.page.reload()
    expect(player.settle().tap("Count").screen).to_contain_text("Wren counts 2")


def test_an_endless_loop_is_stopped(new_phone, server):
    page = new_phone()
    page.clock.install()
    player = Player(page, server.url).tap("Count")
    player.screen.get_by_role("button", name="Spin").tap()
    page.wait_for_timeout(1000)
    page.clock.fast_forward(21_000)
    expect(player.screen).to_contain_text("limit of 20 seconds")
    expect(player.settle().tap("Count").screen).to_contain_text("Wren counts 2")


def test_saves_take_the_snapshots_room_when_storage_is_full(player, server):
    page = player.page
    snapshots = "indexedDB.databases().then((all) => all.filter(({name}) => name.endsWith(':snapshot')).length)"
    page.wait_for_function("localStorage.getItem('rollbook:own:snapshot')")
    assert page.evaluate(snapshots) == 1
    origin = server.url.removesuffix(server.path)
    page.context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 2e6})
    # The browser checks the quota only now and then.
    for count in range(1, 45):
        expect(player.tap("Count").screen).to_contain_text(f"Wren counts {count},")
        if not page.evaluate(snapshots):
            break
        page.wait_for_timeout(1000)
    assert not page.evaluate(snapshots)
    page.reload()
    expect(player.settle().tap("Count").screen).to_contain_text(f"Wren counts {count + 1},")
