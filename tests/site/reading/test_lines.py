"""Source lines are right wherever a table stands, and leave no trace."""

import pytest
from lxml.html import tostring

from benchmarks.fuzz_reader import renders_alike
from tests.site.reading.pages import read

TABLE = "| d2 | A |\n|-|-|\n| 1 | a |\n| 2 | b |\n"
HTML = (
    "<table>\n<tr><th>d2</th><th>A</th></tr>\n<tr><td>1</td><td>a</td></tr>\n<tr><td>2</td><td>b</td></tr>\n</table>\n"
)


def within(prefix, text):
    return "".join(prefix + line for line in text.splitlines(keepends=True))


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (f"{TABLE}\n{TABLE}", [1, 3, 4, 6, 8, 9]),
        (f"```\n{TABLE}```\n\n{TABLE}", [8, 10, 11]),
        (f"<!--\n{TABLE}-->\n\n{TABLE}", [8, 10, 11]),
        (f"!!! note\n\n{within('    ', TABLE)}", [3, 5, 6]),
        (f"Text\n\n{within('> ', TABLE)}", [3, 5, 6]),
        (f"1. Item\n\n{within('    ', TABLE)}", [3, 5, 6]),
        (f"Text[^1]\n\n[^1]: Note\n\n{HTML}", [6, 7, 8]),
        (f"!!! note\n\n{within('    ', HTML)}", [4, 5, 6]),
        (f'<div markdown="1">\n\n{TABLE}\n</div>', [3, 5, 6]),
        ("Roll d2:\n\n1. a\n   more\n\n2. b", [3, 3, 6]),
        (f"Text\n\n{TABLE}".replace("\n", "\r\n"), [3, 5, 6]),
    ],
)
def test_lines(text, lines):
    reading = read(text)
    found = [line for t in reading.tables for line in (t["line"], *(row["line"] for row in t["rollers"][0]["rows"]))]
    assert found == lines
    assert renders_alike(text)
    assert b"data-rb" not in tostring(reading.pages["a.md"].root)


def test_a_marker_in_code_is_only_an_example():
    reading = read(f"`<!-- roll: none -->`\n\n    <!-- play: steps -->\n\n{TABLE}")
    assert (reading.tables[0]["rollers"][0].get("random_row"), reading.walkthroughs) == (None, [])


def test_broken_html_is_never_placed_past_the_end():
    assert [fault.line for fault in read("<!---->b<tr><td\ntrtd>\n<!--roll:-->").faults] == [3]
