"""The README's table and the manual's tutorials, built from their own code blocks and played."""

import doctest
import re

import pytest

from pyengine import BookError, Cup
from pyengine.tables import Book, roll_table
from site_hooks.book import read_book
from site_hooks.commands.new import STARTER
from site_hooks.reading.walkthroughs.systems import importing_from
from tests.engine.playing import PROJECT, Playing

MANUAL = (PROJECT / "docs/manual/walkthroughs.md").read_text("utf-8")
FILES = dict(re.findall(r'```\w+ title="(.+?)"\n(.*?)```', MANUAL, re.DOTALL))
README_TABLE, README_STEPS = re.findall(r"(?s)```markdown\n(.*?)```", (PROJECT / "README.md").read_text("utf-8"))


@pytest.fixture
def book(tmp_path):
    (tmp_path / "docs").mkdir()
    for name, text in FILES.items():
        (tmp_path / name).write_text(text, "utf-8")
    return tmp_path


def test_the_api_pages_example():
    failed, tried = doctest.testfile(str(PROJECT / "docs/manual/api.md"), module_relative=False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)


def test_the_readmes_table_rolls(tmp_path):
    (tmp_path / "index.md").write_text(README_TABLE, "utf-8")
    book = Book(read_book(tmp_path)[1])
    assert roll_table(book, book.data["tables"][0]["id"], Cup([6, 2, 3]))["text"] == "2d4 → 5 wet geese"


def test_the_readmes_procedure_is_the_starter_games():
    assert README_STEPS in (STARTER / "book/docs/index.md").read_text("utf-8")


def test_the_ferry(book):
    data = read_book(book)[1]
    with importing_from(book):
        game = Playing("ferry", Book(data)).play("cross", 10, "Cabin", [6], [3]).start("cross")
        assert (game.me.coins, game.world.crossings, game.option("Cabin")["closed"]) == (2, 1, "Too few coins")


def test_renaming_the_squall_fails_the_build(book):
    (book / "docs/ferry.md").write_text(FILES["docs/ferry.md"].replace("Squall", "Gale"), "utf-8")
    with pytest.raises(BookError, match=r'ferry\.md:\d+: .*"Squall"'):
        read_book(book)


def test_the_book_that_0_2_0_started_still_plays():
    folder = PROJECT / "tests/starter-0.2.0"
    book = Book(read_book(folder)[1])
    assert "Hail" in Playing("book", book).start("road#a-days-walk", [1, 1], [3]).said
    with importing_from(folder):
        assert Playing("inn", book).play("stay", 10, "Feathers", [6], [2]).me.coins == 4
