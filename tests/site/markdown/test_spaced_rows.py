"""Blank lines among the rows of a pipe table, in a plain folder."""

import pytest

from site_hooks.book import read_book
from tests.site.folders import write

LINES = ["| d3 | Sky |", "|---|---|", "| 1 | Fog |", "| 2 | Rain |", "| 3 | Sun |"]


def read(tmp_path, text):
    return read_book(write(tmp_path, {"a.md": text}))[0]


@pytest.mark.parametrize("gaps", [{0, 1, 2, 3}, {0}, {1}, {3}])
def test_it_rolls_as_a_clean_table_and_keeps_its_lines(tmp_path, gaps):
    text = "".join(line + "\n" * (1 + (at in gaps)) for at, line in enumerate(LINES))
    reading = read(tmp_path, f"{text}\n{text}")
    assert (len(reading.tables), reading.faults) == (2, [])
    rows = [(row["text"], row["line"]) for row in reading.tables[0]["rollers"][0]["rows"]]
    assert rows == [(line.split()[3], text.splitlines().index(line) + 1) for line in LINES[2:]]
    assert len(reading.pages["a.md"].root.findall(".//tbody/tr")) == 6


@pytest.mark.parametrize("after", ["| 4 | Hail | cold |", "```\n| 4 | Hail |\n\n| 5 | Snow |\n```"])
def test_a_row_of_another_width_and_code_are_left_alone(tmp_path, after):
    root = read(tmp_path, "\n".join([*LINES, "", after])).pages["a.md"].root
    assert len(root.findall(".//tbody/tr")) == 3
    assert after.strip("`\n") in root.text_content()
