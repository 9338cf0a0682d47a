"""Step 6: what in a result is rolled in turn? Dice, links to tables, names of tables, spans and "roll again"."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from lxml.html import HtmlElement

from pyengine.data import DicePart, Outcome, Part, TablePart
from pyengine.dice import find_dice
from pyengine.errors import RollbookError
from site_hooks.faults import Fault
from site_hooks.reading import words
from site_hooks.reading.elements import quote, text_of
from site_hooks.reading.grids import Cell
from site_hooks.reading.inline import items_after
from site_hooks.reading.model import Found, Page
from site_hooks.reading.patterns import pattern
from site_hooks.reading.references import Index
from site_hooks.reading.spans import SPAN

TIMES = rf"(?P<word>{'|'.join(words.TIMES.values())})|(?P<count>\d{{1,2}}|\d?d\d{{1,2}}(?:\+\d)?) (?:more )?times"
ORDER = rf"\b(?:{words.ROLL_VERB})"
HERE = rf"(?:{words.ON}) (?:{words.THIS_TABLE})"
AGAIN = pattern(
    rf"(?:^|(?<=[.:;,(!—–] )|(?<=\()|(?<=\band )|(?<=\bthen ))(?:{ORDER} (?:again |{HERE} )?(?:{TIMES})|re-?roll)"
    rf"(?: {HERE})?"
    r"(?= ?(?:$|[.,;:!()+&])| (?:and (?:combine|apply|use both|add)|ignor))",
    re.IGNORECASE,
)
# What may stand just before the name of a table: "roll twice on the", "roll 2d6 on".
ROLL_ON = pattern(rf"{ORDER} (?:(?:{TIMES}) |(?:a )?(?P<dice>\d?d\d+\S*) )?(?:{words.ON}) (?:the )?", re.IGNORECASE)
IGNORING = pattern(r"\b(?:ignor|re-?roll)\w* (?:this|further|any|\d)", re.IGNORECASE)
DISTINCT = pattern(r"\b(?:ignor\w*|re-?roll\w*|no) (?:any )?(?:duplicates|repeats)", re.IGNORECASE)
TEMPLATE = pattern(r"\[([^\[\]]{1,40})\]")
OUTSIDE = pattern(r"[a-z][a-z0-9+.-]*:|//|[^#?]*\.(?!md\b|html\b)\w{2,4}(?:$|[#?])", re.IGNORECASE)
WORTH_READING = pattern(rf"\d|%|\[|dF|{ORDER}", re.IGNORECASE)


class Mention(NamedTuple):
    start: int
    end: int
    parts: list[Part]


def is_worth_reading(text: str, cells: list[Cell]) -> bool:
    """Most results are a few plain words."""
    return any(len(cell.element) for cell in cells) or bool(WORTH_READING.search(text))


class Results:
    """Reads the results of one page."""

    def __init__(self, page: Page, index: Index) -> None:
        self.page, self.index = page, index
        self.dead: list[Fault] = []

    @cached_property
    def by_name(self) -> dict[str, str]:
        """The page's rollers, by their titles and columns. A name that two share means neither."""
        names: dict[str, set[str]] = {}
        for found in self.page.tables:
            rollers = [roller for roller in found.table["rollers"] if not roller.get("random_row")]
            for roller in rollers:
                title = roller["column"] if len(rollers) > 1 else found.table["title"]
                name = re.sub(r" ?\(.*\)$| table$", "", (title or "").casefold())
                names.setdefault(name, set()).add(roller["id"])
        return {name: ids.pop() for name, ids in names.items() if len(ids) == 1 and name}

    def parts(self, cell: Cell, roller: str | None, inner: bool = False) -> list[Part]:
        """The cell's text in pieces. Of two mentions that overlap, the first found wins."""
        text = cell.text
        mentions: list[Mention] = []
        taken: set[int] = set()
        named = find_dice(text)
        dice = (Mention(start, end, [DicePart(dice=d, text=text[start:end])]) for start, end, d in named)
        within = self.tables_within(cell, [] if inner else named, roller)
        for mention in (*within, *self.marked_up(cell), *self.named(text, roller), *again(text, roller), *dice):
            if taken.isdisjoint(covered := range(mention.start, mention.end)):
                taken.update(covered)
                mentions.append(mention)
        parts: list[Part] = []
        done = 0
        for start, end, found in sorted(mentions, key=lambda mention: mention.start):
            parts += [text[done:start], *found]
            done = end
        return [part for part in (*parts, text[done:]) if part]

    def tables_within(self, cell: Cell, named: list[tuple[int, int, str]], roller: str | None) -> Iterator[Mention]:
        text = cell.text
        for start, after, dice in named:
            if not (items := items_after(text, after, dice)):
                continue
            end = items[-1].end
            end += text.count("(", after, end) > text.count(")", after, end) and text[end : end + 1] == ")"
            outcomes = [
                Outcome(min=low, max=high, parts=self.parts(cell.saying(text[first:last]), roller, inner=True))
                for low, high, first, last in items
            ]
            yield Mention(start, end, [DicePart(dice=dice, text=text[start:end], outcomes=outcomes)])

    def marked_up(self, cell: Cell) -> Iterator[Mention]:
        done = 0
        for element in cell.element.iter("a", "code", "span"):
            if element.tag == "span" and element not in self.page.unlinked:
                continue
            label = text_of(element)
            start = cell.text.find(label, done)
            if start < 0 or not label:
                continue
            end = done = start + len(label)
            if element.tag != "code":
                if roller := self.linked(element, label, cell):
                    yield ordered(cell.text, start, end, roller)
            elif SPAN.match(label):
                try:
                    yield Mention(start, end, [self.index.span(label, self.page)])
                except RollbookError:  # Reported once, with the page's other spans.
                    yield Mention(start, end, [label])

    def linked(self, link: HtmlElement, label: str, cell: Cell) -> str | None:
        """The roller that a link leads to."""
        href = link.get("href") or self.page.unlinked.get(link)
        if not href or OUTSIDE.match(href) or re.fullmatch(r"#step-\d+", href):
            return None
        page, anchor = (None, "") if link in self.page.unlinked else self.index.follow(href, self.page)
        if page and anchor in page.targets:
            return sole_roller(page.targets[anchor])
        if page and (not anchor or anchor in page.anchors):
            return None
        # A path with no .md may be another tool's address for a table, or a page served beside the book.
        if not page and "/" in href and ".md" not in href:
            return self.by_name.get(re.sub(r"^\W+", "", label).casefold()) if label == cell.text else None
        cause = f"dead reference: the link {quote(label)} leads to {href}, which is not in the book"
        self.dead.append(Fault(self.page.file, cell.line, cause, "point it at a heading that exists"))
        return None

    def named(self, text: str, own: str | None) -> Iterator[Mention]:
        """ "Roll on the Relic table" and "The [Colour] [Beast]", where the page has tables of those names."""
        for order in ROLL_ON.finditer(text):
            ends = [word.end() + order.end() for word in re.finditer(r"\w+", text[order.end() : order.end() + 50])]
            for end in reversed(ends):
                if (roller := self.by_name.get(text[order.end() : end].casefold())) and is_certain(text, order.start()):
                    yield ordered(text, order.end(), end, roller)
                    break
        for hole in TEMPLATE.finditer(text):
            if (roller := self.by_name.get(hole[1].casefold())) and roller != own:
                yield Mention(*hole.span(), [TablePart(roller=roller, text="")])
        if (roller := self.by_name.get(text.casefold().rstrip("."))) and roller != own and "table" in text.casefold():
            yield Mention(0, len(text), [TablePart(roller=roller, text=text)])


def sole_roller(found: Found) -> str | None:
    """A link rolls a table only if that leaves no column to choose."""
    first, *others = found.table["rollers"]
    return None if first.get("random_row") or (others and first["column"]) else first["id"]


def ordered(text: str, start: int, end: int, roller: str) -> Mention:
    """A table's name, with whatever the words just before it say about the roll."""
    part = TablePart(roller=roller, text=text[start:end])
    orders = ROLL_ON.finditer(text, max(0, start - 60), start)
    if not (order := next((order for order in orders if order.end() == start), None)):
        return Mention(start, end, [part])
    if order["dice"] and (dice := find_dice(order["dice"])):
        part["dice"] = dice[0][2]
    return Mention(order.start(), end, [order[0], counted(part, order, text[end:])])


def again(text: str, roller: str | None) -> Iterator[Mention]:
    for order in AGAIN.finditer(text) if roller else ():
        if roller and is_certain(text, order.start()):
            part = counted(TablePart(roller=roller, text=order[0]), order, text[order.end() :])
            if IGNORING.search(text, order.end()) and "distinct" not in part:
                part["ignoring"] = True
            yield Mention(*order.span(), [part])
            return


def counted(part: TablePart, order: re.Match[str], rest: str) -> TablePart:
    spelled = (count for count, wording in words.TIMES.items() if re.fullmatch(wording, order["word"] or "", re.I))
    if (count := order["count"] or next(spelled, "1")) != "1":
        part["count"] = count
        if DISTINCT.search(rest):
            part["distinct"] = True
    return part


def is_certain(text: str, start: int) -> bool:
    """ "If it rains, roll again" is for the players to decide."""
    return not words.IF.search(re.split(r"[.!?] ", text[max(0, start - 200) : start])[-1])
