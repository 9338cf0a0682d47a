"""Rollers that are more than a range for each row."""

from fractions import Fraction
from itertools import product

import pytest

from pyengine.cards import DECK
from pyengine.errors import InputError, LimitError
from pyengine.tables import early_throws, row_odds, sum_text
from pyengine.tables.requests import odds, roll
from site_hooks.enhancing.words import changed_words, engine_words
from tests.engine.tables.books import book, table


def special(rolled_on, rows=None, **flags):
    """`rows` has further keys for rows, by their index."""
    roller = rolled_on["rollers"][0]
    roller.update(flags)
    for index, keys in (rows or {}).items():
        roller["rows"][index].update(keys)
    return rolled_on


def voyage(dice):
    rows = (1, "Sinks"), ((1, 10), "Late"), ((11, 20), "On time"), (20, "Free")
    return special(table("t", dice, *rows), {0: {"natural": [1]}, 3: {"natural": [20]}})


POOL = special(
    table("t", "(dice)d6kh1", (6, "Critical"), (6, "Full"), ((4, 5), "Partial"), ((1, 3), "Bad")),
    {0: {"natural": [6, 6]}},
)
MOVE = special(table("t", "2d6+STR", ((10, None), "You land"), ((7, 9), "You dangle")), move=True)
POCKETS = special(table("t", "1d100", ((1, 30), "Egg"), ((1, 60), "Button"), ((1, 25), "Ring")), each=True)


def ask(rolled_on, faces, **more):
    return roll(book(rolled_on), {"what": {"roller": "t"}, "faces": faces, "real": True, **more})


@pytest.mark.parametrize(
    ("rolled_on", "faces", "more", "expected"),
    [
        (voyage("1d20"), [1], {"modifier": 12}, "Sinks"),
        (voyage("1d20"), [18], {"modifier": 2}, "On time"),
        (voyage("1d20"), [20], {"modifier": -12}, "Free"),
        (voyage("2d20kh1"), [1, 5], {}, "Late"),
        (POOL, [6, 2, 6], {"names": {"dice": 3}}, "Critical"),
        (POOL, [6, 2, 5], {"names": {"dice": 3}}, "Full"),
        (MOVE, [4, 4], {"names": {"str": 2}}, "You land"),
        (MOVE, [1, 2], {"names": {"str": 2}}, "A miss"),
        (POCKETS, [20, 70, 10], {}, "Egg, Ring"),
        (POCKETS, [99, 99, 99], {}, "Nothing"),
    ],
)
def test_what_comes_up(rolled_on, faces, more, expected):
    answer = ask(rolled_on, faces, **more)
    assert (answer["text"], answer["results"][0].get("warning")) == (expected, None)


@pytest.mark.parametrize(("rolled_on", "size", "sides"), [(voyage("2d20kh1"), 2, 20), (POOL, 3, 6)])
def test_the_odds_of_natural_rows_are_those_of_every_throw(rolled_on, size, sides):
    names, counts = {"dice": size}, [0] * 4
    for faces in product(range(1, sides + 1), repeat=size):
        counts[ask(rolled_on, faces, names=names)["results"][0]["row"]] += 1
    assert row_odds(rolled_on["rollers"][0], names=names) == [Fraction(count, sides**size) for count in counts]


def test_odds_that_cannot_be_listed_are_refused():
    with pytest.raises(LimitError):
        row_odds(POOL["rollers"][0], names={"dice": 100})
    with pytest.raises(InputError, match="no exact odds"):
        row_odds(voyage("1d20!")["rollers"][0])


def test_an_early_throw_finds_a_natural_row():
    assert [row for _, _, row in early_throws(voyage("1d20")["rollers"][0])][::19] == [0, 3]


def test_each_item_has_its_own_chance_and_nothing_is_left_over():
    answer = odds(book(POCKETS), {"what": {"roller": "t"}})
    assert ([row["chance"] for row in answer["chances"]], answer.get("left_over")) == (["3/10", "3/5", "1/4"], None)


def test_a_row_may_have_several_ranges():
    beasts = special(table("t", "d66", ((11, 13), "Hare"), ((14, 16), "Fox")), {0: {"also": [[21, 66]]}})
    assert ask(beasts, [4, 1])["text"] == "Hare"
    assert row_odds(beasts["rollers"][0]) == [Fraction(11, 12), Fraction(1, 12)]


def test_a_chance_is_a_yes_or_a_no():
    texts = [roll(book(), {"what": {"dice": "2-in-6"}, "faces": [face]})["text"] for face in (2, 3)]
    assert texts == ["Yes", "No"]


@pytest.mark.parametrize(
    ("dice", "line"),
    [
        ("2d6+STR-1", "2d6+STR-1: 3 + 4 + 2 STR - 1 = 8"),
        ("2d6*10", "2d6*10: (3 + 4) × 10 = 70"),
        ("20-2d6", "20-2d6: 20 - (3 + 4) = 13"),
    ],
)
def test_a_sum_shows_every_term(dice, line):
    assert sum_text(roll(book(), {"what": {"dice": dice}, "faces": [3, 4], "names": {"str": 2}})["results"][0]) == line


@pytest.mark.parametrize("typed", ["dd6", "1d6+dd6", "2d6+", "banana", "d six"])
def test_what_is_not_dice_is_refused_and_not_asked_for_as_a_name(typed):
    for ask in (roll, odds):
        with pytest.raises(InputError) as refusal:
            ask(book(), {"what": {"dice": typed}})
        assert str(refusal.value) == f"“{typed}” is not dice. Write something like 2d6+1."


def test_a_refusal_keeps_its_reason_and_speaks_the_books_language():
    with pytest.raises(InputError, match=r"^“\(2d6” cannot be rolled: a bracket is still open"):
        roll(book(), {"what": {"dice": "(2d6"}})
    with pytest.raises(LimitError, match="10,000"):
        roll(book(), {"what": {"dice": "99999d6"}})
    german = book()
    german.data["words"] = engine_words(changed_words("de"))
    with pytest.raises(InputError, match="„dd6“ ist kein Würfelwurf"):
        roll(german, {"what": {"dice": "dd6"}})


def test_real_dice_in_a_chain_are_told_where_it_stands():
    chain = book(
        table("t", "1d2", ((1, 2), "A ", {"roller": "ship", "text": "ship"})), table("ship", "1d4", (1, "Cog"))
    )
    answer = roll(chain, {"what": {"roller": "t"}, "faces": [1], "real": True})
    assert (answer["reached"], answer["next"]) == ("A ship", "Ship")


SUITS = table("t", "card", *(([card for card in DECK if card[-1] == suit], suit) for suit in "SHDC"))


def test_no_repeats_discards_only_the_cards_that_were_shown():
    assert ask(SUITS, ["AS", "2S", "3H"], count=2, distinct=True)["discards"] == ["AS", "3H"]


def test_no_repeats_says_when_it_had_to_shuffle():
    discards = [card for card in DECK if card[-1] != "S"]
    first, second = ask(SUITS, ["AS", "3H"], count=2, distinct=True, discards=discards)["results"]
    assert ("shuffled" in first, second["shuffled"], "shuffled back" in second["warning"]) == (False, True, True)


def test_a_player_is_told_no_file_or_line():
    with pytest.raises(InputError) as refused:
        ask(SUITS, [], count=5, distinct=True)
    assert "moor.md" not in str(refused.value)
    assert refused.value.__notes__ == ["moor.md:3"]
