"""Build the book and serve it to the phones on this computer's network. It needs no internet.

examples:
  rollbook host                                          this folder's book, for everyone on the network
  rollbook host --wifi Tavern --wifi-password mead4all   with the Wi-Fi's own code on the table card
  rollbook host --bind 127.0.0.1                         for this computer alone
"""

import ssl
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from ipaddress import IPv4Address
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_data_path

from pyengine.errors import InputError
from site_hooks.commands.arguments import add_book, add_port, checked_port
from site_hooks.delivery.hosting.card import WiFi
from site_hooks.delivery.hosting.room import Room
from site_hooks.delivery.hosting.server import listen
from site_hooks.delivery.shared_tables.store import Store
from site_hooks.sources.locating import locate

# Not the preview's port, so that the two can run side by side.
PORT = 8020
ROLLBOOK = [sys.executable, "-P", "-c", "from site_hooks.commands.cli import main; raise SystemExit(main())"]


def add_arguments(parser: ArgumentParser) -> None:
    add_book(parser)
    add_port(parser, PORT)
    parser.add_argument("--bind", default="0.0.0.0", metavar="ADDRESS", help="one of this computer's (default: all)")
    parser.add_argument("--wifi", metavar="NAME", help="the Wi-Fi's name, for the table card")
    parser.add_argument("--wifi-password", metavar="PASSWORD", help="its password, if it has one")
    parser.add_argument("--data", type=Path, metavar="DIR", help="for the shared tables (default: your data folder)")
    parser.add_argument("--cert", type=Path, metavar="FILE", help="a certificate in PEM, to serve HTTPS")
    parser.add_argument("--key", type=Path, metavar="FILE", help="its private key")


def run(args: Namespace) -> int:
    port = checked_port(args.port)
    wifi = chosen_wifi(args.wifi, args.wifi_password)
    tls = chosen_tls(args.cert, args.key)
    store = Store(args.data or user_data_path("rollbook"))
    with listen(chosen_address(args.bind), port) as listener, TemporaryDirectory(prefix="rollbook-") as site:
        # In a process of its own, so that the memory of a build is not held all day.
        if failure := subprocess.call([*ROLLBOOK, "build", "-d", site, "--", args.book], stdout=subprocess.DEVNULL):
            return failure
        # No code in a plain folder is run.
        folder, config_file = locate(args.book)
        Room(Path(site), listener, wifi, tls).serve(store, folder if config_file else None)
    return 0


def chosen_address(text: str) -> IPv4Address:
    try:
        return IPv4Address("127.0.0.1" if text == "localhost" else text)
    except ValueError:
        raise InputError(f"--bind {text}: this is not an IPv4 address; write it like 192.168.1.20") from None


def chosen_tls(cert: Path | None, key: Path | None) -> ssl.SSLContext | None:
    if not cert:
        if key:
            raise InputError("--key: HTTPS needs the certificate too; add --cert FILE")
        return None
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        tls.load_cert_chain(cert, key)
    except OSError as error:
        raise InputError(f"--cert {cert}: {error.strerror}; give a certificate and its key, both in PEM") from None
    return tls


def chosen_wifi(name: str | None, password: str | None) -> WiFi | None:
    if password and not name:
        raise InputError("--wifi-password: the card needs the Wi-Fi's name too; add --wifi NAME")
    if len(name or "") > 32 or len(password or "") > 64:
        raise InputError("--wifi: a Wi-Fi's name has at most 32 characters, and its password 64; check them")
    return WiFi(name, password) if name else None
