"""Writes the zip. Until it is whole, the one that was there stays."""

from collections.abc import Collection
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from pyengine.errors import InputError
from site_hooks.progress import log

LABEL = "Rollbook "
"""A zip's comment is this, and then its book's id."""


def write_zip(site: Path, book_id: str, out: Path) -> None:
    out.parent.mkdir(parents=True, exist_ok=True)
    # Beside its place, since only within one disk is a move a single step.
    with TemporaryDirectory(prefix=".rollbook-", dir=out.parent) as beside:
        with ZipFile(Path(beside, out.name), "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
            archive.comment = f"{LABEL}{book_id}".encode()
            for file in sorted(filter(Path.is_file, site.rglob("*"))):
                if packed_book(file) != book_id:
                    archive.write(file, file.relative_to(site))
        Path(beside, out.name).replace(out)


def check_target(out: Path) -> None:
    if out.suffix.lower() != ".zip":
        raise InputError(f"{out}: the name must end in .zip; write it like -o book.zip")
    if out.exists() and packed_book(out) is None:
        raise InputError(f"{out}: this is there already, and is not a zip that Rollbook made; name another with -o")


def packed_book(file: Path) -> str | None:
    """The id of the book in this file, if it is a zip that `pack` wrote."""
    if file.suffix.lower() != ".zip" or not file.is_file():
        return None
    try:
        with ZipFile(file) as archive:
            comment = archive.comment.decode(errors="replace")
    except BadZipFile:
        return None
    return comment.removeprefix(LABEL) if comment.startswith(LABEL) else None


def remove_old_zips(site: Path, book_ids: Collection[str]) -> None:
    """A zip of the book as it was may hold a note that has since been made private."""
    for file in list(site.rglob("*.[zZ][iI][pP]")):
        if packed_book(file) in book_ids:
            file.unlink()
            log.info(f"Removed {file}, which held the book as it was; `rollbook pack` makes it again")
