"""Where a walk through a page has got to, and how a table or list that it meets is weighed and kept."""

from functools import cache

from lxml.html import HtmlElement

from pyengine import limits
from site_hooks.reading.catalogue import Catalogue
from site_hooks.reading.cues import Cues, Section
from site_hooks.reading.grids import Grid, table_grid
from site_hooks.reading.markers import Markers
from site_hooks.reading.model import Page, Problem
from site_hooks.reading.names import Names
from site_hooks.reading.pieces import wrapped
from site_hooks.reading.rollers import Decision, decide

PROSE = ("p", "summary", "dt", "figcaption")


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
