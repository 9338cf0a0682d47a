"""Build the book and serve it to the phones on this computer's network. It needs no internet.

examples:
  rollbook host                                          this folder's book, for everyone on the network
  rollbook host --wifi Tavern --wifi-password mead4all   with the Wi-Fi's own code on the table card
  rollbook host --bind 127.0.0.1                         for this computer alone
"""

import subprocess
import sys
from argparse import ArgumentParser, Namespace
from ipaddress import IPv4Address
from pathlib import Path
from tempfile import TemporaryDirectory

from pyengine.errors import InputError
from site_hooks.commands.arguments import add_book, add_port, checked_port
from site_hooks.delivery.hosting.card import WiFi
from site_hooks.delivery.hosting.room import Room
from site_hooks.delivery.hosting.server import listen

# Not the preview's port, so that the two can run side by side.
PORT = 8020
ROLLBOOK = [sys.executable, "-P", "-c", "from site_hooks.commands.cli import main; raise SystemExit(main())"]


def add_arguments(parser: ArgumentParser) -> None:
    add_book(parser)
    add_port(parser, PORT)
    parser.add_argument("--bind", default="0.0.0.0", metavar="ADDRESS", help="one of this computer's (default: all)")
    parser.add_argument("--wifi", metavar="NAME", help="the Wi-Fi's name, for the table card")
    parser.add_argument("--wifi-password", metavar="PASSWORD", help="its password, if it has one")


def run(args: Namespace) -> int:
    port = checked_port(args.port)
    wifi = chosen_wifi(args.wifi, args.wifi_password)
    with listen(chosen_address(args.bind), port) as listener, TemporaryDirectory(prefix="rollbook-") as site:
        # In a process of its own, so that the memory of a build is not held all day.
        if failure := subprocess.call([*ROLLBOOK, "build", "-d", site, "--", args.book], stdout=subprocess.DEVNULL):
            return failure
        Room(Path(site), listener, wifi).serve()
    return 0


def chosen_address(text: str) -> IPv4Address:
    try:
        return IPv4Address("127.0.0.1" if text == "localhost" else text)
    except ValueError:
        raise InputError(f"--bind {text}: this is not an IPv4 address; write it like 192.168.1.20") from None


def chosen_wifi(name: str | None, password: str | None) -> WiFi | None:
    if password and not name:
        raise InputError("--wifi-password: the card needs the Wi-Fi's name too; add --wifi NAME")
    if len(name or "") > 32 or len(password or "") > 64:
        raise InputError("--wifi: a Wi-Fi's name has at most 32 characters, and its password 64; check them")
    return WiFi(name, password) if name else None
