"""Copies an embedded note, section or block into the page that embeds it."""

import posixpath
import re
from collections import deque
from collections.abc import Iterator, Mapping
from copy import deepcopy
from itertools import takewhile
from urllib.parse import urljoin

from lxml.html import Element, HtmlElement

from site_hooks.faults import Fault
from site_hooks.reading.elements import HEADINGS, line_of
from site_hooks.reading.stamps import EMBED, LINE
from site_hooks.rendering.markdown.targets import Rendered, relative_url

MAX_EMBEDS = 500
"""Embeds in one page, nested ones included: a few notes that each embed the next twice would have no end."""
MAX_DEPTH = 20
NESTED_PER_BOOK, NESTED_PER_EMBED = 500, 4
"""Embeds within embeds, for a book and for each embed written in it. Notes that embed one another would multiply."""
PENDING = "data-rb-pending"
PENDING_LINKS = f".//*[@{PENDING}]"
OWN_NOTE = re.compile(r"\[\[(?=[#^])")

Place = tuple[str, str]
"""A file, and an id in it or "" for all of it."""


class Embeds:
    """Every copy is taken from a page as it was written, so the order of the pages does not matter."""

    def __init__(self, pages: Mapping[str, Rendered]) -> None:
        self.pages = pages
        self.places: list[Place] = []
        self.faults: list[Fault] = []

    def add(self, link: HtmlElement, file: str, anchor: str) -> None:
        """The mark is an attribute, so that it is copied along with the link."""
        link.set(PENDING, str(len(self.places)))
        self.places.append((file, anchor))

    def fill(self, pages: list[Rendered]) -> list[Fault]:
        """Pages take turns at the embeds within embeds, shallowest first, until the book's allowance is spent."""
        copies = [(page, deepcopy(page.root)) for page in pages if page.root.find(PENDING_LINKS) is not None]
        self.nested_left = NESTED_PER_BOOK + NESTED_PER_EMBED * len(self.places)
        turns = deque(self.fill_page(root, page) for page, root in copies)
        while turns:
            if next(turns[0], False):
                turns.rotate(-1)
            else:
                turns.popleft()
        for page, root in copies:
            page.root = root
        faults, self.faults = self.faults, []
        return list(dict.fromkeys(faults))

    def fill_page(self, root: HtmlElement, page: Rendered) -> Iterator[bool]:
        """Pauses after each embed within an embed."""
        left = MAX_EMBEDS
        waiting = deque((link, [(page.file, "")]) for link in root.findall(PENDING_LINKS))
        while waiting:
            link, within = waiting.popleft()
            file, anchor = place = self.places[int(link.attrib.pop(PENDING))]
            nested = len(within) > 1
            if place in within:
                self.faults.append(page.note(link, f'"{file}" is embedded in itself', "it is shown as a link"))
            elif not left or len(within) > MAX_DEPTH:
                cause = f"the limit is {MAX_EMBEDS} embeds in a page, {MAX_DEPTH} deep"
                self.faults.append(page.note(link, cause, "the rest are shown as links"))
            elif nested and not self.nested_left:
                cause = f"the limit on nested embeds is {NESTED_PER_BOOK}, and {NESTED_PER_EMBED} more for each embed"
                self.faults.append(page.note(link, cause, "the rest are shown as links"))
            elif (blocks := blocks_at(self.pages[file], anchor)) is None:
                self.faults.append(page.note(link, f'"{file}" has no "{anchor}" to embed', "correct the name"))
            else:
                left -= 1
                box = copy_for(page, blocks, self.pages[file], line_of(link))
                waiting += ((inner, [*within, place]) for inner in box.findall(PENDING_LINKS))
                put_in_place(box, link)
                if nested:
                    self.nested_left -= 1
                    yield True


def blocks_at(page: Rendered, anchor: str) -> list[HtmlElement] | None:
    if not anchor:
        return list(page.root)
    start = page.ids.get(anchor)
    if start is None:
        return None
    if start.tag in HEADINGS:
        ends = HEADINGS[: HEADINGS.index(start.tag) + 1]
        return [start, *takewhile(lambda block: block.tag not in ends, start.itersiblings())]
    return [start]


def copy_for(page: Rendered, blocks: list[HtmlElement], source: Rendered, line: int) -> HtmlElement:
    box = Element("div", {"class": "rb-embed", EMBED: source.file, LINE: str(line)})
    box.extend(deepcopy(block) for block in blocks)
    if len(box):
        box[-1].tail = None
    for element in box.iter("*"):
        element.attrib.pop("id", "")
        if LINE in element.attrib:
            element.set(LINE, str(line))
        for name in ("href", "src"):
            if (link := element.get(name)) and not re.match(r"[\w+.-]+:|/", link):
                url, mark, anchor = urljoin(f"/{source.url}", link).partition("#")
                element.set(name, relative_url(url.lstrip("/"), page.url) + mark + anchor)
        if element.tag == "code" and (element.text or "").startswith("dice"):
            element.text = OWN_NOTE.sub(lambda _: f"[[{posixpath.splitext(source.file)[0]}", element.text or "")
    return box


def put_in_place(box: HtmlElement, link: HtmlElement) -> None:
    """A paragraph cannot hold blocks, so one with an embed in it becomes a `div`."""
    for paragraph in link.iterancestors("p"):
        paragraph.tag = "div"
    link.addprevious(box)
    link.drop_tree()
