"""Each patch to the build in docs/manual/runtime.md counts on code that is not ours. These fail when that changes."""

import inspect
import json
from importlib import import_module
from types import SimpleNamespace

import pytest
from markdown import Markdown
from material.plugins.search.plugin import Parser
from mkdocs.structure.files import Files
from mkdocs.theme import Theme

from site_hooks.book import build_book
from site_hooks.enhancing.runtime import RULEBOOKS
from site_hooks.reading.elements import HEADINGS
from site_hooks.rendering.markdown.footnotes import CitedFootnotesExtension
from site_hooks.rendering.markdown.privacy import PrivacyExtension
from site_hooks.rendering.mkdocs.folder import QuickTheme
from site_hooks.rendering.mkdocs.search import SHOWN
from tests.site.folders import KINDS, write_book

SEARCH, FILES, PAGES = "material.plugins.search.plugin", "mkdocs.structure.files", "mkdocs.structure.pages"

# For each patch, the modules that it counts on and what it expects to find in each.
TARGETS = {
    "Own search index": {SEARCH: ["parser.feed(page.content)", '"search_index.json"', '"docs": self.entries']},
    "Footnotes apart": {SEARCH: ['data.index(f"<{tag}>")', "def on_page_context("]},
    "Numbered citations": {"markdown.extensions.footnotes": ["list(self.footnotes.footnotes.keys()).index(id)"]},
    "Unlisted icons": {FILES: ["env.list_templates(filter_func=filter)"]},
    "Public snippets": {"pymdownx.snippets": ["self.read_lines(snippet)", 'register(snippet, "snippet", 32)']},
    "Private links": {PAGES: ['register(self, "relpath", 0)', "self.file = file"]},
    "Public slugs": {"material.plugins.blog.plugin": ["self.config.post_slugify(post.title, separator)"]},
    "Linked excerpts": {"material.plugins.blog.plugin": ['context["posts"]']},
    "Respelt folders": {FILES: ["url = cached_property(", "@cached_property\n    def abs_dest_path"]},
    "Section pages": {PAGES: ["return self.file.name == 'index'"]},
    "Replaced search": {"mkdocs.plugins": ["for method in self.events[name]:"]},
    "Narrow attribute lists": {"markdown.extensions.attr_list": ["self.HEADER_RE", "self.BLOCK_RE", "self.INLINE_RE"]},
}


@pytest.mark.parametrize("patch", TARGETS)
def test_a_patchs_target_is_as_it_was(patch):
    for module, expected in TARGETS[patch].items():
        assert [each for each in expected if each not in inspect.getsource(import_module(module))] == []
    assert f"| {patch} |" in (RULEBOOKS / "docs/manual/runtime.md").read_text("utf-8")


def test_our_search_entries_are_those_that_materials_indexer_would_write(tmp_path):
    page = "# The moor\n\nFog & *rain* `here`.\n\n## Finds\n\n- Moss<sup>2</sup>\n- Boot"
    sites = (
        build_book(write_book(tmp_path / kind, kind, {"index.md": page}), tmp_path / f"{kind}-site") for kind in KINDS
    )
    ours, theirs = (json.loads((site / "search/search_index.json").read_bytes()) for site in sites)
    assert ours == theirs
    assert SHOWN - set(HEADINGS) == Parser().keep


def test_our_citations_are_those_that_markdown_would_write():
    text = "A[^b] c[^a] d[^b]\n\n[^a]: Owl\n[^b]: Bat"
    ours = Markdown(extensions=["footnotes", CitedFootnotesExtension(PrivacyExtension(str))])
    assert ours.convert(text) == Markdown(extensions=["footnotes"]).convert(text)


def test_all_that_mkdocs_copies_from_material_is_among_its_assets():
    def copied(theme):
        files = Files([])
        files.add_files_from_theme(theme.get_env(), SimpleNamespace(theme=theme, site_dir="", use_directory_urls=True))
        return set(files.src_uris)

    assert copied(QuickTheme("material")) == copied(Theme("material")) != set()
