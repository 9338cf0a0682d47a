"""Lines and paragraphs with no number and no bullet, under a die that has a side for each."""

import pytest

from tests.site.reading.pages import SIX, dice, faults, offers, read, rollers, summary

SKY = ["Fog", "Rain", "Hail", "2d4 crows", "Sleet", "Sun"]
LINES = "\n".join(SKY)
ROLLED = "1d6: 1 Fog, 2 Rain, 3 Hail, 4 2d4 crows, 5 Sleet, 6 Sun"


@pytest.mark.parametrize(
    "text",
    [
        f"# Sky (d6)\n\n{LINES}",
        f"Roll d6:\n\n{LINES}",
        f"Roll d6:\n{LINES}",
        "- Look up.\n- Sky (roll d6):\n  " + "\n  ".join(SKY),
        f"When the party reaches the open moor, roll a d6 on the list below.\n\n{LINES}",
        f"The moor is wide.\n**Sky (d6):**\n{LINES}",
        "# d6 skies\n\n" + "<br>".join(SKY),
        "# d6 skies\n\n" + "  \n".join(SKY),
    ],
)
def test_a_line_for_each_side(text):
    assert summary(text) == [ROLLED]


def test_several_lists_in_one_paragraph():
    text = f"Sky (roll d6):\n{LINES}\n**On foot**\nPath (roll d4):\nMud\nSand\nMoss\nIce"
    assert summary(text) == [ROLLED, "1d4: 1 Mud, 2 Sand, 3 Moss, 4 Ice"]
    assert read(text).pages["a.md"].root.text_content().split() == text.replace("*", "").split()


def test_lines_take_the_totals_of_two_dice_in_order():
    [roller] = rollers(read("Roll 2d6:\n" + "\n".join("ABCDEFGHIJK")))
    assert [(row["min"], row["text"]) for row in roller["rows"][::10]] == [(2, "A"), (12, "K")]


def test_a_paragraph_for_each_side_is_offered():
    assert offers("# Sky (d6)\n\n" + "\n\n".join(SKY) + "\n\n# Sea") == ["1d6"]


@pytest.mark.parametrize(
    "text",
    [
        f"# Sky\n\n{LINES}",
        f"# Sky (d8)\n\n{LINES}",
        f"# Sky (d4)\n\n{LINES}",
        f"Whoever drops the lantern must roll a d6 and lose that much oil.\n\n{LINES}",
        "Roll d4:\n\nFor example:\nFog\nRain\nHail",
        f"You start with d6 coins.\n\n{LINES}",
        "# Sky (d4)\n\n" + "\n\n".join(SKY),
        "# Bandits (d4)\n\nHP: 4\nArmour: 1\nMorale: 7\nThey want boots.",
        "# The usage die (d4)\n\n" + "\n".join(["whenever a torch has burned for a turn, its bearer throws the"] * 4),
    ],
)
def test_other_lines_stay_prose(text):
    assert not read(text).tables


def test_bare_lines_take_no_id_from_a_list_below():
    below = f"Does it snow? Roll, or pick:\n\n{SIX}"
    [alone] = read(f"# Sky\n\n{below}").tables
    both = read(f"# Sky\n\nRoll d6:\n{LINES}\n\n{below}").tables
    assert [table["id"] for table in both] == ["a#sky-2", alone["id"]]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(
    ("title", "comment", "sure", "faulty"), [("(d6)", "none", [], 0), ("", "d6", ["1d6"], 0), ("", "d8", [], 1)]
)
def test_a_comment_settles_them(gap, title, comment, sure, faulty):
    text = f"# Sky {title}\n\n<!-- roll: {comment} -->\n{gap.join(SKY)}"
    assert (dice(text), offers(text), len(faults(text))) == (sure, [], faulty)


def test_a_miscounted_list_does_not_hide_the_one_above():
    assert summary(f"Sky (roll d6):\n{LINES}\nPath (roll d4):\nMud\nSand\nMoss") == [ROLLED]


def test_a_long_rule_that_names_a_die_is_no_title():
    rule = "Whenever the lantern is dropped, kicked or left out in the rain, its bearer must roll a d6."
    assert not read(f"{rule}\n{LINES}").tables
