"""One crowded Wi-Fi link in front of a port on loopback. All that the server sends waits in one queue."""

import asyncio
import time
from contextlib import suppress
from threading import Thread
from typing import Self

BYTES_A_SECOND = 20_000_000 / 8
DELAY = 0.004
PACKET = 16_384
WINDOW = 8
"""How many packets one connection may have in the queue."""


class Link:
    def __init__(self, port: int) -> None:
        self.port, self.bytes_sent, self.free_at = port, 0, 0.0
        self.loop = asyncio.new_event_loop()
        self.server = self.loop.run_until_complete(asyncio.start_server(self.carry, "127.0.0.1", backlog=1024))
        self.url = f"http://127.0.0.1:{self.server.sockets[0].getsockname()[1]}/"

    def __enter__(self) -> Self:
        Thread(target=self.loop.run_forever, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.loop.call_soon_threadsafe(self.server.close)

    async def carry(self, from_phone: asyncio.StreamReader, to_phone: asyncio.StreamWriter) -> None:
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self.port)
        window = asyncio.Semaphore(WINDOW)

        def deliver(packet: bytes) -> None:
            window.release()
            if not packet:
                to_phone.close()
            elif not to_phone.is_closing():
                self.bytes_sent += len(packet)
                to_phone.write(packet)

        async def up() -> None:
            with suppress(ConnectionError):
                while data := await from_phone.read(PACKET):
                    to_server.write(data)
            to_server.close()

        async def down() -> None:
            packet = b"first"
            while packet and await window.acquire():
                packet = b""
                with suppress(ConnectionError):
                    packet = await from_server.read(PACKET)
                self.free_at = max(self.free_at, time.monotonic()) + (len(packet) or 1) / BYTES_A_SECOND
                self.loop.call_at(self.free_at + DELAY, deliver, packet)

        await asyncio.gather(up(), down())
