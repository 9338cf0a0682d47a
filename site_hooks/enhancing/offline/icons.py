"""The Home Screen icon: a die, on a colour of the book's own, so that two books can be told apart."""

import colorsys
import struct
import zlib

from site_hooks.enhancing.runtime.assets import ASSETS
from site_hooks.enhancing.runtime.die_icon import SHADES

PAPER = (251, 247, 239)


def icon(size: int, book_id: str) -> bytes:
    """A square PNG."""
    pixels = (ASSETS / f"icon-{size}.bin").read_bytes()
    hue = zlib.crc32(book_id.encode()) % 360 / 360
    ink = [255 * part for part in colorsys.hls_to_rgb(hue, 0.3, 0.55)]
    palette = bytes(
        round(dark + (light - dark) * shade / SHADES)
        for shade in range(SHADES + 1)
        for dark, light in zip(ink, PAPER, strict=True)
    )
    chunks = {b"IHDR": struct.pack(">IIBBBBB", size, size, 8, 3, 0, 0, 0), b"PLTE": palette, b"IDAT": pixels}
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunk(*each) for each in (chunks | {b"IEND": b""}).items())


def chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
