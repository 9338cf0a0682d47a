"""Offered readings, columns apart and together, ids, and the commands that list them."""

import json

import pytest
from lxml.html import tostring

from site_hooks.book import read_book
from site_hooks.commands.cli import main
from site_hooks.reading import link_pages, read_page
from site_hooks.reading.languages import Topic, Vocabulary, languages, vocabulary
from site_hooks.reading.overrides import settling
from tests.site.folders import write
from tests.site.reading.pages import MARKDOWN, SIX, counted, dice, faults, offers, read, roll, table

WINDS = table("Wind|Smell; 1-4|Rope; 5-6|Jam")
FOLK = table("d2|Mood|Trade; 1|Sour|Cooper; 2|Glad|Dyer")


def test_an_offer_has_its_true_ranges_and_a_comment_settles_it():
    assert (dice(WINDS), offers(WINDS), roll(read(WINDS), [4])["text"]) == ([], ["1d6"], "Rope")
    assert (dice(f"<!-- roll: 1d6 -->\n{WINDS}"), offers(f"<!-- roll: none -->\n{WINDS}")) == (["1d6"], [])


@pytest.mark.parametrize(
    "text",
    [
        counted("Level|Title", 20),
        f"Follow these steps:\n\n{SIX}",
        "".join(f"{n}. [Part {n}](#part-{n})\n" for n in range(1, 7)),
        "".join(f"{n}. Choose a thing\n" for n in range(1, 7)),
        "# Crypt\n\n" + "".join(f"## {line}\n" for line in SIX.splitlines()),
        table("Might|Bonus; 3-8|-1; 9-12|0; 13-18|+1"),
        table("Kit; Axe; Rope; Lamp; Oil; Sack; Pole"),
        "1. a\n2. b\n3. c\n4. d\n5. e",
    ],
)
def test_look_alikes_are_not_offered(text):
    assert dice(text) == offers(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "- **Critical**: a\n- **6**: b\n- **4/5**: c\n- **1-3**: d",
        table("Chance|Sky; 50%|Fog; 30%|Rain; 20%|Hail"),
    ],
)
def test_the_comment_that_check_gives_changes_no_result(text):
    [offer] = read(text).pages["a.md"].tables

    settled = read(f"{settling(offer.candidates[0])}\n{text}")
    rollers = offer.table["rollers"][0], settled.tables[0]["rollers"][0]
    before, after = ((roller["dice"], [(row["min"], row["text"]) for row in roller["rows"]]) for roller in rollers)
    assert (["offered" in roller for roller in rollers], after, settled.faults) == ([True, False], before, [])


def test_columns_can_be_rolled_the_other_way():
    assert roll(read(FOLK), [2], name="a#trade/mood")["text"] == "Glad"
    assert roll(read(f"<!-- roll: each column -->\n{FOLK}"), [2], name="a#trade/across")["text"] == "Glad · Dyer"


@pytest.mark.parametrize(
    ("rows", "lookup"),
    [
        ("Weapon|Cost; Axe|3; Bow|5; Club|1", False),
        ("Spell|Effect; Glow|Light; Nap|Sleep; Hop|Flight", False),
        ("Rule|Number; Most dice|9; Days|3; Slots|10", True),
        ("Form|For; [Sheet](a.pdf)|Players; [Map](b.pdf)|All; [Screen](c.zip)|GMs", True),
        ("Level|Title; 1|Page; 2|Squire; 3|Knight", True),
        ("Ogre| ; Size|Large; Speed|Slow; Armour|Hide", True),
        ("Meal|Heals; Bread|1; Stew|2; Feast|4", True),
    ],
)
def test_a_random_row_is_kept_for_lists_of_things(rows, lookup):
    assert read(table(rows)).tables[0].get("lookup", False) is lookup


def ids(text):
    return [found["id"] for found in read(text).tables]


def test_an_offered_list_takes_no_table_s_id():
    assert ids(f"## Road\n\n{SIX}\nLater:\n\n{counted('d6|Sky', 6)}") == ["a#road-2", "a#road"]
    assert ids(f"## Road\n\n{SIX}") == ["a#road"]


def test_an_author_can_fix_an_id():
    sky, road = counted("d6|Sky", 6), counted("d4|Road", 4)
    assert ids(f"## Trip\n\n{sky}<!-- roll: id=trip -->\n{road}") == ["a#trip-3", "a#trip"]
    assert ids(f"## Journey\n\n<!-- roll: d4 id=old/page#trip -->\n{road}") == ["old/page#trip"]
    twice = f"<!-- roll: id=x -->\n{sky}<!-- roll: id=x -->\n{road}"
    assert (ids(twice), faults(twice)) == (["a#x", "a#road"], ['a.md:12: two tables have the id "a#x"; change one'])


@pytest.mark.parametrize(
    "text",
    [
        "1 a\n\n2 b\n\n3 c\n\n4 d\n\n5 e\n\n6 f",
        "n,A\n1-2,a\n3-6,b",
        "- Night\n1-2. a\n3-5. b\n6. c",
        "- Night\n    1. a\n    2-5. b\n    6. c",
    ],
)
def test_the_comment_settles_rows_in_loose_forms(text):
    assert (offers(text), dice(f"<!-- roll: 1d6 -->\n{text}"), faults(f"<!-- roll: 1d6 -->\n{text}")) == (
        ["1d6"],
        ["1d6"],
        [],
    )
    assert (offers(f"<!-- roll: none -->\n{text}"), faults(f"<!-- roll: none -->\n{text}")) == ([], [])


def test_an_embedded_table_is_the_same_table(tmp_path):
    notes = {
        "sky.md": "## Sky (d4)\n\n" + table("#|Sky; 1|Fog; 2|Rain; 4|Hail") + "^sky",
        "trip.md": "![[sky#^sky]]\n\n![[sky]]",
    }
    reading, _ = read_book(write(tmp_path, notes))
    assert ([found["id"] for found in reading.tables], len(reading.faults)) == (["sky#sky-d4"], 1)
    for copy in reading.pages["trip.md"].tables:
        assert copy.table is reading.tables[0]
        assert copy.element in copy.lit[0][1][0].iterancestors()
    assert len(reading.pages["trip.md"].tables) == 2


def test_the_commands(tmp_path, capsys):
    write(tmp_path, {"a.md": f"## Wind\n\n{WINDS}## Folk\n\n{FOLK}"})
    for flags, expected in (
        ([], [("a#folk", None)]),
        (["--all"], [("a#wind", True), ("a#folk", None), ("a#folk/mood", True), ("a#folk/trade", True)]),
    ):
        assert main(["tables", str(tmp_path), "--json", *flags]) == 0
        assert [(entry["id"], entry.get("offered")) for entry in json.loads(capsys.readouterr().out)] == expected
    assert main(["tables", str(tmp_path), "--explain"]) == 0
    assert "a.md:3: 1d6: offered, 3 points\n   +3  the rows fit the dice\n" in capsys.readouterr().out


def test_what_is_not_rolled_is_left_as_it_was():
    text = "Ranks:\n1: Page\n2: *Squire*\n5: Knight\n\nYou get: 1 rope, 2 pegs.\n\nOn a 1, run. On a 20, hide."
    page = read_page(MARKDOWN.reset().convert(text), "a.md", "a/")
    assert (page.tables, b"<span" in tostring(page.root)) == ([], False)


def test_html_with_no_source_lines_and_a_theme_s_wrappers():
    half = '<div class="table-wrapper"><table><tr><th>d4<th>Sky<tr><td>{}<td>a</table></div>\n'
    html = '<h2 id="s">Sky<a class="anchor" href="#s">#</a></h2>\n' + half.format("1-2") + half.format("3")
    reading = link_pages([read_page(html, "a.html", "a.html")])
    assert [(found["title"], len(found["cells"])) for found in reading.tables] == [("Sky", 2)]
    assert [(fault.line, fault.cause) for fault in reading.faults] == [(2, "gap: no row for 4 on 1d4")]


def test_nothing_vanishes_after_unclosed_tags():
    end = "<table><tr><th>d2<th>A<tr><td>1<td>a<tr><td>2<td>b</table>"
    assert len(read_page("<div>x" * 3000 + end, "a.md", "a/").tables) == 1
    assert "nested too deeply" in read_page("<section>" * 3000 + end, "a.md", "a/").faults[0].cause


@pytest.mark.parametrize("code", languages())
def test_each_language_has_only_known_topics_that_compile(code):
    for topic in set(languages()[code]) - {"common"}:
        assert isinstance(vars(Vocabulary)[topic], Topic)
        assert not getattr(vocabulary(code), topic).search("")
