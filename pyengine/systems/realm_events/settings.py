"""Telling the game about the realm: its settlements, and the modules in play."""

from pyengine import Asking, Option, options_for
from pyengine.systems.realm_events.places import name_settlement
from pyengine.systems.realm_events.state import Place, Play, system

GROUP = "The realm"


def _switches(play: Play, title: str, place: Place, labels: dict[str, str]) -> Asking[None]:
    """Turn yes-or-no fields on and off. One that is left alone is then known to be off."""
    while True:
        options = [Option(label, key, picked=bool(getattr(place, key)), quiet=True) for key, label in labels.items()]
        if not (key := (yield from play.choose(title, [*options, Option("Done", "", main=True, quiet=True)]))):
            break
        setattr(place, key, not getattr(place, key))
    for key in labels:
        setattr(place, key, bool(getattr(place, key)))
    marked = ", ".join(label for key, label in labels.items() if getattr(place, key))
    play.say(f"{title}: {marked or 'nothing marked'}.")


@system.action("Add or change a settlement", group=GROUP, party=True, note=lambda play: "Sieges, occupations")
def settlement(play: Play) -> Asking[None]:
    place = yield from play.choose_or("Which settlement?", options_for(play.world.settlements), "A new one")
    place = place or (yield from name_settlement(play))
    traits = {"besieged": "Besieged", "occupied": "Occupied", "rural": "Rural", "aqueduct": "Has an Aqueduct"}
    with play.about(place):
        yield from _switches(play, place.name, place, traits)


@system.action("Choose the modules", group=GROUP, party=True, note=lambda play: "Faith and Oaths, Dragons")
def modules(play: Play) -> Asking[None]:
    yield from _switches(play, "Modules in play", play.world, {"faith": "Faith and Oaths", "dragons": "Dragons"})
