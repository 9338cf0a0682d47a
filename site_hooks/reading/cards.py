"""The layout of tables that are keyed by playing cards: "Spades | A–10", "Q♥", or ranks down and suits across."""

import re
from collections.abc import Iterable
from functools import lru_cache

from pyengine.cards import DECK, rank
from site_hooks.reading import words
from site_hooks.reading.candidates import Candidate, Entry
from site_hooks.reading.grids import Cell, mostly

SUITS = {letters: re.compile(rf"(?<![^\W\d])(?:{names})(?![^\W\d])") for letters, names in words.SUITS.items()}
RANK = rf"(?:10|[2-9]|{'|'.join(words.RANKS.values())})"
RANKS = re.compile(rf"(?<!\w)({RANK})(?: ?(?:[-‒–—]|to) ?({RANK}))?(?!\w)")
STARTS = re.compile(rf"[\d♠-♧(]|(?:{'|'.join([*words.SUITS.values(), RANK])}|any|all|faces?|courts?)\b")
FACES = re.compile(r"\b(?:face|court)s?\b")
FILLER = re.compile(r"\b(?:of|or|and|any|all|cards?)\b|[\s,/&()\ufe0f]")


@lru_cache(maxsize=1024)
def read_cards(text: str) -> frozenset[str]:
    """The cards that a cell names. One with no suit means every suit; one with no rank, every rank."""
    if not 0 < len(text) < 60 or not STARTS.match(text.lower()):
        return frozenset()
    text, suits = FACES.sub("j-k", re.sub("([♠-♧])", r" \1 ", text.lower())), ""
    for letters, names in SUITS.items():
        text, count = names.subn(" ", text)
        suits += letters * count
    ranks = {number for low, high in RANKS.findall(text) for number in between(low, high or low)}
    if FILLER.sub("", RANKS.sub("", text)) or not (suits or ranks or text.startswith(("any", "all"))):
        return frozenset()
    return frozenset(card for card in DECK if (not suits or card[-1] in suits) and (not ranks or rank(card) in ranks))


def between(low: str, high: str) -> Iterable[int]:
    first, last = (
        int(word) if word.isdecimal() else next(n for n, names in words.RANKS.items() if re.fullmatch(names, word))
        for word in (low, high)
    )
    return [*range(first, 14), 1] if last == 1 < first else range(first, last + 1)


def names_cards(column: list[Cell]) -> bool:
    return mostly([bool(read_cards(cell.text)) for cell in column if cell.text])


def by_cards(head: list[Cell], body: list[list[Cell]]) -> list[Candidate]:
    if len(head) < 2 or not read_cards(body[0][0].text) or all(row[0].key for row in body):
        return []
    sure = words.CARD.search(head[0].text) or not all(row[0].text.lower() in ("red", "black") for row in body)
    if not (sure and names_cards([row[0] for row in body])):
        return []
    keys = 2 if len(head) > 2 and names_cards([row[1] for row in body]) and words.CARD.search(head[1].text) else 1
    across = [read_cards(cell.text) for cell in head[1:]]
    entries, first = [], frozenset[str]()
    for row in body:
        first = read_cards(row[0].text) if row[0].text else first
        if len(across) > 1 and all(across):
            entries += [entry(first & suit, [cell], False) for suit, cell in zip(across, row[1:], strict=True)]
        else:
            entries.append(entry(first & read_cards(row[1].text) if keys == 2 else first, row[keys:], True))
    entries = [entry for entry in entries if entry.cards]
    if len({card for entry in entries for card in entry.cards}) < 0.75 * len(DECK):
        return []
    return [Candidate(head[0].text, [cell.text for cell in head[keys:]], entries, head[0].line, dice="card")]


def entry(cards: frozenset[str], results: list[Cell], whole_row: bool) -> Entry:
    lit = results[0].row if whole_row else results[0].element
    return Entry((0, 0), results, [lit], [card for card in DECK if card in cards])
