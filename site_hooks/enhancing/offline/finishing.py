"""Writes the web app manifest, its icons and the service worker, which lists every file with its hash."""

import hashlib
import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath

from site_hooks.enhancing.files import files_in
from site_hooks.enhancing.offline.icons import PAPER, icon
from site_hooks.enhancing.runtime.assets import ASSETS
from site_hooks.enhancing.runtime.die_icon import SIZES
from site_hooks.progress import log

MANIFEST = "manifest.webmanifest"
WORKER = "service-worker.js"
ICONS = {size: f"rollbook/icon-{size}.png" for size in SIZES}
HEAD_LINKS = {"manifest": MANIFEST, "apple-touch-icon": ICONS[192]}

VERSIONED = re.compile(r"rollbook/[^/]+\.[0-9a-f]{12}\.\w+|assets/(javascripts|stylesheets)/.+\.[0-9a-f]{8}\.min\.\w+")
"""Paths that name their content, ours and Material's. What they hold never changes."""

LARGEST_ATTACHMENT = 10_000_000
SEARCH_INDEX = "search/search_index.json"
STEMMERS = "assets/javascripts/lunr/"


def is_installable(settings: Mapping[str, object]) -> bool:
    """A live preview must never be stale, and a copy in a folder is saved already."""
    return not settings["serving"] and not settings["packed"]


def finish(site: Path, book_id: str, title: str) -> None:
    """Call it last. A file that changes afterwards fails its hash, and then no phone saves the site."""
    for size, path in ICONS.items():
        (site / path).write_bytes(icon(size, book_id))
    (site / MANIFEST).write_text(json.dumps(manifest(book_id, title), ensure_ascii=False), "utf-8")
    precache = {"id": book_id, "files": {path: describe(site, path) for path in worth_saving(site)}}
    script = (ASSETS / WORKER).read_text("utf-8")
    (site / WORKER).write_text(f"const PRECACHE = {json.dumps(precache, separators=(',', ':'))};\n{script}", "utf-8")


def manifest(book_id: str, title: str) -> dict[str, object]:
    paper = f"#{bytes(PAPER).hex()}"
    return {
        "name": title,
        "short_name": title,
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": paper,
        "theme_color": paper,
        "icons": [
            {"src": path, "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
            for size, path in ICONS.items()
            for purpose in ("any", "maskable")
        ],
        # By this a service worker learns that another book has taken its address.
        "rollbook": book_id,
    }


def describe(site: Path, path: str) -> dict[str, object]:
    with (site / path).open("rb") as file:
        digest, size = hashlib.file_digest(file, "sha256").hexdigest(), file.tell()
    versioned = {"versioned": True} if VERSIONED.fullmatch(path) else {}
    return {"hash": digest[:16], "size": size, **versioned}


def worth_saving(site: Path) -> list[str]:
    stemmers = stemmers_in_use(site)
    paths = []
    for path in files_in(site):
        file = site / path
        if not is_for_readers(path) or (path.startswith(STEMMERS) and file.name not in stemmers):
            continue
        if file.stat().st_size > LARGEST_ATTACHMENT and is_attachment(path):
            log.info(f"Not saved for offline use, being over {LARGEST_ATTACHMENT // 10**6} MB: {path}")
        else:
            paths.append(path)
    return paths


def is_for_readers(path: str) -> bool:
    """Hosts do not serve hidden files, nor their own settings, such as CNAME. One missing file stops the saving."""
    file = PurePosixPath(path)
    hidden = any(part.startswith(".") for part in file.parts)
    # The runtime wrapped in scripts is only for pages that are opened as files.
    wrapped = path.endswith(".js") and bool(VERSIONED.fullmatch(path.removesuffix(".js")))
    for_hosts = file.suffix in ("", ".map") or path in (WORKER, "sitemap.xml.gz")
    return not (hidden or wrapped or for_hosts)


def is_attachment(path: str) -> bool:
    return not (path.endswith(".html") or path == SEARCH_INDEX or VERSIONED.fullmatch(path))


def stemmers_in_use(site: Path) -> set[str]:
    index = site / SEARCH_INDEX
    return stemmers_for(json.loads(index.read_bytes())["config"]["lang"] if index.is_file() else ())


def stemmers_for(search_languages: Iterable[str]) -> set[str]:
    """Of the megabyte of languages that Material ships, the files that its search will ask for."""
    languages = set(search_languages) - {"en"}
    splitters = {"ja": "tinyseg.js", "hi": "wordcut.js", "th": "wordcut.js"}
    names = {*languages, "stemmer.support", "multi"} if languages else set()
    return {f"lunr.{name}.min.js" for name in names} | {splitters[each] for each in languages & splitters.keys()}
