"""The MkDocs plugin: a thin adapter between MkDocs' events and the plain functions that make a book."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from jinja2 import Environment
from mkdocs.config import config_options as option
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import Files, InclusionLevel
from mkdocs.structure.pages import Page

from pyengine.errors import RollbookError
from pyengine.tables import Book
from site_hooks.delivery.output import list_files
from site_hooks.enhancing import offline, runtime
from site_hooks.enhancing.controls import add_controls, mild_words
from site_hooks.enhancing.head import add_head, sitemap
from site_hooks.enhancing.outside import outside_hosts
from site_hooks.enhancing.words import catalogue, changed_words, engine_words
from site_hooks.faults import Fault
from site_hooks.progress import count_pages, log
from site_hooks.reading.book import read_pages
from site_hooks.rendering.markdown.links import resolve_links
from site_hooks.rendering.markdown.targets import Rendered, relative_url
from site_hooks.rendering.mkdocs.defaults import supply_defaults
from site_hooks.sources.settings import id_from_name

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

PUBLISHED = (InclusionLevel.INCLUDED, InclusionLevel.NOT_IN_NAV)


class Options(Config):  # type: ignore[no-untyped-call]
    id = option.Optional(option.Type((str, int)))
    systems = option.ListOfItems(option.Type(str), default=[])
    games = option.ListOfItems(option.Type(str), default=[])
    words = option.DictOfItems(option.Type(str), default={})


class RollbookPlugin(BasePlugin[Options]):  # type: ignore[no-untyped-call]
    serving = False
    packed = False

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self.serving = command == "serve"

    # First, so that the search plugin that it may add is still given this event.
    @event_priority(100)
    def on_config(self, config: MkDocsConfig) -> None:
        self.folder = Path(config.config_file_path).parent
        self.language = str(config.theme.get("language") or config.theme.locale)
        self.pages: dict[str, Page] = {}
        self.hosts: dict[str, str] = {}
        self.written = 0
        with as_plugin_error():
            self.words = catalogue(self.language, self.config.words)
        supply_defaults(config, self.words, packed=self.packed)

    # MkDocs cuts the front matter off. It is made up with blank lines once the other plugins have had the text.
    @event_priority(100)
    def _count_front_matter(self, /, markdown: str, *, page: Page, **_: object) -> str:
        self.pages[page.file.src_uri] = page
        self.lines_cut = page.file.content_string.count("\n") - markdown.count("\n")
        return markdown

    @event_priority(-100)
    def _restore_line_numbers(self, /, markdown: str, *, page: Page, **_: object) -> str:
        return "\n" * self.lines_cut + markdown

    on_page_markdown = CombinedEvent(_count_front_matter, _restore_line_numbers)

    # Last, to see the pages as other plugins leave them.
    @event_priority(-100)
    def on_env(self, env: Environment, *, config: MkDocsConfig, files: Files) -> None:
        with as_plugin_error():
            self.read(files)
            report(self.reading.faults)
            self.data["words"] = engine_words(self.words)
            self.runtime = runtime.prepare(self.data, self.folder)
        self.settings = {
            "id": str(self.config.id or id_from_name(self.folder)),
            "title": config.site_name,
            "home": config.site_url or "",
            "language": self.language,
            "words": changed_words(self.language, self.config.words),
            "mild": mild_words(self.reading.pages.values()),
            "serving": self.serving,
            "packed": self.packed,
            "runtime": self.runtime.config,
        }
        book = Book(self.data)
        for file, page in self.reading.pages.items():
            self.pages[file].content = add_controls(page, book, self.words)
            # MkDocs checks links against these, and steps have only now been given theirs.
            self.pages[file].present_anchor_ids = set(page.root.xpath(".//@id | .//a/@name"))
        log.info(f"Writing the site (pages: {len(self.pages)}, tables: {len(self.data['tables'])})")

    def read(self, files: Files) -> None:
        pages = [Rendered(file, page.url, page.content or "") for file, page in self.pages.items()]
        attachments = {file.src_uri: file.url for file in files.media_files() if file.inclusion in PUBLISHED}
        faults = resolve_links(pages, attachments, plain=False).faults
        self.reading, self.data = read_pages(pages, faults, self.folder, self.config.systems, self.config.games)

    def on_post_template(self, output: str, *, template_name: str, config: MkDocsConfig) -> str:
        if template_name == "sitemap.xml" and not config.site_url:
            return sitemap(page.url for page in self.pages.values())
        if template_name == "404.html":
            return self.with_head(output, urlsplit(config.site_url or "/").path, template_name)
        return output

    def on_post_page(self, output: str, *, page: Page, config: MkDocsConfig) -> str:
        self.written += 1
        count_pages("Wrote", self.written, len(self.pages))
        return self.with_head(output, relative_url("", page.url), page.file.src_uri)

    def with_head(self, html: str, root: str, file: str) -> str:
        self.hosts = dict.fromkeys(outside_hosts(html), file) | self.hosts
        return add_head(html, root, self.settings, self.runtime)

    # Last, when every other plugin has written its files.
    @event_priority(-100)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        site = Path(config.site_dir)
        for file in filter(lambda file: (site / file).is_file(), config.extra_css):
            self.hosts = dict.fromkeys(outside_hosts((site / file).read_text("utf-8", "replace")), file) | self.hosts
        for host, file in sorted(self.hosts.items()):
            log.info(f"Outside request kept, which will fail offline: {host} (first in {file})")
        self.runtime.install(site)
        if offline.is_installable(self.settings):
            offline.finish(site, str(self.settings["id"]), config.site_name)
        list_files(site)

    def on_serve(self, server: "LiveReloadServer", *, config: MkDocsConfig, builder: object) -> None:
        for path in own_files(self.folder, self.config.systems, self.config.games):
            server.watch(str(path))


def own_files(folder: Path, systems: list[str], games: list[str]) -> list[Path]:
    """The book's Python and prepared games, which lie outside the pages that MkDocs watches."""
    packages = {folder / module.partition(".")[0] for module in systems}
    return [path for path in (*folder.glob("*.py"), *packages, *(folder / game for game in games)) if path.exists()]


def report(faults: Iterable[Fault]) -> None:
    for fault in faults:
        log.log(logging.INFO if fault.note else logging.WARNING, fault)


@contextmanager
def as_plugin_error() -> Iterator[None]:
    """MkDocs prints a traceback for any other kind."""
    try:
        yield
    except RollbookError as error:
        raise PluginError(str(error)) from error
