"""Step 4: is a run rolled, and with what?

Each rule gives a verdict or passes. A wrong result is worse than no button, so a rule that is unsure says why, and
the table keeps its "Random row".
"""

import re
from collections.abc import Callable
from math import inf
from typing import NamedTuple

from pyengine.dice import normalise
from site_hooks.reading import words
from site_hooks.reading.checks import overlaps
from site_hooks.reading.coverage import SUMS, covers, fits, gaps, implied, out_of_reach, totals
from site_hooks.reading.cues import Cues, dice_in, kept, names_a_roll, ordered
from site_hooks.reading.elements import quote
from site_hooks.reading.grids import Grid, mostly
from site_hooks.reading.keys import merge, show
from site_hooks.reading.patterns import pattern
from site_hooks.reading.runs import Run


class Verdict(NamedTuple):
    dice: tuple[str, ...] = ()
    doubt: str = ""
    mistake: bool = False
    """The doubt comes from the book contradicting itself."""


NOT_RANDOM = Verdict()
# Too like other things to be taken for dice in prose: "T6", "Д20", "D5", "d 6", and "2D" for 2d6.
LOOSE_DIE = pattern(r"([1-9]?) ?(?:[dwktдк] ?([1-9]\d{0,2})s?|d)(?: ?\+ ?[^\W\d].*)?", re.IGNORECASE)
# A sentence that is a sum: "2d6 + Nerve".
FORMULA = pattern(r"\d*[^\W\d]\d+ ?\+ ?[^\W\d]{2}")


def judge(run: Run, grid: Grid, cues: Cues, rules: list["Rule"]) -> Verdict:
    verdict = next(filter(None, (rule(run, grid, cues) for rule in rules)), NOT_RANDOM)
    if verdict.dice and run.cumulative:
        return Verdict(doubt="these rows are thresholds, and one roll may pass several")
    return verdict


def is_modified(run: Run, cues: Cues) -> bool:
    own = f"{run.label} {cues.marker or ''}"
    return "+" in own or bool(words.MODIFIER.search(own)) or run.open_ended or cues.modified


def suiting(run: Run, named: list[str]) -> str | None:
    """The first of the named dice that suits the rows."""
    ranges = run.claimed
    if (own := implied(ranges)) in ("d66", "d666") and {f"{own.count('6')}d6", "1d36", "1d6", "1d6*1d6"} & set(named):
        return own
    # Rows 1-12 nearly fit 2d6, but they are a d12's.
    return next(
        (dice for dice in named if fits(dice, ranges) and not (own and out_of_reach(dice, ranges) and dice != own)),
        None,
    )


def suiting_with_modifier(run: Run, cues: Cues) -> str | None:
    """Dice that only reach some of the rows by themselves, which the book says to add to."""
    rolled = [*ordered(cues.sentences[:3]), *dice_in(cues.section.title)]
    rolled += [dice for text in cues.sentences[:3] if FORMULA.match(text) for dice in dice_in(text)[:1]]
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


def tangled(run: Run, grid: Grid, cues: Cues) -> Verdict | None:
    """An overlap or two is a slip. More, and the numbers are something else."""
    if len(overlaps(run)) > 2 and not run.tidy:
        return Verdict(doubt="most of these rows overlap") if names_a_roll(run.label) else NOT_RANDOM
    return None


def of_modifiers(run: Run, grid: Grid, cues: Cues) -> Verdict | None:
    """Scores and their modifiers, headed by the dice that once made the scores."""
    about = " ".join([*run.headers, *cues.introduction[:1], cues.section.title])
    if implied(run.ranges) in SUMS.values() and names_a_roll(run.label) and run.only_figures:
        signed = any(cell.text[:1] in "-−" and not cell.blank for entry in run.entries for cell in entry.results)
        if signed and words.MODIFIER.search(about):
            return Verdict(doubt="this looks like a table of modifiers, not of results")
    return None


def of_figures(run: Run, grid: Grid, cues: Cues) -> Verdict | None:
    """The odds of each total, and charts such as damage by weapon, have dice at their head too."""
    if not run.only_figures:
        return None
    shares = "%" in run.headers or mostly([entry.text.endswith("%") for entry in run.entries])
    if shares and any(words.ODDS.search(text) or dice_in(text) for text in run.headers):
        return NOT_RANDOM
    if run.sideways and len(run.headers) > 1 and is_plain(run) and not dice_in(run.label):
        return Verdict(doubt="this looks like a chart, in which a roll is looked up")
    return None


def by_header(run: Run, grid: Grid, cues: Cues) -> Verdict | None:
    if not (headed := dice_in(run.label)):
        return None
    ranges, dice = run.ranges, headed[0]
    keeping = kept(next(filter(words.ROLL.search, cues.introduction), ""))
    if keeping and fits(keeping, ranges):
        return Verdict((keeping,))
    if len(headed) > 1 and (either := tuple(each for each in dict.fromkeys(headed) if not gaps(each, ranges))):
        return Verdict(either)
    if fits(dice, run.claimed):
        return Verdict((dice,))
    if dice == run.handful and not run.banded:
        return Verdict((f"1d{len(run.entries)}",))
    if better := suiting(run, [dice, as_digits(run.label), *ordered(cues.introduction)]):
        return Verdict((better,))
    to_hit = run.sideways or (run.only_figures and min(ranges)[0] > totals(dice)[0][0])
    if to_hit and not covers(dice, ranges):  # Numbers to beat, labelled with the die that must beat them.
        return NOT_RANDOM
    if is_modified(run, cues) and out_of_reach(dice, ranges) and run.tidy:
        return Verdict((dice,))
    if covers(dice, ranges) and not implied(ranges):
        return Verdict((dice,))
    return Verdict(doubt=f"the header says {run.label}, but the rows run {span(run)}", mistake=True)


def as_digits(label: str) -> str:
    """A d44 or a d88 is read like a d66."""
    doubled = re.fullmatch(r"1?[dD]([48])\1", label)
    return f"1d{doubled[1]}*10+1d{doubled[1]}" if doubled else dice_in(label)[0]


def by_loose_header(run: Run, grid: Grid, cues: Cues) -> Verdict | None:
    if not ((loose := LOOSE_DIE.fullmatch(run.label)) and (loose[1] or loose[2])):
        return None
    named = normalise(f"{loose[1]}d{loose[2] or 6}")
    dice = suiting(run, [named]) or (run.open_ended and run.tidy and covers(named, run.ranges) and named)
    return Verdict((dice,)) if dice else None


def measured(run: Run, grid: Grid, cues: Cues) -> Verdict | None:
    """Levels, scores and stages are looked up, whatever dice are named nearby."""
    return NOT_RANDOM if words.MEASURE.search(run.label) and not words.ROLL.search(run.label) else None


def by_prose(run: Run, grid: Grid, cues: Cues) -> Verdict | None:
    """Dice that a sentence or a heading names. Under a label such as "Lever", only an order to roll on it will do."""
    named = [*cues.named, *(dice for header in run.headers for dice in dice_in(header))]
    if not is_plain(run):
        topics = [run.label, *run.headers, cues.section.title]
        named = [*ordered([text for text in cues.introduction if is_about(text, topics)]), *dice_in(topics[-1])]
    dice = suiting(run, named) or (is_plain(run) and suiting_with_modifier(run, cues))
    if not dice:
        return None
    if run.only_figures and not names_a_roll(run.label) and (dice == "3d6" or not is_plain(run)):
        return NOT_RANDOM
    if not (is_plain(run) or dice.startswith(("1d", "d")) or dice in dice_in(cues.section.title)):
        return Verdict(doubt=f"{quote(run.label)} may be a score that {dice} once made, or is rolled against")
    if names_a_roll(run.label) or dice_in(cues.section.title):
        return Verdict(alternatives(dice, cues))
    if dice == "3d6" and cues.say(words.SCORE):
        return Verdict(doubt="these may be scores that 3d6 once made")
    aimed = [text for text in cues.sentences if is_plain(run) and not words.LOOK_UP.search(text)]
    if cues.say(words.LOOK_UP) and not ordered(aimed + list(filter(words.BELOW.search, cues.sentences))):
        return Verdict(doubt="the text says to look this table up, not to roll on it")
    return Verdict(alternatives(dice, cues))


def alternatives(dice: str, cues: Cues) -> tuple[str, ...]:
    """Dice named in one breath, with the same totals at other odds, are a choice. A link rolls the plainest."""
    named = next((dice_in(text) for text in cues.sentences if dice in dice_in(text) and not kept(text)), (dice,))
    return tuple(sorted(dict.fromkeys(other for other in named if totals(other) == totals(dice)), key=len))


def is_about(order: str, topics: list[str]) -> bool:
    """An order to roll points below, names no other purpose, or shares a word with the table."""
    stems, own = (
        {word[:4] for word in re.findall(r"[^\W\d]{4,}", text.casefold())} for text in (order, " ".join(topics))
    )
    return order.endswith(":") or len(order.split()) <= 4 or bool(words.BELOW.search(order) or stems & own)


def by_ranges(run: Run, grid: Grid, cues: Cues) -> Verdict | None:
    """No dice are named, but the rows are those of a die."""
    rolled = names_a_roll(run.label)
    # Under "Roll", rows from "2 or less" to "12 or more" are those of 2d6.
    closed = [(high if low == -inf else low, low if high == inf else high) for low, high in run.claimed]
    dice = implied(closed if rolled and min(run.ranges)[0] == -inf else run.claimed)
    if rolled and merge(run.ranges) in ([(1, 2)], [(1, 3)], [(1, 200)]):
        dice = f"1d{merge(run.ranges)[0][1]}"
    if not dice:
        unnamed = Verdict(doubt=f"the rows run {span(run)}, and no dice are named for them")
        return unnamed if rolled and run.tidy else None
    if run.only_figures and not rolled:
        return None
    percentile = dice == "1d100" and (rolled or len(run.entries) < 100)
    if dice in ("d66", "d666") or (percentile and (is_plain(run) or is_invited(run, cues))):
        return Verdict((dice,))
    if not is_plain(run) or (dice == "3d6" and not rolled):
        return None
    # "Roll 3d6" over three columns, each numbered 1-6, is a die for each.
    if (other := ordered(cues.introduction[:1])) and other[0] != dice.replace("1d", f"{len(grid.head)}d"):
        return Verdict(doubt=f"the text says {other[0]}, but the rows run {span(run)}")
    weighted = run.banded and dice.startswith("1d") and not run.label.strip("#") and not is_of_measures(run, cues)
    as_on_a_d10 = dice == "1d10" and grid.body[-1][0].text == "0"
    if rolled or ((weighted or as_on_a_d10 or is_invited(run, cues)) and not cues.looked_up):
        return Verdict((dice,))
    return Verdict(doubt=f"the rows run {span(run)}, but nothing says to roll on them")


def is_plain(run: Run) -> bool:
    """The label does not say that the numbers are anything but a roll. Alone in the header, it is only a title."""
    label = run.label.strip("#№. ")
    return not (label and any(run.headers)) or names_a_roll(label) or bool(words.PLAIN_NUMBER.fullmatch(label))


def is_invited(run: Run, cues: Cues) -> bool:
    """The table's own prose speaks of rolling; or it has none, and the page does; or a roll elsewhere names it."""
    if cues.say(words.ROLL) or cues.page.rolls_on(cues.section.title):
        return True
    if is_of_measures(run, cues):
        return False
    return any(map(words.CHANCE.search, cues.section.titles)) or (not cues.sentences and cues.page.speaks_of_rolling)


def is_of_measures(run: Run, cues: Cues) -> bool:
    return any(map(words.MEASURE.search, (cues.section.title, *run.headers)))


Rule = Callable[[Run, Grid, Cues], Verdict | None]
TABLE_RULES: list[Rule] = [
    by_layout,
    shifted,
    tangled,
    of_modifiers,
    of_figures,
    by_header,
    by_loose_header,
    measured,
    by_prose,
    by_ranges,
]
