"""The page for a wrong address. It needs no other file, since it is shown at any depth and the site may be anywhere."""

from collections.abc import Mapping
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from site_hooks.enhancing.words import catalogue

NOT_FOUND = "404.html"
MARK = '<meta name="generator" content="rollbook">'

# The site's root is the nearest folder above that has a service worker's manifest. Offline, the worker answers.
PAGE = """<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
{mark}
<meta name="viewport" content="width=device-width,initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{heading}</title>
<style>
body {{ max-width: 30em; margin: 20vh auto; padding: 0 20px; font: 17px/1.5 system-ui, sans-serif }}
a {{ display: inline-block; padding: 12px 20px; border: 1px solid; border-radius: 12px; color: inherit }}
</style>
<main><h1>{heading}</h1><p>{text}</p><a href="{home}">{go_home}</a></main>
<script>
(async () => {{
  for (let folder = new URL(".", location), last; folder.href !== last; folder = new URL("..", folder)) {{
    last = folder.href;
    const manifest = await fetch(folder + "manifest.webmanifest").then((reply) => reply.json()).catch(() => ({{}}));
    if (manifest.rollbook) return document.querySelector("a").href = folder;
  }}
}})();
</script>
</html>
"""


def add_not_found_page(site: Path, settings: Mapping[str, Any]) -> None:
    file = site / NOT_FOUND
    if file.exists() and is_authors(file.read_text("utf-8", "replace")):
        return
    words = catalogue(settings["language"]) | settings["words"]
    texts = {
        "language": settings["language"],
        "heading": words["missing.title"],
        "text": words["missing.text"],
        "go_home": words["missing.home"].replace("{title}", settings["title"]),
        "home": urlsplit(settings["home"]).path or "/",
    }
    file.write_text(PAGE.format(mark=MARK, **{name: escape(text) for name, text in texts.items()}), "utf-8")


def is_authors(html: str) -> bool:
    """Material's own says no more than its heading, and loses its styles wherever `site_url` is not the address."""
    return MARK not in html and not ("<h1>404 - Not found</h1>" in html and "mkdocs-material" in html)
