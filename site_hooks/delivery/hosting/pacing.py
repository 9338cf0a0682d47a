"""Downloads that nobody waits for, such as Pyodide's, sent so that they leave the Wi-Fi free for play."""

import asyncio
import socket
import time
from contextlib import AsyncExitStack, suppress
from pathlib import Path

from aiohttp import web

BYTES_A_SECOND = 1_500_000
"""For the whole room: three fifths of a crowded Wi-Fi's 20 Mbit/s."""
CHUNK = 16_384
LARGE = 100_000
LONGEST_PAUSE = 5
STALLED = 10
"""Seconds after which a phone that takes no more bytes loses its turn."""


class Pacer:
    """Large files go one at a time through a small buffer, so that even a slower link builds up no queue."""

    def __init__(self) -> None:
        self.free_at = 0.0
        self.chunk_turn, self.file_turn, self.unhurried_turn = asyncio.Lock(), asyncio.Lock(), asyncio.Lock()

    def give_way(self, size: int) -> None:
        """To a file that someone is waiting for."""
        now = time.monotonic()
        self.free_at = min(max(self.free_at, now) + size / BYTES_A_SECOND, now + LONGEST_PAUSE)

    async def send(
        self, request: web.Request, file: Path, headers: dict[str, str], *, first: bool
    ) -> web.StreamResponse:
        """A file that goes `first` waits for at most one that does not."""
        response = web.StreamResponse(headers=headers)
        response.content_length = size = file.stat().st_size
        with suppress(OSError):
            await response.prepare(request)
            async with AsyncExitStack() as turns:
                if size > LARGE:
                    if link := request.get_extra_info("socket"):
                        link.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 2 * CHUNK)
                    for turn in [self.unhurried_turn] * (not first) + [self.file_turn]:
                        await turns.enter_async_context(turn)
                content = turns.enter_context(file.open("rb"))
                while request.method == "GET" and (chunk := content.read(CHUNK)):
                    await self.wait_to_send(len(chunk))
                    await asyncio.wait_for(response.write(chunk), STALLED)
            return response
        if request.transport:
            request.transport.abort()
        return response

    async def wait_to_send(self, size: int) -> None:
        async with self.chunk_turn:
            while (wait := self.free_at - time.monotonic()) > 0:
                await asyncio.sleep(wait)
            self.give_way(size)
