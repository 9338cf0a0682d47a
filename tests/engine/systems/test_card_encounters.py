import json
from random import Random

import pytest

from pyengine import DECK, BookError, InputError
from tests.engine.playing import Playing
from tests.engine.random_player import play_at_random
from tests.engine.systems.rewriting import rewritten

SYSTEM = "card-encounters"


def zone(edl=3, **options):
    return Playing(SYSTEM, **options).play("move", "A zone", "Fens", edl)


def city(edl=3):
    return Playing(SYSTEM).play("move", "A city", "Ratburg", edl)


def hours(game):
    return (game.world.day - 1) * 24 + game.world.hour - 6


def test_a_zone_day_draws_by_day_and_by_night():
    game = Playing(SYSTEM).play("zone-day", 3, "No", ["7S"], ["4H"], "No, carry on")
    assert "Day: trouble costs the party 21 hours" in game.said
    assert "Night: the party meets friendly folk" in game.said
    assert hours(game) == 24 + 21
    assert game.panel("Cards left")["value"] == 50


def test_days_lost_draw_no_cards():
    game = zone().play("draw", ["QS"], [4])
    assert (hours(game), game.world.discards) == (7 * 24, ["QS"])


def test_delays_in_one_period_add_up():
    game = zone().play("zone-day", "By day", ["QS"], [4], ["2S"], ["AS"])
    assert game.world.hours_lost == 7 * 24 + 6 + 3


def test_delays_offers_and_timed_effects_stand_on_the_clock():
    game = zone().tap("add", path=["world", "timed_effects"], value="Poison")
    game.tap("set", path=["world", "timed_effects", 0, "hours_left"], value=25).play("draw", ["7S"])
    assert game.due == ["Poison: until day 2, 07:00."]
    assert game.start("draw", ["8D"]).prompt["text"] == "It would last until day 2, 11:00."
    game.answer("Accept", "In full")
    assert [tuple(line.values()) for line in game.panel("Delays and offers")["lines"]] == [
        ("Hold-up", "21 hours", "Until day 2, 03:00"),
        ("Odd job", "8 hours", "Until day 2, 11:00"),
    ]
    assert (game.panel("Hour")["filled"], game.due) == (11, [])
    assert "Poison ends on day 2, 07:00." in game.said


def test_a_stat_card_can_be_rewritten_or_torn_up():
    game = zone().play("stat-cards", "Fens", "Bog hag", "HD 2").play("stat-cards", "Fens", "Wisp", "HD 1")
    game.play("change-card", "Bog hag", "Rewrite", "", "HD 6").play("change-card", "Wisp", "Tear")
    assert [(card.name, card.details) for card in game.world.decks[0].cards] == [("Bog hag", "HD 6")]


def test_an_offer_that_is_declined_changes_nothing():
    game = zone().start("draw", ["8D"])
    assert (game.option("Accept")["note"], game.option("Accept")["price"]) == ("A chance of 240 gp", "8 hours")
    game.answer("Decline")
    assert (hours(game), game.world.gold_won) == (0, 0)


@pytest.mark.parametrize(("verdict", "gold"), [(["In full"], 3000), (["Another sum", 500], 500), (["Not at all"], 0)])
def test_a_big_score_takes_its_days_whether_or_not_it_pays(verdict, gold):
    game = zone().play("draw", ["KD"], [2], "Accept", *verdict)
    assert "a chance of 3,000 gp, which takes 2 days" in game.said
    assert (hours(game), game.world.gold_won) == (48, gold)


def test_an_ace_is_worth_one():
    assert hours(zone().play("draw", ["AS"])) == 3
    game = zone().play("draw", ["AD"], "Accept", "In full")
    assert (hours(game), game.world.gold_won) == (1, 30)


def test_a_face_club_brings_more_foes_or_a_stronger_one():
    more = city().start("draw", ["JC"], "Deck B", "1d2 + 1 from Deck B", [2])
    assert "3 stat cards from Deck B" in more.said
    stronger = city().start("draw", ["JC"], "Deck B", "One from", [2])
    assert "1 stat card from EDL 5 (blue)" in stronger.said


def test_how_many_cards_are_drawn():
    spades = [[f"{number}S"] for number in range(2, 8)]
    assert len(city().play("city-hours", "Chased", 12, *spades).world.discards) == 6
    idle = city().play("city-hours", "Not adventuring", 12)
    assert (idle.world.discards, hours(idle)) == ([], 12)
    assert len(zone().play("zone-day", "Day and night", *spades[:4]).world.discards) == 4


def test_a_city_period_is_drawn_for_once_however_it_is_split():
    game = city(0).play("city-hours", "Adventuring", 3, ["2S"])
    assert game.due == ["The next card is due after 1 more hour of adventuring."]
    game.play("city-hours", "Adventuring", 1).play("city-hours", "Adventuring", 1, ["3S"])
    assert hours(game) == 5


def test_the_lowest_and_highest_levels():
    assert hours(zone(0).play("draw", ["10S"])) == 0
    assert hours(zone(0).play("draw", ["JS"], [2])) == 48
    assert "EDL 12 (purple)" in zone(11).start("draw", ["QC"], "One from", [1]).said
    assert "EDL 13 (purple)" in zone(11).start("draw", ["QC"], "One from", [2]).said


def test_no_card_repeats_until_the_deck_runs_out():
    game = zone(chance=Random(1))

    def draw():
        game.start("draw")
        while game.prompt:
            options = game.prompt["options"]
            game.answer(next((each for each in options if each["main"]), options[-1])["id"])

    for _ in DECK:
        draw()
    assert sorted(game.world.discards) == sorted(DECK)
    draw()
    assert len(game.world.discards) == 1
    assert "is shuffled" in game.said


def test_a_real_card_must_still_be_in_the_deck():
    game = zone().play("draw", ["2S"]).start("draw")
    with pytest.raises(InputError):
        game.answer(["2S"])
    assert game.tap("cancel").play("shuffle").play("draw", ["2S"]).world.discards == ["2S"]


def test_foes_come_from_the_judges_deck_without_repeats():
    game = zone()
    for name in ("Bog hag", "Leeches", "Wisp"):
        game.play("stat-cards", "Fens", name, "HD 2")
    game.start("draw", ["KC"], "1d2 + 1 from Fens", [1], [2], [2])
    assert game.said.endswith("Wisp: HD 2")
    assert "Leeches: HD 2" in game.said


def test_the_player_view_hides_the_judges_side():
    game = zone().play("stat-cards", "Fens", "Bog hag", "HD 6").start("draw", ["2C"], "1 from Fens")
    assert "Bog hag" in json.dumps(game.screen)
    seen = json.dumps(game.tap("player_view", on=True).screen)
    assert "a fight!" in seen
    assert not [secret for secret in ("Bog hag", "HD 6", "2C", "EDL") if secret in seen]


def test_players_hear_a_rumour_but_not_its_truth():
    game = zone().play("stat-cards", "Rumour", "The miller is a spy", "False").play("draw", ["KH"], "Rumour (green)")
    lines = {line.get("text"): line.get("secret", False) for line in game.journal[-1]["lines"]}
    assert (lines["Rumour: The miller is a spy"], lines["False"]) == (False, True)


def test_places_are_remembered():
    game = zone().play("move", "A city", "Docks", 5).play("zone-day", "No", ["AS"], ["2S"])
    assert [place.name for place in game.world.places] == ["Fens", "Docks"]
    assert game.world.hours_lost == 9


def test_the_sums_are_read_from_the_page(tmp_path):
    book = rewritten(tmp_path, SYSTEM, {"zones.md": ("Lose n × EDL hours", "Lose 2 × n + EDL days")})
    assert hours(zone(book=book).play("draw", ["4S"])) == 11 * 24


def test_a_row_without_its_sum_fails_the_build(tmp_path):
    with pytest.raises(BookError, match=r'zones.md:\d+: .* no amount .* before "hour" in row "Hold-up"'):
        rewritten(tmp_path, SYSTEM, {"zones.md": ("Lose n × EDL hours", "Lose a while")})


@pytest.mark.parametrize("meddle", [False, True])
def test_a_random_judge(meddle):
    def check(game):
        discards = game.state["world"]["discards"]
        assert len(set(discards)) == len(discards)

    assert play_at_random(SYSTEM, 1, taps=60, check=check, meddle=meddle).journal


def test_a_renamed_zone_or_deck_keeps_its_stat_cards():
    written = zone().play("stat-cards", "Fens", "Bog hag", "HD 2")
    moved_in = zone().tap("add", path=["world", "decks"], value="fens")
    moved_in.tap("add", path=["world", "decks", 0, "cards"], value="Bog hag")
    for game in (written, moved_in):
        game.tap("set", path=["world", "places", 0, "name"], value="Mire")
        game.tap("set", path=["world", "decks", 0, "name"], value="Swamp things")
        assert "Bog hag" in game.start("draw", ["2C"], "1 from Swamp things").said


def test_a_levels_deck_is_found_however_it_was_typed():
    game = zone().play("stat-cards", "Another deck", "edl-3", "Ogre", "")
    assert "Ogre" in game.start("draw", ["2C"], "1 from edl-3 (yellow)").said


def test_two_places_of_one_name_are_told_apart():
    game = zone().play("move", "A zone", "Fens", 5).play("move", "Somewhere new", "A city", "Docks", 1)
    assert game.play("move", "Fens (2)").world.places[0].edl == 3


def test_the_pages_tables_draw_from_the_games_deck():
    game, zones = zone().play("draw", ["2S"]), {"what": {"roller": "card-encounters/zones#zone-encounters"}}
    with pytest.raises(InputError, match="not in the deck"):
        game.tap("roll", request=zones | {"faces": ["2S"]})
    results = game.tap("roll", request=zones | {"faces": ["3H"]}).reply["rolled"]["results"]
    assert game.screen["deck"] == ["2S", "3H"]
    assert game.tap("undo").screen["deck"] == ["2S"]
    assert game.tap("rolled", results=results).screen["deck"] == ["2S", "3H"]
    assert game.tap("shuffle").screen["deck"] == []


def test_players_get_none_of_the_judges_side_by_any_way():
    game = zone().play("stat-cards", "Fens", "SECRET hag", "").tap("note", text="SECRET plan").play("draw", ["7S"])
    game.tap("roll", request={"what": {"dice": "1d6+SECRET"}, "names": {"secret": 1}})
    for key in ("timed_effects", "places"):
        game.tap("add", path=["world", key], value="SECRET thing")
    game.play("draw", ["2S"]).start("move").tap("player_view", on=True)
    assert "secret " not in game.seen().casefold().replace('"secret"', "")
    assert "7S" not in game.seen()
    assert "trouble costs the party 21 hours" in game.seen()
    for kind, details in {"shuffle": {}, "cancel": {}, "answer": {"question": "Where to?", "value": "#x"}}.items():
        with pytest.raises(InputError, match="Only the GM"):
            game.tap(kind, **details)
    assert (game.screen["actions"], game.screen["undo"], game.screen["deck"]) == ([], None, None)


@pytest.mark.parametrize(
    ("sum", "lost"), [("1,000 x EDL hours", 3000), ("EDL − 1 days", 48), ("1.5 × EDL hours", 4), ("EDL − 9 hours", 0)]
)
def test_an_edited_sum_is_read_whole(tmp_path, sum, lost):
    book = rewritten(tmp_path, SYSTEM, {"zones.md": ("n × EDL hours", sum)})
    assert hours(zone(book=book).play("draw", ["4S"])) == lost


def test_a_game_of_version_1_keeps_each_places_deck():
    world = {"places": [{"name": "Fens", "kind": "zone"}, {"name": "Docks", "kind": "city", "deck": "Deck B"}]}
    world["decks"] = [{"name": "FENS", "cards": [{"name": "Bog hag"}]}]
    game = Playing(SYSTEM)
    old = json.loads(game.saved)
    game.saved = json.dumps(old | {"version": 1, "state": old["state"] | {"world": world}})
    world = game.tap("look").world
    assert [deck.name for deck in world.decks] == ["FENS", "Deck B"]
    assert [place.deck for place in world.places] == [deck.id for deck in world.decks]
