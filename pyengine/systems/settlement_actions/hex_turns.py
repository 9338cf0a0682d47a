"""Short errands: shops, quests, worship and meals."""

from pyengine import Adjust, Asking, Option, dice_in, draw_from, percent, prepare_roll
from pyengine.systems.settlement_actions.health import (
    GOOD_MEAL,
    enjoy,
    good_again,
    heal,
    health,
    hit_points,
    last_enjoyed,
)
from pyengine.systems.settlement_actions.lists import BLESSINGS, COMFORTS, examples
from pyengine.systems.settlement_actions.purse import COINS, worth
from pyengine.systems.settlement_actions.state import Play, Problem, system
from pyengine.systems.settlement_actions.town_rolls import EARTHLY, OTHERWORLDLY, SIDES, chance_under, roll_under
from pyengine.systems.settlement_actions.turns import HEX_TURNS, begin, or_leave_it, takes_a_turn

WORSHIP = system.table("settlement-actions/hex-turns#worship", numbers={"Offering": "Terms"})
MEAL = system.table(
    "settlement-actions/hex-turns#have-a-good-meal",
    rows=["Price", "Hit points"],
    check=lambda row: dice_in(row, "Amount") if row.named("Hit points") else row.number("Amount"),
)


@takes_a_turn("Find a quest", HEX_TURNS)
def quest(play: Play) -> Asking[None]:
    earthly = 1 - (yield from chance_under(play, EARTHLY))
    eerie = 1 - (yield from chance_under(play, OTHERWORLDLY))
    each = f"An Earthly problem {percent(earthly)}, an Otherworldly one {percent(eerie)}"
    either = earthly + eerie - earthly * eerie
    yield from play.choose("Look for trouble", [Option("Ask around", None, each, chance=either, main=True)])

    troubled = []
    for side in SIDES:
        if not (yield from roll_under(play, "Trouble", side)):
            troubled.append(side)
    for side in troubled:
        play.world.here.problems.append(problem := Problem(f"An {side} problem", side))
        play.then(name_problem.given(id=problem.id))
    play.say(f"Trouble found: {' and '.join(troubled)}." if troubled else "Nobody here needs help.")


@system.step("")
def name_problem(play: Play, id: str) -> Asking[None]:
    problem = play.get(Problem, id)
    problem.name = yield from play.words(f"What is the {problem.side} problem?", usual=problem.name)


@takes_a_turn("Worship", HEX_TURNS)
def worship(play: Play) -> Asking[None]:
    me, share = play.me, play.row(WORSHIP, "Offering").number("Terms")

    def ask_earnings() -> Asking[None]:
        text = "Since the last worship"
        me.recent_earnings = yield from play.number("Recent earnings", text=text, usual=me.recent_earnings)

    if not me.recent_earnings:
        yield from ask_earnings()
    chance = yield from chance_under(play, OTHERWORLDLY)

    def offer() -> Asking[tuple[list[Option[int | Adjust]], str]]:
        offering = -(-me.recent_earnings * share // 100)
        give = yield from COINS.option(play, "Make the offering", offering, offering)
        give.closed = give.closed if me.recent_earnings else "With nothing earned, there is nothing to offer"
        give.note, give.chance, give.main = "Then roll for a blessing", chance, not give.closed
        correct = Option("Correct the earnings", Adjust(ask_earnings), quiet=True)
        return or_leave_it([give, correct]), f"{share}% of {COINS.text(me.recent_earnings)}"

    yield from COINS.pay(play, (yield from prepare_roll(play, "Offering", offer)))
    me.recent_earnings, me.ritually_pure = 0, True
    if play.world.here.id not in me.goodwill_in:
        me.goodwill_in.append(play.world.here.id)
    play.say("Ritually Pure, and in favour with the local clergy.")
    if (yield from roll_under(play, "A blessing", OTHERWORLDLY)):
        me.blessings.append((yield from draw_from(play, "Blessing", play.world.blessings, BLESSINGS)))
        play.say("It lasts until it is used, or until after the next adventure.")
    else:
        play.say("No blessing comes.")


@takes_a_turn("Have a good meal", HEX_TURNS)
def meal(play: Play) -> Asking[None]:
    me, here, dice = play.me, play.world.here, play.row(MEAL, "Hit points")["Amount"]
    price = yield from worth(play, play.row(MEAL, "Price").number("Amount"))
    short = yield from COINS.too_dear(play, price)
    yield from hit_points(play)
    options = []
    for each in [GOOD_MEAL, *(here.comforts or examples(play, COMFORTS))]:
        again = good_again(play, me, each)
        closed = f"Enjoyed on day {last_enjoyed(play, me)[each]}; it does no good until day {again}" if again else short
        options.append(
            Option(each, each, price=COINS.text(price), closed=closed, main=each == GOOD_MEAL and not closed)
        )
    comfort = yield from begin(play, "What will it be?", options, f"Each gives {dice} HP. You have {health(me)}.")

    yield from COINS.pay(play, price)
    enjoy(play, comfort)
    if comfort == GOOD_MEAL and here.delicacies:
        yield from draw_from(play, "On the table", here.delicacies)
    yield from heal(play, (yield from play.roll("Hit points", dice)))
