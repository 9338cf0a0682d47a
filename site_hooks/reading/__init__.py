"""Finds the random tables in rendered pages. Authors mark nothing up.

`page` walks a page, and `rollers` takes each table or list through these steps:

1. `grids`: the markup becomes rows of cells (`typed` parts the rows that Markdown ran together, and `pieces` joins
   the tables that a page break parted).
2. `layouts`: the cells become runs of numbered results (`keys` reads the numbers).
3. `cues`: the headings and sentences nearby are searched for dice (`words` has every language).
4. `verdicts` and `lists`: each run gets its dice, a doubt, or nothing.
5. `checks`: gaps, overlaps and rows out of reach.

`tables` turns what is left into the engine's data, under an id from `names`. `markers` reads an author's overrides.
When all pages are read, `linking` does the last:

6. `results`: dice, links, spans and "roll again" within each result (`references` finds the tables,
   and `inline` reads those within a cell).

A new shape of table is one more function in `layouts.LAYOUTS`; a new way of naming dice, in `verdicts.TABLE_RULES`.
"""

from site_hooks.faults import Fault
from site_hooks.reading.linking import link_pages, read_span
from site_hooks.reading.model import Found, Page, Reading, Span
from site_hooks.reading.page import read_page

__all__ = ["Fault", "Found", "Page", "Reading", "Span", "link_pages", "read_page", "read_span"]
