"""Writes the zip. Until it is whole, the one that was there stays."""

from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, is_zipfile

from pyengine.errors import InputError
from site_hooks.delivery.packing.shell import make_portable


def pack_site(site: Path, out: Path) -> None:
    label = f"Rollbook {make_portable(site)}".encode()
    out.parent.mkdir(parents=True, exist_ok=True)
    # Beside its place, since only within one disk is a move a single step.
    with TemporaryDirectory(prefix=".rollbook-", dir=out.parent) as beside:
        write_zip(site, Path(beside, out.name), label)
        Path(beside, out.name).replace(out)


def check_target(out: Path) -> None:
    if out.suffix.lower() != ".zip":
        raise InputError(f"{out}: the name must end in .zip; write it like -o book.zip")
    if out.exists() and not (out.is_file() and is_zipfile(out)):
        raise InputError(f"{out}: this is there already, and is not a zip; name another file with -o")


def write_zip(site: Path, out: Path, label: bytes) -> None:
    with ZipFile(out, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.comment = label
        for file in sorted(filter(Path.is_file, site.rglob("*"))):
            if not is_earlier_copy(file, label):
                archive.write(file, file.relative_to(site))


def is_earlier_copy(file: Path, label: bytes) -> bool:
    """A zip that was left among the book's pages comes back as an attachment. A zip's comment is its last bytes."""
    return file.suffix.lower() == ".zip" and file.read_bytes().endswith(label)
