"""A laptop on plain HTTP. The host is also the phone's proxy, so the origin is insecure and yet on loopback."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import engine_ready
from tests.browser.playing import Player, purse
from tests.browser.saving import expect_offline, roll
from tests.browser.searching import paste
from tests.browser.seats import Seat
from tests.fair import FAIR
from tests.hosting import Host

pytestmark = pytest.mark.cold_start


@pytest.fixture
def host(tmp_path):
    with Host(FAIR, tmp_path) as host:
        yield host


@pytest.fixture
def phone(new_phone, host):
    return new_phone(proxy={"server": host.url})


def win_a_prize(page, url):
    player = Player(page, url, real_dice=True).tap("Shoot", 2, "Draw", [6, 5], [1], "Yes")
    expect(purse(player)).to_have_text("7")
    return player


def export_from_sheet(page):
    with page.expect_download() as download:
        page.locator("dialog").get_by_role("button", name="Export “My game”").tap()
    return download.value.path()


def bring_in(page, url, file):
    player = Seat(page, url).settle()
    expect(purse(player)).not_to_have_text("7")
    return player.bring_in(file.read_text())


def test_an_insecure_origin_plays_saves_rolls_copies_and_searches_on_one_engine(phone):
    win_a_prize(phone, "http://lan.test:8020/")
    assert phone.evaluate("[isSecureContext, 'serviceWorker' in navigator]") == [False, False]
    expect_offline(phone, "unavailable")
    engines = []
    phone.on("worker", lambda worker: "/assets/" in worker.url or engines.append(worker))
    expect(purse(Player(phone, "http://lan.test:8020/"))).to_have_text("7")

    phone.get_by_role("button", name="Dice").tap()
    phone.get_by_role("button", name="Find").tap()
    expect(phone.locator(".md-search__input")).to_be_focused()
    phone.evaluate(paste("archery"))
    phone.locator(".md-search-result__link").first.tap()
    expect(phone.locator(".md-content h1")).to_have_text("Stalls")
    expect(phone.locator(".rb-offline-notice")).to_contain_text("needs the laptop. Your games are tied to this address")
    rolled = roll(phone)
    assert len(engines) == 1

    phone.evaluate("addEventListener('copy', ({target}) => window.copied = target.value)")
    phone.locator("[data-roll-table]:has([data-roll-result])").get_by_role("button", name="More").tap()
    phone.get_by_role("button", name="Copy").first.tap()
    expect(phone.get_by_text("Copied")).to_be_visible()
    prize = next(prize for prize in ("Ribbon", "Purse", "Mystery", "Rain") if prize in rolled)
    assert prize in phone.evaluate("copied")


def test_with_the_laptop_gone_the_page_stays_and_its_game_moves_to_another_address(phone, host, tmp_path):
    win_a_prize(phone, "http://lan.test:8020/")
    host.stop()
    phone.evaluate("dispatchEvent(new Event('offline'))")
    expect(phone.get_by_text("The laptop is out of reach")).to_be_visible()
    with phone.expect_event("dialog") as asked:
        phone.evaluate("setTimeout(() => location.reload())")
    asked.value.dismiss()
    phone.locator(".md-nav a[href$='stalls/']").first.evaluate("link => link.click()")
    expect(phone.locator(".md-content h1")).to_have_text("Stalls")
    phone.get_by_role("button", name="Take it home").tap()
    file = export_from_sheet(phone)

    with Host(FAIR, tmp_path, "--port", str(host.port)):
        expect(purse(bring_in(phone, "http://lan.test:8021/", file))).to_have_text("7")


def test_a_closed_tab_can_still_export_with_the_laptop_gone(phone, host, tmp_path):
    win_a_prize(phone, "http://lan.test:8020/")
    host.stop()
    later = phone.context.new_page()
    phone.close()
    # Material throws when it cannot fetch its search index.
    later.add_init_script("onerror = (message) => message.includes('Network error')")
    later.goto("http://lan.test:8020/?games")
    engine_ready(later)
    file = export_from_sheet(later)

    with Host(FAIR, tmp_path, "--port", str(host.port)):
        expect(purse(bring_in(later, "http://lan.test:8021/", file))).to_have_text("7")


def test_a_page_from_the_browsers_cache_gives_way_to_a_changed_book(new_phone, tmp_path):
    (book := tmp_path / "book").mkdir()
    (book / "index.md").write_text("# Monday")
    with Host(book, tmp_path) as host:
        phone = new_phone(proxy={"server": host.url})
        phone.goto("http://lan.test:8020/")
        engine_ready(phone)
        phone.goto("about:blank")
    (book / "index.md").write_text("# Tuesday")
    with Host(book, tmp_path, "--port", str(host.port)):
        phone.goto("http://lan.test:8020/")
        expect(phone.locator(".md-content h1")).to_have_text("Tuesday")


def test_the_host_prints_a_card_and_counts_the_phones(host, page):
    """The host is asked for first, so that it outlasts a page that is still loading."""
    page.goto(host.card)
    expect(page.locator("h1")).to_have_text("The Fair")
    expect(page.locator("section")).to_contain_text(host.url)
    page.goto(host.url)
    assert host.wait_for(r"Phones connected so far: (\d+)")[1] == "1"
