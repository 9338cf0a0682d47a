"""The walkthrough screen and its saves, played by taps on a small book with its own Python."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from pyengine.limits import SAVE_BYTES
from site_hooks.book import build_book
from tests.browser.chromium import engine_ready
from tests.browser.playing import Player, purse
from tests.fair import FAIR, at_the_fair


@pytest.fixture(scope="module")
def fair_site(tmp_path_factory):
    return build_book(FAIR, tmp_path_factory.mktemp("fair") / "site")


@pytest.fixture
def fair(serve, fair_site):
    return serve(fair_site)


def republish(server, tmp_path, *changes, game=None):
    book = shutil.copytree(FAIR, tmp_path / "book", ignore=shutil.ignore_patterns("__*"))
    for file, old, new in changes:
        assert old in (book / file).read_text("utf-8")
        (book / file).write_text((book / file).read_text("utf-8").replace(old, new), "utf-8")
    if game:
        (book / "slot.json").write_text(game)
    server.folder = build_book(book, tmp_path / "site")


def exported(player):
    with player.page.expect_download() as download:
        player.tap("More").in_sheet("Games", "Export").close_sheet()
    return download.value.path()


def test_a_closed_tab_and_a_killed_worker_resume_at_the_same_prompt_with_the_same_faces(page, fair):
    player = Player(page, fair.url, real_dice=True).tap("Shoot", 2, "Draw", [6, 5], [1])
    lines = player.screen.locator(".rb-lines").last.inner_text()
    player = Player(page.context.new_page(), fair.url)
    page.close()
    expect(player.prompt).to_contain_text("Keep it?")
    assert player.screen.locator(".rb-lines").last.inner_text() == lines
    player.page.workers[0].evaluate("setTimeout(close)")
    expect(purse(player.tap("Yes"))).to_have_text("7")
    player = Player(player.page, fair.url)
    expect(player.screen).to_contain_text("Where you left off")


def test_a_procedure_is_played_beside_its_rule_and_a_tap_before_the_engine_is_not_lost(page, fair):
    fair.rate = 4_000_000
    page.goto(fair.url + "stalls/")
    page.locator("[data-walkthrough='fair/shoot'] button").tap()
    assert page.locator("html").get_attribute("data-engine") == "loading"
    expect(page.locator("[data-walkthrough='fair/shoot'] [data-prompt]")).to_contain_text("Aim")
    expect(page.locator("[data-walkthrough='fair/shoot']")).to_have_attribute("aria-busy", "false")
    page.reload()
    engine_ready(page)
    expect(page.locator("[data-prompt]")).to_have_count(1)
    expect(page.locator("[data-prompt]").get_by_role("link", name="Rule")).to_have_attribute(
        "href", fair.url + "stalls/#archery"
    )


def test_a_list_of_steps_keeps_its_place(page, fair):
    player = Player(page, fair.url + "stalls/").start("Dancing").tap("Next step", "dance again", "Next step")
    player = Player(page, fair.url + "stalls/")
    expect(player.prompt).to_contain_text("After step 2")
    expect(player.tap("Next step", "Finish").prompt).to_have_count(0)


def test_a_double_tap_buys_once(page, fair):
    player = Player(page, fair.url).tap("Eat a pie")
    pay = player.prompt.get_by_role("button", name="Pay")
    pay.tap(trial=True)
    box = pay.bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    expect(purse(player.settle())).to_have_text("8")
    expect(player.prompt).to_have_count(0)
    expect(purse(player.tap("Undo"))).to_have_text("10")
    expect(player.prompt).to_contain_text("Pie")


def test_tapping_again_while_the_engine_is_slow_acts_once(page, fair):
    player = Player(page, fair.url)
    player.screen.get_by_role("button", name="Wander").evaluate("button => { button.click(); button.click() }")
    assert len(json.loads(exported(player.settle()).read_text())["journal"]) == 1


def test_a_second_tab_overwrites_nothing(page, fair):
    first = Player(page, fair.url).tap("Eat a pie")
    second = Player(page.context.new_page(), fair.url).tap("Pay", "Eat a pie", "Pay")
    first.tap("Cancel")
    expect(first.screen.get_by_role("alert")).to_contain_text("another tab")
    expect(purse(first)).to_have_text("6")
    expect(purse(Player(second.page, fair.url))).to_have_text("6")


def test_export_wipe_and_import_gives_the_same_game(new_phone, fair):
    player = Player(new_phone(), fair.url).join("Bo").tap("Wander", "Eat a pie", "Pay", "Shoot", 4)
    file = exported(player)
    expect(player.tap("More").sheet).to_contain_text("Backed up")
    player.close_sheet()
    other = Player(new_phone(), fair.url).tap("Eat a pie", "Pay")
    other.bring_in(file.read_text())
    expect(other.prompt).to_contain_text("Archery")
    assert json.loads(exported(other).read_text()) == json.loads(file.read_text()) | {"name": "My game (2)"}
    expect(purse(other.tap("Undo", "Undo", "Undo"))).to_have_text("10")
    other.tap("More").in_sheet("Games")
    expect(other.sheet.get_by_role("button", name="My game")).to_have_count(2)


def test_a_game_that_outgrows_its_file_says_so_and_still_imports(new_phone, fair):
    game = at_the_fair()
    for _ in range(30):
        game.tap("note", text="Rain")
    game.journal[0]["url"] = "x" * (SAVE_BYTES - len(game.export()) - 100)
    player = Player(new_phone(), fair.url).bring_in(game.export())
    expect(player.screen).to_contain_text("Rain")
    file = exported(player.tap("Eat a pie", "Pay"))
    expect(player.screen.get_by_role("alert")).to_contain_text("Early entries left out: 11.")
    expect(player.tap("More").sheet).to_contain_text("No backup yet")
    other = Player(new_phone(), fair.url).bring_in(file.read_text())
    expect(purse(other)).to_have_text(purse(player).inner_text())


def test_a_bad_file_is_refused_and_a_deleted_game_can_be_restored(page, fair):
    player = Player(page, fair.url).tap("Eat a pie", "Pay")
    for text, cause in [("{", "damaged"), (" " * 20_000_001, "20 MB"), ('{"rollbook":"game","format":9}', "newer")]:
        player.bring_in(text)
        expect(player.sheet.get_by_role("alert")).to_contain_text(cause)
        player.close_sheet()
    player.tap("More").in_sheet("Games", "Delete")
    expect(purse(player)).to_have_text("10")
    player.in_sheet("Restore", "My game")
    expect(purse(player)).to_have_text("8")


def test_full_storage_is_said_at_once_and_nothing_is_lost(page, fair):
    player = Player(page, fair.url).tap("Eat a pie", "Pay")
    page.evaluate("""() => {
        window.put = IDBObjectStore.prototype.put;
        IDBObjectStore.prototype.put = () => { throw new DOMException("full", "QuotaExceededError") };
    }""")
    expect(player.tap("Eat a pie", "Pay").screen.get_by_role("alert")).to_contain_text("Not saved")
    with page.expect_download() as download:
        player.tap("Export")
    assert len(json.loads(download.value.path().read_text())["journal"]) == 2
    page.evaluate("() => { IDBObjectStore.prototype.put = window.put }")
    expect(player.tap("Wander").screen.get_by_role("alert")).to_have_count(0)
    assert len(json.loads(exported(Player(page, fair.url)).read_text())["journal"]) == 3


def test_refused_storage_still_plays(page, fair):
    page.add_init_script("IDBFactory.prototype.open = () => { throw new DOMException('no', 'SecurityError') }")
    player = Player(page, fair.url).tap("Eat a pie", "Pay")
    expect(player.screen.get_by_role("alert")).to_contain_text("SecurityError")
    expect(purse(player.tap("Undo"))).to_have_text("10")


def test_a_migration_keeps_the_game_as_it_was(new_phone, fair, tmp_path):
    player = Player(new_phone(service_workers="block"), fair.url).tap("Eat a pie", "Pay")
    double = "secrets=True, migrations={1: lambda world, party: party[0].update(coins=party[0]['coins'] * 2)}"
    republish(fair, tmp_path, ("fair.py", "secrets=True", double))
    player = Player(player.page, fair.url).tap("Eat a pie", "Pay")
    expect(purse(player)).to_have_text("14")
    player.tap("More").in_sheet("Games", "Restore", "My game, before")
    expect(purse(player)).to_have_text("16")


def test_a_sister_book_has_its_own_games_and_a_prepared_one_starts_afresh(new_phone, fair, tmp_path):
    player = Player(new_phone(service_workers="block"), fair.url).tap("Eat a pie", "Pay")
    slot = at_the_fair().tap("set", path=["party", 0, "coins"], value=50).export("Morning")
    republish(fair, tmp_path, ("mkdocs.yml", "id: the-fair", "id: another\n      games: [slot.json]"), game=slot)
    player = Player(player.page, fair.url)
    expect(purse(player)).to_have_text("10")
    for _ in range(2):
        player.tap("More").in_sheet("Games", "Start “Morning”")
        expect(purse(player)).to_have_text("50")
        expect(purse(player.tap("Eat a pie", "Pay"))).to_have_text("48")


def test_names_and_notes_stay_text_and_table_rolls_reach_the_journal(page, fair):
    markup = "<img src=x onerror=alert(1)>"
    player = Player(page, fair.url).join(markup).tap("Eat a pie", "Pay")
    page.goto(fair.url + "stalls/")
    page.locator("button[data-roll='stalls#parcels']").tap()
    expect(page.locator("[data-roll-result]")).to_have_attribute("aria-busy", "false")
    player.settle()
    player = Player(page, fair.url).tap("Journal")
    player.sheet.get_by_label("Your own note").fill(markup)
    log = player.in_sheet("Add").sheet.get_by_role("log")
    expect(log.locator("[data-line=note]")).to_have_text(markup)
    expect(log).to_contain_text("Parcels")
    expect(page.locator(".rb-play img")).to_have_count(0)
    with page.expect_download() as download:
        player.in_sheet("Save as Markdown")
    assert "Parcels" in download.value.path().read_text()


def test_an_exception_shows_the_authors_line_and_the_game_goes_on(page, fair):
    player = Player(page, fair.url)
    player.bring_in(at_the_fair().start("crash").export())
    expect(player.prompt).to_contain_text("Share among")
    expect(player.tap(0).screen.get_by_role("alert")).to_contain_text("fair.py:")
    expect(purse(player.tap("Cancel"))).to_have_text("10")


def test_the_gm_edits_and_overrules(page, fair):
    player = Player(page, fair.url).tap("More").in_sheet("Edit")
    player.sheet.get_by_role("spinbutton", name="Coins").fill("0")
    player.sheet.get_by_role("spinbutton", name="Coins").blur()
    player.settle().in_sheet("The fair", "Stalls").sheet.get_by_label("Name").fill("Hats")
    expect(player.in_sheet("Add").sheet.get_by_role("button", name="Remove Hats")).to_be_visible()
    player.close_sheet().tap("Eat a pie", "Pay")
    expect(player.sheet).to_contain_text("Too few coins")
    player.in_sheet("Allow it anyway")
    expect(purse(player)).to_have_text("−2")


def test_a_place_goes_to_another_phone_as_a_link(new_phone, fair):
    host = Player(new_phone(), fair.url, real_dice=True).tap("Shoot", 2, "Draw", [6, 6], [6], "No")
    host.tap("More").in_sheet("Hand over the fair")
    expect(host.sheet.get_by_role("img", name="QR code")).to_be_visible()
    guest = Player(new_phone(), host.sheet.locator("[data-link]").get_attribute("data-link"))
    expect(guest.sheet).to_contain_text("Bring Goose Fair into")
    guest.in_sheet("Take it")
    expect(guest.screen.get_by_role("button", name="Eat a pie")).to_contain_text("It is raining")
    expect(purse(guest)).to_have_text("10")


def test_a_link_in_an_imported_journal_cannot_leave_the_site(page, fair):
    then = {
        "dice": "1d2",
        "faces": [],
        "modifiers": [],
        "total": 1,
        "text": "Comb",
        "then": [],
        "roller": "a",
        "row": 0,
    }
    result = then | {"then": [then | {"title": "Parcels", "url": "javascript:alert(1)"}]}
    player = Player(page, fair.url).bring_in(at_the_fair().tap("rolled", results=[result]).export())
    expect(player.screen.get_by_role("link", name="Parcels")).to_have_attribute(
        "href", f"{fair.url}javascript:alert(1)"
    )
