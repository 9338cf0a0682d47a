"""No tap is lost or doubled, whatever the network and the laptop do."""

import asyncio
import json
import sqlite3
from collections import Counter
from pathlib import Path
from random import Random

import pytest
from aiohttp import ClientError

from pyengine.errors import SaveError
from site_hooks.delivery.shared_tables import jobs
from site_hooks.delivery.shared_tables.store import FILE, Store
from tests.fair import fair_book
from tests.hosting import Host
from tests.phones import Network, run

TAPS = 25


async def send_badly(phone, message, earlier, chance):
    """Until it is acknowledged. On the way, messages are dropped, repeated, and overtaken by later ones."""
    while True:
        try:
            if phone.socket.closed:
                await phone.connect()
            for copy in chance.choices([message, *earlier], k=chance.randrange(3)):
                await phone.socket.send_json(copy)
            if chance.random() < 0.25:
                await phone.socket.close()
            elif "again" not in (reply := await phone.send(message)):
                return reply
        except (ClientError, ConnectionError):
            await phone.socket.close()
        await asyncio.sleep(0.03)


async def earn(phone, name, chance, progress):
    sent = []
    for number in range(TAPS):
        tap = {"kind": "note", "text": f"{name} {number}"} if number % 2 else {"kind": "start", "action": "earn"}
        message = {"id": f"message-{number:08}", "kind": "tap", "tap": tap}
        assert "ok" in await send_badly(phone, message, sent, chance)
        sent.append(message)
        progress.append(name)


@pytest.mark.parametrize("seed", [1, 2])
def test_every_acknowledged_tap_counts_once_though_the_host_is_killed(book, tmp_path, seed):
    hosts, chance, progress = [Host(book, tmp_path)], Random(seed), []

    async def kill_at(*moments):
        for moment in moments:
            while len(progress) < moment:
                await asyncio.sleep(0.001)
            hosts[-1].process.kill()
            hosts[-1].process.wait()
            hosts.append(await asyncio.to_thread(Host, book, tmp_path, "--port", str(hosts[0].port)))

    async def evening():
        async with Network(hosts[0].url) as network:
            gm = await network.open_table(system="fair")
            phones = {name: await gm.player(name=name) for name in ("Ada", "Bo", "Cy")}
            playing = (earn(phone, name, Random(chance.random()), progress) for name, phone in phones.items())
            await asyncio.gather(*playing, kill_at(*sorted(chance.sample(range(5, 60), 2))))
            everyone = [await phone.connect() for phone in (gm, *phones.values())]
            journals = [(await phone.ask("journal"))["ok"]["entries"] for phone in everyone]
            return journals, json.loads((await gm.ask("export"))["ok"]["text"])["game"]["state"]["party"]

    try:
        journals, party = run(evening())
    finally:
        for host in hosts:
            host.stop()
    assert len(hosts) == 3
    assert journals[1] == journals[2] == journals[3]
    assert journals[0][-3 * TAPS :] == journals[1][-3 * TAPS :]
    notes = Counter(line["text"] for entry in journals[0] for line in entry["lines"] if line["kind"] == "note")
    assert notes == Counter(f"{name} {number}" for name in ("Ada", "Bo", "Cy") for number in range(1, TAPS, 2))
    assert [each["coins"] for each in party[1:]] == [10 + (TAPS + 1) // 2] * 3


def test_a_store_of_format_1_opens_whole(tmp_path):
    sqlite3.connect(tmp_path / FILE).executescript((Path(__file__).parent / "released/format-1.sql").read_text("utf-8"))
    store, book = Store(tmp_path), fair_book()
    (saved,) = store.all()

    def ask(seat, id, kind, **details):
        return jobs.TableJob(store, book, saved.id, seat).answer({"id": id, "kind": kind, **details})

    assert [entry["title"] for entry in ask("gm", "", "journal")["ok"]["entries"]] == ["Party", "Eat a pie"]
    # This one was taken already.
    assert ask("bo", "2", "tap", tap={"kind": "start", "action": "eat"}) == {"ok": None}
    assert store.get(saved.id) == saved
    assert ask("bo", "new", "tap", tap={"kind": "undo"}) == {"ok": None}
    assert ask("bo", "", "journal")["ok"]["entries"][-1]["undone"]


@pytest.mark.parametrize(("script", "cause"), [("PRAGMA user_version = 2", "a newer Rollbook"), ("", "not a database")])
def test_a_store_that_it_cannot_read_is_left_alone(tmp_path, script, cause):
    if script:
        sqlite3.connect(tmp_path / FILE).executescript(script)
    else:
        (tmp_path / FILE).write_text("Notes for Saturday")
    before = (tmp_path / FILE).read_bytes()
    with pytest.raises(SaveError, match=cause):
        Store(tmp_path)
    assert (tmp_path / FILE).read_bytes() == before
