import pytest

from pyengine import BookError, InputError
from pyengine.systems.realm_events.state import Holding, Settlement, Thread
from tests.engine.playing import Playing
from tests.engine.random_player import play_at_random
from tests.engine.systems.rewriting import rewritten

QUIET = [9]


def realm(*settlements, **fields):
    game = Playing("realm-events")
    with game.setup() as play:
        play.world.settlements = list(settlements)
        vars(play.world).update(fields)
    return game


def clocks(game):
    return {thread.name: thread.clock for _, thread in game.world.open_threads}


def alerts(game):
    return [panel["text"] for panel in game.screen["panels"] if panel["kind"] == "due" and panel["alert"]]


def next_season(game, *events):
    return game.play("advance", "End").play("advance", "End").play("advance", "End", *events)


def test_the_realm_and_each_troubled_settlement_roll_once():
    ash = Settlement("Ash", [Thread("Feud"), Thread("Cult")], besieged=True)
    game = realm(ash, Settlement("Birch", occupied=True), Settlement("Cedar"), threads=[Thread("Debt")])
    game.play("season", [14], [14], [14])
    assert [place.luxuries for place in game.world.places] == [1, 1, 1, 0]


def test_a_new_thread_earns_no_roll_in_its_own_season():
    game = realm(Settlement("Ash")).play("season", [5], "Ash", "The duke")
    [new] = game.world.settlements[0].threads
    assert new == Thread("Pretender", "The succession", "The duke", 1, id=new.id)
    assert game.start("thread", "Feud", "Ash", 1, "").prompt["ideas"] == ["The duke"]


@pytest.mark.parametrize(("die", "left"), [(9, 4250), (8, 3825)])
def test_plague_strikes_the_largest_settlement(die, left):
    game = realm(Settlement("Ash", population=900), Settlement("Birch", population=4250, aqueduct=True))
    assert game.start("season", [1], 1).option("Roll")["exactly"] == "3/5"
    game.answer("Roll", [die])
    assert [each.population for each in game.world.settlements] == [900, left]


def test_a_settlements_plague_stays_there():
    game = realm(Settlement("Ash", population=909, besieged=True), Settlement("Birch", population=4250))
    game.play("season", QUIET, [1], "No", 0, "Roll", [11])
    assert [each.population for each in game.world.settlements] == [819, 4250]


def test_a_quiet_season_advances_a_settlements_worst_thread():
    ash = Settlement("Ash", [Thread("Feud", clock=2), Thread("Cult", clock=5)])
    game = realm(ash, Settlement("Birch", occupied=True), threads=[Thread("Debt", clock=3)])
    game.play("season", [10], [10], "Schism", [10])
    assert clocks(game) == {"Debt": 3, "Feud": 2}
    assert alerts(game) == ["Cult in Ash has resolved itself: Schism"]
    assert "Birch: nothing happens" in game.said


def test_the_oldest_thread_is_the_worst_on_a_tie_even_if_acted_on():
    game = realm(Settlement("Ash", [Thread("Feud", clock=2, acted_on=True), Thread("Cult", clock=2)]))
    assert clocks(game.play("season", QUIET, QUIET)) == {"Feud": 3, "Cult": 2}


def test_a_fire_is_paid_for_or_burns_a_tier():
    def burning(gold):
        return realm(Settlement("Ash", holdings=[Holding("Mill", 3)]), gold=gold).start("season", [4], "Ash", "Mill")

    rich, poor = burning(1200).answer("Pay"), burning(1199)
    assert (rich.world.gold, rich.world.settlements[0].holdings[0].tier) == (0, 3)
    with pytest.raises(InputError, match="only 1,199 gp"):
        poor.answer("Pay")
    poor.answer("Let it burn")
    assert (poor.world.gold, poor.world.settlements[0].holdings[0].tier) == (1199, 2)


def test_ignored_beasts_reach_a_trial_and_then_resolve():
    game = realm(Settlement("Ash", rural=True), dragons=False).play("season", [17], "Ash", "")
    assert (clocks(game.play("advance", "End")), alerts(game)) == ({"Strange beasts": 3}, [])
    assert game.start("advance").prompt["text"] == "Strange beasts in Ash: 3 → 4, open to a Trial."
    assert alerts(game.answer("End")) == ["Strange beasts in Ash is at 4: open to a Trial, and resolves at 6"]
    game.start("advance", "End")
    assert clocks(game) == {"Strange beasts": 5}
    game.answer(QUIET, [11])
    assert game.prompt["title"] == "Strange beasts in Ash has reached 6"
    assert clocks(game.answer("Flight")) == {}


def test_beasts_need_a_rural_settlement_and_are_a_drake_with_dragons():
    game = realm(Settlement("Ash", besieged=True, rural=False))
    game.play("season", [17], "Name a settlement", "Fen", "Yes", "", [17])
    assert clocks(game) == {"Wild drake": 2}
    assert "no effect" in game.said


@pytest.fixture
def feud():
    ash = Settlement("Ash", [Thread("Feud", clock=4)], size_rank=3)
    return realm(ash, size_rank=5, gold=2000, authority=2, faith=True).start("close", 2)


def test_closing_shows_both_prices_and_can_be_bought(feud):
    roll, pay = feud.option("Roll"), feud.option("Pay")
    assert (roll["note"], roll["price"], roll["exactly"]) == ("1d20 ≥ 14, +2 bonus", "1 Authority", "9/20")
    assert pay["price"] == "1 Authority and 1,200 gp"
    feud.answer("Pay")
    assert (clocks(feud), feud.world.gold, feud.world.authority) == ({}, 800, 1)


def test_a_failed_closing_costs_authority_and_holds_the_clock_for_a_month(feud):
    feud.answer("Roll", [11]).play("advance", "End")
    assert (clocks(feud), feud.world.authority) == ({"Feud": 4}, 1)
    assert clocks(feud.play("advance", "End")) == {"Feud": 5}


@pytest.mark.parametrize(("omen", "die", "left"), [("Heed", 11, {}), ("Ignore", 12, {"Feud": 4})])
def test_an_omen_tips_one_check(feud, omen, die, left):
    feud.answer("Ask for an omen", "", omen, "Roll", [die])
    assert (clocks(feud), feud.world.omens) == (left, [])


def test_a_thread_at_zero_closes_for_authority_alone():
    game = Playing("realm-events").play("close", "Feud", 0, 1, 0, "Pay")
    assert (clocks(game), game.world.authority, game.world.gold) == ({}, 0, None)
    assert game.action("close")["closed"] == "It takes 1 Authority, and you have 0"


def test_a_trial_needs_a_clock_of_four():
    game = realm(threads=[Thread("Feud", clock=3), Thread("Cult", clock=4)]).start("trial")
    assert game.option("Feud")["closed"] == "Its clock has not reached 4"
    assert clocks(game.answer("Cult", "It is settled")) == {"Feud": 3}


def test_the_preview_is_a_last_chance_to_mark_a_thread():
    game = realm(threads=[Thread("Feud", clock=5), Thread("Cult", clock=1)], events_rolled=True).start("advance")
    assert game.prompt["text"] == "Feud: 5 → 6, and it resolves itself.\nCult: 1 → 2."
    assert clocks(game.answer("We acted on Feud", "End")) == {"Feud": 5, "Cult": 2}


def test_a_clock_filled_by_hand_is_not_missed():
    game = realm().play("thread", "Feud", 2, "The mill", "Osric")
    game.tap("set", path=["world", "threads", 0, "clock"], value=6)
    assert alerts(game) == ["Feud has reached 6, and must resolve"]
    assert clocks(game.play("overdue", "War")) == {}


def test_a_storm_rolls_for_every_ship():
    assert realm().play("season", [18], 5, [1], [4], [1], [6], [2]).world.ships == 3
    game = realm(Settlement("Ash", ships=1, besieged=True), ships=2).play("season", [18], [1], [2], [3], [18], [1])
    assert [place.ships for place in game.world.places] == [1, 0]


def figure(game, name, place="The realm"):
    return next(line["value"] for line in game.panel(place)["lines"] if line["label"] == name)


def test_a_hard_winter_waits_for_next_season():
    game = realm().play("season", [2]).play("reckon", 200, 100, 100)
    assert (figure(game, "Food need"), game.due) == (200, ["Hard winter: Food need +20%. Starts next season"])
    assert figure(next_season(game, [13]), "Food need") == 240
    assert figure(game, "Food") == 110
    assert (figure(next_season(game, QUIET), "Food need"), figure(game, "Food"), game.due) == (200, 100, [])


def test_bandits_cut_trade_until_they_are_cleared():
    game = realm(Settlement("Ash", usual_trade=50, besieged=True), usual_trade=200, authority=1, gold=500, size_rank=2)
    game.play("season", [3], "The realm", "", [3], "")
    assert (figure(game, "Trade"), figure(game, "Trade", "Ash")) == (180, 40)
    game.play("close", "Bandits", 0, "Pay")
    assert (figure(game, "Trade"), figure(game, "Trade", "Ash"), game.world.gold) == (200, 45, 300)


def test_bandits_that_resolve_were_never_cleared():
    game = realm(threads=[Thread("Bandits", clock=5, trade_change=-10)], usual_trade=200, month=3)
    assert figure(game.play("advance", "End", "Revolt", QUIET), "Trade") == 180
    assert figure(game.play("lift", "Bandits"), "Trade") == 200


def test_a_guild_gets_its_charter_or_doubles_the_unrest():
    assert realm().play("season", [6], "Dyers", "Grant").world.annals == ["A charter for Dyers"]
    assert realm().play("season", [6], "Dyers", "Refuse", 3).world.unrest == 6


def test_an_envoy_mends_a_border_incident():
    game = realm().play("season", [7], "Norland").play("envoy", "Norland", "No")
    assert game.world.neighbours[0].relations == -1
    assert game.play("envoy", "Norland", "Yes").world.neighbours[0].relations == 0


@pytest.mark.parametrize(("faith", "stakes"), [("Yes", "Faith"), ("No", "Unrest")])
def test_heresy_depends_on_the_module(faith, stakes):
    [new] = realm().play("season", [8], faith, "").world.threads
    assert new == Thread("Heresy", stakes, clock=1, id=new.id)


def test_a_rich_vein_keeps_the_better_roll():
    game = realm().play("season", [15]).play("survey", 5, 2)
    assert ("better roll: 5" in game.said, game.world.free_surveys) == (True, 0)


def test_a_stranger_eases_the_officer_search_for_one_season():
    game = realm().play("season", [16]).play("check", "Search for an officer", 15, 0, "Roll", [13])
    assert game.said.endswith("passed.")
    next_season(game, QUIET).play("check", "Search for an officer", 15, "Roll", [13])
    assert game.said.endswith("failed.")


def test_without_faith_only_the_event_gives_an_omen():
    game = realm().play("modules", "Done")
    assert "only the Omen event" in game.action("omen")["closed"]
    game.play("season", [19], "They march in spring").play("omen", "Another", "Parley", "", "Heed")
    assert game.action("omen")["closed"]
    assert game.play("check", "Riding", 10, 0, "Roll", [9]).said.endswith("failed.")
    assert game.play("check", "Parley", 10, 0, "Roll", [9]).said.endswith("passed.")


def test_a_patron_needs_faith():
    game = realm(faith=False).start("season", [20])
    assert game.option("A patron power")["closed"] == "Only with Faith and Oaths"
    assert game.answer("A Prodigy officer").world.annals == ["A Prodigy officer"]


def test_a_siege_marked_by_hand_adds_a_roll():
    game = realm().play("settlement", "Ash", "Besieged", "Done")
    assert game.action("season")["note"] == "One roll each: The realm, Ash"


def test_an_events_numbers_are_read_from_its_row_in_any_order(tmp_path):
    fire = "Pay 400 gp for each tier of one holding, at once, or it drops 1 tier."
    book = rewritten(
        tmp_path, "realm-events", {"events.md": (fire, "A holding drops 2 tiers, or pay 1,050 gp a tier.")}
    )
    game = Playing("realm-events", book).start("season", [4], "Name a", "Ash", "Name a", "Mill", 3, 1000)
    assert (game.option("Pay")["price"], game.option("Let it burn")["note"]) == ("3,150 gp", "To tier 1")


def test_the_price_of_closing_is_the_sum_on_the_page(tmp_path):
    book = rewritten(tmp_path, "realm-events", {"threads.md": ("100 × clock × rank", "1,000 × (clock + 1) × rank")})
    game = Playing("realm-events", book).start("close", "Feud", 2, 1, 2, 0, 0)
    assert game.option("Pay")["price"] == "1 Authority and 6,000 gp"


def test_an_event_whose_numbers_are_unclear_fails_the_build(tmp_path):
    with pytest.raises(BookError, match=r'events\.md:\d+: .* says "Aqueduct gives N" 0 times'):
        rewritten(tmp_path / "lost", "realm-events", {"events.md": (" An Aqueduct gives +2.", "")})
    with pytest.raises(BookError, match=r'events\.md:\d+: .* several numbers in row "Hard winter"'):
        rewritten(tmp_path / "extra", "realm-events", {"events.md": ("next season, the need", "for 2 seasons, need")})


def test_random_play_leaves_no_full_clock():
    def check(game):
        world = game.world
        assert all(thread.clock < 6 for _, thread in world.open_threads)
        assert min(world.gold or 0, world.authority or 0) >= 0

    play_at_random("realm-events", 0, taps=100, check=check)


def test_random_play_survives_a_meddling_gm():
    assert play_at_random("realm-events", 7, taps=60, meddle=True).journal
