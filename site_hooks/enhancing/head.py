"""What Rollbook adds to the <head> of every page."""

import json
import re
from collections.abc import Iterable, Mapping
from html import escape
from pathlib import Path
from typing import Any

from pyengine.errors import BookError
from site_hooks.enhancing import offline
from site_hooks.enhancing.runtime import Runtime
from site_hooks.enhancing.words import catalogue

ENGLISH = catalogue()
UNSUPPORTED = "engine.unsupported"
SETTINGS = re.compile(r'<script type="application/json" id="rollbook-config">(.*?)</script>')
FIRST_STYLESHEET = re.compile(r"""(?=<link\s[^>]*\brel=["']?stylesheet|</head>)""")
VIEWPORT = re.compile(r"""<meta\s(?=[^>]*\bname=["']?viewport)[^>]*>""")
CONTENT = re.compile(r"""\bcontent=(?:"([^"]*)"|'([^']*)'|([^\s>]*))""")
MATERIAL_SCRIPT = re.compile(r'<script src="?[^"\s>]*assets/javascripts/bundle\.[^"\s>]*"?')


def add_head(html: str, root: str, config: Mapping[str, Any], runtime: Runtime) -> str:
    """`root` is the way from this page to the site's root, and ends with a slash."""
    # The head's script has no catalogue of its own.
    added = {"root": root, "unsupported": config["words"].get(UNSUPPORTED) or ENGLISH[UNSUPPORTED]}
    settings = json.dumps({**config, **added}, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    first = f'<script type="application/json" id="rollbook-config">{settings}</script><script>{runtime.head}</script>'
    # A first roll needs only the styles and the head's script, so they get the link first. A Play screen needs page.js.
    priority = "high" if " data-screen=" in html else "low"
    tags = (
        f'<script async fetchpriority="{priority}" src="{root}{runtime.script}"></script>'
        f'<link rel="stylesheet" href="{root}{runtime.stylesheet}">'
    )
    if offline.is_installable(config):
        tags += "".join(f'<link rel="{kind}" href="{root}{path}">' for kind, path in offline.HEAD_LINKS.items())
    html = MATERIAL_SCRIPT.sub(r'\g<0> fetchpriority="low"', html, count=1)
    html = VIEWPORT.sub(cover_screen, html, count=1)
    html = re.sub(r"<html\b", '<html data-engine="loading"', html, count=1)
    html = html.replace("</head>", f"{tags}</head>", 1)
    # A script waits for every stylesheet above it.
    return FIRST_STYLESHEET.sub(lambda _: first, html, count=1)


def cover_screen(meta: re.Match[str]) -> str:
    """Only with this does an iPhone tell the page how much of its foot lies under the home indicator."""
    if "viewport-fit" in meta[0]:
        return meta[0]
    return CONTENT.sub(lambda found: f'content="{"".join(found.groups(""))},viewport-fit=cover"', meta[0], count=1)


def settings_in(html: str) -> dict[str, Any]:
    """What `add_head` wrote into a page. Empty for a file that is no page of the book."""
    return dict(json.loads(found[1])) if (found := SETTINGS.search(html)) else {}


def find_settings(site: Path) -> dict[str, Any]:
    """Those of the first page that has any."""
    pages = (file.read_text("utf-8", "replace") for file in site.rglob("*.html") if file.is_file())
    return next(filter(None, map(settings_in, pages)), {})


def settings_of(site: Path) -> dict[str, Any]:
    if settings := find_settings(site):
        return settings
    raise BookError("the book has no pages; add a Markdown file to it")


def sitemap(urls: Iterable[str]) -> str:
    """For a site with no `site_url`, where MkDocs would list no page at all."""
    entries = "".join(f"<url><loc>{escape(url)}</loc></url>\n" for url in urls)
    namespace = "http://www.sitemaps.org/schemas/sitemap/0.9"
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<urlset xmlns="{namespace}">\n{entries}</urlset>\n'
