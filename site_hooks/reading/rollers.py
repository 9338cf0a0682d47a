"""The pipeline, from a grid to its rollers: layouts, then verdicts, then columns, then checks."""

from dataclasses import replace
from itertools import pairwise

from pyengine.dice import normalise
from pyengine.errors import RollbookError
from site_hooks.reading import words
from site_hooks.reading.checks import problems
from site_hooks.reading.coverage import implied, totals
from site_hooks.reading.cues import Cues, dice_in, kept
from site_hooks.reading.elements import quote
from site_hooks.reading.grids import Grid, columns, mostly
from site_hooks.reading.keys import merge, read_key, size
from site_hooks.reading.layouts import find_runs
from site_hooks.reading.lists import LIST_RULES, is_rolled_evenly
from site_hooks.reading.model import Problem
from site_hooks.reading.patterns import pattern
from site_hooks.reading.runs import Entry, Run, every_row
from site_hooks.reading.verdicts import TABLE_RULES, Verdict, is_modified, judge

OVERRIDE = pattern(r"(?P<dice>.*?)[+ ]*(?:,? *(?P<columns>each column|across))?")


def read_runs(grid: Grid, cues: Cues) -> tuple[list[Run], list[Problem]]:
    """The runs that are rolled, each with its dice, and what the author should hear."""
    override = OVERRIDE.fullmatch(cues.marker or "")
    assert override
    if (forced := override["dice"]) == "none":
        return [], []
    try:
        forced = forced if forced in ("", "card") else normalise(forced)
    except RollbookError:
        return [], [Problem(grid.line, f"the marker's {quote(forced)} is not dice", "write <!-- roll: 2d6 --> or none")]
    runs = find_runs(grid)
    if forced:
        verdicts = [(run, Verdict((forced,))) for run in obeying(runs, grid, forced)]
    elif runs:
        rules = TABLE_RULES if grid.kind == "table" else LIST_RULES
        verdicts = [(run, judge(run, grid, cues, rules)) for run in runs]
    else:
        verdicts = [(every_row(grid), Verdict((f"1d{len(grid.body)}",)))] if is_rolled_evenly(grid, cues) else []
    rolled, found = [], []
    for run, verdict in verdicts:
        for dice in verdict.dice:
            rolled += by_column(replace(run, dice=dice), cues, override["columns"])
        if verdict.dice:
            # Searching the prose for a modifier is slow, and only matters to rows that do not match their dice.
            exact = verdict.dice[-1] == "card" or merge(run.ranges) == totals(verdict.dice[-1])
            found += problems(run, verdict.dice[-1], len(verdict.dice) > 1 or (not exact and is_modified(run, cues)))
        elif verdict.doubt:
            found.append(doubt(run, verdict))
    if forced and not rolled:
        found.append(Problem(grid.line, f"no rows here can be read for {forced}", "number them, or drop the marker"))
    if verdicts:
        remedy = "remove the extra |, or write \\| for one that is part of the text"
        found += [Problem(cell.line, "this row has more cells than the header", remedy) for cell in grid.spills()]
    return rolled, found


def doubt(run: Run, verdict: Verdict) -> Problem:
    dice = run.dice or implied(run.claimed) or next(iter(dice_in(run.label)), "2d6")
    override = f"put <!-- roll: {dice} --> or <!-- roll: none --> above it"
    remedy = f"correct one of them, or {override}" if verdict.mistake else override
    return Problem(run.line, verdict.doubt, remedy, note=not verdict.mistake)


def obeying(runs: list[Run], grid: Grid, dice: str) -> list[Run]:
    """The runs that a marker's dice apply to. Rows with no numbers take the dice's totals in order."""
    if runs or dice == "card":
        return [run for run in runs if (run.dice == "card") == (dice == "card")]
    if size(totals(dice)) != len(grid.body):
        return []
    run = every_row(grid)
    reach = (total for low, high in totals(dice) for total in range(int(low), int(high) + 1))
    for entry, total in zip(run.entries, reach, strict=False):
        entry.numbers = (total, total)
    return [run]


def by_column(run: Run, cues: Cues, override: str | None) -> list[Run]:
    """Columns are read across, unless the book shows that each is rolled by itself."""
    if len(run.headers) < 2 or override == "across" or not (override or stand_alone(run, cues)):
        return [run]
    return [one_column(run, index) for index in range(len(run.headers))]


def one_column(run: Run, index: int) -> Run:
    entries = [
        Entry(entry.numbers, [entry.results[index]], [entry.results[index].element], entry.cards)
        for entry in run.entries
    ]
    return replace(run, headers=[run.headers[index]], entries=entries, column=run.headers[index] or f"{index + 1}")


def stand_alone(run: Run, cues: Cues) -> bool:
    if cues.say(words.EACH_COLUMN) or any(map(words.EACH_COLUMN.search, cues.outer_sentences[:3])):
        return True
    if mostly([bool(words.ALONE.fullmatch(header) or read_key(header)) or "?" in header for header in run.headers]):
        return True
    named = [dice for text in cues.introduction if not kept(text) for dice in dice_in(text)]
    if run.handful != run.dice and run.handful in (*named, *dice_in(run.label)):
        return True
    lists = [[cell.text.casefold() for cell in column] for column in columns([entry.results for entry in run.entries])]
    return len(run.entries) >= 8 and all(map(is_word_list, lists)) and len({texts[1][:3] for texts in lists}) > 1


def is_word_list(texts: list[str]) -> bool:
    """Columns that are each in alphabetical order cannot belong together."""
    ordered = [before < after for before, after in pairwise(texts)]
    return mostly([text[:1].isalpha() for text in texts]) and sum(ordered) >= 0.85 * len(ordered)
