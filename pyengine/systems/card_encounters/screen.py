"""What the Judge sees, and the part of it that the players may."""

from collections.abc import Iterator

from pyengine import DECK, Cards, Clock, Due, Ledger, Line, Meter, Panel, count, suit
from pyengine.systems.card_encounters.stat_cards import labelled_with_colour
from pyengine.systems.card_encounters.state import HOURS_A_DAY, Play, system

FACE_UP = 6
PIPS = {"spades": "♠", "hearts": "♥", "diamonds": "♦", "clubs": "♣"}


@system.screen
def panels(play: Play) -> Iterator[Panel]:
    world = play.world
    if world.hours_drawn_for:
        yield Due(
            f"The next card is due after {count(world.hours_drawn_for, 'more hour')} of adventuring.", secret=True
        )
    for effect in world.timed_effects:
        yield Due(f"{effect.name}: until {world.time(effect.hours_left)}.", secret=True)
    yield Clock("Hour", world.hour, HOURS_A_DAY, world.time().capitalize(), glance=True)
    if world.detours:
        yield Ledger(
            "Delays and offers", [Line(each.name, each.length, f"Until {each.until}") for each in world.detours]
        )
    lines = [Line("Gold won", f"{world.gold_won:,} gp", glance=True)]
    if world.hours_lost:
        days, hours = divmod(world.hours_lost, HOURS_A_DAY)
        lost = [count(amount, unit) for amount, unit in [(days, "day"), (hours, "hour")] if amount]
        lines.append(Line("Lost to delays", " ".join(lost)))
    yield Ledger(next((place.name for place in world.places[:1] if place.visited), "The party"), lines)

    left = [suit(card) for card in DECK if card not in world.discards]
    by_suit = ", ".join(f"{left.count(name)} {name}" for name in dict.fromkeys(left))
    yield Meter("Cards left", len(left), len(DECK), by_suit, secret=True, glance=True)

    levels = [place.edl for place in world.places[:1] if place.edl is not None]
    lines = [Line("This place", labelled_with_colour(play, f"EDL {edl}")) for edl in levels]
    lines += [Line(labelled_with_colour(play, deck.name), count(len(deck.cards), "card")) for deck in world.decks]
    if lines:
        yield Ledger("Stat decks", lines, secret=True)
    if world.discards:
        older = sorted(world.discards[:-FACE_UP], key=DECK.index)
        note = " ".join(card[:-1] + PIPS[suit(card)] for card in older)
        yield Cards("Discards", world.discards[-FACE_UP:], note, secret=True)
