import io
import json
import re
import shlex

import pytest

from site_hooks.commands.cli import main
from tests.engine.playing import PROJECT
from tests.fair import FAIR
from tests.procedures.books import BOOKS, DANGER, TURN

MANUAL = (PROJECT / "docs/manual/procedures.md").read_text("utf-8")


@pytest.fixture
def play(tmp_path, monkeypatch, capsys):
    (tmp_path / "a.md").write_text(BOOKS + TURN + DANGER, "utf-8")
    monkeypatch.chdir(tmp_path)

    def run(arguments, status=0):
        assert main(["play", *shlex.split(arguments), "--json"]) == status
        printed = capsys.readouterr()
        return printed.err if status else json.loads(printed.out)

    return run


@pytest.mark.parametrize(("command", "printed"), re.findall(r"```console\n\$ rollbook (.*?)\n(.*?)```", MANUAL, re.S))
def test_the_manuals_examples(tmp_path, capsys, command, printed):
    for name, text in re.findall(r'```markdown title="(.+?)"\n(.*?)```', MANUAL, re.DOTALL):
        (tmp_path / name).write_text(text, "utf-8")
    assert main([*shlex.split(command), "--book", str(tmp_path)]) == 0
    assert capsys.readouterr().out == printed
    assert main(["check", str(tmp_path)]) == 0


def test_six_turns_on_one_save(play):
    for _ in range(6):
        played = play("a#a-dungeon-turn --dice 6 --save game.json")
    assert played["trackers"] == {"Turn": 6, "Torch": 0, "Alarm": 1, "Lost": False}
    assert played["text"].count("Ten minutes") == 1


def test_answers_and_dice(play):
    played = play('a#face-danger --answer 4 --answer "Make a noise" --dice 3,5,9')
    assert (played["question"], played["trackers"]["Alarm"], played["sheet"]["STR"]) == (None, 1, 4)


def test_it_stops_at_a_question_and_goes_on_from_a_save(play):
    assert play("a#face-danger --dice 3,5,9")["question"] == "STR"
    assert play("a#face-danger --answer 4 --dice 3,5,9 --save g")["options"] == ["Drop your purse", "Make a noise"]
    assert "is under way" in play("a#a-dungeon-turn --save g", 2)
    assert play("a#face-danger --answer make --save g")["trackers"]["Alarm"] == 1


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ("a#face-dangr", "the nearest are a#face-danger"),
        ("a#a-dungeon-turn --dice 1", "too few faces"),
        ("a#a-dungeon-turn --dice 6,6", "too many faces"),
        ("a#a-dungeon-turn --dice 7", "cannot show 7"),
        ("a#a-dungeon-turn --dice 6 --answer x", "too many answers"),
        ("a#face-danger --answer 40", "from 3 to 18"),
        ("a#face-danger --answer 4 --answer Run --dice 3,5,9", "Drop your purse; Make a noise"),
    ],
)
def test_a_mistake_exits_2_and_saves_nothing(play, tmp_path, arguments, error):
    assert error in play(f"{arguments} --save game.json", 2)
    assert not (tmp_path / "game.json").exists()


def test_a_file_that_is_no_game_is_left_alone(play, tmp_path):
    assert "a.md: this file is damaged" in play("a#face-danger --save a.md", 1)
    assert (tmp_path / "a.md").read_text("utf-8").startswith(BOOKS)


def test_at_the_prompt_a_wrong_answer_is_asked_again(play, monkeypatch):
    typed = io.StringIO("2\nmany\n4\n")
    typed.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", typed)
    assert play("book")["sheet"]["STR"] == 4


def test_a_python_action(play):
    played = play(f"fair/eat --book {shlex.quote(str(FAIR))} --answer Pay")
    assert (played["question"], played["sheet"]["Coins"]) == (None, 8)


def test_a_place_where_no_game_can_be_saved_is_refused_before_play(play):
    assert "name a file in a folder that exists" in play("book --save nowhere/game.json", 2)
