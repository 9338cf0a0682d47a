"""Binds a book's walkthroughs to its pages."""

from pathlib import Path

from pyengine.data import BookData
from site_hooks.reading.model import Reading
from site_hooks.reading.walkthroughs.markers import drop_markers, lost_markers


def bind(reading: Reading, modules: list[str], folder: Path, games: list[str]) -> BookData:
    """The data for the engine. `modules` and the files of prepared `games` are found in `folder`."""
    if not modules:
        # A book with no procedures has none to break.
        reading.faults += lost_markers(reading, {})
        drop_markers(reading)
    data = BookData(tables=reading.tables, walkthroughs=reading.walkthroughs, links={}, systems={})
    if modules or games:
        # The play machinery is slow to import, and most books do without it.
        from site_hooks.reading.walkthroughs.systems import add_systems

        add_systems(data, reading, modules, folder, games)
    return data
