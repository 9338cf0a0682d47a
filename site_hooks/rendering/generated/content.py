"""Tells a page's content from the menus, header and footer around it."""

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from pyengine.errors import InputError

STATED = "[data-rb-content], [data-pagefind-body]"
MAIN = "main, [role=main]"
TEXT = "h1, h2, h3, h4, h5, h6, p, table, ol, ul"
NAVIGATION = "nav, [role=navigation], [role=banner], [role=contentinfo], [role=search]"
MARGINS = ":is(header, footer, aside):not(:is(article, section, main, [role=main]) *), main > aside"
"""Within an article, a header holds its title and an aside holds rules."""
CONTENTS = "#markdown-toc, div.toc"
"""The lists of a page's headings that kramdown and Python-Markdown write into its text."""
FRAME = f"{NAVIGATION}, {MARGINS}, {CONTENTS}"
CONTAINERS = {"article", "body", "div", "main", "section", "td"}


def find_content(document: LexborHTMLParser, selector: str) -> LexborNode | None:
    """The smallest element that holds all of the page's own text. None if it has none, as a redirect has not."""
    if selector:
        return selected(document, selector)
    if stated := document.css_first(STATED):
        return stated
    if not (main := document.css_first(MAIN) or document.body):
        return None
    framing = {node.mem_id for frame in main.css(FRAME) for node in frame.css(TEXT)}
    text = [node for node in main.css(TEXT) if node.mem_id not in framing]
    if not text:
        return None
    around_last = {node.mem_id for node in ancestors(text[-1])}
    return next(node for node in ancestors(text[0]) if node.mem_id in around_last and is_container(node, main))


def selected(document: LexborHTMLParser, selector: str) -> LexborNode | None:
    try:
        return document.css_first(selector)
    except SelectolaxError:
        raise InputError(f"--content {selector}: this is not a CSS selector; write it like main or .post") from None


def is_container(node: LexborNode, main: LexborNode) -> bool:
    """A lone table's wrapper is passed over, since it may scroll, and would then hide what is added to the table."""
    return node.mem_id == main.mem_id or (
        node.tag in CONTAINERS and not node.css_matches("div:has(> table:only-child)")
    )


def ancestors(node: LexborNode) -> list[LexborNode]:
    """The nearest first."""
    found = []
    while parent := node.parent:
        found.append(node := parent)
    return found
