"""Reads the tables and walkthroughs of a site that another generator built."""

import re
from collections.abc import Collection
from pathlib import Path

from pyengine.data import BookData
from pyengine.errors import BookError
from site_hooks.enhancing.runtime import RULEBOOKS
from site_hooks.faults import Fault
from site_hooks.reading.book import read_pages
from site_hooks.reading.elements import parse
from site_hooks.reading.model import Reading
from site_hooks.reading.stamps import MARK
from site_hooks.rendering.generated.comments import shown_comment
from site_hooks.rendering.generated.pages import GeneratedPage, split_site
from site_hooks.sources.built_site import original_pages, read_record

SYSTEM = re.compile(rf'{MARK}="play: *([\w-]+)[^"]*"')
OMITTED = (
    "Hugo left out some HTML, which may have been a table or a roll: or play: comment",
    "to keep it, set markup.goldmark.renderer.unsafe to true",
)


def check_comments(site: Path, pages: dict[str, str]) -> None:
    """The comment itself is not quoted, since a workflow's log may be public."""
    if shown := [path for path, html in pages.items() if "%%" in html and shown_comment(parse(html))]:
        more = f", and so do {len(shown) - 1} more" * (len(shown) > 1)
        remedy = "your generator does not hide those, so take it out of the source and build again"
        raise BookError(f"{site / shown[0]}: this page shows a %% comment %%{more}; {remedy}")


def read_site(site: Path) -> tuple[Reading, BookData]:
    """An enhanced site's tables and walkthroughs. None of its code is run."""
    record = read_record(site)
    pages = split_site(site, original_pages(site, record), record.content).pages
    for page in pages:
        page.html = SYSTEM.sub(lambda found: "" if found[1] in record.own_systems else found[0], page.html)
    return read_generated(pages, [])


def read_generated(pages: list[GeneratedPage], systems: list[str]) -> tuple[Reading, BookData]:
    named = {name for page in pages for name in SYSTEM.findall(page.html)}
    reading, data = read_pages(pages, [], Path(), [*systems, *shipped_systems(named)])
    paths = {page.file: page.path for page in pages}
    reading.faults = [fault._replace(file=paths.get(fault.file, fault.file)) for fault in reading.faults]
    reading.faults += [Fault(page.path, 1, *OMITTED, note=True) for page in pages if "raw HTML omitted" in page.html]
    for table in reading.tables:
        table["file"] = paths[table["file"]]
    return reading, data


def shipped_systems(names: Collection[str]) -> list[str]:
    """The modules of those among the five rulebooks' systems."""
    modules = re.findall(r"pyengine\.systems\.\w+", (RULEBOOKS / "mkdocs.yml").read_text("utf-8"))
    return [module for module in modules if module.rpartition(".")[2].replace("_", "-") in names]
