"""Finds dice in running text. It takes less than the parser does: "Take 1d6!" does not explode."""

import re
from functools import lru_cache

from pyengine.dice.names import name_pattern
from pyengine.dice.parser import parse
from pyengine.dice.scanner import FULL_WIDTH
from pyengine.errors import RollbookError

# Of the scripts that put blanks between words. In the others, dice may touch a letter: "ゴブリン1d4体".
LETTER = r"[A-Za-zÀ-ÖØ-öø-ԯ]"
IN_WORD = rf"(?:{LETTER}|[\d_])"
CAPITAL = r"[A-ZÀ-ÖØ-ÞА-Я]"
BLANK = r"[^\S\n]?"
# With no count, any letter but d needs the sides of a real die: "K9" and "W2" are not dice.
DIE = r"""(?:(?:\d{1,2},\d{3}|\d*)d(?:\d+|%)|\d+[DWwKkдк](?:\d+|%)|\d+dF|[DWwKkдк](?:100|10|12|20|666|66|[3468]|%))
          (?!\d) (?:[kd][hl]\d*(?![a-z]))? (?:[<>]=?\d+)?"""
NUMBER = r"(?:\d{1,3}(?:,\d{3})+|\d+)(?![\d%]|[.,/]\d|[-–]\d+(?!\d*[dDW]\d)|[dDWk]\d)"
# After a blank, only capitals show that a word is a name: "2d6 + STR", but "1d6 + your level".
NAME = rf"""(?:\+(?:{CAPITAL}{LETTER}+(?:[ ]{CAPITAL}[a-z]+)+|{LETTER}{{2,}})|{BLANK}\+{BLANK}{CAPITAL}{{3}})
            (?!{IN_WORD})"""
TIMES = rf"{BLANK}[x×*]{BLANK}(?:{DIE}|{NUMBER})"
LEADING_NUMBER = r"(?<![-–+×*/])(?<![-–+×*/x][ ])\d{1,4}(?:\+|[ ]\+[ ])"
# Most text holds no dice, and this says so ten times as quickly.
HINT = r"[dDWwKkдкｄＤＷｗＫｋ][\d%F％Ｆ]"

REAL_DIE = r"(?P<sides>100|20|12|10|[23468])"
CHANCE = rf"(?<![\w.,-])(?P<wins>\d\d?)(?:(?:[-–]in[-–]|[ ]in[ ](?=\d+[ ]chance)){REAL_DIE}(?![\w-])|%(?=[ ]chance))"


# Compiled on first use: a page never needs it.
@lru_cache(maxsize=4)
def _dice_pattern(names: tuple[str, ...]) -> re.Pattern[str]:
    known = "".join(f"|{name_pattern(name)}" for name in sorted(names, key=len, reverse=True))
    total = rf"{DIE}(?:{BLANK}[-+−–]{BLANK}(?:{DIE}|{NUMBER}{known})|{NAME})*"
    whole = rf"\({total}\){TIMES}|(?:{LEADING_NUMBER})?{total}(?:{TIMES})?"
    # A unit may follow with no space ("d6p", "2d6gp"), but not a plural ("two d6s").
    after = rf"(?=(?!s\b)[a-z]{{0,2}}(?!{IN_WORD}))"
    return re.compile(rf"(?<!{IN_WORD})(?<!\#)(?<!\d[.,])(?:{whole}){after}", re.VERBOSE)


def may_hold_dice(prose: str) -> bool:
    """False only where neither `find_dice` nor `find_chances` finds anything, in any part of the text."""
    return _names_chance(prose) or bool(re.search(HINT, prose))


def _names_chance(prose: str) -> bool:
    return "-in-" in prose or "chance" in prose


def find_dice(prose: str, names: tuple[str, ...] = ()) -> list[tuple[int, int, str]]:
    """The start, end and normalised notation of each roll: "2d4 geese" gives [(0, 3, "2d4")].

    The `names` are taken into a sum however they are written.
    """
    if not re.search(HINT, prose):
        return []
    prose = prose if prose.isascii() else prose.translate(FULL_WIDTH)
    spans = []
    for found in _dice_pattern(names).finditer(prose):
        try:
            spans.append((*found.span(), parse(found[0], names).text))
        except RollbookError:
            continue
    return spans


def find_chances(prose: str) -> list[tuple[int, int, str]]:
    """Like `find_dice`, for "a 2-in-6 chance" and "a 30% chance"."""
    if not _names_chance(prose):
        return []
    chances = ((found, int(found["wins"]), int(found["sides"] or 100)) for found in re.finditer(CHANCE, prose))
    return [(*found.span(), f"{wins}-in-{sides}") for found, wins, sides in chances if 0 < wins < sides]
