"""What must hold in any game of any system, however it is played. Each function plays one seeded game."""

import json
import re
from copy import copy, deepcopy
from random import Random

from tests.engine.playing import Playing
from tests.engine.random_player import finish_the_action, random_tap

NAMED = {"party", "town", "other_towns", "here", "elsewhere", "settlements", "places", "threads", "neighbours"}
"""Where the things that players name are kept."""
UNNAMED = ("", "The settlement")
"""To give these a name is no renaming: it makes a place of a placeholder."""
ID = re.compile(r"s\d+[a-z]?(\.\d+)+")
PRICES = {
    r"\bOb (\d+)": r"^Roll .*\(Ob (\d+)",
    r"\bTab ([-+]\d+)": r": tab ([-+]\d+), now",
    r"^([\d,]+) (?:coin|gp)": r"(?:pays|Paid) ([\d,]+) (?:coin|gp)",
    r"\b(\d+) Authority": r"(?:pays|Paid) (\d+) Authority",
    r"^target (\d+)": r"^\d+ against (\d+)",
}
"""How a button shows a price, and how the game then says what it has applied."""


def party_of_four(system, seed):
    game = Playing(system, chance=Random(seed))
    for name in ("Bo", "Cy", "Di") if game.screen["party"] else ():
        game.join(name)
    return game


def fork(game):
    other = copy(game)
    other.journal, other.steps = deepcopy(game.journal), dict(game.steps)
    return other


def walk(value, path=()):
    yield path, value
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from walk(each, (*path, key))


def books(game):
    return {key: game.state[key] for key in ("world", "party")}


def a_rename_changes_no_number(system, seed, taps=150):
    """Two games get the same dice and the same taps, and in one of them things are renamed all the time."""
    plain, renamed = party_of_four(system, seed), party_of_four(system, seed)
    names, rngs = Random(seed), (Random(seed), Random(seed))
    for _ in range(taps):
        paths = [path for path, value in walk(books(renamed)) if _is_a_name(path) and value not in UNNAMED]
        if paths and names.random() < 0.3:
            name = "".join(names.choices("bcdfghjklm", k=8)).title()
            renamed.tap("set", path=list(names.choice(paths)), value=name)
        before = plain.prompt
        for game, rng in zip((plain, renamed), rngs, strict=True):
            random_tap(game, rng, history=False)
        assert _numbers(renamed) == _numbers(plain), f"after {before}"
        assert rngs[0].getstate() == rngs[1].getstate(), f"{before} offered something else"


def _is_a_name(path):
    keys = [key for key in path if isinstance(key, str)]
    return keys[-1:] == ["name"] and keys[-2] in NAMED


def _numbers(game):
    asked = game.prompt and [game.prompt["kind"], [each["exactly"] for each in game.prompt.get("options", [])]]
    return [asked, *(value for _, value in walk(books(game)) if isinstance(value, int))]


def no_reference_dangles(system, seed, taps=150):
    """Whatever is removed, no id is left that nothing has."""
    game, rng = party_of_four(system, seed), Random(seed)
    for _ in range(taps):
        random_tap(game, rng, meddle=True)
        paths = [path[:-1] for path, _ in walk(books(game)) if _is_a_name(path) and isinstance(path[-2], int)]
        if paths and rng.random() < 0.1:
            path = rng.choice(paths)
            if path[0] != "party" or len(game.state["party"]) > 1:
                game.tap("remove", path=list(path))
        assert not game.screen["faults"]
        values = list(walk(books(game)))
        ids = {value for path, value in values if path[-1:] in (("id",), ("uid",), ("visit",))}
        assert not [(path, each) for path, each in values if ID.fullmatch(str(each)) and each not in ids]
        assert not [each for path, each in values if path[-2:-1] == ("heroes",) and each not in ids]


def nothing_is_paid_twice(system, seed, taps=150):
    """One character leaves a due action open, and another does it. If it is then no longer due, the first has ended."""
    game, rng = party_of_four(system, seed), Random(seed)
    for _ in range(taps if game.screen["party"] else 0):
        random_tap(game, rng)
        idle = [each["id"] for each in game.screen["party"] if not each["doing"]]
        if len(idle) < 2:
            continue
        race, (first, second) = fork(game), rng.sample(idle, 2)
        for action in _due(race.tap("switch", who=first)) & _due(race.tap("switch", who=second)):
            alone = fork(race).tap("start", action=action)
            finish_the_action(alone, Random(seed))
            raced = fork(race).tap("switch", who=first).tap("start", action=action)
            if raced.prompt and action not in _due(alone.tap("switch", who=first)):
                opened = books(raced)
                finish_the_action(raced.tap("switch", who=second).tap("start", action=action), Random(seed))
                still = raced.tap("switch", who=first).screen["doing"]
                if opened == books(race) and still and action not in _due(fork(raced).tap("cancel", override=True)):
                    raise AssertionError(f"{action} has been done, and still asks {still['prompt']['title']}")


def _due(game):
    return {each["name"] for each in game.screen["actions"] if each["due"]}


def each_price_shown_is_applied(system, seed, taps=150):
    """Every button with a price is tapped on a copy of the game, and followed by the usual answers.

    Returns how many prices were seen to be applied.
    """
    game, rng, checked = party_of_four(system, seed), Random(seed), 0
    for number in range(taps):
        if system == "town-phase" and number % 30 == 0:
            _curse(game)
        random_tap(game, rng, meddle=True)
        if game.prompt:
            options = [each for each in game.prompt.get("options", []) if not each["closed"]]
            ask = {"kind": "answer", "question": game.prompt["title"]}
            buttons = [(each["price"], ask | {"value": each["id"]}) for each in options if each["picked"] is None]
        else:
            actions = [each for each in game.screen["actions"] if each["shown"] and not each["closed"]]
            buttons = [(each["note"], {"kind": "start", "action": each["name"]}) for each in actions]
        for price, tap in rng.sample(buttons, min(len(buttons), 4)):
            for shown, said in PRICES.items():
                if promised := re.search(shown, price):
                    applied = _applied(fork(game), tap, said)
                    assert applied in (None, promised[1]), f"{tap} shows {price}, and applies {applied}"
                    checked += applied is not None
    return checked


def _curse(game):
    """The dice seldom bring what raises every obstacle."""
    effects = ["world", "town", "effects"]
    new = [*effects, len(game.tap("add", path=effects, value="Curse").world.town.effects) - 1]
    game.tap("set", path=[*new, "kind"], value="obstacle").tap("set", path=[*new, "amount"], value=2)


def _applied(game, tap, said):
    def lines():
        done = [line for entry in game.journal[written:] for line in entry["lines"]]
        return [*done, *(game.screen["doing"] or {"lines": []})["lines"]]

    written = len(game.journal)
    already = len(lines())
    game.tap(**tap)
    for _ in range(6):
        if found := [each for line in lines()[already:] if (each := re.search(said, line.get("text", "")))]:
            return found[0][1]
        usual = [each["id"] for each in (game.prompt or {}).get("options", []) if each["main"] and not each["closed"]]
        if not (usual or (game.prompt and game.prompt["kind"] == "number")):
            break
        game.tap("answer", question=game.prompt["title"], value=usual[0] if usual else game.prompt["usual"])
    return None


def a_planted_secret_reaches_no_player(system, seed, taps=60):
    """In a system with a player view. The same for a seat, in every system, is in test_shared_table."""
    game, rng, secret = party_of_four(system, seed), Random(seed), "Xyzzy"
    for _ in range(taps if game.screen["player_view"] is not None else 0):
        if (game.prompt or {}).get("title") in ("Stats", "Notes for the Judge", "Who or what is it?"):
            game.answer(secret)
        random_tap(game, rng)
        result = {"dice": "1d6", "faces": [], "modifiers": [], "total": 1, "text": secret, "then": []}
        plants = [
            {"kind": "note", "text": secret},
            {"kind": "rolled", "results": [result]},
            {"kind": "add", "path": ["world", "timed_effects"], "value": secret},
        ]
        game.tap(**rng.choice(plants))
        assert secret in json.dumps([game.journal, game.saved])
        assert secret not in fork(game).tap("player_view", on=True).seen()


INVARIANTS = [
    a_rename_changes_no_number,
    no_reference_dangles,
    nothing_is_paid_twice,
    each_price_shown_is_applied,
    a_planted_secret_reaches_no_player,
]
