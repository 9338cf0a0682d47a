"""Puts a finished site in its place. Each site lists its files, and a build removes or replaces no others."""

import filecmp
import hashlib
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

from filelock import FileLock
from platformdirs import user_cache_path

from pyengine.errors import InputError
from site_hooks.enhancing.files import files_in
from site_hooks.enhancing.offline.finishing import WORKER
from site_hooks.sources.exclusions import FILE_LIST

STAGING = ".rollbook-staging"


def list_files(site: Path) -> None:
    (site / FILE_LIST).write_text("\n".join(files_in(site)), "utf-8")


def lock(out: Path) -> FileLock:
    """Two builds into one folder take turns. The lock lies elsewhere, so that it is never published."""
    name = hashlib.sha256(os.fsencode(out.resolve())).hexdigest()[:16]
    return FileLock(user_cache_path("rollbook") / "locks" / name)


def check_output(out: Path) -> None:
    remedy = "name a new or empty folder with -d"
    if out.exists() and not out.is_dir():
        raise InputError(f"{out}: this is a file; {remedy}")
    if (out / FILE_LIST).is_file():
        if link := next((path for path in out.rglob("*") if path.is_symlink()), None):
            raise InputError(f"{link}: a build will not write through a link; remove it, or {remedy}")
    elif any(not path.name.startswith(".") for path in out.glob("*")):
        raise InputError(f"{out}: this folder holds files that Rollbook did not make; {remedy}")


def replace_site(built: Path, out: Path) -> None:
    """Whenever this is stopped, each file is whole, old or new. What was added by hand, such as a CNAME, stays."""
    listed = set((out / FILE_LIST).read_text("utf-8").split("\n")) if (out / FILE_LIST).is_file() else set()
    present, new = set(files_in(out)) - {FILE_LIST}, set(files_in(built)) - {FILE_LIST}
    for file in sorted(in_the_way(present - listed, new)):
        if not (file in new and is_same(built, out, file)):
            raise InputError(f"{out / file}: Rollbook did not make this, and the site needs its place; move it away")
    stale = (present & listed) - new
    changed = sorted(
        (file for file in new if not (file in present and is_same(built, out, file))), key=publishing_order
    )
    with staging(out) as staged:
        # All that needs room on the disk is done before anything is replaced.
        for number, file in enumerate([*changed, FILE_LIST]):
            shutil.move(built / file, staged / str(number))
        (staged / FILE_LIST).write_text("\n".join(sorted(new | stale)), "utf-8")
        (staged / FILE_LIST).replace(out / FILE_LIST)
        blocking = in_the_way(stale, new)
        remove(out, blocking)
        for number, file in enumerate(changed):
            (out / file).parent.mkdir(parents=True, exist_ok=True)
            (staged / str(number)).replace(out / file)
        remove(out, stale - blocking)
        (staged / str(len(changed))).replace(out / FILE_LIST)


def is_same(built: Path, out: Path, file: str) -> bool:
    return filecmp.cmp(built / file, out / file, shallow=False)


def publishing_order(file: str) -> tuple[bool, bool]:
    """A page comes after the scripts that it names, and the service worker after all that it lists."""
    return file == WORKER, file.endswith(".html")


def in_the_way(files: set[str], new: set[str]) -> set[str]:
    """Those with a new file's name or its folder's, or inside a folder with its name. Many disks ignore case."""
    if not files:
        return set()
    names = {PurePosixPath(file.casefold()) for file in new}
    taken = names.union(*(name.parents for name in names))
    paths = {file: PurePosixPath(file.casefold()) for file in files}
    return {file for file, path in paths.items() if path in taken or not names.isdisjoint(path.parents)}


def remove(out: Path, files: Iterable[str]) -> None:
    """The folders that this empties go too."""
    for file in files:
        (out / file).unlink()
        with suppress(OSError):
            for folder in PurePosixPath(file).parents[:-1]:
                (out / folder).rmdir()


@contextmanager
def staging(folder: Path) -> Iterator[Path]:
    """A scratch folder on the same disk, from which a file moves into place in one step. Hold the `lock`."""
    staged = folder / STAGING
    shutil.rmtree(staged, ignore_errors=True)  # Left by a build that was killed.
    staged.mkdir(parents=True)
    try:
        yield staged
    finally:
        shutil.rmtree(staged)


def write_files(folder: Path, files: dict[str, bytes]) -> None:
    """Whenever this is stopped, each file is whole, old or new. They are replaced in the order given."""
    with staging(folder) as staged:
        for number, content in enumerate(files.values()):
            (staged / str(number)).write_bytes(content)
        for number, file in enumerate(files):
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            (staged / str(number)).replace(folder / file)
