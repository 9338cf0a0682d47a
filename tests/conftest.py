"""What would otherwise be done again in hundreds of tests."""

import compileall
import gc
from functools import cache

import pytest

from site_hooks.enhancing.runtime import stages
from site_hooks.enhancing.runtime.assets import ROOT


def pytest_configure(config):
    # Where Python is told to write no bytecode, each command that a test starts would compile all that it imports.
    if not hasattr(config, "workerinput"):
        for package in ("pyengine", "site_hooks"):
            compileall.compile_dir(ROOT / package, quiet=2)


def pytest_collection_finish():
    """The tests and all that they import stay to the end, so the collector need not pass over them."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def assets_checked_once():
    """A checkout checks its assets at each build, which is a fifth of a small one."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(stages, "refresh", cache(stages.refresh))
        yield
