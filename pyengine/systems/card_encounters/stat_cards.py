"""The decks of foes, lore and rumours that the Judge writes."""

import re

from pyengine import Asking, Option, count, find_name, find_named, same_name
from pyengine.systems.card_encounters.state import Deck, Place, Play, StatCard, system

WARD_DECKS = system.table("card-encounters/cities#ward-decks", columns=["Wards"])
COLOURS = system.table("card-encounters/resolving#colours", columns=["Marks"])
TALES = ("Rumour", "Lore")


def labelled_with_colour(play: Play, deck: str) -> str:
    """Colours repeat, so one never stands without its deck's name."""
    level = re.fullmatch(r"EDL[- ]*(\d+)", deck, re.IGNORECASE)
    for row in play.rows(COLOURS):
        levels = re.findall(r"(\d+)(\+?)", row["Marks"])
        if level and any(int(level[1]) == int(each) or (up and int(level[1]) > int(each)) for each, up in levels):
            return f"{deck} ({row.name.lower()})"
        if any(same_name(deck, tale) and tale in row["Marks"] for tale in TALES):
            return f"{deck} ({row.name.lower()})"
    return deck


def deck_named(play: Play, name: str) -> Deck:
    """A level's deck, a ward's or one of tales goes by its name. Until it is kept, so does its id."""
    return find_named(name, play.world.decks) or Deck(name, id=name)


def keep(play: Play, deck: Deck) -> Deck:
    if not any(each is deck for each in play.world.decks):
        deck = Deck(deck.name, deck.cards)
        play.world.decks.append(deck)
    return deck


def deck_option(play: Play, deck: Deck, label: str = "{}", main: bool = False) -> Option[Deck]:
    label = label.format(labelled_with_colour(play, deck.name))
    note = f"{count(len(deck.cards), 'card')} written" if deck.cards else "No cards written yet"
    return Option(label, deck, note, main=main)


@system.after_edit
def link_decks(play: Play) -> None:
    """A place with no deck takes one that bears its name, and from then on either can be renamed."""
    world = play.world
    for place in (place for place in world.places if not place.deck):
        free = [deck for deck in world.decks if all(each.deck != deck.id for each in world.places)]
        place.deck = next((deck.id for deck in free if same_name(deck.name, place.name)), "")


def own_deck(play: Play, place: Place) -> Deck:
    link_decks(play)
    return play.find(Deck, place.deck) or Deck(place.name, id=place.name)


def local_deck(play: Play, place: Place) -> Asking[Deck]:
    """A zone or a town has a deck of its own. A ward shares one."""
    deck = own_deck(play, place)
    if not place.deck and place.kind == "city":
        play.see(WARD_DECKS)
        wards = [Option(row.name, row.name, note=row["Wards"]) for row in play.rows(WARD_DECKS)]
        with play.about(place):
            options = [*wards, Option("Its own deck", "", note="A town")]
            ward = yield from play.choose("Which deck serves this place?", options, place.name)
        deck = deck_named(play, ward) if ward else deck
    deck = keep(play, deck)
    place.deck = deck.id
    return deck


def take(play: Play, deck: Deck, wanted: int) -> Asking[list[StatCard]]:
    """Cards at random, which then go back. None repeats until the whole deck has been taken."""
    taken: list[StatCard] = []
    left: list[StatCard] = []
    while deck.cards and len(taken) < wanted:
        left = left or list(deck.cards)
        position = (yield from play.roll("Stat card", f"1d{len(left)}")) if len(left) > 1 else 1
        taken.append(left.pop(position - 1))
    return taken


def write(play: Play, deck: Deck) -> Asking[StatCard]:
    label = labelled_with_colour(play, deck.name)
    tale = find_name(deck.name, TALES)
    title = yield from play.words("What do the players hear?" if tale else "Who or what is it?", label)
    details = yield from play.words("Notes for the Judge" if tale else "Stats", title, optional=True)
    deck.cards.append(StatCard(title, details))
    return deck.cards[-1]


@system.action(
    "Change a stat card",
    group="The Judge",
    shown=lambda play: any(deck.cards for deck in play.world.decks),
    party=True,
    gm=True,
)
def change_card(play: Play) -> Asking[None]:
    with play.secretly():
        cards = [Option(card.name, card, group=deck.name) for deck in play.world.decks for card in deck.cards]
        if not cards:
            play.say("No stat card has been written yet.")
            return
        card = yield from play.choose("Which card?", cards)
        if (yield from play.confirm("Rewrite it, or tear it up?", card.details, "Rewrite it", "Tear it up")):
            card.name = yield from play.words("Its heading", usual=card.name)
            card.details = yield from play.words("Stats or notes", usual=card.details, optional=True)
        else:
            for deck in play.world.decks:
                deck.cards = [each for each in deck.cards if each is not card]


@system.action("Write a stat card", group="The Judge", party=True, gm=True)
def stat_cards(play: Play) -> Asking[None]:
    with play.secretly():
        here = play.world.places[:1]
        local = [own_deck(play, place) for place in here if place.deck or place.kind == "zone"]
        levels = [deck_named(play, f"EDL {place.edl}") for place in here if place.edl is not None]
        printed = [deck_named(play, name) for name in [*(row.name for row in play.rows(WARD_DECKS)), *TALES]]
        decks = {deck.id: deck for deck in [*local, *levels, *play.world.decks, *printed]}
        options = [deck_option(play, deck) for deck in decks.values()]
        chosen = yield from play.choose_or("For which deck?", options, "Another deck")
        hint = "A place's name, or a level such as EDL 4."
        deck = keep(play, chosen or deck_named(play, (yield from play.words("Name of the deck", hint))))
        link_decks(play)
        yield from write(play, deck)
        play.say(f"{labelled_with_colour(play, deck.name)} now holds {count(len(deck.cards), 'card')}.")
