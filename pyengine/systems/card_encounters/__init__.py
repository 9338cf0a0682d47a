"""Card encounters: a deck of playing cards, drawn as time passes. The rules are in docs/card-encounters."""

from pyengine.systems.card_encounters import screen, stat_cards, travelling
from pyengine.systems.card_encounters.state import system

__all__ = ["screen", "stat_cards", "system", "travelling"]
