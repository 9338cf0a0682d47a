"""Reads a whole book's rendered pages, whichever generator made them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from pyengine.data import BookData
from site_hooks.faults import Fault
from site_hooks.reading.linking import link_pages
from site_hooks.reading.model import Reading
from site_hooks.reading.page import read_page
from site_hooks.reading.walkthroughs import bind


class Rendered(Protocol):
    file: str
    url: str
    html: str


def read_pages(
    pages: Sequence[Rendered], faults: list[Fault], folder: Path, systems: Sequence[str] = (), games: Sequence[str] = ()
) -> tuple[Reading, BookData]:
    reading = link_pages([read_page(page.html, page.file, page.url) for page in pages])
    reading.faults += faults
    return reading, bind(reading, list(systems), folder, list(games))
