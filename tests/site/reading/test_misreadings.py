"""Kinds of page that real books have, and that are easy to read wrongly or to miss."""

import pytest

from pyengine.dice import NameNeededError
from tests.site.reading.pages import SIX, counted, dice, faults, offers, read, roll, rollers, summary, table

GRID = table("; ".join([" |1|2|3|4|5|6", *(f"{a}|" + "|".join(f"r{a}c{b}" for b in range(1, 7)) for a in range(1, 7))]))
FINNISH = "Kun hahmot saapuvat kylään, pelinjohtaja heittää {} ja katsoo tuloksen."


def test_a_name_in_the_header_is_asked_for_and_added():
    reading = read(table("2d6+DEX|Leap; 10+|Clear; 7-9|Grazed; 6-|Flat"))
    assert roll(reading, [4, 4], dex=2)["text"] == "Clear"
    with pytest.raises(NameNeededError):
        roll(reading, [4, 4])


@pytest.mark.parametrize(
    ("lead", "expected"),
    [
        ("Roll d6 + Dungeon Level on this table.", "1d6+Dungeon Level"),
        ("Roll d6 + your town size:", "1d6+town size"),
        ("Roll d6 + any modifiers.", "1d6"),
        ("Deal 2d4 + Might, then roll d6 and add the depth.", "1d6"),
    ],
)
def test_a_name_in_a_sentence(lead, expected):
    text = f"{lead}\n\n" + counted("Roll|Foe", 9)
    assert (dice(text), faults(text)) == ([expected], [])


@pytest.mark.parametrize(
    "rows",
    ["Fumble|Sinks; 1-10|Late; 11-20|On time; Crit|Free", "Nat 1|Sinks; 2-10|Late; 11-19|On time; Natural 20|Free"],
)
def test_a_natural_1_or_20_gives_its_row(rows):
    reading = read(table(f"d20|Ferry; {rows}"))
    assert [roll(reading, [face], 1)["text"] for face in (1, 2, 18, 20)] == ["Sinks", "Late", "On time", "Free"]
    assert reading.faults == []


def test_any_other_row_with_no_number_is_a_fault():
    [fault] = read(table("d4|Ferry; 1|Sinks; 2|Late; 3-4|On time; Storm|Stays")).faults
    assert (fault.line, fault.cause, fault.note) == (6, 'no roll gives "Storm"', False)


@pytest.mark.parametrize(
    ("lead", "cell"),
    [
        ("The first roll picks the column and the second the row.", "r6c1"),
        ("The second die picks the column, and the first the row.", "r1c6"),
        ("Roll for the row, then for the column.", "r1c6"),
        ("<!-- roll: column first -->", "r6c1"),
    ],
)
def test_a_grid_is_read_in_the_order_that_the_text_gives(lead, cell):
    assert roll(read(f"{lead}\n\n{GRID}"), [1, 6])["text"] == cell


def test_a_grid_that_misses_a_face_is_still_two_dice():
    text = table("; ".join(["d6|1 a 3|4 a 5", *(f"{n}|a{n}|b{n}" for n in range(1, 7))]))
    [fault] = faults(text)
    assert dice(text) == ["d66"]
    assert "gap: no row for 16, 26" in fault


def test_a_row_that_wraps_onto_a_line_with_no_pipes():
    text = "|d2|Sight|\n|-|-|\n|1|A ship\n{}\n|2|Fog|\n"
    assert summary(text.format("on fire")) == ["1d2: 1 A ship on fire, 2 Fog"]
    assert 'no roll gives "It burns"' in faults(text.format("It burns"))[0]


def test_other_dice_in_an_unknown_language_are_a_conflict():
    text = FINNISH.format("2d6") + "\n\n" + counted("d6|Koko", 6)
    assert (dice(text), offers(text)) == ([], ["1d6"])
    assert faults(text)[0].startswith("a.md:3: note: the header says d6, but the text names 2d6")


@pytest.mark.parametrize("lead", ["Some travellers are rude.", "Some of them are rude.", "They are rude."])
def test_a_word_of_another_language_is_no_modifier(lead):
    assert "the header says d6, but the rows run 1-8" in faults(f"{lead}\n\n" + counted("d6|Folk", 8))[0]


def test_the_same_word_in_its_own_language_is():
    assert faults("Some o seu nível ao resultado.\n\n" + counted("d6|Povo", 8)) == []


@pytest.mark.parametrize(
    "lead", ["Each player takes a role.", "Board the jet.", "The enclosure is locked.", "You cross the rolling hills."]
)
def test_a_page_is_read_in_its_own_language(lead):
    text = f"{lead}\n\n" + counted("#|Seat", 6)
    assert (dice(text), offers(text)) == ([], ["1d6"])


@pytest.mark.parametrize(
    "lead",
    [
        "Faites un jet sur cette table.",
        "Role na tabela com um dado.",
        "Slå på tabellen.",
        "次の表を振る。",
        "在下表掷骰的结果。",
    ],
)
def test_an_instruction_in_its_own_language(lead):
    assert dice(f"{lead}\n\n" + counted("#|x", 6)) == ["1d6"]


def groups(text):
    return [[found.table["title"] for found in tables] for _, tables in read(text).pages["a.md"].groups]


def test_only_tables_that_belong_together_are_grouped():
    two = "### Hat\n\n" + counted("d6|Hat", 6) + "### Coat\n\n" + counted("d8|Coat", 8)
    assert groups(f"## Odds and ends\n\n{two}") == []
    assert groups(f"## A stranger\n\nRoll on each table.\n\n{two}") == [["Hat", "Coat"]]
    assert groups("## Sky\n\n" + table("d2|Summer|Winter; 1|Hot|Cold; 2|Dry|Wet")) == []


@pytest.mark.parametrize(
    ("text", "title", "name"),
    [
        (table("d6|1-3|4-6; 1-3|a|b; 4-6|c|d"), "a", "a#4-6"),
        (table("Smell|d6; Rope|1-4; Jam|5-6"), "Smell", "a#d6"),
        ("<table><caption>Docks</caption><tr><th>d2<th>Smell<tr><td>1<td>a<tr><td>2<td>b</table>", "Docks", "a#smell"),
    ],
)
def test_a_table_with_no_heading_is_titled_by_its_page_caption_or_results(text, title, name):
    [found] = read(text).tables
    assert (found["title"], found["id"]) == (title, name)


def test_a_marker_must_name_dice():
    assert "is not dice" in faults("<!-- roll: banana -->\n" + counted("#|A", 6))[0]
    pool = "{1d6-1d10,1d6-1d10}>0"
    assert dice(f"<!-- roll: {pool} -->\n" + table("Hits|A; 0|Miss; 1|Weak; 2|Strong")) == [pool]


@pytest.mark.parametrize(
    "text",
    [
        f"## Moon phase\n\nRoll 1d6:\n\n{SIX}",
        f"Roll 1d6 for the phase of the moon:\n\n{SIX}",
        "Roll 1d6 on this table.\n\n" + counted("Room|Holds", 6),
        f"## Wound table\n\n{SIX}",
        f"Hoď k6 a podívej se, co hrdinové našli:\n\n{SIX}",
        counted("z6|Hava", 6),
    ],
)
def test_one_word_never_outvotes_an_instruction(text):
    assert (dice(text), faults(text)) == (["1d6"], [])


def test_a_list_with_no_die_named_is_offered():
    assert offers(f"## Death Roll\n\n{SIX}") == ["1d6"]
    assert offers(f"# Kylä\n\n{FINNISH.format('d6')}\n\n## Sää\n\n{SIX}\n## Väki\n\n{SIX}") == ["1d6"] * 2


@pytest.mark.parametrize("indent", ["  ", "    "])
def test_nested_lists_are_offered_each_with_its_title(indent):
    items = "".join(f"{indent}{line}\n" for line in SIX.splitlines())
    reading = read("## Port\n\n" + "".join(f"- **{title}**\n{items}" for title in ("TROUBLE", "CARGO")))
    found = [(found["id"], found["title"], found["rollers"][0]["offered"]) for found in reading.tables]
    assert found == [("a#trouble", "TROUBLE", True), ("a#cargo", "CARGO", True)]


def all_rows(text):
    [found] = read(text).tables
    return found["rollers"][0]["dice"], [(row["min"], row["max"], row["text"]) for row in found["rollers"][0]["rows"]]


@pytest.mark.parametrize(
    "text",
    [
        "- In the night\n1-2. a lamp\n3-5. a dog\n6. a knock\n- By day",
        "- In the night\n    1-2. a lamp\n    3-5. a dog\n    6. a knock",
        "- 1-2. a lamp\n  3-5. a dog\n  6. a knock",
        "Roll d6:\n\n- [1-2] a lamp\n- [3-5] a dog\n- [6] a knock",
        "Roll a d6: (1-2) a lamp, (3-5) a dog, (6) a knock",
        "Roll d6:\n\n```\n1-2  a lamp\n3-5  a dog\n6    a knock\n```",
        table("Die|Night; ⚀⚁|a lamp; ⚂-⚄|a dog; ⚅|a knock"),
        "|1-2 a lamp|\n|3-5 a dog|\n|6 a knock|",
        "|1-2|a lamp|\n|3-5|a *dog*|\n|6|a knock|",
        'd6,Night\n1-2,a lamp\n3-5,"a dog"\n6,a knock',
        "d6;Night\n1-2;a lamp\n3-5;a dog\n6;a knock",
        "<p>d6\tNight\n1-2\ta lamp\n3-5\ta dog\n6\ta knock</p>",
        table("d6|Night; 1〜2|a lamp; ３～５|a dog; \u200b6\u200f|a knock"),
        table("Chance|Night; 1-2|a lamp; 3-5|a dog; 6|a knock ^night"),
        "Lancez 1d6 :\n\n- **1–2** : a lamp\n- **3–5** : a dog\n- **6** : a knock",
        "Roll d6:\n\n**1-2.** a lamp\n\n> It gutters.\n\n**3-5.** a dog\n\n**6.** a knock",
    ],
)
def test_rows_in_loose_forms(text):
    assert all_rows(text) == ("1d6", [(1, 2, "a lamp"), (3, 5, "a dog"), (6, 6, "a knock")])
    assert faults(text) == []


def test_pasted_rows_keep_their_columns_or_get_a_note():
    [found] = read('d2,Beast,Mood\n1,"Boar, old",Cross\n2,[Hare](#x),Shy').tables
    assert (found["headers"], found["cells"]) == (
        ["d2", "Beast", "Mood"],
        [["1", "Boar, old", "Cross"], ["2", "Hare", "Shy"]],
    )
    assert "note: Markdown does not read this as a table" in faults("Level,Title\n1,Page\n2,Squire\n3,Knight")[0]


def test_numbered_paragraphs_with_no_stop():
    text = "## Tavern games (d4)\n\n1 Darts.\n\n2 Riddles.\n\n3 Dice.\n\n4 Snails."
    assert summary(text) == ["1d4: 1 Darts., 2 Riddles., 3 Dice., 4 Snails."]


def test_a_list_that_a_paragraph_cuts_in_two():
    assert dice("Roll d4:\n\n1. a\n2. b\n\nIt is big.\n\n3. c\n4. d") == ["1d4"]


def test_a_table_that_several_short_lines_cut_in_two():
    text = "## Loot\n\n" + counted("d6|A", 2) + "\\page\n\n---\n\n### Continued\n\n" + counted("d6|A", 4, first=3)
    assert (dice(text), faults(text)) == (["1d6"], [])


def test_two_tables_with_no_blank_line_between():
    assert dice(counted("d4|Need", 4).rstrip() + "\n" + counted("d6|Vice", 6)) == ["1d4", "1d6"]


def test_a_d66_with_the_smaller_die_first():
    reading = read(table("; ".join(["d66|K", *(f"{a}{b}|k{a}{b}" for a in range(1, 7) for b in range(a, 7))])))
    assert (rollers(reading)[0]["dice"], reading.faults, roll(reading, [5, 2])["text"]) == ("d66s", [], "k25")


@pytest.mark.parametrize("mark", [";", ", "])
def test_a_key_for_each_of_two_dice(mark):
    rows = "1-2;1-3|Hare; 1-2;4-6|Fox; 3-6;1|Bear; 3-6;2-6|None"
    reading = read(table(f"dice: 1d6;1d6|Beast; {rows}").replace(";", mark))
    texts = [roll(reading, [one, other])["text"] for one in range(1, 7) for other in range(1, 7)]
    assert [texts.count(row["text"]) for row in rollers(reading)[0]["rows"]] == [6, 6, 4, 20]
    assert (roll(reading, [4, 1])["text"], reading.faults) == ("Bear", [])


@pytest.mark.parametrize("dice_text", ["2d6+STR", "+STR"])
@pytest.mark.parametrize("last", [" On a 6-, you fall.", " On a miss, you fall.", " On a 6 or less you fall.", ""])
def test_a_move_in_a_paragraph(dice_text, last):
    order = f"roll {dice_text}".replace(" +", "+")
    reading = read(f"**When you leap**, {order}. **On a 10+**, you land. On a 7-9, you dangle.{last}")
    assert [roll(reading, faces, str=1)["text"] for faces in ([5, 4], [3, 3])] == ["you land.", "you dangle."]
    assert roll(reading, [1, 1], str=1)["row"] == (2 if last else None)
    assert reading.pages["a.md"].tables[0].lit[0][1][0].text_content().strip() == "On a 7-9, you dangle."
    assert reading.faults == []


def test_a_move_in_two_paragraphs():
    assert dice("Roll +Cool.\n\n**On a 10+**, good.\n\n**On a 7-9**, poor.") == ["2d6+Cool"]


def test_a_die_over_rows_that_cannot_be_read_gets_a_note():
    assert "note: the header says d6, but no rows" in faults(table("d6|Door; Low|Shut; High|Open"))[0]


def test_a_hit_holds_for_both_of_its_outcomes():
    reading = read("Roll+Wits. On a hit, ask. On a 10+, ask again. On a 7-9, pay.")
    assert [roll(reading, faces, wits=0)["text"] for faces in ([6, 6], [4, 4])] == ["ask. · ask again.", "ask. · pay."]


def test_outcomes_that_leave_totals_out_stay_prose():
    assert read("Roll a d20. On a 1, you fall. On a 20, you find a nest.").tables == []


@pytest.mark.parametrize(
    "rows",
    [
        "- On a 66, Crit\n- On a 6, Yes\n- On a 4-5, But\n- On a 1-3, No",
        table("Result|Does; 6,6|Crit; 6|Yes; 4-5|But; 1-3|No"),
        "- **Critical**: Crit\n- **6**: Yes\n- **4/5**: But\n- **1-3**: No",
    ],
)
def test_a_pool_asks_how_many_dice(rows):
    reading = read(f"Roll a d6 for each point, and take the highest.\n\n{rows}")
    assert [roll(reading, faces, dice=3)["text"] for faces in ([6, 2, 6], [6, 5, 5], [1, 4, 2])] == [
        "Crit",
        "Yes",
        "But",
    ]
    assert reading.faults == []


@pytest.mark.parametrize(
    "rows", [table("Item|Chance; Egg|30%; Button|60%; Ring|25%"), "- Egg 30%\n- Button 60%\n- Ring 25%"]
)
def test_a_roll_for_each_item(rows):
    reading = read(f"Roll d100 for each item.\n\n{rows}")
    assert (roll(reading, [20, 70, 10])["rows"], reading.faults) == ([0, 2], [])
    assert dice(rows) == offers(rows) == []


def test_percentages_that_add_up_share_out_a_d100():
    assert summary("Roll d100:\n\n" + table("Chance|Sky; 50%|Fog; 30%|Rain; 20%|Hail")) == [
        "1d100: 1..50 Fog, 51..80 Rain, 81..100 Hail"
    ]


def test_a_block_id_in_the_last_cell_names_the_table():
    reading = read("`dice: [[#^things]]`\n\n" + table("d2|Thing; 1|a mop; 2|a pail ^things"))
    assert (reading.faults, reading.pages["a.md"].spans[0].part["roller"]) == ([], "a#thing")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (table("d6|A; 1|a; 2|b; 6|c"), "the header says d6, but there is no row for 3-5"),
        (counted("d66|A", 56, first=11), "17, 18, 19, 20, 27, 28 and 14 more can never come up"),
    ],
)
def test_a_message_names_the_row_at_fault(text, cause):
    assert cause in faults(text)[0]
