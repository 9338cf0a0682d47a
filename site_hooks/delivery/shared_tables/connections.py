"""The phones at one table. Its messages are taken one at a time, and no phone waits for a slower one."""

import asyncio
import json
import time
from contextlib import suppress
from pathlib import Path

from aiohttp import WSCloseCode, web

from pyengine.errors import RollbookError
from site_hooks.delivery.shared_tables.store import Json
from site_hooks.delivery.shared_tables.workers import Workers

MOST_UNSENT = 100
"""A phone that has fallen this many messages behind is let go. It comes back to the table as it then stands."""


class Rate:
    """Allows so many a second, and twice that at once."""

    def __init__(self, a_second: int) -> None:
        self.a_second = a_second
        self.free_at = 0.0

    def allows(self) -> bool:
        free_at = max(self.free_at, time.monotonic()) + 1 / self.a_second
        if allowed := free_at < time.monotonic() + 2:
            self.free_at = free_at
        return allowed


class Connection:
    def __init__(self, socket: web.WebSocketResponse, seat: str, book: Path) -> None:
        self.socket, self.seat, self.book = socket, seat, book
        self.editing: object = None
        self.revision = -1
        """Of the last view that it was sent."""
        self.view = ""
        self.unsent: asyncio.Queue[str] = asyncio.Queue()

    def send(self, message: Json | str) -> None:
        if self.unsent.qsize() <= MOST_UNSENT:
            self.unsent.put_nowait(message if isinstance(message, str) else json.dumps(message))

    async def keep_sending(self) -> None:
        with suppress(ConnectionError):
            while self.unsent.qsize() <= MOST_UNSENT:
                await self.socket.send_str(await self.unsent.get())
            await self.socket.close(code=WSCloseCode.TRY_AGAIN_LATER)


class LiveTable:
    def __init__(self, id: int, workers: Workers) -> None:
        self.id, self.workers = id, workers
        self.connections: list[Connection] = []
        self.revision = -1
        """Of the views that were last sent."""
        self.turn = asyncio.Lock()

    async def take(self, seat: str, book: Path, message: Json) -> Json:
        """The reply. By then, every phone's new view is on its way."""
        async with self.turn:
            watching = list(self.connections)
            watchers = [{"seat": each.seat, "editing": each.editing, "revision": each.revision} for each in watching]
            job = {"kind": "message", "book": str(book), "table": self.id, "revision": self.revision}
            try:
                done = await self.workers.run(job | {"seat": seat, "message": message, "watchers": watchers})
            except RollbookError as error:
                return {"error": str(error)}
            self.revision = done["revision"]
            for connection, view in zip(watching, done["views"], strict=False):
                connection.revision = self.revision
                if view != connection.view:
                    connection.view = view
                    connection.send(view)
            reply: Json = done["reply"]
            for connection in watching if message["kind"] == "show" and "ok" in reply else ():
                if connection.seat != seat and connection.seat in reply["ok"]["seats"]:
                    connection.send({"kind": "show", **reply["ok"]["shown"]})
            return reply
