"""The town phase, from the gate to the bill. Its rules and every table are in docs/town-phase/."""

from pyengine.systems.town_phase import screen
from pyengine.systems.town_phase.attempt import test
from pyengine.systems.town_phase.business import ask_around, business, research
from pyengine.systems.town_phase.effects import end_effect
from pyengine.systems.town_phase.events import take_part
from pyengine.systems.town_phase.gate import arrive, event, wait_outside
from pyengine.systems.town_phase.gear import pack
from pyengine.systems.town_phase.haggling import haggle, let_off_steam
from pyengine.systems.town_phase.hero import mark_conditions
from pyengine.systems.town_phase.leaving import leave, pay, start_out
from pyengine.systems.town_phase.lists import lists
from pyengine.systems.town_phase.lodging import change_lodging, hide, lodge
from pyengine.systems.town_phase.magic import cast, memorise
from pyengine.systems.town_phase.market import buy, sell
from pyengine.systems.town_phase.plague import resist_plague
from pyengine.systems.town_phase.purse import loot
from pyengine.systems.town_phase.recovery import recover, spend_checks
from pyengine.systems.town_phase.state import system
from pyengine.systems.town_phase.tavern import hire, tavern
from pyengine.systems.town_phase.temple import prayer, shrine
from pyengine.systems.town_phase.towns import describe_town

__all__ = ["screen", "system"]

system.arrange(
    *(arrive, event, wait_outside, take_part, haggle, spend_checks, loot),
    *(resist_plague, let_off_steam, lodge, recover, change_lodging, hide),
    *(buy, sell, tavern),
    *(prayer, shrine, hire, business, ask_around, research, cast, memorise),
    *(pay, pack, start_out, leave),
    *(mark_conditions, test, end_effect, describe_town, lists),
)
