"""A character's ratings and conditions. Each is asked for when it is first needed."""

from typing import get_args

from pyengine import Asking, Option, Row, find_name
from pyengine.systems.town_phase.effects import expire
from pyengine.systems.town_phase.state import HIGHEST, Calling, Hero, Play, system

CONDITIONS = system.table(
    "town-phase/tests#conditions",
    rows=["Hungry", "Angry", "Afraid", "Exhausted", "Injured", "Sick"],
    columns=["Recover with"],
    numbers=["Ob"],
)
ABILITIES = ("Will", "Health", "Nature", "Resources", "Circles")


def rating(play: Play, name: str) -> Asking[int]:
    ratings = play.me.ratings
    if typed := find_name(name, ratings):
        ratings[name] = ratings[name] if name in ratings else ratings.pop(typed)
    if name == "Nature":
        yield from taxed_nature(play)
    elif name not in ratings:
        whose = play.me.name if name in ABILITIES else f"{play.me.name}. 0 if unskilled."
        ratings[name] = yield from play.number(name, 0, HIGHEST, whose, usual=3)
    return ratings[name]


def which_skill(play: Play, *ideas: str) -> Asking[str]:
    name = yield from play.words("Which ability or skill?", ideas=dict.fromkeys([*ideas, *play.me.ratings]))
    return find_name(name, [*play.me.ratings, *ABILITIES]) or name.title().replace("Laborer", "Labourer")


def calling(play: Play) -> Asking[Calling]:
    me = play.me
    me.calling = me.calling or (yield from play.choose("Class", [Option(c, c) for c in get_args(Calling)], me.name))
    return me.calling


def taxed_nature(play: Play) -> Asking[int]:
    """How far Nature is below its maximum. It is asked once in a visit, since the adventure may have taxed it."""
    most, ratings = (yield from play.stat(play.me, "max_nature")), play.me.ratings
    if "Nature" not in ratings or not play.me.stay.nature_known:
        last = ratings.get("Nature", most)
        ratings["Nature"] = yield from play.number("Nature now", 0, most, "Lower if it is taxed.", usual=last)
        play.me.stay.nature_known = True
    return max(0, most - ratings["Nature"])


def restore_nature(play: Play, points: int) -> Asking[None]:
    if regained := min(points, (yield from taxed_nature(play))):
        play.me.ratings["Nature"] += regained
        play.say(f"Nature is back to {play.me.ratings['Nature']} of {play.me.max_nature}.")
    else:
        play.say("Nature is already full.")


def all_conditions(play: Play) -> dict[str, Row]:
    """In the order of recovery."""
    return {row.name.lower(): row for row in play.rows(CONDITIONS)}


def conditions(play: Play) -> Asking[list[str]]:
    """Asked once in a visit, since the adventure will have changed them."""
    if not play.me.stay.conditions_known:
        yield from _mark_conditions(play)
    return play.me.conditions


def gain(play: Play, condition: str) -> None:
    me = play.me
    play.say(f"{me.name} is {'already' if condition in me.conditions else 'now'} {condition}.")
    me.conditions = [each for each in all_conditions(play) if each in (*me.conditions, condition)]
    me.fresh = False
    expire(play, me, "a condition")


def set_condition(play: Play, name: str, has: bool) -> None:
    """A correction on the sheet. Nobody is fresh and in a bad way at once."""
    me = play.me
    if name == "fresh":
        me.fresh, me.conditions = has, [] if has else me.conditions
    elif has:
        gain(play, name)
    else:
        me.conditions = [each for each in me.conditions if each != name]


def gain_one_of(play: Play, *choices: str) -> Asking[None]:
    had = yield from conditions(play)
    if new := [each for each in choices or all_conditions(play) if each not in had]:
        gain(play, (yield from _one_of(play, "Which condition?", new)))
    else:
        play.say(f"{play.me.name} can get no worse.")


def relieve(play: Play, hero: Hero, condition: str) -> None:
    hero.conditions.remove(condition)
    play.say(f"{hero.name} is no longer {condition}.")


def cure(play: Play, *choices: str) -> Asking[bool]:
    """End one of these conditions, whatever the order. False if there was none to end."""
    had = [each for each in (yield from conditions(play)) if each in choices]
    if had:
        relieve(play, play.me, (yield from _one_of(play, "Which condition ends?", had)))
    return bool(had)


def _one_of(play: Play, title: str, names: list[str]) -> Asking[str]:
    return play.choose_if_several(title, [Option(name.capitalize(), name) for name in names])


def _mark_conditions(play: Play) -> Asking[None]:
    me, names = play.me, list(all_conditions(play))
    marked = {"fresh"} if me.fresh else set(me.conditions)
    while True:
        options = [Option(name.capitalize(), name, picked=name in marked, quiet=True) for name in [*names, "fresh"]]
        done = Option("Done" if marked else "None of these", "", main=True, quiet=True, id="Done")
        tapped = yield from play.choose("Conditions", [*options, done], f"Mark all that {me.name} has now.")
        if not tapped:
            break
        marked = (marked & {"fresh"} if tapped == "fresh" else marked - {"fresh"}) ^ {tapped}
    if marked - {"fresh", *me.conditions}:
        expire(play, me, "a condition")
    me.conditions, me.fresh = [name for name in names if name in marked], "fresh" in marked
    me.stay.conditions_known = True
    play.say(f"{me.name} {f'is {state}' if (state := condition_words(me)) else 'has no conditions'}.")


def note_down(play: Play, hero: Hero, note: str) -> None:
    """Keep on the sheet something that only the parent game makes use of."""
    if note not in hero.notes:
        hero.notes.append(note)
    play.say(f"On {hero.name}'s sheet: {note}.")


def people_here(play: Play) -> list[str]:
    """Those whom this character knows in this town."""
    town = play.world.town.id
    return [f"{each.name} ({each.tie})" for each in play.me.people if each.tie != "spouse" and each.town in ("", town)]


def condition_words(hero: Hero) -> str:
    return ", ".join(hero.conditions) or ("fresh" if hero.fresh else "")


@system.action("Mark conditions", group="Bookkeeping")
def mark_conditions(play: Play) -> Asking[None]:
    yield from _mark_conditions(play)
