"""A GM and players in real browsers, at a real host, over plain HTTP at an address that is not secure."""

import json
import re
import shutil
import zipfile

import pytest
from playwright.sync_api import expect

from site_hooks.enhancing.runtime import RULEBOOKS
from tests.browser.axe import violations
from tests.browser.chromium import TEST_FLAGS, engine_ready, launch_options
from tests.browser.playing import Player, purse
from tests.browser.seats import Seat
from tests.fair import FAIR, at_the_fair
from tests.hosting import Host

pytestmark = pytest.mark.cold_start

PUBLISHED = "http://book.test/fair/"


@pytest.fixture(scope="module")
def browser(playwright):
    """A proxy would have to tunnel the WebSockets."""
    flags = [*TEST_FLAGS, "--host-resolver-rules=MAP lan.test 127.0.0.1"]
    with playwright.chromium.launch(**launch_options(), args=flags) as browser:
        yield browser


@pytest.fixture(scope="module")
def fair(tmp_path_factory):
    book = shutil.copytree(FAIR, tmp_path_factory.mktemp("hosted") / "fair")
    with (book / "mkdocs.yml").open("a") as file:
        file.write(f"site_url: {PUBLISHED}\n")
    return book


@pytest.fixture
def host(fair, tmp_path):
    with Host(fair, tmp_path) as host:
        yield host


def test_a_gm_and_four_players_visit_a_town_and_get_four_right_bills(new_phone, tmp_path):
    with Host(RULEBOOKS, tmp_path) as host:
        gm = Seat(new_phone(), f"{host.url}town-phase/play/")
        link = gm.open_table()
        assert gm.page.evaluate("isSecureContext") is False
        assert violations(gm.page, ".rb-table-bar") == []
        ada, bo, cy, di = players = [Seat(new_phone(), link).sit(name) for name in ("Ada", "Bo", "Cy", "Di")]
        expect(gm.page.get_by_text("At the table: Ada, Bo, Cy, Di")).to_be_visible()
        for each in (gm.press("Hide the code"), di):
            each.tap("More").in_sheet("I roll real dice").close_sheet()
        gm.tap("Arrive").type("Oakham").tap([3, 4], "Roll", [3, 4], [4, 5], "Go in")

        for each in (ada, bo, cy):
            each.tap("Find lodging")
        di.tap("Haggle", "Busy crossroads", 3)
        bo.tap("Inn")
        cy.page.reload()
        ada.tap("Hotel", "None of these")
        di.tap("None of these", "Roll", [5, 4, 1], [6, 6, 4])
        bo.tap("Undo", "Flophouse")
        cy.is_("live").tap("Inn", "None of these")
        di.tap("Take Old friends", "Find lodging", "Day visit")

        bills = [each.screen.get_by_role("button", name="Pay the bill") for each in players]
        for bill, text in zip(bills, ["Ob 3", "Ob 1", "Ob 2", "Nothing to pay"], strict=True):
            expect(bill).to_contain_text(text)
        journals = [each.tap("Journal").sheet.get_by_role("log") for each in (gm, *players)]
        for journal in journals:
            expect(journal).to_contain_text("Day visit")
        assert len({journal.inner_text() for journal in journals}) == 1


def test_rolls_are_shared_and_the_gm_reveals_shows_frees_and_closes(new_phone, host):
    gm = Seat(new_phone(), host.url)
    ada = Seat(new_phone(color_scheme="dark"), gm.open_table())
    expect(ada.page.locator("[data-seat]")).to_have_count(2)
    assert violations(ada.page, ".rb-table-bar") == []
    ada.sit("<b>Ada")
    expect(ada.screen).to_contain_text("joins the party")
    expect(ada.screen).not_to_contain_text("Where you left off")
    gm.press("Hide the code").go_to("stalls/")
    gm.page.locator("button[data-roll*=parcels]").tap()
    parcel = re.search("Spoon|Comb", gm.page.locator("[data-roll-result][aria-busy=false]").inner_text())[0]
    gm.press("Table").in_sheet("Show this page")
    ada.page.wait_for_url("**/stalls/")
    ada.start("Eat a pie").tap("Pay").press("Table")
    expect(ada.sheet).to_contain_text("Rolls on tables and in the dice tray show here")
    ada.close_sheet().page.locator("button[data-roll*=prizes]").tap()
    expect(gm.page.locator(".rb-table-roll")).to_contain_text("<b>Ada · Prizes")

    gm.page.locator(".rb-table-roll").get_by_role("button", name="Close").tap()
    hidden = gm.press("Table").sheet.locator("li", has_text="Hidden from players")
    assert violations(gm.page, "dialog") == []
    hidden.get_by_role("button", name="Show to everyone").tap()
    expect(ada.sheet).to_contain_text(parcel)
    ada.close_sheet()
    gm.in_sheet("Free the seat")
    ada.sit("<b>Ada", new=False)
    gm.in_sheet("Close the table")
    expect(ada.page.get_by_text("has been closed")).to_be_visible()
    file = json.loads(ada.downloaded(lambda: ada.press("Take it home").in_sheet("Save the game")).read_text())
    assert [entry["title"] for entry in file["journal"]][-3:] == ["Eat a pie", "Prizes", "Party"]


def test_a_tap_without_the_laptop_outlasts_a_reload_and_counts_once(new_phone, host):
    gm = Seat(new_phone(), host.url)
    link, page = gm.open_table(), new_phone()
    losing, sent = [], []

    def lose_replies(socket):
        """As on a real connection, nothing arrives after a frame that has not."""
        server, lost = socket.connect_to_server(), []
        socket.on_message(lambda message: (sent.append(message), server.send(message)))
        server.on_message(lambda message: lost.append(message) if losing or lost else socket.send(message))

    page.route_web_socket("**/rollbook/table*", lose_replies)
    ada = Seat(page, link).sit("Character 1", new=False).tap("Eat a pie")
    losing.append(True)
    ada.prompt.get_by_role("button", name="Pay").tap()
    expect(purse(gm)).to_have_text("8")
    ada.is_("reconnecting")
    expect(page.get_by_text("Not connected")).to_be_visible()
    page.reload()
    expect(ada.screen).to_have_attribute("aria-busy", "true")
    losing.clear()
    expect(purse(ada.is_("live").settle())).to_have_text("8")
    expect(ada.screen.get_by_role("alert")).to_have_count(0)
    answers = [message for message in sent if '"answer"' in message]
    assert len(answers) > 1
    assert len(set(answers)) == 1


def test_a_markdown_procedure_is_shared_from_its_page_with_a_players_own_character(new_phone, tmp_path):
    (book := tmp_path / "book").mkdir()
    (book / "index.md").write_text(
        "# Camp\n\n<!-- play: sheet -->\n\n| Name | Start |\n|---|---|\n| Rations | 3 |\n\n"
        "## Eat\n\n<!-- play: steps -->\n\n1. You eat. `Rations -= 1`\n"
    )
    with Host(book, tmp_path) as host:
        gm, ada = Seat(new_phone(), host.url), Seat(new_phone(), host.url)
        rations = ada.start("Eat").page.locator("tr[data-field=Rations] input")
        expect(rations).to_have_value("2")
        ada.page.goto(gm.open_table())
        ada.sit("Bring", new=False).visit(host.url).start("Eat")
        expect(rations).to_have_value("1")
        expect(gm.page.locator("tr[data-field=Rations] input")).to_have_value("3")


def test_a_table_opens_with_a_prepared_game_and_players_bring_characters_from_files(new_phone, tmp_path):
    book = shutil.copytree(FAIR, tmp_path / "fair")
    (book / "slot.json").write_text(at_the_fair().tap("set", path=["party", 0, "coins"], value=50).export("Morning"))
    with (book / "mkdocs.yml").open("a") as file:
        file.write("      games: [slot.json]\n")
    with Host(book, tmp_path) as host:
        gm, ada = Seat(new_phone(), host.url).settle(), Seat(new_phone(), host.url).settle()
        gm.tap("More").in_sheet("Open a table with “Morning”")
        expect(purse(gm.is_("live"))).to_have_text("50")
        link = gm.page.locator("a[data-join-link]").get_attribute("href")

        ada.name("Ada").tap("Eat a pie", "Pay", "More").in_sheet("Send Ada")
        character = ada.downloaded(lambda: ada.in_sheet("Save as a file")).read_bytes()
        whole_game = at_the_fair().join("Bo").export().encode()
        for content, name, coins in [(character, "Ada", "8"), (whole_game, "Bo", "10")]:
            player = Seat(new_phone(), link)
            field = player.page.get_by_label("Bring your own from a file")
            field.set_input_files({"name": "notes.txt", "mimeType": "text/plain", "buffer": b"Buy rope"})
            expect(player.page.locator(".rb-table-bar").get_by_role("alert")).to_contain_text("not a Rollbook game")
            field.set_input_files({"name": "mine.json", "mimeType": "application/json", "buffer": content})
            expect(player.screen.get_by_role("button", name=name, pressed=True)).to_be_visible()
            expect(purse(player)).to_have_text(coins)
        expect(gm.page.get_by_text("At the table: Ada, Bo")).to_be_visible()


def test_with_the_laptop_gone_the_book_stays_and_everyone_takes_the_game_home(new_phone, host, tmp_path):
    gm = Seat(new_phone(), host.url, keeping=True)
    ada = Seat(new_phone(), gm.open_table()).sit("Ada")
    gm.press("Hide the code").tap("Hide a thief").type("Mother Gannet").tap("Pay")
    ada.tap("Eat a pie", "Pay", "More").in_sheet("Take it home")
    assert violations(ada.page, "dialog") == []
    with zipfile.ZipFile(ada.downloaded(ada.sheet.get_by_role("link", name="zip").tap)) as book:
        book.extractall(tmp_path / "unpacked")
    engine_ready(gm.page)
    host.stop()

    text = ada.is_("reconnecting").downloaded(lambda: ada.in_sheet("Save the game")).read_text()
    assert "Gannet" not in text
    link = ada.sheet.get_by_role("link", name="Open it in the published book").get_attribute("href")
    assert link.startswith(f"{PUBLISHED}#")
    at_home = Player(new_phone(), (tmp_path / "unpacked/index.html").as_uri() + link.removeprefix(PUBLISHED))
    expect(at_home.in_sheet("Take it").screen.get_by_role("button", name="Ada", pressed=True)).to_be_visible()
    expect(at_home.screen).to_contain_text("Ada eats")
    expect(at_home.bring_in(text).screen).to_contain_text("Ada eats")

    gm.is_("reconnecting").go_to("stalls/")
    expect(gm.page.locator(".md-content h1")).to_have_text("Stalls")
    gm.press("Take it home").in_sheet("Carry on alone")
    expect(gm.screen).to_contain_text("Mother Gannet is the thief")
    expect(purse(gm.tap("Eat a pie", "Pay"))).to_have_text("6")
    later = Player(gm.page.context.new_page(), gm.page.url)
    expect(purse(later)).to_have_text("6")
