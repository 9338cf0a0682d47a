"""Realm events: a season's fortunes, the threads that they start, and omens."""

# The Play page offers actions in the order of these imports.
# isort: off
from . import calendar, threads, aftermath, describing, screen  # noqa: F401
from .state import system

__all__ = ["system"]
