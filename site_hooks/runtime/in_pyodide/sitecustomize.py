"""Runs as Python starts in Pyodide, to keep an event loop and a package installer out of the download.

Pyodide imports both, and they bring in half of what it loads, though the engine uses neither.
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
    # Pyodide has what it wanted, so whoever imports asyncio from now on gets the real one.
    del sys.modules["asyncio"]
    # It makes a snapshot only if Python holds these, in this order, as the real modules would.
    held.append(import_module("pyodide_js._api").scheduleCallback)
    held.append(import_module("pyodide_js").loadedPackages)


stand_in("asyncio")
stand_in("pyodide.webloop", _initialize_event_loop=step_aside)
stand_in("pyodide._package_loader", SITE_PACKAGES=Nowhere(), DSO_DIR=Nowhere(), init_loaded_packages=lambda: None)
