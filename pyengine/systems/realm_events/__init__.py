"""Realm events: a season's fortunes, the threads that they start, and omens. The rules are in docs/realm-events."""

from pyengine.systems.realm_events import aftermath, calendar, describing, screen, threads
from pyengine.systems.realm_events.state import system

__all__ = ["screen", "system"]

system.arrange(
    *(calendar.season, calendar.advance),
    *(threads.close, threads.act, threads.trial, threads.overdue, threads.thread),
    *(aftermath.omen, aftermath.check, aftermath.envoy, aftermath.survey, aftermath.reckon, aftermath.lift),
    *(describing.settlement, describing.modules),
)
