import json
from dataclasses import dataclass
from random import Random

import markdown
import pytest
from lxml import html

from pyengine import Character, LimitError, RollbookError, SaveError, System
from pyengine.limits import SAVE_BYTES
from pyengine.play import requests, saves
from tests.engine.playing import Playing
from tests.fair import at_the_fair, fair_book


@pytest.fixture
def game():
    return at_the_fair().play("eat", "Pay").join("Bo").start("shoot", 2, "Draw", [6, 6], [1])


def test_an_exported_game_goes_on_from_the_same_prompt(game):
    copy = Playing.imported(game.export(), game.book)
    assert (copy.screen, copy.journal) == (game.screen, game.journal)
    assert copy.answer("Yes").state == game.answer("Yes").state


def test_a_file_resaved_by_an_editor_opens(game):
    resaved = "\ufeff" + json.dumps(json.loads(game.export()), indent=2).replace("\n", "\r\n")
    assert Playing.imported(resaved, game.book).saved == game.saved


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"format":2', '"format":3', "newer Rollbook"),
        ('"version":1', '"version":2', "newer rules"),
        ('"system":"fair"', '"system":"os"', "not in this book"),
        ('"coins":8', '"coins":"8"', '"coins" cannot be'),
        ('"coins":8', '"coins":NaN', "damaged"),
        ('"coins":8', '"coins":8,"wings":2', "do not know"),
        ('"id":2', '"id":1', "damaged"),
        ('"entries":2,', '"entries":3,', "missing"),
        ('"rollbook":"game"', '"other":"game"', "not a Rollbook game"),
    ],
)
def test_a_damaged_foreign_or_newer_file_is_refused_with_the_cause(game, old, new, cause):
    assert old in game.export()
    with pytest.raises(SaveError, match=cause):
        Playing.imported(game.export().replace(old, new), game.book)


@pytest.mark.parametrize("text", ["", "[]", "null", "<html>", "[" * 100_000])
def test_a_file_that_is_no_game_is_refused(text):
    with pytest.raises(SaveError):
        Playing.imported(text, fair_book())


def test_any_damage_gives_a_game_or_a_clear_error(game):
    text, rng = game.export(), Random(1)
    refused = 0
    for _ in range(150):
        at = rng.randrange(len(text))
        try:
            Playing.imported(text[:at] + rng.choice('019x"-') + text[at + 1 :], game.book).tap("undo")
        except RollbookError:
            refused += 1
    assert refused > 50


def test_the_size_limit(game):
    padded = game.export().ljust(SAVE_BYTES)
    assert Playing.imported(padded, game.book).saved == game.saved
    with pytest.raises(LimitError, match="20 MB"):
        Playing.imported(padded + " ", game.book)


def test_an_export_keeps_the_latest_undo_steps(game, monkeypatch):
    monkeypatch.setattr(saves, "EXPORTED_STEPS", 2)
    assert Playing.imported(game.export(), game.book).tap("undo").tap("undo").screen["undo"] is None


def test_a_game_too_long_for_a_file_comes_back_with_its_latest_entries(game, monkeypatch):
    for number in range(40):
        game.tap("note", text=f"Note {number}")
    monkeypatch.setattr(saves, "SAVE_BYTES", len(game.export()) // 4)
    copy = Playing.imported(game.export(), game.book)
    assert 0 < len(copy.journal) < len(game.journal)
    assert copy.journal[-1] == game.journal[-1] | {"number": len(copy.journal)}
    assert copy.screen["undo"] is None
    assert copy.answer("Yes").state == game.answer("Yes").state
    assert copy.tap("undo").state == game.tap("undo").state


@dataclass
class Grounds:
    hours: int = 0


@dataclass
class Guest(Character):
    purse: int = 0


def rename(world, party):
    hours = world["hour"]
    world.clear()
    world["hours"] = hours
    party[:] = [{"id": each["id"], "name": each["name"], "purse": each["coins"]} for each in party]


newer_fair = System("fair", "The fair", Grounds, Guest, migrations={1: rename})


def test_a_migration_brings_an_old_save_up_to_date(game):
    book = fair_book()
    book.data["systems"]["fair"] = __name__
    reply = requests.play(
        book, {"system": "fair", "game": game.saved, "viewer": game.viewer, "tap": {"kind": "cancel"}}
    )
    assert reply["migrated"]
    assert [each["purse"] for each in json.loads(reply["game"])["state"]["party"]] == [8, 10]


def test_a_place_and_a_character_can_be_handed_to_another_game(game):
    other = at_the_fair().play("eat", "Pay").play("eat", "Pay")
    game.tap("set", path=["world", "raining"], value=True).hand_to(other, "place")
    game.hand_to(other, "character")
    assert other.world.raining
    assert [(each.id, each.name, each.coins) for each in other.party] == [(1, "Character 1", 6), (2, "Bo", 10)]


def journal(game, **options):
    request = {"name": "Friday", "journal": game.journal, "arithmetic": True, "secrets": True} | options
    return requests.journal(game.book, request)


def test_the_journal_is_markdown_with_or_without_the_sums():
    game = at_the_fair().play("wander", [9]).play("wander", [50]).tap("undo")
    assert journal(game, arithmetic=False) == "# Friday\n\n## 2027-01-02\n\n### Wander\n\n- Hours: 10\n"
    assert "+1 crowds" in journal(game)


def test_the_journal_can_leave_out_secrets():
    game = at_the_fair().play("hide", "The juggler", "Pay")
    assert "juggler" in journal(game)
    assert "juggler" not in journal(game, secrets=False)


@pytest.mark.parametrize(
    "typed", ["<img src=x onerror=alert(1)>", "[a](javascript:b) *c* `d`", "# 1. &amp;", "- x", "123. y"]
)
def test_names_and_notes_stay_text_in_the_journal(typed):
    game = at_the_fair().tap("set", path=["party", 0, "name"], value=typed).tap("note", text=typed).play("eat", "Pay")
    page = html.fromstring(markdown.markdown(journal(game, name=typed)))
    assert {each.tag for each in page.iter()} <= {"div", "h1", "h2", "h3", "ul", "li", "p", "blockquote"}
    assert page.find(".//blockquote/p").text == page.find("h1").text == typed
    assert page.findall(".//li")[-1].text == f"{typed} eats."
