"""Every word of a rolled table can come up, or `check` names its row."""

import os
import re
from itertools import accumulate
from pathlib import Path
from random import Random

import pytest

from pyengine.dice import throws
from pyengine.tables.rows import RowIndex
from site_hooks.reading import link_pages, read_page
from site_hooks.reading.keys import read_key
from site_hooks.rendering.notes import render_folder
from tests.site.reading.pages import read, table

SLIPS = ["", "—", "Storm", "Fumble", "Crit", "9-2", "99", "1", "x", "3-", "1st"]
CORPUS = os.environ.get("ROLLBOOK_CORPUS")
BOOKS = [Path(__file__).parents[3] / "docs", *(sorted(Path(CORPUS).glob("[!.]*/")) if CORPUS else ())]


def keyed(row):
    """Each cell, with the nearest cell before it that is no result."""
    return zip(accumulate(row, lambda key, cell: key if cell.startswith("w") else cell), row, strict=True)


def unreachable(found, faults):
    """The cells with words that no throw gives, in rows that no fault names."""
    given = set()
    for roller in found["rollers"]:
        rows = RowIndex(roller)
        reached = {rows.find(total)[0] for _, total in throws(roller["dice"])}
        for index, row in enumerate(roller["rows"]):
            if index in reached or "natural" in row:
                given.update(row["text"].split())
    named = {fault.line for fault in faults}
    by_number = any(kind in fault.cause for fault in faults for kind in ("never come up", "overlap", "header says"))
    return [
        cell
        for at, row in enumerate(found["cells"])
        for key, cell in keyed(row)
        if cell.startswith("w") and cell not in given and at + 3 not in named and not (by_number and key.isdecimal())
    ]


def generated(chance):
    """A plain, folded, stacked or two-key table in which each result is a word of its own, with a slip or two."""
    sides, words = chance.choice([4, 6, 8]), (f"w{number}" for number in range(999))
    die, shape = f"d{sides}", chance.randrange(4)
    if shape == 0:
        head, rows = [die, "A", "B"], [[n + 1, next(words), next(words)] for n in range(sides)]
    elif shape == 1:
        head, rows = [die, "A"] * 2, [[n + 1, next(words), n + 1 + sides // 2, next(words)] for n in range(sides // 2)]
    elif shape == 2:
        head, rows = [die, "A"], [[n % sides + 1, next(words)] for n in range(2 * sides)]
        rows.insert(sides, [die, "B"])
    else:
        head, rows = ["d2", die, "A"], [[n // sides + 1, n % sides + 1, next(words)] for n in range(2 * sides)]
    for _ in range(chance.randrange(3)):
        row = [next(words) if str(cell).startswith("w") else chance.choice(SLIPS) for cell in rows[0]]
        at = chance.randrange(len(rows))
        rows[at : at + chance.randrange(2)] = [row]
    return table("; ".join("|".join(map(str, row)) or " " for row in [head, *rows]))


def test_generated_tables():
    chance, rolled = Random(3), 0
    for _ in range(300):
        text = generated(chance)
        reading = read(text)
        [found] = reading.tables
        if not found["rollers"][0].get("random_row"):
            rolled += 1
            assert unreachable(found, reading.faults) == [], text
    assert rolled > 200


def words_in(text):
    return set(re.findall(r"\w+", text))


def silently_dropped(found, faults):
    """The cells of a rolled table whose words are in no result, header or fault."""
    rollers = found.table["rollers"]
    named = {fault.line for fault in faults}
    heads = [*found.table["headers"], *(text for each in found.candidates for text in (each.label, *each.headers))]
    known = words_in(" ".join([*heads, *(roller["column"] or "" for roller in rollers)]))
    given = {}
    for roller, candidate in zip(rollers, found.candidates, strict=True):
        for row, entry in zip(roller["rows"], candidate.entries, strict=True):
            for element in (*entry.lit, *(cell.row for cell in entry.results)):
                given.setdefault(
                    next(element.iterancestors("tr"), element) if element.tag in ("td", "th") else element, set()
                ).update(words_in(row["text"]))
        for key, _ in candidate.named_rows:
            given.setdefault(key.row, set()).update(words_in(key.text))
    return [
        f"{found.table['file']}:{cell.line}: {cell.text[:60]}"
        for row in found.grid.body
        for cell in row[rollers[0]["dice"] == "card" and 2 :]
        if cell.line not in named and not read_key(cell.text)
        if {word for word in words_in(cell.text) if not word.isdecimal()} - known - given.get(cell.row, set())
    ]


@pytest.mark.parametrize("book", BOOKS, ids=lambda book: book.name)
def test_real_books(book):
    reading = link_pages(read_page(note.html, note.file, note.url) for note in render_folder(book).notes)
    rolled = [
        (found, [fault for fault in reading.faults if fault.file == file])
        for file, page in reading.pages.items()
        for found in page.tables
        if not (found.embedded or found.table["rollers"][0].get("random_row"))
    ]
    assert rolled
    assert [cell for found, faults in rolled for cell in silently_dropped(found, faults)] == []
