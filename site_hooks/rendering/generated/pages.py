"""Cuts the content out of each page of a built site, and puts it back once it has its controls."""

import posixpath
import re
from dataclasses import dataclass
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser, LexborNode

from pyengine.errors import BookError
from site_hooks.reading.elements import parse
from site_hooks.reading.stamps import LINE
from site_hooks.rendering.generated.addresses import Address, url_of
from site_hooks.rendering.generated.content import FRAME, find_content
from site_hooks.rendering.generated.typed_tables import restore_tables
from site_hooks.rendering.markdown.extension import stamp_raw
from site_hooks.rendering.markdown.targets import inner_html

NOT_A_PAGE = "404.html"
"""It is shown at any address, so nothing can be loaded from it by a relative link."""
PLACEHOLDER = "\ue000rollbook\ue000"
KEPT = re.compile(r"<!--rollbook-kept-(\d+)-->")
PERMALINKS = ":is(h1, h2, h3, h4, h5, h6) > a[href^='#']"
UNREAD = f"{FRAME}, script, style, svg, template, form, picture, video, audio, iframe"
WRAPPED = re.compile(r'<div class="[^"]*table[^<>]*>\s*<div data-roll-table')
BLOCK_ID = re.compile(r"\^[\w-]+")


@dataclass
class GeneratedPage:
    path: str
    """Of its HTML, from the site's root."""
    file: str
    """Its `source_name`."""
    url: str
    html: str
    before: str
    after: str
    kept: list[str]
    """The parts of the content that are no text of the book's. They go back as they were."""

    def around(self, content: str) -> str:
        content = with_wrappers_inside(content) if WRAPPED.search(content) else content
        return self.before + KEPT.sub(lambda found: self.kept[int(found[1])], content) + self.after


@dataclass
class GeneratedSite:
    pages: list[GeneratedPage]
    title: str
    language: str
    home: str


def split_site(site: Path, originals: dict[str, str], selector: str) -> GeneratedSite:
    texts = {file: html for file, html in originals.items() if file != NOT_A_PAGE}
    # Each page is parsed twice and not kept, since a parsed one takes several times the memory of its text.
    files = {path.relative_to(site).as_posix() for path in site.rglob("*.*")}
    address = Address(files, map(LexborHTMLParser, texts.values()))
    documents = ((file, LexborHTMLParser(html)) for file, html in texts.items())
    # A section's own page was index.md, and any other was named for its folder.
    sections = {folder.as_posix() for file in texts for folder in Path(url_of(file)).parents}
    sections |= {url_of(file).removesuffix(".html") for file in texts}
    pages = [
        split_page(path, source_name(path, sections), document, content, address)
        for path, document in documents
        if not document.css_first("meta[http-equiv=refresh i]") and (content := find_content(document, selector))
    ]
    if not pages:
        cause = f"no page has {selector}" if selector and texts else "there are no pages here"
        raise BookError(f"{site}: {cause}; name the folder of HTML that your generator writes, such as _site")
    home = LexborHTMLParser(texts.get("index.html", texts[pages[0].path]))
    root = home.css_first("html[lang]")
    return GeneratedSite(
        pages, site_name(home) or site.resolve().name, (root and root.attrs["lang"]) or "en", address.home
    )


def site_name(home: LexborHTMLParser) -> str:
    """The home page's title is often "Home | Name"."""
    stated, title = home.css_first("meta[property='og:site_name'][content]"), home.css_first("title")
    return " ".join((stated.attrs.sget("content") if stated else title.text() if title else "").split())


def source_name(path: str, sections: set[str]) -> str:
    """The name that its Markdown most likely had, so that ids are the same as under `rollbook build`."""
    folder, name = posixpath.split(path)
    is_leaf = name == "index.html" and folder and url_of(folder) not in sections
    return f"{folder if is_leaf else path.removesuffix('.html')}.md"


def split_page(path: str, file: str, document: LexborHTMLParser, content: LexborNode, at: Address) -> GeneratedPage:
    content.attrs["data-rb-content"] = ""
    at.make_relative(content, url_of(path))
    restore_tables(content)
    name_blocks(content)
    kept = set_aside(content)
    html = content.inner_html or ""
    content.inner_html = PLACEHOLDER
    before, _, after = (document.html or "").partition(PLACEHOLDER)
    first = before.count("\n") + 1
    # Under Zensical our own Markdown extension may have run, and then the lines are those of the source.
    stamped = html if LINE in html else stamp_raw(html, first, first + html.count("\n"))
    return GeneratedPage(path, file, url_of(path), stamped, before, after, kept)


def with_wrappers_inside(content: str) -> str:
    """A theme may put each table in a box that scrolls. Within that, the controls would stick over the last row."""
    root = parse(content)
    for table in root.xpath(".//div[contains(@class, 'table')][count(*) = 1]/div[@data-roll-table]/table"):
        roller = table.getparent()
        wrapper = roller.getparent()
        roller.tail = wrapper.tail
        wrapper.tail = None
        wrapper.getparent().replace(wrapper, roller)
        table.addprevious(wrapper)
        wrapper.append(table)
    return inner_html(root)


def name_blocks(content: LexborNode) -> None:
    """Obsidian's `^id` under a table or a list, which other generators show as a paragraph or as a last row."""
    for node in content.css(":is(table, ol, ul, div) + p, tbody > tr:last-child") if "^" in content.text() else ():
        if BLOCK_ID.fullmatch(name := node.text(strip=True)):
            block = node.parent.parent if node.tag == "tr" and node.parent else node.prev
            while block and not block.is_element_node:
                block = block.prev
            if block and (block := block.css_first("table") or block):
                block.attrs["id"] = name.lower()
                node.decompose()


def set_aside(content: LexborNode) -> list[str]:
    """Leaves a numbered comment in the place of each, and of each "#" beside a heading."""
    permalinks = [link for link in content.css(PERMALINKS) if not re.search(r"\w", link.text())]
    unread = [node for node in (*permalinks, *content.css(UNREAD)) if node.mem_id != content.mem_id]
    within = {inner.mem_id for node in unread for child in node.iter() for inner in child.traverse()}
    kept: list[str] = []
    for node in {node.mem_id: node for node in unread if node.mem_id not in within}.values():
        comment = LexborHTMLParser(f"<!--rollbook-kept-{len(kept)}-->", is_fragment=True).root
        kept.append(node.html or "")
        node.replace_with(comment or "")
    return kept
