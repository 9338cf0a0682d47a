"""One walk through a page, which has each table and list weighed with the words around it."""

from collections import deque
from itertools import takewhile

from lxml import etree
from lxml.html import HtmlElement

from site_hooks.reading.bare import bare_lines_as_rows, bare_paragraphs_as_rows, has_many_lines
from site_hooks.reading.cues import Cues, Section, captions
from site_hooks.reading.elements import (
    HEADINGS,
    content,
    ends_in_colon,
    level_of,
    line_within,
    parse,
    slug,
    stamp_lines,
    text_of,
    too_deep,
)
from site_hooks.reading.grids import Grid, take_block_id
from site_hooks.reading.keys import LEADING
from site_hooks.reading.lists import read_list
from site_hooks.reading.model import Page, Problem
from site_hooks.reading.paragraphs import blocks_as_rows, code_as_rows, paragraph_as_rows
from site_hooks.reading.parting import part_list, part_paragraph
from site_hooks.reading.pieces import joined, pieces_from, stands_apart
from site_hooks.reading.rollers import decide
from site_hooks.reading.spans import is_span
from site_hooks.reading.stamps import DEAD, MARK, STAMPS
from site_hooks.reading.typed import may_hold_rows, row_starts
from site_hooks.reading.unparsed import unparsed
from site_hooks.reading.walk import PROSE, Walk


def read_page(html: str, file: str, url: str) -> Page:
    """Find the tables of one rendered page. References wait for `link_pages`."""
    page = Page(file, url, parse(html))
    root = page.root
    if line := too_deep():
        cause = "tags are nested too deeply here, so the rest of the page is lost"
        page.report(Problem(line, cause, "close each tag that is opened"))
    stamp_lines(root, file)
    page.anchors = {*root.xpath("//@id", smart_strings=False), *root.xpath("//a/@name", smart_strings=False)}
    page.codes = [(code, line_within(code)) for code in root.iter("code") if is_span(code)]
    page.unlinked = {span: href for span in root.iter("span") if (href := span.get(DEAD))}
    read_blocks(walk := Walk(page))
    page.report(*unparsed(root, {block for block, marker in walk.markers.overrides.items() if marker == "none"}))
    etree.strip_attributes(root, *STAMPS)
    return page


def read_blocks(walk: Walk) -> None:
    blocks = deque(walk.page.root.iterdescendants(*HEADINGS, *PROSE, "table", "ol", "ul", "div", "pre"))
    while blocks:
        if (element := blocks.popleft()) in walk.claimed or element in walk.markers.steps:
            continue
        tag = element.tag
        many_lines = tag == "p" and has_many_lines(element)
        if (many_lines or tag == "ol") and element not in walk.in_cells:
            blocks.extendleft(reversed(part(walk, element)))
        if tag in HEADINGS:
            read_heading(walk, element)
        elif tag in PROSE:
            read_prose(walk, element, many_lines)
        elif tag == "table":
            read_table(walk, element)
        elif tag == "pre":
            code_as_rows(walk, element)
        elif element.get(MARK):
            walk.markers.read(element, walk.section)
        else:
            read_list(walk, element)
    walk.page.report(*walk.markers.unused.values())
    walk.catalogue.finish()


def part(walk: Walk, block: HtmlElement) -> list[HtmlElement]:
    """The blocks that are cut off its end, if it holds several lists."""
    if block.tag == "ol":
        parts, alone = part_list(block), False
    else:
        text, parts = content(block), part_paragraph(block)
        # Where only its first list counts as rows, that is the paragraph's own table.
        alone = bool(parts) and row_starts(text) == row_starts(content(block))
    walk.catalogue.last.update(parts if alone or not parts else [block, *parts])
    return parts


def read_heading(walk: Walk, element: HtmlElement) -> None:
    level, title = level_of(element), text_of(element)
    parent = walk.section.above(level)
    if parent is walk.section and LEADING.match(title):
        later = takewhile(lambda heading: level_of(heading) >= level, element.itersiblings(*HEADINGS))
        blocks_as_rows(walk, [element, *(heading for heading in later if heading.tag == element.tag)])
    if not element.get("id"):
        element.set("id", walk.names.new_anchor(slug(title) or "section"))
    walk.section = Section(level, title, element.get("id", ""), parent, element)
    # A heading may stand as a caption, between "roll on this:" and the table.
    above = element.getprevious()
    walk.lead = [above] if above is not None and above.tag == "p" and ends_in_colon(above) else []
    walk.page.headings[f"{walk.page.path}#{walk.section.slug}"] = walk.page.url_of(walk.section.slug)


def read_prose(walk: Walk, element: HtmlElement, many_lines: bool) -> None:
    if element in walk.in_cells or not (element.text or len(element)):
        return
    if element.tag == "p" and may_hold_rows(element) and paragraph_as_rows(walk, element):
        return
    if many_lines and bare_lines_as_rows(walk, element):
        walk.lead = []
        return
    if element.tag == "p":
        bare_paragraphs_as_rows(walk, element)
    walk.lead.append(element)
    walk.section.prose.append(element)


def read_table(walk: Walk, element: HtmlElement) -> None:
    if element in walk.pieces:
        if stands_apart(element):  # It counts among its heading's tables, so that those below keep their ids.
            walk.names.new_id(walk.section, "table")
        return
    block_id = take_block_id(element)
    if not (grid := walk.grid_of(element)):
        return
    walk.lead += captions(element, introduced=bool(walk.lead))
    if (
        element not in walk.apart
        and any(row[0].key for row in grid.body)
        and len(pieces := pieces_from(element, walk.grid_of)) > 1
    ):
        whole = joined(list(pieces.values()))
        if is_one_table(walk, whole, pieces, walk.cues(element)):
            walk.pieces.update(pieces)
            grid = whole
        else:
            walk.apart.update(pieces)
    walk.read(element, grid, block_id=block_id)


def is_one_table(walk: Walk, whole: Grid, pieces: dict[HtmlElement, Grid], cues: Cues) -> bool:
    first, *others = pieces
    if any(map(stands_apart, others)) and (alone := decide(pieces[first], cues)).rolled and not alone.problems:
        return False
    return bool((decision := decide(whole, cues)).sure or (decision.offered and not decision.problems))
