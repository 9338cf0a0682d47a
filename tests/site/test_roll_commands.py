import json
import re
import shlex
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

from pyengine import limits
from pyengine.tables import Book
from site_hooks.book import read_book
from site_hooks.commands.cli import main
from site_hooks.enhancing.controls import add_controls
from site_hooks.enhancing.words import catalogue

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = "".join((DOCS / f"manual/{page}.md").read_text(encoding="utf-8") for page in ("roll-commands", "notation"))

MOOR = """# Moor

## Weather

| 2d6 | Sky |
|---|---|
| 2-6 | Fog |
| 7-11 | 1d4 showers |
| 12 | See [Finds](#finds) |

## Finds

| d4 | Find |
|---|---|
| 1-2 | Flint |
| 3 | Peat |
| 4 | Torc |

^finds

## Sneak

Roll a d6 for each point, and take the highest.

| Result | Outcome |
|---|---|
| 6,6 | Unseen |
| 6 | Through |
| 1-5 | Caught |
"""


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    folder = tmp_path_factory.mktemp("book")
    (folder / "moor.md").write_text(MOOR)
    return str(folder)


@pytest.fixture
def ask(capsys):
    def ask(*words):
        assert main([*words, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return ask


def test_the_manuals_notation_gives_the_totals_that_it_states(ask):
    examples = re.findall(r"^\| `(.+?)` \| .+ \| (\S+) \| ([\d.]+) \|$", MANUAL, re.MULTILINE)
    assert len(examples) == len(re.findall(r"\| [\d.]+ \|$", MANUAL, re.MULTILINE)) > 30
    for notation, faces, total in examples:
        assert ask("roll", notation, "--dice", faces)["total"] == float(total), notation


def test_the_manuals_commands_print_what_it_shows(capsys):
    examples = re.findall(r"^\$ rollbook (.+)\n([^`]+)```", MANUAL, re.MULTILINE)
    assert len(examples) == MANUAL.count("```console") > 0
    for command, shown in examples:
        main(shlex.split(command))
        assert "".join(capsys.readouterr()) == shown


def test_the_manual_states_the_engines_limits():
    stated = re.findall(r"\d[\d,]*\d", MANUAL.partition("## Limits")[2].replace(" MB", ",000,000"))
    numbers = [value for name, value in vars(limits).items() if name.isupper() and name != "ODDS_STEPS"]
    assert sorted(stated) == sorted(f"{number:,}" for number in numbers)


def test_the_notation_page_has_no_buttons_and_the_sentence_page_s_example_rolls(ask):
    reading, data = read_book(DOCS.parent)
    assert "<button" not in add_controls(reading.pages["manual/notation.md"], Book(data), catalogue())
    answer = ask("roll", "manual/sentences#a-tavern", "--book", str(DOCS.parent), "--dice", "2,1,3,1,5,6")
    assert f"> {answer['text']}" in (DOCS / "manual/sentences.md").read_text(encoding="utf-8")


def test_a_pool_is_as_large_as_its_faces_and_names_are_set(book, capsys):
    main(["roll", "moor#sneak", "--book", book, "--dice", "6,1,6"])
    main(["roll", "1d6+Dungeon Level", "--set", "dungeon level=2", "--dice", "3"])
    assert capsys.readouterr().out.splitlines() == [
        "Sneak (3d6kh1: (6) + (1) + 6 = 6): Unseen",
        "1d6+Dungeon Level: 3 + 2 Dungeon Level = 5",
    ]


def test_a_refusal_names_the_tables_file_and_line(book, capsys):
    assert main(["roll", "moor#finds", "--book", book, "--count", "4", "--distinct"]) == 2
    assert capsys.readouterr().err.startswith('rollbook: moor.md:13: table "Finds" has 3 different')


def test_a_table_rolls_by_its_id_and_follows_its_chain(ask, book):
    answer = ask("roll", "moor#weather", "--book", book, "--dice", "6,5,3", "--modifier", "3")
    assert (answer["total"], answer["text"]) == (14, "See Finds → Peat")


def test_each_roll_of_a_chain_gets_a_line(book, capsys):
    main(["roll", "moor#weather", "moor#finds", "--book", book, "--dice", "3,4,2,4", "--modifier", "1"])
    assert capsys.readouterr().out.splitlines() == [
        "Weather (2d6: 3 + 4, +1 = 8): 1d4 → 2 showers",
        "  1d4: 2",
        "Finds (1d4: 4, +1 = 5, past the end): Torc",
    ]


def test_a_span_rolls_its_table(ask, book):
    span = "dice: [[moor^finds]]"
    assert ask("roll", span, "--book", book, "--dice", "1,2,4", "--count", "2", "--distinct")["text"] == "Flint, Torc"
    assert ask("roll", "dice: 2[[moor^finds]]", "--book", book, "--dice", "3,3")["text"] == "Peat, Peat"


def test_the_odds_of_rows_follow_the_modifier(ask, book):
    rows = ask("odds", "moor#finds", "--book", book, "--modifier", "1")
    assert [(row["min"], row["max"], row["chance"]) for row in rows] == [(1, 2, "1/4"), (3, 3, "1/4"), (4, 4, "1/2")]


def test_odds_with_what_is_left_over_add_up_to_one(ask):
    rows = ask("odds", "1d6!")
    assert (rows[-1]["max"], sum(Fraction(row["chance"]) for row in rows)) == (None, 1)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("2d6 --dice 3", "too few faces"),
        ("2d6 --dice 3,4,5", "too many faces"),
        ("2d6 --dice 3,7", "cannot show 7"),
        ("2d6 --dice 3,x", "cannot show X"),
        ("2d6 --count 0", "1 or more"),
        ("1d6+grit", "--set grit=2"),
        ("1d6+grit --set grit", "--set grit=2"),
    ],
)
def test_bad_input_exits_2_with_one_line(words, cause, capsys):
    assert main(["roll", *words.split(), "--json"]) == 2
    out, error = capsys.readouterr()
    assert (out, error.count("\n")) == ("", 1)
    assert cause in error


def test_a_warning_stays_out_of_the_json(capsys):
    assert main(["roll", "2d4!!>=5", "--dice", "4,3", "--json"]) == 0
    out, error = capsys.readouterr()
    assert json.loads(out)["total"] == 7
    assert "never explodes" in error


def test_plain_dice_import_no_site_or_odds_code():
    script = "import sys; from site_hooks.commands.cli import main; main(['roll', '2d6']); print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "pyengine.dice" in imported
    assert not {"mkdocs", "markdown", "lxml", "fractions", "random", "pyengine.dice.odds"} & set(imported)
