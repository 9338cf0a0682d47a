"""One walk through a page, which has each table and list weighed with the words around it."""

from functools import cache
from itertools import takewhile

from lxml import etree
from lxml.html import HtmlElement

from pyengine import limits
from site_hooks.reading.catalogue import Catalogue
from site_hooks.reading.cues import Cues, Section, captions
from site_hooks.reading.elements import (
    HEADINGS,
    content,
    level_of,
    line_within,
    parse,
    slug,
    stamp_lines,
    text_of,
    too_deep,
)
from site_hooks.reading.grids import Grid, list_grid, show_as_typed, table_grid, take_block_id
from site_hooks.reading.keys import LEADING
from site_hooks.reading.markers import Markers
from site_hooks.reading.model import Page, Problem
from site_hooks.reading.names import Names
from site_hooks.reading.nested import keep_bullet, open_bullet
from site_hooks.reading.outcomes import outcome_starts, outcomes_grid
from site_hooks.reading.pasted import as_table, pasted_grid
from site_hooks.reading.pieces import joined, pieces_from, stands_apart, wrapped
from site_hooks.reading.rollers import Decision, decide
from site_hooks.reading.spans import is_span
from site_hooks.reading.stamps import DEAD, MARK, NUMBER, STAMPS
from site_hooks.reading.typed import (
    FEWEST_ROWS,
    counted_paragraphs,
    cut,
    filling,
    has_digit,
    has_rows,
    is_numbered,
    list_pieces,
    may_hold_rows,
    row_starts,
    set_apart,
    starts_in_sentence,
    uncut,
)
from site_hooks.reading.unparsed import unparsed

PROSE = ("p", "summary", "dt", "figcaption")


def read_page(html: str, file: str, url: str) -> Page:
    """Find the tables of one rendered page. References wait for `link_pages`."""
    page = Page(file, url, parse(html))
    root = page.root
    if line := too_deep():
        cause = "tags are nested too deeply here, so the rest of the page is lost"
        page.report(Problem(line, cause, "close each tag that is opened"))
    stamp_lines(root)
    page.anchors = set(map(str, root.xpath("//@id | //a/@name")))
    page.codes = [(code, line_within(code)) for code in root.iter("code") if is_span(code)]
    page.unlinked = {span: href for span in root.iter("span") if (href := span.get(DEAD))}
    (walk := Walk(page)).run()
    page.report(*unparsed(root, {block for block, marker in walk.markers.overrides.items() if marker == "none"}))
    etree.strip_attributes(root, *STAMPS)
    return page


class Walk:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.names = Names(page)
        self.catalogue = Catalogue(page, self.names)
        self.markers = Markers(page, self.names)
        self.words = page.words
        self.section = Section(0, "", "", None)
        self.lead: list[HtmlElement] = []
        """The prose since the last table or heading."""
        self.claimed: set[HtmlElement] = set()
        """Already read, as part of something above."""
        self.pieces: set[HtmlElement] = set()
        """Tables that were read as part of one above."""
        self.apart: set[HtmlElement] = set()
        """Tables that turned out not to be pieces of one."""
        self.in_cells = {block for table in page.root.iter("table") for block in table.iter(*PROSE)}
        self.grid_of = cache(table_grid)

    def run(self) -> None:
        for element in list(self.page.root.iterdescendants(*HEADINGS, *PROSE, "table", "ol", "ul", "div")):
            if element in self.claimed or element in self.markers.steps:
                continue
            if element.tag in HEADINGS:
                self.heading(element)
            elif element.tag in PROSE:
                self.prose(element)
            elif element.tag == "table":
                self.table(element)
            elif element.get(MARK):
                self.markers.read(element, self.section)
            else:
                self.listing(element)
        self.catalogue.finish()

    def heading(self, element: HtmlElement) -> None:
        level, title = level_of(element), text_of(element)
        parent = self.section.above(level)
        if parent is self.section and LEADING.match(title):
            later = takewhile(lambda heading: level_of(heading) >= level, element.itersiblings(*HEADINGS))
            self.blocks_as_rows([element, *(heading for heading in later if heading.tag == element.tag)])
        if not element.get("id"):
            element.set("id", self.names.new_anchor(slug(title) or "section"))
        self.section = Section(level, title, element.get("id", ""), parent, element)
        # A heading may stand as a caption, between "roll on this:" and the table.
        above = element.getprevious()
        self.lead = [above] if above is not None and above.tag == "p" and text_of(above).endswith(":") else []
        self.page.headings[f"{self.page.path}#{self.section.slug}"] = self.page.url_of(self.section.slug)

    def prose(self, element: HtmlElement) -> None:
        if element in self.in_cells or not (element.text or len(element)):
            return
        if element.tag == "p" and may_hold_rows(element) and self.paragraph_as_rows(element):
            return
        self.lead.append(element)
        self.section.prose.append(element)

    def paragraph_as_rows(self, paragraph: HtmlElement) -> bool:
        """Whether it is surely a table, and so no longer prose."""
        pasted = pasted_grid(paragraph)
        if pasted and decide(pasted, self.cues(paragraph)).rolled and (grid := table_grid(as_table(paragraph))):
            return self.read(paragraph, grid, late=True).rolled
        if has_rows(paragraph) and (decision := self.lines_as_rows(paragraph)).rolled:
            return bool(decision.sure)
        if LEADING.match(content(paragraph)):
            counted = counted_paragraphs(paragraph)
            first = is_numbered(paragraph) and not is_numbered(paragraph.getprevious())
            adjacent = [paragraph, *takewhile(is_numbered, paragraph.itersiblings())] if first else []
            rows = max(adjacent, counted, key=len)
            if (decision := self.blocks_as_rows(rows, late=rows is counted)).rolled:
                self.claimed.update(rows if decision.sure else ())
                return bool(decision.sure)
        self.sentence_as_rows(paragraph, paragraph)
        return False

    def blocks_as_rows(self, blocks: list[HtmlElement], late: bool = False) -> Decision:
        """Numbered headings or paragraphs. An empty `div` before them stands for the table."""
        grid = list_grid(blocks, counted=False) if len(blocks) >= FEWEST_ROWS else None
        if not (grid and grid.kind == "keyed"):
            return Decision()
        place = blocks[0].makeelement("div")
        if marker := self.markers.overrides.get(blocks[0]):
            self.markers.overrides[place] = marker
        if (decision := self.read(place, grid, late)).rolled:
            blocks[0].addprevious(place)
        return decision

    def lines_as_rows(self, paragraph: HtmlElement) -> Decision:
        lead = self.lead
        opening, *rows = spans = cut(paragraph, row_starts(content(paragraph)))
        self.lead = [*lead, opening] if text_of(opening) else lead
        grid = list_grid(rows, counted=False)
        decision = self.read(paragraph, grid) if grid else Decision()
        if decision.rolled:
            set_apart(paragraph)
        else:
            uncut(spans)
        self.lead = [] if decision.sure else lead
        return decision

    def bullet_as_rows(self, bullet: HtmlElement, holder: HtmlElement) -> bool:
        if not (opened := open_bullet(bullet)):
            return False
        cues = self.cues(holder)
        cues.lead = [*self.lead, opened.opening] if text_of(opened.opening) else self.lead
        if (decision := decide(opened.grid, cues)).rolled:
            self.claimed.update(bullet.iter("ol"))
            self.catalogue.add(keep_bullet(bullet, opened), opened.grid, decision, cues, late=True)
        else:
            uncut(opened.spans)
        return decision.rolled

    def sentence_as_rows(self, block: HtmlElement, holder: HtmlElement) -> None:
        """Such rows are an aside. They stay in their sentence, and take no id, link or cue from a table."""
        marker = self.markers.overrides.get(holder, "")
        for find_starts, suffix in ((starts_in_sentence, "roll"), (outcome_starts, "outcome")):
            if not (starts := find_starts(block)):
                continue
            opening, *rows = spans = cut(block, starts)
            grid, layouts = outcomes_grid(rows) if suffix == "outcome" else (list_grid(rows, counted=False), None)
            cues = Cues(self.section, [*self.lead, opening] if starts[0] else self.lead, self.words, marker)
            for row in grid.body if grid else ():
                row[-1].text = row[-1].text.rstrip(" ,;|·")
            if grid and (decision := decide(grid, cues, layouts)).sure and not decision.problems:
                self.catalogue.add_aside(filling(block) if block.tag == "li" else block, grid, decision, cues, suffix)
                return
            uncut(spans)

    def is_one_table(self, whole: Grid, pieces: dict[HtmlElement, Grid], cues: Cues) -> bool:
        first, *others = pieces
        if any(map(stands_apart, others)) and (alone := decide(pieces[first], cues)).rolled and not alone.problems:
            return False
        return bool((decision := decide(whole, cues)).sure or (decision.offered and not decision.problems))

    def table(self, element: HtmlElement) -> None:
        if element in self.pieces:
            if stands_apart(element):  # It counts among its heading's tables, so that those below keep their ids.
                self.names.new_id(self.section, "table")
            return
        block_id = take_block_id(element)
        if not (grid := self.grid_of(element)):
            return
        self.lead += captions(element, introduced=bool(self.lead))
        if element not in self.apart and len(pieces := pieces_from(element, self.grid_of)) > 1:
            whole = joined(list(pieces.values()))
            if self.is_one_table(whole, pieces, self.cues(element)):
                self.pieces.update(pieces)
                grid = whole
            else:
                self.apart.update(pieces)
        self.read(element, grid, block_id=block_id)

    def listing(self, element: HtmlElement) -> None:
        if element.tag == "div":
            items = list(element.iterchildren("div"))
            if len(items) < FEWEST_ROWS or not LEADING.match(text_of(items[0])):
                return
        else:
            items = list(element.iterchildren("li"))
        above = element.getparent()
        lead = self.lead
        if above is not None and above.tag == "li" and above.find("p") is None:
            self.lead = [above]
        flattened = element.tag == "ul" and bool(items and items[-1].get(NUMBER))
        digits = has_digit(element) or flattened
        if element.tag == "ul" and digits and (start := self.after_instruction(items)):
            self.lead, items = [items[start - 1]], items[start:]
        pieces = list_pieces(element) if element.tag == "ol" else [element]
        if len(pieces) > 1 and not ((alone := list_grid(items, True)) and decide(alone, self.cues(element)).sure):
            items = [item for piece in pieces for item in piece.iterchildren("li")]
            self.claimed.update(pieces)
        wanted = digits or element.tag != "ul" or element.get("id") or element in self.markers.overrides
        grid = list_grid(items, element.tag == "ol") if wanted or len(items) in self.words.die_sizes else None
        if self.hands_marker_down(element, grid):
            grid = None
        decision = self.read(element, grid, late=element in self.claimed) if grid else Decision()
        if grid and decision.rolled:
            show_as_typed(grid)
        if decision.sure or (grid and element.get("id", "").startswith("^")):
            self.claimed.update(element.iter(*PROSE))
            return
        for item in [item for piece in pieces for item in piece.iterchildren("li")] if digits else ():
            if not (flattened or may_hold_rows(item)):
                continue
            if not (element.tag == "ul" and not decision.offered and self.bullet_as_rows(item, element)):
                self.sentence_as_rows(item, element)
        self.lead = lead + items[-1:]

    def hands_marker_down(self, element: HtmlElement, grid: Grid | None) -> bool:
        """A comment above bullets that are no table themselves is for the rows within them."""
        marker = self.markers.overrides.get(element)
        if not marker or element.tag != "ul" or (grid and decide(grid, self.cues(element)).rolled):
            return False
        inner = element.findall("li/ol")
        self.markers.overrides.update(dict.fromkeys(inner, marker))
        return bool(inner) or any(item.get(NUMBER) or row_starts(content(item))[1:] for item in element)

    def after_instruction(self, items: list[HtmlElement]) -> int:
        """Where the rows start, if "Roll d6" is itself a bullet and all that follow it are numbered. Else 0."""
        rows = sum(1 for _ in takewhile(LEADING.match, map(text_of, reversed(items))))
        start = len(items) - rows
        return start if rows > 1 and start and self.cues(items[0]).instructed([text_of(items[start - 1])]) else 0

    def cues(self, element: HtmlElement) -> Cues:
        marker = self.markers.overrides.get(element) or self.markers.overrides.get(wrapped(element), "")
        return Cues(self.section, self.lead, self.words, marker, element.get("id", "").startswith("^"))

    def read(self, element: HtmlElement, grid: Grid, late: bool = False, block_id: str = "") -> Decision:
        """Every table is kept, if only to be looked up. A list is kept when it can be rolled or is referred to."""
        if len(grid.body) > limits.ROWS:
            cause = f"this has {len(grid.body):,} rows, and the limit is {limits.ROWS:,}"
            self.page.report(Problem(grid.line, cause, "split it into tables that link to each other"))
            return Decision()
        cues = self.cues(element)
        decision = decide(grid, cues)
        self.catalogue.add(element, grid, decision, cues, late, block_id)
        if decision.sure or grid.kind == "table" or cues.has_block_id:
            self.lead = []
        return decision
