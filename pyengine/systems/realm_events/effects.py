"""Effects that wait for a season, last for some, and then end."""

from pyengine import signed
from pyengine.systems.realm_events.state import Effect, Figure, Place, Realm, located


def change(effect: Effect) -> str:
    if effect.changes is None:
        return ""
    return f"{effect.changes} {signed(effect.amount)}{'' if effect.changes == 'Officer search DC' else '%'}"


def describe_effect(place: Place, effect: Effect) -> str:
    return ": ".join(filter(None, [located(effect.name, place), change(effect)]))


def duration(effect: Effect) -> str:
    if effect.starts_in:
        return "Starts next season" if effect.starts_in == 1 else f"Starts in {effect.starts_in} seasons"
    return {0: "Until lifted", 1: "This season"}.get(effect.lasts, f"For {effect.lasts} seasons")


def in_force(place: Place) -> list[Effect]:
    """A place's own effects, with those that its threads cause."""
    raids = [
        Effect(thread.name, "Trade", thread.trade_change, lasts=0) for thread in place.threads if thread.trade_change
    ]
    return [effect for effect in place.effects if not effect.starts_in] + raids


def total(realm: Realm, place: Place, figure: Figure) -> int:
    """What falls on the whole realm falls on each settlement too."""
    effects = in_force(realm) + ([] if place is realm else in_force(place))
    return sum(effect.amount for effect in effects if effect.changes == figure)


def season_changes(realm: Realm) -> list[str]:
    """What will end and what will begin when the season turns."""
    effects = [(place, effect) for place in realm.places for effect in place.effects]
    ending = [f"Ends. {describe_effect(place, effect)}." for place, effect in effects if _expiring(effect)]
    return ending + [f"Begins. {describe_effect(place, effect)}." for place, effect in effects if effect.starts_in == 1]


def age_effects(realm: Realm) -> None:
    for place in realm.places:
        place.effects = [effect for effect in place.effects if not _expiring(effect)]
        for effect in place.effects:
            if effect.starts_in:
                effect.starts_in -= 1
            elif effect.lasts:
                effect.lasts -= 1


def _expiring(effect: Effect) -> bool:
    return not effect.starts_in and effect.lasts == 1
