"""Turns a built site into one that runs from a folder.

There a page may read no file but a classic script, and Firefox keeps storage for each file apart. So index.html
becomes a shell that shows every page (see `web/packed/`), and whatever it must read is wrapped in a script.
"""

import json
import re
import string
from base64 import b64encode
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote, urlsplit

from site_hooks.enhancing.head import settings_in, settings_of
from site_hooks.enhancing.offline.finishing import MANIFEST, SEARCH_INDEX, STEMMERS, WORKER, stemmers_in_use
from site_hooks.enhancing.runtime.assets import ASSETS
from site_hooks.enhancing.words import catalogue
from site_hooks.sources.exclusions import FILE_LIST

HOME = "index.html"
SEARCH_WORKERS = "assets/javascripts/workers/search.*.js"
ZENSICAL_INDEX = "search.json"
FOR_SERVERS = ("404.html", WORKER, MANIFEST, "sitemap.xml*", "assets/*/**/*.min.*.map", FILE_LIST)
SAFE_IN_DATA_URL = " " + re.sub("[%#]", "", string.punctuation)

SHELL = """<!doctype html>
<meta charset="utf-8">
<script type="application/json" id="rollbook-contents">{contents}</script>
<script>{script}</script>
"""
REDIRECT = """<!doctype html>
<meta charset="utf-8">
<script>location.replace("{address}" + location.hash)</script>
"""


def make_portable(site: Path) -> str:
    """Change the site in place, and return its book's id."""
    for pattern in FOR_SERVERS:
        remove_matching(site, pattern)
    settings = settings_of(site)
    files = sorted(site.rglob("*.html"), key=lambda file: (file != site / HOME, len(file.parts), file))
    pages: list[str] = []
    for file in filter(Path.is_file, files):
        html = file.read_text("utf-8", "replace")
        if settings_in(html):
            wrap(site / f"rollbook/pages/{len(pages)}.js", html)
            pages.append(leave_redirect(site, file))
    wrap_runtime(site, settings["runtime"])
    for part in settings["runtime"].values():
        (site / part["path"]).unlink()
    wrap_search(site)
    home = settings["home"]
    contents = {
        "pages": pages,
        "prefixes": list(filter(None, [home, urlsplit(home).path, "/"])),
        "missing": (catalogue() | settings["words"])["packed.missing"],
    }
    script = (ASSETS / "shell.js").read_text("utf-8")
    (site / HOME).write_text(
        SHELL.format(contents=json.dumps(contents).replace("<", "\\u003c"), script=script), "utf-8"
    )
    return str(settings["id"])


def wrap_runtime(site: Path, parts: Mapping[str, Mapping[str, object]]) -> None:
    """Put a script that holds each file beside it."""
    for path in (str(part["path"]) for part in parts.values()):
        wrap(site / f"{path}.js", data_url(site / path))


def wrap(script: Path, text: str) -> None:
    script.parent.mkdir(exist_ok=True)
    script.write_text(f"document.currentScript.wrapped={json.dumps(text)}", "ascii")


def leave_redirect(site: Path, file: Path) -> str:
    """Whoever opens the page's own file is sent to the shell. Returns the page's path."""
    path = file.relative_to(site).as_posix()
    page = path.removesuffix(HOME) if file.name == HOME else path
    file.write_text(REDIRECT.format(address=f"{'../' * path.count('/')}{HOME}?page={quote(page)}"), "utf-8")
    return page


def data_url(file: Path) -> str:
    """The only kind of address that a worker can both start from and read, in every browser."""
    if file.suffix == ".js":
        # As text, which a zip compresses far better than base64.
        return f"data:text/javascript;charset=utf-8,{quote(file.read_bytes(), safe=SAFE_IN_DATA_URL)}"
    return f"data:application/octet-stream;base64,{b64encode(file.read_bytes()).decode()}"


def wrap_search(site: Path) -> None:
    """Material looks for its index in a script by itself. Its worker needs the languages that it would import."""
    wanted = stemmers_in_use(site)
    stemmers = [file for file in (site / STEMMERS).rglob("*.js") if file.name in wanted]
    stemmers.sort(key=lambda file: ("support" not in file.name, "multi" in file.name, "lunr." in file.name, file.name))
    languages = json.dumps(";\n".join(file.read_text("utf-8") for file in stemmers))
    worker = "".join(file.read_text("utf-8") for file in site.glob(SEARCH_WORKERS))
    wrap(site / "rollbook/search.js", f"self.importScripts = () => (0, eval)({languages});\n{worker}")
    for index in filter(Path.is_file, (site / SEARCH_INDEX, site / ZENSICAL_INDEX)):
        if not index.with_suffix(".js").exists():
            index.with_suffix(".js").write_text(f"var __index = {index.read_text('utf-8')}", "utf-8")
    for pattern in (SEARCH_INDEX, SEARCH_WORKERS, f"{STEMMERS}**/*.js"):
        remove_matching(site, pattern)


def remove_matching(site: Path, pattern: str) -> None:
    for file in list(site.glob(pattern)):
        file.unlink()
