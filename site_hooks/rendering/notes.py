"""Renders a plain folder's notes, without MkDocs and without running or trusting anything in them."""

import base64
import posixpath
from collections import Counter
from dataclasses import dataclass
from html import escape
from pathlib import Path, PurePosixPath
from urllib.parse import quote, unquote, urljoin

from markdown import Extension, Markdown
from markdown.extensions.toc import slugify_unicode

from pyengine.errors import BookError
from site_hooks.faults import Fault
from site_hooks.progress import count_pages
from site_hooks.rendering.markdown.dialects import DialectsExtension
from site_hooks.rendering.markdown.extension import RollbookExtension
from site_hooks.rendering.markdown.footnotes import CitedFootnotesExtension
from site_hooks.rendering.markdown.links import resolve_links
from site_hooks.rendering.markdown.obsidian import ObsidianExtension
from site_hooks.rendering.markdown.privacy import PrivacyExtension
from site_hooks.rendering.markdown.sanitiser import sanitise
from site_hooks.rendering.markdown.targets import Rendered
from site_hooks.sources.files import list_contents
from site_hooks.sources.front_matter import field, read_fields, tags_html

SITE_FILES = ("404.html", "index.html", "sitemap.xml")


@dataclass
class Note(Rendered):
    title: str


@dataclass
class Folder:
    notes: list[Note]
    attachments: list[str]
    skipped: dict[str, str]
    faults: list[Fault]


def render_folder(path: Path) -> Folder:
    contents = list_contents(path.resolve())
    if not contents.notes:
        cause = contents.faults[0] if contents.faults else f"{path}: there is no Markdown here to publish"
        raise BookError(f"{cause}; name a book's folder, or start one with `rollbook new`")
    privacy = PrivacyExtension(lambda text: renderer(path).convert(text))
    markdown = renderer(path, privacy, CitedFootnotesExtension(privacy))
    urls = page_urls(list(contents.notes), contents.attachments)
    notes = []
    for file, text in contents.notes.items():
        try:
            notes.append(render_note(markdown, file, urls[file], text))
        except RecursionError:
            notes.append(Note(file, urls[file], "", title_from_name(file)))
            contents.faults.append(Fault(file, 1, "it nests too deeply to be read, so its page is empty", "nest less"))
            markdown = renderer(path, privacy, CitedFootnotesExtension(privacy))
        contents.faults += privacy.take(file)
        count_pages("Read", len(notes), len(urls))
    tell_apart(notes)
    linked = resolve_links(list(notes), {file: quote(file) for file in contents.attachments}, plain=True)
    drawings = {file for file in linked.attachments if file.lower().endswith(".svg")}
    for note in notes if drawings else ():
        inline_drawings(note, path, drawings)
    unused = {file: "no published page refers to it" for file in contents.attachments if file not in linked.attachments}
    return Folder(
        notes, sorted(linked.attachments - drawings), contents.skipped | unused, contents.faults + linked.faults
    )


def renderer(folder: Path, *more: Extension) -> Markdown:
    # Obsidian breaks a line wherever its author did.
    line_breaks = ["nl2br"] if (folder / ".obsidian").is_dir() else []
    return Markdown(
        extensions=[
            *("admonition", "footnotes", "md_in_html", "sane_lists", "tables", "toc", *line_breaks),
            *("pymdownx.details", "pymdownx.highlight", "pymdownx.superfences"),
            *(RollbookExtension(), ObsidianExtension(), DialectsExtension(), *more),
        ],
        extension_configs={
            "toc": {"slugify": slugify_unicode, "marker": ""},
            "pymdownx.highlight": {"use_pygments": False},
        },
    )


def render_note(markdown: Markdown, file: str, url: str, text: str) -> Note:
    fields = read_fields(text)
    note = Note(file, url, sanitise(markdown.reset().convert(text)) + tags_html(fields), "")
    opening = note.root.xpath("normalize-space((.//h1 | .//h2 | .//h3)[1][self::h1])")
    note.title = field(fields, "title") or str(opening) or title_from_name(file)
    return note


def tell_apart(notes: list[Note]) -> None:
    """Chapters that each open with the book's name go by their files' names."""
    titles = Counter((posixpath.dirname(note.file), note.title) for note in notes)
    for note in notes:
        if titles[posixpath.dirname(note.file), note.title] > 1:
            note.title = title_from_name(note.file)


def title_from_name(path: str) -> str:
    name = PurePosixPath(path)
    if name.stem.lower() in ("index", "readme"):
        return title_from_name(name.parent.name) if name.parent.name else "Home"
    words = (name.stem if name.suffix.lower() in (".md", ".markdown") else name.name).replace("_", " ")
    return words.replace("-", " ").capitalize() if words.islower() else words


def page_urls(files: list[str], attachments: list[str]) -> dict[str, str]:
    """As MkDocs would give them, but where two notes want one url (README.md and index.md) both get a page."""
    urls: dict[str, str] = {}
    taken = set()
    not_folders = {name.casefold() for name in (*attachments, *SITE_FILES)}
    for file in files:
        folder, name = posixpath.split(posixpath.splitext(file)[0])
        page = folder if name.lower() in ("index", "readme") else posixpath.join(folder, name)
        if page.casefold() in not_folders:  # Such as map.png.md, a note about map.png.
            page += "-page"
        while page.casefold() in taken:
            page = posixpath.join(page, name)
        taken.add(page.casefold())
        urls[file] = quote(posixpath.join(page, ""))
    return urls


def inline_drawings(note: Note, folder: Path, drawings: set[str]) -> None:
    """An SVG opened at an address of its own could run scripts. As a picture's data, it cannot."""
    for element in note.root.iter("a", "img"):
        name = "href" if element.tag == "a" else "src"
        file = unquote(urljoin(f"/{note.url}", element.get(name, "")).partition("#")[0]).lstrip("/")
        if file in drawings:
            element.set(name, f"data:image/svg+xml;base64,{base64.b64encode((folder / file).read_bytes()).decode()}")
            if element.tag == "a":
                element.set("download", PurePosixPath(file).name)
    note.keep_changes()


def contents_page(notes: list[Note], title: str) -> Note:
    """A home page, for a folder that has none."""
    links = "".join(f'<li><a href="{note.url}">{escape(note.title)}</a></li>' for note in notes)
    return Note("index.md", "", f"<h1>{escape(title)}</h1><nav><ul>{links}</ul></nav>", title)
