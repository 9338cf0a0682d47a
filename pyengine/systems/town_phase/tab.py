"""The running bill."""

from pyengine import Line
from pyengine.systems.town_phase.state import Charge, Hero, Play, system

COSTS = system.table(
    "town-phase/index#the-tab",
    rows=[
        *("Haggling", "Extra recovery test", "Drink", "Rumours", "Telling tales", "Porters", "Guards", "Shrine"),
        *("Asking around", "Research", "Personal business"),
    ],
    numbers=["Tab"],
)


def cost(play: Play, activity: str) -> int:
    """What the table does not list is personal business."""
    return (play.find_row(COSTS, activity) or play.row(COSTS, "Personal business")).number("Tab")


def priced(amount: int) -> str:
    return f"Tab {amount:+}" if amount else "Free"


def price(play: Play, activity: str) -> str:
    return priced(cost(play, activity))


def bill_for(play: Play, activity: str) -> Charge:
    return Charge(activity, cost(play, activity))


def charge(play: Play, reason: str, amount: int | None = None) -> None:
    """Put an activity on the tab, at the table's cost unless an amount is given."""
    amount = cost(play, reason) if amount is None else amount
    stay = play.me.stay
    if not amount:
        return
    if stay.paid:
        stay.tab, stay.paid = [], False
    stay.tab.append(Charge(reason, amount))
    spare = unused_discount(play.me)
    rest = f", with {spare} off the next charge" if spare else ""
    play.say(f"{reason}: tab {amount:+}, now {owed(play.me)}{rest}.")


def owed(hero: Hero) -> int:
    return max(0, sum(line.cost for line in hero.stay.tab))


def unused_discount(hero: Hero) -> int:
    return max(0, -sum(line.cost for line in hero.stay.tab))


def bill_lines(hero: Hero) -> list[Line]:
    """They always add up to what is owed."""
    lines = [Line(line.reason, line.cost) for line in hero.stay.tab]
    unused = unused_discount(hero)
    return [*lines, Line("A tab stops at 0", unused)] if unused else lines
