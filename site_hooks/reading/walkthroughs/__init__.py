"""Binds a book's walkthroughs to its pages."""

from pathlib import Path

from pyengine.data import BookData
from pyengine.procedures.program import is_markdown_game
from site_hooks.reading.model import Reading
from site_hooks.reading.walkthroughs.markers import empty_games, keep_markers, lost_markers


def bind(reading: Reading, modules: list[str], folder: Path, games: list[str]) -> BookData:
    """The data for the engine. `modules` and the files of prepared `games` are found in `folder`."""
    data = BookData(tables=reading.tables, walkthroughs=[], links={}, systems={})
    if any(page.procedures for page in reading.pages.values()):
        # The compiler and the play machinery are slow to import, and many books do without them.
        from site_hooks.reading.procedures.compiler import compile_games

        data["procedures"] = compiled = compile_games(reading)
        fields = (field for game in compiled for field in game["fields"].values())
        data["names"] = [field["name"] for field in fields if field["kind"] not in ("text", "list")]
    names = [game["name"] for game in data.get("procedures", ())]
    reading.faults += empty_games(reading, names)
    if not modules:
        # A book with no Python has no procedure to break.
        reading.faults += lost_markers(reading, {})
    keep_markers(reading, lambda name: name.partition("/")[0] in names or bool(modules and not is_markdown_game(name)))
    data["walkthroughs"] = reading.walkthroughs
    if modules or games:
        from site_hooks.reading.walkthroughs.systems import add_systems

        add_systems(data, reading, modules, folder, games)
    return data
