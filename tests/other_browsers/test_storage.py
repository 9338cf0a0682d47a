"""Chromium's tests, with this folder's `visitor`."""

from tests.browser.test_storage import *  # noqa: F403
