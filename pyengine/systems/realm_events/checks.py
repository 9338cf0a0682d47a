"""A d20 against a DC, and the omens that tip it."""

from collections.abc import Mapping

from pyengine import Asking, Option, odds, signed
from pyengine.systems.realm_events.places import with_faith
from pyengine.systems.realm_events.state import Omen, Play, system

HEEDING = system.table("realm-events/omens#heeding-an-omen", rows=["Heeded", "Ignored"], numbers=["Roll"])
CHECK_DIE = "1d20"
NEXT_CHECK = "The next check"


def omen_modifier(play: Play, heeded: bool) -> int:
    return play.row(HEEDING, "Heeded" if heeded else "Ignored").number("Roll")


def no_omen(play: Play) -> str:
    silent = play.world.faith is False and not play.world.free_omens
    return "Without Faith and Oaths, only the Omen event gives one" if silent else ""


def read_omen(play: Play, check: str) -> Asking[None]:
    realm = play.world
    if realm.free_omens:
        realm.free_omens -= 1
    elif realm.faith is None and not (yield from with_faith(play)):
        play.say(f"{no_omen(play)}.")
        return
    yield from play.words("What do you ask?", "One question. The GM answers as the powers would.", optional=True)
    ways = [
        Option(label, heed, signed(omen_modifier(play, heed)))
        for label, heed in [("Heed it", True), ("Ignore it", False)]
    ]
    heeded = yield from play.choose("The omen is given", ways)
    realm.omens = [*(omen for omen in realm.omens if omen.check != check), Omen(check, heeded)]
    play.say(f"{check}: {signed(omen_modifier(play, heeded))} from the omen.")


def make_check(
    play: Play,
    title: str,
    skill: str,
    dc: int,
    helps: Mapping[str, int] | None = None,
    *,
    text: str = "",
    price: str = "",
    instead: Option[str] | None = None,
) -> Asking[bool | None]:
    """Whether the check passes, or None if the players took the way `instead`. Each `skill` remembers its bonus."""
    realm, choice = play.world, "" if skill in play.world.bonuses else "bonus"
    while choice != "roll":
        if choice == "bonus":
            realm.bonuses[skill] = yield from play.number(
                f"Your bonus ({skill})", -50, 50, usual=realm.bonuses.get(skill, 0)
            )
        elif choice == "omen":
            yield from read_omen(play, title)
        elif choice:
            return None
        omen = next((each for each in realm.omens if each.check in (title, NEXT_CHECK)), None)
        modifiers = {
            "bonus": realm.bonuses[skill],
            **(helps or {}),
            "omen": omen_modifier(play, omen.heeded) if omen else 0,
        }
        sums = ", ".join([f"d20 against DC {dc}", *(f"{signed(by)} {name}" for name, by in modifiers.items() if by)])
        chance = odds(CHECK_DIE).at_least(dc - sum(modifiers.values()))
        options = [Option("Roll", "roll", sums, price, chance, main=True), *([instead] if instead else [])]
        options.append(Option("Change the bonus", "bonus", quiet=True))
        if not omen:
            options.append(Option("Ask for an omen", "omen", closed=no_omen(play), quiet=True))
        choice = yield from play.choose(title, options, text)

    if omen:
        realm.omens.remove(omen)
    return (yield from play.roll(f"{title}, DC {dc}", CHECK_DIE, modifiers)) >= dc
