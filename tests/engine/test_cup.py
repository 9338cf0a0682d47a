import random
import sys
from collections import Counter

import pytest

from pyengine.cards import DECK, card_name, draw, rank, suit
from pyengine.cup import Cup, FacesNeededError
from pyengine.errors import InputError

D6, D100 = range(1, 7), range(1, 101)


def test_given_faces_come_first_then_spare_ones_of_the_same_kind():
    cup = Cup([1], chance=None, spare=[("1..8", 5), ("1..6", 2), ("1..6", 3)])
    assert cup.throw(2, D6) == [1, 2]
    assert (cup.thrown, cup.spare) == ([("1..6", 1), ("1..6", 2)], [("1..8", 5), ("1..6", 3)])
    with pytest.raises(FacesNeededError) as needs:
        cup.throw(3, D6)
    assert needs.value.count == 2


@pytest.mark.parametrize("face", [0, 7, "QS", "00", 1.5, None])
def test_an_impossible_face_is_refused(face):
    with pytest.raises(InputError, match="cannot show"):
        Cup([face]).throw(1, D6)


def test_faces_left_over_are_refused():
    with pytest.raises(InputError, match="too many faces: 4"):
        Cup([4]).finish()


def test_real_percentile_dice():
    assert Cup(["00+7", "00+0", "70+0", "90+9", "00", 42]).throw(6, D100) == [7, 100, 70, 99, 100, 42]


def test_the_words_that_would_favour_low_faces_are_passed_over():
    class Scripted:
        words = iter([2**32 - 1, 2**32 - 4, 2**32 - 5])

        def randbytes(self, count):
            return next(self.words).to_bytes(count, sys.byteorder)

    assert Cup(chance=Scripted()).throw(1, D6) == [6]


def test_faces_are_evenly_spread():
    counts = Counter(Cup(chance=random.Random(3)).throw(6000, D6))
    # Chi-squared with five degrees of freedom passes 20.5 once in a thousand.
    assert sum((counts[face] - 1000) ** 2 / 1000 for face in D6) < 20.5


def test_seeding_the_random_module_does_not_fix_the_dice():
    state = random.getstate()
    first = Cup().throw(20, D100)
    random.setstate(state)
    assert Cup().throw(20, D100) != first


def test_a_deck_gives_each_card_once_and_is_then_shuffled():
    discards = []
    assert sorted(draw(discards, Cup()) for _ in DECK) == sorted(set(DECK))
    assert len(discards) == 52
    assert [draw(discards, Cup())] == discards


def test_a_discarded_card_cannot_be_drawn_until_it_is_returned():
    discards = ["QS", "2H"]
    with pytest.raises(InputError, match="QS is not in the deck"):
        draw(discards, Cup(["QS"]))
    discards.remove("QS")
    assert draw(discards, Cup(["QS"])) == "QS"


def test_asking_for_a_real_card_leaves_the_discards_alone():
    discards = list(DECK)
    with pytest.raises(FacesNeededError):
        draw(discards, Cup(chance=None))
    assert discards == list(DECK)


def test_cards_by_name():
    assert (card_name("QS"), card_name("10H"), rank("AD"), suit("AD")) == (
        "Queen of spades",
        "10 of hearts",
        1,
        "diamonds",
    )
