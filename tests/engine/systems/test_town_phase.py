"""Twelve worked scenes, each a short play with scripted faces."""

from tests.engine.systems.town import arrive, effects, tab, town


def test_a_modest_visit_is_paid_with_gold():
    game = town("angry", Will=3, Resources=2, Armourer=3)
    game.play("lodge", "Flophouse")
    game.play("recover", "Angry", "Roll", [1, 2, 5])
    game.play("business", "Craft test", "Armourers", "Armourer", 2, "Roll", [4, 5, 1], "")
    game.play("tavern", "Listen for rumours")
    game.play("buy", "Torches", "Roll", [4, 1])
    game.play("loot", "Add loot", "Gold", 1)
    assert tab(game) == 3
    game.play("pay", "Spend 1D", "Spend 1D", "Roll", [4, 5, 6, 1])
    assert game.said.endswith("Passed.\nBeren does not set out fresh.")
    assert (game.me.conditions, game.me.fresh, game.me.coins, game.me.ratings["Resources"]) == (["angry"], False, 0, 2)


def test_new_laws_roll_again_and_a_fire_shuts_the_market_for_all():
    game = arrive(town().join("Ula"), [1, 3], [2, 2, 3], [2, 3, 3], [4, 4], "Go in")
    for name in ("Ula", "Beren"):
        assert game.switch(name).action("buy")["closed"] == "Fire: no market"
    assert not game.action("tavern")["closed"]


def test_two_penalties_count_as_one_and_an_assault_raises_prices():
    game = town(Resources=4).start("arrive", "Oakham", [3, 4], "Add a penalty", "Add a penalty")
    game.answer("Roll at -1", [1, 2], [3, 3], [5, 5])
    assert "Fox" in game.said
    assert game.action("buy")["closed"] == "Assault: no business in town"
    game.answer("Enter anyway", "Go in").start("buy")
    assert game.option("Lantern")["price"] == "Ob 4"
    assert game.answer("Lantern").option("Roll")["exactly"] == "1/16"


def test_failed_haggling_makes_gear_dearer_on_the_next_visit_only():
    game = arrive(town(Haggler=3, Resources=3)).play("haggle", "Bustling metropolis", "Roll", [4, 2, 1], [2, 3, 3])
    assert tab(game) == 1
    prices = []
    for name in ("Elmsby", "Oakham", "Oakham", "Oakham"):
        prices.append(game.start("buy").option("Lantern")["price"])
        arrive(game.tap("cancel").start("leave", "Allow it anyway", [1]), name=name)
    assert prices == ["Ob 2", "Ob 2", "Ob 3", "Ob 2"]


def test_haggling_below_the_table_shuts_the_goldsmiths():
    game = town(Haggler=3).play("haggle", "Bustling metropolis", "Roll", [4, 2, 1], [1, 1, 2])
    assert effects(game) == ["Beren's haggling: no goldsmiths"]
    game.play("loot", "Gems")
    assert game.start("sell").option("Gems")["closed"] == "Beren's haggling: no goldsmiths"
    assert effects(game.tap("field", of="sheet", name="/Name", value="Ber")) == ["Ber's haggling: no goldsmiths"]


def test_good_haggling_takes_the_next_result_off_the_bill():
    game = town(Haggler=3).start("haggle", "Busy crossroads", "Roll", [5, 4, 1], [6, 6, 4])
    assert [option["label"] for option in game.prompt["options"]] == ["Keep Collector's piece", "Take Old friends"]
    assert "tab -2, now 0, with 1 off the next charge." in game.answer("Take").said
    game.play("lodge", "Inn")
    assert [line["value"] for line in game.panel("Tab")["lines"]] == [1, -2, 2]
    assert tab(game) == 1


def test_the_inn_treats_conditions_in_order_and_charges_for_the_third():
    game = town("hungry", "angry", "afraid", "injured", Will=3, Health=4).play("lodge", "Inn")
    game.start("recover", "Angry", "Roll", [4, 5, 1, 2], "Afraid", "Roll", [6, 4, 4, 1])
    assert game.option("Injured")["price"] == "Tab +1"
    game.answer("Injured", "Roll", [6, 5, 4, 2])
    assert (tab(game), game.me.conditions) == (3, ["injured"])
    assert game.start("recover").option("Injured")["closed"] == "One try in a visit"


def test_failing_anger_at_the_hotel_locks_sickness():
    game = town("angry", "exhausted", "sick", Will=4).play("lodge", "Hotel")
    game.play("recover", "Angry", "Roll", [1, 2, 3, 6])
    assert (tab(game), game.me.conditions) == (3, ["angry", "sick"])
    ladder = {line["label"]: line["note"] for line in game.panel("Recovery")["lines"]}
    assert ladder == {"Angry": "One try in a visit", "Sick": "Still angry, which comes first"}


def test_loot_cancels_tax_die_for_die():
    copper = town(Resources=3).play("loot", "Copper", 1)
    copper.play("pay", 5, "Spend 1D", "Roll", [4, 1, 2, 3], "Tax 3")
    gem = town(Resources=3).play("loot", "Gems")
    gem.play("pay", 5, "Spend Gems", "Roll", [4, 1, 2, 3, 1, 2], "Tax 1")
    assert (copper.me.ratings["Resources"], gem.me.ratings["Resources"]) == (0, 2)
    assert not gem.me.loot


def test_the_shrine_at_its_best_bonus():
    def pray(*answers):
        game = town(Theologian=3).play("loot", "Gold", 1)
        return game.play("shrine", "Offering", "2D of coins", "Right words", "Roll", [4, 5, 6], "Pray at +2", *answers)

    blessed, troubled = pray([6, 5]), pray([1, 1], "Afraid")
    assert effects(blessed) == ["Boon: +1D on tests in the Immortal's sphere"]
    assert (troubled.me.conditions, troubled.me.coins, tab(troubled)) == (["afraid"], 0, 1)
    assert troubled.action("shrine")["closed"] == "One answer in a visit"


def test_what_loot_and_salvage_fetch():
    assert town().play("sell", "Other loot", "Jewellery", [2, 3], "Sell").me.coins == 5
    assert town().play("sell", "Other loot", "Plate", [1, 1], "Sell").me.coins == 1
    assert [town().play("sell", "Kit", ob, *["Sell"][: ob > 3]).me.coins for ob in (3, 4, 7, 8)] == [0, 1, 1, 2]
    game = town(Haggler=3).play("haggle", "Busy crossroads", "Roll", [5, 4, 1], [6, 6, 4], "Keep")
    assert game.play("sell", "Other loot", "Jewellery", [2, 3], "Apply it", "Sell").me.coins == 10
    assert not game.me.effects


def test_the_streets_soil_clothes_and_forbid_recovery():
    game = town("hungry", "angry").play("lodge", "Streets", [3, 4]).play("tavern", "Drink")
    assert (effects(game), game.me.conditions, tab(game)) == (["Soiled: +1 Ob on Circles"], ["angry"], 1)
    assert "streets" in game.start("tavern").option("Drink, and test angry")["closed"]


def test_the_stables_hide_only_the_little_known():
    assert town().play("lodge", "Stables").play("hide", 6, [3]).said.endswith("is found.")
    assert town().play("lodge", "Stables").play("hide", 5, [3]).said.endswith("stays hidden.")
    assert town().play("lodge", "Inn").play("hide").said.endswith("is found.")


def test_a_paid_bill_restores_nature_before_it_makes_you_fresh():
    taxed = town(Resources=2).play("lodge", "Inn").play("pay", "Roll", [4, 6], 4, 3)
    rested = town(Resources=2).play("lodge", "Inn").play("pay", "Roll", [4, 6], 4, 4)
    assert (taxed.me.ratings["Nature"], taxed.me.fresh) == (4, False)
    assert (rested.me.ratings["Nature"], rested.me.fresh) == (4, True)
