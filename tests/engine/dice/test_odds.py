from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import icepool
import pytest
from icepool import d

from benchmarks import fuzz_dice
from pyengine.cup import Cup, FacesNeededError
from pyengine.dice import roll
from pyengine.dice.arithmetic import plain
from pyengine.dice.odds import odds
from pyengine.errors import InputError, RollbookError


def brute_force(text, most):
    """Rolls every way that the dice can fall, likeliest first, for at most `most` rolls."""
    chances, waiting = Counter(), [((), 1)]
    for rolls, (faces, ways) in enumerate(waiting):
        if rolls == most:
            break
        try:
            chances[roll(text, Cup(faces, chance=None), fuzz_dice.NAMES).total] += Fraction(1, ways)
        except FacesNeededError as needs:
            count = min(needs.count, 2)
            waiting += [
                (faces + more, ways * len(needs.options) ** count) for more in product(needs.options, repeat=count)
            ]
    return chances


def agrees_with_brute_force(text, most):
    """Asserts that it does, and says whether every throw could be tried."""
    counted, rolled = odds(text, fuzz_dice.NAMES), brute_force(text, most)
    chances, untried = {plain(total): chance for total, chance in counted.chances.items()}, 1 - sum(rolled.values())
    for total in {*chances, *rolled}:
        assert -counted.left_over <= chances.get(total, 0) - rolled[total] <= untried, (text, total)
    return not untried


def test_generated_expressions_agree_with_brute_force():
    chance, whole = Random(2), 0
    for _ in range(120):
        text = fuzz_dice.expression(chance, 1).replace("%", "2").replace("66", "3").replace("10", "2")
        try:
            whole += agrees_with_brute_force(text, 120)
        except RollbookError:
            continue
    assert whole >= 50


@pytest.mark.parametrize(
    "text",
    [
        "2d3!{2}kh2",
        "2d3!{1}dl1",
        "3d3kh2!{1}",
        "2d3!!p{2}kl1",
        "2d3r{2}<3min2",
        "2d3!{1}ro",
        "3d3uo",
        "4d3dl1dh1>=2f=1",
        "{1d2,1d3,1d4/2}dl1",
        "(1d2)d(1d3)",
    ],
)
def test_stacked_suffixes_agree_with_brute_force(text):
    assert agrees_with_brute_force(text, 2000)


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("3d6", 3 @ d(6)),
        ("12d20", 12 @ d(20)),
        ("4d6kh3", d(6).highest(4, 3)),
        ("10d10kh3", d(10).highest(10, 3)),
        ("6d8kl2", d(8).lowest(6, 2)),
        ("7d6dl2dh2", d(6).middle(7, 3)),
        ("20d6>=5", 20 @ d(6).map(lambda face: int(face >= 5))),
        ("8d10>=8f=1", 8 @ d(10).map(lambda face: (face >= 8) - (face == 1))),
        ("4dF", 4 @ icepool.Die([-1, 0, 1])),
        ("4d6r<3kh3", d(6).reroll([1, 2], depth="inf").highest(4, 3)),
        ("2d6ro<3", 2 @ d(6).reroll([1, 2], depth=1)),
        ("3d6!{3}", 3 @ d(6).explode(depth=3)),
        ("3d6!!{2}kh1", d(6).explode(depth=2).highest(3)),
        ("3d6u", icepool.Deck(range(1, 7)).deal(3).sum()),
        ("1d6*1d4-1d8", d(6) * d(4) - d(8)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_odds_agree_with_icepool(text, die):
    assert odds(text).chances == dict(zip(die.outcomes(), die.probabilities(), strict=True))


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("1d6!", lambda exploding: exploding(6)),
        ("2d6!+1d4", lambda exploding: 2 @ exploding(6) + d(4)),
        ("10-1d6!", lambda exploding: 10 - exploding(6)),
        ("{1d8!,1d6!}kh1", lambda exploding: icepool.highest(exploding(8), exploding(6))),
    ],
)
def test_every_total_listed_for_an_endless_explosion_is_exact(text, die):
    counted, deeper = odds(text), die(lambda sides: d(sides).explode(depth=20))
    assert counted.exact
    assert counted.chances == {total: deeper.probability(total) for total in counted.weights}
    assert 0 < counted.left_over == 1 - sum(counted.chances.values()) <= Fraction(1, 10**6)


def test_what_is_left_over_counts_where_it_is_sure_to_land():
    assert odds("1d6!").at_least(7) == Fraction(1, 6)
    assert odds("-1d6!").at_most(-7) == Fraction(1, 6)
    assert odds("min(1d6!, 7)").chances[7] == Fraction(1, 6)


def test_odds_that_may_fall_short_say_so():
    assert not odds("1d6!-1d6!").exact


def test_averages_and_pools():
    assert odds("(2d4+1)*10").mean == 60
    assert list(odds("1d[2,5]").weights) == [2, 3, 4, 5]
    assert odds("5d6>=4").at_least(3) == Fraction(1, 2)
    assert odds("0d6>=4").at_least(1) == 0
    assert odds("1d6+grit", {"grit": 2}).at_most(4) == Fraction(1, 3)


def test_a_hundred_d100():
    counted = odds("100d100")
    assert (counted.mean, counted.left_over, counted.weights[101], counted.weights[9_998]) == (5050, 0, 100, 5050)


def test_a_roll_that_can_divide_by_zero_has_no_odds():
    with pytest.raises(InputError, match="divides by zero"):
        odds("6/(1d6-1)")
