"""The pipeline, from a grid to its rollers: layouts, then verdicts, then columns, then checks."""

import re
from dataclasses import replace
from itertools import pairwise

from pyengine.dice import normalise
from pyengine.errors import RollbookError
from site_hooks.reading import words
from site_hooks.reading.checks import Problem, problems
from site_hooks.reading.coverage import implied, totals
from site_hooks.reading.cues import Cues, dice_in, kept
from site_hooks.reading.grids import Grid, columns, mostly
from site_hooks.reading.layouts import find_runs
from site_hooks.reading.runs import Entry, Run, even_run
from site_hooks.reading.verdicts import Verdict, is_modified, judge, list_dice

OVERRIDE = re.compile(r"(?P<dice>.*?)[+ ]*(?:,? *(?P<columns>each column|across))?")


def read_runs(grid: Grid, cues: Cues) -> tuple[list[Run], list[Problem]]:
    """The runs that are rolled, each with its dice, and what the author should hear."""
    override = OVERRIDE.fullmatch(cues.marker or "")
    assert override
    if override["dice"] == "none":
        return [], []
    try:
        forced = override["dice"] and ("card" if override["dice"] in ("card", "cards") else normalise(override["dice"]))
    except RollbookError as error:
        return [], [Problem(grid.line, f"the marker above names no dice ({error})", "write <!-- roll: 2d6 --> or none")]
    rolled, found = [], []
    for run in find_runs(grid) or unnumbered(grid, cues, forced):
        if (forced == "card") != (run.dice == "card") and forced:
            continue
        if forced or ((grid.kind == "bullets" or not run.label) and run.dice == f"1d{len(run.entries)}"):
            verdict = Verdict((forced or run.dice or "",))
        else:
            verdict = judge(run, grid, cues)
        if verdict.doubt:
            found.append(doubt(run, verdict))
        for dice in verdict.dice:
            rolled += by_column(replace(run, dice=dice), cues, override["columns"])
        if verdict.dice:
            found += problems(run, verdict.dice[-1], is_modified(run, cues))
    if forced and not rolled:
        found.append(Problem(grid.line, f"no rows here can be read for {forced}", "number them, or drop the marker"))
    if rolled or found:
        remedy = "remove the extra |, or write \\| for one that is part of the text"
        found += [Problem(cell.line, "this row has more cells than the header", remedy) for cell in grid.spills()]
    return rolled, found


def doubt(run: Run, verdict: Verdict) -> Problem:
    dice = run.dice or implied(run.claimed) or next(iter(dice_in(run.label)), "2d6")
    remedy = f"put <!-- roll: {dice} --> or <!-- roll: none --> above it"
    return Problem(
        run.line, verdict.doubt, f"correct one of them, or {remedy}" if verdict.mistake else remedy, not verdict.mistake
    )


def every_row(grid: Grid) -> Run:
    return even_run(grid.body, [cell.text for cell in grid.head], grid.line, whole_rows=True)


def unnumbered(grid: Grid, cues: Cues, forced: str) -> list[Run]:
    """Entries with no numbers are rolled evenly, if a die of their length is named or Obsidian can refer to them."""
    run = every_row(grid)
    count, single = len(run.entries), len(grid.head) == 1
    if forced.startswith(("1d", "d")) or not forced:
        named = [*dice_in(grid.head[0].text), *list_dice(grid, cues)]
        steps = any(words.STEPS.search(text) for text in cues.introduction[:1])
        referable = cues.has_block_id and single and grid.kind == "table"
        told = single or any(words.ROLL.search(text) and run.dice in dice_in(text) for text in cues.introduction[:1])
        if forced != "d66" and (forced or referable or (run.dice in named and told and not steps)):
            return [run]
    if forced and forced != "card":
        reach = [
            total for low, high in totals(forced) if high - low < count for total in range(int(low), int(high) + 1)
        ]
        for entry, total in zip(run.entries, reach, strict=False):
            entry.numbers = (total, total)
        return [run] if len(reach) == count else []
    return []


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
    if any(words.ALONE.fullmatch(header) for header in run.headers) and len(run.headers[0].split()) < 3:
        return True
    # "Roll 2d6" over a d6 table with two columns is a die for each.
    if any(
        f"{len(run.headers)}{(run.dice or '')[1:]}" in dice_in(text) and not kept(text) for text in cues.introduction
    ):
        return (run.dice or "").startswith("1d")
    lists = [[cell.text.casefold() for cell in column] for column in columns([entry.results for entry in run.entries])]
    return len(run.entries) >= 8 and all(map(is_word_list, lists)) and len({texts[1][:3] for texts in lists}) > 1


def is_word_list(texts: list[str]) -> bool:
    """Columns that are each in alphabetical order cannot belong together."""
    ordered = [before < after for before, after in pairwise(texts)]
    return mostly([text[:1].isalpha() for text in texts]) and sum(ordered) >= 0.85 * len(ordered)
