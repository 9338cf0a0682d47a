"""Translates the dice of an Obsidian Dice Roller `dice:` span to plain notation, so nothing else needs two dialects.

There `!` and `r` act once, a number after them says how often, `d66` has 66 sides, a die with no sides has 100,
braces mean nothing, `d[2,5]` lists its faces, a target may be dice, and keeping and dropping come last.
"""

import re

from pyengine.dice.parser import normalise
from pyengine.dice.scanner import Scanner
from pyengine.errors import InputError

CONDITION = r"(?:=!|!=|>=|<=|[<>=])\d+"
SUFFIX = rf"(?P<keep>(?:k[hl]?|d[hl])\d*)|(?P<again>!!?|r)(?P<times>i|\d*)(?P<on>(?:{CONDITION})*)|u|s[ad]?"
COUNT = rf"(?:-=|=-)\d+|{CONDITION}"
CONTEST = r"(?<!\w)(?P<pool>\d{0,2})(?P<die>d\d+)(?P<sign>=!|!=|>=|<=|[<>=])(?P<rival>\d+d(?:\d+|%))"
TERM = (
    r"(?<![^\W\d])(?<!\w\d)(?P<count>\d*)d(?P<sides>\d+%?|%|f|\[[^\]]*\]|s\b|(?![^\W\d]|\()|(?=k[hl\d]))"
    rf"(?P<suffixes>(?:{SUFFIX}|{COUNT})*)"
)

ROUNDINGS = {"round": "floor({}+1/2)", "floor": "floor({})", "ceil": "ceil({})"}
# These change only how Obsidian shows a result. `avg` and `none` say what it shows before the first click.
LOOKS = r"nodice|(no)?render|(no)?form|avg|none|text\(.*\)|(no)?paren|noround|signed"


def from_dice_roller(formula: str) -> str:
    """What follows `dice:`, flags included, in plain notation: "3d6!|nodice" is "3d6!{1}"."""
    dice, *flags = (piece.strip() for piece in Scanner(formula).text.replace("\\|", "|").split("|"))
    text = re.sub(TERM, _term, re.sub(CONTEST, _contest, dice.replace("{", "").replace("}", "")))
    for flag in flags:
        if flag in ROUNDINGS:
            text = ROUNDINGS[flag].format(text)
        elif not re.fullmatch(LOOKS, flag):
            raise InputError(f"dice: {dice}: the flag |{flag} is not supported on dice; remove it")
    return normalise(text)


def _term(term: re.Match[str]) -> str:
    if term["suffixes"] and re.match(r"d[\d%f[]", term.string[term.end() :]):
        raise InputError(f"dice: {term.string}: only plain dice can be compared with dice; write it like 1d20>=1d6")
    if term["sides"] == "s":
        raise InputError(f"dice: {term[0]}: stunt dice (dS) are not supported; roll 2d6+1d6")
    sides = {"": "100", "66": "[1,66]", "666": "[1,666]"}.get(term["sides"], term["sides"])
    if "," in sides and sides == term["sides"]:
        sides = f"{{{sides[1:-1].replace(' ', '')}}}"
    others, keeps, successes, failures = "", "", [], []
    for suffix in re.finditer(f"{SUFFIX}|(?P<count>{COUNT})", term["suffixes"]):
        if suffix["keep"]:
            keeps += suffix[0]
        elif suffix["again"]:
            times = {"": "1", "i": "100"}.get(suffix["times"], suffix["times"])
            others += f"{suffix['again']}{{{times}}}{_either(re.findall(CONDITION, suffix['on']))}"
        elif not suffix["count"]:
            others += suffix[0]
        elif "-" in suffix[0]:
            failures.append("=" + suffix[0][2:])
        else:
            successes.append(suffix[0])
    # Plain notation counts last wherever the target stands. Here it cannot be mistaken for an explosion's faces.
    target = _either(successes) + ("f" + _either(failures) if failures else "")
    return f"{term['count']}d{sides}{target}{others}{keeps}"


def _contest(found: re.Match[str]) -> str:
    """Each die is compared with a throw of its own."""
    margins = ",".join([f"1{found['die']}-{found['rival']}"] * int(found["pool"] or 1))
    return f"{{{margins}}}{_either([found['sign']])}0"


def _either(conditions: list[str]) -> str:
    return "|".join(conditions).replace("=!", "<>").replace("!=", "<>")
