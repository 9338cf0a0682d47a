from random import Random

import pytest

from benchmarks import fuzz_dice
from pyengine.dice import find_dice, from_dice_roller, normalise, parse
from pyengine.errors import InputError


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("d6", "1d6"),
        ("2D6", "2d6"),
        ("W6", "1d6"),
        ("2k6k1", "2d6kh1"),
        ("d%", "1d100"),
        ("d00", "1d100"),
        ("1W66", "d66"),
        ("1d66%", "d66"),
        ("4df.2", "4dF"),
        (" 2d6 × 1,000 ", "2d6*1000"),
        ("1d8 − 1", "1d8-1"),
        ("1d8 +- 1 -- 2", "1d8+-1--2"),
        ("1d6 plus 2 divided by 3", "1d6+2/3"),
        ("max(1,100)", "max(1,100)"),
        ("5d6 ≥ 4", "5d6>=4"),
        ("2d6ro1", "2d6ro=1"),
        ("1d6 [fire] + 2", "1d6+2"),
    ],
)
def test_one_spelling(typed, expected):
    assert normalise(typed) == expected


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ("", "▸", "belong here"),
        ("2d6+*3", "2d6+▸*3", "belong here"),
        ("(2d6", "(2d6▸", "still open"),
        ("2d6)", "2d6▸)", "never opened"),
        ("3d", "3▸d", "no sides"),
        ("1d0", "1d▸0", "cannot have 0 sides"),
        ("1d6 d8", "1d6 ▸d8", "not dice notation"),
        ("2d6 xp", "2d6 ▸xp", "not dice notation"),
        ("5d10cs>=8", "5d10▸cs>=8", "tools disagree"),
        ("4d6r2", "4d6r▸2", "tools disagree"),
        ("1d6!3", "1d6!▸3", "tools disagree"),
        ("1d6e6", "1d6▸e6", "not supported"),
        ("4d6pl1", "4d6▸pl1", "not supported"),
        ("1d20+5>=15", "1d20+5▸>=15", "to test a total"),
        ("{4d6+2d8}kh3", "{4d6+2d8}▸kh3", "not supported"),
        ("sqrt(4)", "▸sqrt(4)", "no function sqrt"),
        ("1d1!", "1d1▸!", "for ever"),
        ("1d6r<7", "1d6▸r<7", "for ever"),
        ("7d6u", "▸7d6u", "cannot all differ"),
    ],
)
def test_an_error_points_at_the_place(text, place, cause):
    with pytest.raises(InputError, match=cause) as error:
        parse(text)
    assert str(error.value).startswith(f"{place} (character {place.index('▸') + 1}): ")


@pytest.mark.parametrize(("formula", "named"), [("1dS", "stunt dice"), ("1d6|wobble", "wobble")])
def test_what_a_dice_span_cannot_do_is_named(formula, named):
    with pytest.raises(InputError, match=named):
        from_dice_roller(formula)


def test_an_explosion_that_cannot_happen_gets_a_warning_with_the_remedy():
    assert parse("2d4!!>=5").warning.endswith("write !!=4>=5")
    assert parse("2d4!!=4>=5").warning is None


@pytest.mark.parametrize(
    ("prose", "expected"),
    [
        ("2d4 geese and d6 eggs.", ["2d4", "d6"]),
        ("Take 1d6! Or 1d8 + 2, or 2W6−1.", ["1d6", "1d8 + 2", "2W6−1"]),
        ("d6 x 10 coins, 3d6×1,000 gp, (2d4+1) × 10 feet", ["d6 x 10", "3d6×1,000", "(2d4+1) × 10"]),
        ("d6p, 2d6gp, 1d6 xp", ["d6", "2d6", "1d6"]),
        ("Roll 4d6kh3, 5d6>=4, 4dF or d%.", ["4d6kh3", "5d6>=4", "4dF", "d%"]),
        ("1d6+grit, a 1d4-foot pole, 1d6 + your level", ["1d6+grit", "1d4", "1d6"]),
        ("Roll 1d6 - 1-2: ear", ["1d6"]),
        ("d6/d12 damage", ["d6", "d12"]),
        ("two d6s, K9, W2, 3D, R2D2, add6, 3d4fab, 1d0, #3d4", []),
    ],
)
def test_dice_in_prose(prose, expected):
    found = [(prose[start:end], dice) for start, end, dice in find_dice(prose)]
    assert found == [(text, normalise(text)) for text in expected]


@pytest.mark.parametrize("make", [fuzz_dice.expression, fuzz_dice.mangled])
def test_any_text_gives_a_result_or_a_clear_error(make):
    chance = Random(5)
    for _ in range(400):
        fuzz_dice.check(make(chance), chance, with_odds=False)
