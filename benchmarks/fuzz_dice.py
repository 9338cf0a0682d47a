"""Throws generated and mangled notation at the engine: `python -m benchmarks.fuzz_dice [SECONDS] [SEED]`.

Each must give a result or a one-line error, soon. The tests run the same checks on a few hundred.
"""

import json
import sys
import time
from contextlib import suppress
from random import Random

from benchmarks.measuring import Figure
from pyengine.cup import Cup
from pyengine.dice import bounds, find_dice, from_dice_roller, normalise, roll
from pyengine.dice.arithmetic import plain
from pyengine.dice.odds import odds
from pyengine.errors import RollbookError
from pyengine.tables import roll_dice, sum_text

NAMES = {"grit": 2}
SIDES = ["1", "2", "3", "4", "6", "6", "10", "F", "F.1", "%", "66", "23%", "[2,5]", "[-2,1]", "(1d3)"]
SUFFIXES = "kh1 kl2 dl1 dh1 k2 ! !! !p !!p !{2} !!{1} !>3 !=1 r ro r<3 r{2}=2 min2 max3 u uo sd >=3 >2f=1 =1|=3".split()  # noqa: SIM905
SCRAPS = [*"0123456789dDkhl!rpfsux%+-*/^(){}[],.<>=| ×−²İ\n\0", "min", "floor(", "grit", "9999", "999999", "9" * 20]


def expression(chance: Random, depth: int = 2) -> str:
    """Notation that is well formed, though it may ask the impossible."""
    if depth == 0 or chance.random() < 0.4:
        dice = f"{chance.randrange(5)}d{chance.choice(SIDES)}{''.join(chance.sample(SUFFIXES, chance.randrange(3)))}"
        return chance.choice([dice, dice, dice, str(chance.randrange(5)), "grit"])
    a, b = expression(chance, depth - 1), expression(chance, depth - 1)
    return chance.choice(
        [
            *(f"{a}{sign}{b}" for sign in "++--*/"),
            *(f"{function}({a}/2)" for function in ("floor", "ceil", "round", "abs")),
            *(f"{{{a},{b}}}{suffix}" for suffix in ("", "kh1", "kl1", ">=3")),
            *(f"max({a},{b})", f"min({a},{b})", f"-({a})", f"({a})^2", f"2^({a})", f"({a})d4"),
        ]
    )


def mangled(chance: Random) -> str:
    text = expression(chance)
    for _ in range(chance.randrange(1, 4)):
        at = chance.randrange(len(text) + 1)
        text = text[:at] + chance.choice(SCRAPS) * chance.choice([0, 1, 1, 1, 3]) + text[at + chance.randrange(2) :]
    return text


def check(text: str, chance: Random, *, with_odds: bool = True) -> None:
    """Raise anything but a RollbookError if the engine mishandles `text`."""
    find_dice(text)
    with suppress(RollbookError):
        from_dice_roller(text)
    try:
        low, high = bounds(text)
        seed = chance.random()
        result = roll_dice(text, Cup(chance=Random(seed)), names=NAMES)
    except RollbookError as error:
        assert len(str(error).splitlines()) == 1 and "; " in str(error), error
        return
    total, spelled = result["total"], normalise(text)
    assert json.loads(json.dumps(result))["total"] == total and sum_text(result).startswith(spelled)
    assert (low is None or low <= total) and (high is None or total <= high), (low, total, high)
    assert normalise(spelled) == spelled and roll(spelled, Cup(chance=Random(seed)), NAMES).total == total
    if with_odds:
        with suppress(RollbookError):
            counted = odds(text, NAMES)
            assert counted.left_over >= 0 and (counted.left_over > 0) == (counted.unsure is not None)
            assert counted.unsure or total in map(plain, counted.weights), total


def measure(seconds: float = 20, seed: float = 0) -> list[Figure]:
    chance, tried, slowest, end = Random(seed), 0, 0.0, time.process_time() + seconds
    while time.process_time() < end:
        text, start = chance.choice([expression, mangled])(chance), time.process_time()
        try:
            check(text, chance)
        except Exception as error:
            error.add_note(f"on {text!r}")
            raise
        tried, slowest = tried + 1, max(slowest, time.process_time() - start)
    return [Figure(f"Slowest roll and odds of {tried:,} fuzzed expressions", slowest, "s", goal=1.5)]


if __name__ == "__main__":
    print(measure(*map(float, sys.argv[1:]))[0].row())
