"""What an author's `<!-- roll: ... -->` comment says."""

import re
from dataclasses import replace
from typing import NamedTuple

from pyengine.data import POOL_SIZE
from pyengine.dice import normalise, parse
from pyengine.errors import InputError
from site_hooks.reading.candidates import Candidate, every_row, on_totals
from site_hooks.reading.evidence import Evidence, Option
from site_hooks.reading.grids import Grid

ID = re.compile(r"(?:^|[ ,]+)id=(?:(?P<path>[^#]+)#)?(?P<name>[\w-]+)")
FORM = re.compile(r"(?P<dice>.*?)[+ ]*(?:,? *(?P<way>each column|across|each row|column first))?")
POOLED = re.compile(rf"\({POOL_SIZE}\)(d\d+)kh1")
BONUS = re.compile(r"(?P<dice>[^(]*?\d)(?P<bonus>(?:[-+][^\W\d]{2}[\w ]*)*)")


class Override(NamedTuple):
    dice: str = ""
    """Or "none", or "card"."""
    way: str = ""


def fixed_id(marker: str, path: str) -> str | None:
    """An id with a path keeps a table's old id after it has moved to another page."""
    return f"{found['path'] or path}#{found['name']}" if (found := ID.search(marker)) else None


def split_bonus(dice: str) -> tuple[str, str]:
    """ "2d6+DEX" as "2d6" and "+DEX"."""
    parts = BONUS.fullmatch(dice)
    return (parts["dice"], parts["bonus"]) if parts else (dice, "")


def read_override(marker: str) -> Override:
    if not marker:
        return Override()
    form = FORM.fullmatch(ID.sub("", marker).strip(" ,"))
    assert form
    dice = form["dice"]
    if dice not in ("", "none", "card"):
        if not parse(dice).has_dice:
            raise InputError(f"{dice} has no dice")
        dice = normalise(dice)
    return Override(dice, form["way"] or "")


def settling(candidate: Candidate) -> str:
    """The comment that makes an offer sure, and changes nothing else."""
    dice = POOLED.sub(r"1\1", candidate.dice or "") + candidate.bonus
    way = " each row" * candidate.each + " column first" * candidate.column_first
    return f"<!-- roll: {dice}{way} -->"


def obeying(override: Override, stacks: list[list[list[Candidate]]], grid: Grid) -> list[Option]:
    """The options that a comment asks for. Rows with no numbers take the dice's totals in order."""
    dice, bonus = split_bonus(override.dice)
    wanted = (override.way == "each row", override.way == "column first", dice == "card")
    candidates = []
    for layouts in stacks:
        suited = (
            found for found in layouts if (found[0].each, found[0].column_first, found[0].dice == "card") == wanted
        )
        candidates += next(suited, [])
    if not any(stacks) and dice not in ("", "card") and (in_order := on_totals(every_row(grid), dice)):
        candidates = [replace(in_order, dice=None)]
    return [
        Option(
            replace(candidate, bonus=bonus),
            (dice or str(candidate.dice),),
            [Evidence.MARKER],
        )
        for candidate in candidates
    ]
