import json
import random
import re
import zlib
from datetime import datetime
from zipfile import ZIP_DEFLATED, ZipFile

import docx
import openpyxl
import pytest
from docx.enum.style import WD_STYLE_TYPE

from site_hooks.book import read_book
from site_hooks.commands.cli import main
from site_hooks.enhancing.offline.icons import chunk
from site_hooks.enhancing.runtime import RULEBOOKS
from site_hooks.rendering.notes import render_folder
from site_hooks.sources.importing.document import escape, table
from tests.site.folders import snapshot, write

CLEAN = 'd12,Find,Worth\n1-2,"Moss, wet",1\n3-11,Café “Bär”,2\n12,Gold,3\n'
PAGE = """# Finds

| d12 | Find | Worth |
| --- | --- | --- |
| 1-2 | Moss, wet | 1 |
| 3-11 | Café “Bär” | 2 |
| 12 | Gold | 3 |
"""


@pytest.fixture
def imported(tmp_path):
    """The text of the page that a file gives."""

    def imported(name, content=None):
        write(tmp_path, {} if content is None else {name: content})
        assert main(["import", str(tmp_path / name), "-o", str(tmp_path / "book/page.md")]) == 0
        return (tmp_path / "book/page.md").read_text("utf-8")

    return imported


def rollers(folder):
    reading, data = read_book(folder)
    assert [str(fault) for fault in reading.faults if not fault.note] == []
    return {found["title"]: found["rollers"][0] for found in data["tables"]}


def rows(roller):
    return [(row["min"], row["max"], row["text"]) for row in roller["rows"]]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("cp1252"),
        "d12\tFind\tWorth\n1-2\tMoss, wet\t1\n3-11\tCafé “Bär”\t2\n12\tGold\t3".encode("utf-16"),
        "sep=;\nd12;Find;Worth\n1-2;Moss, wet;1\n3-11;Café “Bär”;2\n12;Gold;3",
        "My finds;;;\n;;;\n;d12;Find;Worth\n\n;1-2;Moss, wet;1\n;;;\n; 3-11 ;Café “Bär”;2\n;12;Gold;3\n;;;",
        CLEAN.replace("1-2", "2-Jan").replace("3-11", "11-Mar"),
        CLEAN.replace("1-2", "01. Feb").replace("3-11", "03. Nov"),
        CLEAN.replace("1-2", "1/2/2026").replace("3-11", "2026-11-03"),
        CLEAN.replace("1-2", "'1-2").replace("3-11", '="3-11"'),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_page(imported, content):
    assert imported("finds.csv", content) == PAGE


def test_true_dates_stay_dates(imported):
    assert "| 1/2/2026 | Fair |" in imported("days.csv", "Day,Feast\n1/2/2026,Fair\n5/9/2026,Harvest")


def test_under_dice_no_date_is_a_true_one(imported):
    page = imported("finds.csv", "d20,Find\n2-Feb,a\n3/5/2026,b\n2026-07-30,c\n31 or more,d\nTotal,e")
    assert re.findall(r"(?m)^\| (.*) \| [a-e]", page) == ["2", "3-5", "7-30", "31 or more", "Total"]


def test_a_list_with_commas_in_it_stays_one_column(imported):
    assert "| Moss, wet |\n| Ash |" in imported("finds.csv", "Find\nMoss, wet\nAsh\nGold")


@pytest.mark.parametrize("dice", ["d{}", "Roll (1d{})", "Roll"])
def test_tables_below_one_another_are_parted(imported, tmp_path, dice):
    imported("moor.csv", f"Beasts\n{dice},Beast\n1,Hare\n2,Fox\n\nWeather\n{dice},Sky\n1-3,Rain\n4,Fog".format(2, 4))
    assert {title: each["dice"] for title, each in rollers(tmp_path / "book").items()} == {
        "Beasts": "1d2",
        "Weather": "1d4",
    }


def test_any_cell_stays_text(tmp_path):
    pieces = [*"\\`*_[]{}|#<>&!^~=%$-+:( )a", "%%", "<b>", "&amp;", "[[x]]", "<!--", "{% x %}", "==", "~~", " ^id"]
    chance = random.Random(1)
    cells = [" ".join(f"{''.join(chance.choices(pieces, k=6))}z".split()) for _ in range(400)]
    write(tmp_path, {"a.md": table([["Text"], *([escape(cell)] for cell in cells)])})
    assert [cell.text_content() for cell in render_folder(tmp_path).notes[0].root.iter("td")] == cells


def test_a_workbook_keeps_every_sheet_and_its_ranges(tmp_path, capsys):
    book = openpyxl.Workbook()
    book.active.title = "Finds"
    for row in [["d100", "Find"], [datetime(2026, 2, 1), "Moss"], [datetime(1950, 3, 1), 0.5], ["51-00", "=1+1"]]:
        book.active.append(row)
    book.active["A3"].number_format, book.active["B3"].number_format = "mmm-yy", "0%"
    book.create_sheet("Empty")
    beasts = book.create_sheet("Beasts")
    for row in [["d2", "Beast"], [1, "Hare"], [2.0, "Fox"]]:
        beasts.append(row)
    book.save(tmp_path / "moor.xlsx")
    assert main(["import", str(tmp_path / "moor.xlsx"), "-o", str(tmp_path / "book")]) == 0
    assert sorted(snapshot(tmp_path / "book")) == ["beasts.md", "finds.md"]
    found = rollers(tmp_path / "book")
    assert rows(found["Finds"]) == [(1, 2, "Moss"), (3, 50, "50%"), (51, 100, "=1+1")]
    assert rows(found["Beasts"]) == [(1, 1, "Hare"), (2, 2, "Fox")]
    assert "Finds!B4 has a formula" in capsys.readouterr().err


def test_a_cell_merged_down_a_column_stands_in_each_of_its_rows(imported, tmp_path):
    book = openpyxl.Workbook()
    for row in (["Finds"], [], ["d4", "Find"], [1, "Moss"], [2], [3], [4, "Gold"]):
        book.active.append(row)
    for cells in ("A1:B2", "B4:B6"):
        book.active.merge_cells(cells)
    book.save(tmp_path / "finds.xlsx")
    assert imported("finds.xlsx").endswith("| 1 | Moss |\n| 2 | Moss |\n| 3 | Moss |\n| 4 | Gold |\n")


def test_a_cell_keeps_its_sign_and_unit_and_a_lost_link_is_named(imported, tmp_path, capsys):
    cells = [(1500, '#,##0" gp"'), (2, "+0;-0;0"), (-2, "+0;[Red]-0;0"), (2.5, "[$€-407]\\ 0"), ("a_x000D_\nb", "@")]
    book = openpyxl.Workbook()
    book.active.append(["Cost", "Up", "Down", "Fee", "Note"])
    for column, (value, number_format) in enumerate(cells, 1):
        book.active.cell(2, column, value).number_format = number_format
    book.active["E2"].hyperlink = "https://example.com"
    book.save(tmp_path / "finds.xlsx")
    assert imported("finds.xlsx").endswith("| 1500 gp | +2 | -2 | € 2.5 | a<br>b |\n")
    assert "links have become plain words" in capsys.readouterr().err


def test_words_styles_hide_text_too(imported, tmp_path):
    document = docx.Document()
    for name, kind in (("Aside", WD_STYLE_TYPE.CHARACTER), ("Plot", WD_STYLE_TYPE.PARAGRAPH)):
        document.styles.add_style(name, kind).font.hidden = True
    document.styles.add_style("Twist", WD_STYLE_TYPE.PARAGRAPH).base_style = document.styles["Plot"]
    document.add_paragraph("Fog").add_run("SECRET", style="Aside")
    document.add_paragraph("SECRET", style="Twist").add_run("Rain").font.hidden = False
    document.save(tmp_path / "moor.docx")
    assert imported("moor.docx") == "# Moor\n\nFog\n\nRain\n"


def test_words_own_numbers_count_on_past_text_and_from_cell_to_cell(imported, tmp_path):
    document = docx.Document()
    for text, style in (("Hare", "List Number"), ("It bolts.", None), ("Fox", "List Number")):
        document.add_paragraph(text, style=style)
    for row in fill(document.add_table(3, 2), [("d2", "Sky"), ("", "Rain"), ("", "Fog")]).rows[1:]:
        row.cells[0].paragraphs[0].style = "List Number 2"
    document.save(tmp_path / "moor.docx")
    page = imported("moor.docx")
    assert "1. Hare\n\nIt bolts.\n\n2. Fox" in page
    assert page.endswith("| 1 | Rain |\n| 2 | Fog |\n")


def test_a_line_break_in_bold_still_parts_its_lines(imported, tmp_path):
    document = docx.Document()
    paragraph = document.add_paragraph()
    for text, bold in (("Hare\n", True), ("It bolts.", False), ("\nFox", True)):
        paragraph.add_run(text).bold = bold
    document.save(tmp_path / "moor.docx")
    assert imported("moor.docx").endswith("**Hare**  \nIt bolts.  \n**Fox**\n")


def test_rows_typed_with_tabs_in_word_keep_their_columns(imported, tmp_path):
    document = docx.Document()
    document.add_heading("Moor\nbeasts", 1)
    for line in ("d4\tBeast", "1-3\t\tHare", "4\tFox"):
        document.add_paragraph(line)
    document.save(tmp_path / "moor.docx")
    imported("moor.docx")
    assert rows(rollers(tmp_path / "book")["Moor beasts"]) == [(1, 3, "Hare"), (4, 4, "Fox")]


def fill(grid, rows):
    for cells, row in zip(grid.rows, rows, strict=True):
        for cell, text in zip(cells.cells, row, strict=True):
            cell.text = text
    return grid


def test_words_tables_within_tables_still_roll(imported, tmp_path):
    document = docx.Document()
    left, right = document.add_table(1, 2).rows[0].cells
    left.add_paragraph("Weather", style="Heading 1")
    fill(left.add_table(3, 2), [("d2", "Sky"), ("1", "Rain"), ("2", "Fog")])
    right.add_paragraph("Finds", style="Heading 1")
    finds = fill(right.add_table(3, 2), [("d2", "Find"), ("1", "Moss"), ("2", "A purse:")])
    fill(finds.cell(2, 1).add_table(2, 2), [("1-3", "Copper"), ("4-6", "Gold")])
    document.save(tmp_path / "moor.docx")
    page = imported("moor.docx")
    assert "# Weather\n\n| d2 | Sky |\n| --- | --- |\n| 1 | Rain |\n| 2 | Fog |\n" in page
    assert "# Finds\n\n| d2 | Find |" in page
    assert "| 2 | A purse:<br>1-3 Copper<br>4-6 Gold |" in page


def test_a_word_document_keeps_headings_lists_tables_and_pictures(imported, tmp_path, capsys):
    parts = {b"IHDR": b"\0\0\0\1\0\0\0\1\x08\0\0\0\0", b"IDAT": zlib.compress(b"\0\0"), b"IEND": b""}
    picture = b"\x89PNG\r\n\x1a\n" + b"".join(chunk(*part) for part in parts.items())
    document = docx.Document()
    document.add_heading("The Moor", 0)
    document.add_paragraph("Wet <b>and</b> *cold*.").add_run("SECRET").font.hidden = True
    document.add_heading("Beasts", 1)
    document.add_paragraph("Roll 1d2:")
    for beast in ("Hare", "Fox"):
        document.add_paragraph(beast, style="List Number")
    document.add_heading("Finds", 2)
    grid = document.add_table(3, 3)
    for cell, text in zip(grid._cells, ["d2", "Where", "Find", "1", "Bog", "Moss", "2", "", "Gold"], strict=True):
        cell.text = text
    grid.cell(1, 1).merge(grid.cell(2, 1))
    document.add_picture(str(write(tmp_path, {"map.png": picture}) / "map.png"))
    document.save(tmp_path / "moor.docx")
    page = imported("moor.docx")
    assert re.findall("(?m)^#.*", page) == ["# The Moor", "## Beasts", "### Finds"]
    assert r"Wet &lt;b>and&lt;/b> \*cold\*." in page
    assert "| 2 | Bog | Gold |" in page
    assert "SECRET" not in page
    assert "Left out: hidden text" in capsys.readouterr().err
    assert rows(rollers(tmp_path / "book")["Beasts"]) == [(1, 1, "Hare"), (2, 2, "Fox")]
    assert (tmp_path / "book" / re.search(r"!\[\]\((.*)\)", page)[1]).read_bytes() == picture


GEMS = {"_id": "g1", "name": "Gems", "results": [{"text": "Jet", "weight": 3}, {"text": "Opal", "weight": 1}]}
LINKS = [
    {"type": 1, "text": "Gems", "collection": "RollTable", "resultId": "g1"},
    {"type": "pack", "text": "Gems", "documentCollection": "moor.tables", "documentId": "g1"},
    {"type": "document", "name": "Gems", "description": "", "documentUuid": "Compendium.moor.tables.RollTable.g1"},
    {"type": "text", "name": "", "description": "<p>@UUID[RollTable.g1]{Gems}</p>"},
]


@pytest.mark.parametrize("link", LINKS)
@pytest.mark.parametrize("name", ["moor.json", "moor.db"])
def test_foundrys_tables_keep_their_formulas_weights_and_links(tmp_path, name, link):
    results = [
        {"text": "[[/r 2d4]] geese", "range": [2, 6]},
        {"text": "Rain", "range": [6, 7]},
        {**link, "range": [9, 12]},
    ]
    tables = [{"name": "Finds", "formula": "2d6", "results": results}, GEMS]
    write(tmp_path, {name: json.dumps(tables) if name == "moor.json" else "\n".join(map(json.dumps, tables))})
    assert main(["import", str(tmp_path / name), "-o", str(tmp_path / "book")]) == 0
    found = rollers(tmp_path / "book")
    assert rows(found["Gems"]) == [(1, 3, "Jet"), (4, 4, "Opal")]
    assert rows(found["Finds"]) == [
        (2, 5, "2d4 geese"),
        (6, 6, "2d4 geese; Rain"),
        (7, 7, "Rain"),
        (8, 8, "Roll again"),
        (9, 12, "Gems"),
    ]
    assert found["Finds"]["rows"][-1]["parts"][0]["roller"] == "gems#gems"


def test_foundrys_secrets_are_left_out_and_a_results_table_stays_in_its_cell(imported):
    secrets = "<section class='secret'><section>a</section>SECRET</section><p hidden>SECRET</p>"
    result = {"text": f"Purse{secrets}<table><tr><td>1<td>Jet<tr><td>2<td>Opal</table>"}
    page = imported("moor.json", json.dumps({"name": "Finds", "description": secrets, "results": [result]}))
    assert "SECRET" not in page
    assert page.endswith("| 1 | Purse<br>1 Jet<br>2 Opal |\n")


def test_a_packs_own_files_keep_each_result_with_its_table(tmp_path):
    for name in ("Hare", "Fox"):
        result = {"_id": "copied", "_key": f"!tables.results!{name}.copied", "range": [1, 2], "description": name}
        records = [{"_id": name, "name": name, "formula": "1d2", "results": ["copied"]}, result]
        write(tmp_path / "pack", {f"{name}{at}.json": json.dumps(record) for at, record in enumerate(records)})
    assert main(["import", str(tmp_path / "pack"), "-o", str(tmp_path / "book")]) == 0
    assert {title: rows(each)[0][2] for title, each in rollers(tmp_path / "book").items()} == {
        "Fox": "Fox",
        "Hare": "Hare",
    }


@pytest.mark.parametrize("totals", [dict, lambda **ends: {"roll": ends}], ids=["0.0", "0.1"])
def test_datasworn_keeps_oracles_further_rolls_moves_and_credit(imported, tmp_path, capsys, totals):
    def oracle(name, *rows):
        rows = [{**totals(min=at, max=at), **row} for at, row in enumerate(rows, 1)]
        return {"_id": f"moor/{name}", "name": name, "dice": f"1d{len(rows)}", "rows": rows}

    further = {"text": "A beast", "oracle_rolls": [{"oracle": "moor/Beast", "number_of_rolls": 2}]}
    oracles = [
        oracle("Find", {"text": "[Beast](id:moor/Beast)"}, further),
        oracle("Beast", {"text": "Hare"}, {"text": "<i>"}),
    ]
    move = {"name": "Wade", "text": "__When you wade__, lose [Boots](id:moor/assets/boots)."}
    data = {
        "_id": "moor",
        "datasworn_version": "0.1.0",
        "title": "The Moor",
        "authors": [{"name": "Rollbook"}],
        "license": "https://creativecommons.org/licenses/by/4.0",
        "oracles": {"core": {"name": "Core", "contents": {each["name"]: each for each in oracles}}},
        "moves": {"travel": {"name": "Travel", "contents": {"wade": move}}},
        "assets": {"boots": {}},
    }
    page = imported("moor.json", json.dumps(data))
    assert "__When you wade__, lose Boots." in page
    assert "From The Moor, by Rollbook. Licence: [https://creativecommons.org/licenses/by/4.0]" in page
    assert "Left out: assets" in capsys.readouterr().err
    found = rollers(tmp_path / "book")
    assert rows(found["Beast"]) == [(1, 1, "Hare"), (2, 2, "<i>")]
    parts = [row["parts"][-1] for row in found["Find"]["rows"]]
    assert [(part["roller"], part.get("count", "1")) for part in parts] == [("page#beast", "1"), ("page#beast", "2")]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pdf", "%PDF", "cannot import this kind of file"),
        ("a.xlsx", "PK", "this is damaged"),
        ("a.docx", b"\0\1", "this is damaged"),
        ("a.json", '{"results": [', "this is damaged"),
        ("a.json", '{"name": "Hero"}', "holds no Foundry roll table"),
        ("a.csv", " ,\n", "nothing in it"),
        ("a.csv", "d6,Find\n" + "1,Moss\n" * 10_001, "limit of 10,000 rows"),
        ("taken.csv", CLEAN, "overwrites nothing"),
    ],
    ids=range(8),
)
def test_a_refusal_is_one_line_and_writes_nothing(tmp_path, capsys, name, content, cause):
    before = snapshot(write(tmp_path, {name: content, "book/taken.md": "mine"}))
    assert main(["import", str(tmp_path / name), "-o", str(tmp_path / "book")]) != 0
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert snapshot(tmp_path) == before


def test_a_file_that_unpacks_past_the_limit_is_refused(tmp_path, capsys):
    with ZipFile(tmp_path / "big.xlsx", "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(50_000_001))
    assert main(["import", str(tmp_path / "big.xlsx"), "-o", str(tmp_path / "book")]) != 0
    assert "limit of 50 MB" in capsys.readouterr().err


def test_the_manuals_example(imported):
    manual = (RULEBOOKS / "docs/manual/importing.md").read_text("utf-8")
    source, page = re.findall(r'```\w+ title="finds\.\w+"\n(.*?)```', manual, re.DOTALL)
    assert imported("finds.csv", source) == page


@pytest.mark.parametrize(
    ("content", "rows"),
    [
        ("Wolf\nBear, hungry\nElk\n", ["Result", "Wolf", "Bear, hungry", "Elk"]),
        ("Find\nWolf\nElk\n", ["Find", "Wolf", "Elk"]),
        ("Wolf,1-3\nElk,4-6\n", ["Result | Roll", "Wolf | 1-3", "Elk | 4-6"]),
        ("Moor,by Ada\nd2,Beast\n1,Wolf\n2,Elk\n", ["d2 | Beast", "1 | Wolf", "2 | Elk"]),
        ("Level,1,2\nMage,2,3\n", ["Level | 1 | 2", "Mage | 2 | 3"]),
        ("Min,Max,Beast\n1,5,Wolf\n6,6,Elk\n", ["Roll | Beast", "1-5 | Wolf", "6 | Elk"]),
        ('d2\tCry\n1\t"Go" he said\n2\t"Stop\n', ["d2 | Cry", '1 | "Go" he said', '2 | "Stop']),
    ],
)
def test_every_result_stays_a_row_of_its_own(imported, content, rows):
    lines = imported("finds.csv", content).splitlines()[2:]
    assert [line.strip("| ") for line in lines if "---" not in line] == rows


def test_tables_are_parted_where_their_dice_stand_last(imported, tmp_path):
    imported("finds.csv", "Find,d6\nRope,1-3\nLamp,4-6\n\nWeather,d4\nRain,1-2\nSun,3-4\n")
    assert [table["rollers"][0]["dice"] for table in read_book(tmp_path / "book")[1]["tables"]] == ["1d6", "1d4"]


def test_a_quotation_mark_that_would_swallow_rows_is_named(tmp_path, capsys):
    write(tmp_path, {"a.csv": 'd4,Beast\n1,Wolf\n2,"Elk\n3,Owl\n4,Bat\n'})
    assert main(["import", str(tmp_path / "a.csv"), "-o", str(tmp_path / "a.md")])
    assert "row 3 has a quotation mark" in capsys.readouterr().err
