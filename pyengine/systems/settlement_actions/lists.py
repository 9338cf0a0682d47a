"""The lists that the rules leave to the GM. While one is empty, the book's examples stand in for it."""

from pyengine import Asking, BookTable
from pyengine.systems.settlement_actions.state import Stay, system

RUMOURS = system.table("settlement-actions/town-turns#rumours", flavour=True)
BLESSINGS = system.table("settlement-actions/hex-turns#blessings", flavour=True)
COMFORTS = system.table("settlement-actions/hex-turns#comforts", flavour=True)


def examples(play: Stay, table: BookTable) -> list[str]:
    return [row.text for row in play.rows(table)]


def roll_among(play: Stay, title: str, entries: list[str]) -> Asking[str]:
    if len(entries) == 1:
        return entries[0]
    return entries[(yield from play.roll(title, f"1d{len(entries)}")) - 1]


def hear_a_rumour(play: Stay) -> Asking[None]:
    if play.world.rumours:
        play.say(f"Rumour: {(yield from roll_among(play, 'Rumour', play.world.rumours))}")
    else:
        yield from play.roll_on(RUMOURS, title="Rumour (house table)")


def draw_a_blessing(play: Stay) -> Asking[str]:
    if play.world.blessings:
        return (yield from roll_among(play, "Blessing", play.world.blessings))
    return (yield from play.roll_on(BLESSINGS, title="Blessing (house table)")).text
