"""Obsidian's Markdown, and the habits of other dialects, beside the HTML that they should give."""

import pytest

from site_hooks.rendering.markdown.embeds import MAX_EMBEDS, NESTED_PER_BOOK, NESTED_PER_EMBED
from site_hooks.rendering.notes import render_folder
from tests.site.folders import rendered, texts, write

BIRDS = "| Bird |\n| - |\n| Owl |\n| Bat |"


@pytest.fixture
def note(tmp_path):
    return lambda text, **others: rendered(tmp_path, {"note.md": text, **others})["note.md"]


@pytest.mark.parametrize("gap", ["\n", "\n\n", " "])
def test_a_block_id_names_the_table_above(note, gap):
    root = note(f"{BIRDS}{gap}^Night\nAfter")
    assert texts(root, "table[@id='^night']//td") == ["Owl", "Bat"]
    assert texts(root, "p") == ["After"]


def test_block_ids_on_lists_and_paragraphs(note):
    root = note("- Owl\n- Bat\n^night\n\nDusk falls. ^dusk")
    assert texts(root, "ul[@id='^night']/li") == ["Owl", "Bat"]
    assert texts(root, "p[@id='^dusk']") == ["Dusk falls."]


@pytest.mark.parametrize(
    ("link", "href", "label"),
    [
        ("[[Old Inn]]", "../Places/Old%20Inn/", "Old Inn"),
        ("[[places/old inn#Ale & Pie|supper]]", "../Places/Old%20Inn/#ale-pie", "supper"),
        ("[[Old Inn#^Menu]]", "../Places/Old%20Inn/#%5Emenu", "Old Inn › ^Menu"),
        ("[[#Here]]", "#here", "Here"),
        ("[inn](Old%20Inn.md#Ale%20&%20Pie)", "../Places/Old%20Inn/#ale-pie", "inn"),
        ("[inn](/Places/Old%20Inn)", "../Places/Old%20Inn/", "inn"),
        ("[[1]](https://example.com/)", "https://example.com/", "[1]"),
        ("| a | b |\n|-|-|\n| x | [[Old Inn|inn]] |", "../Places/Old%20Inn/", "inn"),
        ("| a | b |\n|-|-|\n| x | [[Old Inn\\|inn]] |", "../Places/Old%20Inn/", "inn"),
    ],
)
def test_links_find_their_note_in_any_folder(note, link, href, label):
    (found,) = note(f"# Here\n\n{link}", **{"Places/Old Inn.md": "## Ale & Pie\n\nStout ^menu"}).iter("a")
    assert (found.get("href"), found.text) == (href, label)


def test_a_dead_link_keeps_its_words_and_is_noted(tmp_path):
    folder = render_folder(write(tmp_path, {"a.md": "---\nx: y\n---\n\nSee [[Gone|the well]]."}))
    assert (folder.notes[0].root.text_content(), folder.notes[0].root.xpath(".//a")) == ("See the well.", [])
    assert [(fault.line, fault.note) for fault in folder.faults] == [(5, True)]


def test_dice_spans_are_left_for_the_reader(note):
    root = note("| a |\n|-|\n| `dice: [[Inn^ale]]\\|nodice` |\n\n`dice: [[Inn|x]]`")
    assert texts(root, ".//code") == ["dice: [[Inn^ale]]|nodice", "dice: [[Inn|x]]"]


def test_callouts_hold_tables_and_stay_apart(note):
    quoted = "".join(f"> {line}\n" for line in BIRDS.split("\n"))
    root = note(f"Text\n> [!hint] At night\n{quoted}\n> [!faq]- Why?\n> Because.\n> > [!note]\n> > Inner")
    assert texts(root, "div[@class='admonition tip']/p") == ["At night"]
    assert root.xpath("div/table//tr/@data-rb-line") == ["3", "5", "6"]
    assert texts(root, "details[not(@open)]/summary | details/p | details/div/p") == [
        "Why?",
        "Because.",
        "Note",
        "Inner",
    ]


def test_embeds_take_a_note_a_section_or_a_block(note):
    moor = f"# Moor\n\n## Birds\n\nSee [[Inn]] `dice: [[#^b]]`\n\n{BIRDS}\n^b\n\n## Bogs\n\nWet"
    root = note("![[Moor#Birds]]\n\n![[Moor#^b]]\n\n![[Inn]]", **{"x/Moor.md": moor, "x/Inn.md": "Ale"})
    section, block, whole = root.find_class("rb-embed")
    assert texts(section, "h2 | p/code") == ["Birds", "dice: [[x/Moor#^b]]"]
    assert section.xpath(".//a/@href") == ["../x/Inn/"]
    assert (texts(block, ".//td"), set(block.xpath(".//@data-rb-line"))) == (["Owl", "Bat"], {"3"})
    assert whole.text_content() == "Ale"


def test_embeds_that_loop_or_multiply_come_to_an_end(tmp_path):
    notes = {f"{n}.md": f"![[{n + 1}]] ![[{n + 1}]]" for n in range(10)} | {"10.md": "End", "a.md": "![[a]]"}
    folder = render_folder(write(tmp_path, notes))
    assert (
        sum(len(note.root.find_class("rb-embed")) for note in folder.notes)
        == 20 + NESTED_PER_BOOK + NESTED_PER_EMBED * 21
    )
    assert {"limit" in fault.cause for fault in folder.faults} == {True, False}


def test_a_page_holds_only_so_many_embeds(note):
    root = note("![[b]]\n\n" * (MAX_EMBEDS + 1), **{"b.md": "Owl"})
    assert (len(root.find_class("rb-embed")), texts(root, ".//a")) == (MAX_EMBEDS, ["b"])


def test_a_chain_of_embeds_is_shown_to_its_end(note):
    root = note("![[0]]", **{f"{n}.md": f"![[{n + 1}]]" for n in range(15)}, **{"15.md": "End"})
    assert root.text_content() == "End"
    assert root.xpath(".//@data-rb-embed") == [f"{n}.md" for n in range(16)]


def test_pictures_are_found_by_name_and_sized(tmp_path):
    files = {"a.md": "![[map.png|200]] ![Moor|90](map.png) ![[song.mp3]]", "art/map.png": "", "song.mp3": ""}
    root = rendered(tmp_path, files)["a.md"]
    assert [dict(picture.attrib) for picture in root.iter("img")] == [
        {"src": "../art/map.png", "alt": "", "width": "200"},
        {"src": "../art/map.png", "alt": "Moor", "width": "90"},
    ]
    assert root.xpath(".//audio/@src") == ["../song.mp3"]


def test_tables_and_lists_need_no_blank_line_around_them(note):
    root = note(f"At night:\n{BIRDS}\n## Hits\nWhere?\n1. Shin\n2. Elbow\n")
    assert [block.tag for block in root] == ["p", "table", "h2", "p", "ol"]
    assert root.xpath(".//tr/@data-rb-line | .//li/@data-rb-line") == ["2", "4", "5", "8", "9"]


def test_lists_nest_by_two_spaces(note):
    root = note("1) Fish\n   - Carp\n   - Eel\n2) Fowl\n\n   Plucked.\n3) Pie")
    assert len(root.xpath("ol/li")) == 3
    assert texts(root, "ol/li[1]/ul/li") == ["Carp", "Eel"]


def test_highlights_and_strikethrough(note):
    assert texts(note("==**Wet** moor== ~~dry~~ a == b == c"), ".//mark | .//strong | .//del") == [
        "Wet moor",
        "Wet",
        "dry",
    ]


def test_markdown_within_a_div_is_read(note):
    assert texts(note(f'<div class="wide">\n\n{BIRDS}\n{{: .narrow }}\n\n</div>'), ".//td") == ["Owl", "Bat"]


def test_control_characters_and_endless_nesting_stop_no_build(tmp_path):
    deep = "".join(">" * depth + " [!note]\n" for depth in range(1, 500))
    folder = render_folder(write(tmp_path, {"a.md": deep, "b.md": "Owl\x0c&#1;[[gone]]"}))
    assert folder.notes[1].root.text_content().split() == ["Owl", "gone"]
    assert [fault.file for fault in folder.faults if not fault.note] == ["a.md"]


def test_a_vault_keeps_its_line_breaks_and_a_tag_is_no_heading(note):
    (paragraph,) = note("#npc #Moor\nHP 5", **{".obsidian/app.json": "{}"})
    assert (paragraph.tag, paragraph.text, paragraph[0].tag) == ("p", "#npc #Moor", "br")


def test_a_block_id_in_the_last_cell_names_the_table(note):
    (table,) = note("| d2 | Thing |\n|---|---|\n| 1 | a mop |\n| 2 | a pail ^things |")
    assert (table.get("id"), texts(table, ".//td")[-1]) == ("^things", "a pail")
