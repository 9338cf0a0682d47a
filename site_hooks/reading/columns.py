"""Are a table's columns read across, or is each rolled by itself? A player can always do the other."""

from dataclasses import replace
from itertools import pairwise

from site_hooks.reading.candidates import Candidate, Entry
from site_hooks.reading.cues import Cues
from site_hooks.reading.grids import columns, mostly
from site_hooks.reading.keys import read_key
from site_hooks.reading.mentions import dice_in, kept


def one_column(candidate: Candidate, index: int) -> Candidate:
    entries = [
        Entry(entry.numbers, [cell := entry.results[index]], [cell.element], entry.cards, entry.also, entry.natural)
        for entry in candidate.entries
    ]
    header = candidate.headers[index]
    return replace(candidate, headers=[header], entries=entries, column=header or f"{index + 1}")


def every_column(candidate: Candidate) -> list[Candidate]:
    return [one_column(candidate, index) for index in range(len(candidate.headers))]


def roll_apart(candidate: Candidate, cues: Cues) -> bool:
    words, headers = cues.words, candidate.headers
    if cues.say(words.each_column) or any(map(words.each_column.search, cues.outer_sentences[:3])):
        return True
    alone = [words.name_part.fullmatch(header) or "?" in header or is_occasion(header, cues) for header in headers]
    if mostly(list(map(bool, alone))) or all(candidate.dice in dice_in(header) for header in headers):
        return True
    named = [dice for text in cues.introduction if not kept(text, words) for dice in dice_in(text)]
    if candidate.die_per_column != candidate.dice and candidate.die_per_column in (*named, *dice_in(candidate.label)):
        return True
    if len(candidate.entries) < 8:
        return False
    cells = columns([entry.results for entry in candidate.entries])
    lists = [[cell.text.casefold() for cell in column] for column in cells]
    return all(map(is_word_list, lists)) and len({texts[1][:3] for texts in lists}) > 1


def is_occasion(header: str, cues: Cues) -> bool:
    """Of columns such as seasons, terrains or levels, one is picked."""
    return bool(cues.words.occasion.fullmatch(header) or read_key(header))


def is_word_list(texts: list[str]) -> bool:
    """Columns that are each in alphabetical order cannot belong together."""
    ordered = [before < after for before, after in pairwise(texts)]
    return mostly([text[:1].isalpha() for text in texts]) and sum(ordered) >= 0.85 * len(ordered)
