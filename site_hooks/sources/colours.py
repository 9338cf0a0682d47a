"""A book's own colour, made readable by day and by night."""

import re

Colour = tuple[float, ...]

NAMED = {
    "red": "#c62828",
    "pink": "#d81b60",
    "purple": "#7b1fa2",
    "indigo": "#3949ab",
    "blue": "#1565c0",
    "cyan": "#0097a7",
    "teal": "#00796b",
    "green": "#2e7d32",
    "yellow": "#fbc02d",
    "amber": "#ffa000",
    "orange": "#ef6c00",
    "brown": "#6d4c41",
    "grey": "#616161",
    "black": "#000000",
}
# These luminances keep text above WCAG's 4.5 to 1 on the darkest light background and the lightest dark one.
LIGHTEST_BY_DAY, DARKEST_BY_NIGHT = 0.13, 0.3


def parse_colour(text: str) -> Colour | None:
    found = re.fullmatch(r"#?([0-9a-f]{3}|[0-9a-f]{6})", NAMED.get(text.lower(), text.lower()))
    return tuple(bytes.fromhex(found[1] if len(found[1]) == 6 else re.sub("(.)", r"\1\1", found[1]))) if found else None


def accents(text: str) -> tuple[str, str, str]:
    """The colour as it is, as text on a light page, and as text on a dark one."""
    colour = day = night = parse_colour(text) or (0, 0, 0)
    while luminance(day) > LIGHTEST_BY_DAY:
        day = tuple(part * 0.97 for part in day)
    while luminance(night) < DARKEST_BY_NIGHT:
        night = tuple(part * 0.97 + 255 * 0.03 for part in night)
    return as_hex(colour), as_hex(day), as_hex(night)


def luminance(colour: Colour) -> float:
    red, green, blue = (part / 3294.6 if part <= 10 else ((part / 255 + 0.055) / 1.055) ** 2.4 for part in colour)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def as_hex(colour: Colour) -> str:
    return f"#{bytes(map(round, colour)).hex()}"
