"""Finds dice in running text. It takes less than the parser does: "Take 1d6!" does not explode."""

import re

from pyengine.dice.parser import normalise
from pyengine.errors import RollbookError

# With no count, any letter but d needs the sides of a real die: "K9" and "W2" are not dice.
DIE = r"""(?:\d*d(?:\d+|%)|\d+[DWwKkдк](?:\d+|%)|\d+dF|[DWwKkдк](?:100|10|12|20|666|66|[3468]|%))(?!\d)
          (?:[kd][hl]\d*(?![a-z]))? (?:[<>]=?\d+)?"""
NUMBER = r"(?:\d{1,3}(?:,\d{3})+|\d+)(?![\d%]|[.,/]\d|[-–]\d+(?!\d*[dDW]\d)|[dDWk]\d)"
SUM = rf"{DIE}(?:[^\S\n]?[-+−–][^\S\n]?(?:{DIE}|{NUMBER})|\+[^\W\d_]{{2,}}\b)*"
TIMES = rf"[^\S\n]?[x×*][^\S\n]?(?:{DIE}|{NUMBER})"
# A unit may follow with no space ("d6p", "2d6gp"), but not a plural ("two d6s").
PROSE = rf"(?<![\w#])(?<!\d[.,])(?:\({SUM}\){TIMES}|{SUM}(?:{TIMES})?)(?=(?!s\b)[a-z]{{0,2}}(?!\w))"
# Most text holds no dice, and this says so ten times as quickly.
HINT = r"[dDWwKkдк][\d%F]"


def find_dice(prose: str) -> list[tuple[int, int, str]]:
    """The start, end and normalised notation of each roll: "2d4 geese" gives [(0, 3, "2d4")]."""
    if not re.search(HINT, prose):
        return []
    spans = []
    # Compiled on first use, and kept by `re`: a page never needs it.
    for found in re.finditer(PROSE, prose, re.VERBOSE):
        try:
            spans.append((*found.span(), normalise(found[0])))
        except RollbookError:
            continue
    return spans
