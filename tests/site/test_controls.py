from collections import Counter
from fractions import Fraction

import pytest
from lxml.html import fromstring
from markdown import markdown

from pyengine.cup import Cup
from pyengine.tables import Book, roll_table, row_odds
from site_hooks.enhancing.controls import add_controls, mild_words
from site_hooks.enhancing.words import catalogue
from site_hooks.reading import link_pages, read_page
from site_hooks.rendering.markdown.extension import RollbookExtension
from site_hooks.rendering.markdown.obsidian import ObsidianExtension


def read(text):
    html = markdown(text, extensions=["tables", "toc", "fenced_code", RollbookExtension(), ObsidianExtension()])
    return link_pages([read_page(html, "index.md", "")]).pages["index.md"]


def controlled(page):
    book = Book({"tables": [found.table for found in page.tables]})
    return fromstring(f"<div>{add_controls(page, book, catalogue())}</div>")


def table(dice, *rows):
    return f"\n| {dice} | Result |\n|---|---|\n" + "".join(f"| {row} |\n" for row in rows) + "\n"


@pytest.mark.parametrize(
    "text",
    [
        table("2d6", "2-4 | Ash", "5-9 | Elm", "10+ | Yew"),
        table("3d6", "3-10 | Ash", "12-18 | Elm"),
        table("d66", "11-36 | Ash", "41-66 | Elm"),
        table("d100", "01-90 | Reeds", "91-00 | Heron"),
        table("2dF", "-2--1 | Ebb", "0 | Slack", "1-2 | Flood"),
        "<!-- roll: 2d6kl1 -->\n" + table("d6", "1-2 | Ash", "3-6 | Elm"),
    ],
)
def test_the_early_throws_are_exactly_the_engines_distribution(text):
    page = read(text)
    [roller] = page.tables[0].table["rollers"]
    book = Book({"tables": [page.tables[0].table], "walkthroughs": [], "links": {}, "systems": {}})
    throws = [each.split(":") for each in controlled(page).find(".//button[@data-roll]").get("data-early").split()]
    for faces, total, row in throws:
        result = roll_table(book, roller["id"], Cup(map(int, faces.split(",")), chance=None))
        assert (result["total"], result["row"]) == (int(total), int(row) if row else None)
    rows = Counter(row for _, _, row in throws)
    assert [Fraction(rows[str(index)], len(throws)) for index in range(len(roller["rows"]))] == row_odds(roller)


def test_too_many_throws_are_not_listed():
    button = controlled(read(table("4d6", "4-14 | Ash", "15-24 | Elm"))).find(".//button[@data-roll]")
    assert (button.text, button.get("data-early")) == ("Roll 4d6", None)


def test_dice_in_prose_become_buttons_and_no_word_changes():
    page = read(
        "# 1d4 ways\n\nTake d6 or *2d4* gold, 3d8 rats and `1d12`, not `x = 1d10` or [1d20](#a).\n\n```\n1d3\n```"
    )
    before = page.root.text_content()
    after = controlled(page)
    assert [button.get("data-dice") for button in after.iter("button")] == ["1d6", "2d4", "3d8", "1d12"]
    assert after.text_content() == before


def test_a_generator_leaves_out_tables_that_a_chain_rolls():
    hat = table("d4", "1-2 | Cap", "3-4 | Roll on [Feather](#feather)")
    other = table("d4", "1-2 | Red", "3-4 | Blue")
    page = controlled(
        read(f"# Book\n## Stranger\nRoll on each table.\n\n### Hat\n{hat}### Feather\n{other}### Coat\n{other}")
    )
    [button] = page.findall(".//button[@data-together]")
    assert button.get("data-title") == "Stranger"
    assert button.get("data-together") == '["index#hat", "index#coat"]'


def test_mild_words_are_gathered_in_lower_case():
    assert mild_words([read('<span data-mild="travellers">Armed\n*cutthroats*</span> wait.')]) == {
        "armed cutthroats": "travellers"
    }


def test_a_span_goes_by_the_title_of_its_table():
    finds = table("d2", "1 | Ash", "2 | Elm").replace("Elm |\n", "Elm |\n^b71\n")
    page = read(f"Take `dice: [[index^b71]]`.\n\n## Finds, mostly odd\n{finds}")
    assert controlled(page).xpath("//button[@data-span]/text()") == ["Finds, mostly odd"]


def test_a_span_shows_its_dice_as_they_were_typed():
    [button] = controlled(read("Take `dice: 1d6!|nodice`.")).iter("button")
    assert (button.text, button.get("data-dice")) == ("1d6!", "1d6!{1}")


def test_examples_stay_as_they_are():
    assert not controlled(read('<p class="no-roll">2d6 or <code>dice: 1d6</code></p>')).findall(".//button")


def test_a_chance_in_prose_is_a_button():
    page = controlled(read("A 2-in-6 chance, a 1 in 20 chance, a 30% chance, a 3-in-1 oil, 2 in 6 days and 30% off."))
    assert [button.get("data-dice") for button in page.iter("button")] == ["2-in-6", "1-in-20", "30-in-100"]


def test_a_long_page_is_put_in_chunks_that_start_at_headings():
    page = read("".join(f"## Road {number}\n{table('d2', '1 | Ash', '2 | Elm')}" for number in range(50)))
    before = page.root.xpath("//h2/text() | //td/text()")
    chunks = (after := controlled(page)).find_class("rb-chunk")
    assert ([chunk[0].tag for chunk in chunks], after.xpath("//h2/text() | //td/text()")) == (["h2"] * 7, before)
