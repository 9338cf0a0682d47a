"""Writes the zip. Until it is whole, the one that was there stays."""

from collections.abc import Collection
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from pyengine.errors import InputError
from site_hooks.progress import log
from site_hooks.sources.exclusions import ZIP_LABEL, packed_book


def write_zip(site: Path, book_id: str, out: Path) -> None:
    out.parent.mkdir(parents=True, exist_ok=True)
    # Beside its place, since only within one disk is a move a single step.
    with TemporaryDirectory(prefix=".rollbook-", dir=out.parent) as beside:
        with ZipFile(Path(beside, out.name), "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
            archive.comment = f"{ZIP_LABEL}{book_id}".encode()
            for file in sorted(filter(Path.is_file, site.rglob("*"))):
                if packed_book(file) != book_id:
                    archive.write(file, file.relative_to(site))
        Path(beside, out.name).replace(out)


def check_target(out: Path) -> None:
    if out.suffix.lower() != ".zip":
        raise InputError(f"{out}: the name must end in .zip; write it like -o book.zip")
    if out.exists() and packed_book(out) is None:
        raise InputError(f"{out}: this is there already, and is not a zip that Rollbook made; name another with -o")


def remove_old_zips(site: Path, book_ids: Collection[str]) -> None:
    """A zip of the book as it was may hold a note that has since been made private."""
    for file in list(site.rglob("*.[zZ][iI][pP]")):
        if packed_book(file) in book_ids:
            file.unlink()
            log.info(f"Removed {file}, which held the book as it was; `rollbook pack` makes it again")
