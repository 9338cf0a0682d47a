"""Chromium's tests, with this folder's `visitor`."""

from tests.browser.test_offline import *  # noqa: F403
