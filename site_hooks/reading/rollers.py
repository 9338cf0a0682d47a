"""From a grid to its rollers: list every reading, weigh each, and decide by the thresholds. The page is not touched."""

from dataclasses import dataclass, field, replace
from math import inf

from pyengine.errors import RollbookError
from site_hooks.reading.candidates import ALIKE, NATURAL, Candidate, every_row
from site_hooks.reading.checks import dropped, misfit, overlaps, problems
from site_hooks.reading.columns import every_column, is_occasion, roll_apart
from site_hooks.reading.coverage import totals
from site_hooks.reading.cues import Cues
from site_hooks.reading.elements import quote
from site_hooks.reading.evidence import Evidence, Option
from site_hooks.reading.grids import Grid, mostly
from site_hooks.reading.keys import merge
from site_hooks.reading.languages import ANY_LANGUAGE
from site_hooks.reading.layouts import list_layouts
from site_hooks.reading.mentions import POOL, as_pool, bonus_in, dice_in, names_a_roll
from site_hooks.reading.model import Problem
from site_hooks.reading.options import is_modified, list_options
from site_hooks.reading.overrides import Override, obeying, read_override
from site_hooks.reading.spellings import in_figures
from site_hooks.reading.weighing import weigh

REFUSALS = {
    Evidence.THRESHOLDS: "these rows are thresholds, and one roll may pass several",
    Evidence.OVERLAPS: "most of these rows overlap",
    Evidence.SHIFTED: "there are more results than numbers",
}


@dataclass
class Decision:
    options: list[Option] = field(default_factory=list)
    """Every reading that was weighed."""
    chosen: list[Option] = field(default_factory=list)
    sure: list[Candidate] = field(default_factory=list)
    offered: list[Candidate] = field(default_factory=list)
    variants: list[Candidate] = field(default_factory=list)
    """The other way to roll its columns."""
    problems: list[Problem] = field(default_factory=list)
    pick_one: bool = False
    """Its rollers are a choice, and are not rolled together."""

    @property
    def rolled(self) -> bool:
        return bool(self.sure or self.offered)


def decide(grid: Grid, cues: Cues, stacks: list[list[list[Candidate]]] | None = None) -> Decision:
    try:
        override = read_override(cues.marker)
    except RollbookError:
        cause = f"the marker's {quote(cues.marker)} is not dice"
        return Decision(problems=[Problem(grid.line, cause, "write <!-- roll: 2d6 --> or none")])
    decision = Decision()
    if override.dice == "none":
        return decision
    grid = in_figures(grid, cues)
    stacks = stacks or list_layouts(grid)
    if override.dice or override.way in ("each row", "column first"):
        decision.options = decision.chosen = obeying(override, stacks, grid)
        if not decision.chosen:
            cause = f"no rows here can be read for {override.dice or override.way}"
            decision.problems.append(Problem(grid.line, cause, "number them, or drop the marker"))
    else:
        if not any(stacks) and (cues.has_block_id or len(grid.body) in cues.page.die_sizes):
            stacks = [[[every_row(grid)]]]
        for layouts in stacks:
            choose(layouts, grid, cues, decision)
    settle(decision, grid, cues, override)
    if not (decision.options or decision.problems) and is_unread(grid):
        cause = f"the header says {grid.head[0].text}, but no rows can be read for it"
        decision.problems.append(Problem(grid.line, cause, "number them like 7, 3-5 or 10+", note=True))
    return decision


def is_unread(grid: Grid) -> bool:
    """Its header is a die, and its rows have words where numbers belong."""
    headed = len(grid.head) > 1 and len(grid.head[0].text) < 7 and dice_in(grid.head[0].text)
    return bool(headed) and all(row[1].text and not (row[0].key or dice_in(row[0].text)) for row in grid.body)


def choose(layouts: list[list[Candidate]], grid: Grid, cues: Cues, decision: Decision) -> None:
    """The best option of each candidate, in the layout that has the best of all."""
    readings: list[list[Option]] = []
    for layout in layouts:
        # A layout that leaves numbers unread loses to one that reads them, if that could be rolled at all.
        outdone = not layout[0].column_first and any(is_plausible(option) for best in readings for option in best)
        readings.append([])
        for candidate in layout:
            options = list_options(candidate, grid, cues)
            for option in options:
                weigh(option, grid, cues)
                option.evidence += [Evidence.UNREAD_NUMBERS] * outdone
            decision.options += options
            readings[-1] += [max(options, key=rank)] if options else []
    best = max(filter(None, readings), key=lambda options: max(map(rank, options)), default=[])
    for option in best:
        if problem := complaint(option, decision.options, cues):
            decision.problems.append(problem)
        decision.chosen += [option] * option.rolled


def rank(option: Option) -> tuple[bool, int]:
    return option.sure, option.score


def is_plausible(option: Option) -> bool:
    """Its own layout holds, whether or not its header is right."""
    return option.rolled or (Evidence.MISFIT in option.evidence and not option.candidate.dice)


def complaint(option: Option, options: list[Option], cues: Cues) -> Problem | None:
    """What the author should hear of a reading whose evidence conflicts. A wrong header leaves it only offered."""
    candidate = option.candidate
    remedy = f"put <!-- roll: {option.dice[0]} --> or <!-- roll: none --> above it"
    for refusal, cause in REFUSALS.items():
        if refusal in option.evidence:
            meant = (option.source and refusal is not Evidence.OVERLAPS) or names_a_roll(candidate.label, cues.words)
            return Problem(candidate.line, cause, remedy, note=True) if meant else None
    for other in options:
        if other.candidate is candidate and not candidate.dice and Evidence.MISFIT in other.evidence:
            option.doubt = misfit(candidate, other.dice[0])
            return Problem(candidate.line, option.doubt, f"correct one of them, or {remedy}")
    if (
        option.doubt
        and (option.rolled or not candidate.keyed)
        and {Evidence.STEPS, Evidence.CHORES}.isdisjoint(option.evidence)
    ):
        return Problem(candidate.line, option.doubt, remedy, note=True)
    return None


def settle(decision: Decision, grid: Grid, cues: Cues, override: Override) -> None:
    """Turn the chosen options into what is rolled, and check that."""
    whole: list[Candidate] = []
    for option in decision.chosen:
        option.chosen = True
        for dice in option.dice:
            candidate = with_dice(option, dice, cues)
            whole.append(candidate)
            wide = len(candidate.headers) == len(candidate.entries[0].results) > 1 and not candidate.each
            apart = wide and override.way != "across" and (override.way == "each column" or roll_apart(candidate, cues))
            (decision.sure if option.sure else decision.offered).extend(
                every_column(candidate) if apart else [candidate]
            )
            if wide and len(decision.chosen) == len(option.dice) == 1:
                decision.variants = [candidate] if apart else every_column(candidate)
            decision.pick_one |= (
                len(option.dice) > 1 or candidate.grouped or (not candidate.label and bool(candidate.column))
            )
            decision.pick_one |= apart and mostly([is_occasion(header, cues) for header in candidate.headers])
        # Searching the prose for a modifier is slow, and only matters to rows that do not match their dice.
        exact = dice == "card" or merge(candidate.ranges) == totals(dice)
        modified = len(option.dice) > 1 or (not exact and is_modified(candidate, cues))
        # The complaint of its header has named a wide gap already.
        found = overlaps(candidate) if Evidence.WIDE_GAP in option.evidence else problems(candidate, dice, modified)
        decision.problems += found if option.sure else [problem._replace(note=True) for problem in found]
    if whole:
        decision.problems += [
            problem._replace(note=problem.note or not decision.sure) for problem in dropped(grid, whole)
        ]
    if any(option.candidate.numbered or option.rolled for option in decision.options):
        remedy = "remove the extra |, or write \\| for one that is part of the text"
        decision.problems += [
            Problem(cell.line, "this row has more cells than the header", remedy) for cell in grid.spills()
        ]


def with_dice(option: Option, dice: str, cues: Cues) -> Candidate:
    """The candidate as it is rolled: with its dice, what the player adds, and the rows that faces alone give."""
    candidate = replace(option.candidate, dice=dice)
    if dice == "card" or option.candidate.dice:
        return candidate
    pooled = is_pool(candidate, dice, cues)
    for key, entry in candidate.named_rows:
        if faces := faces_for(key.text, dice, pooled):
            candidate.entries = [*candidate.entries, replace(entry, numbers=(faces[0], faces[0]), natural=faces)]
    candidate.move = option.candidate.like_a_move and dice == "2d6" and min(option.candidate.ranges)[0] > -inf
    if pooled:
        candidate.dice = as_pool(dice)
    elif not candidate.bonus and {Evidence.MARKER, Evidence.OTHER_PURPOSE}.isdisjoint(option.evidence):
        near = [text for text in cues.introduction[:2] if dice in dice_in(text) and cues.announces(text)]
        texts = (text for text in (option.source, *near) if "+" in text or "-" in text or "−" in text)
        candidate.bonus = next(filter(None, (bonus_in(text, dice, cues.words) for text in texts)), "")
    return candidate


def is_pool(candidate: Candidate, dice: str, cues: Cues) -> bool:
    """Several of the die are thrown, and the highest counts."""
    if not (dice.startswith("1d") and POOL.fullmatch(dice)):
        return False
    if any(ALIKE.fullmatch(key.text) for key, _ in candidate.named_rows):
        return True
    if candidate.named_rows and candidate.like_a_pool:  # "Critical" is two sixes.
        return True
    text = " ".join(cues.introduction)
    return bool(text and cues.words.pool.search(text) and cues.words.highest.search(text))


def faces_for(key: str, dice: str, pooled: bool) -> list[int]:
    """The faces that give a row such as "Fumble". None, if the dice are not plain enough to tell."""
    if alike := ALIKE.fullmatch(key):
        return [int(alike[1])] * key.count(alike[1])
    if not (pool := POOL.fullmatch(dice)) or pool[1] == "0":
        return []
    count, sides = int(pool[1]), int(pool[2])
    if natural := NATURAL.fullmatch(key):
        face, rest = divmod(int(natural[1]), count)
        return [face] * count if not rest and 0 < face <= sides and (count == 1 or face in (1, sides)) else []
    if ANY_LANGUAGE.fumble.fullmatch(key):
        return [] if pooled or sides == 100 else [1] * count
    return [] if sides == 100 else [sides] * (2 if pooled else count)
