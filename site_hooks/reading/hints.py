"""Many books never name the die. This is what else shows that rows which fit one are meant to be rolled."""

import re
from collections.abc import Iterator

from site_hooks.reading.checks import overlaps
from site_hooks.reading.cues import Cues
from site_hooks.reading.evidence import Evidence, Option
from site_hooks.reading.grids import Grid
from site_hooks.reading.languages import ANY_LANGUAGE
from site_hooks.reading.result_words import ROLL_VERB, TIMES

SHORT_ITEM = 30
SHORT_LIST = 4
ROUND_DICE = ("1d20", "1d30", "1d100")
QUANTITY = re.compile(r"\d?[dDwWkK]\d{1,3}\S* \w")
AGAIN = re.compile(rf"(?:{ROLL_VERB}) (?:{TIMES['1']}|{TIMES['2']})", re.IGNORECASE)


def of_hints(option: Option, grid: Grid, cues: Cues) -> Iterator[Evidence]:
    """It is weighed last. The numbers must be faultless, and any words against them understood."""
    candidate, table = option.candidate, grid.kind == "table"
    if option.named or not candidate.numbered or Evidence.FIT not in option.evidence:
        return
    bare_ranges = table and candidate.banded and not candidate.label.strip("#")
    # Steps are left to Markdown to count, so numbers typed into bullets speak in any language, as bare ranges do.
    typed = grid.kind == "keyed" and not candidate.banded and grid.body[0][0].element.tag == "li"
    if candidate.strays or candidate.named_rows or not (cues.understood or bare_ranges or typed) or overlaps(candidate):
        return
    if option.dice[0] == "2d6" and not candidate.only_figures:
        yield Evidence.TWO_DICE
    elif table or candidate.banded:
        yield from [Evidence.UNOPPOSED] * (is_telling(option, table) and not is_opposed(option, cues))
    elif len(candidate.entries) > SHORT_LIST and not (grid.of_headings or is_outline(grid)):
        yield from hints_of_list(option, cues)


def is_telling(option: Option, table: bool) -> bool:
    """Six rows under "#" may be seats or rules, and a list of ranges up to 100 may be a scale."""
    candidate = option.candidate
    if table:
        return candidate.banded or len(candidate.entries) > (6 if candidate.label else SHORT_LIST)
    return len(candidate.entries) > 2 and option.dice[0] != "1d100" and not candidate.only_figures


def is_opposed(option: Option, cues: Cues) -> bool:
    words = cues.words
    if any(piece.weight < 0 and piece is not Evidence.LIST for piece in option.evidence):
        return True
    # One die would misread a pool. A book explains its pools once, and then gives only the rows.
    pool = cues.say(words.highest) or (option.candidate.like_a_pool and words.highest.search(cues.page.text))
    return bool(pool) or any(map(words.measure.search, cues.introduction[:1]))


def is_outline(grid: Grid) -> bool:
    return any(row[0].row.find("ol") is not None for row in grid.body)


def hints_of_list(option: Option, cues: Cues) -> Iterator[Evidence]:
    texts, lengths = [entry.text for entry in option.candidate.entries], cues.page.list_lengths
    title, alike = cues.caption or cues.section.title, lengths[len(texts)]
    lead = (cues.introduction or [title])[0]
    explained = cues.in_item or (lead.endswith(":") and not cues.caption)  # "You also carry:"
    hints = {
        Evidence.ROUND_LENGTH: option.dice[0] in ROUND_DICE,
        Evidence.SERIES: alike > 2 and alike >= 0.75 * lengths.total() and not explained,
        Evidence.QUESTION: lead.endswith(("?", "？")),
        Evidence.RANDOM_RESULTS: sum(bool(QUANTITY.match(text)) for text in texts) > 1 or AGAIN.match(texts[-1]),
        Evidence.LED_IN: cues.introduction and cues.words.roll.search(lead),
        Evidence.FILED: Evidence.LIKELY_TITLE not in option.evidence and any(map(names_tables, cues.page.place)),
        Evidence.OFTEN_RANDOM: cues.words.often_random.search(title) and len(title.split()) < 5,
        Evidence.SHORT_ITEMS: option.candidate.row_length < SHORT_ITEM,
    }
    return (hint for hint, holds in hints.items() if holds)


def names_tables(name: str) -> bool:
    """A page that is only a list shows no language, so all are tried."""
    return bool(ANY_LANGUAGE.likely_title.search(name) or ANY_LANGUAGE.table.search(name.removesuffix("s")))
