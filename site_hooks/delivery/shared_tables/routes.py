"""What phones may ask of the host. Every message is checked here for its origin, key, size and rate."""

import asyncio
import hashlib
import json
import re
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from aiohttp import WSMsgType, web

from pyengine.errors import RollbookError
from pyengine.limits import SAVE_BYTES
from pyengine.play.shared_table import GM
from site_hooks.delivery.shared_tables.connections import Connection, LiveTable, Rate
from site_hooks.delivery.shared_tables.jobs import MOST_PHONES
from site_hooks.delivery.shared_tables.store import Json, Saved, Store
from site_hooks.delivery.shared_tables.workers import Workers

LARGEST_MESSAGE = 250_000
LARGEST_QUESTION = 1_000_000
MESSAGES_A_SECOND = 20
REQUESTS_A_SECOND = 200
"""From one address, which several phones may share."""
MOST_TABS = 4
HEARTBEAT = 10
REFUSED = 4000
"""The code with which a connection is closed that must not be tried again."""
TOKEN = re.compile(r"[\w-]{16,64}")


class SharedTables:
    def __init__(self, site: Path, book_id: str, store: Store, workers: Workers, address: Callable[[], str]) -> None:
        """`address()` is where phones reach the host just now."""
        self.site, self.book_id, self.store, self.workers, self.address = site, book_id, store, workers, address
        self.books = {path.relative_to(site).as_posix(): path for path in site.glob("rollbook/book.*.bin")}
        self.pages = {path.relative_to(site).as_posix() for path in site.rglob("*.html")}
        self.tables: dict[int, LiveTable] = {}
        self.rates: dict[str, Rate] = defaultdict(lambda: Rate(REQUESTS_A_SECOND))
        self.turns: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    def add_to(self, app: web.Application) -> None:
        app.router.add_post("/rollbook/ask", self.ask)
        app.router.add_post("/rollbook/tables", self.open)
        app.router.add_get("/rollbook/table", self.connect)
        app.cleanup_ctx.append(self.running)

    async def running(self, app: web.Application) -> AsyncIterator[None]:
        await self.workers.fill()
        yield
        await self.workers.close()

    def live(self, id: int) -> LiveTable:
        return self.tables.setdefault(id, LiveTable(id, self.workers))

    def link(self, saved: Saved, key: str) -> str:
        return f"{self.address()}{saved.page}#table={key}"

    def admit(self, request: web.Request) -> None:
        """Another site's page could else use a phone's place on the network."""
        # Not `request.host`, which lacks the port when a request has come through a proxy.
        if "Origin" in request.headers and urlsplit(request.headers["Origin"]).netloc != request.headers.get("Host"):
            raise web.HTTPForbidden(text="only this book's own pages may ask")
        if not self.rates[request.remote or ""].allows():
            raise web.HTTPTooManyRequests(text=f"this is past the limit of {REQUESTS_A_SECOND} requests a second")

    async def run(self, request: web.Request, largest: int, job: Callable[[str], Json]) -> Any:
        """One at a time for each address, so that one phone cannot take up every worker."""
        self.admit(request)
        if not (book := self.books.get(request.query.get("book", ""))):
            raise web.HTTPConflict(text="the book has changed; reload the page")
        if (request.content_length or 0) > largest:
            raise web.HTTPRequestEntityTooLarge(largest, 0, text=f"this is past the limit of {largest // 10**6} MB")
        body = (await request.clone(client_max_size=largest).read()).decode(errors="replace")
        try:
            async with self.turns[request.remote or ""]:
                return await self.workers.run({"book": str(book), **job(body)})
        except RollbookError as error:
            raise web.HTTPUnprocessableEntity(text=str(error)) from None

    async def ask(self, request: web.Request) -> web.Response:
        """Answers as the engine in the page would, until that has come."""
        answer = await self.run(request, LARGEST_QUESTION, lambda body: {"kind": "ask", "request": body})
        response = web.json_response(text=answer)
        response.enable_compression()
        return response

    async def open(self, request: web.Request) -> web.Response:
        def job(body: str) -> Json:
            page = (asked := parsed(body)).get("page")
            if not isinstance(page, str) or not {unquote(page), f"{unquote(page)}index.html"} & self.pages:
                raise web.HTTPBadRequest(text="there is no such page in this book")
            return {"kind": "open", "book_id": self.book_id, "asked": asked}

        # As JSON within JSON, a file is somewhat larger.
        saved = self.store.get(await self.run(request, 2 * SAVE_BYTES, job))
        return web.json_response({"key": saved.gm_key})

    async def connect(self, request: web.Request) -> web.WebSocketResponse:
        self.admit(request)
        socket = web.WebSocketResponse(heartbeat=HEARTBEAT, max_msg_size=LARGEST_MESSAGE)
        await socket.prepare(request)
        key, phone, book = (request.query.get(name, "") for name in ("key", "phone", "book"))
        saved = self.store.find(key)
        # A seat's id is kept in the game, so it must not give the phone's secret away.
        seat = GM if saved and key == saved.gm_key else hashlib.sha256(phone.encode()).hexdigest()[:16]
        if not saved or saved.book != self.book_id or not TOKEN.fullmatch(phone):
            await socket.close(code=REFUSED, message=b"unknown")
        elif book not in self.books:
            await socket.close(code=REFUSED, message=b"outdated")
        elif self.is_full(saved, seat):
            await socket.close(code=REFUSED, message=b"full")
        else:
            await self.serve(saved, Connection(socket, seat, self.books[book]))
        return socket

    def is_full(self, saved: Saved, seat: str) -> bool:
        """A seat is always kept for its phone."""
        seats = saved.table["seats"]
        phones = {*seats, *(connection.seat for connection in self.live(saved.id).connections)}
        return seat not in phones and len(phones) >= MOST_PHONES

    async def serve(self, saved: Saved, connection: Connection) -> None:
        table, seat, book = self.live(saved.id), connection.seat, connection.book
        # A phone that fell off the Wi-Fi leaves connections that nobody has closed.
        for older in [each for each in table.connections if each.seat == seat][: 1 - MOST_TABS]:
            table.connections.remove(older)
            await older.socket.close(code=REFUSED, message=b"tabs", drain=False)
        table.connections.append(connection)
        sending, rate = asyncio.create_task(connection.keep_sending()), Rate(MESSAGES_A_SECOND)
        connection.send({"kind": "welcome", "page": saved.page, "join": self.link(saved, saved.join_key)})
        try:
            if "error" in (reply := await table.take(seat, book, {"kind": "look"})):
                connection.send({"kind": "trouble", **reply})
            async for frame in connection.socket:
                if frame.type == WSMsgType.TEXT:
                    connection.send(await self.reply(table, connection, parsed(frame.data), rate))
        finally:
            sending.cancel()
            table.connections = [each for each in table.connections if each is not connection]
        if table.connections:
            await table.take(seat, book, {"kind": "look"})

    async def reply(self, table: LiveTable, connection: Connection, message: Json, rate: Rate) -> Json:
        id, kind = message.get("id"), message.get("kind")
        if not (isinstance(id, str) and TOKEN.fullmatch(id) and isinstance(kind, str)):
            return {"kind": "reply", "id": None, "error": "the host does not know this message; reload the page"}
        if not rate.allows():
            limit = f"this is past the limit of {MESSAGES_A_SECOND} messages a second"
            return {"kind": "reply", "id": id, "error": limit, "again": True}
        if kind == "ping":
            return {"kind": "reply", "id": id, "ok": None}
        if kind == "look":
            connection.editing = message.get("editing")
        return {"kind": "reply", "id": id, **await table.take(connection.seat, connection.book, message)}


def parsed(text: str) -> Json:
    """Empty for anything but a JSON object."""
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}
