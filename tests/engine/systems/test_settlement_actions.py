import pytest

from pyengine import InputError
from pyengine.systems.settlement_actions.state import Base
from tests.engine.playing import Playing
from tests.engine.random_player import play_at_random
from tests.engine.systems.rewriting import rewritten


@pytest.fixture
def game():
    """Ada, with 100 coins and 6 of 8 HP, in a town of Earthly 3 and Otherworldly 2 where a ration costs 5."""
    game = Playing("settlement-actions")
    with game.setup() as play:
        here, me = play.world.here, play.me
        here.name, here.earthly, here.otherworldly, here.bazaar, play.world.ration_price = "Ash", 3, 2, False, 5
        me.name, me.coins, me.hp, me.max_hp = "Ada", 100, 6, 8
    return game


def calendar(game):
    return {line["label"]: (line["value"], line["note"]) for line in game.panel("Calendar")["lines"]}


@pytest.mark.parametrize(
    ("faces", "found"),
    [
        ([[3], [4]], "Rope: a shelf of about 3 items"),
        ([[3], [3]], "Rope: a specialist"),
        ([[4]], "Rope: nothing found"),
    ],
)
def test_a_shop_is_found_and_then_judged(game, faces, found):
    assert game.start("shop", "Rope").option("Earthly")["exactly"] == "1/2"
    game.answer("Earthly", *faces)
    assert found in game.said
    assert game.prompt is None


def test_a_bazaar_keeps_the_lower_die_of_both_rolls(game):
    game.tap("set", path=["world", "here", "bazaar"], value=True)
    assert game.start("shop", "Potions").option("Otherworldly")["exactly"] == "5/9"
    game.answer("Otherworldly", [5, 2], [6, 1])
    assert game.world.here.shops == {"Potions": "a specialist"}


def test_necessities_are_always_for_sale(game):
    game.play("shop", "Food", "Necessities", [6]).play("shop", "Tools", "Necessities", [3])
    assert game.world.here.shops == {"Food": "plain quality", "Tools": "fine quality"}


def test_only_a_city_allows_a_second_search(game):
    game.play("shop", "Rope", "Earthly", [6]).start("shop", "rope")
    assert "no more shops" in game.option("Earthly")["closed"]
    game.tap("cancel").tap("set", path=["world", "here", "earthly"], value=4)
    game.play("shop", "Rope", "Earthly", [6]).start("shop", "Rope")
    assert "second search" in game.option("Earthly")["closed"]
    game.answer("Earthly", override=True).answer([1], [1])
    assert (game.world.here.shops, game.me.day) == ({"Rope": "a specialist"}, 2)


@pytest.mark.parametrize(
    ("earthly", "otherworldly", "sides"), [(3, 3, ["Otherworldly"]), (4, 3, ["Earthly", "Otherworldly"]), (1, 2, [])]
)
def test_each_die_that_goes_over_is_a_problem(game, earthly, otherworldly, sides):
    assert game.start("quest").option("Ask around")["exactly"] == "5/6"
    game.answer("Ask around", [earthly], [otherworldly], *[""] * len(sides))
    assert [problem.side for problem in game.world.here.problems] == sides


def test_solving_a_problem_earns_a_favour_that_can_be_used(game):
    game.play("quest", "Ask around", [1], [6], "The well sings")
    assert game.due == ["Unsolved: The well sings"]
    game.play("solve", "The well sings")
    assert ([each.name for each in game.me.favours], game.due) == (["An Otherworldly favour"], [])
    assert game.play("use", "An Otherworldly").me.favours == []


def test_worship_takes_a_tenth_rounded_up(game):
    offering = game.start("worship", 95).option("Make the offering")
    assert (offering["price"], offering["exactly"]) == ("10 coins", "1/3")
    me = game.answer("Make the offering", [2], [1]).me
    assert (me.coins, me.recent_earnings, me.ritually_pure, me.goodwill_in) == (90, 0, True, [game.world.here.id])
    assert me.blessings == ["Sure foot: ignore one slip or fall"]


def test_chores_count_as_earnings(game):
    game.play("chores", "In coin").play("chores", "In favours").play("worship", "Make the offering", [3])
    assert (game.me.coins, game.me.favours[0].rations, game.me.blessings) == (113, 3, [])


def test_a_meal_does_good_once_a_week_and_so_does_each_comfort(game):
    me = game.play("meal", "A good meal", [5]).me
    assert (me.coins, me.hp, me.temporary_hp) == (90, 8, 3)
    assert calendar(game) == {"Ada": ("Day 1", "Hex turn 2 of 3. Has eaten; next good meal on day 8")}
    with pytest.raises(InputError, match="no good until day 8"):
        game.start("meal", "A good meal")
    assert game.answer("Hot springs", [2]).me.temporary_hp == 5

    for _ in range(6):
        assert game.screen["party"][0]["badge"].endswith(", fed")
        game.play("wait", "Town turn")
    assert calendar(game) == {"Ada": ("Day 8", "Has not eaten")}
    game.play("meal", "A good meal", [1])


def test_a_night_out_costs_three_to_ten_rations(game):
    game.start("night-out")
    assert [option["label"] for option in game.prompt["options"]] == [f"{n} rations" for n in range(3, 11)]
    for rations in ("2 rations", "11 rations"):
        with pytest.raises(InputError, match="not on offer"):
            game.tap("answer", question=game.prompt["title"], value=rations)
    game.answer("7 rations")
    assert (game.me.coins, game.me.xp) == (65, 52)


def test_what_cannot_be_paid_for_is_closed(game):
    game.tap("set", path=["party", 0, "coins"], value=34).start("night-out")
    assert (game.option("6 rations")["closed"], game.option("7 rations")["closed"]) == ("", "Ada has only 34 coins")


def test_with_an_empty_purse_the_turn_can_be_kept():
    game = Playing("settlement-actions").play("night-out", 5, 0, "Leave it")
    assert (game.me.day, game.me.coins, game.world.ration_price) == (1, 0, 5)


def test_gossip_always_brings_one_rumour(game):
    game.play("rumours", "Listen", [4], [2], [3])
    assert "No blackmail material" in game.said
    assert "You hear an eerie tale" in game.said
    assert "The old well is warm at night" in game.said
    assert "Rumour (house table)" in [line.get("title") for line in game.journal[-1]["lines"]]


def test_the_gms_lists_replace_the_books(game):
    game.play("lists", "Rumours", "Add one", "Wolves", "Add one", "Taxes", "Add one", "Eels", "Wolves", "Done")
    game.play("lists", "Comforts", "Start from", "Lodge", "Done").play("lists", "Local", "Add one", "Eel pie", "Done")
    game.play("rumours", "Listen", [6], [6], [2]).start("meal")
    assert [option["label"] for option in game.prompt["options"]] == ["A good meal", "Hot springs", "Pastry shop"]
    game.answer("A good meal", [1])
    assert "Rumour: Eels" in game.said
    assert "On the table: Eel pie" in game.said


def test_a_base_with_amenities_spares_the_roll_for_mundane_repairs(game):
    game.play("base", "Look for one", [4], [3], [3])
    assert (game.world.here.base, game.me.coins) == (Base(amenities=True, magical_resources=False), 100)
    game.play("repair", "Shield", "Earthly").play("repair", "Wand", "Otherworldly", [3])
    assert "Shield: fixed" in game.said
    assert game.me.half_fixed == ["Wand"]
    assert game.play("repair", "Wand", "Otherworldly", [2]).me.half_fixed == []


def test_a_base_that_is_not_free_has_the_gms_price(game):
    game.play("base", "Look for one", [3], [6], [1], 60, "Walk away")
    assert game.world.here.base is None
    game.play("base", "Look for one", [3], [6], [1], 60, "Pay")
    assert (game.world.here.base, game.me.coins, game.me.day) == (Base(magical_resources=True), 40, 15)


def test_a_failed_experiment_burns_by_caster_level(game):
    with game.setup() as play:
        play.me.hp = play.me.max_hp = 30
        play.me.temporary_hp = 2
    game.play("experiment", "Light", "", 3, "Town roll", "Done", "Otherworldly", [5], "Failed", [4, 7, 10])
    assert "21 damage" in game.said
    assert (game.me.hp, game.me.temporary_hp, game.me.spells) == (11, 0, [])


def test_a_magical_base_stands_in_for_an_experiments_town_roll(game):
    with game.setup() as play:
        play.world.here.base = Base(magical_resources=True)
    demands = ["Town roll", "Mental check", "Sacrifice", "Done", 30]
    game.play("experiment", "Light", "Prisms", 2, *demands, "Begin", "Passed", "it hums")
    assert (game.me.spells, game.me.coins) == (["Light: it hums"], 70)


def test_training_survives_a_gap(game):
    game.play("train", "A new skill", "Locks").play("research", "The keep", "Earthly", [6], [1], [2], [3])
    assert all(rumour in game.said for rumour in ("The miller", "A tax collector", "The old well"))
    game.play("train", "Locks")
    assert (game.panel("Locks")["filled"], game.me.skills) == (2, [])
    game.play("train", "Locks", "Padlocks")
    assert (game.me.skills, game.me.training, game.me.day) == (["Locks (Padlocks)"], {}, 1 + 28)


def test_research_that_goes_under_is_true(game):
    assert "Certainly true: A verse" in game.play("research", "", "Otherworldly", [2], "A verse").said


def test_a_stat_can_be_trained_to_eleven(game):
    game.play("train", "A weak stat", "Wisdom", 10, "Train it").play("train", "Wisdom").play("train", "Wisdom")
    assert game.me.stats == {"Wisdom": 11}
    assert "10 or less" in game.start("train", "A weak stat", "Wisdom").option("Train it")["closed"]


def test_each_character_keeps_a_calendar(game):
    game.join("Bo").switch("Ada").play("shop", "Food", "Necessities", [1])
    assert game.action("train")["note"] == "Days 2–8; skips the rest of today"
    game.play("train", "A new skill", "Locks").switch("Bo")
    for _ in range(4):
        game.play("wait", "Hex turn")
    assert calendar(game) == {"Ada": ("Day 9", "Has not eaten"), "Bo": ("Day 2", "Hex turn 2 of 3. Has not eaten")}
    assert game.due == ["Next to act: Bo, on day 2, hex turn 2 of 3"]
    assert (game.play("wait", "Catch up with Ada").me.day, game.due) == (9, [])


def test_an_adventure_wears_off_rest_and_purity(game):
    game.play("relax", "Take the day off").play("worship", 1, "Make the offering", [1], [1])
    assert "+2 on reaction rolls" in game.said
    me = game.play("adventure", 4, 250).me
    assert (me.relaxed, me.ritually_pure, me.blessings, me.recent_earnings, me.coins, me.day) == (
        False,
        False,
        [],
        250,
        349,
        7,
    )


def test_a_timed_effect_added_by_hand_runs_out(game):
    game.tap("add", path=["party", 0, "timed_effects"], value="Fever")
    game.tap("set", path=["party", 0, "timed_effects", 0, "days_left"], value=2).play("wait", "Town turn")
    assert {"label": "Fever", "value": "", "note": "Until day 3"} in game.panel("Ada")["lines"]
    assert game.play("wait", "Town turn").me.timed_effects == []
    assert "Over for Ada: Fever." in game.said


def test_a_settlement_is_remembered_and_can_be_handed_on(game):
    game.play("base", "Look for one", [6], [1], [1]).play("travel", "Elm", 5, 4)
    assert [line["note"] for line in game.panel("Elm")["lines"]] == ["Metropolis", "Home to a notable order"]
    game.play("travel", "ash")
    assert ([each.name for each in game.world.elsewhere], game.world.here.base) == (["Elm"], Base(True, True))
    game.hand_to(guest := Playing("settlement-actions"), "place")
    assert (guest.world.here, guest.world.elsewhere) == (game.world.here, [])


def test_a_fresh_game_asks_for_each_stat_once():
    game = Playing("settlement-actions").play("meal", 5, 100, 8, 6, "A good meal", [5])
    assert game.play("meal", "Lodge", [1]).me.coins == 80


def test_prices_and_times_are_read_from_the_page(tmp_path):
    changes = {"hex-turns.md": ("| 2 rations", "| 4 rations"), "index.md": ("meal) | Hex turn", "meal) | Downtime")}
    game = Playing("settlement-actions", rewritten(tmp_path, "settlement-actions", changes))
    me = game.play("meal", 5, 100, 8, 6, "A good meal", [5]).me
    assert (me.coins, me.day) == (80, 8)


def test_random_play_keeps_the_books():
    def check(game):
        for hero in game.state["party"]:
            assert hero["hex_turns_used"] < 3
            assert (hero["coins"] or 0) >= 0
            assert (hero["hp"] or 0) <= (hero["max_hp"] or 0)

    play_at_random("settlement-actions", 0, taps=90, characters=4, check=check)


def test_random_play_survives_a_meddling_gm():
    assert play_at_random("settlement-actions", 7, taps=60, characters=2, meddle=True).journal
