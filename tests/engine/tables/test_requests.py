import pytest

from pyengine.cards import DECK
from pyengine.errors import InputError
from pyengine.tables.requests import odds, roll, rollers
from tests.engine.tables.books import book, span, table

SPADES = [card for card in DECK if card.endswith("S")]
BOOK = book(
    table("arms", "1d3", (1, "Axe"), (2, "Bow"), (3, "Club")),
    table("geese", "1d2", (1, "None"), (2, {"dice": "2d4", "text": "2d4"}, " geese")),
    table("omen", "card", (SPADES, "Ill"), ([card for card in DECK if card not in SPADES], "Fair")),
)
ARMS, OMEN = {"roller": "arms"}, {"roller": "omen"}


def test_real_dice_are_asked_for_as_the_chain_goes():
    request = {"what": {"roller": "geese"}, "real": True}
    assert roll(BOOK, request) == {"needs": {"count": 1, "low": 1, "high": 2}}
    assert roll(BOOK, {**request, "faces": [2]}) == {"needs": {"count": 2, "low": 1, "high": 4}, "reached": "2d4 geese"}
    assert roll(BOOK, {**request, "faces": [2, 1, 4]})["text"] == "2d4 → 5 geese"


def test_both_dice_of_a_d66_are_asked_for_at_once():
    assert roll(BOOK, {"what": {"dice": "d66"}, "real": True}) == {"needs": {"count": 2, "low": 1, "high": 6}}


def test_given_faces_come_first_and_chance_finishes_the_chain():
    (result,) = roll(BOOK, {"what": {"roller": "geese"}, "faces": [2]})["results"]
    assert (result["row"], len(result["then"][0]["faces"])) == (1, 2)


def test_a_name_is_asked_for():
    request = {"what": {"dice": "1d6+grit"}, "faces": [4]}
    assert roll(BOOK, request) == odds(BOOK, request) == {"needs_name": "grit"}
    assert roll(BOOK, {**request, "names": {"grit": 2}})["text"] == "6"


def test_several_results_may_repeat():
    assert roll(BOOK, {"what": ARMS, "count": 3, "faces": [2, 1, 2]})["text"] == "Bow, Axe, Bow"


def test_distinct_results_come_once_each():
    request = {"what": ARMS, "count": 3, "distinct": True}
    assert roll(BOOK, {**request, "faces": [2, 2, 1, 2, 3]})["text"] == "Bow, Axe, Club"
    assert sorted(roll(BOOK, request)["text"].split(", ")) == ["Axe", "Bow", "Club"]
    assert sorted(roll(BOOK, {**request, "what": {"dice": "d3"}})["text"].split(", ")) == ["1", "2", "3"]


@pytest.mark.parametrize(
    "asked",
    [{"what": ARMS, "count": 4}, {"what": ARMS, "count": 3, "modifier": 1}, {"what": {"dice": "d3"}, "count": 4}],
)
def test_more_distinct_results_than_there_are_ends_with_a_message(asked):
    with pytest.raises(InputError, match="different"):
        roll(BOOK, {**asked, "distinct": True})


def test_every_row_of_a_long_table_can_be_had_once():
    long = book(table("t", "1d300", *((face, str(face)) for face in range(1, 301))))
    results = roll(long, {"what": {"roller": "t"}, "count": 300, "distinct": True})["results"]
    assert sorted(result["row"] for result in results) == list(range(300))


def test_tables_roll_together():
    assert roll(BOOK, {"what": {"rollers": ["arms", "geese"]}, "faces": [3, 1]})["text"] == "Club, None"


def test_a_lone_span_takes_a_modifier():
    assert roll(BOOK, {"what": {"parts": [span("arms")]}, "faces": [1], "modifier": 1})["text"] == "Bow"
    with pytest.raises(InputError, match="leave out the modifier"):
        roll(BOOK, {"what": {"parts": [span("arms", count="2")]}, "modifier": 1})


def test_a_card_table_remembers_its_discards():
    discards = SPADES[1:]
    assert roll(BOOK, {"what": OMEN, "discards": discards, "real": True})["needs"]["cards"][:2] == ["AS", "AH"]
    answer = roll(BOOK, {"what": OMEN, "discards": discards, "faces": ["AS"]})
    assert (answer["text"], answer["discards"], len(discards)) == ("Ill", [*discards, "AS"], 12)
    assert [row["chance"] for row in odds(BOOK, {"what": OMEN, "discards": discards})["chances"]] == ["1/40", "39/40"]


def test_an_empty_deck_says_that_it_was_shuffled():
    answer = roll(BOOK, {"what": OMEN, "discards": DECK[1:], "count": 2, "faces": ["AS", "2H"]})
    assert ["deck was empty" in result.get("warning", "") for result in answer["results"]] == [False, True]
    assert answer["discards"] == ["2H"]


def test_the_dice_that_say_how_often_are_kept_too():
    answer = roll(BOOK, {"what": {"parts": [span("arms", count="1d4")]}, "faces": [2, 3, 1]})
    assert ([result["total"] for result in answer["results"]], answer["text"]) == ([2, 3, 1], "Club, Axe")


def test_odds_of_dice_follow_the_modifier():
    answer = odds(BOOK, {"what": {"dice": "2d6"}, "modifier": 1})
    assert (answer["chances"][0], answer["mean"]) == ({"min": 3, "max": 3, "chance": "1/36", "share": 1 / 36}, 8)
    assert "left_over" not in answer


def test_odds_state_what_endless_explosions_leave_over():
    rest = odds(BOOK, {"what": {"dice": "1d10!"}})["left_over"]
    assert (rest["max"], rest["chance"]) == (None, f"1/{10 ** (rest['min'] // 10)}")


def test_rollers_are_listed():
    assert rollers(BOOK)[0] == {
        "id": "arms",
        "title": "Arms",
        "url": "moor/#arms",
        "dice": "1d3",
        "column": None,
        "random_row": False,
        "sure": True,
        "sentence": False,
    }
