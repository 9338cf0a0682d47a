"""Keeps the time that Material takes to index a page in step with its footnotes."""

import re

from mkdocs.config.base import LegacyConfig
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.pages import Page

FOOTNOTES = re.compile(r'<div class="footnote"[^>]*>(?=\s*<hr[^>]*>\s*<ol[^>]*>\s*<li [^>]*?\bid="([^"]+)")')


class FootnotesPlugin(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    """At each `</li>`, Material's indexer searches the section for its first `<li>`, and footnotes come last.

    So for its turn they are given a heading, which makes them a section of their own.
    """

    @event_priority(1)
    def _add_heading(self, /, context: object, *, page: Page, **_: object) -> None:
        self.heading = ""
        if found := FOOTNOTES.search(page.content or ""):
            self.heading = f'<h6 id="{found[1]}"></h6>'
            page.content = found.string[: found.end()] + self.heading + found.string[found.end() :]

    @event_priority(-1)
    def _remove_heading(self, /, context: object, *, page: Page, **_: object) -> None:
        if self.heading and page.content:
            page.content = page.content.replace(self.heading, "", 1)

    on_page_context = CombinedEvent(_add_heading, _remove_heading)
