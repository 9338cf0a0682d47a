"""Drawing a card and resolving it. The players hear what happens; the cards and the foes are the Judge's."""

from typing import NamedTuple

from pyengine import DECK, Asking, Option, Row, count, rank
from pyengine.systems.card_encounters.amounts import FOES, GOLD, LEVELS, TIME, amount, formula
from pyengine.systems.card_encounters.stat_cards import TALES, held, labelled_with_colour, local_deck, take, write
from pyengine.systems.card_encounters.state import HOURS_A_DAY, Detour, Game, Place, pass_hours, system

DETOURS_SHOWN = 4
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


def _check(row: Row) -> object:
    return [formula(row, units) for name in AMOUNTS if row.named(name) for units in AMOUNTS[name]]


TABLES = {
    "zone": system.table("card-encounters/zones#zone-encounters", rows=[*AMOUNTS], columns=["Encounter"], check=_check),
    "city": system.table(
        "card-encounters/cities#city-encounters", rows=[*AMOUNTS], columns=["Encounter"], check=_check
    ),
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


def encounter(play: Game, place: Place, when: str) -> Asking[None]:
    """Draw one card and resolve it."""
    world, table = play.world, TABLES[place.kind]
    play.see(table)
    with play.secretly():
        edl = yield from play.stat(place, "edl")
        if len(world.discards) >= len(DECK):
            world.discards.clear()
            play.say("The deck has run out, and is shuffled.")
        row = yield from play.roll_on(table, discards=list(world.discards), title=when)
    card = str(row.rolled["faces"][0]["face"])
    world.discards.append(card)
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


def _time(play: Game, met: Encounter) -> Asking[tuple[int, str]]:
    """In hours, and in the row's own unit."""
    with play.secretly():
        length = yield from amount(play, met.row, TIME, met.names)
    _, unit = formula(met.row, TIME)
    return length * (HOURS_A_DAY if unit == "day" else 1), count(length, unit)


def _delay(play: Game, met: Encounter) -> Asking[None]:
    hours, length = yield from _time(play, met)
    play.world.hours_lost += hours
    play.say(f"{met.when}: trouble costs the party {length}, until {play.world.time(hours)}.")
    _detour(play, met, hours, length)


def _detour(play: Game, met: Encounter, hours: int, length: str) -> None:
    world = play.world
    world.detours = [*world.detours, Detour(met.row.name, length, world.time(hours))][-DETOURS_SHOWN:]
    pass_hours(play, hours)


def _help(play: Game, met: Encounter) -> Asking[None]:
    play.say(f"{met.when}: the party meets {'an ally' if met.row.named('Ally') else 'friendly folk'}.")
    play.see(STAT_CARDS)
    with play.secretly():
        tales = [Option(labelled_with_colour(play, deck), deck, held(play, deck), quiet=True) for deck in TALES]
        deck = yield from play.choose(
            "Have they a tale to tell?", [Option("No, carry on", "", main=True, quiet=True), *tales]
        )
        if not deck:
            return
        (tale,) = (yield from take(play, deck, 1)) or [(yield from write(play, deck))]
    play.say(f"{deck}: {tale.name}")
    if tale.details:
        with play.secretly():
            play.say(tale.details)


def _offer(play: Game, met: Encounter) -> Asking[None]:
    with play.secretly():
        gold = yield from amount(play, met.row, GOLD, met.names)
    hours, length = yield from _time(play, met)
    play.see(OFFERS)
    play.say(f"{met.when}: a chance of {gold:,} gp, which takes {length}.")
    options = [Option("Accept", True, f"A chance of {gold:,} gp", length), Option("Decline", False, "Nothing is lost")]
    if not (
        yield from play.choose("Does the party take it?", options, f"It would last until {play.world.time(hours)}.")
    ):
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


def _fight(play: Game, met: Encounter) -> Asking[None]:
    play.say(f"{met.when}: a fight!")
    with play.secretly():
        local, edl = (yield from local_deck(play, met.place)), met.names["EDL"]
        play.see(FIGHTS)
        how_many, _ = formula(met.row, FOES)
        options = [
            Option(f"{how_many} from {labelled_with_colour(play, deck)}", deck, held(play, deck), main=deck == local)
            for deck in dict.fromkeys([local, f"EDL {edl}"])
        ]
        if met.row.named("Hard fight"):
            options.append(Option(f"One from {formula(met.row, LEVELS)[0]} levels higher", ""))
        if deck := (yield from play.choose("Which stat cards?", options)):
            wanted = yield from amount(play, met.row, FOES, met.names)
        else:
            deck, wanted = f"EDL {edl + (yield from amount(play, met.row, LEVELS, met.names))}", 1
        play.say(f"{count(wanted, 'stat card')} from {labelled_with_colour(play, deck)}.")
        foes = yield from take(play, deck, wanted)
        for foe in foes:
            play.say(f"{foe.name}: {foe.details}" if foe.details else foe.name)

        # The next card waits, so that the foes stay on the screen for the fight.
        text = "" if foes else "That deck has no cards here. Use your own, or write some."
        over = Option("The fight is over", False, main=True, quiet=True)
        while (yield from play.choose("Fight!", [over, Option("Write a card for this deck", True, quiet=True)], text)):
            yield from write(play, deck)
            text = ""
