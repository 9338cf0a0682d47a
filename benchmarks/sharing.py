"""Shared tables at a real host: a room joining over one Wi-Fi link, 40 tables tapping, and 200 long campaigns.

One real browser shows what a phone fetches until its first answer. Thirty clients then repeat that at once, since
thirty browsers would measure this machine's cores. Set ROLLBOOK_0_2_0 to a checkout of release 0.2.0, installed in its
own .venv, to measure that too. Memory is read from /proc, so this topic needs Linux.
"""

import asyncio
import json
import os
import secrets
import statistics
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlsplit

from aiohttp import ClientSession, TCPConnector
from playwright.sync_api import sync_playwright

from benchmarks.measuring import Figure
from site_hooks.delivery.hosting.server import allow_a_room
from site_hooks.delivery.shared_tables.store import Store
from site_hooks.enhancing.runtime import RULEBOOKS
from tests.browser.chromium import FLAGS, PHONE, launch_options
from tests.hosting import Host
from tests.phones import Json, Network, Phone, run
from tests.wifi import Link

ROOM, TABLES, CAMPAIGNS, ENTRIES = 30, 40, 200, 10_000
SECONDS_BETWEEN_TAPS, SECONDS_OF_PLAY = 2, 16
PAGE, SYSTEM = "town-phase/play/", "town-phase"


def measure() -> Iterator[Figure]:
    allow_a_room()
    with TemporaryDirectory() as home, Host(RULEBOOKS, Path(home)) as host, Link(host.port) as link:
        keys = run(join_keys(host.url))
        paths, size = first_visit(link, f"#table={keys.pop()}")
        seconds, while_keeping = run(arrive(link.url, paths, keys))
        seconds_before, size_before = release_before(Path(home))
        what = f"{ROOM} phones on one 20 Mbit/s link, from the link to the last one's first answer"
        yield Figure(what, seconds, "s", "0.2.0", seconds_before, seconds_before and 1 / 10)
        yield Figure("Sent to a phone until then", size / 1e3, "KB", goal=250)
        if size_before:
            yield Figure("The same, beside the last release", size / 1e3, "KB", "0.2.0", size_before / 1e3)
        yield Figure("A tap on that link while all fetch the book and Pyodide, 95th percentile", while_keeping, "ms")
        alone, crowded = (run(evening(host.url, count)) for count in (1, TABLES))
        what = f"{TABLES} tables of 5: a tap until all its table has the news, 95th percentile"
        yield Figure(what, crowded, "ms", "one table", alone, 3)
        yield Figure("The same, on loopback", crowded, "ms", goal=50)
    with TemporaryDirectory() as home, Host(RULEBOOKS, Path(home), "--data", home) as host:
        long, short, megabytes = run(campaigns(host, Path(home)))
        yield Figure(
            f"The host and its workers, with {CAMPAIGNS} tables of {ENTRIES:,} entries", megabytes, "MB", goal=300
        )
        yield Figure("A tap at one of them", long, "ms", "10 entries", short, 1.2)


def release_before(home: Path) -> tuple[float | None, int | None]:
    if not (checkout := os.environ.get("ROLLBOOK_0_2_0")):
        return None, None
    command = [f"{checkout}/.venv/bin/rollbook"]
    with Host(Path(checkout), home, command=command) as host, Link(host.port) as link:
        paths, size = first_visit(link, "")
        return run(arrive(link.url, paths, []))[0], size


def first_visit(link: Link, fragment: str) -> tuple[list[str], int]:
    """What a new phone has fetched by the time that it shows its first question, and the bytes on the link."""
    paths: list[str] = []
    with sync_playwright() as playwright, playwright.chromium.launch(**launch_options(), args=FLAGS) as browser:
        page = browser.new_context(**PHONE, service_workers="block").new_page()
        page.context.on("request", lambda request: paths.append(request.url) if request.method == "GET" else None)
        page.goto(link.url + PAGE + fragment)
        if fragment:
            page.locator("[data-seat]").first.tap()
        page.get_by_role("button", name="Find lodging").tap()
        page.locator("[data-prompt]").wait_for()
        fetched = [urlsplit(url).path[1:] for url in paths if url.startswith(link.url)]
        return list(dict.fromkeys(fetched)), link.bytes_sent


async def join_keys(url: str) -> list[str]:
    """Of a table for each five phones, and of one more."""
    async with Network(url) as network:
        gms = [await network.open_table(system=SYSTEM, page=PAGE) for _ in range(ROOM // 5 + 1)]
        return [gm.latest["welcome"]["join"].rpartition("=")[2] for gm in gms]


async def arrive(url: str, paths: list[str], keys: list[str]) -> tuple[float, float]:
    """Seconds until all have their first answer; and with `keys`, a tap's milliseconds during their downloads."""

    async def fetch(session: ClientSession, path: str, **headers: str) -> None:
        async with session.get(url + path, headers=headers) as response:
            async for _ in response.content.iter_any():
                pass

    async def visit(number: int) -> "Player | None":
        async with ClientSession(connector=TCPConnector(limit=6), auto_decompress=False) as session:
            await fetch(session, paths[0])
            await asyncio.gather(*(fetch(session, path) for path in paths[1:]))
        if not keys:
            return None
        phone = await Phone(network, keys[number // 5]).connect()
        await phone.ask("sit", wish={"name": f"Player {number}"})
        await phone.play("lodge")
        return Player(phone)

    async def keep(paths: list[str]) -> None:
        for path in paths:
            await fetch(network.session, path, **{"Rollbook-Keep": "later"})

    async with Network(url) as network:
        start = time.perf_counter()
        players = list(filter(None, await asyncio.gather(*map(visit, range(ROOM)))))
        seconds = time.perf_counter() - start
        if not keys:
            return seconds, 0
        # The engine's files are the largest, and so the worst case.
        keeping = [asyncio.create_task(keep(network.runtime)) for _ in players]
        waits = await play([players[at : at + 5] for at in range(0, ROOM, 5)])
        for task in keeping:
            task.cancel()
        return seconds, waits


class Player:
    """A phone that listens all the time and keeps its copy of the game, as a page does."""

    def __init__(self, phone: Phone) -> None:
        self.phone, self.cursor, self.copy_due = phone, 0, False
        self.heard: dict[int, float] = {}
        """When each revision of the table arrived."""
        self.replies: dict[str, asyncio.Future[Json]] = {}

    async def listen(self) -> None:
        async with asyncio.TaskGroup() as copying:
            while message := await self.phone.receive():
                self.phone.frames.clear()
                if message["kind"] == "reply":
                    self.replies.pop(message["id"]).set_result({**message, "revision": max(self.heard, default=0)})
                elif "revision" in message:
                    self.heard.setdefault(message["revision"], time.perf_counter())
                    if not self.copy_due:
                        self.copy_due = True
                        copying.create_task(self.copy())

    async def copy(self) -> None:
        await asyncio.sleep(0 if self.phone.latest["view"]["gm"] else 3)
        self.copy_due = False
        self.cursor = (await self.ask("copy", after=self.cursor))["ok"]["cursor"]

    async def ask(self, kind: str, **details: Any) -> Json:
        id = secrets.token_hex(8)
        reply = self.replies[id] = asyncio.Future[Json]()
        await self.phone.socket.send_json({"id": id, "kind": kind, **details})
        return await reply


async def play(tables: list[list[Player]]) -> float:
    """The 95th percentile of the milliseconds from a tap until the last phone of its table has heard of it."""
    taps: list[tuple[list[Player], float, int]] = []
    start = time.perf_counter()

    async def keep_tapping(table: list[Player], player: Player, chance: Random) -> None:
        first = chance.uniform(0, SECONDS_BETWEEN_TAPS)
        for second in range(0, SECONDS_OF_PLAY, SECONDS_BETWEEN_TAPS):
            await asyncio.sleep(start + first + second - time.perf_counter())
            tap, at = player.phone.any_tap(chance), time.perf_counter()
            if "ok" in (reply := await player.ask("tap", tap=tap)):
                taps.append((table, at, reply["revision"]))

    seats = [(table, player) for table in tables for player in table]
    listening = [asyncio.create_task(player.listen()) for _, player in seats]
    await asyncio.gather(*(keep_tapping(*seat, Random(number)) for number, seat in enumerate(seats)))
    await asyncio.sleep(1)
    for task in listening:
        task.cancel()
    waits = [max(each.heard[revision] for each in table) - at for table, at, revision in taps]
    return statistics.quantiles(waits, n=20)[-1] * 1000


async def table_of_five(network: Network) -> list[Phone]:
    gm = await network.open_table(system=SYSTEM)
    phones = [gm, *[await gm.player(name=f"Player {number}") for number in range(4)]]
    for phone in phones:
        await phone.ask("ping")
    return phones


async def evening(url: str, count: int) -> float:
    async with Network(url) as network:
        return await play([list(map(Player, await table_of_five(network))) for _ in range(count)])


async def campaigns(host: Host, data: Path) -> tuple[float, float, float]:
    """A tap's milliseconds with a long journal and a short one, and the megabytes. Each table's GM is connected."""
    async with Network(host.url) as network:
        gms = [await network.open_table(system=SYSTEM) for _ in range(CAMPAIGNS)]
        await gms[0].tap("note", text="The watch changes, and the rain goes on.")
        store = Store(data)
        [entry] = store.last_entries(1)
        for id in range(1, CAMPAIGNS + 1):
            count = 10 if id == CAMPAIGNS else ENTRIES
            table = (saved := store.get(id)).table
            with store.transaction():
                store.put(id, ({**entry, "number": number + 1} for number in range(count)), ())
                game = json.dumps({**json.loads(table["game"]), "entries": count})
                store.update(saved, {**table, "game": game}, saved.played, closed=False)
        players, listening = [], []
        for gm in gms:
            await gm.socket.close()
            players.append(Player(await gm.connect()))
            # As if it had its copy of the journal already.
            players[-1].cursor = store.entries_written_after(CAMPAIGNS, 0, 10)[-1][0]
            listening.append(asyncio.create_task(players[-1].listen()))
        waits: list[list[float]] = [[], []]
        for turn in range(0, CAMPAIGNS - 1, 2):
            for player, taken in zip((players[turn], players[-1]), waits, strict=True):
                start = time.perf_counter()
                assert "ok" in await player.ask("tap", tap={"kind": "note", "text": "Dawn."})
                taken.append((time.perf_counter() - start) * 1000)
                await asyncio.sleep(0.06)
        for task in listening:
            task.cancel()
        return statistics.median(waits[0]), statistics.median(waits[1]), peak_megabytes(host.process.pid)


def peak_megabytes(pid: int) -> float:
    """Of a process and its children."""
    children = [int(each) for file in Path(f"/proc/{pid}/task").glob("*/children") for each in file.read_text().split()]
    own = int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
    return own + sum(map(peak_megabytes, children))
