"""Effects that the town's text gives whole, though they touch the parent game's character sheet."""

import pytest

from pyengine.systems.town_phase.state import Effect, Gear, Loot
from tests.engine.systems.town import arrive, effects, town

STARS = ([6, 6], [3, 3], "Go in")


@pytest.mark.parametrize("dry", [False, True])
def test_skins_and_bottles_are_filled_on_leaving_unless_an_event_forbids_it(dry):
    game = arrive(town()).play("start-out")
    with game.setup() as play:
        play.me.gear = [Gear("Waterskin"), Gear("Skin of wine"), Gear("Clay jug")]
        play.world.town.effects = [Effect("Drought", "shuts", "Water")] * dry
    assert [gear.has_water for gear in game.play("leave", [1]).me.gear] == [not dry, False, not dry]
    assert ("Beren fills with water: Waterskin, Clay jug." in game.said) != dry


def test_a_magician_is_warned_before_resting_and_has_every_spell_back_on_leaving():
    game = arrive(town()).start("cast", "Magician")
    assert "until you have rested" in game.prompt["text"]
    game.answer("Light").play("lodge", "Stables")
    assert (game.start("cast").prompt["text"], game.option("Light")["closed"]) == ("", "Once in a visit")
    game.tap("cancel").play("start-out").play("leave", [1])
    assert "\nBeren has every spell back." in game.said
    assert not game.start("cast").option("Light")["closed"]


def test_a_cleric_who_memorises_chooses_the_prayers():
    game = arrive(town()).play("cast", "Cleric", "Balm")
    game.play("memorise", "In their hometown", "Balm", "Add one", "Ward", "Done")
    assert game.me.spells == ["Ward"]


def test_the_benefit_of_a_new_level_is_offered_at_the_gate():
    game = arrive(town(), [3, 4], [4, 5], "Level up Beren", 2, "Note Beren's benefit", "Keen eyes")
    assert [option["label"] for option in game.prompt["options"]] == ["Go in"]
    assert (game.me.level, game.me.notes) == (3, ["Level 3: Keen eyes"])


def test_a_plot_gives_its_wise_once():
    game = town().play("lodge", "Streets", [1, 1])
    with game.setup() as play:
        play.me.effects, play.me.stay.lodging, play.me.stay.had_street_event = [], "", False
    assert game.play("lodge", "Streets", [1, 2]).me.notes == ["Unspeakable Plot-wise"]


@pytest.mark.parametrize(
    ("calling", "answers", "notes", "gear"),
    [
        ("Other", ["New descriptor", "Seeing", "Hiding"], ["Nature: Seeing, in place of Hiding"], []),
        ("Ranger", ["Nature test", "A fail"], ["Nature: a fail is marked"], []),
        ("Burglar", ["Stranger's gift", "A glass key", 1], [], ["A glass key"]),
    ],
)
def test_each_star_boon_is_kept(calling, answers, notes, gear):
    game = arrive(town(), *STARS, calling, 1, 1, *answers)
    assert (game.prompt, game.me.notes, [each.name for each in game.me.gear]) == (None, notes, gear)


def in_debt():
    game = town(Resources=1)
    with game.setup() as play:
        play.me.coins, play.me.loot, play.me.gear = 1, [Loot("Gems", 3)], [Gear("Rope")]
    return game.start("pay", 9, "Roll", [1], "Collectors", "5")


def test_collectors_leave_with_what_they_are_handed():
    game = in_debt().answer("Hand over Gems", "That is all")
    assert (game.prompt, game.me.coins, game.me.loot, game.me.stay.paid) == (None, 1, [], True)


@pytest.mark.parametrize(
    ("answers", "gear", "effect"),
    [
        (["They are driven off"], 1, []),
        (["They take", "Rope"], 0, []),
        (["They carry"], 1, ["Collectors: held captive"]),
        (["The watch"], 1, ["Collectors: under arrest"]),
    ],
)
def test_collectors_who_get_nothing_use_force(answers, gear, effect):
    game = in_debt().answer("Give nothing", *answers)
    assert (game.prompt, len(game.me.gear), effects(game)) == (None, gear, effect)
