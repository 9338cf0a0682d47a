"""Any text gives a procedure or a fault, and any procedure ends its tap."""

from contextlib import suppress
from random import Random

import pytest

from pyengine import RollbookError
from pyengine.tables import Book
from site_hooks.enhancing.procedures import add_procedures
from tests.engine.playing import Playing
from tests.engine.random_player import random_tap
from tests.procedures.books import BOOKS, fields, read, steps
from tests.site.reading.pages import table

SOUND = """Turn += 1|Torch -= 1d4|Lost = yes|Gear += [Finds]|Gear -= Rope|Name = ?|Gold = choose [Finds]|let X = 2d6
|stop|roll X on [Finds]
|Gold += 1 for 2 Turn|Lost = no for 1d4 Alarm|Gear = Rope for 1 Gold|Name += x for 1 Turn|if Lost|if not Lost|if 2 in 6
|if 1d6+STR > 9 or Gear has Rope|for each|secretly|Alarm += 2|STR = Defence / Turn|Fuel -= 1|Gold = Gold * Gold + 9"""
TOKENS = """if else let choose for each stop and or not has in is = += -= < >= ? ( ) [ ] " , 0 1 6 -3 1.5
99999999999999999 d6 2d6 d0 1d6! / * ^ Torch Lost Gear Name Defence X Finds [Finds] yes é İ 体 ² ٣ \\ { } :"""
PROSE = [
    "Roll 1d6.",
    "Go",
    "[on](#step-1)",
    "[on](#step-2)",
    "[it](#go)",
    "[it](#other)",
    "[a find](#finds)",
    "d66",
    "**",
]
KINDS = ["", "0-6", "clock 2", "text", "list", "yes/no", "= Turn + 1", "= Fuel", "0+", "secret", "6-0", "clock 0"]


def junk(rng):
    return rng.choice([" ", " ", ""]).join(rng.choices(TOKENS.split(), k=rng.randint(1, 6)))


def line(rng, wild):
    def word():
        if rng.random() < wild:
            return f"`{rng.choice(['', 'if ', 'Gold = ', 'Gear += ', 'let Y = '])}{junk(rng)}`"
        return rng.choice(PROSE) if rng.random() < 0.4 else f"`{rng.choice(SOUND.split('|')).strip()}`"

    return " ".join(word() for _ in range(rng.randint(1, 3)))


def item(rng, wild, depth=1):
    if rng.random() < 0.15:
        form = rng.choice(["`choose` {}; {}", "1d6. 1-2: {}; 3+: {}", "`if Lost` {} `else` {}"])
        return form.format(*(item(rng, wild, 3) for _ in range(2)))
    if depth > 2 or rng.random() < 0.6:
        return line(rng, wild)
    head, keys = rng.choice([("`choose`", ["", ""]), ("1d6", ["1-2: ", "3+: "]), ("", ["`if Lost` ", "`else` "])])
    bullets = "".join(f"\n{'    ' * depth}- {key}{item(rng, wild, depth + 1)}" for key in keys)
    return f"{line(rng, wild)} {head}{bullets}"


def invented(rng, wild):
    text = "".join(steps(*(item(rng, wild) for _ in range(3)), title=title) for title in ("Go", "Other"))
    text += "## Finds\n\n" + table(f"d2|Find; 1|3 {item(rng, wild, 3).replace('; ', ';')}; 2|4 ropes")
    odd = f"{junk(rng)}|{junk(rng)}|{rng.choice(KINDS)}" if rng.random() < wild else "Spare|1"
    start, kind = (junk(rng), rng.choice(KINDS)) if rng.random() < wild else (1, "0-3")
    return text + fields(f"Fuel|{start}|{kind}|{line(rng, wild)}", odd)


@pytest.mark.parametrize("seed", range(10))
def test_any_text_compiles_and_plays_or_is_refused(seed):
    rng, taps = Random(seed), 0
    for _ in range(12):
        text = invented(rng, wild=rng.choice([0, 0.1, 0.6]))
        reading, data = read(text, BOOKS)
        lengths = {"a.md": text.count("\n"), "b.md": BOOKS.count("\n")}
        assert all(0 < fault.line <= lengths[fault.file] for fault in reading.faults), text
        add_procedures(reading, Book(data))
        playing = Playing("book", Book(data), chance=rng).join("Bo")
        for _ in range(6):
            with suppress(RollbookError):
                random_tap(playing, rng)
                taps += 1
            assert not playing.screen["faults"], text
    assert taps > 12
