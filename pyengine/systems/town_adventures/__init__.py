"""Town adventures: chase a Reward from scene to scene. The rules are in docs/town-adventures."""

from pyengine.systems.town_adventures import challenges, ending, scenes, screen, starting
from pyengine.systems.town_adventures.state import system

__all__ = ["challenges", "ending", "scenes", "screen", "starting", "system"]
