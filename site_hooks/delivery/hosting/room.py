"""What the host sees in the terminal: the address, its QR code, and how many phones have come."""

import asyncio
import secrets
import socket
import sys
from collections.abc import AsyncIterator
from ipaddress import IPv4Address
from pathlib import Path
from ssl import SSLContext

import segno
from aiohttp import web

from site_hooks.delivery.hosting.addresses import LastAddress, network_addresses
from site_hooks.delivery.hosting.card import WiFi, table_card
from site_hooks.delivery.hosting.hosted_site import mark_as_hosted
from site_hooks.delivery.hosting.server import BACKLOG, allow_a_room, site_app
from site_hooks.delivery.shared_tables.laptop import TableList
from site_hooks.delivery.shared_tables.routes import SharedTables
from site_hooks.delivery.shared_tables.store import Store
from site_hooks.delivery.shared_tables.workers import Workers
from site_hooks.enhancing.head import settings_of

SECONDS_BETWEEN_LOOKS = 1
OWN_USE = IPv4Address("127.0.0.1")
OPEN_TO_ALL = "Anyone on this network can read the book."
NOT_ENCRYPTED = " Nothing is encrypted, so someone who listens in could also see the tables' secrets."
NO_NETWORK = "warning: this computer is on no network; join a Wi-Fi or start a hotspot, and its address will show here"


class Room:
    def __init__(self, site: Path, listener: socket.socket, wifi: WiFi | None, tls: SSLContext | None = None) -> None:
        self.site, self.listener, self.wifi, self.tls = site, listener, wifi, tls
        address, self.port = listener.getsockname()
        self.bound = IPv4Address(address)
        self.settings = settings_of(site)
        self.last = LastAddress(self.settings["id"], loopback=self.bound.is_loopback)
        self.url: str | None = None
        self.phones: set[str] = set()
        self.counted = 0
        # The card may hold the Wi-Fi's password, so only someone who can see the terminal finds it.
        self.card_path = f"card-{secrets.token_urlsafe(9)}"
        self.tables_path = ""

    def serve(self, store: Store, folder: Path | None) -> None:
        """Until Ctrl+C. `folder` holds the book's own Python."""
        allow_a_room()
        app = site_app(self.site, self.phones.add, mark_as_hosted(self.site))
        app.router.add_get(f"/{self.card_path}", self.card)
        workers = Workers(store.path.parent, folder)
        tables = SharedTables(self.site, self.settings["id"], store, workers, lambda: self.url or "/")
        tables.add_to(app)
        (listing := TableList(tables, self.settings)).add_to(app)
        self.tables_path = listing.path
        app.cleanup_ctx.append(self.watching)
        web.run_app(
            app,
            sock=self.listener,
            ssl_context=self.tls,
            backlog=BACKLOG,
            print=None,
            access_log=None,
            shutdown_timeout=0.5,
        )

    async def card(self, request: web.Request) -> web.Response:
        if not self.url:
            raise web.HTTPServiceUnavailable(text=NO_NETWORK)
        card = table_card(self.settings, self.url, self.wifi)
        return web.Response(text=card, content_type="text/html", headers={"Cache-Control": "no-store"})

    async def watching(self, app: web.Application) -> AsyncIterator[None]:
        async def watch() -> None:
            while True:
                self.look()
                await asyncio.sleep(SECONDS_BETWEEN_LOOKS)

        task = asyncio.create_task(watch())
        yield
        task.cancel()

    def look(self) -> None:
        """Say whatever has changed. A laptop may join another network at any time."""
        addresses = network_addresses() if self.bound.is_unspecified else [self.bound]
        scheme = "https" if self.tls else "http"
        urls = [f"{scheme}://{address}:{self.port}/" for address in addresses]
        if not urls and self.url != "":
            self.url = ""
            print(NO_NETWORK, file=sys.stderr)
        elif urls and self.url not in urls:
            self.url = self.last.url if self.last.url in urls else urls[0]
            self.announce(self.url, [url for url in urls if url != self.url])
        if len(self.phones) > self.counted:
            self.counted = len(self.phones)
            print(f"Phones connected so far: {self.counted}", end="\r" if sys.stdout.isatty() else "\n", flush=True)

    def announce(self, url: str, others: list[str]) -> None:
        print()
        # Half blocks make the smallest code, but only a Unicode terminal has them.
        segno.make_qr(url).terminal(compact=sys.stdout.encoding.lower().startswith("utf"), border=2)
        print(f"\nThe book is at {url} (Ctrl+C stops)")
        if others:
            print(f"If phones cannot reach it, choose another address with --bind: {', '.join(others)}")
        print(
            "Only this computer can open it."
            if self.bound.is_loopback
            else OPEN_TO_ALL + NOT_ENCRYPTED * (not self.tls)
        )
        print(f"The shared tables, for your eyes alone: {url}{self.tables_path}")
        print(f"A table card to print: {url}{self.card_path}", flush=True)
        if self.last.url not in ("", url) and self.bound != OWN_USE:
            print(
                f"warning: the address has changed from {self.last.url} and phones keep their games under that one; "
                f"players can export them at {self.last.url}?games and import them here. Print the table cards again.",
                file=sys.stderr,
            )
        self.last.remember(url)
