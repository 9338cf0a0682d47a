"""Hands a plain folder's finished pages to MkDocs, which adds theme, menu and search and never sees the folder."""

from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader
from markdown.extensions.toc import nest_toc_tokens
from mkdocs.config.base import LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import get_toc
from mkdocs.theme import Theme

from site_hooks.enhancing.files import files_in
from site_hooks.enhancing.offline.finishing import STEMMERS, stemmers_for
from site_hooks.enhancing.offline.not_found import NOT_FOUND
from site_hooks.progress import log, report
from site_hooks.reading.elements import HEADINGS, level_of
from site_hooks.rendering.markdown.drawings import wrap_drawing
from site_hooks.rendering.mkdocs.plugin import rollbook_in
from site_hooks.rendering.mkdocs.search import entries, fill_index
from site_hooks.rendering.notes import Note, RenderCache, contents_list, render_folder
from site_hooks.sources.colours import accents
from site_hooks.sources.front_matter import text_field
from site_hooks.sources.outline import Entry
from site_hooks.sources.settings import SETTINGS

MOST_PAGES_UNPRUNED = 40
"""Past this, a page's menu holds only the sections that lead to it, which makes the build much quicker."""
STYLES = "assets/stylesheets/book.css"
COLOUR_RULES = """html:root, html [data-md-color-scheme] {{ --rb-accent: {1}; }}
html:root[data-rb-scheme="dark"], html [data-md-color-scheme="slate"] {{ --rb-accent: {2}; }}
html body[data-md-color-primary] .md-header {{ box-shadow: 0 3px {0}; }}
"""
LOGO_RULES = ".md-logo img { filter: drop-shadow(0 0 0.5px var(--rb-ink)) drop-shadow(0 0 0.5px var(--rb-ink)); }\n"
"""A logo was drawn for one background, and must show on both."""

Menu = list[dict[str, Any]]


class FolderPlugin(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    def __init__(self, path: Path, title: str, cached: RenderCache | None) -> None:
        self.path = path
        self.folder = render_folder(path, cached)
        self.notes = {note.file: note for note in self.folder.notes}
        self.entries = self.folder.outline.children
        if all(note.url for note in self.folder.notes):
            contents = contents_list(self.entries, self.notes, "", len(self.notes))
            self.notes["index.md"] = Note("index.md", "", f"<h1>{escape(title)}</h1><nav>{contents}</nav>", title)
            self.entries = [Entry(title, "index.md"), *self.entries]
        self.sections = {entry.file: entry for entry in self.folder.outline.walk() if entry.file and entry.children}

    def on_config(self, config: MkDocsConfig) -> None:
        config.nav = menu(self.entries)
        pruning = ["navigation.prune"] if len(self.notes) > MOST_PAGES_UNPRUNED else []
        config.theme["features"] += ["navigation.footer", "navigation.indexes", *pruning]
        # Rollbook writes its own.
        config.theme.static_templates.discard(NOT_FOUND)
        if self.folder.logo:
            config.theme["logo"] = config.theme["favicon"] = self.folder.attachments[self.folder.logo]
        colour = self.folder.settings.colour
        self.styles = (COLOUR_RULES.format(*accents(colour)) if colour else "") + LOGO_RULES * bool(self.folder.logo)
        if self.styles:
            config.extra_css.append(STYLES)

    def on_files(self, files: Files, *, config: MkDocsConfig) -> None:
        for name, reason in self.folder.skipped.items():
            if name != SETTINGS:
                log.info(f"Skipped {name}: {reason}")
        report(self.folder.faults)
        # MkDocs would set them all up again for each page, only to render nothing.
        config.markdown_extensions = []
        leave_out_unused(files, config)
        included = InclusionLevel.INCLUDED
        for note in self.notes.values():
            file = NoteFile.generated(config, note.file, content="", inclusion=included)
            file.dest_uri = unquote(note.url.removesuffix("index.html")) + "index.html"
            # Material knows a section's own page by this name.
            file.name = "index" if note.file in self.sections or not note.url else "page"
            files.append(file)
        for name, url in self.folder.attachments.items():
            if name.lower().endswith(".svg"):
                drawing = wrap_drawing((self.path / name).read_bytes())
                files.append(File.generated(config, unquote(url), content=drawing, inclusion=included))
            else:
                source = str(self.path / name)
                files.append(File.generated(config, unquote(url), abs_src_path=source, inclusion=included))
        if self.styles:
            files.append(File.generated(config, STYLES, content=self.styles))

    def on_page_content(self, html: str, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        if (note := self.notes.get(page.file.src_uri)) is None:  # The list of all pages.
            return html
        # Without this, Material would unescape the menu's title for <title>.
        page.meta["title"] = escape(note.title)
        headings: list[Any] = [
            {"level": level_of(heading), "id": escape(anchor), "name": escape(heading.text_content())}
            for heading in note.root.iter(*HEADINGS)
            if (anchor := heading.get("id")) is not None
        ]
        page.toc = get_toc(nest_toc_tokens(headings))  # type: ignore[arg-type]
        return note.html + self.pages_below(note)

    def pages_below(self, note: Note) -> str:
        """Just the Docs and Hugo list a section's pages on its own page, which is often empty but for that."""
        section = self.sections.get(note.file)
        if section is None:
            return ""
        expected = "parent" in section.children[0].fields and text_field(note.fields, "has_toc").lower() != "false"
        if not expected and note.root.xpath("normalize-space() != normalize-space(.//h1)"):
            return ""
        return f"<nav data-search-exclude>{contents_list(section.children, self.notes, note.url, 1)}</nav>"

    # The search plugin's turn comes between these two. It is shown nothing, since the index is filled afterwards.
    @event_priority(1)
    def _hide_content(self, /, context: object, *, page: Page, **_: object) -> None:
        self.content, page.content = page.content, ""

    @event_priority(-1)
    def _restore_content(self, /, context: object, *, page: Page, **_: object) -> None:
        page.content = self.content

    on_page_context = CombinedEvent(_hide_content, _restore_content)

    @event_priority(-1)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        pages = rollbook_in(config).reading.pages
        notes = ((pages[file], note.title) for file, note in self.notes.items() if is_searched(note))
        fill_index(Path(config.site_dir), (at for page, title in notes for at in entries(page.root, page.url, title)))


def leave_out_unused(files: Files, config: MkDocsConfig) -> None:
    """Most of the theme's files are source maps, and the stemmers of other languages."""
    stemmers = stemmers_for(config.plugins["material/search"].config["lang"])
    for file in files:
        folder, _, name = file.src_uri.rpartition("/")
        if name.endswith(".map") or (f"{folder}/".startswith(STEMMERS) and name not in stemmers):
            file.inclusion = InclusionLevel.EXCLUDED


def is_searched(note: Note) -> bool:
    return text_field(note.fields, "search_exclude", "bookSearchExclude").lower() != "true"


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
        return sorted(f"assets/{file}" for folder in self.searchpath for file in files_in(Path(folder, "assets")))


class NoteFile(File):
    def is_documentation_page(self) -> bool:
        """MkDocs would take NOTE.MD for a file to copy."""
        return True


def menu(entries: list[Entry]) -> Menu:
    """Material prints titles as they are, so they are escaped here."""
    lines: Menu = []
    for entry in (entry for entry in entries if not entry.hidden):
        title, below = escape(entry.title), menu(entry.children)
        if below or entry.file:
            lines.append({title: [{title: entry.file}] * bool(entry.file) + below if below else entry.file})
    return lines
