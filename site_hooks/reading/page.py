"""One walk through a page, which hands each table and list to the pipeline with the words around it."""

from functools import cache
from itertools import takewhile

from lxml import etree
from lxml.html import HtmlElement

from pyengine import limits
from site_hooks.reading.cues import Cues, PageWords, Section, captions, ordered
from site_hooks.reading.elements import HEADINGS, level_of, line_within, parse, slug, text_of
from site_hooks.reading.grids import Grid, list_grid, show_as_typed, table_grid
from site_hooks.reading.keys import LEADING
from site_hooks.reading.markers import Markers
from site_hooks.reading.model import Found, Page, Problem
from site_hooks.reading.names import Names
from site_hooks.reading.pieces import joined, pieces_from
from site_hooks.reading.rollers import read_runs
from site_hooks.reading.spans import is_span
from site_hooks.reading.stamps import DEAD, MARK, STAMPS
from site_hooks.reading.tables import add_table
from site_hooks.reading.typed import (
    FEWEST_ROWS,
    cut,
    filling,
    has_digit,
    has_rows,
    is_numbered,
    row_starts,
    set_apart,
    starts_in_sentence,
)
from site_hooks.reading.unparsed import unparsed

PROSE = ("p", "summary", "dt", "figcaption")


def read_page(html: str, file: str, url: str) -> Page:
    """Find the tables of one rendered page. References wait for `link_pages`."""
    page = Page(file, url, parse(html))
    root = page.root
    page.anchors = set(map(str, root.xpath("//@id | //a/@name")))
    page.codes = [(code, line_within(code)) for code in root.iter("code") if is_span(code)]
    page.unlinked = {span: href for span in root.iter("span") if (href := span.get(DEAD))}
    Walk(page).run()
    page.report(*unparsed(root))
    etree.strip_attributes(root, *STAMPS)
    return page


class Walk:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.names = Names(page)
        self.markers = Markers(page, self.names)
        self.words = PageWords(page.root)
        self.section = Section(0, "", "", None)
        self.lead: list[HtmlElement] = []
        """The prose since the last table or heading."""
        self.claimed: set[HtmlElement] = set()
        """Already read, as part of something above."""
        self.apart: set[HtmlElement] = set()
        """Tables that turned out not to be pieces of one."""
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

    def heading(self, element: HtmlElement) -> None:
        level, title = level_of(element), text_of(element)
        parent = self.section.above(level)
        if parent is self.section and LEADING.match(title):
            later = takewhile(lambda heading: level_of(heading) >= level, element.itersiblings(*HEADINGS))
            self.blocks_as_rows([element, *(heading for heading in later if heading.tag == element.tag)])
        if not element.get("id"):
            element.set("id", self.names.new_anchor(slug(title) or "section"))
        self.section = Section(level, title, element.get("id", ""), parent)
        # A heading may stand as a caption, between "roll on this:" and the table.
        above = element.getprevious()
        self.lead = [above] if above is not None and above.tag == "p" and text_of(above).endswith(":") else []
        self.page.headings[f"{self.page.path}#{self.section.slug}"] = self.page.url_of(self.section.slug)

    def blocks_as_rows(self, blocks: list[HtmlElement]) -> bool:
        """Numbered headings or paragraphs. An empty `div` before them stands for the table."""
        grid = list_grid(blocks, counted=False) if len(blocks) >= FEWEST_ROWS else None
        place = blocks[0].makeelement("div")
        if not (grid and grid.kind == "keyed" and self.read(place, grid)):
            return False
        blocks[0].addprevious(place)
        return True

    def lines_as_rows(self, paragraph: HtmlElement) -> bool:
        lead = self.lead
        opening, *rows = cut(paragraph, row_starts(paragraph))
        self.lead = [*lead, opening] if text_of(opening) else lead
        grid = list_grid(rows, counted=False)
        if grid and self.read(paragraph, grid):
            set_apart(paragraph)
            return True
        self.lead = lead
        return False

    def sentence_as_rows(self, block: HtmlElement, holder: HtmlElement) -> None:
        """Such rows are an aside. They stay in their sentence, and take no id, link or cue from a table."""
        if not (starts := starts_in_sentence(block)) or (marker := self.markers.overrides.get(holder)) == "none":
            return
        opening, *rows = cut(block, starts)
        if grid := list_grid(rows, counted=False):
            for row in grid.body:
                row[-1].text = row[-1].text.rstrip(" ,;|·")
            cues = Cues(self.section, [*self.lead, opening] if starts[0] else self.lead, self.words, marker)
            runs, problems = read_runs(grid, cues)
            if runs and not problems:
                title, anchor = self.names.title(self.section, "", []), self.section.slug
                element = filling(block) if block.tag == "li" else block
                add_table(self.page, element, grid, runs, name=self.names.aside_id(anchor), title=title, anchor=anchor)

    def paragraph_as_rows(self, paragraph: HtmlElement) -> bool:
        """Whether it has become a table, and so is no longer prose."""
        if has_rows(paragraph) and self.lines_as_rows(paragraph):
            return True
        if is_numbered(paragraph) and not is_numbered(paragraph.getprevious()):
            rows = [paragraph, *takewhile(is_numbered, paragraph.itersiblings())]
            if self.blocks_as_rows(rows):
                self.claimed.update(rows)
                return True
        self.sentence_as_rows(paragraph, paragraph)
        return False

    def prose(self, element: HtmlElement) -> None:
        if next(element.iterancestors("td", "th"), None) is not None or not (element.text or len(element)):
            return
        if element.tag == "p" and has_digit(element) and self.paragraph_as_rows(element):
            return
        self.lead.append(element)
        self.section.prose.append(element)

    def table(self, element: HtmlElement) -> None:
        if not (grid := self.grid_of(element)):
            return
        self.lead += captions(element, introduced=bool(self.lead))
        if element not in self.apart and len(pieces := pieces_from(element, self.grid_of)) > 1:
            whole = joined(list(pieces.values()))
            if read_runs(whole, self.cues(element))[0]:
                self.claimed.update(pieces)
                grid = whole
            else:
                self.apart.update(pieces)
        self.read(element, grid)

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
        if element.tag == "ul" and (start := after_order(items)):
            self.lead, items = [items[start - 1]], items[start:]
        grid = list_grid(items, counted=element.tag == "ol")
        if grid and self.read(element, grid):
            self.claimed.update(element.iter(*PROSE))
            show_as_typed(grid)
        else:
            for item in element.iterchildren("li") if has_digit(element) else ():
                self.sentence_as_rows(item, element)
            self.lead = lead + items[-1:]

    def cues(self, element: HtmlElement) -> Cues:
        has_block_id = element.get("id", "").startswith("^")
        return Cues(self.section, self.lead, self.words, self.markers.overrides.get(element), has_block_id)

    def read(self, element: HtmlElement, grid: Grid) -> bool:
        """Every table is kept, if only for its "Random row". A list is kept when it is rolled or referred to."""
        if len(grid.body) > limits.ROWS:
            cause = f"this has {len(grid.body):,} rows, and the limit is {limits.ROWS:,}"
            self.page.report(Problem(grid.line, cause, "split it into tables that link to each other"))
            return False
        cues = self.cues(element)
        runs, problems = read_runs(grid, cues)
        self.page.report(*problems)
        if not (runs or grid.kind == "table" or cues.has_block_id):
            return False
        title = self.names.title(self.section, cues.caption, [cell.text for cell in grid.head])
        name = self.names.new_id(self.section, element.get("id", "").lstrip("^") or slug(title) or "table")
        found = add_table(self.page, element, grid, runs, name=name, title=title, anchor=self.section.slug)
        self.offer(found, bool(runs))
        self.lead = []
        return True

    def offer(self, found: Found, rolled: bool) -> None:
        """Note what a link or a `dice:` span may call this table."""
        targets = self.page.targets
        if name := found.element.get("id"):
            targets[name] = found
        if rolled and self.section.slug:
            targets.setdefault(self.section.slug, found)
        if rolled and self.section.level <= 1:
            targets.setdefault("", found)


def after_order(items: list[HtmlElement]) -> int:
    """Where the rows start, if "Roll d6" is itself a bullet and all that follow it are numbered. Else 0."""
    rows = sum(1 for _ in takewhile(LEADING.match, map(text_of, reversed(items))))
    start = len(items) - rows
    return start if rows > 1 and start and ordered([text_of(items[start - 1])]) else 0
