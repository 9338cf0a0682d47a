"""A site that another generator built. Its pages are changed in place, so their originals are kept beside them."""

import gzip
import hashlib
import io
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from pyengine.errors import BookError, InputError
from site_hooks.sources.files import printable

RECORD = ".rollbook-enhanced"
"""Hidden, so that hosts do not publish it."""
ENHANCED = 'id="rollbook-config"'


@dataclass
class Record:
    """What `enhance` leaves for its next run, and for the commands that read the site."""

    content: str = ""
    """The selector that the author gave."""
    own_systems: list[str] = field(default_factory=list)
    """The names of those in the book's own Python, which reading a site does not run."""
    originals: dict[str, str] = field(default_factory=dict)
    """Each page as it came from the generator, by the `digest` of what it became."""

    def encoded(self) -> bytes:
        packed = io.BytesIO()
        # In pieces, since it holds the whole site.
        with io.TextIOWrapper(gzip.GzipFile(mode="wb", compresslevel=1, fileobj=packed, mtime=0), "ascii") as text:
            json.dump(asdict(self), text, sort_keys=True)
        return packed.getvalue()


def is_enhanced(folder: Path) -> bool:
    return (folder / RECORD).is_file()


def read_record(site: Path) -> Record:
    if not is_enhanced(site):
        return Record()
    try:
        return Record(**json.loads(gzip.decompress((site / RECORD).read_bytes())))
    except (gzip.BadGzipFile, EOFError, TypeError, ValueError):
        raise BookError(f"{site / RECORD}: this is damaged; build the site afresh, and enhance it again") from None


def digest(page: bytes) -> str:
    return hashlib.sha256(page).hexdigest()[:20]


def original_pages(site: Path, record: Record) -> dict[str, str]:
    """The HTML of each page as its generator wrote it, by its file."""
    if not site.is_dir():
        raise InputError(f"{site}: there is no such folder; name the one that your generator writes, such as _site")
    files = (path.relative_to(site) for path in site.rglob("*.html") if path.is_file() and not path.is_symlink())
    shown = sorted(file.as_posix() for file in files if not any(part.startswith(".") for part in file.parts))
    if stray := next((file for file in shown if printable(file) != file), None):
        raise BookError(f"{site / printable(stray)}: this name is not UTF-8; rename the page, and build the site again")
    return {file: original(site / file, record) for file in shown}


def original(path: Path, record: Record) -> str:
    try:
        html = path.read_bytes().decode("utf-8-sig")
    except UnicodeDecodeError:
        raise BookError(f"{path}: this page is not UTF-8; have your generator write UTF-8") from None
    if ENHANCED not in html:
        return html
    if (key := digest(html.encode())) not in record.originals:
        cause = "this page already rolls, but is not as `rollbook enhance` left it"
        raise BookError(f"{path}: {cause}; build the site afresh with its own generator, and enhance it last")
    return record.originals[key]
