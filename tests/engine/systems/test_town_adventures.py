from itertools import product

import pytest

from pyengine import InputError
from pyengine.systems.town_adventures.state import Adventure, Disgrace, Lead, Scene
from tests.engine.playing import Playing
from tests.engine.random_player import play_at_random

SYSTEM = "town-adventures"
AS_EXPECTED = [3, 3, 3]
ONE_LEAD = [6, 6, 6]
SNAG = [[4, 4, 4], [5]]


def adventure(peril, pcs=1, reward=("Standing",)):
    game = Playing(SYSTEM)
    for name in ["Bo", "Cy", "Di"][: pcs - 1]:
        game.join(name)
    return game.play("start", *["One Reward"] * (pcs > 1), *reward, f"Peril {peril}", AS_EXPECTED)


def facing(skill, peril, reward="Money", share=100, **scene):
    """A PC with $1,000, before a Disguise challenge."""
    game = Playing(SYSTEM)
    with game.setup() as play:
        play.me.skills, play.me.reward, play.me.starting_wealth = {"Disguise": skill}, reward, 1000
        scene = Scene("challenge due", Lead(["Social", "Fitting In"], ["Disguise"]), **scene)
        play.world.adventures = [Adventure(base_peril=peril, reward_peril=peril, reward_percent=share, scene=scene)]
    return game


def now(game):
    return game.world.adventures[-1]


def last_roll(game):
    lines = [line for entry in game.journal for line in entry["lines"]]
    lines += game.screen["doing"]["lines"] if game.screen["doing"] else []
    return [line["result"] for line in lines if "result" in line][-1]


def win(game, *then):
    return game.play("challenge", "Roll Disguise", [1, 1, 1], "Win the scene", "Done", *then)


def test_a_lone_pc_at_low_peril_may_use_any_skill_of_the_type():
    lead = now(adventure(2).play("scene", ONE_LEAD, [1])).scene.lead
    assert (lead.types, lead.challenges[0], lead.challenges[-1]) == (["Social"], "Carousing", "Streetwise")


def test_more_pcs_and_more_peril_narrow_the_challenge():
    assert now(adventure(3, pcs=3).play("scene", ONE_LEAD, [1], [5])).scene.lead.challenges == [
        "Disguise",
        "Streetwise",
    ]
    assert now(adventure(4, pcs=4).play("scene", ONE_LEAD, [1], [5], [2])).scene.lead.challenges == ["Disguise"]


def test_specialist_scenes_narrow_slowly():
    assert len(now(adventure(3).play("scene", ONE_LEAD, [6], [1])).scene.lead.challenges) == 6
    assert len(now(adventure(7).play("scene", ONE_LEAD, [6], [1], [1])).scene.lead.challenges) == 3


def test_each_peril_shows_its_reward_before_the_commitment():
    assert Playing(SYSTEM).start("start", "Money", 1000).option("Peril 3")["price"] == "$150"
    assert Playing(SYSTEM).start("start", "Plot").option("Peril 3")["price"] == "38% chance of a Plot Element"


@pytest.mark.parametrize(
    ("reward", "share", "faces", "field", "amount"),
    [
        ("Money", 100, [], "money_won", 150),
        ("Standing", 100, [], "social_points", 2),
        ("Learning", 100, [""], "learning_points", 1),
        ("Plot", 100, [[3, 3, 3]], "plot_elements", 1),
        ("Plot", 100, [[3, 3, 4]], "plot_elements", 0),
        ("Money", 50, [], "money_won", 75),
        ("Money", 0, [], "money_won", 0),
        ("Learning", 50, [], "learning_points", 0),
        ("Plot", 50, [[4], [3, 3, 3]], "plot_elements", 1),
        ("Special", 50, [[3]], "special_rewards_won", []),
    ],
)
def test_winning_the_climax_pays_the_reward(reward, share, faces, field, amount):
    game = win(facing(14, 3, reward, share, climax=True), *faces)
    assert getattr(game.me, field) == amount
    assert game.action("experience")["due"]


def test_a_reward_spoiled_twice_is_gone():
    game = facing(14, 3)
    for share in (50, 0):
        assert now(game.play("losses", 3, "Reward spoiled", "Done")).reward_percent == share
    assert game.start("losses", 3).option("Reward spoiled")["closed"] == "No Reward is left"


def test_a_pass_earns_points_and_eases_the_next_challenge():
    game = facing(14, 3).start("challenge")
    assert (game.option("Roll")["price"], game.option("Roll")["exactly"]) == ("target 11", "5/8")
    game.answer("Roll", [2, 3, 3])
    assert game.prompt["points"] == [0, 3]
    game.answer("Done", [4, 4, 4])
    assert last_roll(game)["total"] == 8
    assert (now(game).scene.points, now(game).scene.lead.types) == (3, ["Social"])


@pytest.mark.parametrize(
    ("target", "faces", "verdict"),
    [
        (11, [3, 4, 4], "passed by 0"),
        (15, [1, 2, 2], "critical success, which counts as 10"),
        (14, [1, 2, 2], "passed by 9"),
        (6, [6, 5, 5], "critical failure, which counts as 10"),
        (17, [6, 6, 5], "failed by 1"),
        (3, [6, 6, 6], "critical failure, which counts as 10"),
    ],
)
def test_margins_and_criticals(target, faces, verdict):
    assert facing(target + 1, 1).start("challenge", "Roll", faces).said.endswith(f"{verdict}.")


def test_the_chance_shown_is_exact():
    for target, highest in [(3, 4), (9, 9), (18, 16)]:
        passes = sum(sum(faces) <= highest for faces in product(range(1, 7), repeat=3))
        top, bottom = map(int, facing(target + 1, 1).start("challenge").option("Roll")["exactly"].split("/"))
        assert top * 216 == passes * bottom


def test_a_hopeless_target_needs_another_approach():
    game = facing(5, 3).start("challenge")
    assert "below 3" in game.option("Roll")["closed"]
    game.answer("Another skill", "Alter Visage", 15, "Add a modifier", 1)
    assert game.option("Roll Alter Visage")["price"] == "target 13"
    game.answer("An advantage", [3, 3, 3])
    assert (now(game).scene.challenges_passed, now(game).scene.points) == (1, 0)


def test_losses_must_add_up_exactly():
    game = facing(13, 3).start("challenge", "Roll", [5, 5, 5], "Pay now", "Hurt (3)", "Off balance (1)")
    with pytest.raises(InputError, match="1 still to spend"):
        game.answer("Done")
    assert (game.option("Hurt (3)")["price"], game.option("Expense")["price"]) == ("lose 3 HP", "lose $45")
    game.answer("Off balance (1)", "Expense", "Done", [3, 3, 4])
    assert (game.me.hp_lost, game.me.property_lost, last_roll(game)["total"]) == (3, 45, 15)


def twice_deferred():
    game = facing(13, 3).play("challenge", "Roll", [4, 4, 4], "Defer", [3, 3, 3], [5])
    assert game.me.debt == 3
    game.play("challenge", "Roll", [4, 4, 3], "Defer", *SNAG)
    assert game.due[0].endswith("owes 5 Failure Points, unless the scene is won.")
    return game


def test_the_third_failure_forces_payment():
    game = twice_deferred().start("challenge", "Roll", [5, 5, 4])
    assert game.option("Defer")["closed"]
    assert game.answer("Pay now").prompt["points"] == [0, 9]


def test_a_win_cancels_the_debt():
    game = win(twice_deferred())
    assert (game.me.debt, game.me.hp_lost, now(game).scenes_won) == (0, 0, 1)


def test_a_scene_that_ends_unwon_collects_from_each_roller():
    game = facing(13, 3).play("challenge", "Roll", [4, 4, 4], "Defer", [3, 3, 3], [5]).join("Bo")
    game.play("challenge", "Disguise", 13, "Roll", [4, 4, 3], "Defer", ONE_LEAD, "Hurt (3)", "Done", "Expense", "Done")
    assert [(hero.hp_lost, hero.property_lost) for hero in game.party] == [(3, 0), (0, 45)]
    assert (now(game).scenes_won, game.action("scene")["due"]) == (0, True)


def test_added_peril_lasts_a_scene_or_the_adventure_and_never_raises_the_pay():
    game = facing(14, 2).play("losses", 6, "Harder scene", "Harder adventure", "Done")
    assert now(game).peril == 4
    assert now(win(game)).peril == 3
    assert game.panel("Adventure")["lines"][-1]["value"] == "$100"


@pytest.mark.parametrize(("outcome", "total", "points"), [("Success", 6, 2), ("Failure", 12, 0), ("We cannot", 10, 1)])
def test_experience(outcome, total, points):
    game = adventure(1, pcs=2).play("raise-stakes").play("raise-stakes").play("sitting").play("end", "We agree")
    game.start("experience", outcome)
    assert game.prompt["usual"] == 1
    game.answer(1, [3, 4, 4])
    assert last_roll(game)["total"] == total
    assert [hero.character_points for hero in game.party] == [points, points]


def test_scenes_won_bring_the_climax():
    game = adventure(1)
    with game.setup() as play:
        play.world.adventures[0].scenes_won = 3
    assert last_roll(game.start("scene", [3, 3, 4]))["total"] == 7
    assert "This is the Climax." in game.answer([2]).due


def test_there_is_no_climax_before_a_win_and_matching_leads_stand():
    game = adventure(1).start("scene", [1, 1, 1], [1], [2], [1])
    assert [option["label"] for option in game.prompt["options"]] == ["Social", "Inquiry"]


def test_gains_can_wait_but_not_past_the_scene():
    game = facing(14, 2).play("challenge", "Roll", [1, 1, 1], "An edge (2)", "Done", ONE_LEAD)
    assert game.start("challenge").option("Roll Disguise")["price"] == "target 14"
    game.tap("cancel").play("gains", "A fresh lead", "Calmer waters", "Done")
    assert (now(game).scene.points, now(game).peril) == (3, 1)
    assert (now(win(game)).scene.points, now(game).peril, game.me.next_roll) == (0, 2, 0)
    assert len(game.start("scene", ONE_LEAD, [1], [2]).prompt["options"]) == 2


def test_fatigue_is_locked_until_the_next_scene_ends():
    game = win(facing(14, 2).play("losses", 3, "Tired (3)", "Done"))
    assert [fatigue.points for fatigue in game.me.fatigue] == [4]
    win(game.play("scene", ONE_LEAD, [1]))
    assert not game.me.fatigue
    assert "may now regain 4 fatigue" in game.said


def test_play_pauses_for_a_fight():
    game = facing(13, 3).play("challenge", "Roll", [4, 4, 5], "Pay now", "Fight (3)", "Done")
    assert game.action("challenge")["closed"] == "Settle the fight first"
    assert game.start("fight").prompt["title"] == "Next challenge (house table)"


def captured():
    game = facing(13, 3).play("challenge", "Roll", [4, 5, 5], "Pay now", "Captured (4)", "Done")
    assert (now(game).name, now(game).peril) == ("Escape", 2)
    return game


def test_an_escape_that_is_won_resumes_the_scene():
    game = win(captured().play("scene", ONE_LEAD, [1]))
    win(game.play("scene", [1, 1, 1], [1]))
    assert (now(game).name, game.world.finished, game.me.money_won) == ("Adventure", [], 0)
    assert game.action("next-challenge")["due"]


def test_an_escape_that_is_lost_loses_the_adventure():
    game = captured().play("losses", 5, "Defeat", "Done")
    assert (game.world.adventures, [each.won for each in game.world.finished]) == ([], [False])


def test_an_extra_social_scene_sheds_a_temporary_disgrace():
    game = facing(14, 2).play("losses", 8, "Disgrace (3)", "Defeat", "Done")
    with game.setup() as play:
        play.me.disgraces.append(Disgrace(1, permanent=True))
    assert now(game.play("make-amends")).peril == 2
    assert win(game).me.disgraces == [Disgrace(1, permanent=True)]
    assert not game.world.adventures


def test_a_disgrace_outlasts_the_scene_that_brought_it():
    game = win(facing(14, 2).play("losses", 3, "Disgrace (3)", "Done"))
    assert game.me.disgraces == [Disgrace(2)]
    assert win(game.play("scene", ONE_LEAD, [1])).me.disgraces == []


def test_a_permanent_disgrace_is_bought_off_with_experience():
    game = facing(14, 2).play("losses", 11, "Disgrace (6)", "Defeat", "Done")
    assert game.start("buy-off").option("Worth −2")["closed"]
    game.answer("None").play("experience", "Triumph", 0, [1, 1, 1]).play("buy-off", "Worth −2")
    assert (game.me.disgraces, game.me.character_points) == ([], 1)


def test_each_pc_can_seek_a_different_reward():
    game = Playing(SYSTEM).join("Bo").play("start", "A Reward each", "Standing", "Money", 500, "Peril 3", [4, 4, 4])
    game.start("end").answer("We won", override=True)
    assert [(hero.social_points, hero.money_won) for hero in game.party] == [(2, 0), (0, 100)]


def test_parallel_adventures_keep_their_own_books():
    game = Playing(SYSTEM).join("Bo").join("Cy").play("start", "Parallel", "Done", "Learning", "Peril 2", AS_EXPECTED)
    game.switch("Bo").play("start", "One Reward", "Plot", "Peril 5", AS_EXPECTED).play("end", "We agree")
    game.play("experience", "Triumph", 0, [1, 1, 1])
    assert [hero.character_points for hero in game.party] == [3, 3, 0]
    assert now(game.switch("Cy").play("scene", ONE_LEAD, [1])).name == "Cy's adventure"


@pytest.mark.parametrize(
    ("action", "answers", "outcome"),
    [
        ("scene", [2, ONE_LEAD, [4]], "The challenge: Action"),
        ("challenge", [2, "Stealth", 12, "Roll", [3, 3, 4], [1, 1, 1]], "The scene is won"),
        ("gains", [2, 5, "Win", "Done"], "The scene is won"),
        ("losses", [3, 2, "Expense", "Done"], "lose $45"),
        ("next-challenge", [2, 0, -5, [5, 5, 5]], "The scene ends unwon"),
        ("end", [4, "We won", "Standing"], "wins 2 social points"),
        ("experience", ["Success", 2, 1, [3, 4, 4]], "2 character points"),
    ],
)
def test_each_procedure_can_be_started_alone(action, answers, outcome):
    assert outcome in Playing(SYSTEM).play(action, *answers).said


@pytest.mark.parametrize("meddle", [False, True])
def test_a_random_party(meddle):
    assert play_at_random(SYSTEM, 1, taps=80, characters=4, meddle=meddle).journal
