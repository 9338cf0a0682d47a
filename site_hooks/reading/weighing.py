"""Adds to each option the evidence of its numbers and of the words around it. Each function looks at one thing."""

import re
from collections.abc import Iterator

from site_hooks.reading.checks import overlaps, span
from site_hooks.reading.coverage import DIGIT_DICE, SUMS, gaps
from site_hooks.reading.cues import Cues
from site_hooks.reading.evidence import Evidence, Option
from site_hooks.reading.grids import Grid, mostly
from site_hooks.reading.hints import SHORT_ITEM, SHORT_LIST, of_hints
from site_hooks.reading.mentions import POOL, dice_in, names_a_roll
from site_hooks.reading.options import has_only_a_title, has_plain_label, points_below, suiting

LONG_ITEM = 300
ZERO = re.compile(r"^(?:\d+ ?[-–] ?)?00?$")


def weigh(option: Option, grid: Grid, cues: Cues) -> None:
    if option.dice == ("card",):
        return
    kinds = TABLE_EVIDENCE if grid.kind == "table" else LIST_EVIDENCE
    for kind in kinds:
        option.evidence += kind(option, grid, cues)
    option.doubt = conflict(option, grid, cues)


def is_guessed(option: Option) -> bool:
    """Only the numbers suggest the dice."""
    return not option.source or Evidence.OTHER_PURPOSE in option.evidence


def of_clashes(option: Option, grid: Grid, cues: Cues) -> Iterator[Evidence]:
    candidate = option.candidate
    if candidate.each:
        return
    # An overlap or two is a slip. More, and the numbers are something else.
    if not candidate.disjoint and len(overlaps(candidate)) > 2:
        yield Evidence.OVERLAPS
    elif candidate.cumulative:
        yield Evidence.THRESHOLDS
    elif not option.source and not names_a_roll(candidate.label, cues.words) and has_slips(option):
        yield Evidence.SLIPS
    if candidate.inner and not names_a_roll(candidate.label, cues.words):
        yield Evidence.INNER
    if len(candidate.headers) > 2 and not candidate.dice and candidate.carries_on:
        yield Evidence.UNREAD_NUMBERS
    if candidate.sideways and grid.spills():
        yield Evidence.SHIFTED


def has_slips(option: Option) -> bool:
    candidate = option.candidate
    return len(candidate.entries) < 12 and bool(
        overlaps(candidate) or (not candidate.like_a_move and gaps(option.dice[0], candidate.claimed))
    )


def of_numbering(option: Option, grid: Grid, cues: Cues) -> Iterator[Evidence]:
    candidate, dice, table = option.candidate, option.dice[0], grid.kind == "table"
    if not candidate.numbered:
        yield Evidence.UNNUMBERED
    elif candidate.shares:
        yield Evidence.SHARES
    elif dice in DIGIT_DICE and (table or len(candidate.entries) > 20):
        yield Evidence.DIGITS
    elif dice == "1d100" and candidate.banded and (table or is_uneven(option)):
        yield from (Evidence.PERCENTILE, *[Evidence.RANGES] * (not table))
    elif candidate.banded and Evidence.ODD_DIE not in option.evidence:
        yield Evidence.RANGES
    if dice in ("1d10", "1d100") and grid.kind != "counted" and any(ZERO.search(cell.text) for cell in grid.body[-1]):
        yield Evidence.ZEROS


def is_uneven(option: Option) -> bool:
    ranges = option.candidate.ranges
    return len(ranges) >= 8 and len({high - low for low, high in ranges}) > 3 and min(ranges)[0] == 1


def of_label(option: Option, grid: Grid, cues: Cues) -> Iterator[Evidence]:
    label = option.candidate.label
    if Evidence.HEADER in option.evidence:
        return
    if names_a_roll(label, cues.words):
        yield Evidence.ROLL_LABEL
    elif option.dice[0] in DIGIT_DICE and option.candidate.dice:
        return
    elif cues.words.measure.search(label):
        yield Evidence.MEASURE
    elif not cues.words.codes and option.source in cues.introduction[:1]:
        return
    elif not has_plain_label(option.candidate, cues):
        yield Evidence.OTHER_LABEL if cues.words.codes else Evidence.UNKNOWN_LABEL
        if len(option.candidate.entries) <= SHORT_LIST and not (option.candidate.banded or option.named):
            yield Evidence.FEW


def of_figures(option: Option, grid: Grid, cues: Cues) -> Iterator[Evidence]:
    """The odds of each total, to-hit charts and tables of modifiers have numbers where results belong."""
    candidate = option.candidate
    if not candidate.only_figures:
        return
    shares = "%" in candidate.headers or mostly([entry.text.endswith("%") for entry in candidate.entries])
    # Rows that run past the die then count dice, and are no totals.
    pools = Evidence.FIT not in option.evidence and cues.words.odds.search(cues.section.title)
    odds = sum(bool(cues.words.odds.search(text)) for text in candidate.headers)
    if pools or odds > 1 or (shares and (odds or any(map(dice_in, candidate.headers)))):
        yield Evidence.ODDS
    elif candidate.dice and candidate.numbered:
        yield Evidence.MISFIT
    elif Evidence.HEADER not in option.evidence and not names_a_roll(candidate.label, cues.words):
        yield Evidence.FIGURES


def of_scores(option: Option, grid: Grid, cues: Cues) -> Iterator[Evidence]:
    candidate, dice = option.candidate, option.dice[0]
    if dice not in SUMS.values() or dice in DIGIT_DICE or names_a_roll(candidate.label, cues.words):
        return
    if dice == "2d6" and Evidence.FIT in option.evidence and not candidate.only_figures:
        return
    if Evidence.HEADER in option.evidence or (Evidence.HEADING in option.evidence and not candidate.only_figures):
        return
    made = dice == "3d6" and (not option.named or candidate.only_figures or cues.say(cues.words.score))
    if made or not has_plain_label(candidate, cues):
        yield Evidence.SCORES


def of_instruction(option: Option, grid: Grid, cues: Cues) -> Iterator[Evidence]:
    text = option.source
    said = Evidence.INSTRUCTION in option.evidence and text in cues.introduction[:1]
    if said and points_below(text, cues) and not cues.words.steps.search(text):
        yield Evidence.POINTED_AT


def of_looking_up(option: Option, grid: Grid, cues: Cues) -> Iterator[Evidence]:
    candidate, words, table = option.candidate, cues.words, grid.kind == "table"
    if Evidence.HEADER in option.evidence or names_a_roll(candidate.label, words):
        return
    if option.named:
        told = table and Evidence.INSTRUCTION in option.evidence
        if told and words.look_up.search(option.source) and not words.below.search(option.source):
            yield Evidence.LOOK_UP
    elif not (table or candidate.banded):
        if words.measure.fullmatch(cues.section.title):
            yield Evidence.MEASURE_TITLE
    elif cues.looked_up:
        yield Evidence.LOOK_UP
    elif any(map(words.measure.search, (cues.section.title, *candidate.headers))) and (
        not table or (is_guessed(option) and not cues.say(words.roll))
    ):
        yield Evidence.MEASURE_TITLE


def of_rolling_nearby(option: Option, grid: Grid, cues: Cues) -> Iterator[Evidence]:
    """The table's own prose speaks of rolling; or it has none, and the page does; or a roll elsewhere names it."""
    if Evidence.FIGURES in option.evidence:
        return
    if not (is_guessed(option) and option.candidate.numbered) or names_a_roll(option.candidate.label, cues.words):
        return
    if not has_plain_label(option.candidate, cues):
        # The rest of the page says little against a label of the table's own.
        yield from [Evidence.ROLLING_NEARBY] * (not option.source and cues.say(cues.words.roll))
        return
    words, title = cues.words, cues.section.title
    few = len(option.candidate.entries) <= SHORT_LIST and not option.candidate.banded
    if (
        cues.say(words.roll)
        or cues.page.rolls_on(title)
        or any(map(words.likely_title.search, cues.section.titles))
        or (not (cues.sentences or few) and cues.page.speaks_of_rolling)
    ):
        yield Evidence.ROLLING_NEARBY
    elif words.table.search(title):
        yield Evidence.LIKELY_TITLE


def of_description(option: Option, grid: Grid, cues: Cues) -> Iterator[Evidence]:
    """Some layouts hold only if the text says so."""
    words = cues.words
    if option.candidate.each:
        yield Evidence.AS_DESCRIBED if cues.say(words.each_item) else Evidence.MISFIT
    if option.candidate.column_first:
        said = any(names_column_first(text, cues) for text in cues.sentences or cues.outer_sentences)
        yield Evidence.AS_DESCRIBED if said else Evidence.MISFIT


def names_column_first(text: str, cues: Cues) -> bool:
    """ "The first roll picks the column and the second the row", or "the second die is the row, ..."."""
    column, row, second = (wording.search(text) for wording in (cues.words.column, cues.words.row, cues.words.second))
    if not (column and row):
        return False
    return (column.start() < row.start()) != bool(second and second.end() < min(column.start(), row.start()))


def of_list(option: Option, grid: Grid, cues: Cues) -> Iterator[Evidence]:
    candidate = option.candidate
    yield Evidence.LIST
    if grid.bare:
        yield Evidence.PARAGRAPHS if grid.body[0][0].element.tag == "p" else Evidence.BARE_LINES
        yield from [Evidence.FEW] * (len(candidate.entries) <= SHORT_LIST)
    if option.named or not candidate.numbered:
        return
    entries = candidate.entries
    if grid.of_headings and option.dice[0] not in DIGIT_DICE:
        yield Evidence.HEADINGS
    length = candidate.row_length
    if (
        grid.kind == "counted"
        and cues.page.list_lengths[len(entries)] > 1
        and (len(entries) > SHORT_LIST or length < SHORT_ITEM)
    ):
        yield Evidence.TWINS
    if len(entries) <= SHORT_LIST and not candidate.banded:
        yield Evidence.FEW
    if length > LONG_ITEM or (Evidence.FEW in option.evidence and length > SHORT_ITEM and not option.source):
        yield Evidence.LONG_ITEMS
    if mostly([bool(entry.lit[0].xpath("(a | p/a)[1][starts-with(@href, '#')]")) for entry in entries[:8]]):
        yield Evidence.CONTENTS


def of_steps(option: Option, grid: Grid, cues: Cues) -> Iterator[Evidence]:
    if option.candidate.banded or (grid.kind == "keyed" and option.named):
        return
    close, entries = [*cues.introduction[:1], cues.section.title], option.candidate.entries
    if any(map(cues.words.steps.search, close)):
        yield Evidence.STEPS
    elif any(map(cues.words.stage.search, close)):
        yield Evidence.STAGES
    chores = sum(bool(cues.words.chore.match(entry.results[0].text)) for entry in entries)
    told = any(cues.announces(text) and not text.endswith(".") for text in close)
    if chores * 3 >= len(entries) and not told and option.candidate.numbered:
        yield Evidence.CHORES


def of_calling(option: Option, grid: Grid, cues: Cues) -> Iterator[Evidence]:
    """A list with no dice named for it may still be called random."""
    if not is_guessed(option):
        return
    words, title, candidate = cues.words, cues.section.title, option.candidate
    shared = list(filter(words.below.search, cues.outer_sentences)) if has_only_a_title(grid, cues) else []
    own_title = cues.caption or ("" if cues.sentences else title)
    if any(map(words.random_list.search, (*cues.introduction[:1], title, *shared))) or (
        not cues.sentences and is_sent_for(option, cues)
    ):
        yield Evidence.CALLED_RANDOM
    elif not candidate.numbered:
        return
    elif words.table.search(own_title) and " " in own_title:
        yield Evidence.CALLED_TABLE
    elif any(map(words.likely_title.search, (cues.caption, *cues.section.titles))) or words.roll.search(own_title):
        yield Evidence.LIKELY_TITLE


def is_sent_for(option: Option, cues: Cues) -> bool:
    """Its heading says that it is random, or the page says to roll on that heading."""
    title = cues.section.title
    if any(option.dice[0] in dice_in(text) for text in cues.page.rolls_on(title)):
        return True
    return len(option.candidate.entries) > SHORT_LIST and (bool(cues.words.random_title.search(title)) or cues.called)


def conflict(option: Option, grid: Grid, cues: Cues) -> str:
    """Why the reading cannot be sure, whatever its score."""
    candidate, dice, words = option.candidate, option.dice[0], cues.words
    if grid.kind == "table" and names_a_roll(candidate.label, words) and candidate.only_figures:
        signed = any(cell.text[:1] in "-−" and not cell.blank for entry in candidate.entries for cell in entry.results)
        about = " ".join([*candidate.headers, *cues.introduction[:1], cues.section.title])
        if dice in SUMS.values() and signed and words.modifier.search(about):
            return "this looks like a table of modifiers, not of results"
        if candidate.sideways and len(candidate.headers) > 1 and not dice_in(candidate.label):
            return "this looks like a chart, in which a roll is looked up"
    if Evidence.LONG_RUN in option.evidence and any(cell.text for cell in candidate.strays):
        return f"the rows run {span(candidate)}, but one has a number that cannot be read"
    if Evidence.PARTIAL_FIT in option.evidence and Evidence.HEADER not in option.evidence:
        return f"the text says {dice}, but the rows run {span(candidate)}"
    if Evidence.HEADER in option.evidence and cues.lead and not candidate.dice and dice.startswith("1d"):
        # "Roll 2d6 and keep the lower", in words that are not known.
        for text in cues.introduction[:2]:
            pool = next(filter(None, map(POOL.fullmatch, dice_in(text))), None)
            several = pool and pool[1] != "1" and f"1d{pool[2]}" == dice and pool[0] != candidate.die_per_column
            if pool and several and not words.knows("keep"):
                return f"the header says {candidate.label}, but the text names {pool[0]}"
    elif is_guessed(option) and candidate.numbered and not candidate.dice and has_plain_label(candidate, cues):
        other = cues.instructed(cues.introduction[:1])
        # "Roll 3d6" over three columns, each numbered 1-6, is a die for each.
        if (
            other
            and not any(suiting(candidate, said) for said in other)
            and other[0] != dice.replace("1d", f"{len(grid.head)}d")
        ):
            return f"the text says {other[0]}, but the rows run {span(candidate)}"
    return ""


TABLE_EVIDENCE = (
    *(of_clashes, of_numbering, of_label, of_figures, of_scores),
    *(of_instruction, of_looking_up, of_rolling_nearby, of_description, of_hints),
)
LIST_EVIDENCE = (
    *(of_clashes, of_numbering, of_list, of_scores, of_steps),
    *(of_instruction, of_looking_up, of_calling, of_description, of_hints),
)
