"""Keeps a MkDocs book's private notes, folders and comments off its site, also under a bare `mkdocs build`."""

import posixpath
import re
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from jinja2 import Environment
from markdown import Markdown
from mkdocs.config.base import LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page

from site_hooks.faults import Fault
from site_hooks.progress import log
from site_hooks.reading.stamps import DEAD
from site_hooks.rendering.markdown.footnotes import CitedFootnotesExtension
from site_hooks.rendering.markdown.privacy import PrivacyExtension, without_gaps
from site_hooks.rendering.mkdocs.private_links import UnlinkExtension
from site_hooks.rendering.mkdocs.snippets import PublicSnippetsExtension
from site_hooks.sources.exclusions import Exclusions
from site_hooks.sources.files import ATTACHMENTS, MARKED_PRIVATE, NOTES, find_exclusion, name_fault
from site_hooks.sources.front_matter import is_private
from site_hooks.sources.private_forms import COMMENT, MARKER
from site_hooks.sources.secrets import Redaction, without_comments

FIRST = 200
"""Before the plugins that ask to be first, which take 100."""
OTHER_NOTES = {".canvas", ".mdx", ".qmd", ".rmd"}
"""Other tools' kinds of Markdown, which MkDocs only copies."""
INSTRUCTION = re.compile(r"(?<![^\n])<!--[ \t]*[\w:/.-]+[ \t]*-->(?=[ \t]*(?:\n[ \t]*\n|\n?\Z))")
"""One word on a line of its own, which a hook may look for in the HTML."""


class PrivacyPlugin(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    """Comments go as the page is rendered, so other plugins still find theirs in its Markdown."""

    def __init__(self, config: MkDocsConfig, include: Iterable[str]) -> None:
        self.site, self.include = config, include
        self.faults: list[Fault] = []
        self.left_out: set[str] = set()
        self.separators = {"<!-- more -->", *configured_comments(config)}
        self.kept: set[str] = set()
        """The comments that went through rendering, and have yet to be taken out of the finished pages."""
        self.privacy = PrivacyExtension(self.render, self.keep)
        footnotes = CitedFootnotesExtension(self.privacy)
        self.snippets = PublicSnippetsExtension(self.privacy, [])
        self.extensions: list[Any] = [self.privacy, footnotes, self.snippets, UnlinkExtension(self.left_out)]
        config.update({key: public_fields(config[key]) for key in ("site_name", "site_description", "copyright")})
        for options in (getattr(plugin, "config", {}) for plugin in config.plugins.values()):
            if slugify := options.get("post_slugify"):  # The blog makes addresses of titles before any is rendered.
                options["post_slugify"] = partial(public_slug, slugify)

    def other_extensions(self) -> list[Any]:
        return [extension for extension in self.site.markdown_extensions if extension not in self.extensions]

    def render(self, text: str) -> str:
        return Markdown(extensions=self.other_extensions(), extension_configs=self.site.mdx_configs).convert(text)

    def keep(self, opener: re.Match[str]) -> bool:
        text, at = opener.string, opener.start()
        instruction = INSTRUCTION.match(text, at) if text[max(0, at - 2) : at].strip() == "" else None
        comment = instruction[0] if instruction else next((s for s in self.separators if text.startswith(s, at)), None)
        if comment:
            self.kept.add(comment)
        return bool(comment)

    @event_priority(FIRST)
    def on_files(self, files: Files, *, config: MkDocsConfig) -> None:
        # By now every plugin has added its own extensions, and these must follow them.
        config.markdown_extensions = self.other_extensions() + self.extensions
        self.faults, self.privacy.removed = [], []
        exclusions = Exclusions(Path(config.docs_dir).resolve(), self.include)
        self.snippets.exclusions = [exclusions, Exclusions(Path(config.config_file_path).resolve().parent, ())]
        skipped: dict[str, str] = {}
        for file in [file for file in files if file.src_dir == config.docs_dir]:
            if fault := name_fault(file.src_uri):
                self.faults.append(fault)
            elif found := find_exclusion(file.src_uri, exclusions) or self.private_note(file):
                skipped[found[0]] = found[1]
                if file.is_documentation_page():
                    self.privacy.removed.append(text_of(file))
            else:
                continue
            files.remove(file)
            self.left_out.add(file.src_uri)
        for name, reason in skipped.items():
            log.info(f"Skipped {name}: {reason}")
        config.nav = config.nav and self.public_nav(config.nav)

    def private_note(self, file: File) -> tuple[str, str] | None:
        if file.is_documentation_page():
            return (file.src_uri, MARKED_PRIVATE) if is_private(text_of(file)) else None
        suffixes = set(Path(file.src_uri.lower().rstrip("~#")).suffixes[-2:])
        has_secrets = suffixes & OTHER_NOTES and (is_private(text := text_of(file)) or COMMENT.search(text))
        if (suffixes & NOTES or has_secrets) and not is_attachment(file):
            return file.src_uri, "MkDocs would publish this Markdown as it was typed"
        return None

    def public_nav(self, entry: Any) -> Any:
        """The menu without the private pages, whose titles it would show, and without sections that held only those."""
        if isinstance(entry, list):
            return [public for item in entry if (public := self.public_nav(item))]
        if isinstance(entry, dict):
            return {public_fields(title): public for title, item in entry.items() if (public := self.public_nav(item))}
        return None if isinstance(entry, str) and posixpath.normpath(entry.lstrip("/")) in self.left_out else entry

    @event_priority(FIRST)
    def on_page_markdown(self, markdown: str, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        self.privacy.take(page.file.src_uri)
        self.privacy.public = ""
        page.meta.update(public_fields(page.meta))
        # MkDocs takes a first paragraph such as "Note: …" for fields, along with a comment that opens in it.
        source = page.file.content_string
        cut = source.removesuffix(markdown) if source.endswith(markdown) and not source.startswith("---") else ""
        unclosed = (redaction := Redaction(cut).run()).faults and COMMENT.match(redaction.removed[-1])
        return unclosed[0] + markdown if unclosed else markdown

    @event_priority(FIRST)
    def on_page_content(self, html: str, *, page: Page, config: MkDocsConfig, files: Files) -> None:
        self.faults += self.privacy.take(page.file.src_uri)
        # Excerpts and feeds are made from this.
        page.markdown = "\n".join(without_gaps(self.privacy.public.split("\n")))

    def on_env(self, env: Environment, *, config: MkDocsConfig, files: Files) -> None:
        """A map that only private text shows is private too."""
        private = unquote("\n".join(self.privacy.removed)).casefold()
        own = [file for file in files if file.src_dir == config.docs_dir]
        named = [file for file in own if is_attachment(file) and name_of(file) in private]
        if not named:
            return
        pages = (f"{file.page.content}{file.page.meta}" for file in files if file.page)
        others = (text_of(file) for file in own if file.src_uri.endswith((".css", ".html", ".js")))
        public = unquote("\n".join([*pages, *others, f"{config.theme!r}{config.extra}{config.nav}"])).casefold()
        for file in named:
            if name_of(file) not in public:
                file.inclusion = InclusionLevel.EXCLUDED
                log.info(f"Skipped {file.src_uri}: only private text refers to it")

    @event_priority(-150)
    def on_post_page(self, output: str, *, page: Page, config: MkDocsConfig) -> str:
        output = re.sub(r"<!--[^\n<>]*-->", lambda found: "" if found[0] in self.kept else found[0], output)
        # The reader has taken these off the pages, but never sees a blog's excerpts.
        return re.sub(rf' {DEAD}="[^"]*"', "", MARKER.sub("", output))


def text_of(file: File) -> str:
    return file.content_bytes.decode("utf-8-sig", "replace").replace("\r\n", "\n").replace("\r", "\n")


def name_of(file: File) -> str:
    return posixpath.basename(file.src_uri).casefold()


def is_attachment(file: File) -> bool:
    return Path(file.src_uri).suffix.lower() in ATTACHMENTS


def configured_comments(config: MkDocsConfig) -> list[str]:
    """Such as the blog's `post_excerpt_separator`."""
    values = (value for plugin in config.plugins.values() for value in getattr(plugin, "config", {}).values())
    return [value for value in values if isinstance(value, str) and re.fullmatch("<!--.*-->", value)]


def public_slug(slugify: Callable[[str, str], str], title: str, separator: str) -> str:
    return slugify(without_comments(title), separator)


def public_fields(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: public_fields(item) for key, item in value.items()}
    if isinstance(value, list):
        return [public_fields(item) for item in value]
    return without_comments(value) if isinstance(value, str) and COMMENT.search(value) else value
