"""The comments that an author may put in a page: `roll:` overrides a reading, and `play:` places a walkthrough."""

from lxml.html import HtmlElement

from pyengine.data import Walkthrough
from site_hooks.reading.cues import Section
from site_hooks.reading.elements import line_of, text_of
from site_hooks.reading.grids import whole
from site_hooks.reading.model import Page, Problem
from site_hooks.reading.names import Names
from site_hooks.reading.sentences import add_sentence
from site_hooks.reading.stamps import MARK
from site_hooks.reading.typed import has_rows, starts_in_sentence


class Markers:
    def __init__(self, page: Page, names: Names) -> None:
        self.page, self.names = page, names
        self.overrides: dict[HtmlElement, str] = {}
        self.steps: set[HtmlElement] = set()
        """Lists that are played, and sentences. They are never read as tables."""

    def read(self, marker: HtmlElement, section: Section) -> None:
        kind, _, value = (part.strip() for part in marker.get(MARK, "").partition(":"))
        below = next_block(marker)
        if (kind, value) == ("roll", "text"):
            self.add_sentence(marker, section)
        elif kind != "roll" and value != "steps":
            self.add_walkthrough(marker, value, section)
        elif kind != "roll" and below is not None and below.tag == "ol":
            self.add_steps(self.add_walkthrough(marker, self.names.new_id(section, "steps"), section), below)
        elif kind == "roll" and below is not None and (may_roll(below) or starts_in_sentence(below)):
            self.overrides[below] = value
            marker.drop_tree()
        else:
            cause = "roll marker has no table or list" if kind == "roll" else "marker has no numbered list"
            self.page.report(Problem(line_of(marker), f"this {cause} below it", "move it, or remove it"))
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

    def add_walkthrough(self, marker: HtmlElement, name: str, section: Section) -> Walkthrough:
        url = self.page.url_of(section.slug)
        walkthrough = Walkthrough(name=name, title=section.title, file=self.page.file, line=line_of(marker), url=url)
        self.page.markers.append((marker, walkthrough))
        return walkthrough

    def add_steps(self, walkthrough: Walkthrough, element: HtmlElement) -> None:
        items = list(element.iterchildren("li"))
        for number, item in enumerate(items, 1):
            item.set("id", item.get("id") or self.names.new_anchor(f"step-{number}"))
        self.page.steps.append((walkthrough, list(map(whole, items))))
        self.steps.add(element)


def next_block(marker: HtmlElement) -> HtmlElement | None:
    """What a marker stands above. A caption may come between."""
    below = (element for element in marker.itersiblings("*") if not element.get(MARK))
    first = next(below, None)
    if first is None or first.tag != "p" or has_rows(first):
        return first
    second = next(below, None)
    return first if starts_in_sentence(first) and not (second is not None and may_roll(second)) else second


def may_roll(block: HtmlElement) -> bool:
    return block.tag in ("table", "ol", "ul", "div") or has_rows(block)
