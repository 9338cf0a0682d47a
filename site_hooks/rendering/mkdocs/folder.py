"""Hands a plain folder's finished pages to MkDocs, which adds theme, menu and search and never sees the folder."""

from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader
from lxml.etree import strip_tags
from lxml.html import fragment_fromstring
from markdown.extensions.toc import nest_toc_tokens
from mkdocs.config.base import LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import get_toc
from mkdocs.theme import Theme

from site_hooks.progress import log, report
from site_hooks.rendering.markdown.targets import inner_html
from site_hooks.rendering.notes import Note, contents_page, render_folder, title_from_name
from site_hooks.sources.settings import SETTINGS

LONGEST_MENU = 40
"""Every page carries the menu. Past this length it is cut into parts, or a book would grow with its square."""

Menu = list[dict[str, Any]]


class FolderPlugin(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    def __init__(self, path: Path, title: str) -> None:
        self.path = path
        self.folder = render_folder(path)
        notes = self.folder.notes
        if notes[0].url:
            notes = [contents_page(notes, title), *notes]
        self.notes = {note.file: note for note in notes}

    def on_config(self, config: MkDocsConfig) -> None:
        config.nav = menu(list(self.notes.values()), 0)
        if len(self.notes) > LONGEST_MENU + 1:
            config.theme["features"].append("navigation.prune")

    def on_files(self, files: Files, *, config: MkDocsConfig) -> None:
        for name, reason in self.folder.skipped.items():
            if name != SETTINGS:
                log.info(f"Skipped {name}: {reason}")
        report(self.folder.faults)
        for note in self.notes.values():
            file = NoteFile.generated(config, note.file, content="", inclusion=InclusionLevel.INCLUDED)
            file.dest_uri = unquote(note.url.removesuffix("index.html")) + "index.html"
            files.append(file)
        for name in self.folder.attachments:
            if not files.get_file_from_path(name):
                source = str(self.path / name)
                files.append(File.generated(config, name, abs_src_path=source, inclusion=InclusionLevel.INCLUDED))

    def on_page_content(self, html: str, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        note = self.notes[page.file.src_uri]
        # Without this, Material would unescape the menu's title for <title>.
        page.meta["title"] = escape(note.title)
        headings: list[Any] = [
            {"level": int(heading.tag[1]), "id": escape(heading.get("id")), "name": escape(heading.text_content())}
            for heading in note.root.xpath("(.//h1 | .//h2 | .//h3 | .//h4 | .//h5 | .//h6)[@id]")
        ]
        page.toc = get_toc(nest_toc_tokens(headings))  # type: ignore[arg-type]
        return note.html

    # The search plugin's turn comes between these two.
    @event_priority(1)
    def _show_search_the_words(self, /, context: object, *, page: Page, **_: object) -> None:
        self.content, page.content = page.content, searchable(page.content or "")

    @event_priority(-1)
    def _restore_content(self, /, context: object, *, page: Page, **_: object) -> None:
        page.content = self.content

    on_page_context = CombinedEvent(_show_search_the_words, _restore_content)


def searchable(html: str) -> str:
    """Material's indexer is slow for each tag, and keeps only a few."""
    root = fragment_fromstring(html, create_parent="div")
    for control in root.findall(".//*[@data-search-exclude]"):
        control.drop_tree()
    for cell in root.iter("td", "th"):
        cell.tail = " "
    strip_tags(root, "a", "button", "em", "span", "strong", "table", "tbody", "td", "th", "thead", "tr")
    return inner_html(root)


class QuickTheme(Theme):
    """Compiling Material's templates and listing its 14,000 icons would be half of a small build."""

    def get_env(self) -> Environment:
        env = super().get_env()
        env.bytecode_cache = FileSystemBytecodeCache()
        env.loader = AssetLoader(self.dirs)
        return env


class AssetLoader(FileSystemLoader):
    def list_templates(self) -> list[str]:
        """MkDocs asks for these only to copy the theme's scripts, styles and pictures."""
        folders = map(Path, self.searchpath)
        return sorted(f.relative_to(at).as_posix() for at in folders for f in at.glob("assets/**/*.*"))


class NoteFile(File):
    def is_documentation_page(self) -> bool:
        """MkDocs would take NOTE.MD for a file to copy."""
        return True


def menu(notes: list[Note], depth: int) -> Menu:
    """Material prints titles as they are, so they are escaped here."""
    entries: Menu = []
    folders: dict[str, list[Note]] = {}
    for note in notes:
        name, *below = note.file.split("/")[depth:]
        if below:
            folders.setdefault(name, []).append(note)
        else:
            entries.append({escape(note.title): note.file})
    entries += [{escape(title_from_name(name)): menu(inside, depth + 1)} for name, inside in folders.items()]
    return entries[:1] + in_parts(entries[1:])


def in_parts(entries: Menu) -> Menu:
    if len(entries) <= LONGEST_MENU:
        return entries
    parts = [entries[at : at + LONGEST_MENU // 2] for at in range(0, len(entries), LONGEST_MENU // 2)]
    return in_parts([{span_of(part): part} for part in parts])


def span_of(part: Menu) -> str:
    (first,), (last,) = part[0], part[-1]
    return f"{first.partition(' … ')[0]} … {last.rpartition(' … ')[2]}"
