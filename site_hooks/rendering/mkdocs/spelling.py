"""Gives a MkDocs book's `Assets/` the theme's spelling, since a disk that ignores case makes the two one folder."""

import re
from urllib.parse import quote, unquote, urljoin

from mkdocs.config.base import LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page

from site_hooks.rendering.markdown.targets import relative_url
from site_hooks.sources.urls import Spellings

ADDRESS = re.compile(r"""(\s(?:href|src)=["'])([^"'#?:]+)(?=["'#?])""")


class SpellingPlugin(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    @event_priority(-150)
    def on_files(self, files: Files, *, config: MkDocsConfig) -> None:
        self.moved: dict[str, str] = {}
        spellings = Spellings()
        for file in files:
            if (spelt := spellings.spell(file.dest_uri)) != file.dest_uri:
                self.moved[file.dest_uri] = quote(spelt)
                self.moved[file.dest_uri.removesuffix("index.html")] = quote(spelt.removesuffix("index.html"))
                file.dest_uri = spelt
                for cached in ("url", "abs_dest_path"):
                    vars(file).pop(cached, None)

    def on_post_page(self, output: str, *, page: Page, config: MkDocsConfig) -> str:
        """MkDocs follows Markdown's links, but not raw HTML, nor the logo and the styles that mkdocs.yml names."""

        def follow(link: re.Match[str]) -> str:
            url = self.moved.get(unquote(urljoin(f"/{page.url}", link[2])).lstrip("/"))
            return link[1] + relative_url(url, page.url) if url else link[0]

        return ADDRESS.sub(follow, output) if self.moved else output
