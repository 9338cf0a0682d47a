"""What happens around the actions: waiting, favours, adventures, and moving on."""

from pyengine import Asking, Option
from pyengine.systems.settlement_actions.purse import earn
from pyengine.systems.settlement_actions.state import Play, Settlement, system
from pyengine.systems.settlement_actions.town_rolls import SIDES, town_stat
from pyengine.systems.settlement_actions.turns import TURNS, after, date, moment, next_morning, pass_time

GROUP = "In between"


@system.action("Let time pass", group=GROUP, note=lambda play: "Wait, or catch up with the others")
def wait(play: Play) -> Asking[None]:
    me, ahead = play.me, max(play.party, key=moment)
    ends = {f"Catch up with {ahead.name}": moment(ahead)} if moment(ahead) > moment(me) else {}
    if me.hex_turns_used:
        ends["Until morning"] = (next_morning(me), 0)
    ends |= {turn: after(play, turn) for turn in TURNS}
    options = [Option(label, end, f"Until {date(play, *end)}") for label, end in ends.items()]
    pass_time(play, me, (yield from play.choose("How long?", options)))


@system.action(
    "Solve a problem",
    group=GROUP,
    shown=lambda play: bool(play.world.here.problems),
    note=lambda play: "Earns a favour",
)
def solve(play: Play) -> Asking[None]:
    here = play.world.here
    known = [Option(problem.name, problem, problem.side) for problem in here.problems]
    problem = (yield from play.choose("Which problem?", known)) if known else None
    if problem:
        here.problems.remove(problem)
    side = problem.side if problem else (yield from play.pick("What kind of problem was it?", SIDES))
    play.me.favours.append(f"{here.name}: an {side} favour")
    play.say(f"Someone on the {side} side of things owes {play.me.name} a favour.")


@system.action(
    "Use a favour or blessing",
    group=GROUP,
    shown=lambda play: bool(play.me.favours or play.me.blessings),
)
def use(play: Play) -> Asking[None]:
    options = [Option(each, (held, each)) for held in (play.me.favours, play.me.blessings) for each in held]
    if options:
        held, used = yield from play.choose("Use which?", options)
        held.remove(used)
    else:
        play.say(f"{play.me.name} has no favour or blessing to use.")


@system.action("Come back from an adventure", group=GROUP, note=lambda play: "Days away, and the loot")
def adventure(play: Play) -> Asking[None]:
    heroes = [play.me]
    if len(play.party) > 1:
        who = [Option("The whole party", play.party, main=True), Option(f"Only {play.me.name}", heroes)]
        heroes = yield from play.choose("Who went?", who)
    start = max(map(next_morning, heroes))
    days = yield from play.number("Days away", text=f"Counted from the morning of day {start}", usual=1)
    for hero in heroes:
        yield from earn(play, hero, (yield from play.number(f"Coins that {hero.name} brings back", step=10)))
        if hero.ritually_pure or hero.relaxed or hero.blessings or hero.temporary_hp:
            play.say(f"For {hero.name}, what was gained from worship, rest and good living has worn off.")
        hero.ritually_pure = hero.relaxed = False
        # Wounds are counted in the parent game, so HP is asked for afresh.
        hero.blessings, hero.hp, hero.temporary_hp = [], None, 0
        pass_time(play, hero, (start + days, 0))


def arrive(play: Play, settlement: Settlement) -> None:
    """Make this the party's settlement, in place of any other of its name."""
    world = play.world
    known = [*world.elsewhere, world.here]
    world.elsewhere = [each for each in known if each.name != settlement.name and each != Settlement()]
    world.here = settlement
    play.say(f"The party is in {settlement.name}.")


system.share("Hand over this settlement", Settlement, lambda play: play.world.here, arrive)


@system.action("Arrive in a settlement", group=GROUP, party=True, note=lambda play: "A new one, or one you know")
def travel(play: Play) -> Asking[None]:
    world = play.world
    name = yield from play.words("What is it called?", ideas=[each.name for each in world.elsewhere])
    known = [each for each in [world.here, *world.elsewhere] if each.name.casefold() == name.casefold()]
    arrive(play, known[0] if known else Settlement(name))
    for side in SIDES:
        yield from town_stat(play, side)
