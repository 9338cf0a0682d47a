"""Ids and titles for what a page holds. Saves and links keep an id, so it follows the heading, not the position."""

from collections import Counter
from posixpath import basename

from site_hooks.reading.cues import Cues, Section
from site_hooks.reading.keys import read_key
from site_hooks.reading.mentions import names_a_roll
from site_hooks.reading.model import Page


class Names:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.uses = Counter[str]()

    @property
    def page_title(self) -> str:
        return basename(self.page.path)

    def title(self, cues: Cues, headers: list[str], own_first: bool) -> str:
        """The heading's, unless another table has taken that and this one has a name of its own."""
        section, own = cues.section, cues.caption or (headers[0] if len(headers) == 1 else "")
        if section.title and not (own and (own_first or self.uses[section.slug])):
            return section.title
        results = {header for header in headers if header.strip("#") and not (read_key(header) or names_a_roll(header))}
        return own or (results.pop() if len(results) == 1 else self.page_title)

    def label(self, caption: str, headers: list[str]) -> str:
        """What the id of a table with no heading is made from."""
        return caption or next(filter(None, reversed(headers)), self.page_title)

    def new_id(self, section: Section, fallback: str) -> str:
        """The nearest heading's slug, numbered from the second use on."""
        name = section.slug or fallback
        self.uses[name] += 1
        while self.uses[name] > 1 and f"{name}-{self.uses[name]}" in self.page.anchors:
            self.uses[name] += 1
        if self.uses[name] > 1 or not section.slug:
            name = self.new_anchor(name if self.uses[name] == 1 else f"{name}-{self.uses[name]}")
        return f"{self.page.path}#{name}"

    def aside_id(self, slug: str, suffix: str) -> str:
        """For rows within a sentence, which are counted apart from the tables."""
        return f"{self.page.path}#{self.new_anchor(f'{slug}-{suffix}'.lstrip('-'))}"

    def new_anchor(self, name: str) -> str:
        name = unique(name, self.page.anchors)
        self.page.anchors.add(name)
        return name


def unique(name: str, taken: set[str]) -> str:
    free, count = name, 1
    while free in taken:
        count += 1
        free = f"{name}-{count}"
    return free
