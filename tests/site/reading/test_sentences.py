"""Sentences from tables, read from Markdown and rolled by the real engine."""

import pytest

from pyengine.tables.requests import roll
from tests.site.reading.pages import book, faults, read, table

ADJECTIVE = "## Adjective\n\n" + table("d4|Word; 1|angry; 2|red; 3|honest; 4|useful")
BEAST = "## Beast\n\n- Owl\n- Boar\n\n"
PEOPLE = "## People\n\n" + table("d2|Name|Trade; 1|Ida|cooper; 2|Otto|smith with 1d4 sons.")
TAVERN = "The [Adjective] [Beast] is run by [Name as host], a [Adjective] soul. [host] owes 2d6 gold."


def sentence(text):
    return f"## A tavern\n\n<!-- roll: text -->\n\n{text}\n\n"


def rolled(text, faces, **more):
    reading = read(sentence(text) + ADJECTIVE, b=BEAST + PEOPLE)
    assert [fault for fault in reading.faults if not fault.note] == []
    return roll(book(reading), {"what": {"roller": "a#a-tavern"}, "faces": faces, "real": True, **more})


@pytest.mark.parametrize(
    ("text", "faces", "expected"),
    [
        (TAVERN, [2, 1, 1, 1, 5, 6], "The red Owl is run by Ida, an angry soul. Ida owes 11 gold."),
        ("[Adjective] wine. [Adjective] ale, [Adjective] mead.", [1, 1, 2, 3], "Angry wine. Red ale, honest mead."),
        ("It is an [Adjective] and a [Adjective] house.", [4, 3], "It is a useful and an honest house."),
        (
            "A [Trade] has a 1d20 year lease.",
            [2, 3, 8],
            "A smith with 3 sons has an 8 year lease.",
        ),
        ("[Beast], [Beast] and [Beast].", [1, 2, 1], "Owl, Boar and Owl."),
        ("It costs [2d6 as debt], yes, [debt].", [1, 2], "It costs 3, yes, 3."),
        ("The host is [very rude](#adjective), with a club (d6).", [1], "The host is angry, with a club (d6)."),
        ("- The [Beast]\n- The [Adjective] Cup", [2, 2], "The red Cup"),
    ],
)
def test_a_sentence_is_filled_in(text, faces, expected):
    assert rolled(text, faces)["text"] == expected


def test_one_word_is_rolled_again_and_the_rest_stay():
    [first] = rolled(TAVERN, [2, 1, 1, 1, 5, 6])["results"]
    parts = {piece["text"]: piece["part"] for piece in first["pieces"] if "part" in piece}
    assert rolled(TAVERN, [1, 2], again=[first, parts["Ida"]])["text"] == (
        "The red Owl is run by Otto, an angry soul. Otto owes 11 gold."
    )
    assert rolled(TAVERN, [2, 1, 4], again=[first, parts["angry"]])["text"] == (
        "The red Owl is run by Ida, a useful soul. Ida owes 11 gold."
    )


def test_a_sentence_may_hold_another():
    text = "Try [Sign], or [Sign].\n\n## Sign\n\n<!-- roll: text -->\nthe [Beast]"
    assert rolled(text, [1, 1, 2])["text"] == "Try the Owl, or the Boar."


def test_a_table_on_the_page_goes_before_one_elsewhere():
    assert rolled("[Beast]\n\n## Beast\n\n- Eel\n- Elk", [2])["text"] == "Elk"


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (
            "The [Adjectiv] Cup",
            'a.md:5: dead reference: no table, column or list is called "Adjectiv"; did you',
        ),
        ("Again [A tavern]", "a.md:5: endless chain"),
        ("## Nothing", "a.md:3: this marker has no sentence below it"),
    ],
)
def test_faults(text, fault):
    assert [found[: len(fault)] for found in faults(sentence(text) + ADJECTIVE)] == [fault]


def test_a_name_that_two_other_pages_have_is_a_fault():
    assert "could be any of b#beast, c#beast" in faults(sentence("[Beast]"), b=BEAST, c=BEAST)[0]
