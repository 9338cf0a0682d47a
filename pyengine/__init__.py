"""Everything that decides a result. The public names are those of `pyengine.api`.

They load on first use, so that a plain roll does not wait for the walkthrough machinery.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pyengine.api import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        if name.startswith("__") or find_spec(f"{__name__}.{name}"):
            raise AttributeError(name)
        return getattr(import_module(f"{__name__}.api"), name)
