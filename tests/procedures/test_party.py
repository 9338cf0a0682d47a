"""What a procedure has shown of the shared game binds everyone, wherever its next question stands."""

from random import Random

import pytest

from tests.engine.playing import Playing
from tests.engine.random_player import finish_the_action, random_tap
from tests.procedures.books import BOOKS, by_hand, edited, fields, game, steps, values

ADA = "Character 1"
CHOICE = "`choose`\n    - Run: `Gold += 1`\n    - Hide: `Gold += 2`"
TRAPS = '\n## Traps\n\n| d2 | Trap |\n|-|-|\n| 1-2 | A bell: `Alarm += 1` `if "Run?"` `Gold += 1` |\n'


def party(text, books=BOOKS, **options):
    return game(text, books, **options).join("Bo").switch(ADA)


@pytest.mark.parametrize(
    ("text", "before", "after"),
    [
        (steps(f"`Alarm += 1` {CHOICE}"), [], ["Run"]),
        (steps(f"`Alarm += 1d4` {CHOICE}"), [[1]], ["Run"]),
        (steps("`Alarm += 1` `Gold += 1d6`"), [], [[1]]),
        (steps('`Alarm += 1` `if 1d6 > 3 and "Run?"` `Gold += 1`'), [[4]], ["Yes"]),
        (steps("`if Alarm = 0` `Alarm += 1` `Gold = ?`"), [], [1]),
        (steps('`let Loot = 1d6` `Alarm += 1` `if "Run?"` `Gold += Loot`'), [[1]], ["Yes"]),
        (steps("`choose`\n    - Kick: `Alarm += 1` `Gold = ?`\n    - Knock"), ["Kick"], [1]),
        (steps("Roll 1d6.\n    - 1-5: Quiet.\n    - 6: `Alarm += 1` `Gold = ?`"), [[6]], [1]),
        (steps("Roll 1d6. On a 6, `Alarm += 1` `Gold = ?`."), [[6]], [1]),
        (steps("`Alarm += 1 for 1d4 Turn` `Gold = ?`"), [[2]], [1]),
        (steps("[A trap](#traps)!") + TRAPS, [[1]], ["Yes", "Finish"]),
        (
            steps("[Ring](#ring)") + steps("`let N = 1` `Alarm += 1`", '`if "Run?"` `Gold += N`', title="Ring"),
            [],
            ["Yes"],
        ),
    ],
)
def test_a_change_is_seen_while_its_own_step_asks_and_is_made_once(text, before, after):
    playing = party(text).start("a#go", *before)
    assert playing.prompt
    assert values(playing.switch("Bo"), "Alarm") == 1
    by_hand(playing, "Alarm", 3)
    playing = Playing.imported(playing.export(), playing.book).switch(ADA).answer(*after)
    assert (playing.prompt, *values(playing, "Alarm", "Gold")) == (None, 3, 1)
    assert playing.said.count("Alarm: 0 → 1") == 1


def test_two_characters_at_one_question_each_burn_the_torch():
    playing = party(steps(f"`Torch -= 1` {CHOICE}")).start("a#go").switch("Bo").start("a#go")
    assert values(playing, "Torch") == 4
    assert values(playing.tap("cancel"), "Torch", "Gold") == (4, 0)
    assert values(playing.tap("undo").tap("undo"), "Torch") == 5


def test_a_row_that_is_applied_and_a_fourth_column_bind_too():
    books = BOOKS + fields("Oil|1|0-6|`Alarm += 1` `Gold = ?`")
    playing = party(TRAPS, books).tap("start", action="apply", given={"rows": [["a#traps", 0]]})
    assert values(playing.switch("Bo"), "Alarm") == 1
    assert values(by_hand(playing, "Oil", 0).switch(ADA).answer("Yes"), "Alarm", "Gold") == (2, 1)
    assert values(playing.switch("Bo").answer(5), "Alarm", "Gold") == (2, 5)
    assert playing.said.count("Traps: A bell") == 1


def test_a_card_that_has_been_drawn_is_out_of_the_deck():
    deck = "\n## Omens\n\n| Card | Omen |\n|-|-|\n| Hearts | a |\n| Spades | b |\n| Clubs | c |\n| Diamonds | d |\n"
    playing = party(steps(f"[Draw](#omens). {CHOICE}") + deck).start("a#go", ["QS"])
    assert playing.switch("Bo").screen["deck"] == ["QS"]


def test_each_character_is_dealt_with_once_whoever_comes_or_goes():
    playing = party(steps("`for each` `Turn += 1` `Gold = ?`")).join("Cy").switch(ADA).start("a#go", 1, 2)
    playing.tap("remove", path=["party", 1]).join("Di").switch(ADA).answer(3)
    assert [hero.values.get("gold") for hero in playing.party] == [1, 3, None]
    assert values(playing, "Turn") == 3


def test_someone_who_joins_sees_what_a_lone_character_was_shown():
    playing = game(steps(f"`Alarm += 1` {CHOICE}")).start("a#go").join("Bo")
    assert values(playing, "Alarm") == 1
    assert values(playing.switch(ADA).answer("Run"), "Alarm", "Gold") == (1, 1)


def test_someone_who_joins_throws_no_dice_for_a_player_who_has_their_own():
    playing = game(steps("`Alarm += 1` `Gold = 2d6`")).start("a#go").tap("real_dice", on=False).join("Bo")
    assert values(playing, "Alarm") == 1
    assert values(playing.switch(ADA).answer([3, 4]), "Alarm", "Gold") == (1, 7)


def test_a_step_that_is_added_meanwhile_repeats_nothing():
    playing = party(steps(f"`Alarm += 1` {CHOICE}")).start("a#go")
    edited(playing, steps("`Turn += 1`", f"`Alarm += 1` {CHOICE}")).answer("Hide")
    assert values(playing, "Turn", "Alarm", "Gold") == (0, 1, 2)


FIGHT = steps(
    '`let Foe = 2d6` `Turn += 1` [Fight](#a-round). `for each` `Gold += Foe` `if "Rest?"` `Torch += 1`',
) + steps(
    "`let Hit = 1d6+STR` `Torch -= 1` `Turn += 1` [A trap](#traps)",
    "`if Hit > 9` `Gold += Hit for 1d4 Turn` `choose`\n    - [Again](#step-1)\n    - Flee `Turn += Hit`",
    "`else` `Gear += Scar` `Gear -= ?`",
    title="A round",
)


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("real", [False, True])
def test_saving_midway_changes_no_result(seed, real, monkeypatch):
    def played():
        playing = party(FIGHT + TRAPS, chance=None if real else Random(seed)).start("a#go")
        finish_the_action(playing, Random(seed))
        return playing.said, playing.world, [hero.values for hero in playing.party], len(playing.journal)

    *in_parts, entries = played()
    monkeypatch.setattr("pyengine.play.execution.Execution.split", lambda self: None)
    *whole, fewer = played()
    assert in_parts == whole
    assert entries > fewer


@pytest.mark.parametrize("seed", range(4))
def test_everyone_sees_the_same_trackers_at_every_tap(seed):
    rng = Random(seed)
    playing = party(FIGHT + TRAPS, chance=rng)
    for _ in range(60):
        random_tap(playing, rng, history=False)
        seen = values(playing, "Turn", "Torch", "Alarm")
        assert seen == tuple(
            playing.world.values.get(key, start) for key, start in [("turn", 0), ("torch", 6), ("alarm", 0)]
        )
