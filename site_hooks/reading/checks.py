"""What is wrong with a table that is rolled?"""

from collections import Counter
from math import inf

from pyengine.cards import DECK
from site_hooks.reading.candidates import Candidate
from site_hooks.reading.coverage import gaps, out_of_reach, totals
from site_hooks.reading.elements import quote
from site_hooks.reading.grids import Grid
from site_hooks.reading.keys import Range, merge, show
from site_hooks.reading.mentions import names_a_roll
from site_hooks.reading.model import Problem

LISTED = 6
NUMBERING = "write it like 7, 3-5 or 10+"


def problems(candidate: Candidate, dice: str, modified: bool) -> list[Problem]:
    if dice == "card":
        return card_problems(candidate)
    if candidate.each:
        return []
    found = overlaps(candidate)
    naturals = [(sum(entry.natural), sum(entry.natural)) for entry in candidate.entries if entry.natural]
    missing = gaps(dice, [*candidate.ranges, *naturals, *[(-inf, 6)] * candidate.move])
    if modified:  # A total below the first row may be impossible once the modifier is added.
        first = merge(candidate.ranges)[0][0]
        missing = [gap for gap in missing if gap[0] > first or not out_of_reach(dice, candidate.ranges)]
    if missing:
        cause = f"gap: no row for {listed(list(map(show, missing)))} on {dice}"
        found.append(Problem(candidate.line, cause, "add a row, or widen the one next to it"))
    if not modified and (beyond := set(out_of_reach(dice, candidate.ranges))):
        line = next(entry.line for entry in candidate.entries if not beyond.isdisjoint((entry.numbers, *entry.also)))
        cause = f"{listed(list(map(show, sorted(beyond))))} can never come up on {dice}"
        found.append(
            Problem(line, cause, f"correct the numbers, or put <!-- roll: {dice}+ --> above if a modifier applies")
        )
    return found


def span(candidate: Candidate) -> str:
    ranges = merge(candidate.ranges)
    low, high = ranges[0][0], ranges[-1][1]
    return "from one open end to another" if (low, high) == (-inf, inf) else show((low, high))


def misfit(candidate: Candidate, dice: str) -> str:
    """How the rows contradict their header. Where they start and end as the dice do, it names the rows at fault."""
    ranges, reach = merge(candidate.ranges), totals(dice)
    said = f"the header says {candidate.label}, but"
    if ranges[0][0] > reach[0][0] or ranges[-1][1] not in (reach[-1][1], inf):
        return f"{said} the rows run {span(candidate)}"
    if beyond := out_of_reach(dice, candidate.ranges):
        return f"{said} {listed(list(map(show, beyond)))} can never come up on it"
    return f"{said} there is no row for {listed(list(map(show, gaps(dice, candidate.ranges))))}"


def dropped(grid: Grid, candidates: list[Candidate]) -> list[Problem]:
    """Each row that has words which no roll can give."""
    used = {
        element
        for candidate in candidates
        for entry in candidate.entries
        for element in (*entry.lit, *(cell.element for cell in entry.results))
    }
    rows = [row for row in grid.body if row[0].row not in used]
    titles = {text for candidate in candidates for text in (candidate.label, candidate.column, *candidate.headers)}
    titles |= {cell.text for cell in grid.head}
    strays = {id(cell) for candidate in candidates for cell in candidate.strays}
    found = []
    for row in rows:
        filled = [cell for cell in row if not cell.blank]
        unused = [cell for cell in filled if cell.element not in used and cell.text not in titles]
        if len(unused) < len(filled) or all(cell.key for cell in filled):
            # The row is rolled or heads others, so its numbers are keys.
            unused = [cell for cell in unused if not cell.key and candidates[0].dice != "card"]
        if not unused or (row[0].text and not row[0].key and names_a_roll(row[0].text) and row[0].text in titles):
            continue
        first = unused[0]
        if stray := next((cell for cell in row if cell.text[:1].isdecimal() and id(cell) in strays), None):
            first = stray
            found.append(Problem(first.line, f"{quote(first.text)} is not a number or a range", NUMBERING))
        else:
            # A dash for a number, a title among the rows, and a remark that ends a list or stands beside a row
            # are meant as they are.
            meant = bool(row[0].text and row[0].blank) or filled[0].bold() == filled[-1].text or grid.kind != "table"
            meant |= not row[0].key and bool(row[0].text) and any(cell.key and cell.element in used for cell in row)
            text = next((cell.text for cell in unused if not cell.key), first.text)
            cause = f"no roll gives {quote(text)}"
            found.append(Problem(first.line, cause, "give its row a number, or move it out of the table", meant))
    return found


def overlaps(candidate: Candidate) -> list[Problem]:
    found = []
    widest: Range | None = None
    for entry in sorted((entry for entry in candidate.entries if not entry.natural), key=lambda entry: entry.numbers):
        low, high = entry.numbers
        if widest and low <= widest[1]:
            shared = show((low, min(high, widest[1])))
            found.append(Problem(entry.line, f"overlap: two rows claim {shared}", "renumber one of them"))
        if not widest or high > widest[1]:
            widest = entry.numbers
    return found


def card_problems(candidate: Candidate) -> list[Problem]:
    claims = Counter(card for entry in candidate.entries for card in entry.cards)
    found = []
    if missing := [card for card in DECK if not claims[card]]:
        found.append(Problem(candidate.line, f"gap: no row for {listed(missing)}", "add a row, or widen another"))
    if shared := [card for card in DECK if claims[card] > 1]:
        found.append(Problem(candidate.line, f"overlap: two rows claim {listed(shared)}", "take them out of one"))
    return found


def listed(things: list[str]) -> str:
    more = f" and {len(things) - LISTED} more" if len(things) > LISTED else ""
    return ", ".join(things[:LISTED]) + more
