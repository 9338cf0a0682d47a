"""Which dice in a result are rolled with it. "2d4 geese" are; those of "Sword (d8)" only describe the sword."""

import re
from collections.abc import Iterator

from pyengine.data import DicePart
from pyengine.dice import find_chances
from site_hooks.reading import result_words as words

REACH = 120
"""How many characters on each side of the dice can bear on them."""

AFTER_WEAPON = re.compile(rf"\b(?:{words.WEAPON}|{words.DAMAGE}):? [(\[]?$", re.IGNORECASE)
WEAPON = re.compile(rf"\b(?:{words.WEAPON})\b", re.IGNORECASE)
BEFORE_DAMAGE = re.compile(rf"(?: \w+)? ?(?:{words.DAMAGE}|loss)\b", re.IGNORECASE)
STAT_BLOCK = re.compile(rf"\d ?(?:{words.CREATURE_STAT})\b|\b(?:{words.CREATURE_STAT}):? ?\d", re.IGNORECASE)
AFTER_DIE_TYPE = re.compile(rf"\b(?:{words.DIE_TYPE})(?::| is| of)? $|\b(?:to|is|becomes) an? $", re.IGNORECASE)
BEFORE_DIE_TYPE = re.compile(
    rf" (?:(?:hit|usage|risk|damage) die\b|(?:\w+ ){{0,2}}(?:{words.REPEATEDLY})\b)", re.IGNORECASE
)
# "Does d6 damage" says what a thing can do, but "The fall does d6 damage" is happening now.
AFTER_DEALS = re.compile(rf"(?:^|[,;:(·–—] ?|\b(?:{words.WHICH}) )(?:{words.DEALS}) $", re.IGNORECASE)
# "On a 1 on d6" gives the odds of something later.
AFTER_FACES = re.compile(
    rf"(?:^|[(\[]|\b(?:{words.BEFORE_FACES}) )\d+(?:(?: ?[-–] ?| or | oder )\d+|\+)? (?:{words.ON_A_DIE}) $",
    re.IGNORECASE,
)
PHRASE_END = re.compile(r" ?(?:$|[)\],;./·])")
PLURAL_AND_BRACKET = re.compile(r"(?:[^s\W]s|men|ice) [(\[]$")
AFTER_OPERATOR = re.compile(r"\w ?[+×*] ?$|\w [-−x] $")
BEFORE_OPERATOR = re.compile(r" ?[+×*] ?\w| [−x] \w")


def dice_parts(text: str, found: list[tuple[int, int, str]], judge: bool) -> Iterator[tuple[int, int, DicePart]]:
    """A part for each of the dice that were `found`, and for each chance. Without `judge`, all dice are rolled."""
    for start, end, dice in found:
        part = DicePart(dice=dice, text=text[start:end])
        before, after = re.split(r"[.!?] ", text[max(0, start - REACH) : start])[-1], text[end : end + REACH]
        if judge and describes(before, part["text"], after):
            part["unrolled"] = True
        elif AFTER_OPERATOR.search(before) or BEFORE_OPERATOR.match(after):
            part["bracketed"] = True
        yield start, end, part
    for start, end, dice in find_chances(text) if judge else ():
        yield start, end, DicePart(dice=dice, text=text[start:end], unrolled=True)


def describes(before: str, dice: str, after: str) -> bool:
    """Whether these dice say what a thing is like, and so wait until it is used."""
    if AFTER_DIE_TYPE.search(before) or BEFORE_DIE_TYPE.match(after) or AFTER_FACES.search(before):
        return True
    bracketed, in_stat_block = before.endswith(("(", "[")), bool(STAT_BLOCK.search(before))
    if BEFORE_DAMAGE.match(after):
        of_a_thing = before.count("(") > before.count(")") or in_stat_block or bool(WEAPON.search(before))
        return bool(of_a_thing or AFTER_DEALS.search(before)) and not words.SUFFER.search(before[-20:])
    if not PHRASE_END.match(after):
        return False
    if AFTER_WEAPON.search(before):
        return True
    # "Wolves (d6)" and "Wolf (2d4)" say how many.
    one_die = bool(re.fullmatch(r"\D\d+", dice))
    return bracketed and (in_stat_block or (one_die and not PLURAL_AND_BRACKET.search(before)))
