"""The lists that the rules leave to the GM. While one is empty, the book's examples stand in for it."""

from pyengine import Asking, BookTable, Option, Steps

from .state import Stay, system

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
        yield from play.event(RUMOURS)


def draw_a_blessing(play: Stay) -> Asking[str]:
    if play.world.blessings:
        return (yield from roll_among(play, "Blessing", play.world.blessings))
    return (yield from play.event(BLESSINGS)).text


@system.action("Write the GM's lists", group="For the GM", party=True, note=lambda play: "Rumours, blessings, comforts")
def lists(play: Stay) -> Steps:
    world = play.world
    kept = {
        "Rumours": (world.rumours, examples(play, RUMOURS)),
        "Blessings": (world.blessings, examples(play, BLESSINGS)),
        "Comforts": (world.here.comforts, examples(play, COMFORTS)),
        "Local delicacies": (world.here.delicacies, []),
    }
    title = yield from play.pick("Which list?", kept)
    yield from _write(play, title, *kept[title])
    return None


def _write(play: Stay, title: str, entries: list[str], printed: list[str]) -> Asking[None]:
    while True:
        options: list[Option[int | str]] = [
            Option(entry, index, note="Tap to strike it out", quiet=True) for index, entry in enumerate(entries)
        ]
        options.append(Option("Add one", "add", quiet=True))
        standing_in = printed and not entries
        if standing_in:
            options.append(Option("Start from the book's examples", "copy", quiet=True))
        options.append(Option("Done", "done", main=True, quiet=True))
        hint = "While this list is empty, the book's examples are used." if standing_in else ""
        match (yield from play.choose(title, options, hint)):
            case int(index):
                play.say(f"{title}: struck out {entries.pop(index)}")
            case "add":
                entries.append((yield from play.words(f"Add to {title.lower()}")))
            case "copy":
                entries += printed
            case _:
                return
