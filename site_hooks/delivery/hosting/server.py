"""The web server. It knows the site's files by name before it starts, so no request can reach any other."""

import asyncio
import gzip
import mimetypes
import os
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from ipaddress import IPv4Address
from pathlib import Path

from aiohttp import web

from pyengine.errors import InputError
from site_hooks.delivery.hosting.hosted_site import pack
from site_hooks.delivery.hosting.pacing import Pacer
from site_hooks.enhancing.offline import VERSIONED

# Python's own table: a computer's may be wrong, and under a wrong type a browser runs no script.
TYPES = mimetypes.MimeTypes().types_map[True] | {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".webmanifest": "application/manifest+json",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
    ".md": "text/markdown",
}
COMPRESSIBLE = {".css", ".html", ".js", ".json", ".mjs", ".svg", ".txt", ".wasm", ".xml"}
FOR_EVER = "max-age=31536000, immutable"
KEPT = "max-age=2592000"
"""Plain HTTP allows no service worker, so the browser's cache holds the book when the laptop has gone."""
ZIP = "rollbook/book.zip"
GZIPPED = {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
NOT_FOUND = "404.html"
SMALL = 400_000
BACKLOG = 2048
OPEN_FILES = 10_240


def listen(address: IPv4Address, port: int) -> socket.socket:
    try:
        return socket.create_server((str(address), port), backlog=BACKLOG)
    except OSError as error:
        remedy = "stop the program that has it, or choose another --port or --bind"
        raise InputError(f"port {port} on {address}: {os.strerror(error.errno or 0)}; {remedy}") from None


def allow_a_room() -> None:
    """Each phone opens six connections, and a Mac allows a program 256 files unless it asks for more."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, min(OPEN_FILES, most)), most))


def precompress(site: Path) -> None:
    """aiohttp sends `name.gz` in place of `name` to any browser that takes it."""
    for file in [file for file in site.rglob("*") if file.suffix in COMPRESSIBLE and file.is_file()]:
        file.with_name(f"{file.name}.gz").write_bytes(gzip.compress(file.read_bytes()))


def site_app(site: Path, on_visit: Callable[[str], None], edition: str = "1") -> web.Application:
    """`on_visit` is told the address that each request comes from."""
    paths = (file.relative_to(site) for file in site.rglob("*") if file.is_file())
    files = {path.as_posix() for path in paths if not any(part.startswith(".") for part in path.parts)}
    precompress(site)
    gzipped = {path: site / f"{path}.gz" for path in files if Path(path).suffix in COMPRESSIBLE}
    sizes = {path: gzipped.get(path, site / path).stat().st_size for path in files}
    # Every phone asks for these, and opening one costs more than sending it. Large files go by the kernel instead.
    small = (path for path in files if VERSIONED.fullmatch(path) and sizes[path] < SMALL)
    in_memory = {path: gzipped.get(path, site / path).read_bytes() for path in small}
    pacer = Pacer()

    def headers(path: str, caching: str) -> dict[str, str]:
        kind = TYPES.get(Path(path).suffix.lower(), "application/octet-stream")
        return {
            "Content-Type": kind + "; charset=utf-8" * kind.startswith("text/"),
            "Cache-Control": caching,
            "X-Content-Type-Options": "nosniff",
            # By this a page from the browser's cache learns that the book has changed.
            "Rollbook-Host": edition,
        }

    async def answer(request: web.Request) -> web.StreamResponse:
        on_visit(request.remote or "")
        path = request.path[1:] + "index.html" * request.path.endswith("/")
        if f"{path}/index.html" in files:
            raise web.HTTPFound(request.rel_url.with_path(f"/{path}/", keep_query=True))
        if path not in files:
            if NOT_FOUND not in files:
                raise web.HTTPNotFound(text="There is no such page in this book.")
            return web.FileResponse(site / NOT_FOUND, status=404, headers=headers(NOT_FOUND, "no-store"))
        takes_gzip = path in gzipped and "gzip" in request.headers.get("Accept-Encoding", "")
        file, encoding = (gzipped[path], GZIPPED) if takes_gzip else (site / path, {})
        if keeper := request.headers.get("Rollbook-Keep"):
            lasting = headers(path, FOR_EVER if VERSIONED.fullmatch(path) else KEPT) | encoding
            return await pacer.send(request, file, lasting, first=keeper == "first")
        pacer.give_way(sizes[path] * (request.method == "GET"))
        if path in in_memory and takes_gzip == (path in gzipped):
            return web.Response(body=in_memory[path], headers=headers(path, FOR_EVER) | encoding)
        # A phone keeps the home page under `?games`, to export its games from when the laptop has gone.
        for_ever = VERSIONED.fullmatch(path) or request.path_qs == "/?games"
        return web.FileResponse(site / path, headers=headers(path, FOR_EVER if for_ever else "no-cache"))

    @cache
    def packing() -> asyncio.Task[Path]:
        return asyncio.create_task(asyncio.to_thread(pack, site, files, site / ".packed" / "book.zip"))

    async def send_zip(request: web.Request) -> web.StreamResponse:
        return await pacer.send(request, await asyncio.shield(packing()), headers(ZIP, "no-store"), first=True)

    app = web.Application()
    app.router.add_get(f"/{ZIP}", send_zip)
    app.router.add_get("/{path:.*}", answer)
    return app
