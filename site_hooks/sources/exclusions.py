"""The files and folders that stay off the site for where they lie, unless `include` names them."""

import re
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile

FILE_LIST = ".rollbook-files"
"""Marks a folder as a site that Rollbook made."""
ZIP_LABEL = "Rollbook "
"""A packed book's zip comment is this, and then the book's id."""
PRIVATE_FOLDER = re.compile(r"_drafts|[\W\d_]*(?:private|[gd]ms?[\W_]*only)[\W_]*", re.IGNORECASE)
"""Vaults put numbers and emoji before their folders' names."""


class Exclusions:
    """What holds for every kind of book. Paths are given from the book's pages, and a folder's ends in a slash."""

    def __init__(self, folder: Path, include: Iterable[str]) -> None:
        self.folder = folder
        self.included = {PurePosixPath(path.replace("\\", "/").strip("/").casefold()) for path in include}
        self.known: dict[str, str | None] = {}

    def find(self, path: str) -> tuple[str, str] | None:
        """The file or folder for whose sake `path` is left out, and why."""
        parts = PurePosixPath(path).parts
        found = None
        for count in range(1, len(parts) + 1):
            step = "/".join(parts[:count]) + "/" * (count < len(parts) or path.endswith("/"))
            if self.included and PurePosixPath(step.casefold()) in self.included:
                found = None
            elif not found and (reason := self.cached_reason(step)) and not self.inherited(step, reason):
                found = step, reason
        return found

    def inherited(self, path: str, reason: str) -> bool:
        """A pattern that matches a folder matches all in it, which `include` brings back along with it."""
        above = f"{PurePosixPath(path).parent}/"
        return above != "./" and reason == self.cached_reason(above) and not is_private_folder(path)

    def holds_included(self, folder: str) -> bool:
        return any(path.is_relative_to(folder.casefold()) for path in self.included)

    def cached_reason(self, path: str) -> str | None:
        if path not in self.known:
            self.known[path] = self.reason(path)
        return self.known[path]

    def reason(self, path: str) -> str | None:
        if is_private_folder(path):
            return "a private folder"
        if path.endswith("/") and (self.folder / path / FILE_LIST).exists():
            return "a site that Rollbook built"
        return "a packed book, which may hold what is private by now" if packed_book(self.folder / path) else None


def is_private_folder(path: str) -> bool:
    return path.endswith("/") and bool(PRIVATE_FOLDER.fullmatch(PurePosixPath(path).name))


def packed_book(file: Path) -> str | None:
    """The id of the book in this file, if it is a zip that `pack` wrote."""
    if file.suffix.lower() != ".zip" or not file.is_file():
        return None
    try:
        with ZipFile(file) as archive:
            comment = archive.comment.decode(errors="replace")
    except BadZipFile:
        return None
    return comment.removeprefix(ZIP_LABEL) if comment.startswith(ZIP_LABEL) else None
