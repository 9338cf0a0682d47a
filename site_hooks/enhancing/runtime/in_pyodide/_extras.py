"""Runs in the worker of a book that has Python of its own. Finds what `own_python.py` bundled for it.

Some imports cannot be foreseen: `strptime`, an encoding, a name worked out as the code runs.
Those are in the full library, which the worker fetches only once one of them has been `missed`.
"""

import marshal
import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder

FOLDER = "/book"
FULL_LIBRARY = "/full_library.zip"

missed = False


class Finder:
    """Asked last. Unlike an entry in `sys.path`, it can add to a package of which the packed library has a part."""

    def __init__(self, other_modules: Sequence[str]) -> None:
        self.other_modules = other_modules

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        global missed
        package = name.split(".")[:-1]
        spec = PathFinder.find_spec(name, ["/".join([root, *package]) for root in (FOLDER, FULL_LIBRARY)])
        missed |= spec is None and name in self.other_modules and not os.path.exists(FULL_LIBRARY)
        return spec


def unpack(bundle: str) -> None:
    """Write out real files, since packages open the data that lies beside their code."""
    with open(bundle, "rb") as packed:
        files, other_modules = marshal.load(packed)
    for path, content in files.items():
        os.makedirs(os.path.dirname(f"{FOLDER}/{path}"), exist_ok=True)
        with open(f"{FOLDER}/{path}", "wb") as file:
            file.write(content)
    sys.meta_path.append(Finder(other_modules))
