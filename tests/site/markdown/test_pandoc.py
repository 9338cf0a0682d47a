"""Pandoc's tables in a plain folder."""

import pytest

from site_hooks.book import read_book
from tests.site.folders import write

SIMPLE = """
 W6   Wetter
----- ------------
 1-4  Nebel | Dunst
 5-6  kalter Regen
"""
BORDERED = """
--------------------
 W6   Wetter
----- --------------
 1-4  Nebel |
      Dunst

 5-6  kalter
      Regen
--------------------
"""
HEADLESS = """Wirf 1W6.

----- --------------
 1-4  Nebel | Dunst
 5-6  kalter Regen
----- --------------
"""
GRID = r"""
+-----+----------+
| W6  | Wetter   |
+=====+==========+
| 1-4 | Nebel \| |
|     | Dunst    |
+-----+----------+
| 5-6 | *kalter* |
|     | Regen    |
+-----+----------+
"""


def read(tmp_path, text):
    return read_book(write(tmp_path, {"a.md": text}))[0]


@pytest.mark.parametrize(("text", "lines"), [(SIMPLE, [4, 5]), (BORDERED, [5, 8]), (HEADLESS, [4, 5]), (GRID, [5, 8])])
def test_a_table_rolls_and_keeps_its_lines(tmp_path, text, lines):
    reading = read(tmp_path, text + "\nDanach.\n\n| d2 | A |\n|-|-|\n| 1-2 | b |\n")
    [roller], after = reading.tables[0]["rollers"], reading.tables[1]
    rows = [(row["min"], row["max"], row["text"], row["line"]) for row in roller["rows"]]
    assert (roller["dice"], rows) == ("1d6", [(1, 4, "Nebel | Dunst", lines[0]), (5, 6, "kalter Regen", lines[1])])
    assert (after["line"], reading.faults) == (text.count("\n") + 4, [])
    root = reading.pages["a.md"].root
    assert (len(root.findall(".//tbody/tr")), root.findall("p")[-1].text) == (3, "Danach.")


def test_a_caption_below_may_name_the_dice(tmp_path):
    reading = read(tmp_path, SIMPLE.replace("W6", "  ") + "\n: Wetter (1W6)\n")
    assert reading.tables[0]["rollers"][0]["dice"] == "1d6"


@pytest.mark.parametrize("text", [f"```{SIMPLE}```", "Above\n\n--- --- ---\nBelow\n\n---\n", "+--+\n|ab|\n+--+\n"])
def test_code_rules_and_drawings_are_left_alone(tmp_path, text):
    assert read(tmp_path, text).tables == []
