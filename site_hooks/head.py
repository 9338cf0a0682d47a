"""What Rollbook adds to the <head> of every page."""

import json
import re
from collections.abc import Iterable, Mapping
from html import escape

from site_hooks import offline

# Material changes page in place, which keeps Python running, only for urls that are in the sitemap, and it corrects
# their host but not their port or path. So each is moved to wherever the site is, just as the sitemap is parsed.
RELOCATE_SITEMAP = """{
const {root, home} = JSON.parse(document.getElementById("rollbook-config").text);
const base = new URL(root, location), parse = DOMParser.prototype.parseFromString;
DOMParser.prototype.parseFromString = function (text, type) {
  const parsed = parse.call(this, text, type);
  for (const loc of parsed.querySelectorAll("urlset > url > loc"))
    if (loc.textContent.startsWith(home)) loc.textContent = new URL("./" + loc.textContent.slice(home.length), base);
  return parsed;
};
}"""
# Keeps the first place among popstate's listeners for web/components/layers.ts, which may load after Material.
RESERVE_POPSTATE = "onpopstate = () => {};"
MATERIAL_SCRIPT = re.compile(r'<script src="[^"]*assets/javascripts/bundle\.[^"]*"')


def add_head(html: str, root: str, config: Mapping[str, object], script: str, stylesheet: str) -> str:
    """`root` is the way from this page to the site's root, and ends with a slash."""
    settings = json.dumps({**config, "root": root}, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    tags = (
        f'<script type="application/json" id="rollbook-config">{settings}</script>'
        f"<script>{RELOCATE_SITEMAP}{RESERVE_POPSTATE}</script>"
        f'<script async fetchpriority="high" src="{root}{script}"></script>'
        f'<link rel="stylesheet" href="{root}{stylesheet}">'
    )
    if offline.is_installable(config):
        tags += "".join(f'<link rel="{kind}" href="{root}{path}">' for kind, path in offline.HEAD_LINKS.items())
    # On a slow link our script, which the first roll needs, goes ahead of Material's. They still run in their order.
    html = MATERIAL_SCRIPT.sub(r'\g<0> fetchpriority="low"', html, count=1)
    html = re.sub(r"<html\b", '<html data-engine="loading"', html, count=1)
    return html.replace("</head>", f"{tags}</head>", 1)


def sitemap(urls: Iterable[str]) -> str:
    """For a site with no `site_url`, where MkDocs would list no page at all."""
    entries = "".join(f"<url><loc>{escape(url)}</loc></url>\n" for url in urls)
    namespace = "http://www.sitemaps.org/schemas/sitemap/0.9"
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<urlset xmlns="{namespace}">\n{entries}</urlset>\n'
