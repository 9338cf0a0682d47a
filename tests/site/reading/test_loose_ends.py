"""Open ends in any words, slips, titles above headers, and instructions that stand a few sentences off."""

import pytest

from tests.site.reading.pages import SIX, dice, faults, offers, read, summary, table


@pytest.mark.parametrize(
    ("low", "high"), [("4 ou -", "10 ou +"), ("4 або менше", "10 або більше"), ("4 nebo méně", "10 a více")]
)
def test_open_ends_under_a_die_in_any_words(low, high):
    text = table(f"2d6|Ferry; {low}|Sunk; 5-9|Late; {high}|Early")
    assert (summary(text), faults(text)) == (["2d6: ..4 Sunk, 5..9 Late, 10.. Early"], [])


def test_a_sign_for_an_open_end_in_a_list():
    text = "Lancez 2d6 :\n\n- 4 ou - : coulé\n- 5-9 : en retard\n- 10 ou + : en avance"
    assert summary(text) == ["2d6: ..4 coulé, 5..9 en retard, 10.. en avance"]


def test_words_after_a_number_that_does_not_adjoin_the_next_row_are_no_open_end():
    assert any("is not a number" in fault for fault in faults(table("d10|Ferry; 1 of them|Sunk; 3-9|Late; 10|Early")))


def test_paragraphs_start_from_the_lowest_total_of_the_dice_above():
    text = "**2d8 Wind**\n\n2-6 North\n\n7-11 East\n\n12-16 South"
    assert summary(text) == ["2d8: 2..6 North, 7..11 East, 12..16 South"]


def test_a_wide_gap_between_the_right_ends_is_offered_and_named():
    text = table("d100|Catch; 01-07|Weed; 71-95|Perch; 96-00|Pike")
    assert offers(text) == ["1d100"]
    assert [fault for fault in faults(text) if "no row for 8-70" in fault and "note" not in fault]


def test_the_header_may_stand_under_a_title():
    rows = "; ".join(f"{level}|Knot {level}" for level in range(1, 21))
    assert not dice(table(f"The Sailor| ; Level|Learns; {rows}"))
    assert dice(table(f"Knots (d20)| ; No.|Knot; {rows}")) == ["1d20"]


def test_columns_of_probabilities_are_not_rolled():
    rows = "; ".join(f"{face}|16.7|{face * 16.7:.1f}" for face in range(1, 7))
    assert not dice(table(f"d6|Probability|Probability of less; {rows}"))


def test_rolling_elsewhere_on_the_page_does_not_make_four_rows_sure():
    chart = table(" |Sails|Oars; 1|Reef|Feather; 2|Tack|Scull; 3|Gybe|Sweep; 4|Heave to|Ram")
    assert offers(f"# Crew\n\nYou roll when the sea is high.\n\n# Training\n\n{chart}") == ["1d4"]


@pytest.mark.parametrize(
    "text",
    [
        "Roll 1d6 on the list below. It takes a turn. It is loud. It may break. It cannot be mended.\n\n" + SIX,
        "- The cook rolls 1d6 at dawn. The crew must eat what comes of that:\n"
        + "".join(f"    {line}\n" for line in SIX.splitlines()),
    ],
)
def test_an_instruction_early_in_the_paragraph_or_item_above_a_list(text):
    assert [table["rollers"][0].get("offered") for table in read(text).tables] == [None]


@pytest.mark.parametrize("row", ["{} {}", "{} - {}", "{}. {}", "{}) {}"])
def test_lists_with_no_blank_line_between_them(row):
    lists = {"Sky": "Fog Rain Hail Sun", "Path": "Mud Ice Sand Moss", "Inn": "Full Shut Cheap Dear"}
    text = "\n".join(
        line
        for title, words in lists.items()
        for line in (f"**{title} (d4)**", *(row.format(*each) for each in enumerate(words.split(), 1)))
    )
    assert summary(text) == ["1d4: 1 {}, 2 {}, 3 {}, 4 {}".format(*words.split()) for words in lists.values()]
    assert [table["title"] for table in read(text).tables] == [f"{title} (d4)" for title in lists]


def test_parted_lists_take_no_id_from_a_table_below():
    lists = "Sky (d4):\n1-2: Fog\n3: Rain\n4: Sun\nPath (d4):\n1-2: Mud\n3: Ice\n4: Moss"
    tables = read(f"# Moor\n\n{lists}\n\n{table('d2|Inn; 1|Full; 2|Shut')}").tables
    assert (len(tables), tables[-1]["id"]) == (3, "a#moor")


def test_ranges_in_brackets_after_each_name():
    assert summary("Roll d6:\n\n- Fog (1-2)\n- Rain (3-5): wet feet\n- Sun (6)") == [
        "1d6: 1..2 Fog, 3..5 Rain: wet feet, 6 Sun"
    ]
    assert dice("Roll 2d6:\n\n- **Strong hit (10+):** yes\n- **Weak hit (7-9):** maybe\n- **Miss (6-):** no") == ["2d6"]


def test_quantities_in_brackets_are_no_ranges():
    assert not read("Roll d6 for coins, and take:\n\n- Torches (1-2)\n- Rations (3)\n- Nails (6)").tables
    assert not read("Roll d6:\n\n- Rope (1)\n- Torches (2)\n- Nails (3)\n- Chalk (4)").tables
