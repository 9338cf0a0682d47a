"""Step 5: what is wrong with a run that is rolled?"""

from collections import Counter

from pyengine.cards import DECK
from site_hooks.reading.coverage import gaps, out_of_reach
from site_hooks.reading.elements import quote
from site_hooks.reading.keys import Range, merge, show
from site_hooks.reading.model import Problem
from site_hooks.reading.runs import Run

LISTED = 6


def problems(run: Run, dice: str, modified: bool) -> list[Problem]:
    if dice == "card":
        return card_problems(run)
    found = overlaps(run)
    missing = gaps(dice, run.ranges)
    if modified:  # A total below the first row may be impossible once the modifier is added.
        first = merge(run.ranges)[0][0]
        missing = [gap for gap in missing if gap[0] > first or not out_of_reach(dice, run.ranges)]
    if missing:
        cause = f"gap: no row for {listed(list(map(show, missing)))} on {dice}"
        found.append(Problem(run.line, cause, "add a row, or widen the one next to it"))
        found += [
            Problem(cell.line, f"{quote(cell.text)} is not a number or a range", "write it like 7, 3-5 or 10+")
            for cell in run.strays
            if cell.text
        ]
    if not modified and (beyond := set(out_of_reach(dice, run.ranges))):
        line = next(entry.line for entry in run.entries if entry.numbers in beyond)
        cause = f"{listed(list(map(show, sorted(beyond))))} can never come up on {dice}"
        found.append(
            Problem(line, cause, f"correct the numbers, or put <!-- roll: {dice}+ --> above if a modifier applies")
        )
    return found


def overlaps(run: Run) -> list[Problem]:
    found = []
    widest: Range | None = None
    for entry in sorted(run.entries, key=lambda entry: entry.numbers):
        low, high = entry.numbers
        if widest and low <= widest[1]:
            shared = show((low, min(high, widest[1])))
            found.append(Problem(entry.line, f"overlap: two rows claim {shared}", "renumber one of them"))
        if not widest or high > widest[1]:
            widest = entry.numbers
    return found


def card_problems(run: Run) -> list[Problem]:
    claims = Counter(card for entry in run.entries for card in entry.cards)
    found = []
    if missing := [card for card in DECK if not claims[card]]:
        found.append(Problem(run.line, f"gap: no row for {listed(missing)}", "add a row, or widen another"))
    if shared := [card for card in DECK if claims[card] > 1]:
        found.append(Problem(run.line, f"overlap: two rows claim {listed(shared)}", "take them out of one"))
    return found


def listed(things: list[str]) -> str:
    more = f" and {len(things) - LISTED} more" if len(things) > LISTED else ""
    return ", ".join(things[:LISTED]) + more
