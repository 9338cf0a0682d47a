import shutil
import sys

import pytest

from pyengine import BookError
from pyengine.tables import Book
from site_hooks.book import read_book
from site_hooks.reading.walkthroughs.systems import importing_from
from tests.engine.playing import Playing
from tests.fair import FAIR, at_the_fair


@pytest.fixture
def book(tmp_path):
    return shutil.copytree(FAIR, tmp_path / "fair", ignore=shutil.ignore_patterns("__*"))


def change(file, old, new):
    assert old in file.read_text("utf-8")
    file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")


def test_a_price_is_read_from_the_page(book):
    change(book / "docs/stalls.md", "| 2     |", "| 7     |")
    data = read_book(book)[1]
    with importing_from(book):
        assert Playing("fair", Book(data)).play("eat", "Pay").me.coins == 3
    assert "fair" not in sys.modules
    assert not (book / "__pycache__").exists()


@pytest.mark.parametrize(
    ("file", "old", "new", "error"),
    [
        ("docs/stalls.md", "**Pie**", "**Tart**", r'stalls.md:7: .* no row "Pie", which fair.py:\d+ plays'),
        ("docs/stalls.md", "**Rain.**", "**Hail.**", r'stalls.md:\d+: .* no row "Rain"'),
        ("docs/stalls.md", "| 2     |", "| cheap |", r'stalls.md:7: .* has "cheap"'),
        ("docs/stalls.md", "Coins |", "Cost |", r'stalls.md:\d+: .* no column "Coins"'),
        ("docs/stalls.md", "## Prizes", "## Gifts", r'fair.py:\d+: there is no table "stalls#prizes"'),
        ("docs/stalls.md", "## Archery", "## Bows", r'fair.py:\d+: there is no heading "stalls#archery"'),
        ("docs/stalls.md", "fair/eat", "fair/dine", r'stalls.md:10: "fair" has no action "dine"'),
        ("fair.py", "fair = System(", "fair = Sistem(", r"fair.py:\d+: NameError"),
        ("fair.py", "def price(play, stall):", "def price(play, stall)", r"fair.py:\d+: SyntaxError"),
        ("fair.py", "debts: dict[str, int]", "debts: set[str]", "cannot be saved"),
    ],
)
def test_a_broken_procedure_fails_the_build_with_file_and_line(book, file, old, new, error):
    change(book / file, old, new)
    with pytest.raises(BookError, match=error):
        read_book(book)


def test_a_plain_folder_runs_no_code_and_only_warns_of_its_markers(book):
    (book / "mkdocs.yml").unlink()
    (book / "fair.py").write_text("raise SystemExit")
    reading, data = read_book(book)
    assert [each["name"] for each in data["walkthroughs"]] == ["book/docs/stalls#dancing"]
    assert any('there is no system "fair"' in str(fault) for fault in reading.faults)


def test_a_book_ships_a_prepared_game(book):
    change(book / "mkdocs.yml", "[fair]", "[fair]\n      games: [slot.json]")
    (book / "slot.json").write_text(at_the_fair().join("Bo").export("Morning slot"))
    assert list(read_book(book)[1]["games"]["fair"]) == ["Morning slot"]
    (book / "slot.json").write_text("{")
    with pytest.raises(BookError, match=r"slot\.json: this file is damaged"):
        read_book(book)
