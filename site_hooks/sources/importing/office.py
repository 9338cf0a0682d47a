"""A workbook and a Word document are each a zip of XML files, which are called its parts."""

import posixpath
from collections.abc import Mapping
from zipfile import ZipFile

from lxml import etree


def left_out(archive: ZipFile, kinds: Mapping[str, str]) -> list[str]:
    """A note for each kind of content that is there. `kinds` names them, by how their parts' names start."""
    parts = archive.namelist()
    return [f"Left out: {kind}" for start, kind in kinds.items() if any(part.startswith(start) for part in parts)]


def main_part(archive: ZipFile) -> str:
    """Word Online calls it document2.xml."""
    return next(part for link, part in linked_parts(archive, "") if link.attrib["Type"].endswith("/officeDocument"))


def linked_parts(archive: ZipFile, part: str) -> list[tuple[etree._Element, str]]:
    """Each relationship of a part, with the name of the part that it leads to."""
    folder, name = posixpath.split(part)
    links = etree.fromstring(archive.read(posixpath.join(folder, "_rels", f"{name}.rels"))).iterfind("*")
    return [(link, posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/")) for link in links]
