"""Finds dice in running text. It takes less than the parser does: "Take 1d6!" does not explode."""

import re
from collections.abc import Iterable

from pyengine.dice.names import name_key, name_pattern
from pyengine.dice.parser import normalise, parse
from pyengine.errors import InputError, RollbookError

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


def sum_before(text: str, end: int, names: Iterable[str] = ()) -> str:
    """The sum that ends at `end`, normalised: in "Lose 1,000 x EDL gp" it is "1000*EDL", if EDL is among the `names`.

    Every number, sign and name that runs up to there belongs to it, so it is read whole or refused.
    """
    known = tuple(sorted(names, key=len, reverse=True))
    words = "|".join([*map(name_pattern, known), r"(?:x|plus|minus|times|divided by|d[%F]|floor|ceil|round|min|max)\b"])
    token = rf"(?:(?<![^\W\d])(?:{words}|[dxW](?=\d))|\d(?:[.,](?=\d)|[kd][hl](?=\d))?|[^\w\s.,:;!?\"“”'’$£€]|[½¼¾⅓⅔])"
    before = text[:end].rstrip()
    runs = [run for run in re.finditer(rf"{token}(?:\s*{token})*", before) if run.end() == len(before)]
    if not runs:
        raise InputError("a number or a sum belongs here; write one such as 2 × 1d6")
    written = runs[0][0]
    while written.startswith("(") and written.count("(") > written.count(")"):
        written = written[1:].lstrip()
    if re.match(r"[-+−–]\s", written) or (written[0] in "-+−–" and before[: runs[0].start()][-1:].isalpha()):
        raise InputError(f"the sum {written} starts with a sign; give it a first term that is a number, dice or a name")
    expression = parse(written, known)
    for label in expression.labels:
        if name_key(label) not in map(name_key, known):
            raise InputError(f"{label} is no name that this sum can use; join its terms with + - × or /")
    return expression.text
