"""The order of play: which step is due, and why the others must wait."""

from collections.abc import Callable
from typing import Literal

from pyengine.systems.town_adventures.state import Play, current, finished, members

Step = Literal["fight", "experience", "start", "not begun", "challenge due", "payment due", "challenge faced"]

MOST_UNPAID = 3
FIRST: dict[Step, str] = {
    "fight": "Settle the fight first",
    "not begun": "No scene has begun",
    "challenge due": "A challenge is waiting",
    "payment due": "Pay for the failure, or defer it, first",
    "challenge faced": "Roll what comes next in this scene first",
}


def step(play: Play) -> Step:
    if any(hero.fights for hero in members(play, play.me.band)):
        return "fight"
    if adventure := current(play):
        return adventure.scene.stage
    return "experience" if finished(play) else "start"


def must_pay(play: Play) -> bool:
    adventure = current(play)
    return bool(adventure and adventure.scene.stage == "payment due" and adventure.scene.unpaid_failures >= MOST_UNPAID)


def at(wanted: Step) -> Callable[[Play], bool]:
    return lambda play: step(play) == wanted


def unless_at(wanted: Step) -> Callable[[Play], str]:
    """Why a step is closed. Outside a real adventure, any step can be tried alone."""

    def why(play: Play) -> str:
        adventure = current(play)
        held = adventure and (not adventure.improvised or must_pay(play))
        return FIRST[step(play)] if held and step(play) != wanted else ""

    return why


def unless_between_scenes(play: Play) -> str:
    return "Only between scenes" if unless_at("not begun")(play) else ""
