"""Several PCs, out of turn."""

from random import Random

import pytest

from pyengine import BookError, InputError
from pyengine.systems.town_adventures.state import Disgrace
from tests.engine.playing import Playing
from tests.engine.systems.rewriting import rewritten
from tests.engine.systems.test_town_adventures import SNAG, SYSTEM, adventure, facing, now, twice_deferred, win

ADA = "Character 1"


def test_a_failure_that_another_has_paid_is_not_paid_again():
    game = facing(13, 3).start("challenge", "Roll Disguise", [4, 4, 4]).join("Bo")
    assert game.switch(ADA).prompt["title"] == "Pay now, or later?"
    game.switch("Bo").play("losses", "Pay now", "Expense", "Done", *SNAG)
    assert game.switch(ADA).prompt is None
    assert "This ends here. That failure has been dealt with." in game.said
    assert [hero.property_lost for hero in game.party] == [45, 0]


def test_points_that_another_has_spent_are_not_spent_again():
    game = facing(14, 2, points=4).start("gains", "An edge (1)").join("Bo").play("gains", "An edge (2)", "Done")
    assert game.switch(ADA).prompt is None
    assert ([hero.next_roll for hero in game.party], now(game).scene.points) == ([0, 2], 2)


def test_experience_is_rolled_once():
    game = adventure(2, pcs=2).play("end", "We agree").start("experience", "Triumph")
    game.switch(ADA).play("experience", "Triumph", 0, [1, 1, 1])
    assert game.switch("Bo").prompt is None
    assert game.action("experience")["closed"] == "Experience has been rolled for the last adventure"
    assert [hero.character_points for hero in game.party] == [3, 3]


def test_the_forced_payment_cannot_be_cancelled_or_outrun():
    game = twice_deferred().start("challenge", "Roll", [5, 5, 5])
    with pytest.raises(InputError, match="must be paid at once"):
        game.tap("cancel")
    assert game.join("Bo").action("gains")["closed"]
    assert game.switch(ADA).tap("cancel", override=True).prompt is None


def test_leads_that_one_pc_has_seen_are_the_partys():
    game = Playing(SYSTEM, chance=Random(4)).join("Bo").play("start", "One Reward", "Standing", "Peril 4")
    leads = game.start("scene").prompt["options"]
    assert game.switch(ADA).start("scene").prompt["options"] == leads
    assert game.answer(leads[0]["id"]).switch("Bo").prompt is None


def test_the_peril_that_is_announced_is_the_peril_that_is_applied():
    game = facing(14, 2).play("losses", 6, "Harder scene", "Harder adventure", "Done")
    assert game.said.endswith("Peril is 4 for the rest of this scene.\nPeril is 3 after this scene.")
    assert now(game).peril == 4


def test_the_reward_shown_during_the_first_throw_is_that_of_the_peril_named():
    lines = Playing(SYSTEM).start("start", "Money", 1000, "Peril 3").panel("Adventure")["lines"]
    assert lines[-1]["value"] == "$150"


def test_ending_the_adventure_during_amends_ends_the_adventure():
    game = adventure(2).play("make-amends", 2)
    assert now(game).kind == "amends"
    game.play("end", "We agree")
    assert (game.world.adventures, len(game.world.finished)) == ([], 1)


def test_a_skill_is_known_however_it_was_typed_and_a_tap_on_it_rolls_it():
    game = facing(14, 2).tap("add", path=["party", 0, "skills"], value="fast talk 15, IQ 11")
    assert game.start("challenge", "Another skill", "Fast-talk").option("Roll Fast Talk")["price"] == "target 13"
    iq = next(field for field in game.tap("cancel").screen["sheet"]["fields"] if field["label"] == "IQ")
    assert game.tap(**iq["roll"]["tap"]).option("Roll IQ")["main"]


def test_the_sheet_leads_with_skills_and_names_what_has_no_name():
    fields = facing(14, 2).play("losses", 3, "Disgrace (3)", "Done").screen["sheet"]["fields"]
    assert [each["label"] for each in fields if each["roll"]] == [fields[0]["label"]] == ["Disguise"]
    assert next(each["value"] for each in fields if each["label"] == "Disgraces") == ["Points 2"]


def test_what_is_learned_goes_into_a_skill_and_a_disgrace_is_recalled_in_company():
    assert win(facing(14, 4, "Learning", climax=True), "disguise").me.learned == {"Disguise": 2}
    with (game := facing(14, 2)).setup() as play:
        play.me.disgraces = [Disgrace(2)]
    assert "is in disgrace" in game.start("challenge").prompt["text"]


def test_a_pc_who_leaves_takes_their_own_adventure_and_experience_along():
    game = Playing(SYSTEM).join("Bo").play("start", "Parallel", "Done", "Standing", "Peril 2", [3, 3, 3])
    assert game.tap("look", removing=["party", 1]).reply["removal"]["goes"] == [
        "Bo's adventure ends, with nobody left on it."
    ]
    assert game.play("end", "We agree").tap("remove", path=["party", 1]).world.finished == []


@pytest.mark.parametrize(
    ("page", "old", "new", "plays", "outcome"),
    [
        ("challenges.md", "$5 × Peril × Peril", "$1.5 × (Peril + 1)", ("losses", 3, 2, "Expense", "Done"), "lose $6"),
        ("starting.md", "wealth × Peril", "wealth × Peril × 2", ("end", 3, "We won", "Money", 1000), "wins $300"),
        ("starting.md", "Peril ÷ 2 social", "Peril ÷ 1.5 social", ("end", 4, "We won", "Standing"), "3 social"),
    ],
)
def test_an_edited_sum_is_read_whole(tmp_path, page, old, new, plays, outcome):
    assert outcome in Playing(SYSTEM, rewritten(tmp_path, SYSTEM, {page: (old, new)})).play(*plays).said


@pytest.mark.parametrize(
    ("page", "old", "new"),
    [("challenges.md", "$5 × Peril × Peril", "$5 × Danger"), ("starting.md", "Peril ÷ 2 social", "half Peril social")],
)
def test_a_sum_that_cannot_be_read_whole_fails_the_build(tmp_path, page, old, new):
    with pytest.raises(BookError, match=rf"{page}:\d+"):
        rewritten(tmp_path, SYSTEM, {page: (old, new)})


def test_a_parallel_adventure_follows_its_leaders_new_name():
    game = Playing(SYSTEM).join("Bo").play("start", "Parallel", "Done", "Standing", "Peril 2", [3, 3, 3])
    assert game.tap("field", of="sheet", name="/Name", value="Bob").world.adventures[0].name == "Bob's adventure"


def test_a_failure_leaves_with_the_only_pc_who_owed_for_it():
    game = Playing("town-adventures").join("Bo").start("challenge", 2, "Riding", 10, "Roll", [5, 5, 2])
    game.switch("Character 1").start("losses").tap("remove", path=["party", 1])
    assert (game.prompt, game.me.debt, game.action("next-challenge")["due"]) == (None, 0, True)
