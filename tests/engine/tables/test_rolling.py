from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from pyengine.cup import Cup
from pyengine.errors import BookError
from pyengine.tables import RollContext, early_throws, plain_text, roll_table, row_odds
from pyengine.tables.rows import RowIndex
from tests.engine.tables.books import book, span, table

TIDE = table("t", "2dF", ((-2, -1), "Ebb"), (0, "Slack"), ((1, 2), "Flood"))
WOUND = table("t", "1d6", ((1, 5), "Bruise"), (6, "Break"))
BROKEN = table("t", "1d4", (1, "Ash"), (2, "Elm"), (2, "Yew"), (4, "Oak"))


def rolled(*tables, faces, modifier=0, **more):
    cup = Cup(faces, chance=None)
    result = roll_table(book(*tables), "t", cup, [("", modifier)], **more)
    cup.finish()
    return result


@pytest.mark.parametrize(
    ("rolled_on", "faces", "modifier", "expected"),
    [
        (table("t", "1d100", ((1, 90), "Reeds"), ((91, 100), "Heron")), [100], 0, (100, "Heron", False)),
        (TIDE, [-1, -1], 0, (-2, "Ebb", False)),
        (TIDE, [1, 1], 0, (2, "Flood", False)),
        (WOUND, [5], 3, (8, "Break", True)),
        (WOUND, [1], -4, (-3, "Bruise", True)),
        (table("t", "1d6", ((1, 5), "Bruise"), ((6, None), "Break")), [5], 3, (8, "Break", False)),
        (table("t", "1d6", ((1, 6), "Quiet"), ((7, None), "Patrol")), [5], 2, (7, "Patrol", False)),
        (table("t", "1d6", ((4, 6), "High"), ((1, 3), "Low")), [6], 1, (7, "High", True)),
        (table("t", "1d8", *((face, f"Row {face}") for face in range(1, 9))), [7], 0, (7, "Row 7", False)),
        (BROKEN, [2], 0, (2, "Elm", False)),
        (BROKEN, [3], 0, (3, "The table has no row for 3", False)),
        (table("t", "1d6", ((1, 5), "Short")), [6], 0, (6, "The table has no row for 6", False)),
    ],
)
def test_the_row_that_a_throw_finds(rolled_on, faces, modifier, expected):
    result = rolled(rolled_on, faces=faces, modifier=modifier)
    assert (result["total"], result["text"], result["clamped"]) == expected


def test_rows_are_found_as_a_plain_search_finds_them():
    chance = Random(1)
    for _ in range(100):
        keys = [tuple(sorted(chance.choices(range(1, 13), k=2))) for _ in range(chance.randrange(1, 6))]
        roller = table("t", "1d12", *((key, "") for key in keys))["rollers"][0]
        for total in range(1, 13):
            first = next((index for index, (low, high) in enumerate(keys) if low <= total <= high), None)
            assert RowIndex(roller).find(total) == (first, False)


def test_dice_in_a_row_keep_their_notation():
    geese = table("t", "1d1", (1, {"dice": "2d4", "text": "2d4"}, " geese"))
    assert plain_text(rolled(geese, faces=[1, 2, 3])) == "2d4 → 5 geese"
    assert rolled(geese, faces=[1], follow=False)["text"] == "2d4 geese"


def test_dice_in_a_row_that_need_an_unknown_name_stay_as_written():
    blow = table("t", "1d1", (1, {"dice": "1d6+str", "text": "d6+STR"}, " damage"))
    assert rolled(blow, faces=[1])["text"] == "d6+STR damage"
    assert rolled(blow, faces=[1, 4], names={"str": 2})["text"] == "d6+STR → 6 damage"


def test_spans_are_replaced_by_their_values():
    tables = table("tint", "1d1", (1, "Grey")), table("bird", "1d1", (1, "Goose"))
    both = table("t", "1d1", (1, span("tint"), " ", span("bird")))
    assert plain_text(rolled(both, *tables, faces=[1, 1, 1])) == "Grey Goose"


def test_a_chain_takes_its_faces_depth_first():
    start = table("t", "1d2", ((1, 2), {"roller": "pond", "text": "Pond"}, " and ", {"dice": "1d4", "text": ""}))
    pond = table("pond", "1d6", ((1, 6), span("fish", count="1d2")))
    fish = table("fish", "1d20", ((1, 10), "Carp"), ((11, 20), {"roller": "prey", "text": "Pike"}))
    result = rolled(start, pond, fish, table("prey", "1d8", ((1, 8), "Frog")), faces=[1, 6, 2, 20, 8, 10, 4])
    assert plain_text(result) == "Pond and 4 → Pike, Carp → Frog"


def test_roll_twice():
    twice = {"roller": "t", "text": "Roll twice", "count": "2"}
    game = table("t", "1d3", (1, "Seek"), (2, "Hide"), (3, twice))
    assert plain_text(rolled(game, faces=[3, 2, 1])) == "Roll twice → Hide, Seek"
    assert plain_text(rolled(game, faces=[3, 3, 1, 1, 2])) == "Roll twice → Roll twice → Seek, Seek; Hide"
    twice["ignoring"] = True
    assert plain_text(rolled(game, faces=[3, 3, 2, 2])) == "Roll twice → Hide, Hide"


def test_parts_may_use_other_dice():
    assert RollContext(book(WOUND), Cup([3, 3])).parts(["A ", span("t", dice="2d6")])[0] == "A Break"


def test_a_missing_table_is_named():
    with pytest.raises(BookError, match='no table "gone"'):
        roll_table(book(), "gone", Cup())


def test_row_odds_follow_the_modifier():
    assert row_odds(WOUND["rollers"][0]) == [Fraction(5, 6), Fraction(1, 6)]
    assert row_odds(WOUND["rollers"][0], 3) == [Fraction(1, 3), Fraction(2, 3)]
    assert row_odds(BROKEN["rollers"][0]) == [Fraction(1, 4), Fraction(1, 4), 0, Fraction(1, 4)]


def test_endless_explosions_all_land_in_the_last_row():
    roller = table("t", "1d6!", ((1, 5), "Low"), ((6, 9), "High"))["rollers"][0]
    assert row_odds(roller) == [Fraction(5, 6), Fraction(1, 6)]


@pytest.mark.parametrize("dice", ["1d6", "2d6", "3d6", "d66", "1d100", "2d20kl1", "1d8+1d12", "4dF", "3dF.1", "3d10"])
def test_early_throws_are_exactly_the_engines_distribution(dice):
    shelf = book(table("t", dice, ((None, 0), "A"), ((1, 3), "B"), ((5, 12), "C"), ((13, 40), "D")))
    roller, listed = shelf.roller("t"), early_throws(shelf.roller("t"))
    rows = Counter(row for _, _, row in listed)
    assert [Fraction(rows[row], len(listed)) for row in range(4)] == row_odds(roller)
    for faces, total, row in listed:
        result = roll_table(shelf, "t", Cup(faces, chance=None))
        assert (result["total"], result["row"], [die["face"] for die in result["faces"]]) == (total, row, faces)
