"""Enters a page's tables under their ids and titles, and notes what links may call them."""

from typing import NamedTuple

from lxml.html import HtmlElement

from site_hooks.reading.cues import Cues
from site_hooks.reading.elements import quote, slug, text_of
from site_hooks.reading.evidence import HINTS, SURE, Evidence, Option
from site_hooks.reading.grids import Grid
from site_hooks.reading.groups import Member, find_groups
from site_hooks.reading.keys import LOOSELY
from site_hooks.reading.lookups import is_lookup
from site_hooks.reading.mentions import TITLED
from site_hooks.reading.model import Found, Page, Problem
from site_hooks.reading.names import Names
from site_hooks.reading.overrides import fixed_id
from site_hooks.reading.rollers import Decision
from site_hooks.reading.stamps import EMBED
from site_hooks.reading.tables import add_decided

SLIGHT = {Evidence.CALLED_TABLE, Evidence.STEPS, Evidence.STAGES, Evidence.CHORES, Evidence.SHARES}


class Listing(NamedTuple):
    element: HtmlElement
    grid: Grid
    decision: Decision
    cues: Cues
    title: str
    id: str | None
    """None if it is named late."""
    block_id: str = ""
    aside: bool = False


class Catalogue:
    """Pins and links keep ids. So what is less plainly a table is named late, and never takes the id of one that is."""

    def __init__(self, page: Page, names: Names) -> None:
        self.page, self.names = page, names
        self.listings: list[Listing] = []
        self.last: set[HtmlElement] = set()
        """What Markdown itself makes no block of. It is the least plainly a table, so it is named last of all."""

    def add(
        self, element: HtmlElement, grid: Grid, decision: Decision, cues: Cues, late: bool = False, block_id: str = ""
    ) -> None:
        self.page.weighed += decision.options
        if not source_of(element):
            self.page.report(*decision.problems)
        late |= element in self.last
        if grid.kind != "table" and not cues.has_block_id:
            if not decision.rolled:
                return
            late = (
                late or not decision.sure or is_slight(decision.chosen[0], cues) or is_loose(decision.chosen[0], grid)
            )
        headers = [cell.text for cell in grid.head]
        title = self.names.title(cues, headers, own_first=late or cues.in_item)
        fallback = element.get("id", "").lstrip("^") or slug(self.names.label(cues.bold_line, headers)) or "table"
        name = None if late else self.names.new_id(cues.section, fallback)
        self.listings.append(Listing(element, grid, decision, cues, title, name, block_id))

    def add_aside(self, element: HtmlElement, grid: Grid, decision: Decision, cues: Cues, suffix: str) -> None:
        self.page.weighed += decision.options
        name, title = self.names.aside_id(cues.section.slug, suffix), cues.section.title or self.names.page_title
        self.listings.append(Listing(element, grid, decision, cues, title, name, aside=True))

    def finish(self) -> None:
        fixed = [fixed_id(listing.cues.marker, self.page.path) for listing in self.listings]
        taken = set(filter(None, fixed))
        names: dict[int, str] = {}
        entered: set[str] = set()
        for index, listing in sorted(enumerate(self.listings), key=lambda each: each[1].element in self.last):
            if (own := fixed[index]) in entered:
                self.page.report(Problem(listing.grid.line, f"two tables have the id {quote(own)}", "change one"))
                own = None
            name = own or listing.id
            while not name or (name in taken and not own):
                name = self.late_id(listing)
            entered.add(name)
            names[index] = name
        members: list[Member] = []
        for index, listing in enumerate(self.listings):
            found = self.enter(listing, names[index])
            members += [] if listing.aside else [(found, listing.decision, listing.cues)]
        self.page.groups = find_groups(members)

    def late_id(self, listing: Listing) -> str:
        section = listing.cues.section
        if listing.title != section.title and (name := slug(listing.title)):
            return f"{self.page.path}#{self.names.new_anchor(name)}"
        return self.names.new_id(section, "table")

    def enter(self, listing: Listing, name: str) -> Found:
        element, grid, decision, cues = listing[:4]
        found = add_decided(
            self.page, element, grid, decision, name=name, title=listing.title, anchor=cues.section.slug
        )
        found.source = source_of(element)
        if not decision.rolled and is_lookup(grid, cues):
            found.table["lookup"] = True
        if listing.aside:
            return found
        targets = self.page.targets
        targets.update(dict.fromkeys(filter(None, (element.get("id"), listing.block_id)), found))
        for anchor in [cues.section.slug] * bool(cues.section.slug) + [""] * (cues.section.level <= 1):
            if decision.sure:
                targets.setdefault(anchor, found)
        return found


def is_slight(option: Option, cues: Cues) -> bool:
    """A list that is sure by hints, by a word in its title or in spite of one, from afar, or by unknown words."""
    afar = Evidence.FURTHER_UP in option.evidence and not option.candidate.banded
    unread = option.source and not (
        cues.words.codes or cues.words.roll.search(option.source) or TITLED.search(option.source)
    )
    hinted = option.score - sum(piece.weight for piece in option.evidence if piece in HINTS) < SURE
    return bool(
        hinted or afar or (unread and Evidence.INSTRUCTION in option.evidence) or not SLIGHT.isdisjoint(option.evidence)
    )


def is_loose(option: Option, grid: Grid) -> bool:
    """A list whose numbers are oddly written, are left for the dice to give, or are counted on past them."""
    if not option.candidate.numbered:
        return not option.dice[0].startswith("1d")
    if not option.candidate.keyed:
        return Evidence.MODIFIED_FIT in option.evidence
    return grid.bracketed or any(
        not key.key or LOOSELY.match(text_of(key.element)) for key, _ in grid.body if key.text[:1].isdecimal()
    )


def source_of(element: HtmlElement) -> str:
    """The note that it is embedded from, if any."""
    return next(filter(None, (above.get(EMBED) for above in (element, *element.iterancestors()))), "")
