"""Whole visits: the remaining procedures, several phones, a random party, and an author's changes."""

import pytest

from pyengine import BookError
from tests.engine.playing import PROJECT, Playing
from tests.engine.random_player import play_at_random
from tests.engine.systems.rewriting import rewritten
from tests.engine.systems.town import arrive, effects, tab, town


def test_a_first_time_player_is_asked_only_what_the_test_needs():
    game = Playing("town-phase").play(
        "haggle", "Fey land", 0, "Injured", "Done", "Will", 5, "Roll 2", [4, 4], [6, 4, 4]
    )
    assert game.me.ratings == {"Haggler": 0, "Will": 5}
    assert effects(game) == ["Curio: +1D for one piece of loot, but not gems"]


def test_the_afraid_neither_help_nor_try_unskilled():
    game = town("afraid", Haggler=0, Will=4).start("haggle", "Fey land", "Will")
    assert "afraid" in game.option("Roll")["closed"]
    game.join("Ula").start("prayer", "First circle", 2, "Add a helper")
    assert game.option("Beren")["closed"] == "The afraid cannot help"


def test_a_check_on_the_road_uses_up_the_try():
    game = town("angry", Will=2).play("spend-checks", 1, "Angry", "Roll", [1, 1])
    arrive(game).play("lodge", "Inn")
    assert game.start("recover").option("Angry")["closed"] == "One try in a visit"


def test_rough_beds_and_drinks():
    assert town("injured").play("lodge", "Stables").start("recover").option("Injured")["closed"]
    game = town("angry", "exhausted", Will=2).play("lodge", "Flophouse").play("recover", "Angry", "Roll", [4, 4])
    assert game.start("recover").option("Exhausted")["closed"] == "Flophouse: no test for exhausted"
    day = town("afraid", Will=3).play("lodge", "Day visit").play("tavern", "Drink, and", "Roll", [4, 4, 4])
    assert (day.me.conditions, tab(day)) == ([], 1)


def test_help_is_charged_only_if_hired_and_only_one_group_is():
    game = town(Circles=2).play("hire", 2, "Guards", "Roll", [4, 1], "Twist").play("hire", "Guards", "Roll", [4, 4])
    assert tab(game) == 2
    assert game.join("Ula").start("hire", 2).option("Guards")["closed"] == "Beren has already hired some"
    assert town().start("hire", 1).option("Porters")["closed"] == "Needs level 2"


def test_leads_add_their_factors():
    game = town(Circles=3).start("ask-around", "Two or more", "Widely told", "Ancient", "Guarded", "Done")
    assert (game.option("Roll")["label"], game.option("Roll")["price"]) == ("Roll 4 dice", "Ob 5, Tab +1")
    game.answer("Roll", [1, 1, 1, 1], "A new enemy", "Grell", "Oakham")
    game.play("research", "A census", "Done", 3, "Roll", [4, 5, 6])
    assert (tab(game), game.start("lodge").option("Home")["note"]) == (2, "With Grell (enemy)")
    assert "gives you a lead" in game.said


def test_a_prayer_works_once_and_ignores_the_order():
    game = town("angry", "sick", Theologian=2).play("cast", "Cleric", "Balm", "Sick")
    assert (game.me.conditions, game.start("cast").option("Balm")["closed"]) == (["angry"], "Once in a visit")
    game.tap("cancel").play("memorise", "At a temple", 2, "Roll 4", [4, 4, 1, 1], "Done")
    assert "how many prayers there is room for" in game.said


def test_with_no_dice_for_the_bill_the_gm_picks_a_consequence():
    game = town(Resources=0, Circles=3).play("lodge", "Inn")
    assert any("collectors" in line for line in game.due)
    assert game.play("pay", "Go without", "Bad name").me.ratings["Circles"] == 2


def test_no_bill_makes_you_fresh_unless_you_slept_rough():
    assert town().play("lodge", "Day visit").play("pay", 3, 3).me.fresh
    assert not town().play("lodge", "Streets", [4, 5]).play("pay").me.fresh
    assert town().play("lodge", "Hotel").play("start-out").me.fresh


def test_whoever_came_fresh_does_not_leave_fresh_on_a_failed_bill():
    game = town(Resources=2).tap("set", path=["party", 0, "fresh"], value=True)
    assert not game.play("pay", 2, "Roll", [1, 1], "Tax").me.fresh


def test_a_town_keeps_its_kind_its_lacks_and_its_lodging_surcharge():
    game = arrive(town(Haggler=2)).play("describe-town", "Busy crossroads", "Hotel", "Done")
    game.play("haggle", "Roll", [4, 4], [2, 2, 2], "Keep").play("start-out").play("leave", [1])
    arrive(game, name="oakham").start("lodge")
    assert "Oakham remembers Beren. Taken for rich: lodging +1." in game.due
    assert (game.option("Inn")["price"], game.option("Hotel")["closed"]) == ("Tab +3", "This town: no hotel")
    assert tab(game.answer("Inn", "Done")) == 3


def test_two_phones_share_a_town_and_keep_their_own_characters():
    host = arrive(town(Fighter=2), [1, 2], [1, 1, 2], "Go in", "Roll", [4, 4])
    guest = town(Haggler=4, Fighter=2)
    with guest.setup() as play:
        play.me.name = "Ula"
    host.hand_to(guest, "place")
    assert "Brawl: waiting for Ula." in guest.due
    guest.play("take-part", "Roll", [4, 4]).play("haggle", "Busy crossroads", "Roll", [4, 4, 4, 4], [1, 1, 2], "Keep")
    host.hand_to(guest, "place")
    guest.hand_to(host, "place")
    assert host.action("buy")["closed"] == guest.action("buy")["closed"] == "Ula's haggling: no market"
    assert (tab(guest), host.me.stay.tab) == (1, [])


def test_the_gms_guilds_rumours_and_hooks_replace_the_house_tables():
    game = town(Resources=3).play("lists", "Guilds", "Add one", "Coopers", "Add one", "Masons", "Done", "Wood")
    assert game.world.guilds == {"Coopers": "Wood", "Masons": "Stone"}
    game.play("lists", "Rumours", "Add one", "Owls", "Done").play("lists", "Hooks", "Add one", "A bell tolls", "Done")
    game.play("arrive", "Oakham", [2], "Roll", [1, 2], [5, 5, 1], [1], "Roll", [1], "Go in")
    assert (game.world.town.watch, effects(game)) == ("Masons", ["Strike: no coopers", "Strike: +1 Ob for wood"])
    game.play("tavern", "Listen").play("start-out").play("leave")
    assert "Rumour: Owls" in game.said
    assert "Hook: A bell tolls" in game.said


def test_a_stand_in_is_named_as_a_house_table():
    game = arrive(town()).play("start-out").play("leave", [1])
    titles = {line.get("title") for entry in game.journal for line in entry["lines"]}
    assert {"On watch (house table)", "Hook (house table)"} <= titles


def bill_adds_up(game):
    for panel in game.screen["panels"]:
        if panel.get("title") == "Tab":
            assert panel["total"]["value"] == sum(line["value"] for line in panel["lines"])


def hurry_along(game):
    """Left alone, a random party would hardly ever leave: after a few actions, send it to the bill and the gate."""
    bill_adds_up(game)
    done = [entry["title"] for entry in reversed(game.journal) if not entry["undone"]]
    if game.screen["doing"]:
        return
    if not game.world.town.reached:
        game.start("arrive")
    elif [*done, "Arrive at a town"].index("Arrive at a town") > 8:
        if unpaid := [hero.name for hero in game.party if not hero.stay.paid]:
            game.switch(unpaid[0])
        if not game.screen["doing"]:
            game.start("pay" if unpaid else "leave")


def test_a_random_party_plays_whole_visits():
    game = play_at_random("town-phase", 1, taps=280, characters=4, check=hurry_along)
    assert sum(entry["title"] == "Leave town" and not entry["undone"] for entry in game.journal) >= 2


def test_a_meddling_gm_breaks_nothing():
    play_at_random("town-phase", 1, taps=60, characters=4, check=bill_adds_up, meddle=True)


def test_a_changed_cost_changes_the_bill(tmp_path):
    changes = {"index.md": ("**Rumours** | +1", "**Rumours** | +3"), "lodging.md": ("**Inn** | 2", "**Inn** | 4")}
    game = town(book=rewritten(tmp_path, "town-phase", changes))
    assert tab(game.play("lodge", "Inn").play("tavern", "Listen")) == 7


def test_a_renamed_row_or_a_lost_number_fails_the_build(tmp_path):
    def line_of(page, words):
        lines = (PROJECT / "docs/town-phase" / page).read_text("utf-8").splitlines()
        return next(number for number, line in enumerate(lines, 1) if words in line)

    changes = {"haggling.md": ("**Thrift.**", "**Frugal.**"), "events.md": ("Fighter Ob 2", "Fight")}
    with pytest.raises(BookError) as error:
        rewritten(tmp_path, "town-phase", changes)
    assert f"town-phase/haggling.md:{line_of('haggling.md', 'Thrift')}:" in str(error.value)
    assert f"town-phase/events.md:{line_of('events.md', 'Brawl.')}:" in str(error.value)
