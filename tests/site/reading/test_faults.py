"""What `rollbook check` says, and `rollbook tables` lists."""

import json
from random import Random

import pytest

from benchmarks.fuzz_reader import mangled_page, read_soundly
from pyengine import limits
from site_hooks.commands.cli import main
from tests.site.folders import write
from tests.site.reading.pages import counted, dice, faults, read, roll, rollers, table


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (table("d4|Tree; 1|Ash; 2|Elm; 2|Yew; 4|Oak"), ["1: gap: no row for 3", "5: overlap: two rows claim 2"]),
        (table("d20|A; 1-16|a; 18-17|b; 19-20|c"), ["1: gap: no row for 17-18", '4: "18-17" is not a number']),
        (table("d20|A; 1-10|a; 11-|b; 12-20|c"), ["1: gap: no row for 11", '4: "11-" is not a number']),
        (counted("d6|A", 7), ["9: 7 can never come up on 1d6"]),
        (counted("d20|A", 6), ["1: the header says d20, but the rows run 1-6"]),
        (counted("2d6|A", 20), ["1: the header says 2d6, but the rows run 1-20"]),
        (table("d2|A; —|never; 1|a; 2|b"), ['3: note: no roll gives "never"']),
        ("Roll 2d6.\n\n" + counted("#|A", 8), ["3: note: the text says 2d6, but the rows run 1-8"]),
        (table("Harm roll|1|2|3|4; Axe|2|2|4|6; Bow|1|3|3|5"), ["1: note: this looks like a chart"]),
        (table("d2|A; 1||lost; 2|b"), ["3: this row has more cells than the header"]),
        ("Roll d4:\n\n1. a\n2. b\n2. c\n3. d\n4. e", ["5: overlap: two rows claim 2"]),
        (table("Suit|A; Red|a; Spades|b"), ["1: gap: no row for AC, 2C"]),
        (table("d2|A; 1|[x](#gone); 2|b"), ['3: dead reference: the link "x" leads to #gone']),
        ("## A\n\n" + table("d2|A; 1|Roll twice; 2|[a](#a)"), ["3: endless chain"]),
        ("Text\n| d2 | A |\n|-|-|\n| 1 | a |", ["2: Markdown does not read this as a table; put a blank line"]),
        ("||||\n|-|-|-|-|\n|1|a|2|b|", ["1: Markdown does not read this as a table; give the header"]),
        ("| Names |\n| Ann |\n| Bo |", ["1: Markdown does not read this as a table; put a |---| row"]),
        (" W6   Wetter\n----- ------\n 1-6  Niesel", ["1: Markdown does not read this as a table; put | between"]),
        ("Roll d8:\n1. a\n2. b\n3. c", ["2: Markdown does not read this as a list"]),
        ("Text\n\n```dataview\nLIST\n```", ["3: Dataview is not supported"]),
        ("Text\nand `dice: #inn`", ["2: rolling on a tag or a query needs Dataview"]),
        ("<!-- roll: lots of -->\n" + counted("d6|A", 6), ['2: the marker\'s "lots of" is not dice']),
        ("<!-- roll: d6 -->\n\n## Title", ["1: this roll marker has no table"]),
        ("<!-- play: steps -->\n\n- a", ["1: this marker has no numbered list"]),
    ],
)
def test_faults(text, expected):
    found = faults(text)
    assert [fault[5:][: len(start)] for fault, start in zip(found, expected, strict=True)] == expected


def test_a_throw_into_a_gap_finds_no_row():
    assert roll(read(counted("d6|A", 5)), [6])["row"] is None


def test_a_throw_that_two_rows_claim_says_so():
    reading = read(table("d4|Tree; 1-2|Ash; 2-4|Elm"))
    assert roll(reading, [2])["warning"] == "more than one row claims 2, and this is the first of them"
    assert "warning" not in roll(reading, [3])


@pytest.mark.parametrize("lead", ["Add your rank.\n\n", "<!-- roll: d6+ -->\n"])
def test_a_modifier_reaches_rows_past_the_dice(lead):
    assert (dice(lead + counted("d6|A", 9)), faults(lead + counted("d6|A", 9))) == (["1d6"], [])


def test_the_row_limit(monkeypatch):
    monkeypatch.setattr(limits, "ROWS", 20)
    assert dice(counted("d20|A", 20)) == ["1d20"]
    assert read(counted("d21|A", 21)).tables == []
    assert faults(counted("d21|A", 21))[0].startswith("a.md:1: this has 21 rows, and the limit is 20")


def test_any_cut_of_a_die_reads_back_and_any_missing_row_is_found():
    chance = Random(1)
    for _ in range(40):
        sides = chance.choice([6, 8, 12, 20, 100])
        starts = [1, *sorted(chance.sample(range(2, sides + 1), 4))]
        ranges = [(low, after - 1) for low, after in zip(starts, [*starts[1:], sides + 1], strict=True)]
        style = chance.choice(["{}-{}", "**{:02}–{:02}**", "{} - {}", "{} to {}"])
        rows = [f"{style.format(low, high)}|thing {low}" for low, high in ranges]
        reading = read(table("; ".join([f"d{sides}|Thing", *rows])))
        assert ([(row["min"], row["max"]) for row in rollers(reading)[0]["rows"]], reading.faults) == (ranges, [])
        del rows[chance.randrange(5)]
        assert any(not fault.note for fault in read(table("; ".join([f"d{sides}|Thing", *rows]))).faults)


def test_mangled_pages_give_tables_or_faults():
    chance = Random(2)
    assert sum(read_soundly(mangled_page(chance)) for _ in range(100)) > 20


def test_the_commands(tmp_path, capsys):
    write(tmp_path, {"sea/a b.md": "---\ntags: x\n---\n\n# Tide\n\n" + table("d6|Tide; 1-5|*Ebb*; 6+|Flood")})
    assert main(["tables", str(tmp_path), "--json"]) == 0
    rows = [{"min": 1, "max": 5, "text": "Ebb"}, {"min": 6, "max": None, "text": "Flood"}]
    entry = {"id": "sea/a b#tide", "title": "Tide", "file": "sea/a b.md", "line": 7, "dice": "1d6", "column": None}
    assert json.loads(capsys.readouterr().out) == [{**entry, "rows": rows}]
    write(tmp_path, {"doubt.md": "Wounds by harm.\n\n" + counted(" | ", 6)})
    assert main(["check", str(tmp_path)]) == 0
    assert capsys.readouterr().out.splitlines()[1:] == [
        "  doubt.md:3: doubt  <!-- roll: 1d6 -->",
        "No faults in 1 random table.",
    ]
    write(tmp_path, {"gap.md": counted("d6|A", 5)})
    assert main(["check", str(tmp_path)]) == 1
    assert "gap.md:1: gap: no row for 6 on 1d6; " in capsys.readouterr().out


def test_an_unclosed_tag_does_not_repeat_a_fault_further_down():
    text = "An open <td> tag\n\n" + counted("d6|Sky", 6) + "Roll d2:\nnow\n|d2|Sea|\n|-|-|\n|1|Calm|\n"
    assert faults(text) == ["a.md:14: Markdown does not read this as a table; put a blank line above it"]
