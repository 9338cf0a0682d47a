"""The decks of foes, lore and rumours that the Judge writes."""

import re

from pyengine import Asking, Option, count
from pyengine.systems.card_encounters.state import Deck, Game, Place, StatCard, system

WARD_DECKS = system.table("card-encounters/cities#ward-decks", columns=["Wards"])
COLOURS = system.table("card-encounters/resolving#colours", columns=["Marks"])
TALES = ("Rumour", "Lore")


def labelled_with_colour(play: Game, deck: str) -> str:
    """Colours repeat, so one never stands without its deck's name."""
    level = re.fullmatch(r"EDL (\d+)", deck)
    for row in play.rows(COLOURS):
        levels = re.findall(r"(\d+)(\+?)", row["Marks"])
        if level and any(int(level[1]) == int(each) or (up and int(level[1]) > int(each)) for each, up in levels):
            return f"{deck} ({row.name.lower()})"
        if deck in TALES and deck in row["Marks"]:
            return f"{deck} ({row.name.lower()})"
    return deck


def cards_in(play: Game, name: str) -> list[StatCard]:
    return [card for deck in play.world.decks if deck.name.casefold() == name.casefold() for card in deck.cards]


def held(play: Game, name: str) -> str:
    cards = cards_in(play, name)
    return f"{count(len(cards), 'card')} written" if cards else "No cards written yet"


def local_deck(play: Game, place: Place) -> Asking[str]:
    """A zone or a town has a deck of its own. A ward shares one."""
    if not place.deck and place.kind == "city":
        play.see(WARD_DECKS)
        wards = [Option(row.name, row.name, note=row["Wards"]) for row in play.rows(WARD_DECKS)]
        own = Option("Its own deck", place.name, note="A town")
        place.deck = yield from play.choose("Which deck serves this place?", [*wards, own], place.name)
    place.deck = place.deck or place.name
    return place.deck


def take(play: Game, name: str, wanted: int) -> Asking[list[StatCard]]:
    """Cards at random, which then go back. None repeats until the whole deck has been taken."""
    cards = cards_in(play, name)
    taken: list[StatCard] = []
    left: list[StatCard] = []
    while cards and len(taken) < wanted:
        left = left or list(cards)
        position = (yield from play.roll("Stat card", f"1d{len(left)}")) if len(left) > 1 else 1
        taken.append(left.pop(position - 1))
    return taken


def write(play: Game, name: str) -> Asking[StatCard]:
    if name in TALES:
        title = yield from play.words("What do the players hear?", labelled_with_colour(play, name))
        details = yield from play.words("Notes for the Judge", title, optional=True)
    else:
        title = yield from play.words("Who or what is it?", labelled_with_colour(play, name))
        details = yield from play.words("Stats", title, optional=True)
    decks = play.world.decks
    if not any(deck.name.casefold() == name.casefold() for deck in decks):
        decks.append(Deck(name))
    card = StatCard(title, details)
    next(deck for deck in decks if deck.name.casefold() == name.casefold()).cards.append(card)
    return card


@system.action(
    "Change a stat card", group="The Judge", shown=lambda play: any(deck.cards for deck in play.world.decks), party=True
)
def change_card(play: Game) -> Asking[None]:
    with play.secretly():
        cards = [Option(card.name, (deck, card), group=deck.name) for deck in play.world.decks for card in deck.cards]
        if not cards:
            play.say("No stat card has been written yet.")
            return
        deck, card = yield from play.choose("Which card?", cards)
        if (yield from play.confirm("Rewrite it, or tear it up?", card.details, "Rewrite it", "Tear it up")):
            card.name = yield from play.words("Its heading", usual=card.name)
            card.details = yield from play.words("Stats or notes", usual=card.details, optional=True)
        else:
            deck.cards.remove(card)


@system.action("Write a stat card", group="The Judge", party=True)
def stat_cards(play: Game) -> Asking[None]:
    with play.secretly():
        names = []
        for place in play.world.places[:1]:
            names.append(place.deck or (place.name if place.kind == "zone" else ""))
            names.append("" if place.edl is None else f"EDL {place.edl}")
        names += [*(deck.name for deck in play.world.decks), *(row.name for row in play.rows(WARD_DECKS)), *TALES]
        decks = [
            Option(labelled_with_colour(play, name), name, held(play, name)) for name in dict.fromkeys(names) if name
        ]
        name = yield from play.choose("For which deck?", [*decks, Option("Another deck", "", quiet=True)])
        name = name or (yield from play.words("Name of the deck", "A place's name, or a level such as EDL 4."))
        yield from write(play, name)
        play.say(f"{labelled_with_colour(play, name)} now holds {count(len(cards_in(play, name)), 'card')}.")
