"""Other ways in which authors write the same rule."""

import pytest

from tests.procedures.books import BOOKS, by_hand, faults, fields, game, read, steps, values
from tests.site.reading.pages import table

MONSTERS = "\n## Monsters\n\n" + table("d2|Who; 1|An ogre; 2|A sentry")


@pytest.mark.parametrize(
    "keys",
    [
        ("On a 10+:", "On a 7-9:", "On a 6 or less:"),
        ("On a 10+,", "On a 7–9,", "On a miss,"),
        ("10+ –", "7-9 –", "2-6 –"),
        ("**10+**", "**7-9**", "**6-**"),
        ("10+：", "7-9：", "6-："),
        ("Strong hit (10+):", "Weak hit (7-9):", "Otherwise:"),
    ],
)
@pytest.mark.parametrize(("faces", "gold"), [([6, 6], 100), ([4, 4], 10), ([1, 1], 1)])
def test_only_the_outcome_that_came_up_is_played(keys, faces, gold):
    bullets = "".join(f"\n    - {key} Take `Gold += {n}`" for key, n in zip(keys, (100, 10, 1), strict=True))
    assert values(game(steps(f"Roll 2d6.{bullets}")).play("a#go", faces), "Gold") == gold


def test_bullets_that_open_with_quantities_are_no_outcomes():
    played = game(steps("Roll 1d2.\n    - 1 torch `Gold += 1`\n    - 2 ropes `Gold += 2`")).play("a#go", [1])
    assert values(played, "Gold") == 3


@pytest.mark.parametrize(
    "items",
    [
        ["Roll 1d6. On a 1, [a monster](#monsters) comes. `Alarm += 1` Time passes: `Turn += 1`."],
        ["Roll 1d6: on a 1 or 2 `Alarm += 1` and [a monster](#monsters) comes.", "`Turn += 1`"],
        ["Roll 1d6.", "On a 1-2, [a monster](#monsters) comes: `Alarm += 1`.", "On a 1-6: `Turn += 1`"],
    ],
)
def test_a_sentence_that_opens_with_on_a_waits_for_its_total(items):
    assert values(game(steps(*items) + MONSTERS).play("a#go", [6]), "Alarm", "Turn") == (0, 1)
    played = game(steps(*items) + MONSTERS).play("a#go", [1], [1])
    assert values(played, "Alarm", "Turn") == (1, 1)
    assert "An ogre" in played.said


def test_a_plain_list_brings_no_monster_on_a_6_and_still_waits():
    text = steps("Roll 1d6.", "On a 1, [a monster](#monsters) comes.") + MONSTERS
    assert "ogre" not in game(text).play("a#go", [6], "Next step", "Finish").said
    assert "ogre" in game(text).play("a#go", [1], "Next step", [1], "Finish").said


@pytest.mark.parametrize(("face", "alarm"), [(1, 1), (6, 0)])
def test_on_a_works_in_a_row(face, alarm):
    text = steps("`Turn += 1` [Trap](#traps)") + "## Traps\n\n" + table("d2|T; 1|Roll 1d6. On a 1, `Alarm += 1`; 2|No")
    assert values(game(text).play("a#go", [1], [face]), "Alarm") == alarm


def test_a_blank_name_in_a_rows_dice_is_asked_for_only_if_that_row_comes_up():
    text = steps("`Turn += 1` [Trap](#traps)") + "## Traps\n\n" + table("d2|T; 1|Lose 1d6+STR blood; 2|Nothing")
    assert game(text).play("a#go", [1], 10, [4]).journal[-1]["lines"][-1]["result"]["total"] == 14
    assert values(game(text).play("a#go", [2]), "STR") is None


def test_a_question_in_quotes_is_a_condition():
    text = steps('`if Lost or "Do you run and hide?"` `Turn += 1`', "`else` `Gold += 1`")
    assert values(game(text).play("a#go", "Yes"), "Turn", "Gold") == (1, 0)
    assert values(game(text).play("a#go", "No"), "Turn", "Gold") == (0, 1)
    assert values(by_hand(game(text), "Lost", True).play("a#go"), "Turn") == 1


def test_a_question_in_an_option_waits_until_that_is_chosen():
    played = game(steps('`choose`\n    - `if "Sure?"` Go `Turn += 1`\n    - Stay')).play("a#go", "Go", "Yes")
    assert values(played, "Turn") == 1


def test_entries_may_be_several_counted_by_dice_or_picked():
    text = steps(
        '`Gear += Rope, Axe` `Gear += 1d4 torches` `Gear += Sword (d8)` `Gear += "Nails, iron"`', "`Gear -= ?`"
    )
    assert values(game(text).play("a#go", [3], "Axe"), "Gear") == ["Rope", "3 torches", "Sword (d8)", "Nails, iron"]


def test_a_value_is_multiplied_or_divided():
    assert values(game(steps("`Gold = 5` `Gold *= 1+2` `Gold /= 2`")).play("a#go"), "Gold") == 7


def test_a_range_may_end_at_another_value():
    sheet = fields("HP|Max HP|0-Max HP", "Max HP||1+", marker="sheet")
    played = game(steps("`HP -= 2`", "`HP += 10`"), sheet).play("a#go", 6)
    assert values(played, "HP") == 6
    assert "4 → 6 (it goes no higher)" in played.said
    assert values(by_hand(played, "Max HP", 4), "HP") == 4
    assert values(by_hand(played, "Max HP", 8), "HP") == 4
    assert 'did you mean "Max HP"' in faults("", sheet.replace("0-Max HP", "0-Max PH"))[0]
    assert "from itself" in faults("", fields("HP|1|0-HP"))[0]


def test_other_spellings_of_a_clock_and_a_chance():
    played = game(steps("`if 2-in-6` `Doom += 9`"), BOOKS + fields("Doom|0|Clock (4)")).play("a#go", [2])
    assert values(played, "Doom") == 4


@pytest.mark.parametrize(("slip", "remedy"), [("Torch -1", "Torch -= 1"), ("Turn++", "Turn += 1"), ("Gold =+ 1", "+=")])
def test_a_slip_that_would_keep_no_books_is_reported(slip, remedy):
    assert remedy in str(read(steps(f"`{slip}`"))[0].faults[0])


def test_a_quantity_after_on_a_is_no_outcome():
    played = game(steps("Roll 1d6. You leave on a 3 day trip: `Turn += 3`.")).play("a#go", [6])
    assert values(played, "Turn") == 3


@pytest.mark.parametrize("lead", ["Roll 1d2:", "What do you find?"])
def test_a_table_under_a_step_is_rolled_once(lead):
    text = steps(f"`Turn += 1` {lead}\n\n    |d2|Find|\n    |-|-|\n    |1|Coins `Gold += 1`|\n    |2|Dust|\n")
    assert values(game(text).play("a#go", [1]), "Gold") == 1


@pytest.mark.parametrize(
    ("items", "name"),
    [
        (["`Alarm += 3`", "`Gold += STR`"], "Alarm"),
        (["`Alarm += 3`", "Roll 1d6."], "Alarm"),
        (["`for each` `Gold += 3`", "`Name = ?`"], "Gold"),
    ],
)
def test_others_see_a_change_while_a_later_step_waits(items, name):
    played = game(steps(*items)).join("Bo").start("a#go")
    assert played.prompt
    assert values(played.switch("Character 1"), name) == 3
