"""Options, outcomes and `else` in one line, which is all the room that a table's cell has."""

import pytest

from tests.procedures.books import BOOKS, by_hand, fields, game, steps, values
from tests.site.reading.pages import table

LOOK = steps("`if not Lost` [Look](#finds).")


def row(text):
    return LOOK + "## Finds\n\n" + table("d2|Find; 1|ROW; 2|Nothing").replace("ROW", text)


def labels(playing):
    return [option["label"] for option in playing.prompt["options"]]


TOLL = "A toll. `choose` `if Gold >= 5` Pay: `Gold -= 5`; run for 1d4 turns: `Alarm += 1`; or wait. `Turn += 1`"
TOLL_AS_A_LIST = """## Finds

Roll 1d2:

1. A toll. `choose`
    - `if Gold >= 5` Pay: `Gold -= 5`
    - Run for 1d4 turns: `Alarm += 1`
    - Wait. `Turn += 1`
2. Nothing
"""


@pytest.mark.parametrize("text", [row(TOLL), LOOK + TOLL_AS_A_LIST])
def test_a_row_offers_a_choice_and_plays_only_what_is_chosen(text):
    playing = game(text).start("a#go", [1])
    assert labels(playing) == ["Pay", "Run for 1d4 turns", "Wait"]
    assert playing.option("Pay")["closed"] == "Only if Gold is at least 5"
    assert values(playing.answer("Wait"), "Turn", "Alarm", "Gold") == (1, 0, 0)
    assert values(playing.play("a#go", [1], "Run", [3]), "Turn", "Alarm") == (1, 1)


def test_a_fourth_column_offers_a_choice():
    books = BOOKS + fields("Food|1|0+|Hunger. `choose` Hunt: `Turn += 2`; Beg: `Alarm += 1`")
    assert values(by_hand(game(steps("Go."), books), "Food", 0).answer("Hunt"), "Turn", "Alarm") == (2, 0)


@pytest.mark.parametrize("roll", ["Roll 1d6.", "Roll 1d6:", "`let Luck = 1d6`"])
@pytest.mark.parametrize(("face", "after"), [(2, (1, 0)), (3, (0, 0)), (6, (0, 5))])
def test_outcomes_run_on(roll, face, after):
    text = f"A chest. {roll} 1-2: a bell, `Alarm += 1`; 3–5: dust; only dust. 6: `Gold += 5`"
    assert values(game(steps(text)).play("a#go", [face]), "Alarm", "Gold") == after
    assert values(game(row(text)).play("a#go", [1], [face]), "Alarm", "Gold") == after


@pytest.mark.parametrize(("face", "after"), [(1, (2, 0, 0)), (9, (1, 0, 0)), (10, (0, 1, 0)), (20, (0, 0, 1))])
def test_else_in_the_middle(face, after):
    text = (
        "`let Save = 1d20` `if Save = 20` Up. `Gold += 1`; `else if Save >= 10` Better. `Turn += 1` "
        "`else` Worse. `if Save = 1` `Alarm += 2` `else` `Alarm += 1`"
    )
    assert values(game(steps(text)).play("a#go", [face]), "Alarm", "Turn", "Gold") == after
    assert values(game(row(text)).play("a#go", [1], [face]), "Alarm", "Turn", "Gold") == after


def test_the_next_item_may_go_on_with_the_same_branches():
    playing = game(steps("`if Turn = 0` A. `Turn = 1` `else if Turn = 1` B. `Turn = 2`", "`else` C. `Alarm += 1`"))
    assert [values(playing.play("a#go"), "Alarm") for _ in range(3)] == [0, 0, 1]


def test_each_character_takes_a_branch():
    playing = game(steps("`for each` `if Torch > 5` Light. `Torch -= 1` `else` Dark. `Gold += 1`")).join("Bo")
    assert [hero.values.get("gold", 0) for hero in playing.play("a#go").party] == [0, 1]


def test_an_else_belongs_to_its_option_or_else_to_the_if_before_the_choice():
    text = "`if Turn = 0` `choose` Climb: `if 2 in 6` up; `else` down `Alarm += 1`; Rest `Turn = 1` `else` `Gold = 9`"
    playing = game(steps(text)).start("a#go")
    assert labels(playing) == ["Climb", "Rest"]
    assert playing.option("Climb")["chance"] == "33%"
    assert values(playing.answer("Climb", [3]), "Alarm", "Gold") == (1, 0)
    assert values(playing.play("a#go", "Rest").play("a#go"), "Alarm", "Gold") == (1, 9)


def test_an_option_with_an_else_is_not_locked():
    playing = game(steps("`choose`\n    - `if Lost` Ask the way. `else` Chat. `Turn += 1`\n    - Leave."))
    assert values(playing.play("a#go", "Ask"), "Turn") == 1


@pytest.mark.parametrize(
    "text",
    [
        "Roll 1d6. 1-3: rain; 4-6: a purse. `Gold += 1`",
        "Roll 1d6 for luck. 3 or less: rain. 4+: `Gold += 1`",
        "Roll 1d6. On a 1-3, rain; otherwise `Gold += 1`",
    ],
)
@pytest.mark.parametrize(("face", "gold"), [(3, 0), (4, 1)])
def test_a_mechanic_in_the_last_outcome_waits_for_it(text, face, gold):
    assert values(game(row(text)).play("a#go", [1], [face]), "Gold") == gold
    assert values(game(steps(text, "`Turn += 1`")).play("a#go", [face]), "Gold") == gold


def test_an_option_is_not_named_by_its_outcomes():
    playing = game(steps("`choose`\n    - Bet 1d6. 1-2: `Gold += 5`; 3-6: `Gold -= 1`\n    - Leave")).start("a#go")
    assert (labels(playing), playing.option("Bet")["note"]) == (["Bet 1d6", "Leave"], "1-2: 33% · 3-6: 67%")
