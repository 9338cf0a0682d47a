"""The five rulebooks, in each place that they run from. `tests/other_browsers` runs this in Firefox and WebKit too."""

import shutil

import pytest

from site_hooks.book import pack_book
from tests.browser.conftest import ROOT
from tests.browser.searching import paste

pytestmark = pytest.mark.cold_start

WALKTHROUGH = "[data-walkthrough]"
ANSWERS = "[data-walkthrough] button"


@pytest.fixture(scope="session")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packed")
    shutil.unpack_archive(pack_book(ROOT, folder / "book.zip"), folder / "my bücher #1")
    return folder / "my bücher #1"


@pytest.fixture(params=["hosted", "insecure", "folder"])
def place(request):
    return request.param


@pytest.fixture
def root(request, place, server):
    """The test's server is also the browser's proxy, and answers for any name. So nothing leaves this computer."""
    if place == "folder":
        return f"{request.getfixturevalue('unpacked').as_uri()}/"
    return server.url if place == "hosted" else f"http://laptop.test{server.path}"


def test_roll_play_and_reload(visitor, place, root):
    visitor.open(f"{root}card-encounters/play/index.html")
    assert visitor.run("isSecureContext") == (place != "insecure")
    offline = "unavailable" if place == "insecure" else "saved"
    visitor.until(f"document.documentElement.dataset.offline === '{offline}'")

    # Play, with a reload halfway through an action.
    visitor.tap(ANSWERS, "More")
    visitor.tap("dialog :is(button, label)", "I roll real dice", "Close")
    visitor.tap(ANSWERS, "Draw one card", "A city")
    visitor.tap("[data-prompt] input", "")
    visitor.type("3")
    visitor.tap("[data-prompt] button", "OK", "clubs", "jack of clubs")
    visitor.reload().tap("[data-prompt] button", "Deck B", "One from", "2")
    visitor.sees(WALKTHROUGH, "1 stat card from EDL 5 (blue)")
    visitor.tap(ANSWERS, "More")
    visitor.tap("dialog :is(button, label)", "I roll real dice", "Close")

    # Arrive at another page, and search for a table.
    visitor.open(f"{root}card-encounters/index.html").run("window.sameVisit = true")
    visitor.tap(".md-header [for=__search]", "")
    visitor.until("document.activeElement.name === 'query'")
    visitor.run(paste("shortage"))
    visitor.tap(".md-search-result__link[href*='events/#shortage']", "")
    visitor.sees(".md-content h1", "Town events")
    visitor.until("Math.abs(document.getElementById('shortage').getBoundingClientRect().top - 100) < 100")

    # Roll: the row that lights is the one for the total.
    visitor.tap("[data-roll$='events#shortage']", "Roll")
    total = visitor.until("document.querySelector('[data-roll-result][aria-busy=false]')?.dataset.total")
    lit = "document.querySelector('[data-roll-table] [aria-current=true]').cells[0].textContent.match(/\\d+/g)"
    numbers = visitor.run(lit)
    assert int(numbers[0]) <= int(total) <= int(numbers[-1])

    # The game is still there, with that roll in its journal, and Python was not started again on the way.
    visitor.back()
    visitor.sees(".md-content h1", "Card encounters")
    visitor.tap(".md-content a[href*='play/']", "")
    visitor.sees(WALKTHROUGH, "51 of 52")
    assert visitor.run("window.sameVisit")
    visitor.reload().sees(WALKTHROUGH, "51 of 52")
    visitor.tap(ANSWERS, "Journal")
    visitor.sees("dialog", "Shortage")
    assert visitor.run("faults") == []
    fetched = visitor.run("performance.getEntriesByType('resource').map((each) => each.name)")
    assert [url for url in fetched if url.startswith("http") and not url.startswith(root)] == []
