"""The lists that the rules leave to the GM. While one is empty, the book's examples stand in for it."""

from pyengine import Asking, BookTable, draw_from, write_list
from pyengine.systems.settlement_actions.state import Play, system

RUMOURS = system.table("settlement-actions/town-turns#rumours", flavour=True)
BLESSINGS = system.table("settlement-actions/hex-turns#blessings", flavour=True)
COMFORTS = system.table("settlement-actions/hex-turns#comforts", flavour=True)


def examples(play: Play, table: BookTable) -> list[str]:
    return [row.text for row in play.rows(table)]


def hear_a_rumour(play: Play) -> Asking[str]:
    return draw_from(play, "Rumour", play.world.rumours, RUMOURS)


@system.action(
    "Write the GM's lists", group="Bookkeeping", party=True, gm=True, note=lambda play: "Rumours, blessings, comforts"
)
def lists(play: Play) -> Asking[None]:
    world = play.world
    kept = {
        "Rumours": (world.rumours, examples(play, RUMOURS)),
        "Blessings": (world.blessings, examples(play, BLESSINGS)),
        "Comforts": (world.here.comforts, examples(play, COMFORTS)),
        "Local delicacies": (world.here.delicacies, []),
    }
    title = yield from play.pick("Which list?", kept)
    yield from write_list(play, title, *kept[title])
