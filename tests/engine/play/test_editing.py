import pytest

from pyengine import InputError
from tests.fair import at_the_fair


def test_any_number_can_be_edited_within_its_bounds():
    game = at_the_fair().tap("set", path=["world", "markup"], value=4)
    assert game.said == "Extra on each price is now 4 (was 0)"
    for wrong in (10, "4", True, 1.5, None):
        with pytest.raises(InputError, match="from 0 to 9"):
            game.tap("set", path=["world", "markup"], value=wrong)
    assert game.tap("undo").world.markup == 0


def test_records_are_added_renamed_and_removed():
    game = at_the_fair().tap("add", path=["world", "stalls"], value="Hats").tap("add", path=["world", "stalls"])
    game.tap("set", path=["world", "stalls", 0, "name"], value="Caps", editing=["world", "stalls"])
    assert [field["label"] for field in game.editor["fields"]] == ["Caps", "…"]
    with pytest.raises(InputError, match="Mood cannot be odd"):
        game.tap("set", path=["world", "stalls", 0, "mood"], value="odd")
    game.tap("remove", path=["world", "stalls", 0], editing=["world", "stalls", 1])
    assert [stall.name for stall in game.world.stalls] == [""]
    assert game.editor["trail"][-1]["label"] == "Stalls"


def test_a_named_number_is_not_overwritten_by_adding_its_name_again():
    game = at_the_fair().tap("add", path=["world", "debts"], value="Bo")
    game.tap("set", path=["world", "debts", "Bo"], value=3)
    with pytest.raises(InputError, match="not yet in the list"):
        game.tap("add", path=["world", "debts"], value="Bo")
    assert game.world.debts == {"Bo": 3}


def test_a_line_of_names_and_numbers_is_added_at_one_go_or_not_at_all():
    game = at_the_fair().tap("add", path=["world", "debts"], value="Bo 3, old tom: 12; McCoy=1,")
    game.tap("add", path=["world", "debts"], value="BO 4")
    for slip in ["Ula 2, Kit", "Ula 2, Kit 9999999999"]:
        with pytest.raises(InputError):
            game.tap("add", path=["world", "debts"], value=slip)
    assert game.world.debts == {"Bo": 4, "Old Tom": 12, "McCoy": 1}


def test_a_character_leaves_with_their_action_but_never_the_last_one():
    game = at_the_fair().join("Bo").start("eat").tap("remove", path=["party", 1])
    assert (game.me.name, game.state["pending"]) == ("Character 1", {})
    with pytest.raises(InputError, match="needs one character"):
        game.tap("remove", path=["party", 0])
    assert game.tap("undo").prompt["title"] == "Pie"


@pytest.mark.parametrize("path", [["party", 0, "id"], ["world", "__class__"], ["system"], []])
def test_only_the_fields_on_show_can_be_reached(path):
    with pytest.raises(InputError):
        at_the_fair().tap("set", path=path, value=1)
