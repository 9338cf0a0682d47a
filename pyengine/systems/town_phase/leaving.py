"""Paying the bill, and leaving town."""

from pyengine import Asking, Option, Row, draw_from, only_number, percent
from pyengine.systems.town_phase.attempt import attempt, resolve_failure
from pyengine.systems.town_phase.business import make_enemy
from pyengine.systems.town_phase.effects import in_force, why_shut
from pyengine.systems.town_phase.good_events import FRESH_START
from pyengine.systems.town_phase.hero import conditions, gain_one_of, rating, relieve, restore_nature, taxed_nature
from pyengine.systems.town_phase.lists import HOOKS
from pyengine.systems.town_phase.pool import chance_of
from pyengine.systems.town_phase.purse import cash
from pyengine.systems.town_phase.state import HIGHEST, SPELLCASTERS, Hero, Visit, system
from pyengine.systems.town_phase.tab import charge, owed
from pyengine.systems.town_phase.towns import move_on

CANNOT_PAY = system.table("town-phase/leaving#cannot-pay")
COLLECTORS = "Four or five thugs come to collect. Bloodshed or a huge debt brings out the watch."


def cannot_cover_tab(hero: Hero) -> bool:
    return "Resources" in hero.ratings and owed(hero) > hero.ratings["Resources"] + cash(hero)


def bill_terms(play: Visit) -> str:
    if not (tab := owed(play.me)):
        return "Nothing to pay"
    chance = percent(chance_of(play, "Resources", tab, "the bill"))
    return f"Ob {tab}" + (f", {chance} without loot" if chance else "")


def already_paid(play: Visit) -> str:
    return "The bill is already paid" if play.me.stay.paid else ""


@system.action(
    "Pay the bill", group="Leaving", note=bill_terms, closed=already_paid, shown=lambda play: not play.me.stay.paid
)
def pay(play: Visit) -> Asking[None]:
    me, tab = play.me, owed(play.me)
    if not (me.stay.tab or me.stay.lodging or play.world.town.reached):
        tab = yield from play.number("What is the tab?", 0, HIGHEST, "Nothing has been put on it here.")
        charge(play, "Kept on paper", tab)
    if tab:
        passed = yield from _settle(play, tab)
    else:
        play.say("There is nothing to pay.")
        passed = me.stay.lodging != "Streets"
    worse_off = not passed or (yield from conditions(play))
    me.stay.paid, me.fresh = True, False
    if in_force(play, "boon", FRESH_START):
        _fresh(play)
    elif worse_off:
        play.say(f"{me.name} does not set out fresh.")
    elif (yield from taxed_nature(play)):
        yield from restore_nature(play, 1)
    else:
        _fresh(play)


def _settle(play: Visit, tab: int) -> Asking[bool]:
    yield from rating(play, "Resources")
    thugs = [Option("Collectors", COLLECTORS, "The tab is more than Resources and cash.")] * cannot_cover_tab(play.me)
    outcome = yield from attempt(play, "Resources", tab, "the bill")
    if not outcome.passed and not outcome.rolled:
        yield from _cannot_pay(play)
    elif not outcome.passed and (yield from resolve_failure(play, outcome, more=thugs)) == COLLECTORS:
        play.say(COLLECTORS)
    return outcome.passed


def _cannot_pay(play: Visit) -> Asking[None]:
    play.see(CANNOT_PAY)
    housed = "" if play.me.stay.lodging == "Streets" else "Only for those who slept on the streets"
    options = [
        Option(row.name, row, row.text, closed=housed * row.named("Rough living")) for row in play.rows(CANNOT_PAY)
    ]
    if row := (yield from play.choose("Cannot pay: the GM picks", [*options, Option("Let it go", None)])):
        yield from play.apply(CANNOT_PAY, row)


@CANNOT_PAY.on("Bad name", check=only_number)
def bad_name(play: Visit, row: Row) -> Asking[None]:
    play.me.ratings["Circles"] = max(0, (yield from rating(play, "Circles")) + row.number())
    play.say(f"Circles is now {play.me.ratings['Circles']}.")


@CANNOT_PAY.on("Rough living")
def rough_living(play: Visit, row: Row) -> Asking[None]:
    yield from gain_one_of(play, "exhausted", "sick")


@CANNOT_PAY.on("Local enemy")
def local_enemy(play: Visit, row: Row) -> Asking[None]:
    yield from make_enemy(play)


@CANNOT_PAY.on("Collectors")
def collectors(play: Visit, row: Row) -> None:
    play.say(COLLECTORS)


def _fresh(play: Visit) -> None:
    """Nobody is fresh and in a bad way at once."""
    for condition in list(play.me.conditions):
        relieve(play, play.me, condition)
    play.me.fresh = True
    play.say(f"{play.me.name} sets out fresh.")


@system.action(
    "Set out as a new character",
    group="Leaving",
    note=lambda play: "No bill, if you began in this town",
    closed=lambda play: already_paid(play) or "Only the first time out" * play.me.travelled,
    shown=lambda play: not play.me.travelled and not play.me.stay.paid,
)
def start_out(play: Visit) -> None:
    play.me.stay.paid = True
    _fresh(play)


def why_stay(play: Visit) -> str:
    unpaid = [hero.name for hero in play.party if not hero.stay.paid]
    return f"Still to pay: {', '.join(unpaid)}" if unpaid else ""


@system.action("Leave town", group="Leaving", closed=why_stay, due=lambda play: True, party=True)
def leave(play: Visit) -> Asking[None]:
    dry = why_shut(play, "Water")
    play.say(f"{dry}." if dry else "Everyone fills their skins and bottles with water.")
    for hero in play.party:
        if hero.calling in SPELLCASTERS:
            play.say(f"{hero.name} has every spell back.")
        elif hero.calling == "Cleric" and not hero.stay.memorised:
            play.say(f"{hero.name} has not memorised prayers.")
    if any(hero.calling is None for hero in play.party):
        play.say("Magicians and rangers have every spell back. Clerics must memorise their prayers.")
    play.say("Unspent checks are lost.")
    yield from draw_from(play, "Hook", play.world.hooks, HOOKS)
    play.say("Any test about the hook takes a turn of the adventure.")
    move_on(play, everyone=True)
