"""Town adventures: chase a Reward from scene to scene. The rules are in docs/town-adventures."""

from pyengine.systems.town_adventures import challenges, ending, margins, scenes, screen, starting
from pyengine.systems.town_adventures.state import system

__all__ = ["screen", "system"]

system.arrange(
    scenes.scene,
    challenges.challenge,
    margins.gains,
    margins.losses,
    scenes.next_challenge,
    starting.start,
    starting.raise_stakes,
    ending.sitting,
    ending.end,
)
