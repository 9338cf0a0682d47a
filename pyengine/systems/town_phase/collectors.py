"""The thugs who come for an unpaid tab. Their fighting statistics are the parent game's."""

from pyengine import Asking, Option
from pyengine.systems.town_phase.effects import add_effect
from pyengine.systems.town_phase.gear import gm_takes_gear, lose
from pyengine.systems.town_phase.purse import label
from pyengine.systems.town_phase.state import REMINDER, Effect, Loot, Play, system

COLLECTORS = system.rule("town-phase/leaving#collectors")


def face_collectors(play: Play) -> Asking[None]:
    play.see(COLLECTORS)
    thugs = yield from play.ask_gm(play.pick("How many thugs come?", ["4", "5"]))
    if (yield from _hand_over(play)):
        play.say("The collectors go away with that.")
        return
    endings = [
        Option("They are driven off", ""),
        Option("They take something", "take"),
        Option("They carry you off", "held captive"),
        Option("The watch arrests you", "under arrest", "After bloodshed, or for a huge debt."),
    ]
    ending = yield from play.ask_gm(play.choose("How does it end?", endings, f"{REMINDER} fight {thugs} thugs."))
    if ending == "take":
        yield from gm_takes_gear(play, "What do they take?")
    elif ending:
        add_effect(play, play.me.effects, Effect("Collectors", "note", ending, until="lifted"))


def _hand_over(play: Play) -> Asking[bool]:
    """Whether they get anything by asking."""
    me, given = play.me, False
    while True:
        cash: list[Option[Loot | int]] = [Option(f"Hand over {label(piece)}", piece) for piece in me.loot]
        cash += [Option("Hand over 1D of coins", 1, f"{me.coins}D left")] if me.coins else []
        paid = yield from play.choose_or("They ask for the money", cash, "That is all" if given else "Give nothing")
        if paid is None:
            return given
        if isinstance(paid, Loot):
            lose(play, me, paid, "hands over")
        else:
            me.spend(paid)
        given = True
