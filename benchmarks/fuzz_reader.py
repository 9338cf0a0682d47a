"""Throws generated and mangled pages at the reader: `python -m benchmarks.fuzz_reader [SECONDS] [SEED]`.

Each must give tables that the engine can roll, soon, and render as it would without Rollbook. The tests try a hundred.
"""

import json
import re
import sys
import time
from contextlib import suppress
from random import Random

from markdown import Markdown

from benchmarks.measuring import Figure
from pyengine.cup import Cup
from pyengine.errors import RollbookError
from pyengine.tables import Book, roll_table
from site_hooks.reading import link_pages, read_page
from site_hooks.rendering.markdown.extension import RollbookExtension
from site_hooks.sources.private_forms import MARKER

EXTENSIONS = ["tables", "toc", "admonition", "attr_list", "fenced_code"]
PLAIN = Markdown(extensions=EXTENSIONS)
STAMPING = Markdown(extensions=[*EXTENSIONS, RollbookExtension()])

LABELS = ["d6", "d4", "2d6", "d66", "d%", "Roll", "", "", "Level", "d6/d12", "dice: 1d6!", "Suit", "1", "1-3", "0d6"]
KEYS = ["0", "00", "2-5", "6+", "3-", "<=1", "9-2", "-1", "1,3", "—", "", "Spades", "J-K", "9999999", "1. a", "d6"]
KEYS += ["Crit", "6,6", "nat 1", "1-2;3", "30%", "On a 10+,", "(1)"]
RESULTS = [
    "eel",
    "**Pike**",
    "2d4 gulls",
    "Roll twice",
    "[x](#t)",
    "`dice: [[#^b]]\\|xy`",
    "`dice: [[#^b]]\\|A`",
    "3",
    "",
]
LEADS = ["", "## T", "## 1. T (d6)", "Roll d6:", "Roll 2d6 for each column.", "**Add** 1", "<!-- play: steps -->"]
MARKS = ["d6", "none", "2d6+", "card", "d4 each column", "across", "d6!", "grit", "1d6/4", "d1000000", "7"]
MARKS += ["each row", "column first", "id=t", "2d6+DEX"]
SCRAPS = [*"|-\n *`<>#1d[]^\0²٣", "\n\n", "    ", "</div>", "<tr>", "<td rowspan=3>", "<td colspan=0>", "```"]


def block(chance: Random) -> str:
    width = chance.randint(1, 5)
    keyed = [column == 0 or chance.random() < 0.3 for column in range(width)]
    rows = [[chance.choice(LABELS if key else ["A", "A", "", *LABELS]) for key in keyed]]
    for number in range(1, chance.choice([1, 2, 3, 5, 7, 7, 7])):
        keys = [str(number)] * 60 + KEYS
        rows.append([chance.choice(keys if key else RESULTS) for key in keyed])
    if chance.random() < 0.15:
        rows = [list(column) for column in zip(*rows, strict=True)]
    lines = [f"|{'|'.join(row)}|" for row in rows]
    shapes = [
        *["\n".join([lines[0], "|" + "-|" * len(rows[0]), *lines[1:]])] * 4,
        '<table id="^b">' + "\n".join(f"<tr><td>{'<td>'.join(row)}" for row in rows) + "</table>",
        "\n".join(f"{chance.choice(['-', f'{number}.'])} {' '.join(row)}" for number, row in enumerate(rows, 1)),
        "<div>" + "".join(f"<div>{' '.join(row)}</div>" for row in rows[1:]) + "</div>",
        "\n".join(f"### {' '.join(row)}" for row in rows[1:]),
        "\n".join(lines),
        "\n".join(map(",".join, rows)),
        "- T\n" + "\n".join(f"{chance.choice(['', '  ', '    '])}{'. '.join(row)}" for row in rows[1:]),
        "Roll+STR. " + " ".join(f"On a {', '.join(row)}." for row in rows[1:]),
        "Roll d6: " + chance.choice([", ", "\n"]).join(map(" ".join, rows[1:])),
    ]
    marker = f"<!-- roll: {chance.choice(MARKS)} -->\n" if chance.random() < 0.2 else ""
    return f"{chance.choice(LEADS)}\n\n{marker}{chance.choice(shapes)}\n\n"


def mangled_page(chance: Random) -> str:
    text = "".join(block(chance) for _ in range(chance.randint(1, 3)))
    for _ in range(chance.choice([0, 0, 1, 4])):
        at = chance.randrange(len(text))
        text = text[:at] + chance.choice(SCRAPS) + text[at + chance.randrange(3) :]
    return text


def renders_alike(text: str) -> bool:
    return re.sub(r' data-rb-\w+="\w+"', "", STAMPING.reset().convert(text)) == PLAIN.reset().convert(text)


def read_soundly(text: str) -> int:
    """Check one page, and count its rollers."""
    assert MARKER.search(text) or renders_alike(text)
    reading = link_pages([read_page(STAMPING.reset().convert(text), "a.md", "a/")])
    assert all("\n" not in str(fault) and 1 <= fault.line <= text.count("\n") + 1 for fault in reading.faults)
    book = Book(json.loads(json.dumps({"tables": reading.tables, "walkthroughs": [], "links": {}, "systems": {}})))
    names = []
    for found in reading.pages["a.md"].tables:
        for roller, lit in zip(found.table["rollers"], found.lit, strict=True):
            assert len(lit) == len(roller["rows"]) > 0
            assert all(row["at"] < len(found.table["cells"]) for row in roller["rows"])
            names.append(roller["id"])
            with suppress(RollbookError):
                roll_table(book, roller["id"], Cup(chance=Random(0)))
    assert len(names) == len(set(names))
    return len(names)


def fuzz(seconds: float, seed: int) -> tuple[int, float]:
    """How many pages were read, and the milliseconds that the slowest took."""
    chance, pages, slowest = Random(seed), 0, 0.0
    end = time.process_time() + seconds
    while (start := time.process_time()) < end:
        text = mangled_page(chance)
        try:
            read_soundly(text)
        except Exception as error:
            error.add_note(text)
            raise
        pages, slowest = pages + 1, max(slowest, time.process_time() - start)
    return pages, slowest * 1000


def measure() -> list[Figure]:
    pages, slowest = fuzz(10, 0)
    return [Figure(f"Slowest of {pages:,} mangled pages", slowest, "ms", goal=1000)]


if __name__ == "__main__":
    seconds, seed = [*map(int, sys.argv[1:]), 0][:2] if sys.argv[1:] else (60, 0)
    print("{:,} pages; the slowest took {:.0f} ms".format(*fuzz(seconds, seed)))
