"""A room of 200 phones arriving at once, on loopback, beside `http.server` with stock Pyodide.

Each phone fetches, on one connection, the home page, what that page loads, and its runtime. The peer serves the same
page from plain Material. Memory is read from /proc, so this topic needs Linux.
"""

import asyncio
import re
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, build_opener

from benchmarks.measuring import Figure, medians
from benchmarks.startup import build_plain
from site_hooks.delivery.hosting.server import allow_a_room
from site_hooks.enhancing.runtime import RULEBOOKS
from tests.hosting import Host

PHONES = 200
PEER = "http.server, stock Pyodide"
STOCK = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"]
LOADED = re.compile(r'"(?:\./)?((?:assets|rollbook)/[^"]+)"')
HTTP_SERVER = """
from http.server import SimpleHTTPRequestHandler as Handler, ThreadingHTTPServer as Server
Server.request_queue_size, Handler.protocol_version, Handler.log_message = 1024, "HTTP/1.1", lambda *_: None
Handler.disable_nagle_algorithm = True
server = Server(("127.0.0.1", 0), Handler)
print(server.server_port, flush=True)
server.serve_forever()
"""


def measure() -> list[Figure]:
    allow_a_room()
    with (
        TemporaryDirectory() as folder,
        Host(RULEBOOKS, Path(folder)) as host,
        http_server(build_plain(Path(folder))) as peer_port,
    ):
        ours = Phones(host.port, ["?games"])
        theirs = Phones(peer_port, [f"pyodide/{name}" for name in STOCK])
        room, peers_room = medians(ours.arrive, theirs.arrive, rounds=5)
        alone, crowded = medians(lambda: ours.arrive(1), ours.arrive_among_idlers, rounds=21)
        status = Path(f"/proc/{host.process.pid}/status").read_text()
    peak = int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
    return [
        Figure(f"Serving {PHONES} phones at once", room, "ms", PEER, peers_room, 1 / 2),
        Figure("Failed requests", ours.failures, "requests", goal=0),
        Figure(f"One phone among {PHONES} idle connections", crowded, "ms", "alone", alone, 1.5),
        Figure("The host's peak memory", peak, "MB", goal=100),
        Figure("Sent to each phone", ours.bytes_each / 1e6, "MB", goal=6),
    ]


@contextmanager
def http_server(site: Path) -> Iterator[int]:
    with subprocess.Popen([sys.executable, "-c", HTTP_SERVER], cwd=site, stdout=subprocess.PIPE) as process:
        assert process.stdout
        try:
            yield int(process.stdout.readline())
        finally:
            process.terminate()


class Phones:
    """Bare sockets that drop what they receive, since a full client would be slower than either server."""

    def __init__(self, port: int, more_paths: list[str]) -> None:
        self.address = "127.0.0.1", port
        home = build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}/").read().decode()
        self.paths = ["", *sorted(set(LOADED.findall(home))), "search/search_index.json", "sitemap.xml", *more_paths]
        self.failures = self.bytes_each = 0
        self.bin = memoryview(bytearray(1 << 20))

    def arrive(self, count: int = PHONES) -> float:
        async def everyone() -> None:
            await asyncio.gather(*(self.visit() for _ in range(count)))

        start = time.perf_counter()
        asyncio.run(everyone())
        return (time.perf_counter() - start) * 1000

    def arrive_among_idlers(self) -> float:
        with ExitStack() as idlers:
            for _ in range(PHONES):
                idlers.enter_context(socket.create_connection(self.address))
            # Until the server has accepted them all, they are not yet idle.
            self.arrive(1)
            took = self.arrive(1)
        self.arrive(1)
        return took

    async def visit(self) -> None:
        with socket.socket() as link:
            link.setblocking(False)
            await asyncio.get_running_loop().sock_connect(link, self.address)
            self.bytes_each = sum([await self.fetch(link, path) for path in self.paths])

    async def fetch(self, link: socket.socket, path: str) -> int:
        loop = asyncio.get_running_loop()
        await loop.sock_sendall(link, f"GET /{path} HTTP/1.1\r\nHost: laptop\r\nAccept-Encoding: gzip\r\n\r\n".encode())
        head, _, body = (await loop.sock_recv(link, 4096)).partition(b"\r\n\r\n")
        length = int(head.lower().partition(b"content-length:")[2].split()[0])
        left = length - len(body)
        while left and (arrived := await loop.sock_recv_into(link, self.bin[:left])):
            left -= arrived
        self.failures += bool(left) or not head.startswith(b"HTTP/1.1 200")
        return len(head) + length
