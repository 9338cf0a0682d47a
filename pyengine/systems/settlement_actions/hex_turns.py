"""Short errands: shops, quests, worship and meals."""

from pyengine import Asking, Option, dice_in, draw_from, percent
from pyengine.systems.settlement_actions.health import GOOD_MEAL, good_again, heal, health, hit_points
from pyengine.systems.settlement_actions.lists import BLESSINGS, COMFORTS, examples
from pyengine.systems.settlement_actions.purse import coins, pay, too_dear, worth
from pyengine.systems.settlement_actions.state import Play, Problem, Side, system
from pyengine.systems.settlement_actions.town_rolls import (
    BAZAAR_DICE,
    EARTHLY,
    OTHERWORLDLY,
    SIDES,
    TOWN_DIE,
    chance_under,
    either_stat,
    roll_under,
    town_stat,
)
from pyengine.systems.settlement_actions.turns import begin, takes_a_turn

GROUP = "Hex turns"
SHOPS = system.table(
    "settlement-actions/hex-turns#find-a-shop", rows=["Items on a shelf", "Large settlement"], numbers=["Number"]
)
WORSHIP = system.table(
    "settlement-actions/hex-turns#worship",
    rows=["Offering"],
    check=lambda row: row.named("Offering") and row.number("Terms"),
)
MEAL = system.table(
    "settlement-actions/hex-turns#have-a-good-meal",
    rows=["Price", "Hit points"],
    numbers=["Amount"],
    check=lambda row: row.named("Hit points") and dice_in(row, "Amount"),
)


@takes_a_turn("Find a shop", GROUP)
def shop(play: Play) -> Asking[None]:
    here = play.world.here
    ideas = dict.fromkeys([*here.failed_searches, "Food", "Tools", "Weapons", "Potions"])
    typed = yield from play.words("What are you looking for?", ideas=ideas)
    goods = next((each for each in [*here.failed_searches, *here.shops] if each.casefold() == typed.casefold()), typed)
    dice = BAZAAR_DICE if (yield from play.fact(here, "bazaar", "Is there a bazaar or a market?")) else TOWN_DIE
    stats = yield from either_stat(play, dice, closed=(yield from _searched_out(play, goods)))
    fine = percent((yield from chance_under(play, EARTHLY, dice)))
    necessities = Option("Necessities", None, note=f"Always for sale; fine quality {fine}")
    known = f"Found before: {here.shops[goods]}." if goods in here.shops else ""
    side: Side | None = yield from play.choose("What kind of goods?", [*stats, necessities], known)

    if side is None:
        found = "fine quality" if (yield from roll_under(play, "Quality", EARTHLY, dice)) else "plain quality"
    elif not (yield from roll_under(play, "The search", side, dice)):
        here.failed_searches[goods] = here.failed_searches.get(goods, 0) + 1
        retry = (yield from _searched_out(play, goods)) or "Another hex turn buys a second search"
        play.say(f"{goods}: nothing found. {retry}.")
        return
    elif (yield from roll_under(play, "The shop", side, dice)):
        found = "a specialist"
    else:
        found = f"a shelf of about {play.row(SHOPS, 'Items on a shelf').number('Number')} items in a general store"
    here.shops[goods] = found
    here.failed_searches.pop(goods, None)
    play.say(f"{goods}: {found}.")


def _searched_out(play: Play, goods: str) -> Asking[str]:
    failures = play.world.here.failed_searches.get(goods, 0)
    if failures > 1:
        return "The second search has been made"
    if failures and (yield from town_stat(play, EARTHLY)) < play.row(SHOPS, "Large settlement").number("Number"):
        return "A place this small has no more shops to try"
    return ""


@takes_a_turn("Find a quest", GROUP)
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
        name = yield from play.words(f"What is the {side} problem?", usual=f"An {side} problem")
        play.world.here.problems.append(Problem(name, side))
    play.say(f"Trouble found: {' and '.join(troubled)}." if troubled else "Nobody here needs help.")


@takes_a_turn("Worship", GROUP)
def worship(play: Play) -> Asking[None]:
    me, share = play.me, play.row(WORSHIP, "Offering").number("Terms")
    settled = me.recent_earnings > 0
    while True:
        if not settled:
            me.recent_earnings = yield from play.number(
                "Recent earnings", text="Since the last worship", usual=me.recent_earnings
            )
        offering = -(-me.recent_earnings * share // 100)
        chance, short = (yield from chance_under(play, OTHERWORLDLY)), (yield from too_dear(play, offering))
        give = Option("Make the offering", True, "Then roll for a blessing", coins(offering), chance, short, True)
        correct = Option("Correct the earnings", False, quiet=True)
        if settled := (yield from begin(play, "Offering", [give, correct], f"{share}% of {coins(me.recent_earnings)}")):
            break

    yield from pay(play, offering)
    me.recent_earnings, me.ritually_pure = 0, True
    if play.world.here.name not in me.goodwill_in:
        me.goodwill_in.append(play.world.here.name)
    play.say("Ritually Pure, and in favour with the local clergy.")
    if (yield from roll_under(play, "A blessing", OTHERWORLDLY)):
        me.blessings.append((yield from draw_from(play, "Blessing", play.world.blessings, BLESSINGS)))
        play.say("It lasts until it is used, or until after the next adventure.")
    else:
        play.say("No blessing comes.")


@takes_a_turn("Have a good meal", GROUP)
def meal(play: Play) -> Asking[None]:
    me, here, dice = play.me, play.world.here, play.row(MEAL, "Hit points")["Amount"]
    price = yield from worth(play, play.row(MEAL, "Price").number("Amount"))
    short = yield from too_dear(play, price)
    yield from hit_points(play)
    options = []
    for each in [GOOD_MEAL, *(here.comforts or examples(play, COMFORTS))]:
        again = good_again(play, me, each)
        closed = f"Enjoyed on day {me.last_enjoyed[each]}; it does no good until day {again}" if again else short
        options.append(Option(each, each, price=coins(price), closed=closed, main=each == GOOD_MEAL and not closed))
    comfort = yield from begin(play, "What will it be?", options, f"Each gives {dice} HP. You have {health(me)}.")

    yield from pay(play, price)
    me.last_enjoyed[comfort] = me.day
    if comfort == GOOD_MEAL and here.delicacies:
        yield from draw_from(play, "On the table", here.delicacies)
    yield from heal(play, (yield from play.roll("Hit points", dice)))
