"""The README's table and the manual's tutorials, built from their own code blocks and played."""

import doctest
import re

import pytest

from pyengine import BookError, Cup
from pyengine.tables import Book, roll_table
from site_hooks.book import read_book
from site_hooks.commands.cli import main
from site_hooks.reading.walkthroughs.systems import importing_from
from tests.engine.playing import PROJECT, Playing

MANUAL = (PROJECT / "docs/manual/walkthroughs.md").read_text("utf-8")
FILES = dict(re.findall(r'```\w+ title="(.+?)"\n(.*?)```', MANUAL, re.DOTALL))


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
    [table] = re.findall(r"```markdown\n(.*?)```", (PROJECT / "README.md").read_text("utf-8"), re.DOTALL)
    (tmp_path / "index.md").write_text(table, "utf-8")
    book = Book(read_book(tmp_path)[1])
    assert roll_table(book, book.data["tables"][0]["id"], Cup([6, 2, 3]))["text"] == "2d4 → 5 wet geese"


def test_the_list_of_steps(book):
    game = Playing("ford#crossing-a-ford", Book(read_book(book)[1]))
    game.play("start", [2], "Next step", [4], "start again", [1], "Next step", [1], "Next step", "Finish")
    assert game.said.index("A huge log") < game.said.index("Reeds") < game.said.index("Dry off")


def test_the_ferry(book):
    data = read_book(book)[1]
    with importing_from(book):
        game = Playing("ferry", Book(data)).play("cross", 10, "Cabin", [6], [3]).start("cross")
        assert (game.me.coins, game.world.crossings, game.option("Cabin")["closed"]) == (2, 1, "Too few coins")


def test_renaming_the_squall_fails_the_build(book):
    (book / "docs/ferry.md").write_text(FILES["docs/ferry.md"].replace("Squall", "Gale"), "utf-8")
    with pytest.raises(BookError, match=r'ferry\.md:\d+: .*"Squall"'):
        read_book(book)


def test_a_new_book_has_a_walkthrough_of_each_kind(tmp_path):
    assert main(["new", str(tmp_path)]) == 0
    book = Book(read_book(tmp_path)[1])
    assert "Hail" in Playing("road#a-days-walk", book).start("start", [1, 1], [3]).said
    with importing_from(tmp_path):
        assert Playing("inn", book).play("stay", 10, "Feathers", [6], [2]).me.coins == 4
