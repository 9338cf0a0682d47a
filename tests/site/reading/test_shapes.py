"""Every shape of table, and the look-alikes that must not roll."""

from pathlib import Path

import pytest

from tests.site.reading.pages import SIX, counted, dice, faults, read, roll, rollers, summary, table

SMELLS = ["1d6: 1..4 Rope, 5..6 Jam"]
ROWS = "1-4|Rope; 5-6|Jam"


@pytest.mark.parametrize(
    "text",
    [
        *(table(f"{die}|Smell; {ROWS}") for die in ("d6", "**1D6**", "W6", "k6", "dice: 1d6", "Roll (d6)", "Roll")),
        table(f" | ; **d6**|**Smell**; {ROWS}"),
        "## Docks (d6)\n\n### Smells\n\n" + table(f" | ; {ROWS}"),
        "Roll 1d6 at dusk. It costs 2d10 coins.\n\n" + table(f" | ; {ROWS}"),
        "Rzuć k6.\n\n" + table(f"Wynik|Zapach; {ROWS}"),
        "Tira 1d6:\n\n" + table(f"Viento|Olor; {ROWS}"),
        "Roll on the table below.\n\n" + table(f"#|Smell; {ROWS}"),
        "At dusk, roll for Smells.\n\n## Smells\n\nThey linger.\n\n" + table(f" | ; {ROWS}"),
        "Roll d6.\n\n" + table(ROWS),
        table(f"#|Smell (d6); {ROWS}"),
        "Roll d6.\n\n" + table(f"Smells| ; {ROWS}"),
        "Roll d6 on this:\n\n### Smells\n\n- 1-4 Rope\n- 5-6 Jam",
        "Roll d6.\n\n" + table(" | ; 1-4|5-6; Rope|Jam"),
        "Roll d6.\n\n" + table("1-4|5-6; Rope|Jam"),
        table("d6|1-4|5-6; Smell|Rope|Jam"),
        table("Smell|d6; Rope|1-4; Jam|5-6"),
        table("d6|Smell; 1–4|Rope; 05‒06|Jam;  | "),
        table("d6|Smell; 1 to 4|Rope; 5, 6|Jam"),
        table("d6|Smell; 1-4|Rope") + table("d6|Smell; 5-6|Jam"),
        table("d6|Smell; 1-4|Rope; d6|Smell; 5-6|Jam"),
        "<table><tr><td>1d6</td><td>Smell</td><tr><td>1–4</td><td>Rope</td><tr><td>5–6</td><td>Jam</td></table>",
        "<table><tr><th colspan=2>Docks<tr><th>d6<th>Smell<tr><td>1–4<td>Rope<tr><td>5–6<td>Jam</table>",
        "**Roll d6 for smells.**\n\n- **1–4** Rope\n- **5–6** Jam",
        *(table(f"{die}|Smell; {ROWS}") for die in ("T6", "Д6", "d 6", "1D", "🎲")),
        table("d6|Smell; [1--4]|Rope; 5 & 6|Jam"),
        "## Docks\n\nThey reek.\n\n" + table(f"#|Smell; {ROWS}"),
        "Throw a six-sided die.\n\n" + table(f"Face|Smell; {ROWS}"),
        "At dusk, roll a d6 for the wind.\n\n" + table(f"Wind|Smell; {ROWS}"),
        "Roll d6.\n\n" + table("Smell|Range; Rope|1-4; Jam|5-6"),
        "With a guide, roll 2d6 and keep the higher.\n\n" + table(f"d6|Smell; {ROWS}"),
        "For luck, roll 3d6 and keep the highest. Then roll for a smell.\n\n" + table(f"d6|Smell; {ROWS}"),
        "Würfel 1W6:\n\n- 1-4: Rope\n- 5-6: Jam",
        "!!! note\n    <!-- roll: d6 -->\n    Level|Smell\n    -|-\n    1-4|Rope\n    5-6|Jam",
    ],
)
def test_one_table_in_many_shapes(text):
    assert summary(text) == SMELLS
    assert faults(text) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (table("d4|Gem|d4|Gem; 1|Amber|3|Jet; 2|Coral|4|Pearl"), ["1d4: 1 Amber, 2 Coral, 3 Jet, 4 Pearl"]),
        (table("d3|Gem| | ; 1|Amber|3|Jet; 2|Coral| | "), ["1d3: 1 Amber, 2 Coral, 3 Jet"]),
        (
            table("d%|Blade|d%|Hilt; 01-70|Iron|01-20|Horn; 71-00|Glass|21-00|Ash"),
            ["1d100 Blade: 1..70 Iron, 71..100 Glass", "1d100 Hilt: 1..20 Horn, 21..100 Ash"],
        ),
        (
            table("Coast|Inland|Bird; 1–70|—|Gull; 71–100|1–100|Crow"),
            ["1d100 Coast: 1..70 Gull, 71..100 Crow", "1d100 Inland: 1..100 Crow"],
        ),
        (
            table("Place|Gull|Crow; Coast|01-70|71-00; Inland|-|01-00"),
            ["1d100 Coast: 1..70 Gull, 71..100 Crow", "1d100 Inland: 1..100 Crow"],
        ),
        (
            table("d4|d6|Bird; 1-2|1|Gull; —|2-3|Tern") + table("d4|d6|Bird; 3-4|4-6|Crow"),
            ["1d4 d4: 1..2 Gull, 3..4 Crow", "1d6 d6: 1 Gull, 2..3 Tern, 4..6 Crow"],
        ),
        (table("d2|Mood|Trade; 1|Sour|Cooper; 2|Glad|Dyer"), ["1d2: 1 Sour · Cooper, 2 Glad · Dyer"]),
        (
            "Roll once for each column.\n\n" + table("d2|Mood|Trade; 1|Sour|Cooper; 2|Glad|Dyer"),
            ["1d2 Mood: 1 Sour, 2 Glad", "1d2 Trade: 1 Cooper, 2 Dyer"],
        ),
        (
            table("d2|Summer|Winter; 1|Hot|Cold; 2|Dry|Wet"),
            ["1d2 Summer: 1 Hot, 2 Dry", "1d2 Winter: 1 Cold, 2 Wet"],
        ),
        (
            "<!-- roll: across -->\n" + table("d2|Summer|Winter; 1|Hot|Cold; 2|Dry|Wet"),
            ["1d2: 1 Hot · Cold, 2 Dry · Wet"],
        ),
        (
            "Roll d2.\n\n" + table("Verb|Thing; 1. Steal|1. A key; 2. Return|2. A debt"),
            ["1d2 Verb: 1 Steal, 2 Return", "1d2 Thing: 1 A key, 2 A debt"],
        ),
        (
            table("d2|Habit; 1|Hums; 2|Spits; **d4**|**Creed**; 1-3|Thrift; 4|Luck"),
            ["1d2 Habit: 1 Hums, 2 Spits", "1d4 Creed: 1..3 Thrift, 4 Luck"],
        ),
        (
            table("d2|Beast; **Coast**| ; 1|Gull; 2|Seal; **Hills**| ; 1|Goat; 2|Kite"),
            ["1d2 Coast: 1 Gull, 2 Seal", "1d2 Hills: 1 Goat, 2 Kite"],
        ),
        (table("d2|0-3|4+; 1|Tin|Gold; 2|Bone|Jade"), ["1d2 0-3: 1 Tin, 2 Bone", "1d2 4+: 1 Gold, 2 Jade"]),
        (table("d2|Part 1|Part 2; 1|Red|Ox; 2|Old|Elm"), ["1d2 Part 1: 1 Red, 2 Old", "1d2 Part 2: 1 Ox, 2 Elm"]),
        (table("d2|Sight; 1|A ship;  |on fire; 2|Fog"), ["1d2: 1 A ship on fire, 2 Fog"]),
        (table("d2|Gold|Purse; 1|10|Silk; 2|20|Wool"), ["1d2: 1 10 · Silk, 2 20 · Wool"]),
        (table("d2|Number|Beast; 1|1|Boar; 2|2|Hare"), ["1d2: 1 1 · Boar, 2 2 · Hare"]),
        ("Roll 2d6 and keep the lower.\n\n" + table(f"d6|Smell; {ROWS}"), ["2d6kl1: 1..4 Rope, 5..6 Jam"]),
        ("If wary, roll 2d6 and keep the lower.\n\n" + table(f"d6|Smell; {ROWS}"), SMELLS),
        (
            "Roll 2d6 and add your Nerve:\n\n" + table("Adjusted roll|Who; 2 or less|Nobody; 3-11|Maid; 12+|Duke"),
            ["2d6: ..2 Nobody, 3..11 Maid, 12.. Duke"],
        ),
        ("Roll 2d6+Wits.\n\n- **10+** Yes\n- **7-9** But\n- **6-** No", ["2d6+Wits: 10.. Yes, 7..9 But, ..6 No"]),
        ("Roll two d6 and drop the lower.\n\n" + table(f"d6|Smell; {ROWS}"), ["2d6dl1: 1..4 Rope, 5..6 Jam"]),
        (
            table("Day (d4)|Night (d4)|Guest; 1-3|1|Monk; 4|2-4|Wolf"),
            ["1d4 Day (d4): 1..3 Monk, 4 Wolf", "1d4 Night (d4): 1 Monk, 2..4 Wolf"],
        ),
        (
            table("d4|d6|d8|Mood; 1|1-2|1-3|Sour; 2-4|3-6|4-8|Glad"),
            ["1d4 d4: 1 Sour, 2..4 Glad", "1d6 d6: 1..2 Sour, 3..6 Glad", "1d8 d8: 1..3 Sour, 4..8 Glad"],
        ),
        (
            "Roll 2d6.\n\n" + table("May|June|Sky; 5 or less|3 or less|Wet; 6+|4+|Dry"),
            ["2d6 May: ..5 Wet, 6.. Dry", "2d6 June: ..3 Wet, 4.. Dry"],
        ),
        (
            table("d2|d4|Site; 1|-|Farm; 2|1|Cave;  |2|Well;  |3-4|Ford"),
            ["1d2*10+1d4: 11..14 Farm, 21 Cave, 22 Well, 23..24 Ford"],
        ),
        (
            table("d2|Kind|d2|Site; 1|Wet|1|Fen;  | |2|Ford; 2|Dry|1|Tor;  | |2|Dune"),
            ["1d2*10+1d2: 11 Wet · Fen, 12 Wet · Ford, 21 Dry · Tor, 22 Dry · Dune"],
        ),
        (
            "Roll on it.\n\n" + table("1|2; 1. a|1. c; 2. b|2. d; 3|4; 1. e|1. g; 2. f|2. h"),
            ["1d4*10+1d2: 11 a, 12 b, 21 c, 22 d, 31 e, 32 f, 41 g, 42 h"],
        ),
        ("Roll d4.\n\n" + table(" | ; **1** a|**3** c; **2** b|**4** d"), ["1d4: 1 a, 2 b, 3 c, 4 d"]),
        ("Roll d4.\n\n" + table("1. a|3. c; 2. b|4. d"), ["1d4: 1 a, 2 b, 3 c, 4 d"]),
        ("Roll d4.\n\n**1-2** a\n\n**3** b\n\n**4** c\n\nThen rest.", ["1d4: 1..2 a, 3 b, 4 c"]),
        (
            table("d6|Coat|d6|Trim; 1|Wool|1-4|Fur; 2-6|Silk|5-6|Lace"),
            ["1d6 Coat: 1 Wool, 2..6 Silk", "1d6 Trim: 1..4 Fur, 5..6 Lace"],
        ),
        (table("d10|Fish; 1-8|Eel; 9-0|Pike"), ["1d10: 1..8 Eel, 9..10 Pike"]),
        (table("d10|Fish; 1-9|Eel; 0|Pike"), ["1d10: 1..9 Eel, 10 Pike"]),
        (table("d%|Fish; 00-49|Eel; 50-99|Pike"), ["1d100: 1..49 Eel, 100 Eel, 50..99 Pike"]),
        (table("d6|Fish; 1,3,5|Eel; 2,4,6|Pike"), ["1d6: 1 Eel, 3 Eel, 5 Eel, 2 Pike, 4 Pike, 6 Pike"]),
        ("Roll a d3 for the ray.\n\n- Red\n- Blue\n- Green", ["1d3: 1 Red, 2 Blue, 3 Green"]),
        ("<!-- roll: 2d2 -->\n\n- Red\n- Blue\n- Green", ["2d2: 2 Red, 3 Blue, 4 Green"]),
        ("Roll 2d2:\n\n2. Red\n3. Blue\n4. Green", ["2d2: 2 Red, 3 Blue, 4 Green"]),
        (
            "Roll d4.\n\n<div>\n<div>1 Bram</div>\n<div>2 Cos</div>\n<div>3 Dee</div>\n<div>4 Eve</div>\n</div>",
            ["1d4: 1 Bram, 2 Cos, 3 Dee, 4 Eve"],
        ),
        (
            "# Trades\n\nRoll d4.\n\n## 1. Ale\n\n- Mug\n\n## 2. Bees\n\n## 3. Clay\n\n## 4. Dye",
            ["1d4: 1 Ale, 2 Bees, 3 Clay, 4 Dye"],
        ),
    ],
)
def test_layouts(text, expected):
    assert summary(text) == expected
    assert faults(text) == []


PAIRS = [(tens, units) for tens in range(1, 7) for units in range(1, 7)]


@pytest.mark.parametrize(
    "text",
    [
        table("; ".join(["d66|Keepsake", *(f"{a}{b}|k{a}{b}" for a, b in PAIRS)])),
        table("; ".join(["d66|Keepsake", *(f"{a}-{b}|k{a}{b}" for a, b in PAIRS)])),
        table("; ".join(["2d6|Keepsake", *(f"{a}{b}|k{a}{b}" for a, b in PAIRS)])),
        table("; ".join(["Luck|Coin|Past", *(f"{a}|{b}|k{a}{b}" for a, b in PAIRS)])),
        table("; ".join(["d6|d6|Past", *(f"{a if b == 1 else ' '}|{b}|k{a}{b}" for a, b in PAIRS)])),
        table(
            "; ".join([" |1|2|3|4|5|6", *(f"{a}|" + "|".join(f"k{a}{b}" for b in range(1, 7)) for a in range(1, 7))])
        ),
        table("; ".join(["d6, d6|Keepsake", *(f"{a}{b}|k{a}{b}" for a, b in PAIRS)])),
        "# Trades\n\n" + "".join(f"## {a}{b} k{a}{b}\n\n" for a, b in PAIRS),
        "# Trades\n\nRoll 2d6 as tens and units.\n\n" + "".join(f"## {a}{b}. k{a}{b}\n\n" for a, b in PAIRS),
    ],
)
def test_two_dice_as_digits(text):
    assert summary(text) == ["d66: " + ", ".join(f"{a}{b} k{a}{b}" for a, b in PAIRS)]
    assert faults(text) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Behind the curtain (roll 1d6):\n\n" + SIX, ["1d6"]),
        ("## 1W6 Pakete\n\n" + SIX, ["1d6"]),
        ("If it opens, then roll 1d6:\n\n" + SIX, ["1d6"]),
        ("Roll d6 at each camp.\n\nNothing happens twice.\n\n" + SIX, ["1d6"]),
        (f"# Folk\n\nRoll d6 on each list.\n\n## Hat\n\n{SIX}\n## Coat\n\n{SIX}", ["1d6", "1d6"]),
        ("# Random meetings\n\n## Fen\n\nIt is wet.\n\n" + counted("#|Beast", 8), ["1d8"]),
        (table("d44|Find; 11-14|a; 21-24|b; 31-34|c; 41-44|d"), ["1d4*10+1d4"]),
        (counted("Roll|Door", 3), ["1d3"]),
        ("Use a d6 to name the inn.\n\n" + SIX, ["1d6"]),
        ("Roll d6 for a foe's mood.\n\n## Ogre\n\nIt is big.\n\n### Mood\n\n" + SIX, ["1d6"]),
        (counted("Roll|Way", 10, first=0), ["1d10"]),
        ("Roll or choose:\n\n" + SIX, ["1d6"]),
        ("- Roll d6:\n" + "".join(f"    {line}\n" for line in SIX.splitlines()), ["1d6"]),
        (counted("d6/d12|Mishap", 12), ["1d6", "1d12"]),
        (counted("d6+|Mishap", 11, first=2), ["1d6"]),
        ("Roll 2d6.\n\n" + counted("d6+|Mishap", 11, first=2), ["2d6"]),
        ("## Beasts (d12)\n\nThey come in packs of 2d6.\n\n" + counted(" | ", 12), ["1d12"]),
        (table("Adjusted roll|Mood; 2 or less|Cross; 3-11|Calm; 12 or more|Glad"), ["2d6"]),
        (table("1W8|Wetter; 1.|Nebel; 2.-8.|Regen"), ["1d8"]),
        (counted("d10|Fish", 10, first=0), ["1d10"]),
        (counted("Roll|Mishap", 11, first=2), ["2d6"]),
        (counted("d12 + d8|Beast", 19, first=2), ["1d12+1d8"]),
        ("Roll on it.\n\n" + table(" |1-2|3-4; 1-3|mend|hoard; 4-6|sing|bribe"), ["1d6*10+1d4"]),
    ],
)
def test_dice(text, expected):
    assert dice(text) == expected
    assert faults(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "Roll d20 to hit.\n\n" + counted("Level|Title", 20),
        "Roll 3d6 in order.\n\n" + table("Score|Meaning; 3-8|Weak; 9-12|Fair; 13-18|Strong"),
        "Roll 3d6 in order.\n\n" + table("Might|Bonus; 3-8|-1; 9-12|0; 13-18|+1"),
        counted("Lever|Effect", 10),
        "# The d6 game\n\n## Days\n\n" + SIX,
        table("Fame|Title; 1-50|Nobody; 51-100|Hero"),
        table("Die|Weapon; 1d4|Knife; 1d6|Club; 1d8|Sword"),
        table("AC|9|8|7; 1d20|10|11|12"),
        table("1d20|AC; 10|9; 11|8; 12|7"),
        table("Level|1|2|3|4; 1|1|0|0|0; 2|2|0|0|0; 3|2|1|0|0; 4|2|2|0|0"),
        "Roll for gold.\n\n" + table(" | | | ; Axe (d6 damage)|1|Bow|3; Club|2|Dart|4"),
        "Roll for gold.\n\n" + table("Kit; Axe (d6); Rope; Lamp; Oil; Sack; Pole"),
        "Each side rolls d6. Then follow these steps:\n\n" + SIX,
        "The days of the week:\n\n" + SIX,
        "Everyone who stands near the fire when it flares takes 1d6 damage:\n\n" + SIX,
        "<!-- roll: none -->\n" + table(f"d6|Smell; {ROWS}"),
        "Roll 1d10 for the hours of air.\n\n" + counted("Lever|Effect", 10),
        "Roll 3d6 for each ability.\n\n" + table("Total|Meaning; 3-8|Weak; 9-12|Fair; 13-18|Strong"),
        "You start with 1d6 coins and:\n\n" + SIX,
        "Roll 1d6 for coins. You also start with:\n\n" + SIX,
        "Hit die: d6\n\n" + SIX,
        "Armour: 7\nAttack: kick (1d3)\nMorale: 8\nHoard: none\n\n- Is stubborn\n- Carries loads\n- Bites",
        "Each side rolls 1d6 for initiative.\n\n" + SIX,
        "# Crypt\n\nEach turn, roll 1d6 for a stray ghoul.\n\n" + "".join(f"## {line}\n" for line in SIX.splitlines()),
        table("2d2|Chance; 2|25%; 3|50%; 4|25%"),
        table("d6|Left|d6|Right; 1| |4| ; 2| |5| ; 3| |6| "),
        "Roll d100.\n\n" + table("Range|Made by; 3-18|a; 1-100|b; 2-12|c; 1-6|d"),
        "Roll d20.\n\n" + table("Thief level|Monk level|Bonus; 1-8|1-5|+1; 9-20|6-20|+2"),
        table("Court|Pay; King|9; Queen|8; Jack|2"),
    ],
)
def test_look_alikes(text):
    assert dice(text) == []
    assert faults(text) == []


def test_a_table_that_is_not_rolled_has_a_random_row():
    [found] = read(table("Item|Cost; **Axe**, sharp|3; Bow|5")).tables
    assert found["names"] == ["Axe", "Bow"]
    assert [(roller["dice"], roller["random_row"]) for roller in found["rollers"]] == [("1d2", True)]


def test_cards():
    rows = "Spades|A–10|Wolves; Spades|J, Q, K|**Ogre**; Red|Any|Calm; Clubs|2-A|Rain"
    [roller] = rollers(reading := read(table(f"Suit|Card|Event; {rows}")))
    assert (roller["dice"], reading.faults) == ("card", [])
    assert [len(row["cards"]) for row in roller["rows"]] == [10, 3, 26, 13]
    assert (roller["rows"][1]["cards"], roller["rows"][1]["name"]) == (["JS", "QS", "KS"], "Ogre")


def test_cards_by_rank_down_and_suit_across():
    [roller] = rollers(read(table("Card|♠ ♣|♥|♦; A-10|a|b|c; Face cards|d|e|f")))
    assert (roller["rows"][4]["text"], roller["rows"][4]["cards"]) == ("e", ["JH", "QH", "KH"])


def test_ids_are_unique_and_follow_the_heading():
    one = table(f"d6|Smell; {ROWS}")
    text = f"{one}## Docks\n\n{one}{one}## Docks 2\n\n" + table("d2|Summer|Winter; 1|a|b; 2|c|d")
    names = [roller["id"] for roller in rollers(read(text))]
    assert names == ["a#smell", "a#docks", "a#docks-3", "a#docks-2", "a#docks-2/winter"]


def test_only_the_rolled_cells_of_a_folded_table_light():
    [found] = read(table("d4|Gem|d4|Gem; 1|Amber|3|Jet; 2|Coral|4|Pearl")).pages["a.md"].tables
    assert [cell.text for cell in found.lit[0][2]] == ["3", "Jet"]


def test_the_manual_s_examples_roll():
    reading = read((Path(__file__).parents[3] / "docs/manual/tables.md").read_text("utf-8"))
    assert {roller["id"].removeprefix("a#"): roller["dice"] for roller in rollers(reading)} == {
        "the-bell": "2d6",
        "gems": "1d4",
        "footwear": "1d20",
        "strangers": "1d3",
        "strangers/trade": "1d3",
        "birds": "1d100",
        "birds/inland": "1d100",
        "errands": "d66",
        "the-curtain": "1d4",
        "plain-lines": "1d4",
        "within-a-sentence-roll": "1d6",
        "a-move-outcome": "2d6+Might",
        "a-pool": "(dice)d6kh1",
        "pockets": "1d100",
        "the-road": "card",
    }
    assert (reading.faults, roll(reading, [3, 2, 1], name="a#the-curtain")["text"]) == ([], "A Giddy Cooper")
