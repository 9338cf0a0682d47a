"""Draws the die of the Home Screen icon, as shades that each book gives its own colour."""

import zlib
from math import hypot

SIZES = (192, 512)
SHADES = 16

# As shares of the icon's width. The die fits within the circle that Android may crop an icon to.
HALF_SIDE, CORNER, PIP, PIP_OFFSET = 0.29, 0.11, 0.052, 0.14


def pixels(size: int) -> bytes:
    """The data of a square PNG with a palette. One quarter is drawn, and mirrored, so `size` is even."""
    steps = [(step + 0.5) / size for step in range(int(HALF_SIDE * size) + 1)]
    quarter = [bytes(round(SHADES * min(1, max(0, 0.5 + depth(x, y) * size))) for x in steps) for y in steps]
    rows = [row.ljust(size // 2, b"\0") for row in quarter + [b""] * (size // 2 - len(quarter))]
    return zlib.compress(b"".join(b"\0" + row[::-1] + row for row in rows[::-1] + rows))


def depth(x: float, y: float) -> float:
    """How far inside the die's white a point lies, measured from its centre. It shows a five."""
    straight = HALF_SIDE - CORNER
    inside = CORNER - hypot(max(x - straight, 0), max(y - straight, 0))
    return min(inside, hypot(x, y) - PIP, hypot(x - PIP_OFFSET, y - PIP_OFFSET) - PIP)
