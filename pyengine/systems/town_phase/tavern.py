"""Drink, talk and hired help."""

from pyengine import Asking, Option, Row, draw_from
from pyengine.systems.town_phase.attempt import achieve
from pyengine.systems.town_phase.effects import add_effect, has_hired, why_closed
from pyengine.systems.town_phase.hero import conditions, cure
from pyengine.systems.town_phase.pool import CAMP, LABOUR, build_pool, chance_of, rule_number
from pyengine.systems.town_phase.recovery import RecoveryStep, drinks, offer, try_recovery
from pyengine.systems.town_phase.state import Effect, Play, system
from pyengine.systems.town_phase.tab import charge, price

WORK = {"Porters": LABOUR, "Guards": CAMP}
HELP = system.table("town-phase/around-town#hired-help", rows=[*WORK], numbers=["Your level", "Ob"])


@system.action("Tavern", group="Market and tavern", closed=lambda play: why_closed(play, "Tavern"))
def tavern(play: Play) -> Asking[None]:
    hungry = "hungry" in (yield from conditions(play))
    options: list[Option[RecoveryStep | str]] = [
        Option("Drink", "Drink", "Ends hunger and thirst" if hungry else "", price(play, "Drink"), main=hungry),
        *(offer(play, step) for step in drinks(play)),
        Option("Listen for rumours", "Rumours", price=price(play, "Rumours")),
        Option("Tell tales", "Telling tales", price=price(play, "Telling tales")),
    ]
    order = yield from play.choose("At the tavern", options)
    if isinstance(order, RecoveryStep):
        yield from try_recovery(play, order)
        return
    charge(play, order)
    if order == "Drink":
        yield from cure(play, "hungry")
    elif order == "Rumours" and play.world.rumours:
        yield from draw_from(play, "Rumour", play.world.rumours)
    elif order == "Rumours":
        play.say("The GM passes on a rumour.")


@system.action("Hire help", group="Business and magic", closed=lambda play: why_closed(play, "Tavern"))
def hire(play: Play) -> Asking[None]:
    level = yield from play.stat(play.me, "level")
    options = [_for_hire(play, row, level) for row in play.rows(HELP)]
    row = yield from play.choose("Hire whom?", [*options, Option("Nobody", None)])
    if row and (yield from achieve(play, "Circles", row.number("Ob"), price=f"{price(play, row.name)} if hired")):
        charge(play, row.name)
        work = WORK.get(row.name.capitalize(), "their work")
        add_effect(play, play.me.effects, Effect(row.name, "dice", work, rule_number(play, "Helper"), "lifted"))


def _for_hire(play: Play, row: Row, level: int) -> Option[Row | None]:
    pool, needs = build_pool(play, "Circles", row.number("Ob")), row.number("Your level")
    masters = [hero.name for hero in play.party if has_hired(hero, row.name)]
    closed = f"Needs level {needs}" if level < needs else f"{masters[0]} has already hired some" if masters else ""
    return Option(row.name, row, f"Circles Ob {pool.ob}", price(play, row.name), chance_of(play, pool), closed)
