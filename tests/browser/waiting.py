"""Waiting for something that is not in a page. Every wait has an end."""

import time

PATIENCE = 60


def wait_until(condition, pause=lambda: time.sleep(0.05), explain=str):
    """Gives the first true value of `condition()`."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still not true after {PATIENCE} s {explain()}"
        pause()
    return value
