"""A folder keeps the order, nesting, title and look that it states."""

import pytest
from lxml.html import document_fromstring

from pyengine.errors import BookError
from site_hooks.book import build_book, read_book
from site_hooks.rendering.notes import render_folder
from site_hooks.sources.colours import accents, luminance, parse_colour
from site_hooks.sources.settings import read_settings
from tests.site.folders import texts, write


def page(**fields):
    return "---\n" + "".join(f"{key}: {value}\n" for key, value in fields.items()) + "---\n"


def shape(entries):
    return [{entry.title: shape(entry.children)} if entry.children else entry.title for entry in entries]


def menu_of(folder, files):
    return shape(render_folder(write(folder, files)).outline.children)


JUST_THE_DOCS = {
    "_config.yml": "title: The Moor\nlogo: /art/seal.png",
    "rollbook.yml": "colour: '#ff0'",
    "art/seal.png": "a picture",
    "index.md": page(title="Home", nav_order=9),
    "rules.md": page(title="Rules", nav_order=2),
    "rules/alchemy.md": page(title="Alchemy", parent="Rules", nav_order=10),
    "rules/creation.md": page(title="Character Creation", parent="Rules", nav_order=9),
    "rules/feats.md": page(title="Feats", parent="Rules"),
    "hacks/all.md": page(title="Hacks", nav_order=1),
    "hacks/feats.md": page(title="Feats", parent="Hacks"),
    "misc/dig.md": page(title="Dig", parent="Feats", grand_parent="Rules"),
    "thanks.md": page(title="Thanks", nav_exclude="true"),
}


def test_just_the_docs_gives_the_order_and_the_nesting(tmp_path):
    rules = ["Character Creation", "Alchemy", {"Feats": ["Dig"]}]
    assert menu_of(tmp_path, JUST_THE_DOCS) == ["Home", {"Hacks": ["Feats"]}, {"Rules": rules}, "Thanks"]


def test_the_site_has_its_title_logo_and_colour_and_each_section_once(tmp_path):
    site = build_book(write(tmp_path / "book", JUST_THE_DOCS), tmp_path / "site")
    root = document_fromstring((site / "rules/index.html").read_bytes())
    assert texts(root, "//title") == ["Rules - The Moor"]
    menu = ["Home", "Hacks", "Feats", "Rules", "Character Creation", "Alchemy", "Feats", "Dig"]
    assert texts(root, "//nav[@data-md-level=0]//a[contains(@class, 'md-nav__link')]") == menu
    assert texts(root, "//article//nav//a") == menu[4:7]
    assert root.xpath("//footer/nav/a/@href") == ["../hacks/feats/", "creation/"]
    assert root.xpath("//header//img/@src") == ["../art/seal.png"]
    assert (site / "art/seal.png").exists() and (site / "thanks/index.html").exists()
    (styles,) = root.xpath("//link[contains(@href, '/book.css')]/@href")
    assert "#ffff00" in (site / "rules" / styles).read_text("utf-8")


def test_hugo_gives_weights_and_each_section_its_page(tmp_path):
    files = {
        "hugo.toml": "title = 'The Fen'",
        "content/_index.md": page(title="Welcome"),
        "content/beasts/_index.md": "+++\ntitle = 'Bestiary'\nweight = 20\n+++",
        "content/beasts/adder.md": page(weight=0),
        "content/beasts/wolf.md": page(weight=1),
        "content/play.md": page(weight=3),
    }
    assert menu_of(tmp_path, files) == ["Welcome", "Play", {"Bestiary": ["Wolf", "Adder"]}]
    assert read_settings(tmp_path).title == "The Fen"


def test_a_summary_is_the_menu_and_names_nothing_private(tmp_path):
    summary = """# Summary

[Welcome](README.md)

# Rules

- [Wounds](b/wounds.md)
  - [**Scars**](./a%20b.md)
  - [Unwritten]()
- [SECRET](plot.md)
    - [Clues](clues.md)
<!-- - [SECRET](extra.md) -->

---

[Credits](credits.md)
"""
    files = {
        f"src/{name}.md": "" for name in ("README", "b/wounds", "a b", "clues", "b/wounds/more", "extra", "credits")
    }
    files |= {"book.toml": "[book]\ntitle = 'Fell'", "src/SUMMARY.md": summary, "src/plot.md": page(draft="true")}
    assert menu_of(tmp_path, files) == [
        "Welcome",
        {"Rules": [{"Wounds": ["Scars", "More"]}, "Clues"]},
        "Credits",
        "Extra",
    ]
    assert read_settings(tmp_path).title == "Fell"


def test_rollbook_yml_gives_an_order_and_a_name_that_fits_nothing_is_noted(tmp_path):
    files = dict.fromkeys(["a.md", "index.md", "z.md", "npcs/npcs.md", "npcs/a.md", "npcs/b.md", "x/y.md"], "")
    files["rollbook.yml"] = "order: [x/, npcs, npcs/b.md, Z, gone]"
    assert menu_of(tmp_path, files) == ["Home", {"X": ["Y"]}, {"Npcs": ["B", "A"]}, "Z", "A"]
    assert ['"gone"' in fault.cause for fault in render_folder(tmp_path).faults] == [True]


def test_numbered_files_and_folders_take_their_turns(tmp_path):
    assert menu_of(tmp_path, dict.fromkeys(["1.md", "2/a.md", "10.md"], "")) == ["1", {"2": ["A"]}, "10"]


def test_pages_that_are_each_others_parents_stay_in_the_menu(tmp_path):
    files = {"a.md": page(title="A", parent="B"), "b.md": page(title="B", parent="A"), "c.md": page(parent="Gone")}
    assert menu_of(tmp_path, files) == [{"B": ["A"]}, "C"]


@pytest.mark.parametrize("colour", ["#ff0", "000000", "Teal", "#fff"])
def test_any_colour_can_be_read_by_day_and_by_night(colour):
    _, day, night = (luminance(parse_colour(accent)) + 0.05 for accent in accents(colour))
    light, dark = (luminance(parse_colour(paper)) + 0.05 for paper in ("#f1eadb", "#2d2a33"))
    assert min(light / day, night / dark) >= 4.5


@pytest.mark.parametrize("colour", ["#336699", "red;}"])
def test_what_is_no_colour_is_refused(tmp_path, colour):
    with pytest.raises(BookError, match="in quotes"):
        read_settings(write(tmp_path, {"rollbook.yml": f"colour: {colour}"}))


def test_a_folder_that_declares_trackers_gets_a_page_to_play_on(tmp_path):
    files = {"play.md": "`<!-- play: book -->`\n\n> <!-- play: trackers -->\n> | a |\n> |-|\n> | b |"}
    _, play = render_folder(write(tmp_path, files)).notes
    assert (play.url, play.title, play.root.xpath(".//@data-rb-mark")) == ("play-book/", "Play", ["play: book"])
    assert len(render_folder(write(tmp_path, {"a.md": "<!-- play: book -->"})).notes) == 2


def test_rows_pasted_from_a_spreadsheet_roll_and_keep_their_lines(tmp_path):
    text = "Birds:\nd4\tBird\n1-3\tOwl\n4\tBat\nAfter\n\n"
    text += "Roll d6.\n\n1-2\tAsh\n3-4\tElm\n5-6\tOak\n\n```\na\tb\nc\td\ne\tf\n```"
    tables = read_book(write(tmp_path, {"a.md": text}))[0].tables
    rows = [(row["text"], row["line"]) for table in tables for row in table["rollers"][0]["rows"]]
    assert rows == [("Owl", 3), ("Bat", 4), ("Ash", 9), ("Elm", 10), ("Oak", 11)]
