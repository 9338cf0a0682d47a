"""Step 4 for lists. Most are not random, so their dice must be meant for them and stand close."""

from site_hooks.reading import words
from site_hooks.reading.coverage import implied, totals
from site_hooks.reading.cues import Cues, dice_in, offered, ordered
from site_hooks.reading.elements import HEADINGS
from site_hooks.reading.grids import Grid
from site_hooks.reading.keys import merge
from site_hooks.reading.runs import Run
from site_hooks.reading.verdicts import (
    NOT_RANDOM,
    Rule,
    Verdict,
    is_about,
    is_invited,
    is_of_measures,
    span,
    suiting,
    suiting_with_modifier,
)


def leading_up(grid: Grid, cues: Cues) -> list[str]:
    """The sentences that may speak of the list. "You also start with:" shuts out those before it."""
    near = cues.introduction
    if grid.kind == "keyed":
        return near
    if near and near[0].endswith(":") and not (words.BELOW.search(near[0]) or cues.caption or len(near[0].split()) < 3):
        return near[:1]
    return near[:2] if grid.kind != "counted" or not near else cues.sentences[:3]


def list_dice(grid: Grid, cues: Cues) -> list[str]:
    near, titles = leading_up(grid, cues), cues.section.titles
    if grid.body[0][0].element.tag in HEADINGS:  # These are more often rooms or chapters.
        near = [text for text in near if is_about(text, titles[:1])]
    named = [*(dice for text in near for dice in offered(text)), *offered(titles[0]), *dice_in(titles[0])]
    if grid.kind == "keyed":  # Its own numbers show much, so dice need only be named with "table" or the like.
        named += [dice for text in near[:1] if words.BELOW.search(text) for dice in dice_in(text)]
    above = [title for title in titles[1:2] if "(" in title or has_only_a_title(grid, cues)]
    return named + ordered(shared(grid, cues)) + [dice for title in above for dice in offered(title)]


def has_only_a_title(grid: Grid, cues: Cues) -> bool:
    return grid.kind != "bullets" and bool(cues.caption or not cues.introduction)


def shared(grid: Grid, cues: Cues) -> list[str]:
    """One order may stand over several lists, which then have only a title each."""
    return list(filter(words.BELOW.search, cues.outer_sentences)) if has_only_a_title(grid, cues) else []


def of_steps(run: Run, grid: Grid, cues: Cues) -> Verdict | None:
    close = [*cues.introduction[:1], cues.section.title]
    chores = sum(bool(words.CHORE.match(entry.text)) for entry in run.entries)
    told = any(offered(text) and not text.endswith(".") for text in close)
    steps = any(map(words.STEPS.search, close)) or (chores * 3 >= len(run.entries) and not told)
    return NOT_RANDOM if grid.kind != "keyed" and steps else None


def by_introduction(run: Run, grid: Grid, cues: Cues) -> Verdict | None:
    if dice := suiting(run, list_dice(grid, cues)) or (grid.kind == "keyed" and suiting_with_modifier(run, cues)):
        return Verdict((dice,))
    if grid.kind == "counted" and (other := ordered(cues.introduction[:1])):
        return Verdict(doubt=f"the text says {other[0]}, but the list runs {span(run)}")
    return None


def by_bands(run: Run, grid: Grid, cues: Cues) -> Verdict | None:
    """Ranges that share out all of a die's totals are seldom anything else, so the dice may stand further up."""
    above = (cues.sentences or cues.outer_sentences) if run.banded else []
    named = [dice for text in above for dice in offered(text) if dice != "3d6"]
    dice = next((dice for dice in named if merge(run.ranges) == totals(dice)), None)
    return Verdict((dice,)) if dice and not (cues.looked_up or is_of_measures(run, cues)) else None


def by_numbering(run: Run, grid: Grid, cues: Cues) -> Verdict | None:
    """Nothing else is numbered like a d66, or cuts 1-100 into so many uneven bands."""
    dice = implied(run.claimed)
    widths = {high - low for low, high in run.ranges}
    percentile = dice == "1d100" and len(run.entries) >= 8 and len(widths) > 3 and min(run.ranges)[0] == 1
    if (dice == "d66" and len(run.entries) == 36) or (percentile and not (cues.looked_up or is_of_measures(run, cues))):
        return Verdict((str(dice),))
    return None


def by_length(run: Run, grid: Grid, cues: Cues) -> Verdict | None:
    """A list as long as a die, with no dice named."""
    if not (dice := implied(run.claimed)):
        return None
    random = any(map(words.RANDOM_LIST.search, (*cues.introduction[:1], cues.section.title, *shared(grid, cues))))
    rows_of_divs = run.entries[0].lit[0].tag == "div" and is_invited(run, cues) and not run.only_figures
    return Verdict((dice,)) if random or rows_of_divs or (not cues.sentences and is_sent_for(run, dice, cues)) else None


def is_sent_for(run: Run, dice: str, cues: Cues) -> bool:
    """Its heading says that it is random, or the page says to roll on that heading."""
    if any(dice in dice_in(order) for order in cues.page.rolls_on(cues.section.title)):
        return True
    # Four items are too often steps to go by a mention alone.
    return len(run.entries) > 4 and (bool(words.RANDOM_TITLE.search(cues.section.title)) or cues.called)


def is_rolled_evenly(grid: Grid, cues: Cues) -> bool:
    """Entries with no numbers need a die of just their length, or a block id for Dice Roller to call them by."""
    single = len(grid.head) == 1
    if single and grid.kind == "table" and cues.has_block_id:
        return True
    named = [*dice_in(grid.head[0].text), *list_dice(grid, cues)] if single else ordered(cues.introduction[:1])
    return f"1d{len(grid.body)}" in named and not any(map(words.STEPS.search, cues.introduction[:1]))


LIST_RULES: list[Rule] = [of_steps, by_introduction, by_bands, by_numbering, by_length]
