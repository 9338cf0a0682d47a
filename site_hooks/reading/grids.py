"""Whatever the markup, a table or a list becomes a grid of cells."""

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile
from operator import attrgetter
from typing import Literal

from lxml import etree
from lxml.html import HtmlElement

from site_hooks.reading.elements import HEADINGS, line_of, text_of
from site_hooks.reading.keys import DASHED, DIGIT, LEADING, LONGEST_KEY, Range, read_key
from site_hooks.reading.stamps import NUMBER, SPILL
from site_hooks.reading.typed import FEWEST_ROWS, rows_in_item, set_apart
from site_hooks.reading.words import is_parity

WIDEST_SPAN = 50
NAMED = re.compile(r"(?i)(?P<key>crit(?:ical)?|fumble|nat(?:ural)? \d+|6, ?6|odds?|evens?)(?::| [-–—]) +(?=\S)")
BRACKETED = re.compile(r"(?P<name>[^\d(][^(]{0,40}?) \((?P<key>\d[-–+\d ]{0,8})\)")
BLOCK_ID = re.compile(r"(?:^| )(\^[A-Za-z0-9-]+)\s*$")
TEXT = attrgetter("text")
SPANS = etree.XPath("boolean(descendant::*/@rowspan or descendant::*/@colspan)")
ROWS = etree.XPath("tr | thead/tr | tbody/tr | tfoot/tr")


@dataclass(slots=True)
class Cell:
    text: str
    element: HtmlElement
    row: HtmlElement
    line: int
    at: int = 0
    """Which row of the table's body it is in."""
    key: tuple[Range, ...] = field(init=False)
    blank: bool = field(init=False)

    def __post_init__(self) -> None:
        self.key = read_key(self.text) if len(self.text) <= LONGEST_KEY and DIGIT.search(self.text) else ()
        self.blank = not self.text.strip("-–—‒− ")

    def saying(self, text: str) -> "Cell":
        return Cell(text, self.element, self.row, self.line, self.at)

    def bold(self) -> str:
        """The first bold phrase, without the number that may lead it."""
        for strong in self.element.iter("strong", "b") if len(self.element) else ():
            phrase = text_of(strong)
            if phrase not in self.text:
                phrase = phrase[lead.end() :] if (lead := LEADING.match(phrase)) else ""
            if phrase and phrase in self.text:
                return phrase.rstrip(".:,")
        return ""

    def split(self, dashed: bool = False) -> list["Cell"]:
        """ "3-4 Rain" as a key and a result. Among rows such as "2 - Fog", "3 - 4 geese" is no range."""
        lead = LEADING.match(self.text)
        if dashed and lead and not lead["stop"]:
            lead = DASHED.match(self.text) or lead
        lead = lead or NAMED.match(self.text)
        return [self.saying(lead["key"]), self.saying(self.text[lead.end() :])] if lead else [self.saying(""), self]


@dataclass
class Grid:
    kind: Literal["table", "counted", "keyed", "bullets"]
    """Or a list: counted by Markdown, keyed by numbers in its text, or unnumbered."""
    head: list[Cell]
    body: list[list[Cell]]
    line: int
    bracketed: bool = False
    """Its numbers follow the names of its items."""
    bare: bool = False
    """Its rows are plain lines or paragraphs, which nothing marks as a list."""

    def __post_init__(self) -> None:
        for at, row in enumerate(self.body):
            for cell in row:
                cell.at = at

    @property
    def of_headings(self) -> bool:
        return self.body[0][0].element.tag in HEADINGS

    def spills(self) -> list[Cell]:
        return [row[0] for row in self.body if row[0].row.get(SPILL)]


def table_grid(table: HtmlElement) -> Grid | None:
    lines = ROWS(table)
    rows = [row for row in spread(lines, bool(SPANS(table))) if any(map(TEXT, row)) and not is_rule(row)]
    if not rows:
        return None
    width = max(map(len, rows))
    for row in rows:
        row += [row[-1].saying("") for _ in range(len(row), width)] if len(row) < width else ()
    first = next(cell for cell in rows[0] if cell.text)
    if len(rows) > 1 and is_header(rows, first):
        return Grid("table", rows[0], rows[1:], line_of(lines[0]))
    return Grid("table", [first.saying("")] * width, rows, line_of(lines[0]))


def is_rule(row: list[Cell]) -> bool:
    """With no blank line between two tables, Markdown takes the second's |---| for a row."""
    return row[0].text.startswith(("-", ":-")) and all(cell.text and not cell.text.strip(":-") for cell in row)


def take_block_id(table: HtmlElement) -> str:
    """Obsidian lets a table's block id end its last cell. It is taken out of the text."""
    last = table
    while len(last) and not (last[-1].tail or "").strip():
        last = last[-1]
    holder, part = (last[-1], "tail") if len(last) else (last, "text")
    if not (found := BLOCK_ID.search(text := getattr(holder, part) or "")):
        return ""
    setattr(holder, part, text[: found.start()])
    return found[1].lower()


def is_header(rows: list[list[Cell]], first: Cell) -> bool:
    """Many books leave the header blank and put it in the first row. A few put their first row in the header."""
    top, below = rows[0], rows[1]
    if top[0].key and below[0].key and not all(cell.key for cell in top[1:] if cell.text):
        return False
    if all(LEADING.match(cell.text) for cell in top + below) and first.text.startswith("1. "):
        return False
    if first.element.tag == "th":
        return True
    if top[0].key:
        return all(cell.key for cell in top if cell.text) and not below[0].key
    in_bold = all(cell.bold() for cell in top if cell.text) and not all(cell.bold() for cell in below if cell.text)
    return in_bold or bool(below[0].key) or (len(top) > 2 and all(cell.key for cell in top[1:]))


def spread(lines: list[HtmlElement], spanned: bool) -> list[list[Cell]]:
    """Rows of cells. A cell that spans rows is repeated in each; one that spans columns is followed by blanks."""
    rows: list[list[Cell]] = []
    if not spanned:  # As most tables are not.
        for tr in lines:
            line = line_of(tr)
            rows.append([Cell(text_of(td), td, tr, line) for td in tr.iterchildren("td", "th")])
        return rows
    hanging: dict[int, tuple[Cell, int]] = {}
    for index, tr in enumerate(lines):
        row: list[Cell] = []
        line = line_of(tr)
        for td in (*tr.iterchildren("td", "th"), None):
            while hanging and (above := hanging.get(len(row))) and above[1] > index:
                row.append(replace(above[0], row=tr, line=line))
            if td is not None:
                cell = Cell(text_of(td), td, tr, line)
                row.append(cell)
                if td.get("rowspan") or td.get("colspan"):
                    hanging[len(row) - 1] = (cell, index + span(td, "rowspan"))
                    row += [cell.saying("") for _ in range(1, span(td, "colspan"))]
        rows.append(row)
    return rows


def span(cell: HtmlElement, name: str) -> int:
    value = cell.get(name, "")
    return min(int(value[:4]), WIDEST_SPAN) if value.isdecimal() else 1


def list_grid(items: list[HtmlElement], counted: bool) -> Grid | None:
    """List items, rows of divs, or numbered headings."""
    cells = list(map(whole, items))
    if len(cells) < 2:
        return None
    blank, line = cells[0].saying(""), cells[0].line
    if counted:
        rows = []
        for cell, number in zip(cells, item_numbers(items), strict=True):
            own, *more = list(map(whole, rows_in_item(cell.element, int(number)))) or [cell]
            rows += [[own.saying(number), own], *(row.split() for row in more)]
        return Grid("counted", [blank, blank], rows, line)
    dashes = sum(bool((lead := LEADING.match(cell.text)) and lead["dash"]) for cell in cells)
    rows = [cell.split(dashed=dashes * 2 >= len(cells)) for cell in cells]
    if sum(key.text.endswith(("-", "–")) for key, _ in rows) > 1:  # "1- Fog" and "2- Rain" are no open ends.
        rows = [[key.saying(key.text.rstrip("-–")), result] for key, result in rows]
    keys = [bool(key.text) for key, _ in rows if key.key or not key.text[:1].isalpha()]
    if (len(keys) > 1 and mostly(keys)) or is_parity([key.text for key, _ in rows[:3]]):
        return Grid("keyed", [blank, blank], rows, line)
    if rows := keys_in_brackets(cells):
        return Grid("keyed", [blank, blank], rows, line, bracketed=True)
    return Grid("bullets", [blank], [[cell] for cell in cells], line)


def keys_in_brackets(cells: list[Cell]) -> list[list[Cell]]:
    """ "Rain (3-5)" may be a quantity, unless the items' ranges meet with no gap or overlap and some are wide."""
    found = list(takewhile(bool, (BRACKETED.match(cell.text) for cell in cells)))
    if len(found) < max(len(cells), FEWEST_ROWS):
        return []
    rows = [
        [cell.saying(match["key"]), cell.saying(match["name"] + cell.text[match.end() :])]
        for cell, match in zip(cells, filter(None, found), strict=True)
    ]
    ranges = sorted(numbers for key, _ in rows for numbers in key.key)
    meet = len(ranges) >= len(rows) and all(before[1] + 1 == after[0] for before, after in pairwise(ranges))
    return rows if meet and any(low < high for low, high in ranges) else []


def show_as_typed(grid: Grid) -> None:
    """Markdown counts a list from 1, whatever the author typed, and runs "3-4. Rain" into the item above."""
    for key, _ in grid.body if grid.kind == "counted" else ():
        if (item := key.element).tag == "span":
            set_apart(item := next(item.iterancestors()))
        if item.tag == "li":
            item.set("value", key.text)
            # Themes letter a nested list, and a die shows numbers.
            next(item.iterancestors()).set("type", "1")


def whole(item: HtmlElement) -> Cell:
    return Cell(text_of(item), item, item, line_of(item))


def item_numbers(items: list[HtmlElement]) -> list[str]:
    """The numbers that the author typed, unless they left the counting to Markdown ("1. 1. 1.")."""
    typed = [item.get(NUMBER) or item.get("value") or "" for item in items]
    if all(number.isdecimal() and len(number) < 8 for number in typed):
        steps = [int(after) - int(before) for before, after in pairwise(typed)]
        if not steps or (min(steps) >= 0 and mostly([step > 0 for step in steps])):
            return typed
    start = next(items[0].iterancestors()).get("start", "1")
    first = int(start[:7]) if start.isdecimal() else 1
    return [str(first + index) for index in range(len(items))]


def mostly(facts: list[bool]) -> bool:
    """Books have slips, so a shape need only hold for three cases in four."""
    return bool(facts) and sum(facts) >= 0.75 * len(facts)


def columns(rows: list[list[Cell]]) -> list[list[Cell]]:
    return list(map(list, zip(*rows, strict=True)))
