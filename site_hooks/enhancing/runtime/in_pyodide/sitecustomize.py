"""Runs as Python starts in Pyodide, to keep out an event loop, a package installer and coloured tracebacks.

Pyodide imports all three, and they bring in half of what it loads, though the engine uses none.
These stubs hold just the names that version 314.0.7 looks up while it starts.
"""

import sys
from importlib import import_module

held: list[object] = []


class NoFolder:
    """The folder for packages, of which there are none."""

    def __str__(self) -> str:
        return "/nowhere"


def stub(name: str, **contents: object) -> None:
    sys.modules[name] = module = type(sys)(name)
    vars(module).update(contents)


def remove_stubs() -> None:
    # Pyodide has what it wanted, so whoever imports these from now on gets the real ones.
    del sys.modules["asyncio"], sys.modules["_colorize"]
    # It makes a snapshot only if Python holds these, in this order, as the real modules would.
    held.append(import_module("pyodide_js._api").scheduleCallback)
    held.append(import_module("pyodide_js").loadedPackages)


def real_colorize(name: str) -> object:
    """The real module's names, for the first traceback that is printed. Importing looks only for special ones."""
    if name.startswith("__"):
        raise AttributeError(name)
    return getattr(import_module("_colorize"), name)


stub("asyncio")
stub("_colorize", __getattr__=real_colorize)
stub("pyodide.webloop", _initialize_event_loop=remove_stubs)
stub("pyodide._package_loader", SITE_PACKAGES=NoFolder(), DSO_DIR=NoFolder(), init_loaded_packages=lambda: None)
