"""Effects that wait for a season, last for some, and then end."""

from pyengine import count_down, signed
from pyengine.systems.realm_events.state import Effect, Figure, Place, Play, Realm, located


def change(effect: Effect) -> str:
    if effect.changes is None:
        return ""
    return f"{effect.changes} {signed(effect.amount)}{'' if effect.changes == 'Officer search DC' else '%'}"


def describe_effect(play: Play, place: Place, effect: Effect) -> str:
    return ": ".join(filter(None, [located(play, effect.name, place), change(effect)]))


def duration(effect: Effect) -> str:
    if effect.starts_in:
        return "Starts next season" if effect.starts_in == 1 else f"Starts in {effect.starts_in} seasons"
    return {0: "Until lifted", 1: "This season"}.get(effect.lasts, f"For {effect.lasts} seasons")


def total(realm: Realm, place: Place, figure: Figure) -> int:
    """What falls on the whole realm falls on each settlement too."""
    effects = [*realm.effects, *([] if place is realm else place.effects)]
    amount = sum(effect.amount for effect in effects if effect.changes == figure and not effect.starts_in)
    threads = [each for where, each in realm.open_threads if each.realm_wide or where is realm or where is place]
    return amount + sum(thread.trade_change for thread in threads if figure == "Trade")


def season_changes(play: Play) -> list[str]:
    """What will end and what will begin when the season turns."""
    effects = [(place, effect) for place in play.world.places for effect in place.effects]
    ending = [f"Ends. {describe_effect(play, place, effect)}." for place, effect in effects if _expiring(effect)]
    return ending + [
        f"Begins. {describe_effect(play, place, effect)}." for place, effect in effects if effect.starts_in == 1
    ]


def age_effects(realm: Realm) -> None:
    for place in realm.places:
        waiting = [effect for effect in place.effects if effect.starts_in]
        ended = count_down([effect for effect in place.effects if effect.lasts and not effect.starts_in], "lasts")
        place.effects = [effect for effect in place.effects if effect not in ended]
        for effect in waiting:
            effect.starts_in -= 1


def _expiring(effect: Effect) -> bool:
    return not effect.starts_in and effect.lasts == 1
