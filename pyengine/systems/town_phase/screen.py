"""The panels of the Play page."""

from collections.abc import Iterator
from functools import partial

from pyengine import Due, Field, Ledger, Line, Panel, fields_of
from pyengine.systems.town_phase.attempt import test
from pyengine.systems.town_phase.effects import describe, is_here, lasting
from pyengine.systems.town_phase.events import event_waits_for, open_event_for
from pyengine.systems.town_phase.gear import describe_load, excess, gear_label, load
from pyengine.systems.town_phase.hero import all_conditions, condition_words, people_here, set_condition
from pyengine.systems.town_phase.leaving import bill_pool, bill_terms, cannot_cover_tab
from pyengine.systems.town_phase.plague import owes_plague_test
from pyengine.systems.town_phase.purse import cash, label
from pyengine.systems.town_phase.recovery import recovery_lines
from pyengine.systems.town_phase.state import CARRIER, Effect, Hero, Play, system
from pyengine.systems.town_phase.tab import bill_lines, owed
from pyengine.systems.town_phase.towns import disaster

EDIT_ONLY = ("Fresh", "Of those, in copper", "This visit", "Has left a town before")


@system.summary
def badge(play: Play, hero: Hero) -> str:
    state = f"{len(hero.conditions)} conditions" if len(hero.conditions) > 2 else condition_words(hero)
    return ", ".join(filter(None, ["Paid" if hero.stay.paid else f"Tab {owed(hero)}", state]))


@system.period
def period(play: Play) -> str:
    town = play.world.town
    return f"{town.name}, visit {town.visits}" if town.reached else town.name


@system.sheet
def sheet(play: Play) -> Iterator[Field]:
    fields = fields_of(play, rolls=lambda name, label: test.given(stat=label) if name == "ratings" else None)
    yield from (field for field in fields if field.label not in EDIT_ONLY)
    for name in [*all_conditions(play), "fresh"]:
        has = play.me.fresh if name == "fresh" else name in play.me.conditions
        yield Field(name.capitalize(), has, partial(set_condition, play, name), group="Conditions")


@system.screen
def panels(play: Play) -> Iterator[Panel]:
    me, town = play.me, play.world.town
    terms = "Paid" if me.stay.paid else bill_terms(play)
    yield Ledger("Tab", bill_lines(me), Line("Tab", owed(me), terms, glance=True))
    yield from _due(play)
    if me.conditions and not me.stay.paid:
        yield Ledger("Recovery", list(recovery_lines(play)))
    if lines := list(_belongings(play)):
        yield Ledger(me.name, lines)
    watch = [Line(f"On watch: {town.watch}")] if town.watch else []
    if lines := [*watch, *map(Line, town.news), *(_effect(play, each) for each in town.effects)]:
        yield Ledger(town.name or "This town", lines)


def _due(play: Play) -> Iterator[Due]:
    town = play.world.town
    if trouble := disaster(town):
        yield Due(f"{trouble.cause} keeps the party outside.", alert=True)
        return
    called = [hero for hero in play.party if event_waits_for(play, hero)]
    if called and (call := open_event_for(play, called[0])):
        row, part = call
        yield Due(f"{row.name}: waiting for {'one character' if part.once else _names(called)}.")
    if town.reached and (bedless := [hero for hero in play.party if not hero.stay.lodging and not hero.stay.paid]):
        yield Due(f"Still to find lodging: {_names(bedless)}.")
    elif debtors := [
        f"{hero.name} (Ob {bill_pool(play, hero).ob})" for hero in play.party if owed(hero) and not hero.stay.paid
    ]:
        yield Due(f"To pay on leaving: {', '.join(debtors)}.")
    for hero in play.party:
        if cannot_cover_tab(play, hero) and not hero.stay.paid:
            yield Due(f"{hero.name}'s tab is more than Resources and cash: collectors may call.", alert=True)
        if owes_plague_test(play, hero):
            yield Due(f"{hero.name} has yet to resist the plague in this phase.")
        if excess(play, hero):
            yield Due(f"{hero.name} carries {describe_load(play, hero)}.", alert=True)
        for effect in hero.effects:
            if effect.cause == CARRIER and len(play.party) > 1:
                yield Due(f"{hero.name} carries the plague: {effect.target}.")
            if effect.town and effect.until == "leaving" and is_here(play, effect):
                yield Due(f"{town.name} remembers {hero.name}. {describe(effect)}.")


def _names(heroes: list[Hero]) -> str:
    return ", ".join(hero.name for hero in heroes)


def _belongings(play: Play) -> Iterator[Line]:
    hero, stay = play.me, play.me.stay
    if stay.lodging:
        yield Line("Lodging", f"Home ({stay.lodging.lower()})" if stay.at_home else stay.lodging)
    if hero.coins or hero.loot:
        coins = [f"Coins ({hero.coins}D)"] if hero.coins else []
        yield Line("Cash", f"{cash(hero)}D", ", ".join([*coins, *map(label, hero.loot)]), glance=True)
    if hero.gear or load(play, hero):
        notes = [", ".join(map(gear_label, hero.gear)), "" if hero.slots is None else describe_load(play, hero)]
        yield Line("Slots filled", load(play, hero), ". ".join(filter(None, notes)))
    if hero.animals:
        yield Line("Animals and carts", note=", ".join(hero.animals))
    if people := people_here(play):
        yield Line("Knows", note=", ".join(people))
    yield from (_effect(play, each) for each in hero.effects)


def _effect(play: Play, effect: Effect) -> Line:
    return Line(describe(effect), "", lasting(play, effect))
