"""Plain text and source lines, out of HTML."""

import re
import unicodedata
from itertools import chain

from lxml import etree
from lxml.html import HtmlElement

from site_hooks.reading.stamps import LINE

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
BREAKS = {"br", "p", "div", "li", "ul", "ol", "tr", "td", "th", "blockquote", *HEADINGS}
ASIDES = {"headerlink", "footnote-ref", "house", "anchor", "anchor-heading", "hash-link", "header-anchor", "footnote"}
CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
CONTROL_REFERENCE = re.compile(r"&#(?:0*(?:[1-8]|1[124-9]|2\d|3[01]|6553[45])|[xX]0*(?i:[1-8bcef]|1[\da-f]|fff[ef]));")
DOCUMENT_TAGS = re.compile(r"</?(?:html|body|HTML|BODY)\b[^>]*>")

DIV = re.compile(r"<(/?)div\b[^<>]*>")
DEEPEST = 100
INVISIBLE = re.compile(r"[\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")

PARSER = etree.HTMLParser(huge_tree=True, encoding="utf-8")
# lxml.html's own lookup calls Python for every element.
PARSER.set_element_class_lookup(etree.ElementDefaultClassLookup(element=HtmlElement))


def parse(html: str) -> HtmlElement:
    """A `div` around the HTML. It is parsed as a body, so that a stray `</div>` cannot end it."""
    html = writable(DOCUMENT_TAGS.sub("", html))
    body = etree.fromstring(f"<html><body>{shallow(html)}".encode(errors="replace"), PARSER)[0]
    assert isinstance(body, HtmlElement)
    body.tag = "div"
    # Only the text: an address must stay as its file is named.
    for element in () if unicodedata.is_normalized("NFC", html) else body.iter():
        element.text, element.tail = (text and composed(text) for text in (element.text, element.tail))
    return body


def shallow(html: str) -> str:
    """A parser gives up on very deep nesting. Past a depth that no author means, a `div` is closed by the next one."""
    if html.count("<div") <= DEEPEST:
        return html
    depth = 0

    def closing(tag: re.Match[str]) -> str:
        nonlocal depth
        depth = max(0, depth - 1) if tag[1] else depth + 1
        if tag[1]:
            return tag[0] if depth < DEEPEST else "</div><div>"
        return tag[0] if depth <= DEEPEST else f"</div>{tag[0]}"

    return DIV.sub(closing, html)


def too_deep() -> int:
    """The line at which the last `parse` gave up, or 0."""
    return next((error.line for error in PARSER.error_log if error.level_name == "FATAL"), 0)


def stamp_lines(root: HtmlElement, file: str) -> None:
    """Where the renderer gave no lines, those of the HTML stand in. Where it missed some, the line above does."""
    own_lines = not file.endswith(".md") and root.find(f".//*[@{LINE}]") is None
    last = "1"
    for block in root.iterdescendants("p", "li", "tr", "div", "code", *HEADINGS):
        if stamp := block.get(LINE):
            last = stamp
        elif block.tag != "code":
            block.set(LINE, str(block.sourceline or 1) if own_lines else first_stamp(block) or last)


def first_stamp(element: HtmlElement) -> str:
    return next(filter(None, (inner.get(LINE) for inner in element.iterdescendants("*"))), "")


def composed(text: str) -> str:
    """Some editors, and macOS in file names, spell an accent apart from its letter."""
    return unicodedata.normalize("NFC", text)


def writable(html: str) -> str:
    """lxml parses control characters, but refuses to be given them."""
    return CONTROL_REFERENCE.sub(" ", CONTROL.sub(" ", html))


def folded(path: str) -> str:
    """One spelling for a file's name, whatever its accents and case."""
    return composed(path.strip()).casefold()


def text_of(element: HtmlElement) -> str:
    text = raw_text(element) if len(element) else element.text or ""
    if text.isprintable() and "  " not in text:  # As most text is.
        return text.strip()
    return " ".join((text if text.isascii() else INVISIBLE.sub("", text)).split())


def content(element: HtmlElement) -> str:
    """Its text as it stands, sooner than `text_content` gives it."""
    return etree.tostring(element, encoding=str, method="text", with_tail=False) if len(element) else element.text or ""


def holds_blocks(element: HtmlElement) -> bool:
    return bool(element.xpath("p | ol | ul | table | div"))


def ends_in_colon(element: HtmlElement) -> bool:
    """Most blocks end in plain text, which tells without a look at the rest."""
    end = ((element[-1].tail if len(element) else element.text) or "").rstrip()
    return end.endswith(":") if end[-1:].isprintable() and end else text_of(element).endswith(":")


def raw_text(element: HtmlElement) -> str:
    text = element.text or ""
    for child in element:
        if (tag := child.tag) in BREAKS:
            text += f" {raw_text(child)} "
        elif isinstance(tag, str) and tag not in ("script", "style") and child.get("class") not in ASIDES:
            text += raw_text(child)
        text += child.tail or ""
    return text


def level_of(heading: HtmlElement) -> int:
    return HEADINGS.index(str(heading.tag)) + 1


def line_of(element: HtmlElement) -> int:
    """Its own line, or else the nearest that is known."""
    stamp = element.get(LINE) or first_stamp(element)
    if not stamp:
        nearby = chain(element.iterancestors(), element.itersiblings("*", preceding=True))
        stamp = next(filter(None, (near.get(LINE) for near in nearby)), "")
    return int(stamp) if stamp.isdecimal() and len(stamp) < 10 else 1


def line_within(element: HtmlElement) -> int:
    """The line of an inline element, in a paragraph that may wrap."""
    block = next((above for above in element.iterancestors() if above.get(LINE)), element)
    wrapped = 0 if block.tag in ("tr", *HEADINGS) else (element.sourceline or 0) - (block.sourceline or 0)
    return line_of(block) + max(0, wrapped)


def slug(text: str) -> str:
    return "-".join(re.findall(r"\w+", text.casefold()))


def quote(text: str) -> str:
    return f'"{text}"' if len(text) <= 40 else f'"{text[:39]}…"'
