import json
from functools import partial
from random import Random

import pytest

from pyengine import Cup, InputError
from pyengine.play import requests, shared_table
from pyengine.play.shared_table import GM
from pyengine.systems.town_phase.state import Effect
from tests.engine.playing import Playing, rulebooks
from tests.engine.random_player import SYSTEMS
from tests.engine.systems.town import town
from tests.fair import at_the_fair, fair_book


class Host:
    """Stores what the engine returns, as a host does."""

    def __init__(self, system="fair", book=None):
        self.book, self.cup = book or fair_book(), partial(Cup, chance=Random(3))
        self.table, self.entries, self.steps = shared_table.open_table(self.book, system), {}, {}

    def store(self, change):
        change = json.loads(json.dumps(change))
        self.table, self.rolled = change["table"], change["rolled"]
        self.entries |= {entry["number"]: entry for entry in change["entries"]}
        self.steps |= {step["number"]: step["json"] for step in change["steps"]}
        for number, undone in change["undone"]:
            self.entries[number]["undone"] = undone
        return self

    def sit(self, seat, **wish):
        return self.store(shared_table.take_seat(self.book, self.table, seat, wish))

    def tap(self, seat, kind, **details):
        tap = {"kind": kind, **details}
        wanted = shared_table.records_needed(self.book, self.table, seat, tap)
        steps = [self.steps[number] for number in wanted["steps"] if number in self.steps]
        entries = [self.entries[number] for number in wanted["entries"]]
        return self.store(shared_table.play(self.book, self.table, seat, tap, "", steps, entries, self.cup))

    def play(self, seat, action, *answers):
        self.tap(seat, "start", action=action)
        for value in answers:
            self.tap(seat, "answer", question=self.prompt(seat)["title"], value=value)
        return self

    def view(self, seat, **wish):
        return shared_table.views(self.book, self.table, {seat: wish}, list(self.entries.values()))[seat]

    def prompt(self, seat):
        return (self.view(seat)["screen"]["doing"] or {}).get("prompt")

    def export(self, seat):
        steps = [self.steps[number] for number in sorted(self.steps)]
        return shared_table.export(self.book, self.table, seat, "b", "n", list(self.entries.values()), steps)["text"]

    @property
    def state(self):
        return json.loads(self.table["game"])["state"]

    @property
    def coins(self):
        return [each["coins"] for each in self.state["party"]]


@pytest.fixture
def host():
    return Host().sit("a", who=1).sit("b", name="Bo")


def test_a_seat_takes_a_character_a_new_one_or_brings_its_own(host):
    home = at_the_fair().join("Cy").play("eat", "Pay")
    text = requests.share(home.book, {"system": "fair", "game": home.saved, "viewer": home.viewer, "what": "character"})
    host.sit("c", parcel=json.loads(text))
    assert [host.view(seat)["screen"]["active"] for seat in "abc"] == [1, 2, 3]
    assert host.coins == [10, 10, 8]
    for wish in ({"who": 2}, {"who": 9}, {"parcel": json.loads(text)}):
        with pytest.raises(InputError):
            host.sit("d", **wish)
    host.table = shared_table.free_seat(host.book, host.table, GM, "b")
    assert [each["taken"] for each in shared_table.lobby(host.book, host.table)["characters"]] == [True, False, True]
    with pytest.raises(InputError, match="freed"):
        host.tap("b", "look")
    with pytest.raises(InputError, match="Only the GM"):
        shared_table.free_seat(host.book, host.table, "a", "c")


def test_a_seat_whose_character_is_removed_gets_nobody_elses(host):
    assert set(host.tap(GM, "remove", path=["party", 1]).table["seats"]) == {GM, "a"}


@pytest.mark.parametrize(
    "tap",
    [
        {"kind": "set", "path": ["world", "markup"], "value": 1},
        {"kind": "set", "path": ["party", 0, "coins"], "value": 1},
        {"kind": "remove", "path": ["party", 1]},
        {"kind": "add", "path": ["party"], "value": "Twin"},
        {"kind": "field", "of": "trackers", "name": "/Hour", "value": 1},
        {"kind": "switch", "who": 1},
        {"kind": "start", "action": "hide"},
        {"kind": "receive", "parcel": {}},
        {"kind": "shuffle"},
        {"kind": "reveal", "number": 1},
    ],
)
def test_only_the_gm_may(host, tap):
    with pytest.raises(InputError, match="Only the GM"):
        host.tap("b", **tap)


def test_a_player_edits_their_own_character_and_cannot_overrule(host):
    host.tap("b", "set", path=["party", 1, "coins"], value=1).play("b", "eat")
    with pytest.raises(InputError, match="Only the GM"):
        host.tap("b", "answer", question="Pie", value="Pay", override=True)
    assert host.view("b", editing=["world"])["editor"]["trail"][0]["label"] == "Bo"
    assert host.tap(GM, "switch", who=2).tap(GM, "answer", question="Pie", value="Pay", override=True).coins == [10, -1]


@pytest.mark.parametrize(
    "tap", [{"kind": 3}, {"kind": "start"}, {"kind": "set", "path": "x"}, {"kind": "roll", "request": {"what": 1}}]
)
def test_a_malformed_tap_is_refused(host, tap):
    with pytest.raises(InputError, match="cannot be read"):
        host.tap("a", **tap)


def test_an_answer_to_a_price_that_has_changed_is_refused(host):
    token = host.play("a", "eat").prompt("a")["token"]
    host.tap(GM, "set", path=["world", "markup"], value=5)
    with pytest.raises(InputError, match="has changed"):
        host.tap("a", "answer", question="Pie", value="Pay", token=token)
    assert host.tap("a", "answer", question="Pie", value="Pay", token=host.prompt("a")["token"]).coins[0] == 3


def test_the_gms_rolls_are_hidden_until_revealed_and_real_dice_are_marked():
    host = Host("town-adventures", rulebooks()).sit("a", who=1)
    host.tap(GM, "roll", request={"what": {"dice": "1d6+7000"}})
    host.tap("a", "roll", request={"what": {"dice": "2d6"}, "faces": [3, 4]})
    [_joined, entry] = host.view("a")["recent"]
    assert (entry["who"], entry["lines"][0]["real"], host.rolled["text"]) == ("Character 1", True, "7")
    assert "7000" not in host.export("a")
    assert "7000" in str(host.tap(GM, "reveal", number=2).view("a")["recent"])
    with pytest.raises(InputError, match="host throws"):
        host.tap("a", "rolled", results=[])


def test_a_players_undo_takes_back_their_own_step_and_leaves_the_others(host):
    host.play("a", "eat", "Pay").play("b", "eat", "Pay").play("b", "wander")
    hour = host.state["world"]["hour"]
    host.tap("a", "undo")
    assert (host.coins, host.state["world"]["hour"], host.prompt("a")["title"]) == ([10, 8], hour, "Pie")
    assert [entry["undone"] for entry in host.entries.values()] == [False, False, True, False, False]
    assert host.tap("a", "undo").view("a")["screen"]["undo"] is None
    with pytest.raises(InputError, match="nothing to undo"):
        host.tap("a", "undo")
    copy = Playing.imported(host.export(GM), host.book).tap("undo").tap("undo")
    assert ([each.coins for each in copy.party], copy.world.hour) == ([10, 10], 0)


def test_an_undo_is_refused_where_a_later_step_built_on_it_or_read_it(host):
    host.play("a", "wander").play("b", "wander")
    with pytest.raises(InputError, match=r"depends on it \(Bo: Wander\)"):
        host.tap("a", "undo")
    host.tap(GM, "set", path=["world", "markup"], value=2).play("b", "eat", "Pay")
    with pytest.raises(InputError, match=r"Bo: Pie"):
        host.tap(GM, "undo", number=4)
    while host.view(GM)["screen"]["undo"]:
        host.tap(GM, "undo")
    assert (host.coins, host.state["world"]["hour"]) == ([10], 0)


def test_an_undo_behind_other_steps_rerolls_nothing(host):
    hour = host.play("a", "wander").state["world"]["hour"]
    host.play("b", "eat", "Pay").tap("a", "undo")
    assert host.state["world"]["hour"] == 0
    assert host.play("a", "wander").state["world"]["hour"] == hour


def test_a_seat_takes_home_a_game_that_plays_on_without_the_secrets(host):
    host.play(GM, "hide", "The juggler", "Pay").play("b", "eat", "Pay")
    assert "juggler" not in host.export("b") + str(host.view("b"))
    assert "juggler" in host.export(GM)
    assert Playing.imported(host.export("b"), host.book).play("eat", "Pay").me.coins == 6


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_planted_secret_is_in_nothing_that_a_seat_gets(system):
    host = Host(system, rulebooks()).sit("a", name="Ada").tap(GM, "note", text="Xyzzy")
    host.tap(GM, "roll", request={"what": {"dice": "1d6+Xyzzy"}, "names": {"xyzzy": 1}})

    def got(seat):
        journal = shared_table.journal(host.book, host.table, seat, list(host.entries.values()))
        return str([host.view(seat, editing=["world"]), host.export(seat), journal]).casefold()

    assert "xyzzy" in got(GM)
    assert "xyzzy" not in got("a")


@pytest.mark.parametrize("system", SYSTEMS)
def test_whatever_seats_take_back_the_gm_can_still_undo_to_the_start(system):
    host, rng = Host(system, rulebooks()), Random(2)
    start = host.state
    host.sit("a", name="Ada").sit("b", name="Bo")
    for _ in range(80):
        seat = rng.choice([GM, "a", "b"])
        screen = host.view(seat)["screen"]
        assert not screen["faults"]
        prompt = (screen["doing"] or {}).get("prompt")
        offers = [each["name"] for each in screen["actions"] if each["shown"] and not each["closed"]]
        if seat != GM and screen["undo"] and rng.random() < 0.3:
            try:
                host.tap(seat, "undo")
            except InputError as error:
                assert "depends on it" in str(error)
        elif prompt and prompt["kind"] != "secret":
            options = [each["id"] for each in prompt.get("options", []) if not each["closed"]]
            value = {"choice": rng.choice(options or [""]), "number": prompt.get("usual"), "words": "Ash"}
            host.tap(seat, "answer", question=prompt["title"], value=value.get(prompt["kind"]))
        elif offers and not prompt:
            host.tap(seat, "start", action=rng.choice(offers))
    while host.view(GM)["screen"]["undo"]:
        host.tap(GM, "undo")
    assert host.state == start


@pytest.mark.parametrize("system", ["fair", "card-encounters", "town-phase"])
def test_players_see_who_has_joined(system):
    host = Host(system, None if system == "fair" else rulebooks()).sit("a", name="Ada").sit("b", name="Bo")
    assert "Bo joins" in host.view("a")["recent"][-1]["lines"][0]["text"]


def test_a_player_sees_what_the_gm_picks_from_but_can_neither_answer_nor_cancel_it():
    host = Host("town-phase", rulebooks()).sit("a", who=1).tap("a", "real_dice", on=True)
    host.play("a", "prayer")
    host.tap("a", "answer", question="Which prayer?", value=host.prompt("a")["options"][0]["id"])
    for value in (1, "Roll", [1]):
        host.tap("a", "answer", question=host.prompt("a")["title"], value=value)
    assert (host.prompt("a")["kind"], host.prompt("a")["title"]) == ("secret", "The GM picks")
    assert host.view(GM)["screen"]["party"][0]["doing"] == "Pay for a prayer: waiting for the GM"
    for tap in ({"kind": "answer", "question": "The GM picks", "value": "Twist"}, {"kind": "cancel"}):
        with pytest.raises(InputError, match="Only the GM"):
            host.tap("a", **tap)
    assert host.tap(GM, "answer", question="The GM picks", value="Twist").prompt("a") is None


def answer_as(host, seat, *values):
    for value in values:
        host.tap(seat, "answer", question=host.prompt(seat)["title"], value=value)
    return host


@pytest.fixture
def in_town():
    return Host("town-phase", rulebooks()).sit("a", who=1).tap("a", "real_dice", on=True)


def test_only_the_gm_sets_the_town_events_modifier(in_town):
    in_town.play("a", "event")
    with pytest.raises(InputError, match="Only the GM"):
        answer_as(in_town, "a", "Add a bonus")
    assert answer_as(in_town, GM, "Add a penalty").prompt(GM)["options"][0]["label"] == "Roll at -1"


@pytest.mark.parametrize(("action", "answers"), [("research", []), ("ask-around", ["One kind"])])
def test_only_the_gm_picks_how_hard_a_lead_is(in_town, action, answers):
    line = in_town.play("a", action, *answers).prompt(GM)["options"][1]["id"]
    with pytest.raises(InputError, match="Only the GM"):
        answer_as(in_town, "a", line)
    assert [each["id"] for each in answer_as(in_town, GM, line).prompt(GM)["options"] if each["picked"]] == [line]


def test_players_decide_what_to_do_at_a_shut_gate_but_only_the_gm_ends_the_disaster():
    game = town()
    with game.setup() as play:
        play.world.town.effects.append(Effect("Plague", "shuts"))
    host = Host("town-phase", rulebooks())
    host.table = shared_table.open_table(host.book, "town-phase", game.saved)
    options = host.sit("a", who=1).play("a", "wait-outside").prompt("a")["options"]
    assert {each["id"]: each["closed"] for each in options if each["closed"]} == {
        "It is over": "Only the GM can do that."
    }
    with pytest.raises(InputError, match="Only the GM"):
        answer_as(host, "a", "It is over")
    assert answer_as(host, GM, "It is over").prompt("a")["title"] == "At the gate"


def test_taking_a_character_of_the_party_is_in_everyones_journal():
    host = Host().sit("ada", who=1)
    [entry] = host.view("ada")["recent"]
    assert [line["text"] for line in entry["lines"]] == ["Character 1 joins the table."]
