"""Runs as Python starts in Pyodide, to keep out an event loop, a package installer and coloured tracebacks.

Pyodide imports all three, and they bring in half of what it loads, though the engine uses none.
These stand-ins hold just the names that version 314.0.7 looks up while it starts.
"""

import sys
from importlib import import_module

held: list[object] = []


class Nowhere:
    """The folder for packages, of which there are none."""

    def __str__(self) -> str:
        return "/nowhere"


def stand_in(name: str, **contents: object) -> None:
    sys.modules[name] = module = type(sys)(name)
    vars(module).update(contents)


def step_aside() -> None:
    # Pyodide has what it wanted, so whoever imports these from now on gets the real ones.
    del sys.modules["asyncio"], sys.modules["_colorize"]
    # It makes a snapshot only if Python holds these, in this order, as the real modules would.
    held.append(import_module("pyodide_js._api").scheduleCallback)
    held.append(import_module("pyodide_js").loadedPackages)


def colouring(name: str) -> object:
    """The real module's names, for the first traceback that is printed. Importing looks only for special ones."""
    if name.startswith("__"):
        raise AttributeError(name)
    return getattr(import_module("_colorize"), name)


stand_in("asyncio")
stand_in("_colorize", __getattr__=colouring)
stand_in("pyodide.webloop", _initialize_event_loop=step_aside)
stand_in("pyodide._package_loader", SITE_PACKAGES=Nowhere(), DSO_DIR=Nowhere(), init_loaded_packages=lambda: None)
