"""Finds the random tables in rendered pages. Authors mark nothing up.

`page` walks a page (with `paragraphs`, `bare` and `lists`), and `rollers` takes each table or list through these steps:

1. `grids`: the markup becomes rows of cells. `typed`, `pasted` and `outcomes` part the rows that Markdown ran
   together, `parting` parts whole lists, and `pieces` joins the tables that a page break parted.
2. `layouts` lists every way in which the cells make `candidates`: lists of numbered results (`keys` reads the numbers).
3. `options` lists the dice that each candidate may be rolled with (`mentions` finds them in the `cues` nearby).
4. `weighing` adds up the `evidence` for each option, in the page's own language (`languages`). Where no dice are
   named, `hints` may stand in for them.
5. The best option is sure, offered or neither, by two thresholds. `checks` names gaps, overlaps and dropped rows.

`catalogue` gives each table its id, and `tables` turns it into the engine's data. `overrides` reads an author's
comment. When all pages are read, `linking` has `results` find the dice, links and "roll again" within each result.
"""

from site_hooks.faults import Fault
from site_hooks.reading.linking import link_pages, read_span
from site_hooks.reading.model import Found, Page, Reading, Span
from site_hooks.reading.page import read_page

__all__ = ["Fault", "Found", "Page", "Reading", "Span", "link_pages", "read_page", "read_span"]
