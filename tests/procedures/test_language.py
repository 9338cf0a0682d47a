from random import Random

import pytest

from pyengine import BookError, LimitError
from pyengine.cup import Cup
from pyengine.tables import Book, roll_table
from site_hooks.enhancing.procedures import add_procedures
from site_hooks.enhancing.words import catalogue, engine_words
from tests.engine.playing import Playing
from tests.procedures.books import BOOKS, DANGER, TURN, book, by_hand, fields, game, read, read_html, steps, values
from tests.site.reading.pages import table

WEAPONS = "## Weapons\n\n" + table("d4|Weapon; 1|Axe; 2|2d4 darts; 3|**Pike.** Long. `Gold -= 3`; 4|Sword (d8)")


def test_a_dungeon_turn():
    playing = game(TURN).play("a#a-dungeon-turn", [6])
    assert values(playing, "Turn", "Torch") == (1, 5)
    assert "Nothing stirs" in playing.said and "finds you" not in playing.said and "light dies" not in playing.said
    for _ in range(5):
        playing.play("a#a-dungeon-turn", [6])
    assert values(playing, "Torch", "Alarm") == (0, 1)
    assert values(playing.play("a#a-dungeon-turn", [1], [4]), "Torch", "Alarm") == (0, 4)
    assert "Torch: 0 (it goes no lower)" in playing.said


@pytest.mark.parametrize(
    ("answers", "said", "alarm"),
    [([[5], [6]], "You are through.", 0), ([[5], [9], "Make a noise"], "at a price", 1), ([[7], [9]], "caught", 0)],
)
def test_face_danger(answers, said, alarm):
    playing = game(DANGER).play("a#face-danger", 4, [3], *answers)
    assert [each for each in ("You are through.", "at a price", "caught") if each in playing.said] == [said]
    assert values(playing, "Alarm", "STR", "Defence") == (alarm, 4, 14)


@pytest.mark.parametrize(
    ("mechanics", "answers", "name", "value"),
    [
        ("`Gold += 2d6*10`", [[3, 4]], "Gold", 70),
        ("`gold = 7/2`", [], "Gold", 3),
        ("`STR = 3d6`", [[1, 2, 3]], "Defence", 16),
        ("`STR = 40`", [], "STR", 18),
        ("`Lost = yes`", [], "Lost", True),
        ("`Lost = ?`", ["Yes"], "Lost", True),
        ("`Name = ?`", ["Ash"], "Name", "Ash"),
        ("`Name = [Weapons]`", [[1]], "Name", "Axe"),
        ("`Gear += [Weapons]`", [[2], [2, 3]], "Gear", ["5 darts"]),
        ("`Gear += [weapons]`", [[4]], "Gear", ["Sword (d8)"]),
        ("`Gear += [Weapons]`", [[3]], "Gold", -3),
        ("`Gear += choose [Weapons]`", ["Pike"], "Gear", ["Pike"]),
        ("`Gear += choose [Weapons]`", ["Pike"], "Gold", -3),
        ("`Gold += [Weapons]`", [[2], [2, 3]], "Gold", 5),
        ("`Gear += Rope` `Gear += Torch` `Gear += Rope` `Gear -= rope`", [], "Gear", ["Torch", "Rope"]),
        ("`Gear += A letter for the mayor`", [], "Gear", ["A letter for the mayor"]),
        ("`let X = 7` `roll X/2 on [Weapons]`", [], "Gold", -3),
        ("`let X = 2` `X += 1d4` `Gold = X*X`", [[1]], "Gold", 9),
        ("`Gear += Rope` `Gold = Gear + Lost`", [], "Gold", 1),
    ],
)
def test_a_change(mechanics, answers, name, value):
    assert values(game(steps(mechanics) + WEAPONS).play("a#go", *answers), name) == value


@pytest.mark.parametrize(
    ("condition", "answers", "holds"),
    [
        ("Torch = 6", [], True),
        ("Torch != 6", [], False),
        ("torch is not 5", [], True),
        ("1d20+STR >= 12", [3, [9]], True),
        ("1d20+STR>=12", [3, [8]], False),
        ("1d20 <= STR", [9, [9]], True),
        ("3d10>=8 >= 2", [[8, 1, 9]], True),
        ("Lost", [], False),
        ("Lost = no", [], True),
        ("not Lost and (Torch < 2 or Turn = 0)", [], True),
        ("Lost and 1d6 > 1", [], False),
        ("Gear has rope", [], True),
        ('Gear has "Flint and steel"', [], False),
        ("2 in 6", [[2]], True),
        ("2 in 6", [[3]], False),
        ("Name = ash", ["Ash"], True),
        ("Pool has 6, 6", [], True),
        ("Pool has 2, 2", [], False),
    ],
)
def test_a_condition(condition, answers, holds):
    text = steps("`Gear += Rope` `let Pool = 3d6kh1`", f"`if {condition}` `Gold = 1`", "`else` `Gold = 2`")
    assert values(game(text).play("a#go", [6, 2, 6], *answers), "Gold") == (1 if holds else 2)


@pytest.mark.parametrize(
    "name", ["Hit Points", "Man-at-arms", "Sword and Board", "Стойкость", "शक्ति", "体力", "Gold (gp)"]
)
def test_any_name(name):
    text = steps(
        f"`{name.upper()} += 2`", f"`if {name} = 5 and 1 = 1` Roll 1d4 + {name}.\n    - 6: Six.\n    - `else` More."
    )
    playing = game(text, fields(f"{name}|3")).play("a#go", [1])
    assert values(playing, name) == 5 and "Six." in playing.said


def test_outcomes_read_the_last_roll_of_their_item():
    playing = game(steps("`let Bet = ?` Roll 1d6.\n    - 1-5: `Gold -= Bet`\n    - 6: `Gold += Bet`"))
    assert values(playing.play("a#go", 50, [3]), "Gold") == -50


@pytest.mark.parametrize("header", ["1d6+Hit Points", "1d6 + hit points", "Roll (d6 + Hit Points)"])
def test_a_name_works_in_a_header(header):
    text = steps("[Rest](#rest)") + "## Rest\n\n" + table(f"{header}|Rest; 1-6|Poor; 7-8|Fair; 9+|Sound")
    assert "Sound" in game(text, fields("Hit Points|4")).start("a#go", [5]).said


def test_only_one_branch_of_a_chain_is_played():
    text = steps("`if Turn = 0` `Turn = 1`", "`else if Turn = 1` `Turn = 2`", "`else` `Turn = 9`")
    playing = game(text)
    assert [values(playing.play("a#go"), "Turn") for _ in range(3)] == [1, 2, 9]


def test_a_locked_option_says_why_and_a_risky_one_its_chance():
    options = "\n    - `if Gold >= 5` Bribe: `Gold -= 5`\n    - Jump: `if 2d6 >= 10` `Turn = 1`"
    playing = game(steps(f"`choose`{options}\n    - Bet 1d4.\n        - 1: Won.\n        - 2-4: Lost.")).start("a#go")
    assert (playing.option("Bribe")["closed"], playing.option("Bribe")["note"]) == (
        "Only if Gold is at least 5",
        "Gold −5",
    )
    assert playing.option("Jump")["exactly"] == "1/6"
    assert playing.option("Bet")["note"] == "1: 25% · 2-4: 75%"
    assert values(playing.answer("Bribe", override=True), "Gold") == -5


def test_for_each_asks_and_changes_every_sheet():
    playing = game(steps("`for each` `Gold += STR`", "`Gold += 100`")).join("Bo").switch("Character 1")
    playing.play("a#go", 5, 7)
    assert (values(playing, "Gold"), values(playing.switch("Bo"), "Gold")) == (105, 7)


def test_a_call_comes_back_even_after_a_stop():
    text = steps("`let X = 1` [Other](#other)", "`Gold = X`") + steps(
        "`let X = 5` `Turn = X` `stop`", "`Turn = 9`", title="Other"
    )
    assert values(game(text).play("a#go"), "Gold", "Turn") == (1, 5)


def test_a_link_to_a_step_is_followed_only_where_it_is_decided():
    text = steps("`Turn += 1`", "`if Turn < 3` [Again](#step-1). `Gold += 1`", "Rest, or [go on](#step-1).")
    playing = game(text).start("a#go")
    assert values(playing, "Turn", "Gold") == (3, 2)
    assert values(playing.answer("go on", "Finish"), "Turn") == 4


def test_a_long_loop_keeps_its_names_and_no_long_replay():
    playing = game(steps("`let N = 0`", "`N += 1` `choose`\n    - [More](#step-2)\n    - Done `Gold = N`")).start(
        "a#go"
    )
    playing.answer(*["More"] * 30)
    assert playing.state["pending"]["1"]["answers"] == []
    assert values(playing.answer("Done"), "Gold") == 31


def test_a_tracker_is_committed_before_the_next_question():
    playing = game(steps("`Torch -= 1`", "`choose`\n    - Left\n    - Right")).join("Bo").start("a#go")
    assert values(playing.switch("Character 1"), "Torch") == 5


def test_alone_cancel_takes_the_whole_procedure_back():
    playing = game(steps("`Torch -= 1`", "`choose`\n    - Left\n    - Right")).start("a#go")
    assert (values(playing, "Torch"), values(playing.tap("cancel"), "Torch")) == (5, 6)


def test_a_plain_list_waits_at_each_step_and_asks_once_for_a_name():
    playing = game(steps("Walk 1d4+grit miles.", "Swim 1d4+grit."), "").start("a#go", 2, [1])
    assert (playing.prompt["title"], playing.panel("Step")["filled"], playing.screen["party"]) == (
        "After step 1",
        1,
        [],
    )
    assert playing.answer("Next step", [3], "Finish").prompt is None


def test_a_link_asks_which_column():
    text = (
        steps("`Turn += 1` Meet [a beast](#beasts).")
        + "## Beasts\n\n"
        + table("Day (d4)|Night (d4)|Beast; 1-3|1|Hare; 4|2-4|Wolf")
    )
    assert "Wolf" in game(text).play("a#go", "Night", [2]).said


@pytest.mark.parametrize(
    ("change", "during"), [("Torch -= 9", 0), ("Torch = 2", 2), ("Lost = yes", True), ("Gear += Wings", ["Wings"])]
)
def test_a_timed_change_is_listed_and_taken_back(change, during):
    playing, name = game(steps(f"`{change} for 2 Turns`") + steps("`Turn += 1`", title="Wait")), change.split()[0]
    before = values(playing, name)
    assert values(playing.play("a#go").play("a#wait"), name) == during
    assert playing.panel("For a while")["lines"][0]["value"] == "1 Turn left"
    assert (values(playing.play("a#wait"), name), playing.screen["panels"]) == (before, [])


def test_overlapping_timed_changes_end_with_the_last():
    playing = game(steps("`Lost = yes for 2 Turn`")).play("a#go")
    by_hand(playing, "Turn", 1).play("a#go")
    assert [values(by_hand(playing, "Turn", turn), "Lost") for turn in (2, 3)] == [True, False]


def test_the_fourth_column_is_played_on_reaching_the_end_even_by_hand():
    books = fields("Fuel|1|0-3|Dark. `Alarm += 1`", "Alarm|0|clock 2|Guards! `Alarm = 0`")
    playing = game(steps("`Fuel -= 1`"), books).play("a#go").play("a#go")
    assert (values(playing, "Alarm"), playing.said.count("Dark.")) == (1, 1)
    assert values(by_hand(playing, "Alarm", 2), "Alarm") == 0 and "Guards!" in playing.said


def test_a_row_rolled_outside_a_procedure_offers_its_effects():
    playing = game("## Finds\n\n" + table("d2|Find; 1|1d4 rats. `Turn += 1` `if 1 in 2` A bite. `Gold -= 1d4`; 2|Dust"))
    result = roll_table(playing.book, "a#finds", Cup([1, 3], chance=None))
    assert result["apply"] == "book" and result["text"].startswith("1d4 → 3 rats. Turn +1. If")
    playing.tap("start", action="apply", given={"rows": [["a#finds", 0]]}).answer([1], [4])
    assert values(playing, "Turn", "Gold") == (1, -4)


def test_the_player_view_hides_secrets():
    playing = game(steps("Creak. `Doom += 1`", "`secretly` A spy sees 1d4 of you."), fields("Doom|0|clock 4, secret"))
    playing.play("a#go", [3]).tap("player_view", on=True)
    exported = playing.export()
    assert playing.screen["trackers"] == [] and "Creak" in exported
    assert "spy" not in exported and "doom" not in exported.lower()


def test_a_named_game_has_books_of_its_own():
    text = fields("Torch|1", marker="trackers game=duel") + steps("`Torch += 1`").replace("steps", "steps game=duel")
    assert values(Playing("book:duel", book(text)).play("a#go"), "Torch") == 2


@pytest.mark.parametrize(
    "html",
    [
        '<div data-rb-mark="play: steps"></div><blockquote><ol><li><code>Gold += 1</code></li></ol></blockquote>',
        '<blockquote><div data-rb-mark="play: steps"></div><ol><li><p><b><code>Gold += 1</code>',
    ],
)
def test_html_with_no_source_lines(html):
    books = '<div data-rb-mark="play: trackers"></div><table><tr><td>Name<td>At<tr><td>Gold<td>4</table>'
    reading, data = read_html(a=f"{books}<h2>Go</h2>{html}")
    assert (reading.faults, values(Playing("book", Book(data)).play("a#go"), "Gold")) == ([], 5)


@pytest.mark.parametrize(
    "text",
    [
        steps("`if not Lost` [Again](#step-1)"),
        steps("`if not Lost` [Again](#go)"),
        steps("`Turn += 1`", "`if not Lost` [Again](#step-1)", "`choose`\n    - Rest"),
        steps("`Turn += 1`", "`if Lost` `choose`\n    - Rest", "`if not Lost` [Again](#step-1)"),
        steps("`if 9000d6 > 1` [Again](#step-1)"),
    ],
)
def test_a_runaway_is_refused_and_changes_nothing(text):
    playing = game(text, chance=Random(1))
    with pytest.raises(LimitError, match=r"a\.md:\d+: Go: one tap may"):
        playing.start("a#go")
    assert values(playing.tap("look"), "Turn") == 0


def test_play_stops_at_a_faulty_mechanic():
    with pytest.raises(BookError, match=r'a\.md:6: .*"Torh" is not declared'):
        Playing("book", Book(read(steps("`if Torh = 0` `Turn = 1`"), BOOKS)[1])).start("a#go")


def test_it_speaks_the_books_language():
    german = book(steps("Los mit `Lost = yes`, `Torch -= 9`"))
    german.data["words"] = engine_words(catalogue("de"))
    assert Playing("book", german).play("a#go").said.splitlines() == [
        "Los mit Lost wird ja, Torch −9",
        "Lost: nein → ja",
        "Torch: 6 → 0 (tiefer geht es nicht)",
    ]


def test_a_table_that_is_rolled_for_each_row_applies_every_row_that_came_up():
    rows = table("Item|Chance; Coins `Gold += 5`|50%; A bell `Alarm += 1`|20%; A delay `Turn += 2`|70%")
    playing = game(steps("Search the [hoard](#hoard).") + f"## Hoard\n\nRoll d100 for each item.\n\n{rows}")
    assert values(playing.play("a#go", [10, 90, 30], "Finish"), "Gold", "Alarm", "Turn") == (5, 0, 2)


def test_a_list_knows_an_entry_without_its_number_and_says_what_it_lacks():
    text = steps("`Gear += 1d4 torches`", "`if Gear has Torches` `Gear -= torches`", "`Gear -= Rope`")
    assert game(text).play("a#go", [3]).said.endswith("Gear loses 3 torches\nGear has no Rope")


def test_a_list_may_start_with_a_roll_and_be_replaced_or_emptied():
    text = steps("`if Pack has Axe` `Pack = Rope`", "`Pack = []`") + "## Arms\n\n" + table("d2|Arm; 1|Axe; 2|Bow")
    playing = game(text, fields("Pack|[Arms]|list")).play("a#go", [1])
    assert playing.said.endswith("Pack: Axe → Rope\nPack loses Rope")


def test_a_number_that_its_cap_pulls_down_says_so_and_plays_its_fourth_column():
    playing = game(steps("`Most = 0`", "`Most = 3`"), fields("Most|5", "HP|5|0-Most|You fall.")).play("a#go")
    assert playing.said == "Most: 5 → 0\nHP: 5 → 0\nYou fall.\nMost: 0 → 3"
    assert values(playing, "HP") == 0


def test_markers_take_any_case_and_mechanics_take_wide_signs():
    playing = game(steps("`火　－＝　１`").replace("steps", "Steps"), fields("火|6", marker="Trackers"))
    assert values(playing.play("a#go"), "火") == 5


def test_a_table_in_brackets_is_named_in_the_journal():
    text = steps("`Turn += 1`", "Roll on [Arms].") + "## Arms\n\n" + table("d2|Arm; 1|Axe; 2|Bow")
    assert "Roll on Arms." in game(text).play("a#go", [1]).said


def test_mechanics_that_stand_side_by_side_are_parted_by_stops():
    mechanics, words = "`Lost = no` `Gold += 1` `stop`", "Lost becomes no, Gold +1. Stop here."
    reading, data = read(steps(mechanics) + "## Finds\n\n" + table(f"d2|Find; 1|{mechanics}; 2|Dust"))
    add_procedures(reading, Book(data))
    assert reading.pages["a.md"].root.text_content().count(words) == 2
    assert Book(data).roller("a#finds")["rows"][0]["text"] == words


@pytest.mark.parametrize(("callout", "title"), [('tip "Haggle"', "Haggle"), ("tip", "Market")])
def test_a_procedure_in_a_callout_takes_its_title(callout, title):
    text = f"## Market\n\n<!-- play: steps -->\n\n!!! {callout}\n\n    1. `Gold += 1`\n"
    assert game(text).action("a#market")["title"] == title


def test_a_rename_gives_the_old_name_once():
    playing = game(steps("Go.")).join("Kit")
    assert by_hand(playing, "Name", "Ada").said.endswith("\nName is now Ada (was Kit)")


def test_a_timed_effect_is_worded_with_the_authors_plural():
    reading, _ = read("## Finds\n\n" + table("d2|Find; 1|`Gold += 1 for 2 Turns`; 2|Dust") + steps("Go."))
    assert reading.tables[0]["rollers"][0]["rows"][0]["text"] == "Gold +1 for 2 Turns"
