"""What the real host gives to a GM and to players, and what it refuses them."""

import asyncio
import json
import re
import ssl
from functools import wraps
from inspect import signature

import pytest
import trustme
from aiohttp import WSServerHandshakeError

from site_hooks.commands.cli import main
from site_hooks.delivery.shared_tables import jobs
from site_hooks.delivery.shared_tables.store import Store
from tests.fair import at_the_fair, fair_book
from tests.hosting import Host
from tests.phones import Network, Phone, run

SECRET = "Mother Gannet"


def at_a_table(test):
    """The test gets the `gm` of a new table at the fair."""

    async def play(host):
        async with Network(host.url) as network:
            await test(host, await network.open_table(system="fair", name="<b>Slot 1"))

    @wraps(test)
    def sync(host):
        run(play(host))

    sync.__signature__ = signature(sync, follow_wrapped=False)
    return sync


@at_a_table
async def test_each_acts_for_their_own_character_and_all_see_one_journal(host, gm):
    ada, bo = await gm.player(who=1), await gm.player(name="Bo")
    await ada.play("eat")
    await bo.play("earn")
    await ada.socket.close()
    assert (await ada.connect()).screen["doing"]["prompt"]["title"] == "Pie"
    assert "error" in await (await gm.guest()).ask("sit", wish={"who": 1})
    journals = [(await phone.ask("journal"))["ok"]["entries"] for phone in (gm, ada, bo)]
    assert journals[1] == journals[2] == journals[0]
    assert journals[0][-1]["who"] == "Bo"
    assert [(seat["who"], seat["present"]) for seat in gm.latest["view"]["seats"]] == [(1, True), (2, True)]


@at_a_table
async def test_no_frame_to_a_player_holds_a_secret_or_a_key(host, gm):
    ada, guest = await gm.player(who=1), await gm.guest()
    await gm.play("hide", SECRET)
    await gm.tap("note", text=SECRET)
    await gm.tap("roll", request={"what": {"dice": "1d6+987654"}})
    number = gm.latest["view"]["view"]["recent"][-1]["number"]
    assert await gm.ask("show", entry=number) | {"id": ""} == {"kind": "reply", "id": "", "error": "Reveal it first."}
    for phone in (ada, guest):
        for kind in ("journal", "markdown", "export", "copy"):
            await phone.ask(kind)
        await phone.ask("look", editing=["world"])
        await phone.ask("removal", path=["world", "thief"])
        assert not re.search(f"{SECRET}|987654|{gm.key}|{ada.secret}", json.dumps(phone.frames))
    assert SECRET in (await gm.ask("export"))["ok"]["text"]
    await gm.tap("reveal", number=number)
    await gm.ask("show", entry=number)
    await ada.ask("ping")
    assert "987654" in json.dumps(ada.latest["show"])


@at_a_table
async def test_a_phones_copy_gets_each_entry_as_it_is_written_or_changed(host, gm):
    ada = await gm.player(who=1)
    await ada.play("earn")
    await gm.tap("note", text=SECRET)
    first = (await ada.ask("copy"))["ok"]
    assert [entry["title"] for entry in first["entries"]] == ["Party", "Earn a coin"]
    assert (await ada.ask("copy", after=first["cursor"]))["ok"]["entries"] == []
    await gm.tap("reveal", number=3)
    await ada.tap("undo")
    later = (await ada.ask("copy", after=first["cursor"]))["ok"]
    assert [(entry["number"], entry["undone"]) for entry in later["entries"]] == [(3, False), (2, True)]
    coins = [json.loads(each["file"])["game"]["state"]["party"][0]["coins"] for each in (first, later)]
    assert coins[0] == coins[1] + 1


@at_a_table
async def test_what_only_the_gm_may_do_is_refused_to_a_player(host, gm):
    ada, bo = await gm.player(who=1), await gm.player(name="Bo")
    await bo.play("earn")
    await gm.ask("ping")
    before = gm.latest["view"]
    messages = [("close", {}), ("show", {"page": ""}), ("free", {"seat": before["seats"][1]["id"]})]
    taps = [
        {"kind": "start", "action": "hide"},
        {"kind": "switch", "who": 2},
        {"kind": "set", "path": ["world", "markup"], "value": 3},
        {"kind": "set", "path": ["party", 1, "coins"], "value": 3},
        {"kind": "reveal", "number": 1},
        {"kind": "undo"},
    ]
    for kind, details in [*messages, *(("tap", {"tap": tap}) for tap in taps)]:
        assert "error" in await ada.ask(kind, **details), details
    await gm.ask("look")
    assert gm.latest["view"] == before
    for tap in taps[:4]:
        assert "ok" in await gm.ask("tap", tap=tap), tap


@at_a_table
async def test_a_freed_seat_is_back_in_the_lobby_and_a_closed_table_only_exports(host, gm):
    ada, bo = await gm.player(who=1), await gm.player(name="Bo")
    await gm.ask("ping")
    await gm.ask("free", seat=gm.latest["view"]["seats"][0]["id"])
    assert "error" in await ada.tap("start", action="earn")
    assert ada.latest["view"]["view"] is None
    await gm.ask("close")
    assert (await bo.tap("start", action="earn"))["error"] == "This table has been closed."
    assert json.loads((await bo.ask("export"))["ok"]["text"])["name"] == "<b>Slot 1"


@at_a_table
async def test_a_game_from_a_phone_starts_afresh_at_each_table(host, gm):
    text = at_the_fair().join("Cy").export("Morning")
    first, second = [await gm.network.open_table(text=text) for _ in range(2)]
    await (await first.player(who=2)).play("earn")
    lengths = [len((await each.ask("journal"))["ok"]["entries"]) for each in (first, second)]
    assert lengths == [len(json.loads(text)["journal"]) + 2, len(json.loads(text)["journal"])]


@at_a_table
async def test_the_laptop_lists_exports_and_closes_a_table_and_gives_it_back(host, gm):
    session = gm.network.session
    page = await (await session.get(host.tables)).text()
    assert "&lt;b&gt;Slot 1" in page
    assert f"#table={gm.key}" in page
    assert (await (await session.get(f"{host.tables}/{gm.key}")).json())["rollbook"] == "game"
    assert (await session.get(f"{host.url}tables-/{gm.key}")).status == 404
    await session.post(f"{host.tables}/{gm.key}")
    await gm.ask("ping")
    assert gm.latest["view"]["closed"]


@at_a_table
async def test_wrong_keys_origins_sizes_and_rates_are_refused(host, gm):
    network, elsewhere = gm.network, {"Origin": "http://other.test"}
    assert (await Phone(network, "wrong").connect()).refused == "unknown"
    with pytest.raises(WSServerHandshakeError, match="403"):
        await Phone(network, gm.key).connect(**elsewhere)
    assert (await network.post("ask", {}, **elsewhere))[0] == 403
    assert await network.post("ask", "x" * 1_000_001) == (413, "this is past the limit of 1 MB")
    assert (await network.post("tables", {"system": "fair", "page": "//other.test/"}))[0] == 400
    assert (await network.post("tables", {"system": "gone", "page": ""}))[0] == 422
    for message in ({"kind": "tap"}, {"kind": "tap", "tap": 3}, {"kind": "sit", "wish": []}, {"kind": "dance"}):
        assert "error" in await gm.ask(**message)
    for number in range(100):
        await gm.socket.send_json({"id": f"{number:016}", "kind": "ping"})
    assert any(["again" in await gm.receive() for _ in range(100)])
    with pytest.raises(ConnectionError):
        await gm.ask("tap", tap={"kind": "note", "text": "x" * 300_000})


@at_a_table
async def test_a_table_takes_twenty_phones_and_keeps_each_seat(host, gm):
    ada = await gm.player(who=1)
    await ada.socket.close()
    guests = [await gm.guest() for _ in range(19)]
    assert [guest.refused for guest in guests] == [""] * 18 + ["full"]
    assert (await ada.connect()).screen["active"] == 1


def test_a_host_takes_two_hundred_tables(tmp_path):
    store, book, asked = Store(tmp_path), fair_book(), {"system": "fair", "page": ""}
    store.db.execute("PRAGMA synchronous = OFF")
    for _ in range(200):
        jobs.open_table(store, book, "fair", asked)
    with pytest.raises(jobs.LimitError, match="200 tables"):
        jobs.open_table(store, book, "fair", asked)


@at_a_table
async def test_the_host_answers_for_an_engine_that_has_not_come(host, gm):
    _, text = await gm.network.post("ask", {"op": "roll", "what": {"dice": "2d6"}, "faces": [3, 4], "real": True})
    assert json.loads(text)["ok"]["results"][0]["total"] == 7


@at_a_table
async def test_procedures_that_never_end_stall_no_other_table(host, gm):
    stuck = [await gm.network.open_table(system="fair") for _ in range(4)]
    spinning = [asyncio.create_task(each.tap("start", action="spin")) for each in stuck]
    for _ in range(5):
        await gm.play("earn")
    assert not any(task.done() for task in spinning)
    for each, reply in zip(stuck, await asyncio.gather(*spinning), strict=True):
        assert "were stopped" in reply["error"]
        await each.play("earn")


def test_with_a_certificate_it_serves_https(book, tmp_path, capsys):
    authority, trust = trustme.CA(), ssl.create_default_context()
    authority.configure_trust(trust)
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(tmp_path / "both.pem")

    async def join_link(url):
        async with Network(url, ssl=trust) as network:
            return (await network.open_table(system="fair")).latest["welcome"]["join"]

    with Host(book, tmp_path, "--cert", tmp_path / "both.pem", "--key", tmp_path / "both.pem") as host:
        assert run(join_link(host.url)).startswith("https://127.0.0.1:")
    assert main(["host", str(book), "--cert", str(book / "fair.py")]) == 2
    assert "both in PEM" in capsys.readouterr().err
