"""Looser ways of numbering rows and naming dice, each beside a look-alike that must not roll."""

import pytest

from pyengine.tables import plain_text
from tests.site.reading.pages import SIX, counted, dice, faults, read, roll, summary, table


def bullets(keys):
    return "".join(f"- {key}: thing\n" for key in keys.split())


@pytest.mark.parametrize(
    "text",
    [
        table("d6|Sky; 1/2|Fog; 3/4/5|Rain; 6|Hail"),
        table("d6|Sky; #1-2|Fog; #3-5|Rain; **#6**|Hail"),
        "Roll d6:\n\n- 1/2 Fog\n- 3/4/5 Rain\n- 6 Hail",
        "Roll d6:\n\n- 1 or 2: Fog\n- 3, 4, 5: Rain\n- 6: Hail",
        "Roll d6:\n\n- 1-2 → Fog\n- 3-5 => Rain\n- 6 -> Hail",
        "Roll d6:\n\n- On a 1 or 2, Fog\n- On a **3-5**, Rain\n- On a roll of 6: Hail",
        "Roll d6.\n\nOn a 1-2, Fog\n\nOn a 3-5, Rain\n\nOn a 6, Hail",
        "Wirf 1W6:\n\n- Bei 1-2: Fog\n- Bei 3-5: Rain\n- Bei einer 6: Hail",
        "- Look up.\n- Roll d6\n- 1-2 Fog\n- 3-5 Rain\n- 6 Hail",
    ],
)
def test_ways_to_key_a_row(text):
    assert summary(text) == ["1d6: 1..2 Fog, 3..5 Rain, 6 Hail"]
    assert faults(text) == []


def test_a_quantity_after_on_a_stays_in_the_result():
    assert summary("Roll d4:\n\n- On a 1, 2 geese\n- On a 2-4, a swan") == ["1d4: 1 2 geese, 2..4 a swan"]


@pytest.mark.parametrize(
    "text",
    [
        "Roll for a foe.\n\n" + table("Threat|Foe; 1/8|Rat; 1/4|Dog; 1/2|Boar; 1|Bear; 2|Ogre; 3|Wyrm; 4|Roc"),
        "Roll d20 to climb:\n\n- On a 1, you fall\n- On a 20, you find a nest",
        "- Roll d6 for coins\n- 2 candles\n- 3 apples",
    ],
)
def test_fractions_and_special_faces_are_no_table(text):
    assert dice(text) == []


def test_a_header_with_a_die_for_each_column():
    assert summary(table("2d4|Hue|Bird; 1|Red|Kite; 2|Grey|Owl; 3|Blue|Tit; 4|Dun|Lark")) == [
        "1d4 Hue: 1 Red, 2 Grey, 3 Blue, 4 Dun",
        "1d4 Bird: 1 Kite, 2 Owl, 3 Tit, 4 Lark",
    ]
    assert dice(counted("2d4|Bird", 4)) == []


@pytest.mark.parametrize(("label", "bonus"), [("2D", ""), ("2D+Nerve", "+Nerve"), ("2D + Rank bonus", "+Rank bonus")])
def test_dice_with_no_sides_take_a_modifier(label, bonus):
    text = table(f"{label}|Crew; 0-|Mutiny; 1-6|Sulks; 7-12|Works; 13+|Sings")
    assert (dice(text), faults(text)) == ([f"2d6{bonus}"], [])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Omens\n\n" + bullets("1-9 10 11-30 31-35 36-37 38-70 71-99 00"), ["1d100"]),
        ("Renown\n\n" + bullets("1-10 11-20 21-30 31-40 41-50 51-60 61-80 81-100"), []),
        ("## Fame points\n\n" + bullets("1-9 10 11-30 31-35 36-37 38-70 71-99 100"), []),
        ("## Tavern rumours\n\n" + SIX, ["1d6"]),
        ("## Random hats\n\n" + SIX, ["1d6"]),
        ("Roll two dice.\n\n**Second die**: the hat\n\n" + SIX, ["1d6"]),
        ("## Encounters\n\n" + SIX, []),
        ("## Rumours\n\nThey spread in this way.\n\n" + SIX, []),
        ("# Random tables\n\n## Overview\n\n" + counted("#|Table", 6), []),
    ],
)
def test_no_dice_are_named(text, expected):
    assert dice(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Roll d6:\n\n- On a 2+, a spark\n- On a 4+, a flame\n- On a 6, a blaze",
        table("d20|Lore; 1+|Its name; 10+|Its lair; 15+|Its fear"),
        table("d20|Mishap; 5 or less|Lost; 10 or less|Late; 11-20|Well"),
    ],
)
def test_thresholds_are_doubted(text):
    [note] = faults(text)
    assert dice(text) == []
    assert "note: these rows are thresholds" in note


@pytest.mark.parametrize(
    ("cue", "expected"),
    [
        ("Roll 2d6kl1 by night, 1d6 at dusk and 2d6kh1 by day.", ["1d6", "2d6kl1", "2d6kh1"]),
        ("Roll 1d6 every 1d4 days.", ["1d6"]),
        ("Roll 2d6 and keep the lower d6.", ["2d6kl1"]),
    ],
)
def test_a_choice_of_dice_gives_a_roller_for_each(cue, expected):
    assert dice(f"{cue}\n\n" + counted("Roll|Catch", 6)) == expected


def test_this_table_may_come_before_the_count():
    reading = read(table("d3|Sky; 1|Fog; 2|Hail; 3|Roll on this table two more times."))
    text = plain_text(roll(reading, [3, 1, 2]))
    assert "Fog" in text
    assert "Hail" in text
