"""Chromium's tests, with this folder's `visitor`."""

from tests.browser.test_updates import *  # noqa: F403
