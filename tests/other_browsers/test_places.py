"""Chromium's test, with this folder's `visitor`."""

import pytest

from tests.browser.test_places import place, root, test_roll_play_and_reload, unpacked  # noqa: F401
from tests.other_browsers.conftest import firefox, webkit


@pytest.fixture(params=[firefox, webkit])
def launch(request):
    return request.param
