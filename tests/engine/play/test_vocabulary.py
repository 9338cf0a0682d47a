"""Sheets, sums and the journal, which every system shares."""

import pytest

from pyengine import BookError, Check, InputError, Row, SaveError, find_name, read_sum
from pyengine.play import requests
from tests.fair import at_the_fair


def field(game, label):
    return next(each for each in game.screen["sheet"]["fields"] if each["label"] == label)


def test_a_sheet_is_made_from_the_character_and_its_numbers_work_in_any_roll():
    game = at_the_fair()
    game.tap(**field(game, "Aim")["tap"], value=4).tap(**field(game, "Prizes")["tap"], value=["Bun", " "])
    assert (game.me.aim, game.me.prizes, game.screen["names"]) == (4, ["Bun"], {"Aim": 4, "Coins": 10})
    assert game.tap("roll", request={"what": {"dice": "2d6+aim"}, "faces": [1, 2]}).reply["rolled"]["text"] == "7"
    with pytest.raises(InputError, match="from 1 to 6"):
        game.tap(**field(game, "Aim")["tap"], value=7)


def test_a_stepper_moves_the_number_that_is_shown_during_an_action():
    game = at_the_fair().start("shoot", 2, "Draw")
    assert field(game, "Coins")["value"] == 7
    assert field(game.tap(**field(game, "Coins")["tap"], value=8), "Coins")["value"] == 8


def read(game):
    request = {"system": "fair", "name": "", "journal": game.journal, "arithmetic": False, "secrets": True}
    return requests.journal(game.book, request)


def test_a_run_of_edits_is_one_line_in_plain_words():
    game = at_the_fair()
    for key, value in [("hour", 1), ("raining", True), ("hour", 2), ("markup", 0), ("markup", 3), ("markup", 0)]:
        game.tap("set", path=["world", key], value=value)
    assert read(game).endswith("### Edit\n\n- Hour is now 2 (was 0); Raining is now yes (was no)\n")
    assert len(game.journal) == 5


def test_characters_who_are_added_in_a_row_are_one_line():
    game = at_the_fair().join("Bo").join("").tap("set", path=["world", "hour"], value=1).join("Di")
    assert read(game).endswith("### Edit\n\n- Party: added Bo, Character 3, Di; Hour is now 1 (was 0)\n")
    assert read(game).count("###") == 1


def test_a_run_of_edits_keeps_apart_two_things_that_stood_in_one_place():
    game = at_the_fair().join("Bo").join("Cy").tap("set", path=["party", 1, "coins"], value=1)
    game.tap("remove", path=["party", 1]).tap("set", path=["party", 1, "coins"], value=2)
    edits = "Party: added Bo, Cy; Bo, Coins is now 1 (was 10); Party: removed Bo; Cy, Coins is now 2 (was 10)"
    assert read(game).endswith(f"- {edits}\n")


def test_money_is_exported_as_it_was_written_and_no_formula_is_made():
    assert "> $150 and $20, not &#36;x&#36;" in read(at_the_fair().tap("note", text="$150 and $20, not $x$"))


def test_a_long_journal_is_checked_in_parts():
    game = at_the_fair().play("eat", "Pay").play("eat", "Pay")
    requests.check_entries(game.book, {"journal": game.journal[1:], "after": 1})
    with pytest.raises(SaveError, match="missing"):
        requests.check_entries(game.book, {"journal": game.journal[1:], "after": 0})


def row(text):
    return Row({"file": "a.md", "title": "T"}, 0, "Loss", text, 3)


@pytest.mark.parametrize(
    ("text", "where", "value"),
    [
        ("Win 1,000 x EDL gp.", {"unit": "gp"}, 3000),
        ("In an hour, lose EDL − 1 days.", {"unit": "hour|day"}, 2),
        ("Lose 1.5 × EDL days.", {"unit": "day"}, 4),
        ("Lose (EDL + 1) × 2 hours, and 5 gp.", {"unit": "hour"}, 8),
        ("A check at DC 10 + EDL ends it.", {"after": "DC"}, 13),
        ("EDL × EDL", {}, 9),
    ],
)
def test_a_sum_is_read_whole(text, where, value):
    assert read_sum(row(text), names=["EDL"], **where).value({"EDL": 3}) == value


@pytest.mark.parametrize(
    "text",
    [
        "Lose level × 10 days",
        "Lose half EDL days",
        "Lose 1–3 days",
        "Lose 1 to 3 days",
        "Lose 2 days per EDL",
        "Lose 2 days + 1",
        "Lose 2 days or 3 days",
        "Lose some days",
    ],
)
def test_what_is_not_one_whole_sum_fails_the_build(text):
    with pytest.raises(BookError, match=r'a.md:3: table "T" has no amount'):
        read_sum(row(text), "day", names=["EDL"])


def test_a_check_shows_the_chance_of_what_it_rolls():
    check = Check("1d20", 12, {"bonus": 2, "omen": 0})
    assert (str(check.chance), check.text) == ("11/20", "1d20 ≥ 12, +2 bonus")
    assert str(Check("1d6", 2, under=True).chance) == "1/3"


@pytest.mark.parametrize(("typed", "meant"), [("fast-talk", "Fast Talk"), ("iq", "IQ"), ("EDL3", "EDL 3"), ("I", None)])
def test_typed_names_match_loosely(typed, meant):
    assert find_name(typed, ["Fast Talk", "IQ", "EDL 3"]) == meant


@pytest.mark.parametrize("thousand", ["1’000", "1.000"])
def test_thousands_in_another_countrys_style_are_refused_and_not_misread(thousand):
    row = Row({"file": "a.md", "title": "Loot"}, 0, "Gem", f"It is worth {thousand} × EDL gp.", 1)
    with pytest.raises(BookError, match="comma"):
        read_sum(row, "gp", names=["EDL"])
