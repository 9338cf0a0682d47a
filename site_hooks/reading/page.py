"""One walk through a page, which hands each table and list to the pipeline with the words around it."""

from collections import Counter
from copy import copy
from functools import cache
from itertools import takewhile
from pathlib import PurePosixPath

from lxml import etree
from lxml.html import HtmlElement

from pyengine import limits
from pyengine.data import Table, Walkthrough
from site_hooks.markdown.lines import DEAD, MARK, STAMPS
from site_hooks.reading.checks import Problem
from site_hooks.reading.cues import Cues, PageWords, Section, ordered
from site_hooks.reading.elements import HEADINGS, line_of, line_within, parse, slug, text_of
from site_hooks.reading.grids import Grid, carries_on, list_grid, table_grid, whole
from site_hooks.reading.keys import LEADING
from site_hooks.reading.model import Fault, Found, Page
from site_hooks.reading.rollers import every_row, read_runs
from site_hooks.reading.spans import SPAN
from site_hooks.reading.tables import add_roller, row_names, unique
from site_hooks.reading.typed import cut, row_starts, set_apart
from site_hooks.reading.unparsed import unparsed

PROSE = ("p", "summary", "dt", "figcaption")
FEWEST_BLOCKS = 3


def read_page(html: str, file: str, url: str) -> Page:
    """Find the tables of one rendered page. References wait for `link_pages`."""
    page = Page(file, url, parse(html))
    Walk(page).run()
    etree.strip_attributes(page.root, *STAMPS)
    return page


class Walk:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.path = str(PurePosixPath(page.file).with_suffix(""))
        self.words = PageWords(page.root)
        self.section = Section(0, "", "", None)
        self.lead: list[HtmlElement] = []
        self.markers: dict[HtmlElement, str] = {}
        self.claimed: set[HtmlElement] = set()
        self.whole: set[HtmlElement] = set()  # Tables that turned out not to be pieces of one.
        self.repeats = Counter[str]()
        self.grid = cache(table_grid)

    def run(self) -> None:
        page, root = self.page, self.page.root
        page.anchors = set(map(str, root.xpath("//@id | //a/@name")))
        page.codes = [(code, line_within(code)) for code in root.iter("code") if is_span(code)]
        page.unlinked = {span: href for span in root.iter("span") if (href := span.get(DEAD))}
        for element in list(root.iter(*HEADINGS, *PROSE, "table", "ol", "ul", "div")):
            if element in self.claimed or element is root:
                continue
            if element.tag in HEADINGS:
                self.heading(element)
            elif element.tag in PROSE:
                self.prose(element)
            elif element.tag == "table":
                self.table(element)
            elif element.get(MARK):
                self.marker(element)
            else:
                self.listing(element)
        self.report(unparsed(root))

    def report(self, problems: list[Problem]) -> None:
        self.page.faults += [Fault(self.page.file, *problem) for problem in problems]

    def heading(self, element: HtmlElement) -> None:
        level, title = level_of(element), text_of(element)
        parent = self.section
        while parent.parent and parent.level >= level:
            parent = parent.parent
        if parent is self.section and LEADING.match(title):
            later = takewhile(lambda heading: level_of(heading) >= level, element.itersiblings(*HEADINGS))
            self.blocks_as_rows([element, *(heading for heading in later if heading.tag == element.tag)])
        if not element.get("id"):
            element.set("id", self.fresh(slug(title) or "section"))
        self.section = Section(level, title, element.get("id", ""), parent)
        # A heading may stand as a caption, between "roll on this:" and the table.
        above = element.getprevious()
        self.lead = [above] if above is not None and above.tag == "p" and text_of(above).endswith(":") else []
        self.page.headings[f"{self.path}#{self.section.slug}"] = f"{self.page.url}#{self.section.slug}"

    def blocks_as_rows(self, blocks: list[HtmlElement]) -> bool:
        """Numbered headings or paragraphs. An empty `div` before them stands for the table."""
        grid = list_grid(blocks, counted=False) if len(blocks) >= FEWEST_BLOCKS else None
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

    def prose(self, element: HtmlElement) -> None:
        if next(element.iterancestors("td", "th"), None) is not None or not (element.text or len(element)):
            return
        if has_rows(element) and self.lines_as_rows(element):
            return
        if is_numbered(element) and not is_numbered(element.getprevious()):
            rows = [element, *takewhile(is_numbered, element.itersiblings())]
            if self.blocks_as_rows(rows):
                self.claimed.update(rows)
                return
        self.lead.append(element)
        self.section.prose.append(element)

    def table(self, element: HtmlElement) -> None:
        if not (grid := self.grid(element)):
            return
        self.lead += element.iterchildren("caption")
        # Pandoc's caption may come after its table, unless it is the next table's.
        below = element.getnext()
        if below is not None and (below.text or "").startswith((": ", "Table: ")) and not self.lead:
            after = below.getnext()
            self.lead += [below] if after is None or after.tag != "table" else []
        self.read(element, self.rejoined(element, grid))

    def rejoined(self, element: HtmlElement, grid: Grid) -> Grid:
        """A random table that page breaks have cut into pieces is read as one."""
        pieces = {element: grid}
        last = element
        while last not in self.whole and (after := next_table(last)) is not None:
            if not ((rest := self.grid(after)) and carries_on(pieces[last], rest)):
                break
            pieces[after], last = rest, after
        if last is element:
            return grid
        joined = Grid(
            "table", grid.head, [list(map(copy, row)) for piece in pieces.values() for row in piece.body], grid.line
        )
        if read_runs(joined, self.cues(element))[0]:
            self.claimed.update(pieces)
            return joined
        self.whole.update(pieces)
        return grid

    def listing(self, element: HtmlElement) -> None:
        if element.tag == "div":
            items = list(element.iterchildren("div"))
            if len(items) < FEWEST_BLOCKS or not LEADING.match(text_of(items[0])):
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
            for key, _ in grid.body if grid.kind == "counted" else ():
                if (item := key.element).tag == "span":
                    set_apart(item := next(item.iterancestors()))
                if item.tag == "li":
                    item.set("value", key.text)  # Markdown counts from 1, whatever the author typed.
        else:
            self.lead = lead + items[-1:]

    def marker(self, element: HtmlElement) -> None:
        kind, _, value = (part.strip() for part in element.get(MARK, "").partition(":"))
        line, below = line_of(element), next_block(element)
        if kind == "roll":
            if below is not None and (below.tag in ("table", "ol", "ul", "div") or has_rows(below)):
                self.markers[below] = value
            else:
                self.report([Problem(line, "this roll marker has no table or list below it", "move it, or remove it")])
            element.drop_tree()
            return
        url = f"{self.page.url}#{self.section.slug}".removesuffix("#")
        walkthrough = Walkthrough(name=value, title=self.section.title, file=self.page.file, line=line, url=url)
        if value == "steps":
            if below is None or below.tag != "ol":
                self.report([Problem(line, "this marker has no numbered list below it", "move it, or remove it")])
                element.drop_tree()
                return
            walkthrough["name"] = self.new_id("steps")
            self.steps(walkthrough, below)
        self.page.markers.append((element, walkthrough))

    def steps(self, walkthrough: Walkthrough, element: HtmlElement) -> None:
        items = list(element.iterchildren("li"))
        for number, item in enumerate(items, 1):
            item.set("id", item.get("id") or self.fresh(f"step-{number}"))
        self.page.steps.append((walkthrough, list(map(whole, items))))
        self.claimed.add(element)

    def cues(self, element: HtmlElement) -> Cues:
        return Cues(self.section, self.lead, self.words, self.markers.get(element), element.get("id", "")[:1] == "^")

    def read(self, element: HtmlElement, grid: Grid) -> bool:
        """Every table is kept, if only for its "Random row". A list is kept when it is rolled or referred to."""
        if len(grid.body) > limits.ROWS:
            cause = f"this has {len(grid.body):,} rows, and the limit is {limits.ROWS:,}"
            self.report([Problem(grid.line, cause, "split it into tables that link to each other")])
            return False
        cues = self.cues(element)
        runs, problems = read_runs(grid, cues)
        self.report(problems)
        if not (runs or grid.kind == "table" or cues.has_block_id):
            return False
        section, headers = self.section, [cell.text for cell in grid.head]
        title = self.title(cues.caption, headers)
        table = Table(
            id=self.new_id(element.get("id", "").lstrip("^") or slug(title) or "table"),
            title=title,
            file=self.page.file,
            line=grid.line,
            url=f"{self.page.url}#{section.slug}".removesuffix("#"),
            headers=headers,
            cells=[[cell.text for cell in row] for row in grid.body],
            names=row_names(grid.body, runs),
            rollers=[],
        )
        found = Found(element, table, [], grid, [])
        for run in runs or [every_row(grid)]:
            add_roller(found, run, random_row=not runs)
        self.page.tables.append(found)
        self.offer(found, bool(runs))
        self.lead = []
        return True

    def title(self, caption: str, headers: list[str]) -> str:
        """The heading's, unless another table has taken that and this one has a name of its own."""
        own = caption or (headers[0] if len(headers) == 1 else "")
        if self.section.title and not (own and self.repeats[self.section.slug]):
            return self.section.title
        return own or next(filter(None, reversed(headers)), PurePosixPath(self.path).name)

    def offer(self, found: Found, rolled: bool) -> None:
        """Note what a link or a `dice:` span may call this table."""
        targets = self.page.targets
        if name := found.element.get("id"):
            targets[name] = found
        if rolled and self.section.slug:
            targets.setdefault(self.section.slug, found)
        if rolled and self.section.level <= 1:
            targets.setdefault("", found)

    def new_id(self, fallback: str) -> str:
        """The nearest heading's slug, numbered from the second use on."""
        name = self.section.slug or fallback
        self.repeats[name] += 1
        while self.repeats[name] > 1 and f"{name}-{self.repeats[name]}" in self.page.anchors:
            self.repeats[name] += 1
        if self.repeats[name] > 1 or not self.section.slug:
            name = self.fresh(name if self.repeats[name] == 1 else f"{name}-{self.repeats[name]}")
        return f"{self.path}#{name}"

    def fresh(self, name: str) -> str:
        name = unique(name, self.page.anchors)
        self.page.anchors.add(name)
        return name


def level_of(heading: HtmlElement) -> int:
    return HEADINGS.index(str(heading.tag)) + 1


def is_numbered(block: HtmlElement | None) -> bool:
    """A paragraph that starts "3-4:", or with its numbers in bold."""
    if block is None or block.tag != "p" or not (lead := LEADING.match(block.text_content())):
        return False
    return bool(lead["stop"] or not block.text)


def has_rows(block: HtmlElement) -> bool:
    return block.tag == "p" and len(row_starts(block)) >= FEWEST_BLOCKS


def after_order(items: list[HtmlElement]) -> int:
    """Where the rows start, if "Roll d6" is itself a bullet and all that follow it are numbered. Else 0."""
    rows = sum(1 for _ in takewhile(LEADING.match, map(text_of, reversed(items))))
    start = len(items) - rows
    return start if rows > 1 and start and ordered([text_of(items[start - 1])]) else 0


def is_span(code: HtmlElement) -> bool:
    return bool(SPAN.match(code.text or "")) and next(code.iterancestors("pre", "th"), None) is None


def next_block(marker: HtmlElement) -> HtmlElement | None:
    """What a marker stands above. A caption may come between."""
    below = (element for element in marker.itersiblings("*") if not element.get(MARK))
    first = next(below, None)
    return next(below, None) if first is not None and first.tag == "p" and not has_rows(first) else first


def next_table(table: HtmlElement) -> HtmlElement | None:
    """The table just below, with at most a rule or a "continued" between."""
    after = table.getnext()
    if after is not None and after.tag in ("p", "hr") and len(text_of(after)) < 40:
        after = after.getnext()
    return after if after is not None and after.tag == "table" else None
