"""Drawing a card and resolving it. The players hear what happens; the cards and the foes are the Judge's."""

from typing import NamedTuple

from pyengine import DECK, Asking, Option, Row, Sum, count, rank, read_sum
from pyengine.systems.card_encounters.stat_cards import (
    TALES,
    deck_named,
    deck_option,
    keep,
    labelled_with_colour,
    local_deck,
    take,
    write,
)
from pyengine.systems.card_encounters.state import HOURS_A_DAY, Deck, Detour, Place, Play, pass_hours, system

DETOURS_SHOWN = 4
TIME, GOLD, FOES, LEVELS = "hour|day", "gp", "stat card", "level"
AMOUNTS = {
    "Hold-up": [TIME],
    "Long delay": [TIME],
    "Friendly folk": [],
    "Ally": [],
    "Odd job": [GOLD, TIME],
    "Big score": [GOLD, TIME],
    "Fight": [FOES],
    "Hard fight": [FOES, LEVELS],
}


def _sum(row: Row, units: str) -> Sum:
    return read_sum(row, units, names=("n", "EDL"), column="Encounter")


def _check(row: Row) -> object:
    return [_sum(row, units) for name in AMOUNTS if row.named(name) for units in AMOUNTS[name]]


TABLES = {
    kind: system.table(f"card-encounters/{id}", rows=[*AMOUNTS], columns=["Encounter"], check=_check)
    for kind, id in [("zone", "zones#zone-encounters"), ("city", "cities#city-encounters")]
}
OFFERS = system.rule("card-encounters/resolving#offers")
FIGHTS = system.rule("card-encounters/resolving#fights")
STAT_CARDS = system.rule("card-encounters/resolving#stat-cards")


class Encounter(NamedTuple):
    when: str
    place: Place
    row: Row
    names: dict[str, int]
    """The card's number as n, and the place's EDL."""


def encounter(play: Play, place: Place, when: str) -> Asking[None]:
    """Draw one card and resolve it."""
    world, table = play.world, TABLES[place.kind]
    play.see(table)
    with play.secretly():
        edl = yield from play.stat(place, "edl")
        if len(world.discards) >= len(DECK):
            play.say("The deck has run out, and is shuffled.")
        row = yield from play.roll_on(table, title=when)
    card = str(row.rolled["faces"][0]["face"])
    met = Encounter(when, place, row, {"n": rank(card), "EDL": edl})
    if row.named("Hold-up", "Long delay"):
        yield from _delay(play, met)
    elif row.named("Friendly folk", "Ally"):
        yield from _help(play, met)
    elif row.named("Odd job", "Big score"):
        yield from _offer(play, met)
    elif row.named("Fight", "Hard fight"):
        yield from _fight(play, met)
    else:
        with play.secretly():
            yield from play.apply(table, row)


def _amount(play: Play, met: Encounter, units: str) -> Asking[int]:
    """Never below 0, whatever an author subtracts."""
    return max(0, (yield from _sum(met.row, units).roll(play, met.row.name, met.names)))


def _time(play: Play, met: Encounter) -> Asking[tuple[int, str]]:
    """In hours, and in the row's own unit."""
    with play.secretly():
        length = yield from _amount(play, met, TIME)
    unit = _sum(met.row, TIME).unit
    return length * (HOURS_A_DAY if unit == "day" else 1), count(length, unit)


def _delay(play: Play, met: Encounter) -> Asking[None]:
    hours, length = yield from _time(play, met)
    play.world.hours_lost += hours
    play.say(f"{met.when}: trouble costs the party {length}, until {play.world.time(hours)}.")
    _detour(play, met, hours, length)


def _detour(play: Play, met: Encounter, hours: int, length: str) -> None:
    world = play.world
    world.detours = [*world.detours, Detour(met.row.name, length, world.time(hours))][-DETOURS_SHOWN:]
    pass_hours(play, hours)


def _help(play: Play, met: Encounter) -> Asking[None]:
    play.say(f"{met.when}: the party meets {'an ally' if met.row.named('Ally') else 'friendly folk'}.")
    play.see(STAT_CARDS)
    with play.secretly():
        options: list[Option[Deck | None]] = [Option("No, carry on", None, main=True, quiet=True)]
        options += [deck_option(play, deck_named(play, name)) for name in TALES]
        deck = yield from play.choose("Have they a tale to tell?", options)
        if not deck:
            return
        (tale,) = (yield from take(play, deck, 1)) or [(yield from write(play, keep(play, deck)))]
    play.say(f"{deck.name}: {tale.name}")
    if tale.details:
        with play.secretly():
            play.say(tale.details)


def _offer(play: Play, met: Encounter) -> Asking[None]:
    with play.secretly():
        gold = yield from _amount(play, met, GOLD)
    hours, length = yield from _time(play, met)
    play.see(OFFERS)
    play.say(f"{met.when}: a chance of {gold:,} gp, which takes {length}.")
    options = [Option("Accept", True, f"A chance of {gold:,} gp", length), Option("Decline", False, "Nothing is lost")]
    until = f"It would last until {play.world.time(hours)}."
    if not (yield from play.choose("Does the party take it?", options, until)):
        return
    _detour(play, met, hours, length)
    with play.secretly():
        verdicts = [
            Option("In full", gold, f"{gold:,} gp"),
            Option("Another sum", None, quiet=True),
            Option("Not at all", 0),
        ]
        paid = yield from play.choose("Does it pay?", verdicts, "The Judge decides.")
        if paid is None:
            paid = yield from play.number("Gold won", usual=gold // 2, step=10)
    play.world.gold_won += paid
    play.say(f"After {length}, the party has won {paid:,} gp." if paid else f"After {length}, it comes to nothing.")


def _fight(play: Play, met: Encounter) -> Asking[None]:
    play.say(f"{met.when}: a fight!")
    with play.secretly():
        local, edl = (yield from local_deck(play, met.place)), met.names["EDL"]
        play.see(FIGHTS)
        label = f"{_sum(met.row, FOES).text} from {{}}"
        options: list[Option[Deck | None]] = [deck_option(play, local, label, main=True)]
        if (level := deck_named(play, f"EDL {edl}")) is not local:
            options.append(deck_option(play, level, label))
        if met.row.named("Hard fight"):
            options.append(Option(f"One from {_sum(met.row, LEVELS).text} levels higher", None))
        if deck := (yield from play.choose("Which stat cards?", options)):
            wanted = yield from _amount(play, met, FOES)
        else:
            deck, wanted = deck_named(play, f"EDL {edl + (yield from _amount(play, met, LEVELS))}"), 1
        play.say(f"{count(wanted, 'stat card')} from {labelled_with_colour(play, deck.name)}.")
        foes = yield from take(play, deck, wanted)
        for foe in foes:
            play.say(f"{foe.name}: {foe.details}" if foe.details else foe.name)

        # The next card waits, so that the foes stay on the screen for the fight.
        text = "" if foes else "That deck has no cards here. Use your own, or write some."
        over = Option("The fight is over", False, main=True, quiet=True)
        while (yield from play.choose("Fight!", [over, Option("Write a card for this deck", True, quiet=True)], text)):
            deck = keep(play, deck)
            yield from write(play, deck)
            text = ""
