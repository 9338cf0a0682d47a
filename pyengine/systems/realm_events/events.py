"""What each event does. Its numbers are read from its row."""

from pyengine import Asking, Option, Row, find_named, numbers_at, only_number, options_for, signed
from pyengine.systems.realm_events.checks import make_check
from pyengine.systems.realm_events.clocks import start_thread, tick
from pyengine.systems.realm_events.effects import describe_effect, duration
from pyengine.systems.realm_events.places import GOLD, pick_place, pick_settlement, with_faith
from pyengine.systems.realm_events.state import (
    REMINDER,
    Effect,
    Holding,
    Neighbour,
    Place,
    Play,
    Settlement,
    Thread,
    located,
    system,
)

EVENTS = system.table("realm-events/events#realm-events")
SHIPS = system.table("realm-events/events#ships-in-a-storm", rows=["Lost"])
OPPORTUNITIES = system.table("realm-events/events#opportunities", rows=["A patron power"])
PLAGUE = numbers_at("DC #", "#%", "Aqueduct gives #")
BANDITS = numbers_at("thread at #", "#%")
FIRE = numbers_at("# gp", "drops #")
PLAGUE_CHECK = "The plague"
NO_TARGET = "Nothing fits, so the event has no effect."


@EVENTS.on("Plague", check=PLAGUE)
def plague(play: Play, row: Row, place: Place) -> Asking[None]:
    dc, share, aqueduct = PLAGUE(row)
    town = place if isinstance(place, Settlement) else (yield from _most_populous(play))
    if town is None:
        play.say(NO_TARGET)
        return
    people = yield from play.stat(town, "population")
    dead = min(people, people * abs(share) // 100)
    helps = {"Aqueduct": aqueduct * (yield from play.fact(town, "aqueduct", f"Does {town.name} have an Aqueduct?"))}
    stakes = f"Fail, and {dead:,} die in {town.name}."
    if (yield from make_check(play, PLAGUE_CHECK, "Surgeons or Temple", dc, helps, text=stakes)):
        play.say(f"The plague in {town.name} is contained.")
    else:
        town.population = people - dead
        play.say(f"{dead:,} die in {town.name}, leaving {town.population:,}.")


def _most_populous(play: Play) -> Asking[Settlement | None]:
    settlements = play.world.settlements
    if not settlements:
        return (yield from pick_settlement(play, "Which settlement has the most people?", []))
    for settlement in settlements:
        yield from play.stat(settlement, "population")
    most = max(each.population or 0 for each in settlements)
    largest = options_for(each for each in settlements if each.population == most)
    return (yield from play.choose_if_several("Where does it strike?", largest))


def _begin(play: Play, place: Place, effect: Effect) -> None:
    place.effects.append(effect)
    play.say(f"{describe_effect(play, place, effect)}. {duration(effect)}.")


@EVENTS.on("Hard winter", check=only_number)
def hard_winter(play: Play, row: Row, place: Place) -> None:
    _begin(play, place, Effect(row.name, "Food need", row.number(), starts_in=1))


@EVENTS.on("Rich harvest", check=only_number)
def rich_harvest(play: Play, row: Row, place: Place) -> None:
    _begin(play, place, Effect(row.name, "Food", row.number()))


@EVENTS.on("Skilled stranger", check=only_number)
def skilled_stranger(play: Play, row: Row, place: Place) -> None:
    _begin(play, place, Effect(row.name, "Officer search DC", row.number()))


def _trouble(play: Play, place: Place, thread: Thread) -> Asking[None]:
    if place is play.world:
        place = yield from pick_place(play, f"{thread.name}: where?")
    yield from start_thread(play, place, thread)


@EVENTS.on("Bandits", check=BANDITS)
def bandits(play: Play, row: Row, place: Place) -> Asking[None]:
    clock, trade = BANDITS(row)
    thread = Thread(row.name, "The roads", clock=clock, trade_change=trade, realm_wide=place is play.world)
    yield from _trouble(play, place, thread)


@EVENTS.on("Pretender", check=only_number)
def pretender(play: Play, row: Row, place: Place) -> Asking[None]:
    yield from _trouble(play, place, Thread(row.name, "The succession", clock=row.number()))


@EVENTS.on("Heresy", check=only_number)
def heresy(play: Play, row: Row, place: Place) -> Asking[None]:
    stakes = "Faith" if (yield from with_faith(play)) else "Unrest"
    yield from _trouble(play, place, Thread(row.name, stakes, clock=row.number()))


@EVENTS.on("Strange beasts", check=only_number)
def strange_beasts(play: Play, row: Row, place: Place) -> Asking[None]:
    if isinstance(place, Settlement):
        village = place if (yield from play.fact(place, "rural", f"Is {place.name} rural?")) else None
    else:
        fitting = [each for each in play.world.settlements if each.rural is not False]
        village = yield from pick_settlement(play, "In which rural settlement?", fitting)
    if village is None:
        play.say(NO_TARGET)
        return
    village.rural = True
    name = "Wild drake" if (yield from play.fact(play.world, "dragons", "Do you play with Dragons?")) else row.name
    yield from start_thread(play, village, Thread(name, "The countryside", clock=row.number()))


@EVENTS.on("Fire", check=FIRE)
def fire(play: Play, row: Row, place: Place) -> Asking[None]:
    rate, drop = FIRE(row)
    town = place if isinstance(place, Settlement) else None
    town = town or (yield from pick_settlement(play, "Where is the fire?", play.world.settlements))
    holding = (yield from _pick_holding(play, town)) if town else None
    if holding is None or not (tier := (yield from play.stat(holding, "tier"))):
        play.say(NO_TARGET)
        return
    price, burnt = rate * tier, max(0, tier - drop)
    save = yield from GOLD.option(play, "Pay", True, price, play.world)
    save.note = f"It stays at tier {tier}"
    burn = Option("Let it burn", False, f"To tier {burnt}")
    with play.about(holding):
        saved = yield from play.choose(f"{holding.name} is burning", [save, burn])
    if saved:
        yield from GOLD.pay(play, price, play.world)
    else:
        holding.tier = burnt
        play.say(f"{holding.name} drops to tier {burnt}.")


def _pick_holding(play: Play, town: Settlement) -> Asking[Holding | None]:
    options: list[Option[Holding | bool]] = [
        Option(each.name, each, f"Tier {each.tier}" if each.tier else "") for each in town.holdings if each.tier != 0
    ]
    options += [Option("Name a holding", True, quiet=True), Option("None fits", False)]
    with play.about(town):
        picked = yield from play.choose(f"What burns in {town.name}?", options)
    if picked is True:
        town.holdings.append(Holding((yield from play.words("What is the holding?"))))
        return town.holdings[-1]
    return picked or None


@EVENTS.on("Guild quarrel", check=only_number)
def guild_quarrel(play: Play, row: Row, place: Place) -> Asking[None]:
    faction = yield from play.words("Which faction wants a charter?", usual="A guild")
    ways = [Option("Grant it", True), Option("Refuse", False, price=f"{row.number()} × the usual unrest")]
    if (yield from play.choose("The charter", ways)):
        play.world.annals.append(located(play, f"A charter for {faction}", place))
        play.say(f"{faction} has its charter.")
    else:
        usual = yield from play.number("The usual unrest", text="For a refusal, in your game", usual=1)
        place.unrest += (unrest := row.number() * usual)
        play.say(f"{located(play, 'Unrest', place)} {signed(unrest)}.")


@EVENTS.on("Border incident", check=only_number)
def border_incident(play: Play, row: Row, place: Place) -> Asking[None]:
    if not (neighbour := (yield from _pick_neighbour(play))):
        play.say(NO_TARGET)
        return
    neighbour.relations -= abs(row.number())
    neighbour.grievance += abs(row.number())
    play.say(f"Relations with {neighbour.name} fall to {signed(neighbour.relations)}. An envoy can mend them.")


def _pick_neighbour(play: Play) -> Asking[Neighbour | None]:
    neighbours, title = play.world.neighbours, "With which neighbour?"
    if known := (yield from play.choose_or(title, options_for(neighbours), "Another, or none")):
        return known
    title = "Which other neighbour?" if neighbours else title
    if not (name := (yield from play.words(title, "Leave it blank if none fits.", optional=True))):
        return None
    if not find_named(name, neighbours):
        neighbours.append(Neighbour(name))
    return find_named(name, neighbours)


@EVENTS.on("Quiet season", check=only_number)
def quiet_season(play: Play, row: Row, place: Place) -> Asking[None]:
    if isinstance(place, Settlement) and place.threads:
        # On a tie, max gives the first, which is the oldest.
        yield from tick(play, max(place.threads, key=lambda thread: thread.clock), row.number())
    else:
        play.say(f"{place.name}: nothing happens.")


@EVENTS.on("Travellers", check=only_number)
def travellers(play: Play, row: Row, place: Place) -> None:
    place.luxuries += row.number()
    play.say(f"{located(play, 'Luxuries', place)} {signed(row.number())}, making {place.luxuries}.")


@EVENTS.on("Rich vein")
def rich_vein(play: Play, row: Row, place: Place) -> None:
    place.free_surveys += 1
    play.say(f"{located(play, 'A free survey', place)} is waiting.")


@EVENTS.on("Great storm")
def great_storm(play: Play, row: Row, place: Place) -> Asking[None]:
    for port in play.world.places if place is play.world else [place]:
        if port.ships is None and port is play.world and play.world.settlements:
            port.ships = yield from play.number("Ships of the fleet", 0, 200, "Leave out each settlement's own.")
        ships, lost = (yield from play.stat(port, "ships")), 0
        for ship in range(1, ships + 1):
            with play.about(port):
                fate = yield from play.roll_on(SHIPS, title=located(play, f"Ship {ship} of {ships}", port))
            lost += fate.named("Lost")
        port.ships = ships - lost
        play.say(
            f"{port.name}: {lost} of {ships} ships lost, {port.ships} left." if ships else f"{port.name}: no ships."
        )


@EVENTS.on("Omen")
def omen(play: Play, row: Row, place: Place) -> Asking[None]:
    if (yield from with_faith(play)):
        play.say("A free reading of the omens is waiting.")
    else:
        yield from play.words("What is a rival's next move?", "A rumour gives it away.", optional=True)
        play.say("The rumour counts as an omen for one check.")
    play.world.free_omens += 1


@EVENTS.on("Golden opportunity")
def golden_opportunity(play: Play, row: Row, place: Place) -> Asking[None]:
    godless = "" if (yield from with_faith(play)) else "Only with Faith and Oaths"
    rows = play.rows(OPPORTUNITIES)
    options = [Option(each.name, each.name, closed=godless if each.named("A patron power") else "") for each in rows]
    opportunity = yield from play.ask_gm(play.choose("The GM picks what fits", options))
    play.world.annals.append(located(play, opportunity, place))
    play.say(f"{REMINDER} play out the opportunity.")
