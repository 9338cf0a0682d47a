"""The panels of the Play page: the month and the clocks come first."""

from collections.abc import Iterator

from pyengine import Clock, Due, Ledger, Line, Panel, signed
from pyengine.systems.realm_events.affairs import figures
from pyengine.systems.realm_events.calendar import date, months_in_a_season
from pyengine.systems.realm_events.checks import check_name, omen_modifier, purpose_of
from pyengine.systems.realm_events.clocks import full_at, trial_at
from pyengine.systems.realm_events.effects import change, describe_effect, duration
from pyengine.systems.realm_events.state import (
    Effect,
    Place,
    Play,
    Realm,
    Settlement,
    located,
    place_name,
    system,
    thread_name,
)

CLOCKS_IN_VIEW = 2


@system.screen
def panels(play: Play) -> Iterator[Panel]:
    realm, (season, month), months = play.world, date(play), months_in_a_season(play)
    yield Clock("Month", month, months, f"Season {season}")
    yield from _due(play)
    for rank, (_, thread) in enumerate(sorted(realm.open_threads, key=lambda each: -each[1].clock)):
        notes = [
            thread.stakes,
            thread.holder and f"Held by {thread.holder}",
            change(Effect(changes="Trade", amount=thread.trade_change)) if thread.trade_change else "",
            "Acted on this month" if thread.acted_on else "",
        ]
        name, clock, note = thread_name(play, thread), min(thread.clock, full_at(play)), ". ".join(filter(None, notes))
        yield Clock(name, clock, full_at(play), note, alert=clock >= trial_at(play), glance=rank < CLOCKS_IN_VIEW)
    for place in realm.places:
        if (lines := [*_place_lines(realm, place)]) or place is not realm:
            yield Ledger(place_name(play, place), lines)


def _due(play: Play) -> Iterator[Due]:
    realm = play.world
    yield from (Due(ending, alert=True) for ending in realm.resolved_threads)
    for _, thread in realm.open_threads:
        name = thread_name(play, thread)
        if thread.clock >= full_at(play):
            yield Due(f"{name} has reached {full_at(play)}, and must resolve", alert=True)
        elif thread.clock >= trial_at(play):
            yield Due(f"{name} is at {thread.clock}: open to a Trial, and resolves at {full_at(play)}", alert=True)
    if not realm.events_rolled:
        yield Due("This season's events are still to roll")
    for place in realm.places:
        yield from (Due(f"{describe_effect(play, place, effect)}. {duration(effect)}") for effect in place.effects)
        if place.free_surveys:
            yield Due(f"{located(play, 'Free surveys', place)}: {place.free_surveys}")
    if realm.free_omens:
        yield Due(f"Omens to ask for: {realm.free_omens}")
    for omen in realm.omens:
        name = check_name(play, purpose_of(play, omen))
        yield Due(f"{name}: {signed(omen_modifier(play, omen.heeded))} from an omen")


def _place_lines(realm: Realm, place: Place) -> Iterator[Line]:
    own = {"Gold": realm.gold, "Authority": realm.authority}
    if isinstance(place, Settlement):
        own = {"Population": place.population}
        if marked := [each.title() for each in ("besieged", "occupied", "rural", "aqueduct") if getattr(place, each)]:
            yield Line(", ".join(marked))
    counts = {"Size rank": place.size_rank, "Ships": place.ships, "Luxuries": place.luxuries, "Unrest": place.unrest}
    yield from (Line(label, value, glance=place is realm) for label, value in own.items() if value is not None)
    yield from (Line(label, value) for label, value in counts.items() if value)
    yield from figures(realm, place)
    if isinstance(place, Settlement):
        yield from (Line(each.name, "" if each.tier is None else f"Tier {each.tier}") for each in place.holdings)
        return
    for neighbour in realm.neighbours:
        envoy = "An envoy can mend this" if neighbour.grievance else ""
        yield Line(f"Relations with {neighbour.name}", signed(neighbour.relations), envoy)
    if realm.people:
        yield Line("People", note=", ".join(realm.people))
    yield from map(Line, realm.annals)
