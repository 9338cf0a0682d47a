"""Every page carries the menu, so a book would grow with its square. A long menu shows only what is near the page."""

from collections.abc import Sequence
from copy import copy
from html import escape, unescape
from typing import Any

from mkdocs.config.base import LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure import StructureItem
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Link, Navigation, Section
from mkdocs.structure.pages import Page

from site_hooks.rendering.markdown.targets import relative_url

MOST_PAGES = 100
"""Past this, a page carries little of the sections that it is not in."""
LONGEST_LIST = 60
NEIGHBOURS = 10
"""Of a longer list, this many entries are shown on either side, and a link to all the pages."""


class MenuPlugin(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    label = ""
    """The title of the page that lists all the others."""

    @event_priority(-200)
    def on_nav(self, nav: Navigation, *, config: MkDocsConfig, files: Files) -> None:
        self.contents: File | None = None
        self.large = len(nav.pages) > MOST_PAGES
        features = config.theme.get("features")
        if self.large and isinstance(features, list) and "navigation.prune" not in features:
            config.theme["features"] = [*features, "navigation.prune"]
        lists = all_lists(nav.items)
        self.positions = {id(item): at for items in lists for at, item in enumerate(items)}
        pruned = "navigation.prune" in (features := config.theme.get("features") or ())
        self.shows_all_sections = not pruned or "navigation.sections" in features
        if max(map(len, lists)) > LONGEST_LIST or (self.large and self.shows_all_sections):
            # With several languages, each has its own home.
            name = f"{nav.homepage.file.dest_uri.removesuffix('index.html') if nav.homepage else ''}all-pages"
            while files.get_file_from_path(f"{name}.md") or files.get_file_from_path(f"{name}/index.md"):
                name += "-2"
            self.contents = File.generated(config, f"{name}.md", content="", inclusion=InclusionLevel.NOT_IN_NAV)
            Page(self.label, self.contents, config)
            files.append(self.contents)

    # After the search plugin, which need not hold every title twice.
    @event_priority(-200)
    def on_page_context(self, context: Any, *, page: Page, config: MkDocsConfig, nav: Navigation) -> None:
        if self.contents is None:
            return
        if page.file is self.contents:
            page.content = f"<h1>{escape(self.label)}</h1><nav>{as_html(nav.items, page.url)}</nav>"
        self.to_contents = Link(f"{escape(self.label)} …", self.contents.url)
        context["nav"] = shown = copy(nav)
        shown.items = self.near(nav.items, [page, *page.ancestors])

    def near(self, items: Sequence[StructureItem], trail: list[StructureItem]) -> list[StructureItem]:
        """`trail` leads from the page up to the one of these items that holds it."""
        here = trail[-1] if trail else None
        if len(items) > LONGEST_LIST:
            start = max(1, min(self.positions.get(id(here), 0) - NEIGHBOURS, len(items) - 2 * NEIGHBOURS - 1))
            items = [items[0], *items[start : start + 2 * NEIGHBOURS + 1], self.to_contents]
        return [
            with_children(
                item, self.near(item.children, trail[:-1]) if item is here else self.far(item.children, NEIGHBOURS)
            )
            if isinstance(item, Section)
            else item
            for item in items
        ]

    def far(self, items: list[StructureItem], room: int) -> list[StructureItem]:
        if not self.large:
            return items
        room = room if self.shows_all_sections else 1
        first = [with_children(at, self.far(at.children, 1)) if isinstance(at, Section) else at for at in items[:room]]
        return [*first, self.to_contents] if len(items) > room else first


def with_children(section: Section, children: list[StructureItem]) -> Section:
    section = copy(section)
    section.children = children
    return section


def all_lists(items: list[StructureItem]) -> list[list[StructureItem]]:
    return [items, *(inner for item in items if isinstance(item, Section) for inner in all_lists(item.children))]


def as_html(items: list[StructureItem], url: str) -> str:
    lines = []
    for item in items:
        # Themes print a title as it is, so it may or may not be escaped.
        title = escape(unescape(str(item.title)))
        if isinstance(item, Section):
            lines.append(f"<li>{title}{as_html(item.children, url)}</li>")
        elif isinstance(item, Page):
            lines.append(f'<li><a href="{escape(relative_url(item.url, url))}">{title}</a></li>')
        elif isinstance(item, Link):
            lines.append(f'<li><a href="{escape(item.url)}">{title}</a></li>')
    return f"<ul>{''.join(lines)}</ul>"
