"""Outcomes written as sentences: "On a 10+, you land. On a 7-9, you dangle."."""

import re
from itertools import pairwise
from math import inf

from lxml.html import HtmlElement

from site_hooks.reading import words
from site_hooks.reading.candidates import Candidate, Entry
from site_hooks.reading.elements import content, holds_blocks
from site_hooks.reading.grids import Cell, Grid, whole
from site_hooks.reading.keys import Range, read_key

NUMBERS = (
    rf"\d{{1,3}}(?: ?[-‒–—−] ?\d{{1,3}}|\+|[-–−]| (?:{words.OR_LESS}|{words.OR_MORE})|"
    rf"(?:(?:, | (?:{words.OR}) )\d\b(?=,| \w+ \d))+)?"
)
# With no stop after it, only a range is surely an outcome: "on a 10+ you land", "on a 6 or less you fall".
OUTCOME = re.compile(
    rf"(?<!\w)(?:{words.ON_A}) (?:(?P<key>{NUMBERS})(?:[,:]|(?<=\D)|(?<=\d[-–]\d))|"
    rf"(?:(?P<miss>{words.MISS})|{words.HIT})[,:])\s+",
    re.IGNORECASE,
)
RANGE = re.compile(r"\d(?:[-+‒–—−,]| - | o)")
MOST_OUTCOMES = 12
MISS, HIT = (-inf, 6), (7, inf)


def outcome_starts(block: HtmlElement) -> list[int]:
    text = content(block)
    found = list(OUTCOME.finditer(text)) if RANGE.search(text) else []
    if not 2 <= len(found) <= MOST_OUTCOMES or holds_blocks(block):
        return []
    # "On a hit" is 7 or more only in a move.
    keys = [read_key(outcome["key"]) for outcome in found if outcome["key"]]
    move = ((10, inf),) in keys or ((7, 9),) in keys
    return [outcome.start() for outcome in found] if move or len(keys) == len(found) else []


def outcomes_grid(spans: list[HtmlElement]) -> tuple[Grid | None, list[list[list[Candidate]]] | None]:
    """Where outcomes overlap, as "on a hit" and "on a 10+" do, a total gets them all."""
    outcomes: list[tuple[tuple[Range, ...], Cell]] = []
    for cell in map(whole, spans):
        if not (lead := OUTCOME.match(cell.text)):
            return None, None
        key = read_key(lead["key"]) if lead["key"] else (MISS if lead["miss"] else HIT,)
        outcomes.append((key, cell.saying(cell.text[lead.end() :].rstrip(" *✴•"))))
    keys = [key for key, _ in outcomes]
    # The same totals twice are two rolls.
    if len(set(keys)) < max(len(keys), 2) or not all(keys):
        return None, None
    blank = outcomes[0][1].saying("")
    grid = Grid("keyed", [blank, blank], [[blank.saying(""), cell] for _, cell in outcomes], blank.line)
    edges = sorted({edge for key in keys for low, high in key for edge in (low, high + 1)})
    entries = []
    for low, after in pairwise(edges):
        if cells := [cell for key, cell in outcomes if any(start <= low <= end for start, end in key)]:
            entries.append(Entry((low, after - 1), cells, [cell.element for cell in cells]))
    entries.sort(key=lambda entry: entry.results[-1].at)
    return grid, [[[Candidate("", [""], entries, blank.line)]]]
