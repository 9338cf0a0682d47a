"""The sums that stand in an encounter's row, such as "n × EDL × 10 gp" and "EDL + 1d6 days"."""

import re
from math import prod

from pyengine import Asking, Row
from pyengine.systems.card_encounters.state import Game

_FACTOR = r"(?:\d*d\d+|\d[\d,]*|n|EDL)"
_SUM = rf"(?<![\w,]){_FACTOR}(?: ?[×*+] ?{_FACTOR})*"
TIME, GOLD, FOES, LEVELS = "hour|day", "gp", "stat card", "level"


def formula(row: Row, units: str) -> tuple[str, str]:
    """The sum that stands before one of some units, and that unit."""
    if found := re.search(rf"({_SUM}) ({units})s?\b", row["Encounter"]):
        return found[1], found[2]
    unit = units.partition("|")[0]
    raise row.fault(f'has no amount before "{unit}" in row "{row.name}"; write one like "n × EDL {unit}"')


def amount(play: Game, row: Row, units: str, names: dict[str, int]) -> Asking[int]:
    """Work a sum out, rolling its dice."""
    text, _ = formula(row, units)
    terms = [term.strip().replace(",", "") for term in text.split("+")]
    rolled = [term for term in terms if re.search(r"d\d", term)]
    fixed = {
        term: prod(names[factor] if factor in names else int(factor) for factor in re.findall(_FACTOR, term))
        for term in terms
        if term not in rolled
    }
    if not rolled:
        return sum(fixed[term] for term in terms)
    modifiers = {term: value for term, value in fixed.items() if not term.isdigit()}
    dice = " + ".join(term for term in terms if term not in modifiers).replace("×", "*")
    return (yield from play.roll(row.name, re.sub(r"n|EDL", lambda name: str(names[name[0]]), dice), modifiers))
