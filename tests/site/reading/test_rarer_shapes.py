"""Keys, dice and layouts that few books use."""

import pytest
from lxml.html import tostring

from site_hooks.reading import read_page
from tests.site.reading.pages import SIX, counted, dice, faults, offers, read, roll, summary, table

ENGLISH = "You and your friends have the map that they must read.\n\n"


def keyed(head, keys):
    return table("; ".join([head, *(f"{key}|thing {key}" for key in keys)]))


def listed(count):
    return "".join(f"{n}. thing {n}\n" for n in range(1, count + 1))


@pytest.mark.parametrize(
    ("text", "face"),
    [
        (table("d6|Door; Odd|Shut; Even|Open"), 4),
        (table("d100|Door; Evens|Open; Odds|Shut"), 98),
        ("Roll a d20:\n\n- Odd: Shut\n- Even: Open", 18),
        (table("d2|Door; I|Shut; II|Open"), 2),
        (table("d2|Door; One|Shut; Two|Open"), 2),
        (table("d2|Door; ①|Shut; ②|Open"), 2),
        (table("d20|Door; 1-5|Shut; Otherwise|Open"), 19),
        (table('d4|Door; 1|Shut; 2|Open; 3|"; 4|·'), 4),
        ("Roll d6:\n1-3: Shut\n4-6: Open", 5),
        ("Roll d4:<br>1. Shut<br>2. Ajar<br>3. Gone<br>4. Open", 4),
        ("Tira un dado a sei facce.\n\n" + table("|Porta; 1-3|Shut; 4-6|Open"), 6),
    ],
)
def test_the_door_opens(text, face):
    assert len(dice(text)) == 1
    assert faults(text) == []
    assert roll(read(text), [face])["text"] == "Open"


def test_rows_parted_by_breaks_keep_their_line_and_prose_stays_as_it_is():
    [found] = read("Roll d4:<br>1. a<br>2. b<br>3. c<br>4. d").tables
    assert {row["line"] for row in found["rollers"][0]["rows"]} == {1}
    prose = "<p>One<br>two<br>3 more</p>"
    assert tostring(read_page(prose, "a.md", "a/").root[0], encoding="unicode") == prose


@pytest.mark.parametrize("label", ["d6d8", "d68", ""])
def test_one_die_for_the_tens_and_another_for_the_units(label):
    text = keyed(f"{label}|Name", [tens * 10 + units for tens in range(1, 7) for units in range(1, 9)])
    assert roll(read(text), [6, 8])["text"] == "thing 68"
    assert faults(text) == []


def test_a_column_that_happens_to_start_after_the_last_key_is_a_result():
    text = table("d4|Spell|Difficulty|Effect; 1|a|5|w; 2|b|6|x; 3|c|9|y; 4|d|5|z")
    assert dice(text) == ["1d4"]


def test_dice_side_by_side_after_a_column_of_remarks():
    text = table("Note|d2|Growth|d3|Learning; Free|1|a|1|x; |2|b|2|y; |||3|z")
    assert summary(text) == ["1d2 Growth: 1 a, 2 b", "1d3 Learning: 1 x, 2 y, 3 z"]
    assert ['note: no roll gives "Free"' in fault for fault in faults(text)] == [True]


@pytest.mark.parametrize(
    ("text", "offer"),
    [
        (counted("Omen|Meaning", 6), "1d6"),
        (table("; ".join(["Name|#|Note", *(f"a{n}|{n}|b" for n in range(1, 7))])), "1d6"),
        (keyed("Result|Mood", ["2-5", "6-8", "9+"]), "2d6"),
        (keyed("|Mood", ["1-3", "4-5", "6+"]), "1d6"),
        (listed(36), "1d36"),
        ("Choose, or roll a d6:\n\n" + listed(7), "1d6"),
        ("## Loot (d20)\n\n" + listed(19), "1d20"),
        (f"```\n{SIX}```", "1d6"),
        (table("Names (d4)|Job; a|w; b|x; c|y; d|z"), "1d4"),
    ],
)
def test_numbers_that_suit_a_die_are_offered(text, offer):
    assert offers(ENGLISH + text) == [offer]


def test_four_sentences_are_not_offered():
    assert offers(ENGLISH + "".join(f"{n}. A sentence that goes on for a good while.\n" for n in range(1, 5))) == []


def test_a_list_that_is_rolled_by_its_block_id_gives_no_numbers():
    reading = read("`dice: [[a#^b]]`\n\n" + '<ol id="^b">' + "<li>hat</li>" * 7 + "</ol>")
    assert roll(reading, [7])["text"] == "hat"


def test_a_fault_in_an_item_with_no_line_of_its_own_is_within_the_page():
    text = "- T\n  2. a\n4.\n\n3. b\n   ```. c\n  6. 3. `dice: [[#^b]]`\n"
    assert [fault.line <= text.count("\n") for fault in read(text).faults] == [True]


def test_a_name_added_to_another_roll_is_not_added_to_an_offer():
    assert offers(f"To sneak, you roll 1d6+wit and hope.\n\n## Hats\n\n{SIX}") == ["1d6"]


def test_a_header_under_a_title_row_may_have_a_gap_below_it():
    rows = "|1-2|Hearing; 1|3-4|Sight; 2|5|Size; 3|6-7|Speed; 4|8|Luck"
    assert dice(table(f"Potions||; d4|d8|Potion; {rows}")) == ["1d4", "1d8"]


def test_the_chances_of_a_pool_of_dice_do_not_roll():
    rows = "; ".join(f"{count}|{50 + count}|{count * 5}|{count}" for count in range(1, 10))
    assert dice("## Chance of success\n\n" + table(f"d6|1 hit|2 hits|3 hits; {rows}")) == []


def test_paragraphs_numbered_as_a_d66_roll_with_pictures_between():
    groups = ("".join(f"**{tens}{units} Ring** of tin.\n\n" for units in range(1, 7)) for tens in range(1, 7))
    assert dice("![](a.png)\n\n".join(groups)) == ["d66"]
