import pytest

from pyengine.cup import Cup
from pyengine.dice import NameNeededError, parse, roll, sum_before
from pyengine.dice.odds import odds
from pyengine.dice.rolling import roll_with_terms
from pyengine.errors import InputError


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("1d6 + Dungeon Level", "dungeon-level"),
        ("1d6+dungeon_level", "Dungeon Level"),
        ("1d6+fast-talk", "Fast-Talk"),
        ("1d6+Thieves’ cant", "thieves' cant"),
        ("1d6+शक्ति", "शक्ति"),
        ("1d6+Sta\u0308rke", "STÄRKE"),
        ("1d6+Level 2 slots x 1", "level 2 slots"),
        ("1d6+Hard times", "hard times"),
    ],
)
def test_a_name_matches_however_it_is_typed(text, name):
    assert roll(text, Cup([3]), {name: 2}).total == 5
    assert odds(text, {name: 2}).at_least(8) * 6 == 1


def test_a_missing_name_is_asked_for_as_it_was_typed():
    with pytest.raises(NameNeededError) as asked:
        roll("2d6+Hit Points")
    assert (asked.value.name, asked.value.key) == ("Hit Points", "hit points")


def test_a_hyphen_subtracts_unless_it_is_in_a_known_name():
    assert parse("STR-DEX", ("STR", "DEX")).names == ("str", "dex")


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("2d6+STR", [2, "+", "1 STR"]),
        ("(1d4+1)*10-1d6", ["(", 1, "+1)*10-", 1]),
        ("(1d4)d6+(1d6)", [3, "+(", 1, ")"]),
    ],
)
def test_a_roll_keeps_every_term(text, terms):
    assert roll_with_terms(parse(text), Cup([2, 2, 2, 2]), {"str": 1})[1] == terms


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Pay 1,000 x EDL", "1000*EDL"),
        ("Lose EDL − 1", "EDL-1"),
        ("A toll, 1.5 × EDL", "1.5*EDL"),
        ("In a den (n × (EDL + 1d6)", "n*(EDL+1d6)"),
        ("Then 2. Win d6", "1d6"),
    ],
)
def test_a_sum_in_a_sentence_is_read_whole(text, expected):
    assert sum_before(f"{text} gp", len(text), ["EDL", "n"]) == expected


@pytest.mark.parametrize("text", ["Level × EDL", "Level + 1", "Level+1", "2 EDL", "EDL ½", "some", "1 000", "EDL 3"])
def test_a_sum_that_cannot_be_read_whole_is_refused(text):
    with pytest.raises(InputError):
        sum_before(text, len(text), ["EDL", "n"])


def test_d66s_reads_the_smaller_die_first():
    assert roll("d66s", Cup([5, 2])).total == 25
    assert [odds("d66s").chances[total] * 36 for total in (11, 12)] == [1, 2]


def test_a_die_may_list_its_faces():
    assert list(odds("1d{5, 2}").chances) == [2, 5]
