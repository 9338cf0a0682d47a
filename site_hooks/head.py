"""What Rollbook adds to the <head> of every page."""

import json
import re
from collections.abc import Iterable, Mapping
from html import escape

from site_hooks import offline
from site_hooks.runtime import Runtime

FIRST_STYLESHEET = re.compile(r"""(?=<link rel=["']?stylesheet|</head>)""")
MATERIAL_SCRIPT = re.compile(r'<script src="[^"]*assets/javascripts/bundle\.[^"]*"')


def add_head(html: str, root: str, config: Mapping[str, object], runtime: Runtime) -> str:
    """`root` is the way from this page to the site's root, and ends with a slash."""
    settings = json.dumps({**config, "root": root}, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    first = f'<script type="application/json" id="rollbook-config">{settings}</script><script>{runtime.head}</script>'
    tags = (
        f'<script async fetchpriority="high" src="{root}{runtime.script}"></script>'
        f'<link rel="stylesheet" href="{root}{runtime.stylesheet}">'
    )
    if offline.is_installable(config):
        tags += "".join(f'<link rel="{kind}" href="{root}{path}">' for kind, path in offline.HEAD_LINKS.items())
    # On a slow link our script, which the first roll needs, goes ahead of Material's. They still run in their order.
    html = MATERIAL_SCRIPT.sub(r'\g<0> fetchpriority="low"', html, count=1)
    html = re.sub(r"<html\b", '<html data-engine="loading"', html, count=1)
    html = html.replace("</head>", f"{tags}</head>", 1)
    # A script waits for every stylesheet above it.
    return FIRST_STYLESHEET.sub(lambda _: first, html, count=1)


def sitemap(urls: Iterable[str]) -> str:
    """For a site with no `site_url`, where MkDocs would list no page at all."""
    entries = "".join(f"<url><loc>{escape(url)}</loc></url>\n" for url in urls)
    namespace = "http://www.sitemaps.org/schemas/sitemap/0.9"
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<urlset xmlns="{namespace}">\n{entries}</urlset>\n'
