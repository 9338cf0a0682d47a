"""Card encounters: a deck of playing cards, drawn as time passes. The rules are in docs/card-encounters."""

from pyengine.systems.card_encounters import screen, stat_cards, travelling
from pyengine.systems.card_encounters.state import system

__all__ = ["screen", "system"]

system.arrange(
    *(travelling.zone_day, travelling.city_hours, travelling.move),
    *(travelling.draw, travelling.shuffle, stat_cards.stat_cards, stat_cards.change_card),
)
