"""Books made of a few files."""

import gzip
import re
from base64 import b64decode

from site_hooks.rendering.notes import render_folder

KINDS = ("plain", "mkdocs")
MKDOCS = """site_name: Book
theme: material
markdown_extensions: [admonition, attr_list, md_in_html, pymdownx.details, pymdownx.superfences]
"""


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def rendered(folder, files):
    """The root element of each note."""
    return {note.file: note.root for note in render_folder(write(folder, files)).notes}


def texts(root, path):
    return [element.text_content().strip() for element in root.xpath(path)]


def snapshot(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def write_book(folder, kind, files, config=""):
    """A plain folder, or the same pages under a mkdocs.yml with the extensions that `rollbook new` turns on."""
    if kind == "plain":
        return write(folder, files)
    write(folder, {"mkdocs.yml": MKDOCS + config})
    write(folder / "docs", files)
    return folder


def published(site):
    """Everything that a site or an unpacked zip could tell its reader, names included."""
    files = snapshot(site)
    unpacked = (gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data for data in files.values())
    carried = (b64decode(data) for content in files.values() for data in re.findall(rb";base64,(H4s[\w+/=]+)", content))
    return b"\n".join([*map(str.encode, files), *unpacked, *map(gzip.decompress, carried)]).decode("latin-1")
