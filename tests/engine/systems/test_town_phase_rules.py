"""Rules that are easy to slip past: who sets out fresh, what is carried, and what a button promises."""

import pytest

from pyengine.systems.town_phase.state import Effect, Gear
from tests.engine.systems.town import arrive, effects, tab, town

DISASTER, INCONVENIENCE, LUCKY = [1, 1], [1, 2], [6, 6]
OVERRULE = "Allow it anyway"


def carrying(game, *names, animals=()):
    with game.setup() as play:
        play.me.gear, play.me.animals = [Gear(name) for name in names], list(animals)
    return game


def gear(game):
    return [each.name for each in game.me.gear]


def test_present_nature_is_asked_again_in_the_next_town():
    game = arrive(town()).play("pay", 4, 4).play("leave", [1])
    arrive(game, name="Elmsby").start("pay", "Fresh", "None of these")
    assert game.prompt["title"] == "Nature now"
    assert (game.answer(2).me.ratings["Nature"], game.me.fresh) == (3, False)


def test_whoever_a_famine_keeps_out_does_not_leave_fresh():
    game = arrive(town(), DISASTER, [1, 1], "Stay outside")
    assert game.action("pay")["closed"] == game.action("start-out")["closed"] == "Famine: no town phase"
    assert not game.play("pay", OVERRULE).me.fresh


def test_the_plague_test_cannot_be_skipped():
    game = arrive(town(), DISASTER, [2, 2], "Enter anyway", "Go in").tap("cancel")
    assert game.action("lodge")["closed"] == "Plague: test to get in first"
    assert game.action("pay")["closed"] == "Plague comes first"
    assert not game.play("pay", OVERRULE).me.fresh


def test_whoever_a_riot_bars_may_leave_but_not_fresh():
    game = arrive(town(Health=1), DISASTER, [4, 5], "Enter anyway", "Go in", "Roll", [1], "Twist")
    assert not game.play("pay").me.fresh


def test_nothing_is_bought_without_dice_or_taxed_from_nothing():
    game = town(Resources=0).play("buy", "Plate armour", "Go without")
    assert game.me.stay.bought == []
    game.play("loot", "Copper", 1).start("buy", "Plate armour", "Spend 1D", "Roll", [6])
    assert game.option("Tax")["closed"] == "There are no Resources to tax"


def test_the_market_says_what_cannot_be_afforded_yet():
    game = town(Resources=2).play("loot", "Gold", 1).start("buy")
    notes = [game.option(name)["note"] for name in ("Lantern", "Mail", "Plate armour")]
    assert notes == ["", "Needs 2D of loot or help", "Needs 6D of loot or help, more than your cash"]


def test_an_effect_on_the_next_visit_says_so_until_then():
    def notes(game):
        return [line["note"] for panel in game.screen["panels"] for line in panel.get("lines", [])]

    game = arrive(town(Haggler=2)).play("haggle", "Busy crossroads", "Roll", [4, 4], [1, 2, 2], "Keep")
    arrive(game.play("start-out").play("leave", [1]), name="Elmsby")
    assert "on the next visit, in Oakham" in notes(game)
    arrive(game.play("leave", OVERRULE, [1]))
    assert "this visit, in Oakham" in notes(game)


def cursed(*conditions):
    game = arrive(town(*conditions, Resources=4, Circles=4, Will=4, Haggler=4, Theologian=4))
    with game.setup() as play:
        play.me.level, play.me.effects = 2, [Effect("Curse", "obstacle", "", 2, "lifted")]
    return game


@pytest.mark.parametrize(
    ("action", "option", "ob"),
    [
        ("prayer", "First circle", "Ob 5"),
        ("hire", "Guards", "Ob 4"),
        ("haggle", "Busy crossroads", "Ob 4"),
        ("shrine", "Right words", "Ob 5"),
        ("tavern", "Drink, and test angry", "Ob 4"),
        ("buy", "Lantern", "Ob 4"),
    ],
)
def test_the_obstacle_on_a_button_is_the_one_that_is_rolled(action, option, ob):
    game = cursed("angry").play("lodge", "Day visit").start(action, *[OVERRULE] * (action == "haggle"))
    shown = game.option(option)
    assert ob in shown["price"] + shown["note"]
    assert game.answer(option).option("Roll")["price"].startswith(ob)


def test_the_bill_shows_the_obstacle_that_it_rolls():
    game = cursed().play("lodge", "Inn")
    assert game.action("pay")["note"].startswith("Ob 4")
    assert "To pay on leaving: Beren (Ob 4)." in game.due
    assert game.start("pay").option("Roll")["price"] == "Ob 4"


def test_an_unused_lodging_is_swapped_with_all_that_it_did():
    game = town("hungry", "exhausted").play("lodge", "Hotel").play("change-lodging", "Stables")
    assert (tab(game), game.me.conditions) == (1, ["hungry", "exhausted"])


def test_a_used_lodging_stays_on_the_tab_and_its_tests_stay_used():
    game = town("angry", "afraid", Will=3).play("lodge", "Stables").play("recover", "Angry", "Roll", [4, 4, 4])
    game.play("change-lodging", "Flophouse").start("recover")
    assert (tab(game), game.option("Afraid")["price"]) == (2, "Tab +1")


def test_moving_in_and_out_of_the_streets_rolls_one_event():
    game = town().play("lodge", "Streets", [3, 4]).play("change-lodging", "Inn").play("change-lodging", "Streets")
    assert (effects(game), game.me.stay.tab) == (["Soiled: +1 Ob on Circles"], [])


def test_what_is_bought_is_carried_and_can_be_sold():
    game = town(Resources=4).play("buy", "Mail", "Roll", [4, 4, 4, 4])
    assert gear(game) == ["Mail"]
    assert (gear(game.play("sell", "Mail", "Sell")), game.me.coins) == ([], 1)


def test_nobody_leaves_with_more_than_their_slots_and_porters_hold():
    game = carrying(town(Circles=2), "Rope")
    for loot in (("Copper", 2), ("Gold", 2), ("Rugs", 7)):
        game.play("loot", "Add loot", *loot)
    game.play("pack", 6, "Done").play("hire", 2, "Porters", "Roll", [4, 4])
    assert game.action("pack")["note"] == "12 of 8 slots: the porters hold 4 in their arms, and drop that at any danger"
    game.play("loot", "Add loot", "Gems").play("start-out")
    assert game.action("leave")["closed"] == "Carrying too much: Beren"
    assert not game.play("pack", "Leave behind: Rope", "Done").action("leave")["closed"]


def test_fresh_rations_spoil_at_the_gate_and_a_meal_uses_one_up():
    game = arrive(carrying(town("hungry"), "Fresh rations", "Preserved rations"))
    assert gear(game) == ["Preserved rations"]
    assert (gear(game.play("lodge", "Stables").play("recover", "Hungry")), game.me.conditions) == ([], [])


@pytest.mark.parametrize(
    ("answers", "left"),
    [(([2, 2, 2],), []), (([3, 3, 3], "Hand over", "A beetle"), ["A cart"])],
)
def test_the_army_and_the_collector_take_livestock(answers, left):
    game = carrying(town(), animals=["A beetle", "A cart"])
    assert game.play("event", "Roll", INCONVENIENCE, *answers).me.animals == left


def test_a_gift_of_livestock_is_kept():
    assert town().play("event", "Roll", LUCKY, [4, 4], [5, 5], "a beetle").me.animals == ["a beetle"]


def test_gear_is_lost_in_a_brawl_and_on_the_streets():
    game = carrying(town(Fighter=1), "Rope", "Sack", "Bow")
    game.play("event", "Roll", INCONVENIENCE, [1, 1, 2], "Roll", [1], "Twist", "A lost item", "Rope")
    assert gear(game.play("lodge", "Streets", [5, 5], "Bow")) == ["Sack"]


def test_a_bribe_is_paid():
    game = town(Persuader=1).play(
        "event", "Roll", INCONVENIENCE, [4, 4, 5], "Roll", [1], [4, 4, 4, 4], "Twist", 2, "On the tab"
    )
    assert tab(game) == 2


def test_gear_wears_out_for_a_debt_and_a_craft_test_mends_it():
    game = carrying(town(Resources=0, Armourer=2), "Helmet").play("pay", 1, "Go without", "Worn gear", "Helmet", "Done")
    assert game.me.gear[0].worn_out
    game.play("leave", [1]).play(
        "business", "Craft test", "Armourers", "Armourer", 1, "None of these", "Roll", [4, 4], "Mended"
    )
    assert not game.me.gear[0].worn_out


def test_a_carriers_companion_tests_in_each_visit():
    game = town(Health=4).join("Ula")
    with game.setup() as play:
        play.me.effects = [Effect("Plague carrier", until="lifted")]
    arrive(game.switch("Beren"))
    assert game.action("pay")["closed"] == "The plague test comes first"
    game.play("resist-plague", "Roll", [4, 4, 4, 1], "Condition")
    assert (game.me.conditions, game.action("pay")["closed"]) == (["sick"], "")
    assert arrive(game.play("leave", OVERRULE, [1])).action("resist-plague")["due"]


def test_hired_help_is_offered_to_the_whole_party():
    game = town(Circles=2).play("hire", 2, "Guards", "Roll", [4, 4]).play("hire", "Porters", "Roll", [4, 4]).join("Ula")
    game.start("test", "Fighter", "An obstacle", 2, 3, "None of these")
    assert [game.answer("Guards +1D").option("Roll")["label"] for _ in range(2)] == ["Roll 4 dice", "Roll 3 dice"]
    game.answer("Roll", [4, 4, 4]).start("test", "laborer", "An obstacle", 2, 3)
    assert game.option("Roll")["label"] == "Roll 4 dice"


def test_the_immortals_die_is_offered_in_the_next_adventure():
    game = arrive(town(Will=2)).play("shrine", "Pray", [6, 6]).start("test", "Will", "An obstacle", 2)
    assert game.option("Boon +1D")["closed"] == "Not until the next adventure"
    game.tap("cancel").play("start-out").play("leave", [1]).start("test", "Will", "An obstacle", 2, "Fresh", "Done")
    assert game.answer("Boon +1D").option("Roll")["label"] == "Roll 3 dice"


def test_an_instinct_adds_nothing_to_the_tab():
    game = town(Scholar=3).start("research", "A census", "Done", "It is my instinct")
    assert game.option("Roll")["price"] == "Ob 3, Free"
    assert game.answer("Roll", [4, 4, 4]).me.stay.tab == []


def test_the_sheet_marks_conditions_and_starts_a_test():
    game = town(Will=3)
    fields = {field["label"]: field for field in game.screen["sheet"]["fields"]}
    game.tap(**fields["Fresh"]["tap"], value=True).tap(**fields["Injured"]["tap"], value=True)
    assert (game.me.fresh, game.me.conditions) == (False, ["injured"])
    game.tap(**fields["Will"]["roll"]["tap"]).answer("An obstacle", 2)
    assert game.option("Roll")["label"] == "Roll 2 dice"
