"""Sites from other generators, written out here by hand. tests/slow has the real generators."""

import json
from zipfile import ZipFile

import pytest

from site_hooks.book import build_book, read_book
from site_hooks.commands.cli import main
from site_hooks.enhancing.head import settings_of
from site_hooks.reading.elements import parse
from tests.site.folders import snapshot, write

TABLE = "<table><tr><th>d2<th>Find<tr><td>1<td>Moss<tr><td>2<td>{}</table>"
MENU = "<nav><p>Roll 1d2:</p><ol><li>Arms<li>Bows</ol></nav>"
ICON = '<svg viewBox="0 0 1 1"><path d="M0 0"></path></svg>'


def page(body, head='<link rel="stylesheet" href="/repo/style.css">'):
    return f"<!doctype html><html lang=de><meta charset=utf-8><title>Moor</title>{head}<body>{MENU}{body}"


@pytest.fixture
def site(tmp_path):
    finds = TABLE.format('<a href="/repo/rules/gold/#gold">Gold</a>')
    files = {
        "index.html": page(f'<main><h2 id=finds>Finds <a class=x href="#finds">#</a></h2>{finds}{ICON}</main>'),
        "rules/index.html": page(f"<article><h1 id=rules>Rules</h1><!-- roll: none -->{TABLE.format('Ash')}</article>"),
        "rules/gold/index.html": page(f"<h1 id=gold>Gold</h1>{TABLE.format('1d4 coins')}<footer><p>2d6</footer>"),
        "old/index.html": '<meta http-equiv="Refresh" content="0; url=/repo/"><p>Moved',
        "style.css": "",
    }
    return write(tmp_path / "site", files)


def test_only_the_content_gains_buttons(site):
    before = snapshot(site)
    assert main(["enhance", str(site), "--id", "moor"]) == 0
    home, rules, gold = (snapshot(site)[f"{path}index.html"].decode() for path in ("", "rules/", "rules/gold/"))
    assert [html.count("data-roll=") for html in (home, rules, gold)] == [1, 0, 1]
    assert "<nav><p>Roll 1d2:</p>" in gold
    assert "<footer><p>2d6</p></footer>" in gold
    assert ICON in home
    assert '<a class="x" href="#finds">#</a>' in home
    assert snapshot(site)["old/index.html"] == before["old/index.html"]
    assert [settings_of(site)[key] for key in ("id", "title", "language")] == ["moor", "Moor", "de"]
    assert "rules/gold/index.html" in (site / "service-worker.js").read_text("utf-8")


def test_the_other_commands_take_the_result(site, tmp_path, capsys):
    main(["enhance", str(site)])
    assert main(["check", str(site)]) == 0
    capsys.readouterr()
    assert main(["tables", str(site), "--json"]) == 0
    listed = [(table["id"], table["title"], table["file"]) for table in json.loads(capsys.readouterr().out)]
    assert listed == [("index#finds", "Finds", "index.html"), ("rules/gold#gold", "Gold", "rules/gold/index.html")]
    assert main(["roll", "index#finds", "--book", str(site), "--dice", "2,2,3"]) == 0
    assert "3 coins" in capsys.readouterr().out
    assert main(["pack", str(site), "-o", str(tmp_path / "book.zip")]) == 0
    with ZipFile(tmp_path / "book.zip") as archive:
        assert [name for name in archive.namelist() if name.startswith((".", "service-worker"))] == []
    hosted = build_book(site, tmp_path / "hosted")
    assert 'href="../../style.css"' in (hosted / "rules/gold/index.html").read_text("utf-8")


def test_a_second_run_changes_nothing_and_a_page_built_anew_is_taken_in(site):
    main(["enhance", str(site)])
    once = snapshot(site)
    assert main(["enhance", str(site)]) == 0
    assert snapshot(site) == once
    write(site, {"rules/gold/index.html": page(f"<h1 id=gold>Gold</h1>{TABLE.format('Rubies')}")})
    assert main(["enhance", str(site)]) == 0
    assert read_book(site)[1]["tables"][1]["cells"][-1] == ["2", "Rubies"]
    assert len(list(site.glob("rollbook/book.*"))) == 1


def test_a_table_of_contents_does_not_roll(site):
    links = "".join(f'<li><a href="#{name}">{name}</a>' for name in ("Hair", "Face", "Skin", "Voice"))
    contents = f'<ul id="markdown-toc"><li><a href="#traits">Traits (d4)</a><ul>{links}</ul></ul>'
    write(site, {"index.html": page(f"<h1>Moor</h1>{contents}<p>Wet.")})
    assert main(["enhance", str(site)]) == 0
    assert "data-roll=" not in (site / "index.html").read_text("utf-8")


def test_the_author_may_name_the_content(site):
    write(site, {"index.html": page(f"<div class=ad>{TABLE.format('Ad')}</div><div class=post>{TABLE.format('Ash')}")})
    assert main(["enhance", str(site), "--content", ".post"]) == 0
    assert [table["cells"][-1][1] for table in read_book(site)[1]["tables"]] == ["Ash"]


@pytest.mark.parametrize(
    "typed", ["| d2 | Find |\n| - | - |\n| 1 | Moss |\n| 2 | A <b>b</b> |", "d2 Find\n—– ——\n1 Moss\n2 A b"]
)
def test_a_table_that_the_generator_left_as_text_rolls(site, typed):
    write(site, {"index.html": page(f"<p>{typed}</p>\n<p>^finds</p><p><code>dice: [[index^finds]]</code>")})
    main(["enhance", str(site)])
    reading, data = read_book(site)
    assert data["tables"][0]["cells"] == [["1", "Moss"], ["2", "A b"]]
    assert (reading.faults, len(reading.pages["index.md"].spans)) == ([], 1)


@pytest.mark.parametrize(
    "typed",
    [
        "<p>d2 Find</p><hr><p>1 Moss\n2 A\nb</p>",
        "<p>d2 Find</p><hr><p>1 Moss<br>2 A b</p>",
        "<p>d2</p><hr><dl><dt>1 Moss</dt><dt>2 A b</dt><dd>Caption</dd></dl>",
        "<dl><dt>d2  Find</dt><dt>—– ——</dt><dt>1  Moss</dt><dt>2  A b</dt><dd>Caption</dd></dl>",
        "<hr><p>d2 Find</p><hr><p>1 Moss</p><p>2 A\nb</p><hr>",
        "<p>+—–+——+\n|d2|Find|\n+==+====+\n|1 |Moss|\n+—–+——+\n|2 |A   |\n|  |b   |\n+—–+——+</p>",
        "<hr><p>d2  Find\n—– ——\n1  Moss</p><p>2  A\n   b\n————–</p>",
    ],
)
def test_a_pandoc_table_that_the_generator_broke_up_rolls(site, typed):
    write(site, {"index.html": page(f"{typed}<p>After</p>")})
    main(["enhance", str(site)])
    reading, data = read_book(site)
    assert data["tables"][0]["cells"] == [["1", "Moss"], ["2", "A b"]]
    text = reading.pages["index.md"].root.text_content()
    assert [text.count(word) for word in ("Moss", "After", "Caption")] == [1, 1, typed.count("Caption")]


@pytest.mark.parametrize(
    "typed", ["<p>d4 Find</p><hr><p>1 Moss and\n20 coins\n2 Gold</p>", "<p>d4 d4</p><hr><p>1 A 3 B 3 C\n2 C 4 D</p>"]
)
def test_rows_that_cannot_be_told_apart_stay_as_they_were(site, typed):
    write(site, {"index.html": page(typed)})
    main(["enhance", str(site)])
    assert "<table" not in (site / "index.html").read_text("utf-8").partition("<body")[2]


@pytest.mark.parametrize(
    ("typed", "cells"),
    [
        ("<p>d4 Sky</p><hr><p>1 Thick fog\n2, 3 Rain\n4 Sun</p>", ["2,3", "Rain"]),
        ("<p>d4 Sky Wind Sea</p><hr><p>1 a b c\n2 Rain east low\n3 d e f\n4 g h i</p>", ["2", "Rain east low"]),
        ("<hr><p>1  The  Red Owl\n2       Blue Ox\n3  A    Wet Hen\n4  My   Old Ass</p><hr>", ["2", "", "Blue Ox"]),
    ],
)
def test_a_pandoc_table_keeps_its_columns_where_they_can_be_told(site, typed, cells):
    write(site, {"index.html": page(f"<h1>Moor</h1>{typed}")})
    main(["enhance", str(site)])
    assert read_book(site)[1]["tables"][0]["cells"][1] == cells


def test_a_restored_table_keeps_its_fumble_and_critical_rows_apart(site):
    write(site, {"index.html": page("<p>d20 Sky</p><hr><p>Fumble Roll d8+1\n-9 Fog\n10-19 Rain\nCrit Sun</p>")})
    main(["enhance", str(site)])
    cells = read_book(site)[1]["tables"][0]["cells"]
    assert cells == [["Fumble", "Roll d8+1"], ["-9", "Fog"], ["10-19", "Rain"], ["Crit", "Sun"]]


def test_controls_stand_outside_a_theme_s_scrolling_box(site):
    table = '<div class="table-wrapper"><table><tr><th>d2<th>Find<tr><td>1<td>Moss<tr><td>2<td>Gold</table></div>'
    write(site, {"index.html": page(f"<p>A</p>{table}B")})
    main(["enhance", str(site)])
    (roller,) = parse((site / "index.html").read_text("utf-8")).xpath(".//*[@data-roll-table]")
    assert [len(roller.xpath(path)) for path in ("div[@class='table-wrapper']/*", ".//button[@data-roll]")] == [1, 1]
    assert (roller[0][0].tag, roller.tail[0]) == ("table", "B")


def test_a_table_folded_in_two_is_restored_without_its_spaces(site):
    write(site, {"index.html": page("<p>d4 Find d4 Find</p><hr><p>1 Wet moss 3 20 coins\n2 Rope 4 Gold</p>")})
    main(["enhance", str(site)])
    (roller,) = read_book(site)[1]["tables"][0]["rollers"]
    assert [row["text"] for row in roller["rows"]] == ["Wet moss", "Rope", "20 coins", "Gold"]


def test_a_folded_table_that_kramdown_widened_for_one_long_row_rolls(site):
    rows = ["1|Ash|4|Elm|&nbsp;|&nbsp;", "2|Oak|5|Fir|2.|dead", "3|Yew|6|Box|&nbsp;|&nbsp;"]
    table = "".join(f"<tr><td>{row.replace('|', '<td>')}" for row in rows)
    write(site, {"index.html": page(f"<h1>Trees (d6)</h1><table>{table}</table>")})
    main(["enhance", str(site)])
    [roller] = read_book(site)[0].tables[0]["rollers"]
    assert [row["text"] for row in roller["rows"]] == ["Ash", "Oak", "Yew", "Elm", "Fir 2. dead", "Box"]


def test_an_address_that_is_no_url_stays_as_it_is(site):
    write(site, {"a.html": page('<p><a href="//[fen">A</a></p>', '<link rel="canonical" href="http://[fen">')})
    assert main(["enhance", str(site)]) == 0
    assert (site / "a.html").read_text("utf-8").count("//[fen") == 2


def test_control_characters_in_a_page_are_spaces(site):
    write(site, {"index.html": page("<p><b>Saves</b>\x0c: roll 1d6,&#1;<b>or</b>\x07 2d4.</p>")})
    assert main(["enhance", str(site)]) == 0
    assert (site / "index.html").read_text("utf-8").count("data-dice=") == 2


def test_the_book_takes_the_name_that_the_site_states(site):
    write(site, {"index.html": page("<p>A</p>").replace("<title", "<meta property=og:site_name content=Fen><title")})
    main(["enhance", str(site)])
    assert '"Fen"' in (site / "manifest.webmanifest").read_text("utf-8")


@pytest.mark.parametrize(
    ("files", "options", "cause"),
    [
        ({}, ["--content", "#nothing"], "no page has #nothing"),
        ({}, ["--content", "[["], "not a CSS selector"),
        ({"service-worker.js": "mine"}, [], "service-worker.js: the offline copy needs this name"),
        ({"a.html": page("<p>Open %% <b>trap</b></p><p>door %%")}, [], "a.html: this page shows a %% comment %%"),
        ({"a.html": b"<p>\xe9"}, [], "a.html: this page is not UTF-8"),
        ({"a\udce9.html": page("<p>A</p>")}, [], r"a\xe9.html: this name is not UTF-8"),
        ({"a.html": page('<script id="rollbook-config"></script>')}, [], "a.html: this page already rolls"),
    ],
)
def test_a_refusal_is_one_line_and_changes_nothing(site, capsys, files, options, cause):
    before = snapshot(write(site, files))
    assert main(["enhance", str(site), *options]) != 0
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert snapshot(site) == before


def test_a_folder_with_no_pages_is_refused(tmp_path, capsys):
    assert main(["enhance", str(write(tmp_path, {"index.md": "# Moor"}))]) == 1
    assert "there are no pages here" in capsys.readouterr().err
