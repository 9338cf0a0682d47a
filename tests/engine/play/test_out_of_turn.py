"""Answers, ids and commits, when several characters and the GM's editor get in each other's way."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import pytest

from pyengine import (
    BookError,
    Character,
    InputError,
    Option,
    Record,
    System,
    reference,
    stat,
)
from pyengine.play import requests
from site_hooks.reading.walkthroughs.unasked import unasked_questions
from tests.engine.playing import Playing
from tests.fair import at_the_fair, fair_book

FIRST = "Character 1"


@dataclass
class Field(Record):
    name: str = ""
    sheep: int | None = stat("Sheep")
    pests: list[str] = field(default_factory=list)


@dataclass
class Scarecrow:
    name: str = ""
    stands_in: str = reference(Field, label="Stands in", needed=True)


@dataclass
class Farm:
    fields: list[Field] = field(default_factory=list)
    scarecrows: list[Scarecrow] = field(default_factory=list)
    soil: int | None = stat("Soil")
    weather: int = 0


@dataclass
class Farmer(Character):
    favourite: str = reference(Field, label="Favourite")
    crop: int = 0


farm = System("farm", "The farm", Farm, Farmer)


@farm.action("Count the sheep")
def count_sheep(play):
    for each in play.world.fields:
        yield from play.stat(each, "sheep")
    yield from play.confirm("Done?")


@farm.action("Sow")
def sow(play):
    soil = yield from play.stat(play.world, "soil")
    play.me.crop = soil + (yield from play.roll("Seed", "2d6"))
    yield from play.confirm(f"Is {play.me.name} done?")


@farm.action("Dawn", party=True)
def dawn(play):
    play.world.weather = yield from play.roll("Weather", "1d3")
    return walk.given(to=play.world.fields[0].id)


@farm.step()
def walk(play, to):
    place = play.get(Field, to)
    if (yield from play.confirm("Go on?")):
        play.me.favourite = place.id
        play.say(f"To {place.name}.")


@farm.action("Choose a field")
def choose_field(play):
    play.me.favourite = (yield from play.choose("Which?", [Option(each.name, each) for each in play.world.fields])).id
    yield from play.confirm("Sure?")


def ask_twice(play):
    yield from play.confirm("Really?")


@farm.action("Forget")
def forget(play):
    match (yield from play.pick("How?", ["kept", "tested", "added", "own", "dropped"])):
        case "kept":
            play.me.crop = play.number("Crop")
        case "tested":
            play.me.crop = 1 if play.confirm("Sure?") else 0
        case "added":
            play.me.crop += play.roll("Seed", "1d6")
        case "own":
            play.me.crop = ask_twice(play)
        case "dropped":
            ask_twice(play)
        case _:
            sure = ask_twice(play)
            if sure or ask_twice(play) == 2:
                play.me.crop = 0


def forget_within(play):
    def haggle():
        yield from play.confirm("More?")

    def ask_twice(play):
        return True

    def close_the_deal():
        haggle()  # one
        return ask_twice(play) and bool(haggle())

    while haggle():
        yield from haggle()
    return [haggle(), lambda: 1 if haggle() else 0, close_the_deal()]


class Market:
    def bid(self, play):
        yield from play.confirm("Bid?")

    def sell(self, play):
        self.bid(play)


@pytest.fixture
def game():
    book = fair_book()
    book.data["systems"]["farm"] = __name__
    game = Playing("farm", book)
    for name in ("Ash", "Brill"):
        game.tap("add", path=["world", "fields"], value=name)
    return game


def test_an_answer_stays_with_its_subject(game):
    game.start("count-sheep", 425, 300).tap("set", path=["world", "fields", 0, "sheep"], value=400)
    game.tap("set", path=["world", "fields", 1, "name"], value="Brill End").answer("Yes")
    assert [each.sheep for each in game.world.fields] == [400, 300]
    assert game.journal[-1]["lines"][0] == {"kind": "choice", "title": "Brill End, Sheep", "text": "300"}


def test_a_new_question_is_asked_and_the_later_answers_still_stand(game):
    game.tap("set", path=["world", "fields", 0, "sheep"], value=1).start("count-sheep", 300)
    game.tap("remove", path=["world", "fields", 0, "sheep"])
    assert game.prompt["text"] == "Ash"
    assert [each.sheep for each in game.answer(2, "Yes").world.fields] == [2, 300]


def test_a_question_that_another_has_settled_is_skipped_and_the_dice_stand(game):
    game.start("sow", 1, [6, 5]).join("Bo").play("sow", 100, [1, 1], "Yes").switch(FIRST)
    game.tap("set", path=["party", 0, "name"], value="Ada")
    assert (game.prompt["title"], game.screen["doing"]["why"]) == ("Is Ada done?", "")
    assert game.answer("Yes").me.crop == 111


def test_half_entered_dice_outlast_a_switch_and_a_settled_question(game):
    game.start("sow", 1, [6]).join("Bo").play("sow", 100, [1, 1], "Yes").switch(FIRST)
    assert Playing.imported(game.export(), game.book).prompt["faces"] == [6]


def test_what_a_step_follows_is_committed_and_cancel_leaves_it(game):
    game.start("dawn", ["d6=5"])
    assert (game.world.weather, game.screen["doing"]["title"]) == (3, "Dawn")
    assert game.tap("cancel").world.weather == 3
    assert "walk" not in [each["name"] for each in game.screen["actions"]]
    with pytest.raises(InputError, match="no action"):
        game.tap("start", action="walk", given={"to": "x"})


def test_an_action_about_what_has_gone_ends_and_says_so(game):
    game.start("dawn", [1]).tap("remove", path=["world", "fields", 0])
    assert game.prompt is None
    assert game.said.endswith("This ends here. What this was about has left the game.")
    assert game.tap("undo").answer("Yes").said.endswith("To Ash.")


def test_an_action_that_has_been_closed_meanwhile_ends():
    game = at_the_fair().start("eat").join("Bo").play("shoot", 2, "Draw", [6, 6], [6], "No").switch(FIRST)
    assert game.prompt is None
    assert "This ends here. It is raining" in game.said


def test_a_choice_follows_its_record_through_a_rename_and_among_namesakes(game):
    game.start("choose-field", "Brill").tap("set", path=["world", "fields", 1, "name"], value="Ash")
    assert game.answer("Yes").me.favourite == game.world.fields[1].id
    assert [each["label"] for each in game.start("choose-field").prompt["options"]] == ["Ash", "Ash (2)"]


def test_a_removal_says_what_will_go_and_leaves_nothing_dangling(game):
    ash = game.play("choose-field", "Ash", "Yes").world.fields[0]
    game.tap("add", path=["world", "fields", 0, "pests"], value="Moles")
    game.tap("add", path=["world", "scarecrows"], value="Old Tom")
    game.tap("set", path=["world", "scarecrows", 0, "stands_in"], value=ash.id)
    removal = game.tap("look", removing=["world", "fields", 0]).reply["removal"]
    assert (removal["title"], removal["goes"]) == ("Ash", ["Pests: Moles", "Scarecrow: Old Tom"])
    game.tap(**removal["tap"])
    assert (game.world.scarecrows, game.me.favourite) == ([], "")
    assert game.said.endswith("Fields: removed Ash\nGone with it: Pests: Moles; Scarecrow: Old Tom")
    with pytest.raises(InputError, match="no longer in the game"):
        game.tap(**removal["tap"])


def test_a_characters_id_is_never_given_again(game):
    assert game.join("Bo").tap("remove", path=["party", 1]).join("Cy").me.id == 3


def test_a_character_who_is_sent_again_is_brought_up_to_date():
    home, away = at_the_fair().join("Bo"), at_the_fair()
    home.hand_to(away, "character")
    home.play("eat", "Pay").tap("set", path=["party", 1, "name"], value="Boris").hand_to(away, "character")
    assert [(each.id, each.name, each.coins) for each in away.party] == [(1, FIRST, 10), (2, "Boris", 8)]


def test_mistyped_real_dice_never_come_back_as_the_apps_own():
    game = at_the_fair(Random(5)).tap("real_dice", on=True).play("wander", [100]).tap("undo")
    assert json.loads(game.saved)["kept"] == {}
    assert game.tap("real_dice", on=False).tap("answer", question="Hours", value=None).world.hour != 101


def test_reroll_does_not_reach_another_characters_action():
    game = at_the_fair(Random(5)).join("Bo").play("wander")
    assert game.screen["reroll"]
    with pytest.raises(InputError, match="no roll"):
        game.switch(FIRST).tap("reroll")


def test_looking_through_other_eyes_changes_no_game():
    game = at_the_fair().join("Bo")
    saved = game.saved
    assert game.switch(FIRST).tap("player_view", on=True).tap("real_dice", on=False).saved == saved


def line_of(text):
    lines = Path(__file__).read_text("utf-8").splitlines()
    return next(number for number, line in enumerate(lines, 1) if line.strip().startswith(text))


@pytest.mark.parametrize(
    ("slip", "line"),
    [
        ("kept", "play.me.crop = play.number"),
        ("tested", "play.me.crop = 1 if"),
        ("added", "play.me.crop += play.roll"),
        ("own", "def ask_twice"),
    ],
)
def test_a_missing_yield_from_is_named_by_file_and_line(game, slip, line):
    with pytest.raises(BookError, match=rf"test_out_of_turn.py:{line_of(line)}: .* `yield from`"):
        game.start("forget", slip)


def test_a_generator_that_is_thrown_away_or_tested_fails_the_build():
    lines = ["play.me.crop = 1 if", "play.me.crop += play.roll", "ask_twice(play)", "sure =", "if sure or"]
    lines += ["haggle()  # one", "return ask_twice(play) and", "while haggle", "return [haggle", "self.bid"]
    for problem, line in zip(unasked_questions(__name__), lines, strict=True):
        assert f"test_out_of_turn.py:{line_of(line)}: " in problem


def test_an_action_of_format_1_that_is_now_in_steps_opens_at_its_question(game):
    saved = json.loads(game.saved)
    answers = [{"question": "Weather", "terms": "2", "thrown": [["1..3", 2]]}]
    saved["state"]["pending"] = {"1": {"action": "dawn", "answers": answers, "faces": []}}
    old = {key: saved[key] for key in ("system", "version", "state", "kept", "entries", "steps", "just_rolled")}
    game.saved = json.dumps(old | {"format": 1, "active": 1, "real_dice": True, "player_view": False})
    assert game.tap("look").prompt["title"] == "Go on?"
    assert game.answer("Yes").world.weather == 2
    assert game.said.endswith("2\nYes\nTo Ash.")


def test_an_export_from_a_device_that_has_lost_the_early_journal_still_imports(game):
    request = {"book": "", "name": "", "game": game.saved, "journal": game.journal[1:], "steps": []}
    file = requests.export(game.book, request)
    assert file["left_out"] == 1
    assert Playing.imported(file["text"], game.book).state == game.state
