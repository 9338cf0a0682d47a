"""What the host makes of a built site: pages that know their host, a list for phones to keep, and the zip."""

import hashlib
import json
import re
import shutil
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from site_hooks.delivery.packing.archive import write_zip
from site_hooks.delivery.packing.shell import make_portable
from site_hooks.enhancing.head import SETTINGS, settings_of
from site_hooks.enhancing.offline.finishing import SEARCH_INDEX, finish, worth_saving

KEEP_LIST = "rollbook/keep.json"
MOST_KEPT = 100_000_000
"""Bytes of pages and attachments that a phone is asked to keep."""
EARLY_THROWS = re.compile(r'(<button\b[^<>]*?) data-early="[^"]*"')


def mark_as_hosted(site: Path) -> str:
    """Change the site in place, and return its edition, which changes with any of its files."""
    settings, paths = settings_of(site), worth_saving(site)
    hashes = (hashlib.sha256(path.encode() + (site / path).read_bytes()).digest() for path in paths)
    edition = hashlib.sha256(b"".join(hashes)).hexdigest()[:12]
    for file in filter(Path.is_file, site.rglob("*.html")):
        if SETTINGS.search(html := file.read_text("utf-8", "replace")):
            # The host throws the dice, and at once.
            file.write_text(with_settings(EARLY_THROWS.sub(r"\1", html), host=edition), "utf-8")
    finish(site, settings["id"], settings["title"])
    runtime = {part["path"] for part in settings["runtime"].values()}
    (site / KEEP_LIST).write_text(json.dumps(keep_list(site, (path for path in paths if path not in runtime))), "utf-8")
    return edition


def with_settings(html: str, **changes: object) -> str:
    def changed(found: re.Match[str]) -> str:
        settings = json.dumps(json.loads(found[1]) | changes, ensure_ascii=False, separators=(",", ":"))
        return found[0].replace(found[1], settings.replace("<", "\\u003c"))

    return SETTINGS.sub(changed, html, count=1)


def keep_list(site: Path, paths: Iterable[str]) -> dict[str, list[str]]:
    """The addresses of the `pages`, which a phone fetches before the engine, and of the `rest`."""
    lists: dict[str, list[str]] = {"pages": [], "rest": []}
    room = MOST_KEPT
    for path in sorted(paths, key=lambda path: not is_page(path)):
        if (size := (site / path).stat().st_size) <= room:
            room -= size
            address = path.removesuffix("index.html") if Path(path).name == "index.html" else path
            lists["pages" if is_page(path) else "rest"].append(quote(address))
    return lists


def is_page(path: str) -> bool:
    return path.endswith(".html") or path in (SEARCH_INDEX, "sitemap.xml")


def pack(site: Path, files: Iterable[str], out: Path) -> Path:
    """The zip of the book as it is being served, whatever has become of its sources since."""
    with TemporaryDirectory(prefix="rollbook-") as scratch:
        for path in set(files) - {KEEP_LIST}:
            (copy := Path(scratch, path)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(site / path, copy)
            if copy.suffix == ".html" and SETTINGS.search(html := copy.read_text("utf-8", "replace")):
                copy.write_text(with_settings(html, host=None, packed=True), "utf-8")
        write_zip(Path(scratch), make_portable(Path(scratch)), out)
    return out
