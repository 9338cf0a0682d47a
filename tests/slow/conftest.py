"""Tests that install a package or run another site generator. They run when this folder is named, as in `.ci/run`."""

from tests.browser.conftest import *  # noqa: F403
