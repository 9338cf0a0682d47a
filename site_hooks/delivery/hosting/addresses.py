"""Where phones can find this computer, and where they found it last time. Nothing here contacts another host."""

import hashlib
import re
from contextlib import suppress
from ipaddress import IPv4Address
from pathlib import Path

import ifaddr
from platformdirs import user_state_path

# Containers, virtual machines and VPNs. A Mac's own hotspot is bridge100, and Windows' is a "Virtual Adapter".
NOT_THE_ROOM = re.compile(
    r"^(br-|docker|lx[cd]|podman|u?tun|tap|veth|virbr|wg|zt)|hyper-v|tailscale|vbox|virtualbox|vmnet|vpn"
)


def network_addresses() -> list[IPv4Address]:
    """The likeliest first."""
    found = [
        (bool(NOT_THE_ROOM.search(adapter.nice_name.lower())), IPv4Address(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    found.sort(key=lambda each: (each[0], each[1].is_link_local, not each[1].is_private))
    return [address for _, address in found if not address.is_loopback]


class LastAddress:
    """Phones keep their games under the address that they played at, so a host must know when it changes."""

    def __init__(self, book_id: str, *, loopback: bool) -> None:
        # Trying a book on this computer alone must not make it forget where the room played.
        name = hashlib.sha256(book_id.encode()).hexdigest()[:12] + "-loopback" * loopback
        self.file: Path = user_state_path("rollbook") / "addresses" / name
        self.url = ""
        with suppress(OSError):
            self.url = self.file.read_text("utf-8", "replace")

    def remember(self, url: str) -> None:
        self.url = url
        # A home folder that cannot be written to is no reason to keep a room waiting.
        with suppress(OSError):
            self.file.parent.mkdir(parents=True, exist_ok=True)
            self.file.write_text(url, "utf-8")
