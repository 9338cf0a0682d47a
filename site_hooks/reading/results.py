"""What in a result is rolled in turn? Dice, links to tables, names of tables, spans and "roll again"."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from lxml.html import HtmlElement

from pyengine.data import DicePart, Outcome, Part, TablePart, is_sure
from pyengine.dice import find_dice
from pyengine.errors import RollbookError
from pyengine.tables.grammar import ARTICLE
from site_hooks.faults import Fault
from site_hooks.reading import result_words as words
from site_hooks.reading.dice_in_results import dice_parts
from site_hooks.reading.elements import quote, text_of
from site_hooks.reading.grids import Cell
from site_hooks.reading.inline import items_after
from site_hooks.reading.model import Found, Page
from site_hooks.reading.references import Index
from site_hooks.reading.spans import SPAN
from site_hooks.reading.titles import main_rollers

TIMES = rf"(?P<word>{'|'.join(words.TIMES.values())})|(?P<count>\d{{1,2}}|\d?d\d{{1,2}}(?:\+\d)?) (?:more )?times"
ORDER = rf"\b(?:{words.ROLL_VERB})"
HERE = rf"(?:{words.ON}) (?:{words.THIS_TABLE})"
AGAIN = re.compile(
    rf"(?:^|(?<=[.:;,(!—–] )|(?<=\()|(?<=\band )|(?<=\bthen ))(?:{ORDER} (?:again |{HERE} )?(?:{TIMES})|re-?roll)"
    rf"(?: {HERE})?"
    r"(?= ?(?:$|[.,;:!()+&])| (?:and (?:combine|apply|use both|add)|ignor))",
    re.IGNORECASE,
)
# What may stand just before the name of a table: "roll twice on the", "roll 2d6 on".
ROLL_ON = re.compile(rf"{ORDER} (?:(?:{TIMES}) |(?:a )?(?P<dice>\d?d\d+\S*) )?(?:{words.ON}) (?:the )?", re.IGNORECASE)
IGNORING = re.compile(r"\b(?:ignor|re-?roll)\w* (?:this|further|any|\d)", re.IGNORECASE)
DISTINCT = re.compile(r"\b(?:ignor\w*|re-?roll\w*|no) (?:any )?(?:duplicates|repeats)", re.IGNORECASE)
TEMPLATE = re.compile(r"\[([^\[\]]{1,40})\]")
OUTSIDE = re.compile(r"[a-z][a-z0-9+.-]*:|//|[^#?]*\.(?!md\b|html\b)\w{2,4}(?:$|[#?])", re.IGNORECASE)
WORTH_READING = re.compile(rf"\d|%|\[|dF|{ORDER}", re.IGNORECASE)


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
        self.page, self.index, self.titles = page, index, index.titles
        self.dead: list[Fault] = []

    def rollers_named(self, name: str) -> list[str]:
        """What `[name]` rolls. Several are columns, or namesakes, to choose from."""
        return self.titles.rollers(name, self.page)

    def rollers_linked(self, link: HtmlElement) -> list[str]:
        """What a link rolls. Several are columns to choose from."""
        href = link.get("href", "")
        page, anchor = (None, "") if not href or OUTSIDE.match(href) else self.index.follow(href, self.page)
        found = page.targets.get(anchor) if page else None
        return [roller["id"] for roller in main_rollers(found) if not roller.get("random_row")] if found else []

    def parts(
        self,
        cell: Cell,
        roller: str | None,
        *,
        first: Sequence[Mention] = (),
        judge_dice: bool = False,
        inner: bool = False,
    ) -> list[Part]:
        """The cell's text in pieces. Of two mentions that overlap, the first found wins.

        With `judge_dice`, dice that describe a thing are left unrolled.
        """
        text = cell.text
        mentions: list[Mention] = []
        taken: set[int] = set()
        named = find_dice(text, self.index.names)
        dice = (Mention(start, end, [part]) for start, end, part in dice_parts(text, named, judge_dice))
        within = self.tables_within(cell, [] if inner else named, roller)
        for mention in (*first, *within, *self.marked_up(cell), *self.named(text, roller), *again(text, roller), *dice):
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
                Outcome(
                    min=low,
                    max=high,
                    parts=self.parts(cell.saying(text[first:last]), roller, judge_dice=True, inner=True),
                )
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
            return self.titles.sure_roller(re.sub(r"^\W+", "", label), self.page) if label == cell.text else None
        cause = f"dead reference: the link {quote(label)} leads to {href}, which is not in the book"
        self.dead.append(Fault(self.page.file, cell.line, cause, "point it at a heading that exists"))
        return None

    def named(self, text: str, own: str | None) -> Iterator[Mention]:
        """ "Roll on the Relic table" and "The [Colour] [Beast]", where the page has tables of those names."""
        for order in ROLL_ON.finditer(text):
            ends = [word.end() + order.end() for word in re.finditer(r"\w+", text[order.end() : order.end() + 50])]
            for end in reversed(ends):
                if is_certain(text, order.start()) and (
                    roller := self.titles.sure_roller(text[order.end() : end], self.page)
                ):
                    yield ordered(text, order.end(), end, roller)
                    break
        for hole in TEMPLATE.finditer(text):
            if (roller := self.in_brackets(hole[1])) and roller != own:
                yield Mention(*hole.span(), [TablePart(roller=roller, text="")])
        roller = self.titles.sure_roller(text.rstrip("."), self.page) if "table" in text.casefold() else None
        if roller and roller != own:
            yield Mention(0, len(text), [TablePart(roller=roller, text=text)])

    def in_brackets(self, name: str) -> str | None:
        """Only in a book that has sentences can brackets make a plain table or list a random one."""
        if self.index.has_sentences and len(rollers := self.rollers_named(name)) == 1:
            return rollers[0]
        return self.titles.sure_roller(name, self.page) or self.titles.sure_roller(name, None)


def sole_roller(found: Found) -> str | None:
    """A link rolls a table only if that leaves no column to choose."""
    first, *others = main_rollers(found)
    return first["id"] if is_sure(first) and not others else None


def mark_articles(parts: list[Part], page: Page) -> None:
    """Mark the rolls whose result takes their place after an English "a" or "an"."""
    for before, part in pairwise(parts) if page.language == "en" else ():
        if isinstance(before, str) and not isinstance(part, str) and not part["text"] and re.search(ARTICLE, before):
            part["article"] = True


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
