"""Consequences: which are in force, what they close, and when they end."""

from pyengine import Asking, Option, name_key
from pyengine.systems.town_phase.state import Effect, Hero, Kind, Play, Town, Until, system

ENTRY_TESTS = ("Plague", "Riots", "Surly watch")
BARRED = "Barred"
SAYS: dict[Kind, str] = {
    "note": "{on}",
    "boon": "{on}",
    "shuts": "no {lower}",
    "dice": "{amount:+}D on {on}",
    "obstacle": "{amount:+} Ob on {on}",
    "successes": "{amount:+} success on {on}",
    "rating": "{on} {amount:+}",
    "price": "{amount:+} Ob for {lower}",
    "lodging": "lodging {amount:+}",
    "sale": "{amount:+}D for {on}",
    "multiplies sale": "×{amount} for {on}",
}
LASTS: dict[Until, str] = {
    "leaving": "this visit",
    "used": "once, this visit",
    "next test": "for the next test",
    "a condition": "until you take a condition",
    "next visit": "on the next visit",
    "next town": "for the next adventure",
    "new clothes": "until you have new clothes",
    "finery": "this visit, unless you wear finery",
    "lifted": "until it is ended",
}


def describe(effect: Effect) -> str:
    on = effect.target or {"shuts": "business in town", "price": "gear"}.get(effect.kind, "every test")
    return f"{effect.cause}: " + SAYS[effect.kind].format(on=on, lower=on.lower(), amount=effect.amount)


def lasting(play: Play, effect: Effect) -> str:
    waiting = effect.until == "leaving" and not is_here(play, effect)
    town = play.find(Town, effect.town)
    return LASTS["next visit" if waiting else effect.until] + (f", in {town.name}" if town else "")


def add_effect(play: Play, effects: list[Effect], effect: Effect) -> None:
    effects.append(effect)
    play.say(f"{describe(effect)} ({lasting(play, effect)}).")


def is_here(play: Play, effect: Effect) -> bool:
    return effect.town in ("", play.world.town.id)


def in_force(play: Play, kind: Kind, *targets: str, hero: Hero | None = None) -> list[Effect]:
    """The effects of one kind that touch a character now: those on any of the targets, or on everything."""
    hero = hero or play.me
    return [
        effect
        for effect in (*play.world.town.effects, *hero.effects)
        if effect.kind == kind
        and name_key(effect.target) in ("", *map(name_key, targets))
        and effect.until != "next visit"
        and not (effect.until == "finery" and hero.finery)
        and is_here(play, effect)
    ]


def why_shut(play: Play, *places: str) -> str:
    """Why one of these in particular is shut. A ban on all business is asked about once, when an action starts."""
    return next((describe(effect) for effect in in_force(play, "shuts", *places) if effect.target), "")


def why_barred(play: Play, *places: str) -> str:
    if play.me.stay.paid:
        return "The bill is already paid"
    return next(map(describe, in_force(play, "shuts", *places)), "")


def why_outside(play: Play) -> str:
    """The test that this character has yet to make in order to get in."""
    _, event = play.world.town.open_event or ("", "")
    return f"{event}: test to get in first" if event in ENTRY_TESTS and play.me.stay.took_part != event else ""


def why_closed(play: Play, *places: str) -> str:
    """Why this character cannot do business there."""
    return why_barred(play, *places) or why_outside(play)


def stay_here(play: Play) -> Asking[None]:
    """What was begun in one visit cannot be finished in the next."""
    yield from play.depends_on("departures", play.me.departures, "The party has left town.")


def has_hired(hero: Hero, help: str) -> bool:
    return any(effect.cause.casefold() == help.casefold() for effect in hero.effects)


def use(play: Play, effect: Effect) -> None:
    if effect.until in ("used", "next test") and effect in play.me.effects:
        play.me.effects.remove(effect)


def expire(play: Play, hero: Hero, until: Until) -> None:
    for effect in [effect for effect in hero.effects if effect.until == until]:
        hero.effects.remove(effect)
        play.say(f"Over for {hero.name}: {describe(effect)}.")


@system.action(
    "End an effect", group="Bookkeeping", shown=lambda play: bool(play.world.town.effects or play.me.effects)
)
def end_effect(play: Play) -> Asking[None]:
    options = [
        Option(describe(effect), (effects, effect), note=lasting(play, effect))
        for effects in (play.world.town.effects, play.me.effects)
        for effect in effects
    ]
    if not options:
        play.say("No effect is in force.")
        return
    effects, effect = yield from play.ask_gm(play.choose("Which effect ends?", options, "The GM decides."))
    if effect.until == "finery" and (yield from play.confirm("For whom?", yes=play.me.name, no="Everyone")):
        play.me.finery = True
        play.say(f"{play.me.name} dresses the part.")
    else:
        effects.remove(effect)
