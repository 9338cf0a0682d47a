"""Chromium's test, with this folder's `visitor`."""

from tests.browser.test_places import place, root, test_roll_play_and_reload, unpacked  # noqa: F401
