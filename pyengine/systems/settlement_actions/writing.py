"""Writing the GM's lists, beside the rules that use them."""

from pyengine import Asking, Option, Steps
from pyengine.systems.settlement_actions.lists import BLESSINGS, COMFORTS, RUMOURS, examples
from pyengine.systems.settlement_actions.state import Stay, system
from pyengine.systems.settlement_actions.visits import GROUP


@system.action("Write the GM's lists", group=GROUP, party=True, note=lambda play: "Rumours, blessings, comforts")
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
