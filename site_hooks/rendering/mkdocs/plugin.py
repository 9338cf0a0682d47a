"""The MkDocs plugin: a thin adapter between MkDocs' events and the plain functions that make a book."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast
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
from site_hooks.delivery.output import list_files
from site_hooks.enhancing import offline
from site_hooks.enhancing.book import Options, enhance
from site_hooks.enhancing.head import add_head, sitemap
from site_hooks.enhancing.outside import outside_hosts
from site_hooks.enhancing.words import catalogue
from site_hooks.progress import count_pages, log, report
from site_hooks.reading.book import read_pages
from site_hooks.rendering.markdown.links import resolve_links
from site_hooks.rendering.markdown.targets import Rendered, relative_url
from site_hooks.rendering.mkdocs.defaults import keep_compiled, opens_from_disk, supply_defaults, supply_palette
from site_hooks.rendering.mkdocs.inert import mask_templates, unmask_templates
from site_hooks.rendering.mkdocs.menus import MenuPlugin
from site_hooks.rendering.mkdocs.privacy import PrivacyPlugin
from site_hooks.rendering.mkdocs.search_footnotes import FootnotesPlugin
from site_hooks.rendering.mkdocs.spelling import SpellingPlugin
from site_hooks.sources.front_matter import tags_html
from site_hooks.sources.settings import id_from_name

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

LAST = -200
"""After the plugins that ask to be last, which take -100."""
PUBLISHED = (InclusionLevel.INCLUDED, InclusionLevel.NOT_IN_NAV)

Plugin = TypeVar("Plugin", bound="BasePlugin[Any]")


class PluginOptions(Config):  # type: ignore[no-untyped-call]
    id = option.Optional(option.Type((str, int)))
    systems = option.ListOfItems(option.Type(str), default=[])
    games = option.ListOfItems(option.Type(str), default=[])
    words = option.DictOfItems(option.Type(str), default={})
    include = option.ListOfItems(option.Type(str), default=[])


class RollbookPlugin(BasePlugin[PluginOptions]):  # type: ignore[no-untyped-call]
    serving = False
    packed = False

    def __init__(self) -> None:
        # Under mkdocs-static-i18n one site is several builds, one for each language.
        self.urls: dict[str, None] = {}

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self.serving = command == "serve"

    def on_shutdown(self) -> None:
        """MkDocs hands the same plugin to the next book that this process builds."""
        self.packed, self.urls = False, {}

    # First, so that the search plugin that it may add is still given this event.
    @event_priority(100)
    def _supply_defaults(self, /, config: MkDocsConfig) -> None:
        self.folder = Path(config.config_file_path).parent
        self.pages: dict[str, Page] = {}
        self.hosts: dict[str, str] = {}
        self.written = 0
        supply_defaults(config, packed=self.packed)
        self.privacy = add_once(config, "privacy", lambda: PrivacyPlugin(config, self.config.include))
        add_once(config, "spelling", SpellingPlugin)
        add_once(config, "footnotes", FootnotesPlugin)

    # Another plugin may choose the language.
    @event_priority(LAST)
    def _take_language(self, /, config: MkDocsConfig) -> None:
        self.language = str(config.theme.get("language") or config.theme.locale)
        with as_plugin_error():
            words = catalogue(self.language, self.config.words)
        supply_palette(config, words)
        add_once(config, "menus", MenuPlugin).label = words["pages.all"]

    on_config = CombinedEvent(_supply_defaults, _take_language)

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

    @event_priority(LAST)
    def on_env(self, env: Environment, *, config: MkDocsConfig, files: Files) -> None:
        keep_compiled(env, config)
        options = Options(
            id=str(self.config.id or id_from_name(self.folder)),
            title=config.site_name,
            folder=self.folder,
            language=self.language,
            home=config.site_url or "",
            words=self.config.words,
            serving=self.serving,
            packed=self.packed,
        )
        with as_plugin_error():
            self.read(files)
            report(self.reading.faults)
            self.enhanced = enhance(self.reading, self.data, options)
        for file, page in self.reading.pages.items():
            self.pages[file].content = self.enhanced.contents[file]
            # MkDocs checks links against these, and steps have only now been given theirs.
            self.pages[file].present_anchor_ids = set(page.root.xpath(".//@id | .//a/@name"))
            self.urls[page.url] = None
        log.info(f"Writing the site (pages: {len(self.pages)}, tables: {len(self.data['tables'])})")
        self.enhanced.runtime.install(Path(config.site_dir))
        if opens_from_disk(config):
            from site_hooks.delivery.packing.shell import wrap_runtime

            wrap_runtime(Path(config.site_dir), self.enhanced.runtime.config)

    def read(self, files: Files) -> None:
        pages = [
            Rendered(file, page.url, (page.content or "") + tags_html(page.meta)) for file, page in self.pages.items()
        ]
        attachments = {file.src_uri: file.url for file in files.media_files() if file.inclusion in PUBLISHED}
        self.linker = resolve_links(pages, attachments, plain=False, private=self.privacy.left_out)
        for page in pages:
            page.html = mask_templates(page.html)
        faults = self.privacy.faults + self.linker.faults
        self.reading, self.data = read_pages(pages, faults, self.folder, self.config.systems, self.config.games)

    @event_priority(LAST)
    def on_page_context(self, context: Any, *, page: Page, **_: object) -> None:
        """The search plugin has had the page, and Material's blog has only now rendered its excerpts."""
        page.content = unmask_templates(page.content or "")
        for excerpt in context.get("posts", ()):
            excerpt.content = self.linker.resolve(excerpt.content, excerpt.file.src_uri, page.url)

    # A minifier must not see what `settings_in` reads back.
    @event_priority(LAST)
    def on_post_template(self, output: str, *, template_name: str, config: MkDocsConfig) -> str:
        if template_name == "sitemap.xml" and not config.site_url:
            return sitemap(self.urls)
        if template_name == "404.html":
            return self.with_head(output, urlsplit(config.site_url or "/").path, template_name)
        return output

    @event_priority(LAST)
    def on_post_page(self, output: str, *, page: Page, config: MkDocsConfig) -> str:
        self.written += 1
        count_pages("Wrote", self.written, len(self.pages))
        return self.with_head(output, relative_url("", page.url), page.file.src_uri)

    def with_head(self, html: str, root: str, file: str) -> str:
        self.hosts = dict.fromkeys(outside_hosts(html), file) | self.hosts
        return add_head(html, root, self.enhanced.settings, self.enhanced.runtime)

    @event_priority(LAST)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        site = Path(config.site_dir)
        for file in filter(lambda file: (site / file).is_file(), config.extra_css):
            self.hosts = dict.fromkeys(outside_hosts((site / file).read_text("utf-8", "replace")), file) | self.hosts
        for host, file in sorted(self.hosts.items()):
            log.info(f"Outside request kept, which will fail offline: {host} (first in {file})")
        if not self.packed:
            offline.add_not_found_page(site, self.enhanced.settings)
        if offline.is_installable(self.enhanced.settings):
            offline.finish(site, str(self.enhanced.settings["id"]), config.site_name)
        list_files(site)

    def on_serve(self, server: "LiveReloadServer", *, config: MkDocsConfig, builder: object) -> None:
        for path in own_files(self.folder, self.config.systems, self.config.games):
            server.watch(str(path))


def add_once(config: MkDocsConfig, name: str, make: Callable[[], Plugin]) -> Plugin:
    """Some plugins build again with the same configuration."""
    if f"rollbook-{name}" not in config.plugins:
        config.plugins[f"rollbook-{name}"] = make()
    return cast(Plugin, config.plugins[f"rollbook-{name}"])


def rollbook_in(config: MkDocsConfig) -> RollbookPlugin:
    return next(plugin for plugin in config.plugins.values() if isinstance(plugin, RollbookPlugin))


def own_files(folder: Path, systems: list[str], games: list[str]) -> list[Path]:
    """The book's Python and prepared games, which lie outside the pages that MkDocs watches."""
    packages = {folder / module.partition(".")[0] for module in systems}
    return [path for path in (*folder.glob("*.py"), *packages, *(folder / game for game in games)) if path.exists()]


@contextmanager
def as_plugin_error() -> Iterator[None]:
    """MkDocs prints a traceback for any other kind."""
    try:
        yield
    except RollbookError as error:
        raise PluginError(str(error)) from error
