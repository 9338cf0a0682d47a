"""The lists that the rules leave to the GM: guilds, rumours and hooks."""

from pyengine import Asking, draw_from, write_list
from pyengine.systems.town_phase.state import Play, system

GUILDS = system.table("town-phase/gate#guilds", columns=["Goods"])
HOOKS = system.table("town-phase/leaving#adventure-hooks", flavour=True)


def _printed_guilds(play: Play) -> dict[str, str]:
    return {row.name: row["Goods"] for row in play.rows(GUILDS)}


def guilds(play: Play) -> dict[str, str]:
    """Each guild, with its goods."""
    return play.world.guilds or _printed_guilds(play)


def roll_guild(play: Play, title: str) -> Asking[str]:
    if play.world.guilds:
        return (yield from draw_from(play, title, list(play.world.guilds)))
    return (yield from play.roll_on(GUILDS, title=f"{title} (house table)")).name


@system.action(
    "Write the GM's lists", group="Bookkeeping", note=lambda play: "Guilds, rumours, hooks", party=True, gm=True
)
def lists(play: Play) -> Asking[None]:
    match (yield from play.pick("Which list?", ["Guilds", "Rumours", "Hooks"])):
        case "Guilds":
            yield from _write_guilds(play)
        case "Rumours":
            yield from write_list(play, "Rumours", play.world.rumours)
        case _:
            yield from write_list(play, "Hooks", play.world.hooks, [row.text for row in play.rows(HOOKS)])


def _write_guilds(play: Play) -> Asking[None]:
    names, printed = list(play.world.guilds), _printed_guilds(play)
    yield from write_list(play, "Guilds", names, list(printed))
    goods = printed | play.world.guilds
    for name in names:
        if name not in goods:
            text = "A strike makes that category of gear dearer."
            goods[name] = yield from play.words(
                f"What do the {name} sell?", text, ideas=printed.values(), optional=True
            )
    play.world.guilds = {name: goods[name] for name in names}
