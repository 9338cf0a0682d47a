"""One seeded random player, for every system."""

from random import Random

from tests.engine.playing import Playing

SYSTEMS = ["town-phase", "settlement-actions", "realm-events", "town-adventures", "card-encounters"]
LONGEST_ACTION = 400


def play_at_random(system, seed, taps=150, characters=1, check=lambda game: None, meddle=False, book=None, real=False):
    """Tap at random, and `check` the game after each tap. With `meddle`, the GM also edits and overrules."""
    rng = Random(seed)
    game = Playing(system, book, chance=None if real else rng)
    start = game.state
    for number in range(1, characters):
        game.join(f"Hero {number}")
    for _ in range(taps):
        random_tap(game, rng, meddle)
        assert not game.screen["faults"]
        check(game)
        if rng.random() < 0.1:
            screen, saved = game.screen, game.saved
            assert (game.tap("look").screen, game.saved) == (screen, saved)
    finish_the_action(game, rng)
    check(game)

    copy = Playing.imported(game.export(), game.book)
    assert (copy.saved, copy.journal, copy.screen) == (game.saved, game.journal, game.screen)
    while copy.screen["undo"]:
        copy.tap("undo")
    assert copy.state == start
    return game


def random_tap(game, rng, meddle=False, history=True):
    """Without `history`, nothing is undone or rerolled."""
    luck, screen = rng.random(), game.screen
    if luck < 0.08 and screen["party"]:
        game.tap("switch", who=rng.choice(screen["party"])["id"])
    elif 0.08 < luck < 0.12 and history and screen["undo"] and screen["undo"] > len(screen["party"]):
        game.tap("undo")
        if rng.random() < 0.5:
            game.tap("redo")
    elif 0.12 < luck < 0.14 and screen["doing"]:
        game.tap("cancel", override=bool(screen["doing"].get("no_cancel")))
    elif 0.14 < luck < 0.16 and history and screen["reroll"]:
        game.tap("reroll")
    elif luck > 0.85 and meddle:
        _edit(game, rng)
    elif screen["doing"]:
        _answer(game, rng, meddle)
    else:
        # A marker in the page can start an action that the Play page does not show.
        offers = [each for each in screen["actions"] if meddle or (each["shown"] and not each["closed"])]
        assert offers, "a dead end: no action is open"
        game.tap("start", action=rng.choices(offers, [5 if each["due"] else 1 for each in offers])[0]["name"])


def finish_the_action(game, rng):
    for _ in range(LONGEST_ACTION):
        if not game.screen["doing"]:
            return
        _answer(game, rng, False)
    raise AssertionError(f"this action never ends: {game.prompt}")


def _answer(game, rng, overrule):
    prompt = game.prompt
    assert prompt, game.screen["faults"]
    if prompt["kind"] == "choice":
        options = [each for each in prompt["options"] if overrule or not each["closed"]]
        assert options, f"a dead end: {prompt}"
        value = rng.choices(options, [3 if each["main"] else 1 for each in options])[0]["id"]
    elif prompt["kind"] == "number":
        value = _number(prompt, rng)
    elif prompt["kind"] == "words":
        value = rng.choice(
            [*prompt["ideas"], *(name + "".join(rng.choices("aeiou", k=5)) for name in ("Ash", "<b>&</b>"))]
        )
    elif not game.screen["real_dice"] or not prompt["needs"]:
        value = None
    elif "cards" in prompt["needs"]:
        value = [rng.choice(prompt["needs"]["cards"])]
    else:
        value = [rng.randint(prompt["needs"]["low"], prompt["needs"]["high"]) for _ in range(prompt["needs"]["count"])]
    game.tap("answer", question=prompt["title"], value=value, override=overrule)


def _number(field, rng):
    return min(field["high"], max(field["low"], field["usual"] + rng.randint(-4, 4) * field.get("step", 1)))


def _edit(game, rng):
    path = [rng.choice(["world", "party"] if game.screen["party"] else ["world"])]
    while True:
        editor = game.tap("look", editing=path).editor
        if editor["adding"] is not None and (not editor["fields"] or rng.random() < 0.3):
            game.tap("add", path=path, value=rng.choice(editor["adding"] or [f"Oak {rng.random()}"]))
            return
        if not editor["fields"]:
            return
        field = rng.choice(editor["fields"])
        path = field["path"]
        if field["removable"] and rng.random() < 0.2 and not (path[0] == "party" and len(path) == 2):
            game.tap("remove", path=path)
        elif field["form"] in ("record", "list"):
            if field["value"] is not None:
                continue
            game.tap("add", path=path)
        elif field["form"] != "fixed":
            values = {"number": [_number(field, rng)], "words": ["Yew"], "switch": [True, False]}
            game.tap("set", path=path, value=rng.choice(values.get(field["form"], field["choices"])))
        return
