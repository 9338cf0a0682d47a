import pytest

from pyengine.cup import Cup
from pyengine.dice import NameNeededError, bounds, from_dice_roller, roll, throws
from pyengine.tables import roll_dice, sum_text


def total(text, faces, **names):
    cup = Cup(faces, chance=None)
    rolled = roll(text, cup, names)
    cup.finish()
    assert len(rolled.faces) == len(faces)
    return rolled.total


@pytest.mark.parametrize(
    ("text", "faces", "expected"),
    [
        ("d8", [5], 5),
        ("d%", [100], 100),
        ("d66", [2, 5], 25),
        ("1d66%", [2, 5], 25),
        ("d48%+2d666", [4, 8, 1, 2, 3, 1, 1, 1], 48 + 123 + 111),
        ("1d[2,5]", [2], 2),
        ("4dF", [-1, -1, 0, 1], -1),
        ("4d6k3", [6, 1, 4, 3], 13),
        ("4d6d1", [6, 1, 4, 3], 13),
        ("2d20kl", [17, 4], 4),
        ("5d6dh1dl1", [1, 2, 3, 4, 6], 9),
        ("2d6kh5", [1, 2], 3),
        ("2d6dl5", [1, 2], 0),
        ("1d8!", [8, 3], 11),
        ("1d6!>4", [5, 6, 1], 12),
        ("1d6!{1}", [6, 6], 12),
        ("1d6!p", [6, 6, 1], 11),
        ("2d6kh1!", [6, 2, 4], 10),
        ("2d6!kh1", [6, 2, 4], 6),
        ("2d6!!kh1", [6, 2, 4], 10),
        ("2d4!!=4>=5", [4, 3, 2], 1),
        ("2d4>=5!!", [4, 3, 2], 1),
        ("1d6r", [1, 1, 4], 4),
        ("1d6ro<3", [2, 1], 1),
        ("1d6r{2}", [1, 1, 1], 1),
        ("3d6min2max5", [1, 3, 6], 10),
        ("3d6u", [2, 2, 3, 2, 5], 10),
        ("2d6uo", [2, 2, 2], 4),
        ("3d6>=5", [5, 6, 1], 2),
        ("0d6>=4", [], 0),
        ("3d6=1|=6", [1, 6, 3], 2),
        ("4d8>=6-=1", [8, 6, 1, 3], 1),
        ("4d6>4f<3", [5, 1, 2, 3], -1),
        ("{1d8, 1d6+1}kh1", [3, 3], 4),
        ("{1d20+5}>=15", [10], 1),
        ("(1d4)d6", [2, 6, 5], 11),
        ("1d(2*6)", [12], 12),
        ("2d6×10", [3, 4], 70),
        ("2d6x10", [3, 4], 70),
        ("1d6/4", [6], 1.5),
        ("1d6/3*3", [1], 1),
        ("1d6*0.1*3", [1], 0.3),
        ("floor(-1d6/2)", [3], -2),
        ("ceil(1d6/2)", [3], 2),
        ("round(-1d6/2)", [5], -3),
        ("abs(1d6-1d6)", [1, 5], 4),
        ("max(1, 1d4-2)", [1], 1),
        ("-2^2+2**3^2", [], 508),
        ("10-1d4-1", [2], 7),
    ],
)
def test_plain_notation(text, faces, expected):
    assert total(text, faces) == expected
    assert type(total(text, faces)) is type(expected)


@pytest.mark.parametrize(
    ("formula", "faces", "expected"),
    [
        ("1d6!", [6, 6], 12),
        ("1d6!3", [6, 6, 6, 6], 24),
        ("1d6!i", [6, 6, 1], 13),
        ("1d6!i=!3", [1, 2, 3], 6),
        ("2d6!!", [6, 1, 6], 13),
        ("2d6kh1!", [6, 2, 4], 6),
        ("1d6r", [1, 1], 1),
        ("1d6r2", [1, 1, 1], 1),
        ("1d6r<3", [2, 1], 1),
        ("1d6ri<3", [2, 1, 3], 3),
        ("d66", [7], 7),
        ("1d66%", [2, 5], 25),
        ("2d + d", [100, 99, 98], 297),
        ("1d[3-5]", [4], 4),
        ("1d[2,5]", [5], 5),
        ("1d[1, 3,5,7]", [7], 7),
        ("1d20>=1d6", [4, 4], 1),
        ("2d20>1d6", [4, 4, 9, 2], 1),
        ("3d6=!3", [1, 3, 4], 2),
        ("4d8>=6-=1", [8, 6, 1, 3], 1),
        ("4d8>=6=-1", [8, 6, 1, 3], 1),
        ("4d6dl1", [1, 2, 3, 4], 9),
        ("{1d4}+1 |nodice\\|text(Hit me)", [2], 3),
        ("1d6/2|floor", [5], 2),
        ("0-1d6/2|round", [5], -2),
        ("1d6+dex+speed", [1], 4),
    ],
)
def test_a_dice_span_means_what_dice_roller_documents(formula, faces, expected):
    assert total(from_dice_roller(formula), faces, dex=1, speed=2) == expected


def test_a_roll_keeps_every_face_in_the_order_thrown():
    assert roll("3d6r=2kh2!p", Cup([6, 2, 1, 3, 4])).faces == [
        {"kind": "d6", "face": 6, "exploded": True},
        {"kind": "d6", "face": 2, "dropped": True},
        {"kind": "d6", "face": 1, "dropped": True},
        {"kind": "d6", "face": 3},
        {"kind": "d6", "face": 4, "value": 3},
    ]


def test_a_pool_marks_successes_and_failures():
    assert [die.get("success") for die in roll("3d6>=5f=1", Cup([5, 3, 1])).faces] == [True, None, False]


def test_sorting_changes_only_the_order_shown():
    assert [die["face"] for die in roll("1d4+3d6sd", Cup([1, 2, 6, 4])).faces] == [1, 6, 4, 2]


def test_a_name_is_asked_for_before_any_die():
    with pytest.raises(NameNeededError) as asked:
        roll("1d6+Grit", Cup(chance=None))
    assert asked.value.name == "Grit"
    assert total("(grit)d6+Grit", [4, 1], GRIT=2) == 7


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2d6+1", (3, 13)),
        ("d66", (11, 66)),
        ("4d6kh3", (3, 18)),
        ("1d6-1d4", (-3, 5)),
        ("1d6r<3", (3, 6)),
        ("5d6>=4", (0, 5)),
        ("1d6!", (1, None)),
        ("1d6+grit", (None, None)),
    ],
)
def test_bounds(text, expected):
    assert bounds(text) == expected


def test_only_36_totals_come_from_d66():
    assert [total for _, total in throws("1d66%")] == [
        tens * 10 + units for tens in range(1, 7) for units in range(1, 7)
    ]


@pytest.mark.parametrize("text", ["4d6", "1d1001", "1d6!", "1d6!{1}", "1d6ro=3", "1d6r", "(1d2)d6", "1d(1d2)", "1d6+x"])
def test_throws_are_not_listed_when_too_many_or_not_equally_likely(text):
    assert throws(text) is None


@pytest.mark.parametrize(
    ("text", "faces", "modifiers", "expected"),
    [
        ("2d6", [3, 4], [("offering", 1)], "2d6: 3 + 4, +1 offering = 8"),
        ("d6", [3], [], "1d6: 3"),
        ("d6-1", [3], [("", -2)], "1d6-1: 3 - 1, -2 = 0"),
        ("2d6kh1!", [6, 2, 4], [], "2d6kh1!: 6! + (2) + 4 = 10"),
        ("d66", [3, 4], [], "d66: 3, 4 → 34"),
        ("2d6>=4", [3, 4], [], "2d6>=4: 3, 4 → 1"),
        ("0d6>=4", [], [], "0d6>=4: no dice → 0"),
    ],
)
def test_the_sum_in_words(text, faces, modifiers, expected):
    assert sum_text(roll_dice(text, Cup(faces), modifiers)) == expected
