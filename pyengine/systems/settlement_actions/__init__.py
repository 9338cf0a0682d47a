"""Settlement actions: what characters do with their hex turns, days and weeks in town."""

# The Play page offers actions in the order of these imports.
# isort: off
from . import hex_turns, town_turns, downtime, visits, writing, screen  # noqa: F401
from .state import system

__all__ = ["system"]
