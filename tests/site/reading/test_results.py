"""What a result leads to, rolled by the real engine."""

import pytest

from pyengine.cup import Cup
from pyengine.errors import InputError
from pyengine.tables import roll_parts
from site_hooks.book import read_book
from site_hooks.reading import read_span
from tests.site.folders import write
from tests.site.reading.pages import book, faults, read, roll, table

CARGO = "## Cargo\n\n" + table("d2|Cargo; 1|Eels; 2|Salt")


def chain(result):
    """The names of the rows, and the totals of the dice, that a roll led to."""
    return [name for then in result["then"] for name in (then.get("name", then["total"]), *chain(then))]


def first_row(text, rest=""):
    return "## Ships\n\n" + table(f"d2|Ship; 1|{text}; 2|Barge") + CARGO + rest


@pytest.mark.parametrize(
    ("rows", "faces", "modifier", "name", "clamped"),
    [
        ("d100|A; 01-90|Reeds; 91-00|Heron", [100], 0, "Heron", False),
        ("d100|A; 01-99|Reeds; 00|Heron", [100], 0, "Heron", False),
        ("2dF|A; -2--1|Ebb; 0|Slack; 1-2|Flood", [-1, -1], 0, "Ebb", False),
        ("2dF|A; -2--1|Ebb; 0|Slack; 1-2|Flood", [1, 1], 0, "Flood", False),
        ("d6|A; 1-5|Bruise; 6|Break", [5], 3, "Break", True),
        ("d6|A; 1-6|Quiet; 7+|Patrol", [5], 2, "Patrol", False),
        ("d8|A; 1-6|Low; 7|Seven; 8|Eight", [7], 0, "Seven", False),
    ],
)
def test_keys_and_edges(rows, faces, modifier, name, clamped):
    reading = read("Pools are 5d8>=6.\n\n" + table(rows))
    result = roll(reading, faces, modifier)
    assert (result["name"], result.get("clamped", False), reading.faults) == (name, clamped, [])


def test_an_open_end_takes_any_total_past_it():
    result = roll(read(table("d6|A; 1-5|Bruise; 6+|Break")), [5], 3)
    assert (result["total"], result["name"]) == (8, "Break")


@pytest.mark.parametrize(
    ("text", "faces", "expected"),
    [
        ("2d4 gulls", [1, 2, 3], [5]),
        ("A cog with [cargo](#cargo)", [1, 2], ["Salt"]),
        ("Roll twice on [Cargo](#cargo)", [1, 2, 1], ["Salt", "Eels"]),
        ("Roll 1d2 on the [Cargo](#cargo) table", [1, 2], ["Salt"]),
        ("Roll for **Cargo**", [1, 1], ["Eels"]),
        ("The [Cargo] Queen", [1, 1], ["Eels"]),
        ("Roll again", [1, 2], ["Barge"]),
        ("Two ships (roll twice)", [1, 2, 2], ["Barge", "Barge"]),
        ("Roll twice, ignoring this result", [1, 1, 2, 2], ["Barge", "Barge"]),
        ("Roll again + a flag", [1, 2], ["Barge"]),
        ("Tira dos veces.", [1, 2, 2], ["Barge", "Barge"]),
        ("If it rains, roll again.", [1], []),
        ("Roll twice and take the higher", [1], []),
        ("Reroll one save", [1], []),
        ("See [the rules](#rules), or [a shop](https://example.com/#cargo)", [1], []),
    ],
)
def test_chains(text, faces, expected):
    reading = read(first_row(text, "## Rules"))
    assert (chain(roll(reading, faces)), reading.faults) == (expected, [])


@pytest.mark.parametrize("href", ["../b/#cargo", "b.md#cargo", "/b#cargo"])
def test_a_link_leads_to_another_page(href):
    reading = read(table(f"d2|Ship; 1|[Cog]({href}); 2|Barge"), b=CARGO.replace("Eels", "Tar"))
    assert chain(roll(reading, [1, 1])) == ["Tar"]


def vault(tmp_path, **notes):
    return read_book(write(tmp_path, {f"{name}.md": text for name, text in notes.items()}))[0]


def outcomes(reading, span, faces):
    part = read_span(reading, span)
    return [roll_parts(book(reading), [part], Cup(each, chance=None))[0] for each in faces]


@pytest.fixture(scope="module")
def inn(tmp_path_factory):
    blocks = {
        "wear": table("Hat|Coat|Boot; cap|cloak|clog; hood| |sandal"),
        "food": table("A|B; fig|nut; pea|oat"),
        "ale": table("Ale; Stout"),
        "tint": table("Tint; Grey"),
        "bird": table("Bird; Goose"),
        "drink": table("Drink; `dice: [[Inn^ale]]\\|nodice`"),
        "sign": table("Sign; `dice: [[Inn^tint]]` `dice: [[Inn#^Bird]]`"),
        "catch": table("dice: 1d2|Catch; 1|`dice: [](Pond.md#^fish)`; 2|`dice: [](Pond.md#^fish)`"),
        "game": table("dice: 1d2|Game; 1|Seek; 2|Hide"),
        "night": "- Owl\n- Bat\n- Moth\n\n",
    }
    text = "".join(f"{block}^{name}\n\n" for name, block in blocks.items()) + "Owl\nBat\nMoth\n^lines\n"
    return vault(tmp_path_factory.mktemp("vault"), Inn=text, Pond=table("Fish; Carp") + "^fish\n")


@pytest.mark.parametrize(
    ("span", "faces", "expected"),
    [
        ("[[Inn^wear]]|Coat", [[1]], ["cloak"]),
        ("[[Inn^food]]|xy", [[1], [2], [3], [4]], ["fig", "nut", "pea", "oat"]),
        ("[[Inn^night]]", [[1], [3]], ["Owl", "Moth"]),
        ("[[Inn^drink]]", [[1, 1]], ["Stout"]),
        ("[[Inn^sign]]", [[1, 1, 1]], ["Grey Goose"]),
        ("[[Inn^catch]]", [[1, 1], [2, 1]], ["Carp", "Carp"]),
        ("2[[Inn^game]]", [[2, 1]], ["Hide, Seek"]),
        ("1d2d[[inn^game]]", [[1, 2]], ["Hide"]),
        ("[[Inn^game]]|lookup=1d1+1", [[1]], ["Hide"]),
    ],
)
def test_dice_roller_spans(inn, span, faces, expected):
    assert (outcomes(inn, f"dice: {span}", faces), inn.faults) == (expected, [])


@pytest.mark.parametrize(
    ("span", "cause"),
    [
        ("[[Inn^lines]]", "no table or list with the id"),
        ("[[Mill^ale]]", 'no note called "Mill"'),
        ("[[Inn^wear]]|Glove", 'no column called "Glove"'),
        ("[[Inn]]", "random line or block"),
        ("#tavern", "Dataview"),
    ],
)
def test_spans_that_cannot_be_rolled(inn, span, cause):
    with pytest.raises(InputError, match=cause):
        read_span(inn, f"dice: {span}")


def test_a_renamed_block_is_reported_where_it_is_used(tmp_path):
    reading = vault(
        tmp_path, Folk=table("Trade; Dyer") + "^jobs\n", Town="---\na: b\n---\nMeet\na `dice: [[Folk^trades]]`"
    )
    [fault] = reading.faults
    assert str(fault).startswith("Town.md:5: dead reference: Folk.md has no table or list with the id ^trades")


@pytest.mark.parametrize("link", ["[[Gone#Cargo]]", "[cargo](Gone.md#cargo)", "[[#Gone]]"])
def test_a_dead_link_in_a_folder_is_a_fault(tmp_path, link):
    reading = vault(tmp_path, Ships=table(f"d2|Ship; 1|{link}; 2|Barge"))
    assert [(fault.line, fault.cause[:14]) for fault in reading.faults if not fault.note] == [(3, "dead reference")]


STEPS = "## Voyage\n\n<!-- play: steps -->\n1. Sail 1d6 days.\n2. Take [cargo](#cargo), or [turn back](#step-{}).\n\n"


def test_steps_name_dice_tables_and_branches():
    reading = read(STEPS.format(1) + CARGO)
    [walkthrough] = reading.walkthroughs
    assert (walkthrough["name"], walkthrough["line"], reading.faults) == ("a#voyage", 3, [])
    assert walkthrough["steps"] == [
        {"parts": ["Sail ", {"dice": "1d6", "text": "1d6"}, " days."], "branches": []},
        {
            "parts": ["Take ", {"roller": "a#cargo", "text": "cargo"}, ", or turn back."],
            "branches": [{"text": "turn back", "step": 0}],
        },
    ]


def test_a_link_to_a_missing_step_is_a_fault():
    assert faults(STEPS.format(3) + CARGO) == [
        'a.md:5: dead reference: "turn back" leads to step 3 of 2; link to a step in this list'
    ]
