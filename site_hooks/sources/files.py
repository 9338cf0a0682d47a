"""Which files of a plain folder may be published."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from site_hooks.faults import Fault
from site_hooks.sources.secrets import is_private

FILE_LIST = ".rollbook-files"
"""Marks a folder as a site that Rollbook made."""
NOTES = {".md", ".markdown"}
# Nothing that a browser would run: no HTML, XML or scripts. An SVG is only ever shown inside a page, as a picture.
ATTACHMENTS = {
    *(".avif", ".bmp", ".gif", ".jpeg", ".jpg", ".png", ".svg", ".webp"),
    *(".flac", ".m4a", ".mov", ".mp3", ".mp4", ".ogg", ".ogv", ".wav", ".webm"),
    *(".csv", ".docx", ".epub", ".odt", ".ods", ".pdf", ".txt", ".xlsx", ".zip"),
}


@dataclass
class Contents:
    notes: dict[str, str] = field(default_factory=dict)
    """The text of each note, in reading order."""
    attachments: list[str] = field(default_factory=list)
    skipped: dict[str, str] = field(default_factory=dict)
    """Why each of the others is left out."""
    faults: list[Fault] = field(default_factory=list)


def list_contents(folder: Path) -> Contents:
    contents = Contents()
    for parent, folders, files in os.walk(folder):
        for name in sorted(folders + files, key=reading_order):
            path = Path(parent, name)
            file = path.relative_to(folder).as_posix()
            if reason := reason_to_skip(path, folder):
                contents.skipped[f"{file}/" if name in folders else file] = reason
                if name in folders:
                    folders.remove(name)
            elif path.suffix.lower() in NOTES and path.is_file():
                add_note(contents, file, path)
            elif path.suffix.lower() in ATTACHMENTS and path.is_file():
                contents.attachments.append(file)
            elif not path.is_dir():
                contents.skipped[file] = "not a note, picture, recording or document"
        folders.sort(key=reading_order)
    return contents


def add_note(contents: Contents, file: str, path: Path) -> None:
    try:
        text = path.read_text("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        contents.faults.append(Fault(file, line, "this is not UTF-8, so the page is left out", "save it as UTF-8"))
        return
    if is_private(text):
        contents.skipped[file] = "marked as private or a draft"
    else:
        contents.notes[file] = text


def reason_to_skip(path: Path, folder: Path) -> str | None:
    if path.name.startswith("."):
        return "hidden"
    if path.is_symlink():
        target = Path(os.path.realpath(path))
        if not target.is_relative_to(folder):
            return "a link that leaves the folder"
        if any(part.startswith(".") for part in target.relative_to(folder).parts):
            return "a link to something hidden"
        if not target.is_file() or target.suffix != path.suffix:
            return "a link to a folder, or to no file of its kind"
    if path.is_dir() and (path.name == "node_modules" or any((path / f).exists() for f in (FILE_LIST, "pyvenv.cfg"))):
        return "made by a program"
    return None


def reading_order(name: str) -> tuple[bool, list[str | int]]:
    """The folder's own page first, and chapter 2 before chapter 10."""
    stem = Path(name).stem.casefold()
    pieces = re.split(r"([0-9]+)", f"{stem}\0{name}")
    return stem not in ("index", "readme"), [int(piece) if at % 2 else piece for at, piece in enumerate(pieces)]
