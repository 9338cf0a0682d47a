"""A static host on loopback that behaves like GitHub Pages, and can be slowed, stopped and made to fail."""

import gzip
import mimetypes
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from fnmatch import fnmatch
from functools import lru_cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Self
from urllib.parse import unquote, urlsplit

TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}
ALREADY_COMPRESSED = {".bin", ".png", ".zip"}
PACKET = 4096


class Server:
    """Serves `folder` at `url`. Every attribute may be changed while it runs."""

    def __init__(self, folder: Path, path: str = "/repo/") -> None:
        self.folder = folder
        self.path = path
        self.cache_control = "no-cache"
        self.rate: float | None = None
        """Bytes a second, over one link that every request shares."""
        self.latency = 0.0
        self.failing: list[str] = []
        """Patterns of paths that answer 503."""
        self.stalling: list[str] = []
        """Patterns of paths that stop halfway, until they are taken off this list."""
        self.sent: list[tuple[str, int]] = []
        """The path and the bytes of each answer that has been sent whole."""
        self.relay: bytes | None = None
        """A script to give in place of the engine's worker, unless the server has been told to misbehave."""
        self.on_post: Callable[[bytes], bytes] = bytes
        self.port = 0
        self._link = threading.Lock()
        self._link_free = 0.0
        self._connections: set[socket.socket] = set()
        self._http: _Http | None = None
        self.start()

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}{self.path}"

    def start(self) -> None:
        """Listen, on the same port as before."""
        self._http = _Http(("127.0.0.1", self.port), _Handler)
        self._http.host = self
        self.port = self._http.server_port
        threading.Thread(target=self._http.serve_forever, args=[0.02], daemon=True).start()

    def stop(self) -> None:
        """Refuse new connections and cut the open ones."""
        if self._http:
            self._http.shutdown()
            self._http.server_close()
            self._http = None
        for connection in list(self._connections):
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
        # Only now, or a stalled answer could slip through before the cut.
        self.stalling = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def _wait_for_link(self, size: int, rate: float) -> None:
        with self._link:
            # A little credit makes up for oversleeping, which would otherwise slow the link.
            self._link_free = due = max(self._link_free, time.monotonic() - 0.02) + size / rate
        time.sleep(max(0, due - time.monotonic()))


class _Http(ThreadingHTTPServer):
    request_queue_size = 128
    block_on_close = False
    host: Server


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: _Http

    def handle(self) -> None:
        self.server.host._connections.add(self.connection)
        # A browser hangs up whenever it likes.
        with suppress(OSError):
            super().handle()
        self.server.host._connections.discard(self.connection)

    def do_GET(self) -> None:
        host = self.server.host
        time.sleep(host.latency)
        address = unquote(urlsplit(self.path).path)
        path = address.removeprefix(host.path) + ("index.html" if address.endswith("/") else "")
        file = host.folder / path
        if _matches(path, host.failing):
            self.send_error(503)
        elif not address.startswith(host.path) or ".." in Path(path).parts or not file.is_file():
            page = host.folder / "404.html"
            self._send_unsaved(page.read_bytes() if page.exists() else b"Not found", "text/html", 404)
        elif host.relay and self._is_engine(path) and not (host.failing or host.stalling or host.rate):
            self._send_unsaved(host.relay, TYPES[".js"])
        else:
            self._send_file(path, file)

    do_HEAD = do_GET

    def do_POST(self) -> None:
        request = self.rfile.read(int(self.headers["Content-Length"]))
        self._send_unsaved(self.server.host.on_post(request), "application/json")

    def _is_engine(self, path: str) -> bool:
        return self.headers["Sec-Fetch-Dest"] == "worker" and fnmatch(path, "*rollbook/worker.*.js")

    def _send_unsaved(self, body: bytes, kind: str, status: int = 200) -> None:
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Cache-Control", "no-store")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def _send_file(self, path: str, file: Path) -> None:
        host = self.server.host
        body = file.read_bytes()
        self.send_response(200)
        self.send_header("Content-Type", TYPES.get(file.suffix) or mimetypes.guess_type(file)[0] or "text/plain")
        self.send_header("Cache-Control", host.cache_control)
        if file.suffix not in ALREADY_COMPRESSED:
            body = _gzipped(body)
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command == "HEAD":
            return
        self._send(body[: len(body) // 2])
        while _matches(path, host.stalling):
            time.sleep(0.05)
        self._send(body[len(body) // 2 :])
        host.sent.append((path, len(body)))

    def _send(self, body: bytes) -> None:
        start = 0
        while (rate := self.server.host.rate) and start < len(body):
            packet = body[start : start + PACKET]
            self.server.host._wait_for_link(len(packet), rate)
            self.wfile.write(packet)
            start += PACKET
        self.wfile.write(body[start:])

    def log_message(self, *_: object) -> None:
        pass


def _matches(path: str, patterns: list[str]) -> bool:
    return any(fnmatch(path, pattern) for pattern in patterns)


@lru_cache(maxsize=256)
def _gzipped(body: bytes) -> bytes:
    return gzip.compress(body, 6)
