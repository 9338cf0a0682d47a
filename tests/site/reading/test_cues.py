"""Looser ways of numbering rows and naming dice, each beside a look-alike that must not roll."""

import pytest

from pyengine.tables import plain_text
from tests.site.reading.pages import SIX, counted, dice, faults, offers, read, roll, summary, table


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
        "Roll d6:\n\n- **1 or 2** Fog\n- **3,4,5** Rain\n- **6** Hail",
        "Roll d6:\n\n- 1 and 2: Fog\n- 3 to 5: Rain\n- 6: Hail",
        "Roll d6:\n\n- 1-2=Fog\n- 3-5-Rain\n- [6]–Hail",
        "Roll d6:\n\n- On 1-2, Fog\n- Roll 3-5: Rain\n- If you roll a 6, Hail",
        "Roll d6:\n\n```\n1-2: Fog\n3-5: Rain\n6: Hail\n\nThen walk on.\n```",
        "- Look up.\n- Roll d6\n- 1-2 Fog\n- 3-5 Rain\n- 6 Hail",
    ],
)
def test_ways_to_key_a_row(text):
    assert summary(text) == ["1d6: 1..2 Fog, 3..5 Rain, 6 Hail"]
    assert faults(text) == []


@pytest.mark.parametrize("keys", ["2/12 3-6 7 8-11", "2,12 3-6 7 8-11", "2-3,_11-12 4-7 8-10", "2_and_12 3-11"])
def test_a_row_may_have_two_separate_totals(keys):
    rows = [f"{key.replace('_', ' ')}|{name}" for key, name in zip(keys.split(), "abcd", strict=False)]
    for text in (
        "Roll 2d6:\n\n" + "".join(f"- {row.replace('|', ': ')}\n" for row in rows),
        table("; ".join(["2d6|A", *rows])),
    ):
        assert ([roll(read(text), faces)["text"] for faces in ([1, 1], [6, 6])], faults(text)) == (["a", "a"], [])


def test_ranges_may_all_count_down():
    assert summary(table("d20|Cast; 20-16|Well; 15-2|Badly; 1|Not")) == ["1d20: 16..20 Well, 2..15 Badly, 1 Not"]


@pytest.mark.parametrize(
    ("lead", "sure", "offered"),
    [
        ("Roll 1d6 + Luck:", ["1d6+Luck"], []),
        ("## Sky (d6 + depth)", ["1d6+depth"], []),
        ("Roll a d6. Add 1 for each day lost.", ["1d6"], []),
        ("Sky: 1d6, +1 at night", ["1d6"], []),
        ("Roll a d6.", [], ["1d6"]),
    ],
)
def test_a_list_may_run_past_its_die_for_a_modifier(lead, sure, offered):
    text = f"{lead}\n\n{SIX}7. thing 7\n8. thing 8\n9. thing 9\n"
    assert (dice(text), offers(text)) == (sure, offered)


def test_a_list_that_stops_short_of_its_dice_is_no_table():
    assert dice("Roll 2d6 + Nerve:\n\n" + "".join(f"{n}. thing\n" for n in range(1, 11))) == []


@pytest.mark.parametrize("again", ["", "Hill"])
def test_the_numbers_may_start_again_for_each_name(again):
    text = table(f"From|d6|To; Hill|1-4|Moor; {again}|5-6|Wood; Fen|1|Lake; |2-6|Fen")
    assert (summary(text), faults(text)) == (["1d6 Hill: 1..4 Moor, 5..6 Wood", "1d6 Fen: 1 Lake, 2..6 Fen"], [])
    assert read(f"## Next hex\n\n{text}").pages["a.md"].groups == []
    assert dice(table("Kind|d6|To; Dry|1-2|Moor; |3|Wood; Wet|4|Lake; |5-6|Fen")) == ["1d6"]


def test_lines_may_be_typed_in_groups():
    text = "## Sky (d66)\n\n" + "\n".join("".join(f"{a}{b} thing {a}{b}\n" for b in "123456") for a in "123456")
    assert (dice(text), roll(read(text), [5, 2])["text"], faults(text)) == (["d66"], "thing 52", [])


@pytest.mark.parametrize(("named", "count", "expected"), [("d66", 36, "thing 6"), ("2d6", 11, "thing 1")])
def test_bare_bullets_take_the_totals_in_order(named, count, expected):
    text = f"## Sky ({named})\n\n" + "".join(f"- thing {n}\n" for n in range(count))
    assert roll(read(text), [2, 1])["text"] == expected


@pytest.mark.parametrize("sides", [4, 12])
def test_a_key_may_give_the_face_of_each_die(sides):
    faces = range(1, sides + 1)
    text = table("; ".join([f"2d{sides}|Land", *(f"{a}, {b}|land {a} {b}" for a in faces for b in faces)]))
    assert (roll(read(text), [3, 2])["text"], faults(text)) == ("land 3 2", [])


def test_a_header_may_shorten_its_second_die():
    assert dice(counted("D12/20|Foe", 20)) == ["1d12", "1d20"]


def test_rows_from_1_to_66_are_no_d66():
    assert (dice(counted("d66|Name", 66)), offers(counted("d66|Name", 66))) == ([], ["1d66"])


def test_an_oddly_numbered_list_takes_no_table_s_id():
    reading = read("## Kit\n\nRoll d6:\n\n- 1-2=Hide\n- 3-5=Mail\n- 6=Plate\n\n" + counted("d4|Arm", 4))
    assert [found["id"] for found in reading.tables] == ["a#kit-2", "a#kit"]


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
