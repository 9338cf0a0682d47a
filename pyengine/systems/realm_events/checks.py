"""A d20 against a DC, and the omens that tip it."""

from collections.abc import Mapping

from pyengine import Adjust, Asking, Check, Option, find_name, prepare_roll, same_name, signed
from pyengine.systems.realm_events.places import with_faith
from pyengine.systems.realm_events.state import Omen, Play, Thread, about, system, thread_name

HEEDING = system.table("realm-events/omens#heeding-an-omen", rows=["Heeded", "Ignored"], numbers=["Roll"])
CHECK_DIE = "1d20"
NEXT_CHECK = "The next check"

Purpose = str | Thread
"""What a check is for: its name, or the thread that it would close."""


def check_name(play: Play, purpose: Purpose) -> str:
    return f"Close {thread_name(play, purpose)}" if isinstance(purpose, Thread) else purpose


def purpose_of(play: Play, omen: Omen) -> Purpose:
    return play.find(Thread, omen.thread) or omen.check


def omen_for(play: Play, purpose: Purpose) -> Omen | None:
    if isinstance(purpose, Thread):
        return next((omen for omen in play.world.omens if omen.thread == purpose.id), None)
    return next((omen for omen in play.world.omens if not omen.thread and same_name(omen.check, purpose)), None)


def omen_modifier(play: Play, heeded: bool) -> int:
    return play.row(HEEDING, "Heeded" if heeded else "Ignored").number("Roll")


def no_omen(play: Play) -> str:
    silent = play.world.faith is False and not play.world.free_omens
    return "Without Faith and Oaths, only the Omen event gives one" if silent else ""


def read_omen(play: Play, purpose: Purpose) -> Asking[None]:
    realm, name = play.world, check_name(play, purpose)
    if omen_for(play, purpose):
        play.say(f"{name} has its omen already, so none is spent.")
        return
    if realm.free_omens:
        realm.free_omens -= 1
    elif realm.faith is None and not (yield from with_faith(play)):
        play.say(f"{no_omen(play)}.")
        return
    yield from play.words("What do you ask?", "One question. The GM answers as the powers would.", optional=True)
    ways = {"Heed it": True, "Ignore it": False}
    options = [Option(label, heed, signed(omen_modifier(play, heed))) for label, heed in ways.items()]
    heeded = yield from play.choose("The omen is given", options)
    realm.omens.append(Omen("", heeded, purpose.id) if isinstance(purpose, Thread) else Omen(purpose, heeded))
    play.say(f"{name}: {signed(omen_modifier(play, heeded))} from the omen.")


def make_check(
    play: Play,
    purpose: Purpose,
    skill: str,
    dc: int,
    helps: Mapping[str, int] | None = None,
    *,
    text: str = "",
    price: str = "",
    instead: Option[str] | None = None,
) -> Asking[bool | None]:
    """Whether the check passes, or None if the players took the way `instead`. Each `skill` remembers its bonus."""
    bonuses, title = play.world.bonuses, check_name(play, purpose)
    skill = find_name(skill, bonuses) or skill

    def ask_bonus() -> Asking[None]:
        bonuses[skill] = yield from play.number(f"Your bonus ({skill})", -50, 50, usual=bonuses.get(skill, 0))

    def omen() -> Omen | None:
        return omen_for(play, purpose) or omen_for(play, NEXT_CHECK)

    def check() -> Check:
        sign = omen_modifier(play, read.heeded) if (read := omen()) else 0
        return Check(CHECK_DIE, dc, {"bonus": bonuses[skill], **(helps or {}), "omen": sign})

    def offer() -> tuple[list[Option[str | Adjust]], str]:
        options: list[Option[str | Adjust]] = [check().option("Roll", "roll", price=price), *filter(None, [instead])]
        options.append(Option("Change the bonus", Adjust(ask_bonus), quiet=True))
        if not omen():
            ask = Adjust(lambda: read_omen(play, purpose))
            options.append(Option("Ask for an omen", ask, closed=no_omen(play), quiet=True))
        return options, text

    if skill not in bonuses:
        yield from ask_bonus()
    with about(play, purpose):
        if (yield from prepare_roll(play, title, offer)) != "roll":
            return None
        passed = yield from check().roll(play, f"{title}, DC {dc}")
    play.world.omens = [each for each in play.world.omens if each is not omen()]
    return passed
