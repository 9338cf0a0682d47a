"""Rows for which no dice are named, each beside a look-alike that is at most offered."""

import pytest

from site_hooks.reading import link_pages, read_page
from tests.site.reading.pages import MARKDOWN, SIX, counted, dice, offers, read, rollers, table

PROSE = "This is what you find when you are on the road.\n\n"
UNKNOWN = "Tämä löytyy tien varrelta.\n\n"


def items(count):
    return "".join(f"{n}. a thing that takes rather many words to tell\n" for n in range(1, count + 1)) + "\n"


def keyed(keys):
    return "".join(f"- {key}: thing\n" for key in keys.split())


def titled(*lengths):
    return "".join(f"## Inn {at}\n\n{items(length)}" for at, length in enumerate(lengths))


@pytest.mark.parametrize(
    ("text", "expected", "look_alike"),
    [
        (PROSE + counted(" |Find", 6), ["1d6"], "It goes by the damage.\n\n" + counted(" |Find", 6)),
        (PROSE + counted("#|Find", 12), ["1d12"], UNKNOWN + counted("#|Find", 12)),
        (table("Mood|Cook; 2|a; 3-6|b; 7-11|c; 12|d"), ["2d6"], table("Level|Cook; 2|a; 3-6|b; 7-11|c; 12|d")),
        (table("Result|Cook; 2 or less|a; 3-11|b; 12+|c"), ["2d6"], table("Result|Bonus; 2-|-1; 3-11|0; 12+|+1")),
        (PROSE + keyed("10+ 7-9 6-"), ["2d6"], "Roll a d20 for this.\n\n" + keyed("2-6 7-9 10-12")),
        (PROSE + keyed("1-2 3-5 6"), ["1d6"], "This goes by your level:\n\n" + keyed("1-2 3-5 6")),
        (PROSE + keyed("1-3 4-5 6"), ["1d6"], f"Read the highest die.\n\n## Brawl\n\n{PROSE}{keyed('1-3 4-5 6')}"),
        (PROSE + items(20), ["1d20"], "Follow these steps:\n\n" + items(20)),
        (titled(6, 6, 6), ["1d6"] * 3, titled(6, 6, 6, 3, 5)),
        (f"## Who sent you?\n\n{SIX}", ["1d6"], f"## What do you need?\n\n{items(6)}"),
        (f"## Omens\n\n{SIX}", ["1d6"], f"## Weekdays\n\n{SIX}"),
        (SIX.replace("thing 6", "Roll twice"), ["1d6"], SIX.replace("thing 6", "Roll over")),
        (SIX.replace("thing", "2d4 geese", 2), ["1d6"], SIX.replace("thing", "2d4 geese", 1)),
        (f"It does one of the following things at random.\n\n{items(6)}", ["1d6"], f"It does these.\n\n{items(6)}"),
        ((UNKNOWN + "**Mieli**\n\n" + keyed("1 2 3 4 5 6") + "\n") * 3, ["1d6"] * 3, UNKNOWN + keyed("1 2 3 4 5 6")),
        (table("Roll|A; 1-50|a; 51-97|b; 98-0|c"), ["1d100"], counted("Roll|A", 17).strip() + "\n|18 to|b|"),
        (table("Roll|A; 1-50|a; 51-99|b; 0|c"), ["1d100"], table("Level|A; 0|a; 1-50|b; 51-99|c")),
        (f"Roll the die, and tell them:\n\n{SIX}", ["1d6"], f"Take your time, and tell them:\n\n{SIX}"),
    ],
)
def test_hints_stand_in_for_the_dice(text, expected, look_alike):
    assert (dice(text), dice(look_alike)) == (expected, [])


@pytest.mark.parametrize(
    ("file", "sure"), [("Tables/Smells.md", True), ("posts/d6-smells.md", True), ("Rules/Smells.md", False)]
)
def test_a_page_s_name_and_folder_count(file, sure):
    assert bool(rollers(link_pages([read_page(MARKDOWN.reset().convert(SIX), file, "a/")]))) is sure


def test_a_list_that_is_sure_by_hints_takes_no_table_s_id():
    reading = read(f"## Omens\n\n{SIX}\nLater:\n\n{counted('d6|Sky', 6)}")
    assert [roller["id"] for roller in rollers(reading)] == ["a#omens-2", "a#omens"]


def test_open_ended_rows_are_offered_with_the_dice_that_the_page_rolls():
    rows = table("Roll|Blow; 5 or less|Miss; 6-9|Graze; 10-15|Cut; 16+|Maim")
    assert offers(f"## Tests\n\nYou roll 2d6 for all of them.\n\n## Blows\n\n{rows}") == ["2d6"]


def test_percentile_keys_outweigh_a_label():
    assert offers(table("Skill|Work; 01-30|Poor; 31-90|Fair; 91-00|Fine")) == ["1d100"]


@pytest.mark.parametrize("lead", ["4 HP, 9 STR, bite (d4)", "## 4 Res | 9 Str | Bite (d4)"])
def test_a_creature_s_dice_are_not_for_the_notes_below(lead):
    assert dice(f"{lead}\n\n- Shy\n- Hungry\n- Swims\n- Hates fire") == []
