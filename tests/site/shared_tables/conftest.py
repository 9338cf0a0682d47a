import shutil

import pytest

from tests.fair import FAIR
from tests.hosting import Host

MORE = """

@fair.action("Never end", shown=lambda play: False)
def spin(play):
    while True:
        pass


@fair.action("Earn a coin")
def earn(play):
    print("A book's own Python may print")
    play.me.coins += 1
    play.say("One coin.")
"""


@pytest.fixture(scope="session")
def book(tmp_path_factory):
    book = shutil.copytree(FAIR, tmp_path_factory.mktemp("hosted") / "fair")
    with (book / "fair.py").open("a") as file:
        file.write(MORE)
    return book


@pytest.fixture(scope="module")
def host(book, tmp_path_factory):
    with Host(book, tmp_path_factory.mktemp("home")) as host:
        yield host
