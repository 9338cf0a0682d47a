"""Step 4: is a run rolled, and with what?

Each rule gives a verdict or passes. A wrong result is worse than no button, so a rule that is unsure says why, and
the table keeps its "Random row".
"""

from collections.abc import Callable
from math import inf
from typing import NamedTuple

from site_hooks.reading import words
from site_hooks.reading.coverage import SUMS, covers, fits, gaps, implied, out_of_reach, totals
from site_hooks.reading.cues import Cues, dice_in, kept, names_a_roll
from site_hooks.reading.elements import quote
from site_hooks.reading.grids import Grid
from site_hooks.reading.keys import merge, show
from site_hooks.reading.runs import Run


class Verdict(NamedTuple):
    dice: tuple[str, ...] = ()
    doubt: str = ""
    mistake: bool = False
    """The doubt comes from the book contradicting itself."""


NOT_RANDOM = Verdict()


def judge(run: Run, grid: Grid, cues: Cues) -> Verdict:
    rules = TABLE_RULES if grid.kind == "table" else LIST_RULES
    return next(filter(None, (rule(run, grid, cues) for rule in rules)), NOT_RANDOM)


def is_modified(run: Run, cues: Cues) -> bool:
    own = f"{run.label} {cues.marker or ''}"
    return "+" in own or bool(words.MODIFIER.search(own)) or run.open_ended or cues.modified


def suiting(run: Run, named: list[str]) -> str | None:
    """The first of the named dice that suits the rows."""
    ranges = run.claimed
    if (own := implied(ranges)) in ("d66", "d666") and f"{own.count('6')}d6" in named:
        return own
    # Rows 1-12 nearly fit 2d6, but they are a d12's.
    return next(
        (dice for dice in named if fits(dice, ranges) and not (own and out_of_reach(dice, ranges) and dice != own)),
        None,
    )


def suiting_with_modifier(run: Run, cues: Cues) -> str | None:
    """Dice that only reach some of the rows by themselves, which the book says to add to."""
    rolled = [dice for text in cues.sentences[:3] if words.ROLL.search(text) for dice in dice_in(text)]
    rolled += dice_in(cues.section.title)
    return next((dice for dice in rolled if is_modified(run, cues) and covers(dice, run.ranges)), None)


def span(run: Run) -> str:
    ranges = merge(run.ranges)
    low, high = ranges[0][0], ranges[-1][1]
    return "from one open end to another" if (low, high) == (-inf, inf) else show((low, high))


def by_layout(run: Run, grid: Grid, cues: Cues) -> Verdict | None:
    """Cards, and grids. A grid of figures is a to-hit chart or the like."""
    if not run.dice:
        return None
    if run.dice != "card" and run.only_figures:
        return NOT_RANDOM
    if run.dice in ("card", "d66") or names_a_roll(run.label) or cues.say(words.ROLL):
        return Verdict((run.dice,))
    return Verdict(doubt="this grid is numbered on both sides, but nothing says to roll on it")


def shifted(run: Run, grid: Grid, cues: Cues) -> Verdict | None:
    """When a sideways table has a result too many, there is no telling which belongs under which number."""
    if run.sideways and grid.spills():
        return Verdict(doubt="there are more results than numbers")
    return None


def of_modifiers(run: Run, grid: Grid, cues: Cues) -> Verdict | None:
    """Scores and their modifiers, headed by the dice that once made the scores."""
    about = " ".join([*run.headers, *cues.introduction[:1], cues.section.title])
    if implied(run.ranges) in SUMS.values() and names_a_roll(run.label) and run.only_figures:
        signed = any(cell.text[:1] in "-−" and not cell.blank for entry in run.entries for cell in entry.results)
        if signed and words.MODIFIER.search(about):
            return Verdict(doubt="this looks like a table of modifiers, not of results")
    return None


def by_header(run: Run, grid: Grid, cues: Cues) -> Verdict | None:
    if not (headed := dice_in(run.label)):
        return None
    ranges, dice = run.ranges, headed[0]
    if keeping := next((pool for pool in map(kept, cues.introduction) if pool and fits(pool, ranges)), None):
        return Verdict((keeping,))
    if len(headed) > 1 and (either := tuple(each for each in dict.fromkeys(headed) if not gaps(each, ranges))):
        return Verdict(either)
    if fits(dice, run.claimed):
        return Verdict((dice,))
    spoken = [each for text in cues.introduction if words.ROLL.search(text) for each in dice_in(text)]
    if better := suiting(run, [dice, *spoken]):
        return Verdict((better,))
    to_hit = run.sideways or (run.only_figures and min(ranges)[0] > totals(dice)[0][0])
    if to_hit and not covers(dice, ranges):  # Numbers to beat, labelled with the die that must beat them.
        return NOT_RANDOM
    if is_modified(run, cues) and out_of_reach(dice, ranges) and run.tidy:
        return Verdict((dice,))
    if covers(dice, ranges) and not implied(ranges):
        return Verdict((dice,))
    return Verdict(doubt=f"the header says {run.label}, but the rows run {span(run)}", mistake=True)


def measured(run: Run, grid: Grid, cues: Cues) -> Verdict | None:
    """Levels, scores and stages are looked up, whatever dice are named nearby."""
    return NOT_RANDOM if words.MEASURE.search(run.label) and not words.ROLL.search(run.label) else None


def by_prose(run: Run, grid: Grid, cues: Cues) -> Verdict | None:
    """Dice that a sentence or a heading names. Under a label such as "Lever", only an order to roll will do."""
    named = [*cues.named, *(dice for header in run.headers for dice in dice_in(header))]
    if not is_plain(run):
        named = [dice for text in cues.introduction if words.ROLL.search(text) for dice in dice_in(text)]
        named += dice_in(cues.section.title)
    dice = suiting(run, named) or (is_plain(run) and suiting_with_modifier(run, cues))
    if not dice:
        return None
    if run.only_figures and not names_a_roll(run.label) and (dice == "3d6" or not is_plain(run)):
        return NOT_RANDOM
    if not (is_plain(run) or dice.startswith(("1d", "d")) or dice in dice_in(cues.section.title)):
        return Verdict(doubt=f"{quote(run.label)} may be a score that {dice} once made, or is rolled against")
    told = any(words.ROLL.search(text) and dice_in(text) for text in (*cues.sentences, cues.section.title))
    if cues.say(words.LOOK_UP) and not (told or names_a_roll(run.label) or dice_in(cues.section.title)):
        return Verdict(doubt="the text says to look this table up, not to roll on it")
    return Verdict((dice,))


def by_ranges(run: Run, grid: Grid, cues: Cues) -> Verdict | None:
    """No dice are named, but the rows are those of a die."""
    rolled = names_a_roll(run.label)
    # Under "Roll", rows from "2 or less" to "12 or more" are those of 2d6.
    closed = [(high if low == -inf else low, low if high == inf else high) for low, high in run.claimed]
    dice = implied(closed if rolled and min(run.ranges)[0] == -inf else run.claimed)
    if not dice:
        unnamed = Verdict(doubt=f"the rows run {span(run)}, and no dice are named for them")
        return unnamed if rolled and run.tidy else None
    if run.only_figures and not rolled:
        return None
    banded = dice == "1d100" and (rolled or len(run.entries) < 100)
    if dice in ("d66", "d666") or (banded and (is_plain(run) or is_invited(run, cues))):
        return Verdict((dice,))
    if not is_plain(run):
        return None
    if other := [each for text in cues.introduction[:1] if words.ROLL.search(text) for each in dice_in(text)]:
        return Verdict(doubt=f"the text says {other[0]}, but the rows run {span(run)}")
    if rolled or (is_invited(run, cues) and not cues.say(words.LOOK_UP)):
        return Verdict((dice,))
    return Verdict(doubt=f"the rows run {span(run)}, but nothing says to roll on them")


def is_plain(run: Run) -> bool:
    """The label does not say that the numbers are anything but a roll. Alone in the header, it is only a title."""
    label = run.label.strip("#№. ")
    return not (label and any(run.headers)) or names_a_roll(label) or bool(words.PLAIN_NUMBER.fullmatch(label))


def is_invited(run: Run, cues: Cues) -> bool:
    """The table's own prose speaks of rolling; or it has none, and the page does; or a roll elsewhere names it."""
    title = cues.section.title.casefold()
    if cues.say(words.ROLL) or (title and title in cues.page.rolls):
        return True
    return not cues.sentences and bool(cues.page.rolls) and not any(map(words.MEASURE.search, (title, *run.headers)))


def list_dice(grid: Grid, cues: Cues) -> list[str]:
    """Lists are mostly not random, so their dice must stand close: in the last sentence or two, or in a heading."""
    near = cues.introduction
    if grid.kind != "keyed":
        near = near[: 2 if near and len(near[0].split()) <= 8 else 1]
    told = [text for text in near if words.ROLL.search(text) or len(text.split()) <= 8 or "(" in text]
    texts = [*told, cues.section.title, *(title for title in cues.section.titles[1:2] if "(" in title)]
    return [dice for text in texts for dice in (kept(text), *dice_in(text)) if dice]


def of_steps(run: Run, grid: Grid, cues: Cues) -> Verdict | None:
    orders = sum(bool(words.ROLL.match(entry.text)) for entry in run.entries)
    introduced = any(words.STEPS.search(text) for text in (*cues.introduction[:1], cues.section.title))
    told = any(dice_in(text) for text in (*cues.introduction[:1], cues.section.title))
    steps = introduced or (orders * 3 >= len(run.entries) and not told)
    return NOT_RANDOM if grid.kind != "keyed" and steps else None


def by_introduction(run: Run, grid: Grid, cues: Cues) -> Verdict | None:
    named = list_dice(grid, cues)
    if dice := suiting(run, named) or (grid.kind == "keyed" and suiting_with_modifier(run, cues)):
        return Verdict((dice,))
    ordered = [dice for text in cues.introduction[:1] if words.ROLL.search(text) for dice in dice_in(text)]
    if ordered and grid.kind == "counted":
        return Verdict(doubt=f"the text says {ordered[0]}, but the list runs {span(run)}")
    return None


def by_length(run: Run, grid: Grid, cues: Cues) -> Verdict | None:
    """A list as long as a die, with no dice named."""
    if not (dice := implied(run.claimed)):
        return None
    offered = any(words.RANDOM_LIST.search(text) for text in (*cues.introduction[:1], cues.section.title))
    rows_of_divs = run.entries[0].lit[0].tag == "div" and is_invited(run, cues) and not run.only_figures
    return Verdict((dice,)) if offered or rows_of_divs else None


def is_rolled_evenly(grid: Grid, cues: Cues) -> bool:
    """Entries with no numbers need a die of just their length, or a block id for Dice Roller to call them by."""
    single = len(grid.head) == 1
    if single and grid.kind == "table" and cues.has_block_id:
        return True
    if single:
        named = [*dice_in(grid.head[0].text), *list_dice(grid, cues)]
    else:
        named = [dice for text in cues.introduction[:1] if words.ROLL.search(text) for dice in dice_in(text)]
    return f"1d{len(grid.body)}" in named and not any(map(words.STEPS.search, cues.introduction[:1]))


Rule = Callable[[Run, Grid, Cues], Verdict | None]
TABLE_RULES: list[Rule] = [by_layout, shifted, of_modifiers, by_header, measured, by_prose, by_ranges]
LIST_RULES: list[Rule] = [of_steps, by_introduction, by_length]
