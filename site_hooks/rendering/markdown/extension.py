"""The Markdown extension. It leaves for the reader what rendering would lose: source lines, and markers."""

import re
from html import escape
from xml.etree.ElementTree import Element, SubElement

from markdown import Extension, Markdown
from markdown.extensions.footnotes import NBSP_PLACEHOLDER
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor
from markdown.util import HTML_PLACEHOLDER_RE

from site_hooks.reading.stamps import LINE, MARK, NUMBER, SPILL
from site_hooks.rendering.markdown.blocks import WithinBlock
from site_hooks.rendering.markdown.fences import FENCED
from site_hooks.rendering.markdown.lines import PUNCTUATION, Source, header_key
from site_hooks.sources.private_forms import MARKER

MARKER_LINE = re.compile(rf"^ {{0,3}}({MARKER.pattern}) *$", re.MULTILINE)
RAW = re.compile(
    rf"{MARKER.pattern}|<!--.*?(?:-->|\Z)|<(?P<opaque>script|style|textarea)\b.*?(?:</(?P=opaque)|\Z)|=\"[^\"\n]*\""
    r"|(?P<tag><(?:tr|li|p|pre|div|h[1-6]))(?=[ >])",
    re.DOTALL | re.IGNORECASE,
)
RAW_BLOCK = re.compile(r"<(?:table|ol|ul|div)\b[^`]*")
# Markdown drops the paragraph around a lone tag, but only if the paragraph has no attributes.
LONE_TAG = re.compile(r"\s*(?:<[^>]*>|<!--.*-->)\s*", re.DOTALL)
TEXT_BLOCKS = {"p", "li", "dt", "dd", "code", "h1", "h2", "h3", "h4", "h5", "h6"}


class KeepSource(Preprocessor):
    lines: list[str]

    def run(self, lines: list[str]) -> list[str]:
        self.lines = list(lines)
        return lines


class IndentedMarkers(WithinBlock):
    """In an admonition or a list, Markdown takes a comment for text, which would swallow the table below it."""

    clue, pattern = "<!--", MARKER_LINE

    def read(self, parent: Element, found: re.Match[str]) -> None:
        SubElement(parent, "p").text = self.parser.md.htmlStash.store(found[1])


class StampLines(Treeprocessor):
    def __init__(self, md: Markdown, kept: KeepSource) -> None:
        super().__init__(md)
        self.kept = kept

    def run(self, root: Element) -> None:
        source = Source(self.kept.lines)
        waiting: list[Element] = []  # A loose list item has no text of its own: it takes its first child's line.
        for element in root.iter():
            if element.tag == "table":
                stamp_rows(element, source)
            elif element.tag not in TEXT_BLOCKS or element.get("class") == "admonition-title":
                continue
            elif not (text := element.text or "").strip():
                waiting += [element] if element.tag == "li" else []
            elif stashed := HTML_PLACEHOLDER_RE.fullmatch(text.strip()):
                self.stamp_stashed(int(stashed[1]), source)
            elif line := source.find_text(text.removesuffix(NBSP_PLACEHOLDER)):  # Which ends a footnote.
                if RAW_BLOCK.fullmatch(text):
                    element.text = stamp_raw(text, line, source.last)
                for block in waiting if element.tag == "p" and LONE_TAG.fullmatch(text) else (*waiting, element):
                    block.set(LINE, str(line))
                    if block.tag == "li" and (number := source.typed_number(line)):
                        block.set(NUMBER, number)
                waiting.clear()

    def stamp_stashed(self, index: int, source: Source) -> None:
        stash = self.md.htmlStash.rawHtmlBlocks
        if isinstance(raw := stash[index], str):
            line = source.find_text(raw) or ("<pre" in raw and source.find(FENCED, 1)) or source.next
            stash[index] = stamp_raw(raw, line, source.last)


def stamp_rows(table: Element, source: Source) -> None:
    header, *rows = list(table.iter("tr")) or [Element("tr")]
    if line := source.find(header_key("".join(header.itertext())), len(rows) + 1):
        header.set(LINE, str(line))
        for number, row in enumerate(rows, source.first_rows.get(line, line + 2)):
            row.set(LINE, str(number))
            typed, shown = source.row(number), "".join(row.itertext())
            if len(PUNCTUATION.sub("", typed)) > len(PUNCTUATION.sub("", shown)):
                row.set(SPILL, "true")


def stamp_raw(html: str, line: int, last: int) -> str:
    """Stamp the tags of raw HTML that starts on `line`, and turn its markers into elements.

    Where Markdown has cut a line of broken HTML in two, `line` is a guess, and may be too near the `last`.
    """
    counted = 0

    def stamp(match: re.Match[str]) -> str:
        nonlocal line, counted
        line = min(line + html.count("\n", counted, match.start()), last)
        counted = match.start()
        if match["mark"]:
            return f'<div {MARK}="{escape(match["mark"])}" {LINE}="{line}"></div>'
        return f'{match["tag"]} {LINE}="{line}"' if match["tag"] else match[0]

    return RAW.sub(stamp, html)


class RollbookExtension(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        kept = KeepSource(md)
        # Before snippets (32), fences (25) and raw HTML (20), which all add or remove lines.
        md.preprocessors.register(kept, "rollbook-source", 33)
        # After indented blocks (80 and up) have been opened, and before tables (75).
        md.parser.blockprocessors.register(IndentedMarkers(md.parser), "rollbook-markers", 76)
        # Before inline markup (20) replaces the raw text.
        md.treeprocessors.register(StampLines(md, kept), "rollbook-lines", 30)
