"""The Home Screen icon: a die, on a colour of the book's own, so that two books can be told apart."""

import colorsys
import struct
import zlib
from functools import cache
from math import hypot

PAPER = (251, 247, 239)
SHADES = 16

# As shares of the icon's width. The die fits within the circle that Android may crop an icon to.
HALF_SIDE, CORNER, PIP, PIP_OFFSET = 0.29, 0.11, 0.052, 0.14


def icon(size: int, book_id: str) -> bytes:
    """A square PNG. `size` is even."""
    hue = zlib.crc32(book_id.encode()) % 360 / 360
    ink = [255 * part for part in colorsys.hls_to_rgb(hue, 0.3, 0.55)]
    palette = bytes(
        round(dark + (light - dark) * shade / SHADES)
        for shade in range(SHADES + 1)
        for dark, light in zip(ink, PAPER, strict=True)
    )
    chunks = {b"IHDR": struct.pack(">IIBBBBB", size, size, 8, 3, 0, 0, 0), b"PLTE": palette, b"IDAT": pixels(size)}
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunk(*each) for each in (chunks | {b"IEND": b""}).items())


def chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


@cache
def pixels(size: int) -> bytes:
    """One quarter of the die is drawn, and mirrored."""
    steps = [(step + 0.5) / size for step in range(int(HALF_SIDE * size) + 1)]
    quarter = [bytes(round(SHADES * min(1, max(0, 0.5 + depth(x, y) * size))) for x in steps) for y in steps]
    rows = [row.ljust(size // 2, b"\0") for row in quarter + [b""] * (size // 2 - len(quarter))]
    return zlib.compress(b"".join(b"\0" + row[::-1] + row for row in rows[::-1] + rows))


def depth(x: float, y: float) -> float:
    """How far inside the die's white a point lies, measured from its centre. It shows a five."""
    straight = HALF_SIDE - CORNER
    inside = CORNER - hypot(max(x - straight, 0), max(y - straight, 0))
    return min(inside, hypot(x, y) - PIP, hypot(x - PIP_OFFSET, y - PIP_OFFSET) - PIP)
