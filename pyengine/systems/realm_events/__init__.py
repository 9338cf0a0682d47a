"""Realm events: a season's fortunes, the threads that they start, and omens. The rules are in docs/realm-events."""

from pyengine.systems.realm_events import affairs, calendar, screen, settings, threads
from pyengine.systems.realm_events.state import system

__all__ = ["screen", "system"]

system.arrange(
    *(calendar.season, calendar.advance),
    *(threads.close, threads.act, threads.trial, threads.overdue, threads.thread),
    *(affairs.omen, affairs.check, affairs.envoy, affairs.survey, affairs.reckon, affairs.lift),
    *(settings.settlement, settings.modules),
)
