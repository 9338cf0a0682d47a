"""Setting the scene for the town phase's plays."""

from pyengine.systems.town_phase.effects import describe
from tests.engine.playing import Playing

FINE_WEATHER = ([3, 4], [4, 5], "Go in")


def town(*conditions, book=None, **ratings):
    game = Playing("town-phase", book)
    with game.setup() as play:
        play.me.name, play.me.conditions, play.me.ratings = "Beren", list(conditions), ratings
        play.me.stay.conditions_known = True
    return game


def arrive(game, *event, name="Oakham"):
    """Past the watch, and as far into the event as these answers go."""
    return game.start("arrive", name, [3, 4], "Roll", *(event or FINE_WEATHER))


def tab(game):
    return game.panel("Tab")["total"]["value"]


def effects(game):
    return [describe(effect) for effect in (*game.world.town.effects, *game.me.effects)]
