"""What `play:` markers point at. It is noted while a page is read, and compiled once all pages are."""

from dataclasses import dataclass, field

from lxml.html import HtmlElement

from pyengine.data import Part, RollerRow, Walkthrough
from pyengine.procedures.program import Mechanic


@dataclass
class MarkedSteps:
    element: HtmlElement
    game: str
    id: str
    walkthrough: Walkthrough
    lines: dict[HtmlElement, int]
    """Of its items and code spans. The page loses its line numbers once it has been read."""


@dataclass
class MarkedFields:
    """A table of trackers, or a sheet."""

    element: HtmlElement
    game: str
    on_sheet: bool
    lines: dict[HtmlElement, int]
    """Of its rows."""
    names: dict[HtmlElement, str] = field(default_factory=dict)
    """What each row declares, once it is compiled."""


@dataclass
class MechanicSpan:
    """A code span that the page will show as words."""

    element: HtmlElement
    mechanic: Mechanic


@dataclass
class EffectRow:
    """A row whose text holds mechanics, and so depends on the book's language."""

    row: RollerRow
    pieces: list[Part | Mechanic]
