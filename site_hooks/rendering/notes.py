"""Renders a plain folder's notes, without MkDocs and without running or trusting anything in them."""

import posixpath
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from html import escape
from pathlib import Path

from markdown import Extension, Markdown
from markdown.extensions.toc import slugify_unicode

from pyengine.errors import BookError
from site_hooks.enhancing.words import catalogue
from site_hooks.faults import Fault
from site_hooks.progress import count_pages
from site_hooks.reading.stamps import MARK
from site_hooks.rendering.markdown.dialects import DialectsExtension
from site_hooks.rendering.markdown.extension import RollbookExtension
from site_hooks.rendering.markdown.footnotes import CitedFootnotesExtension
from site_hooks.rendering.markdown.links import resolve_links
from site_hooks.rendering.markdown.obsidian import ObsidianExtension
from site_hooks.rendering.markdown.pasted import PastedRowsExtension
from site_hooks.rendering.markdown.privacy import PrivacyExtension
from site_hooks.rendering.markdown.sanitiser import sanitise
from site_hooks.rendering.markdown.targets import Rendered, relative_url
from site_hooks.rendering.markdown.templates import TemplatesExtension
from site_hooks.sources.files import Contents, import_advice, list_contents
from site_hooks.sources.front_matter import Fields, read_fields, tags_html, text_field
from site_hooks.sources.other_tools import JEKYLL, content_folders, texts
from site_hooks.sources.outline import Entry, find_summary, order_name, outline, read_summary, title_from_name
from site_hooks.sources.settings import SETTINGS, Settings, read_settings
from site_hooks.sources.urls import site_urls

ACTIVE_HTML = re.compile(r"<(script|iframe)\b", re.IGNORECASE)
PLAY_MARKER = re.compile(rf'{MARK}="play: *(\w+)')


@dataclass
class Note(Rendered):
    title: str
    fields: Fields = field(default_factory=dict)


@dataclass
class Folder:
    settings: Settings
    notes: list[Note]
    outline: Entry
    attachments: dict[str, str]
    """The url of each that is published."""
    logo: str | None
    skipped: dict[str, str]
    faults: list[Fault]


RenderCache = dict[str, tuple[object, str, list[Fault]]]
"""For a preview, which builds at each edit. By file: all that its HTML was made from, the HTML, and the faults."""


def render_folder(path: Path, cached: RenderCache | None = None) -> Folder:
    settings = read_settings(path)
    contents = list_contents(path.resolve(), settings.include)
    if not contents.notes:
        cause = contents.faults[0] if contents.faults else f"{path}: there is no Markdown here to publish"
        raise BookError(f"{cause}; name a book's folder, or start one with `rollbook new`")
    urls = site_urls(contents.notes, contents.attachments)
    renderer = NoteRenderer(path, settings, contents.faults, {} if cached is None else cached)
    notes = []
    for file, text in contents.notes.items():
        notes.append(renderer.render(file, urls[file], text))
        count_pages("Read", len(notes), len(contents.notes))
    rename_duplicates(notes)
    menu = make_menu(notes, contents, settings, path)
    if play := play_page(notes, renderer, urls):
        notes.append(play)
        menu.children.append(Entry(play.title, play.file))
    linker = resolve_links(list(notes), {file: urls[file] for file in contents.attachments}, plain=True)
    logo = linker.targets.find(settings.logo, "") if settings.logo else None
    if settings.logo and logo not in contents.attachments:
        logo = None
        cause = f'the logo "{settings.logo}" is missing, private or no picture'
        contents.faults.append(Fault(SETTINGS, 1, cause, "give its path as `logo`", note=True))
    used = {file: urls[file] for file in contents.attachments if file in linker.attachments or file == logo}
    for file in contents.attachments:
        if file not in used:
            contents.skipped[file] = f"no published page refers to it{import_advice(file)}"
    return Folder(settings, notes, menu, used, logo, contents.skipped, contents.faults + linker.faults)


class NoteRenderer:
    def __init__(self, folder: Path, settings: Settings, faults: list[Fault], cached: RenderCache) -> None:
        self.settings, self.faults, self.cached = settings, faults, cached
        # Obsidian breaks a line wherever its author did.
        self.line_breaks = ["nl2br"] if (folder / ".obsidian").is_dir() else []
        self.jekyll = any((folder / name).is_file() for name in JEKYLL)
        self.new_parser()

    def new_parser(self) -> None:
        probing = cache(lambda: self.markdown_with(TemplatesExtension(self.jekyll)))
        self.privacy = PrivacyExtension(lambda text: probing().reset().convert(text))
        self.templates = TemplatesExtension(self.jekyll)
        self.markdown = self.markdown_with(self.templates, self.privacy, CitedFootnotesExtension(self.privacy))

    def markdown_with(self, *more: Extension) -> Markdown:
        return Markdown(
            extensions=[
                *("admonition", "md_in_html", "sane_lists", "tables", "toc", *self.line_breaks),
                *("pymdownx.details", "pymdownx.highlight", "pymdownx.superfences"),
                *(RollbookExtension(), ObsidianExtension(), PastedRowsExtension(), DialectsExtension(), *more),
            ],
            extension_configs={
                "toc": {"slugify": slugify_unicode, "marker": ""},
                "pymdownx.highlight": {"use_pygments": False},
            },
        )

    def render(self, file: str, url: str, text: str) -> Note:
        fields = read_fields(text)
        title = text_field(fields, "title")
        inputs = (text, self.settings.title, self.jekyll, self.line_breaks)
        if file not in self.cached or self.cached[file][0] != inputs:
            self.cached[file] = (inputs, *self.convert(file, text, fields))
        _, html, faults = self.cached[file]
        self.faults += faults
        note = Note(file, url, html, "", fields)
        note.aliases = [at for key in ("permalink", "url", "redirect_from") for at in texts(fields.get(key))]
        opening = note.root.xpath("normalize-space((.//h1 | .//h2 | .//h3)[1][self::h1])")
        note.title = title or str(opening) or title_from_name(file)
        return note

    def convert(self, file: str, text: str, fields: Fields) -> tuple[str, list[Fault]]:
        self.templates.values = {"page.title": text_field(fields, "title"), "site.title": self.settings.title}
        self.templates.faults, faults = [], []
        try:
            html = self.markdown.reset().convert(text)
        except RecursionError:
            faults.append(Fault(file, 1, "it nests too deeply to be read, so its page is empty", "nest less"))
            self.new_parser()
            html = ""
        faults += [*self.privacy.take(file), *(fault._replace(file=file) for fault in self.templates.faults)]
        if active := ACTIVE_HTML.search(html):
            line = text.count("\n", 0, max(0, text.find(active[0]))) + 1
            cause = f"this page has lost its {active[1].lower()}s, since a plain folder runs no code"
            faults.append(Fault(file, line, cause, "to keep them, give the book a mkdocs.yml", note=True))
        if not html.strip() and (address := escape(text_field(fields, "redirect_to"))):
            html = f'<p><a href="{address}">{address}</a></p>'
        return sanitise(html) + tags_html(fields), faults


def rename_duplicates(notes: list[Note]) -> None:
    """Chapters that each open with the book's name go by their files' names."""
    titles = Counter((posixpath.dirname(note.file), note.title) for note in notes)
    for note in notes:
        if titles[posixpath.dirname(note.file), note.title] > 1 and "parent" not in note.fields:
            note.title = title_from_name(note.file)


def make_menu(notes: list[Note], contents: Contents, settings: Settings, folder: Path) -> Entry:
    """A SUMMARY.md that gives the menu is then no page itself."""
    summary = find_summary(list(contents.notes))
    if listed := read_summary(contents.notes[summary], summary, notes) if summary else []:
        notes[:] = [note for note in notes if note.file != summary]
        contents.skipped[str(summary)] = "it is shown as the menu"
    tops = [*content_folders(folder), *([posixpath.dirname(str(summary))] if listed else [])]
    menu = outline(notes, listed, settings.order, tops)
    known = {name for entry in menu.walk() for name in entry.names}
    for name in settings.order:
        if order_name(name) not in known:
            cause = f'"{name}" in `order` is no published page or folder'
            contents.faults.append(Fault(SETTINGS, 1, cause, "give its path", note=True))
    return menu


def play_page(notes: list[Note], renderer: NoteRenderer, urls: Mapping[str, str]) -> Note | None:
    """For a book that declares trackers or a sheet, and has no page to play them on."""
    markers = {kind for note in notes for kind in PLAY_MARKER.findall(note.html)}
    if "book" in markers or not markers & {"trackers", "sheet"}:
        return None
    name = "play"
    taken = {url.casefold() for url in urls.values()}
    while f"{name}/" in taken:
        name += "-book"
    title = catalogue(renderer.settings.language.lower())["pages.play"]
    return renderer.render(f"{name}.md", f"{name}/", f"# {title}\n\n<!-- play: book -->")


def contents_list(entries: list[Entry], notes: Mapping[str, Note], url: str, depth: int) -> str:
    """Links from the page at `url`."""
    items = []
    for entry in (entry for entry in entries if not entry.hidden):
        title = escape(entry.title)
        link = f'<a href="{relative_url(notes[entry.file].url, url)}">{title}</a>' if entry.file else title
        below = contents_list(entry.children, notes, url, depth - bool(entry.file)) if depth > bool(entry.file) else ""
        items.append(f"<li>{link}{below}</li>")
    return f"<ul>{''.join(items)}</ul>" if items else ""
