"""Copies an enhanced site for a laptop or a zip, where it has another address than its generator gave it."""

import shutil
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser

from site_hooks.delivery.output import list_files, remove
from site_hooks.enhancing import offline
from site_hooks.enhancing.head import settings_in
from site_hooks.enhancing.offline.finishing import WORKER
from site_hooks.rendering.generated.addresses import Address, url_of


def copy_site(site: Path, out: Path, *, packed: bool) -> None:
    shutil.copytree(site, out, dirs_exist_ok=True, ignore=lambda folder, names: unpublished(Path(folder), names))
    files = {path.relative_to(out).as_posix() for path in out.rglob("*.*")}
    texts = {file: (out / file).read_text("utf-8", "replace") for file in files if file.endswith(".html")}
    documents = {file: LexborHTMLParser(html) for file, html in texts.items() if settings_in(html)}
    address = Address(files, documents.values())
    for file, document in documents.items():
        address.make_relative(document, url_of(file))
        html = document.html or ""
        (out / file).write_text(html.replace('"packed":false', '"packed":true', 1) if packed else html, "utf-8")
    if packed:
        remove(out, [WORKER])
    else:
        settings = settings_in(texts[next(iter(documents))])
        offline.add_not_found_page(out, settings | {"home": ""})
        offline.finish(out, settings["id"], settings["title"])
    list_files(out)


def unpublished(folder: Path, names: list[str]) -> list[str]:
    return [name for name in names if name.startswith(".") or (folder / name).is_symlink()]
