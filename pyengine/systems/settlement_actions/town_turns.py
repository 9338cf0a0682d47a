"""Actions that fill a day: repairs, chores, rest, nights out and rumours."""

from fractions import Fraction

from pyengine import Asking, Option, dice_in, percent
from pyengine.systems.settlement_actions.lists import hear_a_rumour
from pyengine.systems.settlement_actions.purse import COINS, earn, worth
from pyengine.systems.settlement_actions.state import REMINDER, Favour, Play, system
from pyengine.systems.settlement_actions.town_rolls import EARTHLY, OTHERWORLDLY, chance_under, either_stat, roll_under
from pyengine.systems.settlement_actions.turns import begin, takes_a_turn

GROUP = "Town turns"
CHORES = system.table("settlement-actions/town-turns#do-chores", rows=["In coin", "In favours"], numbers=["Worth"])
RELAXING = system.table("settlement-actions/town-turns#relax", numbers={"Reaction rolls": "Effect"})
REACTION = system.table(
    "settlement-actions/town-turns#reaction-rolls", rows=["Reaction roll"], check=lambda row: dice_in(row, "Dice")
)
NIGHT_OUT = system.table(
    "settlement-actions/town-turns#have-a-night-out", rows=["Least", "Most", "Experience"], numbers=["Amount"]
)


@takes_a_turn("Repair something", GROUP)
def repair(play: Play) -> Asking[None]:
    me, base = play.me, play.world.here.base
    thing = yield from play.words("What needs repair?", ideas=dict.fromkeys([*me.half_fixed, "Armour", "Weapon"]))
    mundane, magical = yield from either_stat(play)
    equipped = base is not None and base.amenities
    if equipped:
        mundane.chance, mundane.note = Fraction(1), "The base has the tools: no roll"
    side = yield from play.choose("What kind of repair?", [mundane, magical])

    me.half_fixed = [each for each in me.half_fixed if each != thing]
    if (equipped and side == EARTHLY) or (yield from roll_under(play, "Tools and materials", side)):
        play.say(f"{thing}: fixed.")
    else:
        me.half_fixed.append(thing)
        play.say(f"{thing}: half fixed. It may work badly, or break again.")


@takes_a_turn("Do chores", GROUP)
def chores(play: Play) -> Asking[None]:
    wage = yield from worth(play, play.row(CHORES, "In coin").number("Worth"))
    rations = play.row(CHORES, "In favours").number("Worth")
    ways = [
        Option("In coin", True, COINS.text(wage), main=True),
        Option("In favours", False, f"Worth {rations} rations"),
    ]
    if (yield from play.choose("How are you paid?", ways)):
        yield from earn(play, play.me, wage)
    else:
        play.me.favours.append(Favour("Favours for chores", play.world.here.id, rations))
        play.say(f"Owed favours worth {rations} rations.")


def _relaxation(play: Play) -> int:
    return play.row(RELAXING, "Reaction rolls").number("Effect")


def reaction_bonus(play: Play) -> str:
    return f"{_relaxation(play):+} on reaction rolls with people"


@takes_a_turn("Relax", GROUP, closed=lambda play: "Relaxed already" if play.me.relaxed else "")
def relax(play: Play) -> Asking[None]:
    yield from play.choose("A day of rest", [Option("Take the day off", None, reaction_bonus(play), main=True)])
    play.me.relaxed = True
    play.say(f"Clean and calm: {reaction_bonus(play)}.")


@system.action("Make a reaction roll", group="In between", note=lambda play: reaction_bonus(play) * play.me.relaxed)
def reaction(play: Play) -> Asking[None]:
    me = play.me
    with_people = me.relaxed and (yield from play.confirm("Whom do you meet?", yes="People", no="Something else"))
    modifiers = {"relaxed": _relaxation(play) * with_people}
    total = yield from play.roll("Reaction", play.row(REACTION, "Reaction roll")["Dice"], modifiers)
    play.say(f"{REMINDER} look up {total} on its reaction table.")
    if play.world.here.id in me.goodwill_in:
        play.say(f"The local clergy think well of {me.name}.")


@takes_a_turn("Have a night out", GROUP)
def night_out(play: Play) -> Asking[None]:
    least, most, rate = (play.row(NIGHT_OUT, name).number("Amount") for name in ("Least", "Most", "Experience"))
    options = []
    for rations in range(least, most + 1):
        price = yield from worth(play, rations)
        xp, short = price * rate // 100, (yield from COINS.too_dear(play, price))
        options.append(Option(f"{rations} rations", (price, xp), f"{xp:,} XP", COINS.text(price), closed=short))
    price, xp = yield from begin(play, "How much do you spend?", options)
    yield from COINS.pay(play, price)
    play.me.xp += xp
    play.say(f"Gained {xp:,} XP.")


@takes_a_turn("Gather rumours", GROUP)
def rumours(play: Play) -> Asking[None]:
    blackmail, tale = (yield from chance_under(play, EARTHLY)), (yield from chance_under(play, OTHERWORLDLY))
    chances = f"A rumour for certain; blackmail {percent(blackmail)}, an eerie tale {percent(tale)}"
    yield from play.choose("Gossip", [Option("Listen", None, chances, main=True)])

    learned = yield from roll_under(play, "Blackmail", EARTHLY)
    play.say("You learn something fit for blackmail." if learned else "No blackmail material.")
    if learned:
        play.me.favours.append(Favour("Blackmail material", play.world.here.id))
    heard = yield from roll_under(play, "Eerie tales", OTHERWORLDLY)
    play.say("You hear an eerie tale that rings true." if heard else "No eerie tale.")
    yield from hear_a_rumour(play)
