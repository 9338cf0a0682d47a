"""Casting in town, and memorising for the road."""

from pyengine import Asking, Option, find_name, name_key, write_list
from pyengine.systems.town_phase.attempt import TWIST, ask_ob, attempt, resolve_failure
from pyengine.systems.town_phase.effects import why_shut
from pyengine.systems.town_phase.hero import calling
from pyengine.systems.town_phase.lodging import NO_BED
from pyengine.systems.town_phase.state import REMINDER, SPELLCASTERS, Play, system
from pyengine.systems.town_phase.temple import answer_prayer
from pyengine.systems.town_phase.towns import this_town

HOME, TEMPLE = "In their hometown", "At a temple or shrine"
MEMORISING = system.table("town-phase/around-town#memorising", rows=[HOME], numbers={TEMPLE: "Theologian test"})


def may_cast(play: Play) -> bool:
    return play.me.calling in (None, "Cleric", *SPELLCASTERS)


@system.action(
    "Cast a spell or prayer",
    group="Business and magic",
    closed=lambda play: why_shut(play, "Prayers" if play.me.calling == "Cleric" else "Spells"),
    shown=may_cast,
)
def cast(play: Play) -> Asking[None]:
    me, cleric = play.me, (yield from calling(play)) == "Cleric"
    unrested = me.calling in SPELLCASTERS and me.stay.lodging in ("", *NO_BED)
    text = "A spell that you spent on the road is not back until you have rested." * unrested
    used = [name_key(name) for name in me.stay.spells_used]
    known = [Option(name, name, closed="Once in a visit" * (name_key(name) in used)) for name in me.spells]
    if not (name := (yield from play.choose_or("Cast which?", known, "Another", text))):
        name = yield from play.words("Which prayer?" if cleric else "Which spell?", text)
        if name_key(name) in used:
            play.say(f"{name} has already been used in this visit.")
            return
        me.spells += [] if find_name(name, me.spells) else [name]
    me.stay.spells_used.append(name)
    play.say(f"{me.name} casts {name}. It costs nothing, but may be against the law.")
    if cleric:
        yield from answer_prayer(play, play.party)


@system.action(
    "Memorise",
    group="Business and magic",
    closed=lambda play: "Once in a visit" * play.me.stay.memorised,
    shown=may_cast,
    due=lambda play: play.me.calling == "Cleric" and play.me.stay.paid,
)
def memorise(play: Play) -> Asking[None]:
    me, mine = play.me, (yield from calling(play))
    if mine == "Cleric":
        if (yield from _memorise_prayers(play)):
            play.say(f"{REMINDER} {me.name}'s level says how many prayers there is room for.")
            yield from write_list(play, "Prayers", me.spells)
        else:
            play.say(f"{me.name} has no new prayers.")
    else:
        play.say(f"{me.name} has {'every spell back on leaving' if mine in SPELLCASTERS else 'nothing to memorise'}.")
    me.stay.memorised = True


def _memorise_prayers(play: Play) -> Asking[bool]:
    me = play.me
    if me.hometown == play.world.town.id:
        return True
    options = [
        Option(row.name, row, f"Test: {row['Theologian test']}", closed=why_shut(play, "Temple") * row.named(TEMPLE))
        for row in play.rows(MEMORISING)
    ]
    where = yield from play.choose("Where is the cleric?", options)
    if where.named(HOME):
        me.hometown = yield from this_town(play)
        return True
    bonus = {"temple": where.number("Theologian test")} if where.named(TEMPLE) else {}
    outcome = yield from attempt(play, "Theologian", (yield from ask_ob(play)), bonus=bonus)
    return outcome.passed or (yield from resolve_failure(play, outcome)) != TWIST
