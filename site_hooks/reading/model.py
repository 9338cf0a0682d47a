"""What reading a book gives."""

from dataclasses import dataclass, field
from functools import cached_property
from posixpath import splitext
from typing import Any, NamedTuple

from lxml.html import HtmlElement

from pyengine.data import DicePart, Table, TablePart, Walkthrough
from site_hooks.faults import Fault
from site_hooks.reading.candidates import Candidate
from site_hooks.reading.cues import PageWords
from site_hooks.reading.evidence import Option
from site_hooks.reading.grids import Grid


class Problem(NamedTuple):
    """A fault that does not yet know its file."""

    line: int
    cause: str
    remedy: str
    note: bool = False


@dataclass
class Found:
    """A table or a list, and where it stands in its page."""

    element: HtmlElement
    table: Table
    lit: list[list[list[HtmlElement]]]
    """For each roller and each of its rows, the elements to light."""
    grid: Grid
    candidates: list[Candidate]
    """What each roller was read from."""
    embedded: bool = False
    """A copy of a table that stands elsewhere, whose `table` it shares."""
    source: str = ""
    """The note that it is embedded from."""


class Span(NamedTuple):
    """A Dice Roller `dice:` span."""

    element: HtmlElement
    part: DicePart | TablePart


@dataclass
class Page:
    file: str
    url: str
    root: HtmlElement
    """A `div` around the page's content."""
    tables: list[Found] = field(default_factory=list)
    spans: list[Span] = field(default_factory=list)
    markers: list[tuple[HtmlElement, Walkthrough]] = field(default_factory=list)
    """Each `play:` marker as an empty `div`. A list of steps is its next sibling."""
    headings: dict[str, str] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)
    targets: dict[str, Found] = field(default_factory=dict)
    """Tables by what a reference may call them: a heading's slug, a block id, or "" for the page itself."""
    anchors: set[str] = field(default_factory=set)
    codes: list[tuple[HtmlElement, int]] = field(default_factory=list)
    """The `dice:` spans with their lines, until every page is read."""
    unlinked: dict[HtmlElement, str] = field(default_factory=dict)
    """Links that were taken out as dead, and where they led."""
    procedures: list[Any] = field(default_factory=list)
    """What `markers` found of trackers, sheets and steps, until every page is read."""
    groups: list[tuple[HtmlElement, list[Found]]] = field(default_factory=list)
    """Headings, each with tables under it that belong in one roll."""
    weighed: list[Option] = field(default_factory=list)
    """Every reading of every table and list, with its evidence."""
    sentences: list[tuple[HtmlElement, str, str, str]] = field(default_factory=list)
    """Each block under `roll: text`, with its id, title and anchor."""

    @cached_property
    def words(self) -> PageWords:
        return PageWords(self.root, self.path)

    @property
    def language(self) -> str:
        """English, where it is not known."""
        return next(iter(self.words.vocabulary.codes), "en")

    @cached_property
    def path(self) -> str:
        """What its ids start with."""
        return splitext(self.file)[0]

    def url_of(self, anchor: str) -> str:
        return f"{self.url}#{anchor}" if anchor else self.url

    def report(self, *problems: Problem) -> None:
        self.faults += [Fault(self.file, *problem) for problem in problems]


@dataclass
class Reading:
    pages: dict[str, Page]
    tables: list[Table]
    walkthroughs: list[Walkthrough]
    headings: dict[str, str]
    """The url of each heading, by an id like a table's."""
    faults: list[Fault]
