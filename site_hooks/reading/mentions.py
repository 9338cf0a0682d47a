"""The dice that some words name."""

import re
from functools import lru_cache

from pyengine.data import POOL_SIZE
from pyengine.dice import find_dice, from_dice_roller, normalise
from pyengine.errors import RollbookError
from site_hooks.reading import words
from site_hooks.reading.languages import ANY_LANGUAGE, Vocabulary

LONGEST_TITLE = 60
PERCENTILE = re.compile(r"^%$|percentile", re.IGNORECASE)
POOL = re.compile(r"(\d+)d(\d+)")
NAME = re.compile(r"[-+][^\W\d_]{2}.*")
NUMBER = "|".join(words.NUMBERS)
SPELLED = re.compile(rf"\b(?:({NUMBER}) )?(?:({NUMBER}|\d+)[- ]sided|(?<=[a-z] )d(\d+)s?\b)", re.IGNORECASE)
# "Roll 2D on this table", but not "a 2D map".
SIX_SIDED = re.compile(r"(?<=[a-z] [1-4])[dD](?= ?[-+±:(]|[.,)]?$| (?:on|and|for|against)\b)")
# The Nordic "1T6" and the Finnish "1n6". With no count they are too like other things.
NORDIC = re.compile(r"\b([1-9][Ttn]|(?<=\w )T|(?<=\()T)(?=(?:4|6|66|8|10|12|20|100)\b)")
SIDED = re.compile(words.SIDED)
# Most text is spared the search for dice: it has no letter beside a figure, and no word for a die's sides.
MAY_HOLD_DICE = re.compile(r"\d(?:(?<=[^\W\d]\d)|[^\W\d])|[%面]|sided|ercentile| fac[ce]| caras| lados|[dD]F")
DIE = r"\d*[^\W\d][\d%]+"
# "d6 Rumours", "Rumours (d6)", "Rumours: d6", "Rumours: d6, +1 in town", "Use a d6".
TITLED = re.compile(
    rf"(?:^\W*|\b(?:{words.USE}) ){DIE}|[(\[（]{DIE}[)\]）]|\b{DIE}(?: \([^()]+\))? ?:?$|"
    rf"(?:: |\(){DIE}(?:, [-+]| ?\+ ?[^\W\d]{{2}})",
    re.IGNORECASE,
)
# "d12/20" is a choice of two dice.
EITHER = re.compile(r"(?<=[dD])(\d{1,2})/(?=(?:8|1[02]|20)$)")
# Too like other things to be taken for dice in prose: "T6", "z6", "Д20", "D5", "d 6", and "2D" for 2d6.
LOOSE = re.compile(
    r"([1-9]?) ?(?:(?:[dwktдк] ?|[^\W\d_lv]{1,2}(?=(?:[468]|10|12|20|66|100)\b))([1-9]\d{0,2})s?|d)"
    r"(?: ?\+ ?[^\W\d].*)?",
    re.IGNORECASE,
)
# "roll+STR", as moves are written.
ROLL_PLUS = re.compile(r"\b(?:roll|tira|lancez?|würfle|role) ?\+ ?(?=[^\W\d])", re.IGNORECASE)
WORD = r"(?!(?:on|and|or|to|for|in|if|when|vs|against|then|with|from|at|as)\b)[^\W\d_]{2,}\b"
# A name runs on while its words have capitals, or to the end of a short clause.
BONUS = re.compile(
    r"(?P<dice>\d*[^\W\d]{1,2}\d{1,3}|\d[dD]|(?i:roll|tira|lancez?|würfle|role)) ?(?P<sign>[+−]|-(?= ?[A-Z]{3}\b)) ?"
    rf"(?:(?:your|the|their) )?(?P<name>{WORD}(?:(?: {WORD}){{1,2}}(?=[.,:)]|$)|(?: (?=[A-ZÀ-Þ]){WORD}){{0,2}}))"
)
VAGUE = re.compile(r"any|all|an|other|relevant|applicable|appropriate|one|two|number|half", re.IGNORECASE)


@lru_cache(maxsize=4096)
def dice_in(text: str) -> tuple[str, ...]:
    """Less any damage, and any bonus that is left to the player ("+STR")."""
    if text.startswith("dice:") and not re.search(r"[;,] ?\d*d\d+$", text):
        try:
            return (normalise(from_dice_roller(text.removeprefix("dice:"))),)
        except RollbookError:
            return ()
    if not MAY_HOLD_DICE.search(text):
        return ()
    text = SIDED.sub(lambda die: f" d{die[1] if die[1].isdecimal() else 6} ", EITHER.sub(r"\1/d", text))
    text = NORDIC.sub(lambda die: f"{die[1][:-1]}d", SPELLED.sub(in_figures, SIX_SIDED.sub("d6", text)))
    found = [
        dice for _, end, dice in find_dice(text) if not words.DAMAGE.search(" ".join(text[end : end + 20].split()[:1]))
    ]
    return tuple(NAME.sub("", dice) for dice in found) or (("1d100",) if PERCENTILE.search(text) else ())


def is_title(text: str) -> bool:
    """Or a call such as "Roll d6.". A whole sentence that names a die is mostly some other rule."""
    return text.endswith(":") or (len(text) <= LONGEST_TITLE and (not text.endswith(".") or text.count(" ") < 4))


def in_figures(spelled: re.Match[str]) -> str:
    """ "Two six-sided dice" and "two d6" are 2d6."""
    count, sides = (spelled[1] or "").lower(), (spelled[2] or spelled[3]).lower()
    return f"{words.NUMBERS.get(count, '')}d{words.NUMBERS.get(sides, sides)}"


def loose_dice(label: str) -> str | None:
    loose = LOOSE.fullmatch(label)
    return normalise(f"{loose[1]}d{loose[2] or 6}") if loose and (loose[1] or loose[2]) else None


def bonus_in(text: str, dice: str, vocabulary: Vocabulary) -> str:
    """The "+DEX" of "2d6+DEX". "+ any modifiers" names nothing that a player could be asked for."""
    for found in BONUS.finditer(text):
        name, added_to = found["name"], loose_dice(found["dice"]) or next(iter(dice_in(found["dice"])), "2d6")
        vague = VAGUE.fullmatch(name.split()[0]) or vocabulary.modifier.fullmatch(name) or words.DAMAGE.search(name)
        if added_to == dice and not vague:
            return ("+" if found["sign"] == "+" else "-") + name
    return ""


@lru_cache(maxsize=1024)
def names_a_roll(label: str, vocabulary: Vocabulary = ANY_LANGUAGE) -> bool:
    return 0 < len(label) < 40 and bool(
        dice_in(label) or vocabulary.roll.search(label) or vocabulary.die.fullmatch(label) or label == "🎲"
    )


def kept(sentence: str, vocabulary: Vocabulary) -> str | None:
    """ "Roll 2d6 and keep the lower" as dice."""
    pool = next(filter(None, map(POOL.fullmatch, dice_in(sentence))), None)
    if not pool or pool[1] == "1" or vocabulary.condition.search(sentence):
        return None
    for letter, verb in (("k", vocabulary.keep), ("d", vocabulary.drop)):
        for end, wording in (("l", vocabulary.lowest), ("h", vocabulary.highest)):
            if (said := verb.search(sentence)) and wording.search(sentence, said.end(), said.end() + 25):
                count = "2" if re.search(r"\b(two|2)\b", sentence[said.end() :]) else "1"
                return normalise(f"{pool[0]}{letter}{end}{count}")
    return None


def as_pool(die: str) -> str:
    """As many of this die as the player says, of which the highest counts."""
    return f"({POOL_SIZE}){die.removeprefix('1')}kh1"
