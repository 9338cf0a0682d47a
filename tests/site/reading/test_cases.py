"""Inputs that other tools got wrong, each rolled from a folder through the command line."""

import json

import pytest

from site_hooks.commands.cli import main
from tests.site.folders import write
from tests.site.reading.pages import counted, table

INN = {
    "wear": table("Hat|Coat|Boot; cap|cloak|clog; hood| |sandal"),
    "food": table("A|B; fig|nut; pea|oat"),
    "ale": table("Ale; Stout"),
    "tint": table("Tint; Grey"),
    "bird": table("Bird; Goose"),
    "drink": table("Drink; `dice: [[Inn^ale]]\\|nodice`"),
    "sign": table("Sign; `dice: [[Inn^tint]]` `dice: [[Inn^bird]]`"),
    "catch": table("dice: 1d2|Catch; 1|`dice: [](Pond.md#^fish)`; 2|`dice: [](Pond.md#^fish)`"),
    "game": table("d2|Game; 1|Seek; 2|Hide"),
    "arms": table("Arms; Axe; Bow; Club"),
    "night": "Owl\nBat\nMoth\n",
}


@pytest.fixture
def run(tmp_path, capsys):
    """Write some notes, and give a command's exit code and what it said."""

    def run(notes, *words):
        write(tmp_path, {f"{name}.md": text for name, text in notes.items()})
        code = main([*words, str(tmp_path)])
        return code, "".join(capsys.readouterr())

    return run


def rolled(run, notes, what, faces, *options):
    code, said = run(notes, "roll", what, "--dice", faces, *options, "--json", "--book")
    assert code == 0, said
    return json.loads(said)


def inn(*names):
    return {"Inn": "".join(f"{INN[name]}^{name}\n\n" for name in names), "Pond": table("Fish; Carp") + "^fish\n"}


@pytest.mark.parametrize(
    ("rows", "faces", "modifier", "total", "text"),
    [
        ("d100|A; 01-90|Reeds; 91-00|Heron", "100", 0, 100, "Heron"),
        ("d100|A; 01-99|Reeds; 00|Heron", "100", 0, 100, "Heron"),
        ("2dF|A; -2--1|Ebb; 0|Slack; 1-2|Flood", "-1,-1", 0, -2, "Ebb"),
        ("2dF|A; -2--1|Ebb; 0|Slack; 1-2|Flood", "1,1", 0, 2, "Flood"),
        ("d6|A; 1-5|Bruise; 6|Break", "5", 3, 8, "Break"),
        ("d6|A; 1-5|Bruise; 6+|Break", "5", 3, 8, "Break"),
        ("d6|A; 1-6|Quiet; 7+|Patrol", "5", 2, 7, "Patrol"),
    ],
)
def test_keys_and_edges(run, rows, faces, modifier, total, text):
    answer = rolled(run, {"a": "# T\n\n" + table(rows)}, "a#t", faces, "--modifier", str(modifier))
    assert (answer["total"], answer["text"]) == (total, text)


def test_a_total_past_the_last_row_is_marked(run):
    notes = {"a": "# T\n\n" + table("d6|A; 1-5|Bruise; 6|Break")}
    assert "= 8, past the end): Break" in run(notes, "roll", "a#t", "--dice", "5", "--modifier", "3", "--book")[1]


def test_a_book_of_dice_pools_still_reads_a_d8_by_its_face(run):
    notes = {"a": "# T\n\nRoll 5d8>=6 to act.\n\n" + counted("d8|A", 8)}
    assert rolled(run, notes, "a#t", "7")["text"] == "thing 7"


def test_an_overlap_and_a_gap_are_placed(run):
    code, said = run({"a": table("d4|Tree; 1|Ash; 2|Elm; 2|Yew; 4|Oak")}, "check")
    assert code == 1
    assert "a.md:1: gap: no row for 3" in said
    assert "a.md:5: overlap: two rows claim 2" in said


@pytest.mark.parametrize(
    ("blocks", "span", "faces", "text"),
    [
        ("wear", "[[Inn^wear]]|Coat", "1", "cloak"),
        *(("food", "[[Inn^food]]|xy", str(n), food) for n, food in enumerate(["fig", "nut", "pea", "oat"], 1)),
        ("drink ale", "[[Inn^drink]]", "1,1", "Stout"),
        ("sign tint bird", "[[Inn^sign]]", "1,1,1", "Grey Goose"),
        ("catch", "[[Inn^catch]]", "1,1", "Carp"),
        ("catch", "[[Inn^catch]]", "2,1", "Carp"),
        ("game", "2[[Inn^game]]", "2,1", "Hide, Seek"),
        ("night", "[[Inn]]|line", "2", "Bat"),
        ("night", "[[Inn]]", "1", "Owl Bat Moth"),
    ],
)
def test_spans(run, blocks, span, faces, text):
    assert rolled(run, inn(*blocks.split()), f"dice: {span}", faces)["text"] == text


def test_lines_with_a_block_id_are_refused_by_name(run):
    code, said = run(inn("night"), "roll", "dice: [[Inn^night]]", "--book")
    assert (code, "has no table or list with the id ^night" in said) == (2, True)


def test_distinct_picks_run_out(run):
    span = "dice: [[Inn^arms]]"
    assert rolled(run, inn("arms"), span, "1,1,3,2", "--count", "3", "--distinct")["text"] == "Axe, Club, Bow"
    code, said = run({}, "roll", span, "--count", "4", "--distinct", "--book")
    assert (code, "has 3 different results to give, not 4" in said) == (2, True)


def test_a_renamed_block_is_reported_where_it_is_used(run):
    notes = {"Folk": table("Trade; Dyer") + "^jobs\n", "Town": "---\na: b\n---\nMeet\na `dice: [[Folk^trades]]`"}
    code, said = run(notes, "check")
    assert (code, "Town.md:5: dead reference: Folk.md has no table or list with the id ^trades" in said) == (1, True)
