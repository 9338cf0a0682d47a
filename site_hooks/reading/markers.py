"""The comments that an author may put in a page: `roll:` overrides a reading, and `play:` places a walkthrough."""

from lxml.html import HtmlElement

from pyengine.data import Walkthrough
from site_hooks.reading.cues import Section
from site_hooks.reading.elements import HEADINGS, line_of, text_of
from site_hooks.reading.keys import LEADING
from site_hooks.reading.model import Page, Problem
from site_hooks.reading.names import Names
from site_hooks.reading.outcomes import outcome_starts
from site_hooks.reading.pasted import pasted_grid
from site_hooks.reading.procedures.marking import is_procedure_marker, read_marker
from site_hooks.reading.sentences import add_sentence
from site_hooks.reading.stamps import MARK
from site_hooks.reading.typed import counted_paragraphs, has_rows, starts_in_sentence


class Markers:
    def __init__(self, page: Page, names: Names) -> None:
        self.page, self.names = page, names
        self.overrides: dict[HtmlElement, str] = {}
        self.over_prose: dict[HtmlElement, str] = {}
        """Comments above a paragraph with no numbered rows. It may yet turn out to hold bare lines."""
        self.unused: dict[HtmlElement, Problem] = {}
        self.steps: set[HtmlElement] = set()
        """Lists that are played, trackers and sentences. They are never read as tables."""

    def read(self, marker: HtmlElement, section: Section) -> None:
        kind, _, value = (part.strip() for part in marker.get(MARK, "").partition(":"))
        if (kind, value) == ("roll", "text"):
            self.add_sentence(marker, section)
        elif kind == "roll":
            self.override(marker, value)
        elif is_procedure_marker(value):
            self.steps.update(read_marker(self.page, self.names, marker, value, section))
        else:
            url, line = self.page.url_of(section.slug), line_of(marker)
            walkthrough = Walkthrough(name=value, title=section.title, file=self.page.file, line=line, url=url)
            self.page.markers.append((marker, walkthrough))

    def override(self, marker: HtmlElement, value: str) -> None:
        below = next_block(marker)
        if below is not None and (may_roll(below) or has_asides(below)):
            self.overrides[below] = value
        else:
            cause = "this roll marker has no table or list below it"
            block = next(marker.itersiblings("*"), marker)
            self.over_prose[block] = value
            self.unused[block] = Problem(line_of(marker), cause, "move it, or remove it")
        marker.drop_tree()

    def add_sentence(self, marker: HtmlElement, section: Section) -> None:
        block = next(marker.itersiblings("*"), None)
        if block is not None and block.tag in ("p", "blockquote", "ul", "ol") and text_of(block):
            self.page.sentences.append((block, self.names.new_id(section, "text"), section.title, section.slug))
            add_sentence(self.page, *self.page.sentences[-1])
            self.steps.update(block.iter())
        else:
            self.page.report(Problem(line_of(marker), "this marker has no sentence below it", "move it, or remove it"))
        marker.drop_tree()


def next_block(marker: HtmlElement) -> HtmlElement | None:
    """What a marker stands above. A caption may come between."""
    below = (element for element in marker.itersiblings("*") if not element.get(MARK))
    first = next(below, None)
    if first is None or first.tag != "p" or has_rows(first) or pasted_grid(first) or counted_paragraphs(first)[2:]:
        return first
    second = next(below, None)
    return first if has_asides(first) and not (second is not None and may_roll(second)) else second


def has_asides(block: HtmlElement) -> bool:
    return bool(starts_in_sentence(block) or outcome_starts(block))


def may_roll(block: HtmlElement) -> bool:
    return block.tag in ("table", "ol", "ul", "div") or starts_rows(block)


def starts_rows(block: HtmlElement) -> bool:
    """A paragraph or a heading that a comment may stand above, since it holds rows or is the first of several."""
    if block.tag not in ("p", *HEADINGS):
        return False
    return bool(LEADING.match(text_of(block)) or has_rows(block) or pasted_grid(block))
