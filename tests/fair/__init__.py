"""A small book with its own Python, for testing the machinery."""

from copy import deepcopy
from functools import cache
from pathlib import Path

from pyengine.tables import Book
from site_hooks.book import read_book
from tests.engine.playing import Playing

FAIR = Path(__file__).parent


@cache
def _data():
    return read_book(FAIR)[1] | {"systems": {"fair": "tests.fair.fair"}}


def fair_book():
    return Book(deepcopy(_data()))


def at_the_fair(chance=None):
    return Playing("fair", fair_book(), chance)
