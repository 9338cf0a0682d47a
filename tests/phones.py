"""Phones at a shared table, with no browser: they speak to a real `rollbook host` as its pages do."""

import asyncio
import json
import secrets
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from random import Random
from typing import Any, Self

from aiohttp import ClientSession, TCPConnector, WSMsgType

from site_hooks.enhancing.head import settings_in

Json = dict[str, Any]


def run(work: Coroutine[Any, Any, Any]) -> Any:
    """On a thread, since Playwright keeps a loop running on this one once a browser test has been."""
    with ThreadPoolExecutor() as thread:
        return thread.submit(asyncio.run, asyncio.wait_for(work, 150)).result()


def with_progress(last: Json, progress: Json) -> Json:
    view = last["view"]
    party = [{**each, "doing": progress["busy"].get(str(each["id"]), "")} for each in view["screen"]["party"]]
    screen = {**view["screen"], **progress["steps"], "party": party}
    recent = view["recent"] if progress["recent"] is None else progress["recent"]
    return {**last, "revision": progress["revision"], "view": {**view, "screen": screen, "recent": recent}}


class Network:
    def __init__(self, url: str, **connector: Any) -> None:
        self.url = url
        self.session = ClientSession(connector=TCPConnector(limit=0, **connector))

    async def __aenter__(self) -> Self:
        async with self.session.get(self.url) as home:
            files = settings_in(await home.text())["runtime"]
        self.book, self.runtime = files["book"]["path"], [file["path"] for file in files.values()]
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.session.close()

    async def post(self, path: str, body: object, **headers: str) -> tuple[int, str]:
        address = f"{self.url}rollbook/{path}"
        async with self.session.post(address, params={"book": self.book}, json=body, headers=headers) as response:
            return response.status, await response.text()

    async def open_table(self, **asked: str) -> "Phone":
        status, text = await self.post("tables", {"page": "", **asked})
        assert status == 200, text
        return await Phone(self, json.loads(text)["key"]).connect()


class Phone:
    def __init__(self, network: Network, key: str) -> None:
        self.network, self.key, self.secret = network, key, secrets.token_hex(16)
        self.frames: list[Json] = []
        self.latest: dict[str, Json] = {}
        """The last message of each kind."""
        self.refused = ""

    async def connect(self, **headers: str) -> Self:
        query = {"key": self.key, "phone": self.secret, "book": self.network.book}
        address = f"{self.network.url}rollbook/table"
        self.socket = await self.network.session.ws_connect(address, params=query, headers=headers, compress=15)
        while (message := await self.receive()) and message["kind"] == "welcome":
            pass
        return self

    async def guest(self) -> "Phone":
        """Another phone, which has opened this table's link."""
        return await Phone(self.network, self.latest["welcome"]["join"].rpartition("=")[2]).connect()

    async def player(self, **wish: object) -> "Phone":
        phone = await self.guest()
        assert "ok" in (reply := await phone.ask("sit", wish=wish)), reply
        return phone

    async def receive(self) -> Json | None:
        """None once the connection has closed."""
        frame = await self.socket.receive()
        if frame.type != WSMsgType.TEXT:
            self.refused = frame.extra or ""
            return None
        message: Json = frame.json()
        self.frames.append(message)
        self.latest[message["kind"]] = message
        if message["kind"] == "progress":
            self.latest["view"] = with_progress(self.latest["view"], message)
        return message

    async def send(self, message: Json) -> Json:
        await self.socket.send_json(message)
        while reply := await self.receive():
            if reply["kind"] == "reply" and reply["id"] == message["id"]:
                return reply
        raise ConnectionResetError

    async def ask(self, kind: str, **details: object) -> Json:
        """It waits out the limit on the rate of messages."""
        message = {"id": secrets.token_hex(8), "kind": kind, **details}
        while "again" in (reply := await self.send(message)):
            await asyncio.sleep(0.05)
        return reply

    async def tap(self, kind: str, **details: object) -> Json:
        return await self.ask("tap", tap={"kind": kind, **details})

    async def play(self, action: str, *answers: object) -> None:
        assert "ok" in (reply := await self.tap("start", action=action)), reply
        for value in answers:
            prompt = self.screen["doing"]["prompt"]
            assert "ok" in (reply := await self.tap("answer", question=prompt["title"], value=value)), reply

    def any_tap(self, chance: Random) -> Json:
        """One that its screen offers."""
        screen = self.screen
        if not screen["doing"]:
            offered = [each["name"] for each in screen["actions"] if each["shown"] and not each["closed"]]
            return {"kind": "start", "action": chance.choice(offered)} if offered else {"kind": "note", "text": "Hm."}
        prompt = screen["doing"]["prompt"] or {}
        options = [each["id"] for each in prompt.get("options", ()) if not each["closed"]]
        if not options and "usual" not in prompt:
            return {"kind": "cancel"}
        value = chance.choice(options) if options else "Ash" if prompt["usual"] == "" else prompt["usual"]
        return {"kind": "answer", "question": prompt["title"], "token": prompt["token"], "value": value}

    @property
    def screen(self) -> Json:
        screen: Json = self.latest["view"]["view"]["screen"]
        return screen
