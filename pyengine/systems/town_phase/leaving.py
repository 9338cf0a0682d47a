"""Paying the bill, and leaving town."""

from pyengine import Asking, Option, Row, draw_from, only_number, percent
from pyengine.systems.town_phase.attempt import attempt, resolve_failure
from pyengine.systems.town_phase.business import make_enemy
from pyengine.systems.town_phase.collectors import face_collectors
from pyengine.systems.town_phase.effects import BARRED, in_force, stay_here, why_outside, why_shut
from pyengine.systems.town_phase.events import why_event_first
from pyengine.systems.town_phase.gear import excess, fill_with_water, gear_options
from pyengine.systems.town_phase.good_events import FRESH_START
from pyengine.systems.town_phase.hero import conditions, gain_one_of, rating, relieve, restore_nature, taxed_nature
from pyengine.systems.town_phase.lists import HOOKS
from pyengine.systems.town_phase.plague import owes_plague_test
from pyengine.systems.town_phase.pool import Pool, build_pool, chance_of
from pyengine.systems.town_phase.purse import cash
from pyengine.systems.town_phase.state import HIGHEST, REMINDER, SPELLCASTERS, Hero, Play, system
from pyengine.systems.town_phase.tab import charge, owed
from pyengine.systems.town_phase.towns import disaster, move_on

CANNOT_PAY = system.table("town-phase/leaving#cannot-pay")


def bill_pool(play: Play, hero: Hero) -> Pool:
    return build_pool(play, "Resources", owed(hero), "the bill", hero=hero)


def cannot_cover_tab(play: Play, hero: Hero) -> bool:
    change = sum(effect.amount for effect in in_force(play, "rating", "Resources", hero=hero))
    return "Resources" in hero.ratings and owed(hero) > max(0, hero.ratings["Resources"] + change) + cash(hero)


def bill_terms(play: Play) -> str:
    if not owed(play.me):
        return "Nothing to pay"
    pool = bill_pool(play, play.me)
    chance = percent(chance_of(play, pool))
    return f"Ob {pool.ob}" + (f", {chance} without loot" if chance else "")


def why_no_bill(play: Play) -> str:
    if play.me.stay.paid:
        return "The bill is already paid"
    if trouble := disaster(play.world.town):
        return f"{trouble.cause}: no town phase"
    return why_event_first(play) or "The plague test comes first" * owes_plague_test(play, play.me)


def _got_in(play: Play) -> bool:
    barred = any(effect.cause == BARRED for effect in play.me.effects)
    return not (barred or disaster(play.world.town) or why_outside(play))


@system.action(
    "Pay the bill", group="Leaving", note=bill_terms, closed=why_no_bill, shown=lambda play: not play.me.stay.paid
)
def pay(play: Play) -> Asking[None]:
    me, tab = play.me, owed(play.me)
    yield from stay_here(play)
    if not (me.stay.tab or me.stay.lodging or play.world.town.reached):
        tab = yield from play.number("What is the tab?", 0, HIGHEST, "Nothing has been put on it here.")
        charge(play, "Kept on paper", tab)
    if tab:
        passed = yield from _settle(play, tab)
    else:
        play.say("There is nothing to pay.")
        passed = me.stay.lodging != "Streets"
    worse_off = not passed or not _got_in(play) or (yield from conditions(play))
    me.stay.paid, me.fresh = True, False
    if in_force(play, "boon", FRESH_START):
        _fresh(play)
    elif worse_off:
        play.say(f"{me.name} does not set out fresh.")
    elif (yield from taxed_nature(play)):
        yield from restore_nature(play, 1)
    else:
        _fresh(play)


def _settle(play: Play, tab: int) -> Asking[bool]:
    yield from rating(play, "Resources")
    send = Option("Collectors", "Collectors", "The tab is more than Resources and cash.")
    thugs = [send] if cannot_cover_tab(play, play.me) else []
    outcome = yield from attempt(play, "Resources", tab, "the bill")
    if not outcome.passed and not outcome.rolled:
        yield from _cannot_pay(play)
    elif not outcome.passed and (yield from resolve_failure(play, outcome, more=thugs)) == "Collectors":
        yield from face_collectors(play)
    return outcome.passed


def _cannot_pay(play: Play) -> Asking[None]:
    play.see(CANNOT_PAY)
    housed = "" if play.me.stay.lodging == "Streets" else "Only for those who slept on the streets"
    options = [
        Option(row.name, row, row.text, closed=housed * row.named("Rough living")) for row in play.rows(CANNOT_PAY)
    ]
    if row := (yield from play.ask_gm(play.choose("Cannot pay: the GM picks", [*options, Option("Let it go", None)]))):
        yield from play.apply(CANNOT_PAY, row)


@CANNOT_PAY.on("Bad name", check=only_number)
def bad_name(play: Play, row: Row) -> Asking[None]:
    play.me.ratings["Circles"] = max(0, (yield from rating(play, "Circles")) + row.number())
    play.say(f"Circles is now {play.me.ratings['Circles']}.")


@CANNOT_PAY.on("Worn gear")
def worn_gear(play: Play, row: Row) -> Asking[None]:
    sound = [option for option in gear_options(play.me) if not option.value.worn_out]
    for gear in (yield from play.basket("What wears out?", sound)) if sound else []:
        gear.worn_out = True
    play.say(f"{REMINDER} worn gear holds less, or works less well, until a craft test mends it.")


@CANNOT_PAY.on("Rough living")
def rough_living(play: Play, row: Row) -> Asking[None]:
    yield from gain_one_of(play, "exhausted", "sick")


@CANNOT_PAY.on("Local enemy")
def local_enemy(play: Play, row: Row) -> Asking[None]:
    yield from make_enemy(play)


@CANNOT_PAY.on("Collectors")
def collectors(play: Play, row: Row) -> Asking[None]:
    yield from face_collectors(play)


def _fresh(play: Play) -> None:
    """Nobody is fresh and in a bad way at once."""
    for condition in list(play.me.conditions):
        relieve(play, play.me, condition)
    play.me.fresh = True
    play.say(f"{play.me.name} sets out fresh.")


@system.action(
    "Set out as a new character",
    group="Leaving",
    note=lambda play: "No bill, if you began in this town",
    closed=lambda play: why_no_bill(play) or "Only the first time out" * play.me.travelled,
    shown=lambda play: not play.me.travelled and not play.me.stay.paid,
)
def start_out(play: Play) -> None:
    play.me.stay.paid = True
    _fresh(play)


def why_stay(play: Play) -> str:
    unpaid = [hero.name for hero in play.party if not hero.stay.paid]
    laden = [hero.name for hero in play.party if excess(play, hero)]
    if unpaid:
        return f"Still to pay: {', '.join(unpaid)}"
    return f"Carrying too much: {', '.join(laden)}" if laden else ""


@system.action(
    "Leave town",
    group="Leaving",
    closed=why_stay,
    shown=lambda play: any(hero.stay.paid for hero in play.party),
    due=lambda play: True,
    party=True,
)
def leave(play: Play) -> Asking[None]:
    yield from stay_here(play)
    dry = why_shut(play, "Water")
    play.say(f"{dry}." if dry else "Water is free, for every skin and bottle.")
    for hero in play.party:
        if not dry:
            fill_with_water(play, hero)
        if hero.calling in SPELLCASTERS:
            play.say(f"{hero.name} has every spell back.")
        elif hero.calling == "Cleric" and not hero.stay.memorised:
            play.say(f"{hero.name} has not memorised prayers.")
    if any(hero.calling is None for hero in play.party):
        play.say("Magicians and rangers have every spell back. Clerics must memorise their prayers.")
    play.say("Unspent checks are lost.")
    yield from draw_from(play, "Hook", play.world.hooks, HOOKS)
    play.say(f"{REMINDER} any test about the hook takes a turn of the adventure.")
    move_on(play, everyone=True)
