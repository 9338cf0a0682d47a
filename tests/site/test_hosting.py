"""What `rollbook host` sends, refuses and says. The command itself is run in tests/browser/test_hosting.py."""

import asyncio
import json
import socket
from ipaddress import IPv4Address

import ifaddr
import pytest
from aiohttp.test_utils import TestClient, TestServer
from yarl import URL

from site_hooks.commands.cli import main
from site_hooks.delivery.hosting import addresses, card
from site_hooks.delivery.hosting.room import Room
from site_hooks.delivery.hosting.server import site_app
from site_hooks.enhancing.words import changed_words
from tests.phones import run

SCRIPT = "rollbook/page.0123456789ab.js"
SETTINGS = {"id": "inn", "title": "<b>Inn", "language": "en", "words": {}}
FILES = {
    "index.html": "<h1>Inn</h1>",
    "café/index.html": "<h1>Café</h1>",
    "maps/road.png": "",
    SCRIPT: "roll()",
    "rollbook/book.0123456789ab.bin": "",
    "inn/index.html": f'<script type="application/json" id="rollbook-config">{json.dumps(SETTINGS)}</script>',
    "manifest.webmanifest": "{}",
    ".rollbook-files": "",
}


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.setattr(addresses, "user_state_path", lambda name: tmp_path / name)
    (tmp_path / "secret.md").write_text("The innkeeper did it")
    for path, text in FILES.items():
        (tmp_path / "site" / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "site" / path).write_text(text, "utf-8")
    return tmp_path / "site"


def get(site, path, **headers):
    async def ask():
        async with TestClient(TestServer(site_app(site, lambda phone: None))) as client:
            url = URL(f"http://127.0.0.1:{client.port}{path}", encoded=True)
            response = await client.session.get(url, headers=headers)
            return response.status, response.headers, await response.text()

    return run(ask())


def plug_in(monkeypatch, **adapters):
    found = [ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)]) for name, address in adapters.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)


class EveryInterface:
    """A listener's address, with no socket open to the network."""

    def getsockname(self):
        return "0.0.0.0", 8020


@pytest.mark.parametrize(
    ("path", "kind", "encoding", "caching"),
    [
        ("/", "text/html; charset=utf-8", "gzip", "no-cache"),
        ("/caf%C3%A9", "text/html; charset=utf-8", "gzip", "no-cache"),
        ("/manifest.webmanifest", "application/manifest+json", None, "no-cache"),
        (f"/{SCRIPT}", "text/javascript; charset=utf-8", "gzip", "max-age=31536000, immutable"),
        ("/rollbook/book.0123456789ab.bin", "application/octet-stream", None, "max-age=31536000, immutable"),
    ],
)
def test_types_compression_and_caching(site, path, kind, encoding, caching):
    status, headers, _ = get(site, path)
    assert (status, headers["Content-Type"], headers.get("Content-Encoding")) == (200, kind, encoding)
    assert headers["Cache-Control"] == caching


def test_a_page_that_is_fetched_to_be_kept_may_be_cached(site):
    status, headers, text = get(site, "/", **{"Rollbook-Keep": "later"})
    assert (status, headers["Cache-Control"], text) == (200, "max-age=2592000", FILES["index.html"])


def test_large_downloads_go_one_at_a_time_and_the_gms_go_first(site):
    (site / "maps/road.png").write_bytes(bytes(300_000))

    async def room():
        arrived = []

        async def keep(name, place):
            async with client.get("/maps/road.png", headers={"Rollbook-Keep": place}) as response:
                begun.set()
                arrived.extend([name async for _ in response.content.iter_any()])

        async with TestClient(TestServer(site_app(site, lambda phone: None))) as client, asyncio.TaskGroup() as phones:
            for name, place in {"Ada": "later", "Bo": "later", "GM": "first"}.items():
                begun = asyncio.Event()
                phones.create_task(keep(name, place))
                await begun.wait()
        return list(dict.fromkeys(arrived))

    assert run(room()) == ["Ada", "GM", "Bo"]


def test_a_client_that_takes_no_gzip_gets_none(site):
    _, headers, text = get(site, f"/{SCRIPT}", **{"Accept-Encoding": "identity"})
    assert (headers.get("Content-Encoding"), text) == (None, "roll()")


@pytest.mark.parametrize(
    "path", ["/../secret.md", "/%2e%2e%2fsecret.md", "/..%5csecret.md", "/maps/", "/maps", "/.rollbook-files", "/%00"]
)
def test_nothing_but_the_sites_files_is_served(site, path):
    assert get(site, path)[0] == 404


def test_the_rooms_address_comes_before_containers_and_vpns(monkeypatch):
    plug_in(monkeypatch, lo="127.0.0.1", docker0="172.17.0.1", utun3="10.8.0.2", en5="169.254.3.3", en0="192.168.1.20")
    assert addresses.network_addresses()[:2] == [IPv4Address("192.168.1.20"), IPv4Address("169.254.3.3")]


def test_it_says_where_it_is_who_can_see_it_and_how_many_have_come(site, monkeypatch, capsys):
    plug_in(monkeypatch, wlan0="192.168.1.20")
    room = Room(site, EveryInterface(), None)
    room.phones |= {"192.168.1.31", "192.168.1.32"}
    room.look()
    said, warned = capsys.readouterr()
    assert "http://192.168.1.20:8020/" in said and "█" in said
    assert "Anyone on this network can read the book" in said and "Phones connected so far: 2" in said
    room.look()
    assert (warned, *capsys.readouterr()) == ("", "", "")


def test_it_keeps_its_address_if_it_can_and_warns_when_it_cannot(site, monkeypatch, capsys):
    plug_in(monkeypatch, wlan0="192.168.1.20")
    Room(site, EveryInterface(), None).look()
    plug_in(monkeypatch, eth0="10.0.0.5", wlan0="192.168.1.20")
    room = Room(site, EveryInterface(), None)
    room.look()
    assert (room.url, capsys.readouterr().err) == ("http://192.168.1.20:8020/", "")
    plug_in(monkeypatch, lo="127.0.0.1")
    room.look()
    assert "on no network" in capsys.readouterr().err
    plug_in(monkeypatch, wlan0="192.168.1.77")
    Room(site, EveryInterface(), None).look()
    assert "the address has changed from http://192.168.1.20:8020/" in capsys.readouterr().err


def test_a_book_for_this_computer_alone_changes_port_without_a_warning(site, capsys):
    with socket.create_server(("127.0.0.1", 0)) as first, socket.create_server(("127.0.0.1", 0)) as second:
        for listener in (first, second):
            Room(site, listener, None).look()
    said, warned = capsys.readouterr()
    assert (said.count("Only this computer can open it"), warned) == (2, "")


def test_the_card_has_both_codes_and_keeps_text_as_text(monkeypatch):
    codes = []
    monkeypatch.setattr(card, "qr_code", lambda content, title: codes.append(content) or "")
    html = card.table_card(SETTINGS, "http://192.168.1.20:8020/", card.WiFi("<i>Tap;room", "mead:4"))
    assert codes == [r"WIFI:T:WPA;S:<i>Tap\;room;P:mead\:4;;", "http://192.168.1.20:8020/"]
    assert "<b>Inn" not in html and "<i>" not in html


def test_the_card_is_in_the_books_own_words():
    settings = SETTINGS | {"language": "de", "words": changed_words("de", {"stand.open": "Los <geht's>"})}
    html = card.table_card(settings, "http://192.168.1.20:8020/", None)
    assert 'lang="de"' in html and "Drucken" in html and "<h2>Los &lt;geht" in html


def test_a_busy_port_is_refused_before_anything_is_built(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["host", "no-such-book", "--bind", "127.0.0.1", "--port", str(port)]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert line.startswith(f"rollbook: port {port} on 127.0.0.1: Address already in use; ")


@pytest.mark.parametrize("options", [["--port", "70000"], ["--bind", "the-laptop"], ["--wifi-password", "mead"]])
def test_bad_options_get_one_line(options, capsys):
    assert main(["host", "--bind", "127.0.0.1", *options]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert options[0] in line
