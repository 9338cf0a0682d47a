"""Writes enhanced pages back into the folder that another generator built."""

from pathlib import Path

from pyengine.errors import BookError
from site_hooks.delivery.output import remove, write_files
from site_hooks.enhancing import offline
from site_hooks.enhancing.offline.finishing import MANIFEST, WORKER
from site_hooks.sources.built_site import RECORD, Record, is_enhanced


def check_site(site: Path) -> None:
    for name in () if is_enhanced(site) else (WORKER, MANIFEST):
        if (site / name).exists():
            raise BookError(f"{site / name}: the offline copy needs this name; take the site's own file out")


def write_site(site: Path, files: dict[str, bytes], before: Record, now: Record) -> None:
    """Whenever this is stopped, each page is whole, and its original is there. Give scripts before pages."""
    meanwhile = Record(now.content, now.own_systems, before.originals | now.originals)
    write_files(site, {RECORD: meanwhile.encoded(), **files})
    if meanwhile != now:
        write_files(site, {RECORD: now.encoded()})
    present = (path.relative_to(site).as_posix() for path in site.glob("rollbook/*"))
    remove(site, [file for file in present if offline.VERSIONED.fullmatch(file) and file not in files])
