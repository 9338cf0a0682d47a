"""Tables typed as loose lines, lists that the page sends you to, and accents saved apart from their letters."""

from unicodedata import normalize

import pytest

from pyengine.tables import plain_text
from site_hooks.book import read_book
from tests.site.folders import write
from tests.site.reading.pages import SIX, dice, faults, read, roll, rollers, summary, table


@pytest.mark.parametrize(
    "text",
    [
        "# Sky: d6\n1 - Fog\n2-5 - Rain\n6 - Hail",
        "Roll d6:\n1. Fog\n2-5. Rain\n6. Hail",
        "Roll d6:\n\n1. Fog\n2-5. Rain\n6. Hail",
        "Roll d6.\n\n**1** Fog  \n**2–5** Rain  \n**6** *Hail*",
        "**Sky (d6)**\n\n1 — Fog\n\n2-5 — Rain\n\n6 — Hail",
        "Sky, d6 (any season):\n\n- 1 Fog\n- 2-5 Rain\n- 6 Hail",
        "<!-- roll: d6 -->\n1: Fog\n2-5: Rain\n6: Hail",
    ],
)
def test_rows_typed_as_lines(text):
    assert summary(text) == ["1d6: 1 Fog, 2..5 Rain, 6 Hail"]
    assert faults(text) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Roll d4:\n1 - Fog\n2 - 3 geese\n3 - Rain\n4 - Hail", "1d4: 1 Fog, 2 3 geese, 3 Rain, 4 Hail"),
        (
            "Roll d3:\n1: A pit\n10 feet *very\nquite*\ndeep\n2: Fog\n3: Hail",
            "1d3: 1 A pit 10 feet very quite deep, 2 Fog, 3 Hail",
        ),
        ("Roll d2:\n\n1. Fog\n2. A cut.\n1-3: ear\n4-6: nose", "1d2: 1 Fog, 2 A cut. 1-3: ear 4-6: nose"),
        (
            "2d6 + Nerve, less any wounds.\n\n" + table("Total|Who; 1 or less|Cat; 2-12|Maid; 13+|Duke"),
            "2d6+Nerve: ..1 Cat, 2..12 Maid, 13.. Duke",
        ),
    ],
)
def test_numbers_within_a_result_stay_there(text, expected):
    assert summary(text) == [expected]


@pytest.mark.parametrize("blank", ["", "\n"])
def test_each_line_lights_alone_and_keeps_its_links(blank):
    reading = read(
        f"Roll d4:\n{blank}1. Fog\n2-3. A [gem](#gems)\n4. Hail\n\n## Gems\n\n" + table("d2|Gem; 1|Jet; 2|Opal")
    )
    [[fog], [gem], _] = reading.pages["a.md"].tables[0].lit[0]
    assert (gem.tag, gem.text_content().strip()) == ("div", "2-3. A gem")
    assert "gem" not in fog.text_content()
    assert rollers(reading)[0]["rows"][1]["line"] == 3 + len(blank)
    assert "Opal" in plain_text(roll(reading, [3, 2]))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Roll for one [hat](#hats).\n\n## Hats\n\n" + SIX, ["1d6"]),
        ("# Folk\n\nPick at random from the Hats table.\n\n## Hats\n\n" + SIX, ["1d6"]),
        ("Roll for gold. Then buy a [hat](#hats).\n\n## Hats\n\n" + SIX, []),
        ("Roll for [surprise](#surprise).\n\n## Surprise\n\nIt goes like so.\n\n" + SIX, []),
        ("# Folk\n\nSee the Hats table.\n\n## Hats\n\n" + SIX, []),
        ("## Watches\n1 - Dawn\n2 - Noon\n3 - Dusk\n4 - Night", []),
        ("Roll 2d4.\n\n" + table("Hat|Coat; 1. a|1. e; 2. b|2. f; 3. c|3. g; 4. d|4. h"), ["1d4", "1d4"]),
        ("## Fen\n\nIt is wet.\n\n" + table("; ".join(["#|Beast", *(f"{n}|b{n}" for n in "1234567890")])), ["1d10"]),
    ],
)
def test_dice_that_are_not_named(text, expected):
    assert dice(text) == expected


def folder(path, pages):
    return read_book(write(path, pages))[0]


def test_a_table_ends_at_a_shortcode_and_may_start_within_an_item(tmp_path):
    rows = "|d2|Gem|\n|-|-|\n|1|Jet|\n|2|Opal|\n"
    indented = "".join(f"  {line}\n" for line in rows.splitlines())
    reading = folder(
        tmp_path / "book", {"a.md": f"{{{{< box >}}}}\n{rows}{{{{< /box >}}}}\n\n* Dig:\n{indented}* Rest"}
    )
    assert [(found["line"], found["names"]) for found in reading.tables] == [(2, ["Jet", "Opal"]), (9, ["Jet", "Opal"])]
    assert reading.faults == []


def test_decomposed_accents_read_as_composed():
    text = "Würfle W6:\n\n" + SIX + "\nRzuć k4.\n\n" + table("Wynik|Łup; 1|Nóż; 2 o más|Żółw")
    assert dice(text) == ["1d6", "1d4"]
    assert read(normalize("NFD", text)).tables == read(text).tables


def test_a_vault_with_decomposed_accents(tmp_path):
    vault = {
        "a.md": table("d2|Was; 1|`dice: [[Vögel^art]]`; 2|[[Vögel#Möwen]]"),
        "Vögel.md": "## Möwen\n\nW2  Größe für Möwen   Ruf\n--- ----------------- ---\n"
        "1   ääääääääääääää ö  Kiä\n2   üppig             Kau\n\n^art",
    }
    apart = {normalize("NFD", name): normalize("NFD", text) for name, text in vault.items()}
    readings = [folder(tmp_path / "composed", vault), folder(tmp_path / "apart", apart)]
    assert [reading.faults for reading in readings] == [[], []]
    assert readings[1].tables[0]["cells"] == readings[0].tables[0]["cells"]
    assert normalize("NFC", repr([found["rollers"] for found in readings[1].tables])) == repr(
        [found["rollers"] for found in readings[0].tables]
    )


def test_control_characters_are_no_obstacle():
    assert dice("Wu\u0308rfle W3:\n1: a\x01\n2: b\x0c\ufffe\n3: c&#1;") == ["1d3"]


@pytest.mark.parametrize("key", ["**5-6", "5-6**"])
def test_bold_that_is_never_closed_hides_no_number(key):
    rows = ["1d6: 1..2 Fog, 3..4 Rain, 5..6 Hail"]
    assert summary(f"Roll d6:\n\n- **1-2** Fog\n- **3-4** Rain\n- {key} Hail") == rows
    assert summary(table(f"d6|Sky; **1-2**|Fog; **3-4**|Rain; {key}|Hail")) == rows


def test_numbers_set_as_mathematics_are_read_but_prices_are_not():
    assert summary(table("d6|Sky; 1|Fog; $2-5$|Rain; $6$|Hail")) == ["1d6: 1 Fog, 2..5 Rain, 6 Hail"]
    assert dice(f"Roll d4.\n\n{table('|Ware; $1|Pin; $2-3|Cup; $4|Saw')}") == []


@pytest.mark.parametrize(
    ("lead", "found"),
    [
        ("Roll 2D on arrival.", ["2d6"]),
        ("Guards answer to 2D + rank, by this table:", ["2d6+rank"]),
        ("Roll up a 2D map.", []),
    ],
)
def test_dice_with_no_sides_in_a_sentence(lead, found):
    assert dice(f"{lead}\n\n- 5 or less: Bar\n- 6-9: Shrug\n- 10+: Bow") == found


@pytest.mark.parametrize(
    "text",
    [
        "At dawn, roll d6: 1-2 fog, 3-5 rain, 6 hail",
        "- Pack up\n- Sky (roll d6): **1-2** fog; **3-5** rain; **6** hail",
        "## Sky (d6)\n\n1-2: fog | 3-5: rain | 6: hail",
    ],
)
def test_rows_within_a_sentence(text):
    assert summary(text) == ["1d6: 1..2 fog, 3..5 rain, 6 hail"]
    assert read(text).pages["a.md"].tables[0].element.tag != "li"


@pytest.mark.parametrize(
    "text",
    [
        "You start with 1d4 coins and: 1 rope, 2 torches, 3 candles, 4 nails.",
        "Roll d6: 1-2 fog, 3-6 rain. Then break camp.",
        "Roll d6: 1-2 fog, 5-6 rain.",
        "Roll d4 for coins, then do these steps: 1. Eat, 2. Drink, 3. Pay, 4. Sleep",
    ],
)
def test_other_numbers_within_a_sentence_stay_prose(text):
    assert (dice(text), faults(text)) == ([], [])


def test_rows_within_a_sentence_leave_a_table_its_id_and_its_links():
    reading = read(f"## Sky\n\nFor wind, roll d4: 1-3 calm, 4 gale.\n\n{table('d6|Sky; 1-3|Fog; 4-6|Rain')}")
    assert [found["id"] for found in reading.tables] == ["a#sky-roll", "a#sky"]
    assert reading.pages["a.md"].targets["sky"].table["id"] == "a#sky"


def test_a_dash_after_every_number_is_only_a_stop():
    assert summary("Roll d3:\n1- Fog\n2- Rain\n3- Hail") == ["1d3: 1 Fog, 2 Rain, 3 Hail"]


def test_roll_or_choose_serves_each_titled_list_below():
    assert dice(f"Roll or choose below.\n\n**Who**\n\n{SIX}\n**Why**\n\n{SIX}\nYou also carry:\n\n{SIX}") == ["1d6"] * 2


def test_levels_roll_alone_in_any_language():
    assert dice(table("W4|Stufe 1|Stufe 2; 1-2|Ratte|Wolf; 3-4|Kauz|Bär")) == ["1d4"] * 2


@pytest.mark.parametrize("bullet", ["", "- "])
def test_a_marker_silences_rows_within_a_sentence(bullet):
    text = f"<!-- roll: none -->\n{bullet}Roll d6: 1-2 fog, 3-6 rain."
    assert (dice(text), faults(text)) == ([], [])


def test_wrapped_rows_with_no_stop_are_told_by_their_count():
    text = "Roll d4:\n1 Fog that lasts\n10 hours\n2-3 Rain\n4 Hail,\nthen sun"
    assert summary(text) == ["1d4: 1 Fog that lasts 10 hours, 2..3 Rain, 4 Hail, then sun"]


def test_on_a_result_of_in_spanish():
    text = "Lanza 1d6:\n\n- Con un resultado de 3+, llueve\n- Con un resultado de 1 o 2, nieva"
    assert summary(text) == ["1d6: 3.. llueve, 1..2 nieva"]


@pytest.mark.parametrize(
    ("between", "rows", "found"),
    [
        ("In the hills:", "- 1-4: Fog\n- 5-6: Rain", ["1d6"]),
        ("By season:", "- Spring: 1-4 fog, 5-6 rain\n- Winter: 1 fog, 2-6 snow", ["1d6"] * 2),
        ("Look up your rank:", "- 1-4: Page\n- 5-6: Squire", []),
        ("In the hills:", "- 1-2: Fog\n- 3-5: Rain", []),
    ],
)
def test_ranges_that_share_out_a_die_may_stand_further_from_it(between, rows, found):
    assert dice(f"Each dawn, roll 1d6.\n\n{between}\n\n{rows}") == found


def test_a_modified_total_is_a_roll():
    assert dice(f"Roll 2d6, less the toll.\n\n{table('Modified total|Crew; 5 or less|0; 6-9|1; 10+|2')}") == ["2d6"]


def test_ranges_under_a_bare_heading_take_the_dice_above_it():
    assert (
        dice("## Sky\n\nRoll d6.\n\n### Cloud\n\n- 1-4: Fog\n- 5-6: Rain\n\n### Wind\n\n- 1: Gale\n- 2-6: Calm")
        == ["1d6"] * 2
    )


def test_a_result_of_leads_a_row():
    assert dice("Roll d6:\n\n- A result of 4+ brings rain\n- A roll of 1-3 brings fog") == ["1d6"]
