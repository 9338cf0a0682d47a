"""Passing time in a zone or a city, and going from place to place."""

from pyengine import DECK, Asking, Option, Row, at_least_one, count
from pyengine.systems.card_encounters.encounters import encounter
from pyengine.systems.card_encounters.state import HOURS_A_DAY, Kind, Place, Play, pass_hours, system

PERIODS = system.table(
    "card-encounters/index#cards-to-draw",
    rows=["Day", "Night", "City"],
    numbers=["Hours", "Cards", "If pressed"],
    check=at_least_one("Hours"),
)
UNNAMED: dict[Kind, str] = {"zone": "The wilds", "city": "The city"}
PURSUITS = {"No": (), "By day": ("Day",), "By night": ("Night",), "Day and night": ("Day", "Night")}
MOST_HOURS = 4 * HOURS_A_DAY


def _cards(period: Row, pressed: bool) -> int:
    return period.number("If pressed" if pressed else "Cards")


def _at(play: Play, kind: Kind) -> bool:
    return any(place.kind == kind for place in play.world.places[:1])


def _last(play: Play, kind: Kind) -> Place:
    """Where the party is, or last was, of one kind."""
    return next((place for place in play.world.places if place.kind == kind), None) or Place(UNNAMED[kind], kind)


def _arrive(play: Play, place: Place) -> Place:
    world = play.world
    if not world.places or world.places[0] is not place or not place.visited:
        place.visited = True
        world.places = [place, *(each for each in world.places if each is not place)]
        world.hours_drawn_for = 0
        play.say(f"Place: {place.name}")
    return place


@system.action(
    "A day in a zone",
    group="Pass time",
    note=lambda play: _last(play, "zone").name,
    due=lambda play: not _at(play, "city"),
    party=True,
    gm=True,
)
def zone_day(play: Play) -> Asking[None]:
    world, place = play.world, _arrive(play, _last(play, "zone"))
    periods = [play.row(PERIODS, "Day"), play.row(PERIODS, "Night")]
    cards = {name: sum(_cards(each, each.named(*pressed)) for each in periods) for name, pressed in PURSUITS.items()}
    with play.secretly():
        yield from play.stat(place, "edl")
    yield from _ask_pursuit(play, "Chased, followed or in great danger?", cards)
    for period in periods:
        for _ in range(_cards(period, period.named(*PURSUITS[world.pursuit]))):
            yield from encounter(play, place, period.name)
        pass_hours(play, period.number("Hours"))
    play.say(f"It is now {world.time()}.")


def _ask_pursuit(play: Play, title: str, cards: dict[str, int], text: str = "") -> Asking[None]:
    usual = play.world.pursuit if play.world.pursuit in cards else next(iter(cards))
    options = [Option(name, name, price=count(number, "card"), main=name == usual) for name, number in cards.items()]
    with play.secretly():
        play.world.pursuit = yield from play.choose(title, options, text)


@system.action(
    "Hours in a city",
    group="Pass time",
    note=lambda play: _last(play, "city").name,
    due=lambda play: _at(play, "city"),
    party=True,
    gm=True,
)
def city_hours(play: Play) -> Asking[None]:
    world, place, period = play.world, _arrive(play, _last(play, "city")), play.row(PERIODS, "City")
    length = period.number("Hours")
    paces = {"Adventuring": _cards(period, False), "Chased, or against rivals": _cards(period, True)}
    paces["Not adventuring"] = 0
    yield from _ask_pursuit(play, "What is the party doing?", paces, f"Draw every {length} hours.")
    hours = yield from play.number("For how many hours?", 1, MOST_HOURS, usual=length)
    if not paces[world.pursuit]:
        pass_hours(play, hours)
        world.hours_drawn_for = hours = 0
    for _ in range(hours):
        if not world.hours_drawn_for:
            when = f"At {world.hour:02}:00"
            for _ in range(paces[world.pursuit]):
                yield from encounter(play, place, when)
            world.hours_drawn_for = length
        world.hours_drawn_for -= 1
        pass_hours(play, 1)
    play.say(f"It is now {world.time()}.")


def _ask_kind(play: Play) -> Asking[Kind]:
    kinds: list[Option[Kind]] = [Option("A zone", "zone", "Out of doors"), Option("A city ward or a town", "city")]
    return play.choose("What kind of place?", kinds)


@system.action("Go somewhere else", group="Pass time", party=True, gm=True)
def move(play: Play) -> Asking[None]:
    places = [place for at, place in enumerate(play.world.places) if at or not place.visited]
    known = [Option(place.name, place, place.kind) for place in places]
    with play.secretly():
        if not (place := (yield from play.choose_or("Where to?", known, "Somewhere new"))):
            kind = yield from _ask_kind(play)
            place = Place((yield from play.words("Its name", usual=UNNAMED[kind])), kind)
        yield from play.stat(place, "edl")
    _arrive(play, place)


@system.action("Draw one card", group="The Judge", party=True, gm=True)
def draw(play: Play) -> Asking[None]:
    world = play.world
    place = _arrive(play, world.places[0] if world.places else _last(play, (yield from _ask_kind(play))))
    before = world.time()
    yield from encounter(play, place, "Encounter")
    if world.time() != before:
        play.say(f"It is now {world.time()}.")


@system.action(
    "Shuffle the deck",
    group="The Judge",
    closed=lambda play: "" if play.world.discards else "There are no discards",
    party=True,
    gm=True,
)
def shuffle(play: Play) -> None:
    play.world.discards.clear()
    with play.secretly():
        play.say(f"All {len(DECK)} cards are shuffled together.")
