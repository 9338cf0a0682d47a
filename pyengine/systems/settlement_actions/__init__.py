"""Settlement actions: hex turns, days and weeks in town. The rules are in docs/settlement-actions."""

from pyengine.systems.settlement_actions import downtime, hex_turns, lists, screen, shopping, town_turns, visits
from pyengine.systems.settlement_actions.state import system

__all__ = ["screen", "system"]

system.arrange(
    *(shopping.shop, shopping.buy, hex_turns.quest, hex_turns.worship, hex_turns.meal),
    *(town_turns.repair, town_turns.chores, town_turns.relax, town_turns.night_out, town_turns.rumours),
    *(downtime.train, downtime.research, downtime.experiment, downtime.base),
    *(visits.wait, town_turns.reaction, visits.solve, visits.use, visits.adventure, visits.travel, lists.lists),
)
