"""Ending an adventure, and the experience that it earns."""

from pyengine import Asking, Option, Row, count, signed
from pyengine.systems.town_adventures.effects import Consequences
from pyengine.systems.town_adventures.order import at
from pyengine.systems.town_adventures.settling import settle
from pyengine.systems.town_adventures.state import Finished, Play, adventures_of, current, finished, system, under_way

OUTCOMES = {"Triumph": True, "Success": True, "Failure": False, "Disaster": False}
"""Whether each counts as a success."""
ROLLED = "Experience has been rolled for the last adventure"


def _award(row: Row) -> int:
    return 0 if row.name.casefold().startswith("no ") else row.number("Each PC earns")


EXPERIENCE = system.table("town-adventures/ending#experience", columns=["Each PC earns"], check=_award)
MODIFIERS = system.table(
    "town-adventures/ending#experience-modifiers",
    rows=[*OUTCOMES, "Stakes raised", "Full sitting"],
    numbers=["Modifier"],
)


@system.action("End the adventure", group="Adventure", shown=lambda play: bool(current(play)), party=True)
def end(play: Play) -> Asking[None]:
    adventure = yield from under_way(play)
    options = [
        Option("We agree to stop", False, price="no Reward"),
        Option("We won the Climax", True, closed="" if adventure.improvised else "The Climax has not been won"),
    ]
    won = yield from play.choose("How does it end?", options)
    while won and adventure.kind == "amends" and len(adventures_of(play, adventure.band)) > 1:
        yield from settle(play, adventure, Consequences(ended=True))
        adventure = current(play) or adventure
    adventure.scene.climax |= won
    yield from settle(play, adventure, Consequences(won=won, defeated=not won))


@system.action(
    "Count a full sitting",
    group="Adventure",
    note=lambda play: "At the end of an evening, for the experience roll",
    shown=lambda play: bool(current(play)),
    party=True,
)
def sitting(play: Play) -> Asking[None]:
    outermost = adventures_of(play, (yield from under_way(play)).band)[0]
    outermost.sittings += 1
    play.say(f"{count(outermost.sittings, 'full sitting')} spent on this adventure.")


def _no_experience(play: Play) -> str:
    adventure = current(play)
    if finished(play):
        return ""
    if adventure and not adventure.improvised:
        return "The adventure is not over"
    return ROLLED if play.me.experience_rolled else ""


@system.action("Roll for experience", group="Adventure", closed=_no_experience, due=at("experience"), party=True)
def experience(play: Play) -> Asking[None]:
    adventure = finished(play)
    yield from play.depends_on("experience", adventure and adventure.id, f"{ROLLED}.")
    modifiers = yield from _agree(play, adventure)
    play.see(EXPERIENCE)
    points = _award((yield from play.roll_on(EXPERIENCE, modifiers)))
    heroes = [hero for hero in play.party if not adventure or not adventure.heroes or hero.id in adventure.heroes]
    for hero in heroes:
        hero.character_points += points
        hero.experience_rolled = True
    play.say(f"{', '.join(hero.name for hero in heroes)}: {count(points, 'character point')}.")
    if adventure:
        play.world.finished.remove(adventure)


def _agree(play: Play, adventure: Finished | None) -> Asking[dict[str, int]]:
    """The modifiers to the experience roll. With no adventure on record, the players give its facts."""
    play.see(MODIFIERS)

    def modifier(name: str) -> int:
        return play.row(MODIFIERS, name).number("Modifier")

    outcomes = [Option(name, name, price=signed(modifier(name))) for name in OUTCOMES]
    text = "Everyone must agree. Low rolls earn more."
    outcome = yield from play.choose("How did it go?", [*outcomes, Option("We cannot agree", "")], text)
    modifiers = {outcome.lower(): modifier(outcome)} if outcome else {}
    if OUTCOMES.get(outcome, adventure and adventure.won):
        raised = (
            adventure.stakes_raised if adventure else (yield from play.number("Times the stakes were raised", 0, 99))
        )
        modifiers["stakes raised"] = raised * modifier("Stakes raised")
    sittings = yield from play.number("Full sittings spent on it", 0, 999, usual=adventure.sittings if adventure else 0)
    return {**modifiers, "full sittings": sittings * modifier("Full sitting")}


@system.action(
    "Buy off a disgrace", group="Adventure", shown=lambda play: any(each.permanent for each in play.me.disgraces)
)
def buy_off(play: Play) -> Asking[None]:
    me = play.me
    options = [
        Option(
            f"Worth −{count(disgrace.points, 'point')}",
            disgrace,
            price=count(disgrace.points, "character point"),
            closed=f"{me.name} has earned only {me.character_points}" if disgrace.points > me.character_points else "",
        )
        for disgrace in me.disgraces
        if disgrace.permanent
    ]
    if not options:
        play.say(f"{me.name} has no permanent disgrace.")
    elif bought := (yield from play.choose_or("Which disgrace?", options, "None for now")):
        me.disgraces.remove(bought)
        me.character_points = max(0, me.character_points - bought.points)
        play.say(f"{me.name} is rid of it, with {count(me.character_points, 'character point')} left.")
