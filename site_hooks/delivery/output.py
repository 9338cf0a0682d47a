"""Puts a finished site in its place. Each site lists its files, and a build removes no others."""

import os
import shutil
from pathlib import Path

from pyengine.errors import InputError
from site_hooks.sources.files import FILE_LIST


def list_files(site: Path) -> None:
    files = sorted(path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file())
    (site / FILE_LIST).write_text("\n".join(files), "utf-8")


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
    """Whatever was added since the last build, such as a CNAME, stays."""
    if (out / FILE_LIST).is_file():
        ours = {out / file for file in (out / FILE_LIST).read_text("utf-8").split("\n")}
        our_folders = {folder for file in ours for folder in file.parents} - {out}
        for parent, _, files in os.walk(out, topdown=False):
            for file in ours.intersection(Path(parent, name) for name in files):
                file.unlink()
            if Path(parent) in our_folders and not any(Path(parent).iterdir()):
                Path(parent).rmdir()
    out.mkdir(parents=True, exist_ok=True)
    # The list goes first, so that a build that is interrupted here can be run again.
    shutil.copyfile(built / FILE_LIST, out / FILE_LIST)
    shutil.copytree(built, out, dirs_exist_ok=True, copy_function=shutil.move)
