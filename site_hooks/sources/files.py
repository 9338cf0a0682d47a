"""Which files of a plain folder may be published."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from site_hooks.faults import Fault
from site_hooks.sources.exclusions import FILE_LIST, Exclusions
from site_hooks.sources.front_matter import is_private
from site_hooks.sources.tool_exclusions import FolderExclusions

MARKED_PRIVATE = "marked as private or a draft"
NOTES = {".md", ".markdown"}
HOME_NAMES = ("index", "readme", "_index")
"""What a folder's own page is called."""
PICTURES = {".avif", ".bmp", ".gif", ".jpeg", ".jpg", ".png", ".svg", ".webp"}
SOUNDS = {".flac", ".m4a", ".mp3", ".oga", ".ogg", ".opus", ".wav"}
VIDEOS = {".m4v", ".mov", ".mp4", ".ogv", ".webm"}
# Nothing that a browser would run: no HTML, XML or scripts. An SVG is wrapped, so that it is only a picture.
ATTACHMENTS = {*PICTURES, *SOUNDS, *VIDEOS, ".csv", ".docx", ".epub", ".odt", ".ods", ".pdf", ".txt", ".xlsx", ".zip"}
IMPORTED = {".csv", ".db", ".docx", ".json", ".tsv", ".xlsx"}


@dataclass
class Contents:
    notes: dict[str, str] = field(default_factory=dict)
    """The text of each note, in reading order."""
    attachments: list[str] = field(default_factory=list)
    skipped: dict[str, str] = field(default_factory=dict)
    """Why each of the others is left out."""
    faults: list[Fault] = field(default_factory=list)


def list_contents(folder: Path, include: Iterable[str] = ()) -> Contents:
    contents = Contents()
    exclusions = FolderExclusions(folder, include)
    for parent, folders, files in os.walk(folder):
        inside, folders[:] = set(folders), []
        for name in sorted([*inside, *files], key=reading_order):
            path = Path(parent, name)
            file = path.relative_to(folder).as_posix() + "/" * (name in inside)
            if reason := reason_to_skip(path, folder):
                contents.skipped[printable(file)] = reason
            elif name in inside and exclusions.holds_included(file):
                folders.append(name)
            elif found := find_exclusion(file, exclusions):
                contents.skipped[printable(file)] = found[1]
            elif name not in inside and not (path.suffix.lower() in NOTES | ATTACHMENTS and path.is_file()):
                contents.skipped[printable(file)] = f"not a note, picture, recording or document{import_advice(file)}"
            elif fault := name_fault(file):
                contents.faults.append(fault)
            elif name in inside:
                folders.append(name)
            elif path.suffix.lower() in NOTES:
                add_note(contents, file, path)
            else:
                contents.attachments.append(file)
    return contents


def find_exclusion(file: str, exclusions: Exclusions) -> tuple[str, str] | None:
    """A symbolic link is as private as what it leads to."""
    target = Path(os.path.realpath(exclusions.folder / file))
    if target != exclusions.folder / file and target.is_relative_to(exclusions.folder):
        found = exclusions.find(target.relative_to(exclusions.folder).as_posix())
        if found:
            return file, f"a link into {found[0]}"
    return exclusions.find(file)


def import_advice(file: str) -> str:
    return "; `rollbook import` turns it into a page" if Path(file).suffix.lower() in IMPORTED else ""


def printable(name: str) -> str:
    return os.fsencode(name).decode("utf-8", "backslashreplace")


def name_fault(file: str) -> Fault | None:
    """Old zips and other systems leave bytes in a name that no address can hold."""
    if printable(file) == file:
        return None
    return Fault(printable(file), 1, "its name is not UTF-8, so it is left out", "rename it")


def add_note(contents: Contents, file: str, path: Path) -> None:
    try:
        text = path.read_text("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        contents.faults.append(Fault(file, line, "this is not UTF-8, so the page is left out", "save it as UTF-8"))
        return
    if is_private(text):
        contents.skipped[file] = MARKED_PRIVATE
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
    return stem not in HOME_NAMES, [int(piece) if at % 2 else piece for at, piece in enumerate(pieces)]
