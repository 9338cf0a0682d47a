"""What happens around the actions: waiting, favours, adventures, and moving on."""

from pyengine import Asking, Option, Steps, find_name, name_among
from pyengine.systems.settlement_actions.purse import earn, favour_name, favours_here
from pyengine.systems.settlement_actions.state import Favour, Hero, Play, Settlement, system
from pyengine.systems.settlement_actions.town_rolls import SIDES, town_stat
from pyengine.systems.settlement_actions.turns import TURNS, after, date, moment, next_morning, pass_time, stay_here

GROUP = "In between"


@system.action("Let time pass", group=GROUP, note=lambda play: "Wait, or catch up with the others")
def wait(play: Play) -> Asking[None]:
    me, ahead = play.me, max(play.party, key=moment)
    catch_up = Option(f"Catch up with {ahead.name}", moment(ahead), f"Until {date(play, *moment(ahead))}")
    options = [catch_up] if moment(ahead) > moment(me) else []
    ends = {"Until morning": (next_morning(me), 0)} if me.hex_turns_used else {}
    ends |= {turn: after(play, turn) for turn in TURNS}
    options += [Option(label, end, f"Until {date(play, *end)}") for label, end in ends.items()]
    pass_time(play, me, (yield from play.choose("How long?", options)))


@system.action(
    "Solve a problem",
    group=GROUP,
    shown=lambda play: bool(play.world.here.problems),
    note=lambda play: "Earns a favour",
)
def solve(play: Play) -> Asking[None]:
    here = play.world.here
    yield from stay_here(play)
    yield from play.depends_on("problems", bool(here.problems), "That problem has been solved already.")
    known = [Option(problem.name, problem, problem.side) for problem in here.problems]
    problem = (yield from play.choose("Which problem?", known)) if known else None
    if problem:
        here.problems.remove(problem)
    side = problem.side if problem else (yield from play.pick("What kind of problem was it?", SIDES))
    play.me.favours.append(Favour(f"An {side} favour", here.id))
    play.say(f"Someone on the {side} side of things owes {play.me.name} a favour.")


@system.action(
    "Use a favour or blessing",
    group=GROUP,
    shown=lambda play: bool(favours_here(play) or play.me.blessings),
)
def use(play: Play) -> Asking[None]:
    me = play.me
    options: list[Option[Favour | str]] = [Option(favour_name(each), each) for each in favours_here(play)]
    options += [Option(each, each) for each in me.blessings]
    if not options:
        play.say(f"{me.name} has no favour or blessing to use here.")
    elif isinstance(used := (yield from play.choose("Use which?", options)), str):
        me.blessings.remove(used)
    else:
        me.favours.remove(used)


@system.action("Come back from an adventure", group=GROUP, note=lambda play: "Days away, and the loot")
def adventure(play: Play) -> Asking[None]:
    heroes = [play.me]
    yield from play.depends_on("adventures", play.me.adventures, "The party has come back already.")
    if len(play.party) > 1:
        who = [Option("The whole party", play.party, main=True), Option(f"Only {play.me.name}", heroes, id="Only me")]
        heroes = yield from play.choose("Who went?", who)
    start = max(map(next_morning, heroes))
    days = yield from play.number("Days away", text=f"Counted from the morning of day {start}", usual=1)
    for hero in heroes:
        with play.about(hero):
            brought = yield from play.number(f"Coins that {hero.name} brings back", step=10)
        yield from earn(play, hero, brought)
        if hero.ritually_pure or hero.relaxed or hero.blessings or hero.temporary_hp:
            play.say(f"For {hero.name}, what was gained from worship, rest and good living has worn off.")
        hero.ritually_pure = hero.relaxed = False
        # Wounds are counted in the parent game, so HP is asked for afresh.
        hero.blessings, hero.hp, hero.temporary_hp = [], None, 0
        hero.adventures += 1
        pass_time(play, hero, (start + days, 0))


@system.on_join
def welcome(play: Play, newcomer: Hero) -> None:
    """A new character starts at the party's date. One from another phone brings the places that know them."""
    others = [moment(hero) for hero in play.party if hero is not newcomer]
    if others and moment(newcomer) == (1, 0):
        newcomer.day, newcomer.hex_turns_used = min(others)
    for place in [*newcomer.goodwill_in, *(each.settlement for each in newcomer.favours)]:
        if place and not play.find(Settlement, place):
            play.world.elsewhere.append(Settlement(place.title(), id=place))


def arrive(play: Play, settlement: Settlement) -> None:
    """Make this the party's settlement, in place of any earlier copy of it."""
    world = play.world
    owed = {favour.settlement for hero in play.party for favour in hero.favours}
    blank = world.here == Settlement(id=world.here.id) and world.here.id not in owed
    known = world.elsewhere if blank else [*world.elsewhere, world.here]
    world.here, world.elsewhere = settlement, [each for each in known if each.id != settlement.id]
    play.say(f"The party is in {settlement.name}.")


system.share("Hand over this settlement", Settlement, lambda play: play.world.here, arrive)


@system.action("Arrive in a settlement", group=GROUP, party=True, note=lambda play: "A new one, or one you know")
def travel(play: Play) -> Steps:
    world = play.world
    places = {name_among(each, [world.here, *world.elsewhere]): each for each in [*world.elsewhere, world.here]}
    name = yield from play.words("What is it called?", ideas=list(places)[:-1])
    known = find_name(name, places)
    arrive(play, places[known] if known else Settlement(name, id=play.shared_id(Settlement, name)))
    return ask_stats


@system.step("", party=True)
def ask_stats(play: Play) -> Asking[None]:
    for side in SIDES:
        yield from town_stat(play, side)
