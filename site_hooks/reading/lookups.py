"""Tables in which a random row would mean nothing: constants, downloads, and what is found by a number."""

import re

from site_hooks.reading.candidates import SAMPLE, SIGNS
from site_hooks.reading.cues import Cues
from site_hooks.reading.grids import Cell, Grid, mostly

FEWEST_CHOICES = 3
LONGEST_NAME = 30
FIGURE = re.compile(r"[-+−–<>≤≥±]? ?\d|d\d")
FILE = re.compile(r"\.(?!md|html?)\w{2,4}$|^https?:")


def is_lookup(grid: Grid, cues: Cues) -> bool:
    """Rows are worth picking from when each is a thing: a weapon, a spell, a name."""
    headers, rows = [cell.text for cell in grid.head], grid.body[:SAMPLE]
    if len(headers) == 1:
        return len(rows) < 2 or mostly([is_technical(row[0]) for row in rows])
    if len(rows) < FEWEST_CHOICES or mostly([any(map(is_technical, row)) for row in rows]):
        return True
    if is_fact_sheet(headers, rows):
        return True
    words = cues.words
    if mostly([bool(FIGURE.match(row[0].text)) for row in rows]):
        # Rows that are only counted are things all the same.
        counted = [row[0].text.rstrip(".") for row in rows] == [str(number + 1) for number in range(len(rows))]
        return not (counted and (not headers[0].strip("#№") or words.plain_number.fullmatch(headers[0].rstrip("."))))
    if words.measure.fullmatch(headers[0]) or words.constant.fullmatch(headers[0]):
        return True
    figures = mostly([cell.blank or cell.text.translate(SIGNS).isdecimal() for row in rows for cell in row[1:]])
    priced = any(map(words.price.search, headers))
    return not priced and (figures or all(map(words.constant.search, headers[1:])))


def is_fact_sheet(headers: list[str], rows: list[list[Cell]]) -> bool:
    """The facts of one thing, such as a stat block; or cases, each of which starts with a phrase and not a name."""
    if mostly([": " in row[0].text or len(row[0].text) > LONGEST_NAME for row in rows]):
        return True
    return len(headers) == 2 and not headers[1] and not mostly([bool(FIGURE.match(row[1].text)) for row in rows])


def is_technical(cell: Cell) -> bool:
    """It is code, or a link to a file or to another site."""
    if len(cell.element) != 1 or (cell.element.text or "").strip() or (only := cell.element[0]).tail:
        return False
    return (only.tag == "code" and not cell.text.startswith("dice")) or bool(FILE.search(only.get("href", "")))
