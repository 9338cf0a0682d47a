"""Every word of a rolled table can come up, or `check` names its row."""

from itertools import accumulate
from random import Random

from pyengine.dice import throws
from pyengine.tables.rows import Rows
from tests.site.reading.pages import read, table

SLIPS = ["", "—", "Storm", "Fumble", "Crit", "9-2", "99", "1", "x", "3-", "1st"]


def keyed(row):
    """Each cell, with the nearest cell before it that is no result."""
    return zip(accumulate(row, lambda key, cell: key if cell.startswith("w") else cell), row, strict=True)


def unreachable(found, faults):
    """The cells with words that no throw gives, in rows that no fault names."""
    given = set()
    for roller in found["rollers"]:
        rows = Rows(roller)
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
