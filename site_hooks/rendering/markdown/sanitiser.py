"""HTML from a plain folder may be a stranger's. It keeps its text and structure, and nothing that runs or loads."""

import re

import nh3

from site_hooks.reading.elements import writable
from site_hooks.reading.stamps import LINE, NUMBER, STAMPS
from site_hooks.rendering.markdown.obsidian import EMBEDDING, WIKILINK

# The theme and Rollbook find their settings by these ids.
RESERVED_IDS = ("__", "rollbook-")


def allowed_value(tag: str, attribute: str, value: str) -> str | None:
    if attribute in (LINE, NUMBER):
        return value if value.isascii() and value.isdecimal() and len(value) < 10 else None
    refused = (
        (attribute in ("id", "name") and value.startswith(RESERVED_IDS))
        # Material would fetch Mermaid from another site.
        or (attribute == "class" and "mermaid" in value.split())
        or (attribute in ("href", "src") and tag != "img" and re.sub(r"[\0- ]", "", value).lower()[:5] == "data:")
    )
    return None if refused else value


CLEANER = nh3.Cleaner(
    tags=nh3.ALLOWED_TAGS - {"area", "map"} | {"audio", "section", "tfoot", "video"},
    attributes={
        **nh3.ALLOWED_ATTRIBUTES,
        "*": {"class", "data-mild", "dir", "id", "lang", "style", "title", *STAMPS},
        "a": {"href", "name", EMBEDDING, WIKILINK},
        "audio": {"controls", "src"},
        "details": {"open"},
        "li": {"value"},
        "video": {"controls", "src"},
    },
    attribute_filter=allowed_value,
    filter_style_properties={"color", "font-style", "font-weight", "text-align"},
    link_rel=None,
    url_schemes=nh3.ALLOWED_URL_SCHEMES | {"data"},
)


def sanitise(html: str) -> str:
    return writable(CLEANER.clean(html))
