"""Who is looking at a game. A game is the same for everyone; what is shown and allowed depends on its viewer."""

from dataclasses import dataclass

from pyengine.play.game import Settings


@dataclass
class Viewer:
    who: int = 0
    """The character on screen."""
    real_dice: bool = False
    player_view: bool = False
    """The GM's own device hides the secrets, so that players can look at it."""
    shared: bool = False
    """The game is a shared table, where the GM's rolls and notes are hidden in every system."""
    seat: str = ""
    """At a shared table, the id of a player's seat, which acts for one character only. Empty for the GM."""
    name: str = ""
    """What a seat's player is called in a game that has no characters."""

    def is_gm(self, has_secrets: bool) -> bool:
        return not (self.seat or (self.player_view and has_secrets))

    @property
    def settings(self) -> Settings:
        return {"who": self.who, "real_dice": self.real_dice, "player_view": self.player_view}
