"""What a result leads to, rolled by the real engine."""

import pytest

from pyengine.cup import Cup
from pyengine.errors import InputError
from pyengine.tables import RollContext
from site_hooks.book import read_book
from site_hooks.reading import read_span
from tests.site.folders import write
from tests.site.reading.pages import book, read, roll, table

CARGO = "## Cargo\n\n" + table("d2|Cargo; 1|Eels; 2|Salt")


def chain(result):
    """The names of the rows, and the totals of the dice, that a roll led to."""
    return [name for then in result["then"] for name in (then.get("name", then["total"]), *chain(then))]


def first_row(text, rest=""):
    return "## Ships\n\n" + table(f"d2|Ship; 1|{text}; 2|Barge") + CARGO + rest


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


@pytest.mark.parametrize(
    ("text", "faces", "expected"),
    [
        ("Roll 1d6. 1-2: ear, 3-6: nose", [4], "Roll 1d6 → 4: nose"),
        ("Scar: Roll 1d6 \\| 1: ear, 2-6: nose. Rest 1d4 days.", [1, 3], "Scar: Roll 1d6 → 1: ear. Rest 1d4 → 3 days."),
        ("A flag (d4: 1, 3 = red / 2, 4 = 1d6 stars) aloft", [4, 5], "A flag (1d4 → 4: 1d6 → 5 stars) aloft"),
        ("Holds d4 (1-3: tar, 4: [cargo](#cargo)) today", [2], "Holds 1d4 → 2: tar today"),
        ("Roll d4: (1-3) tar (4) wool", [4], "Roll 1d4 → 4: wool"),
        ("Roll 1d6. 1-2: ear, 4-6: nose", [3], "Roll 1d6 → 3. 1-2: ear, 4-6: nose"),
    ],
)
def test_a_table_within_a_cell(text, faces, expected):
    assert roll(read(first_row(text)), [1, *faces])["text"] == expected


@pytest.mark.parametrize(
    ("text", "faces", "expected"),
    [
        ("Sword (d8)", [], None),
        ("Greatsword (2d6, bulky)", [], None),
        ("Lamp (d6)", [], None),
        ("Rat, 2 HP, bite d4 damage", [], None),
        ("Troll (HD 3d8), claws (d6)", [], None),
        ("Wölfe (RK 6, Schaden 1W6)", [], None),
        ("A poisonous cloud (d6 STR loss)", [], None),
        ("It burns for 1d4 damage per round", [], None),
        ("A 2-in-6 chance of rain", [], None),
        ("Acid flask. Does d6 damage", [], None),
        ("A thorny vine that deals 1d4 piercing damage", [], None),
        ("Säure. Verursacht 1W6 Schaden", [], None),
        ("Bei 1 auf W6 bricht das Seil", [], None),
        ("The rope snaps on a 1-2 on a d6", [], None),
        ("Rain (1 on d6)", [], None),
        ("The fall deals 1d6 damage", [4], "The fall deals 1d6 → 4 damage"),
        ("Take -1 on 1d4 checks", [3], "Take -1 on 1d4 → 3 checks"),
        ("Rat, 2 HP, with 1d4 coins", [3], "Rat, 2 HP, with 1d4 → 3 coins"),
        ("Wolves (d6)", [4], "Wolves (d6 → 4)"),
        ("Orc (2d4)", [1, 2], "Orc (2d4 → 3)"),
        ("A blade swings, and you take 1d6 damage", [4], "A blade swings, and you take 1d6 → 4 damage"),
        ("Lose EDL + 1d6 days", [5], "Lose EDL + (1d6 → 5) days"),
        ("1d6 × your level in gold", [5], "(1d6 → 5) × your level in gold"),
        ("Lose 2 + 1d6 days", [5], "Lose 2 + 1d6 → 7 days"),
        ("1,200d10 gp", [2] * 1200, "1,200d10 → 2400 gp"),
        ("ゴブリン1d4体", [3], "ゴブリン1d4 → 3体"),
        ("ゴブリン１ｄ４体", [3], "ゴブリン１ｄ４ → 3体"),
    ],
)
def test_dice_roll_unless_they_describe_a_thing(text, faces, expected):
    result = roll(read(first_row(text)), [1, *faces])
    assert result["text"] == (expected or text)
    assert any("dice" in piece for piece in result.get("pieces", ())) == (not expected)


@pytest.mark.parametrize("href", ["../b/#cargo", "b.md#cargo", "/b#cargo"])
def test_a_link_leads_to_another_page(href):
    reading = read(table(f"d2|Ship; 1|[Cog]({href}); 2|Barge"), b=CARGO.replace("Eels", "Tar"))
    assert chain(roll(reading, [1, 1])) == ["Tar"]


def vault(tmp_path, **notes):
    return read_book(write(tmp_path, {f"{name}.md": text for name, text in notes.items()}))[0]


def outcomes(reading, span, faces):
    part = read_span(reading, span)
    return [RollContext(book(reading), Cup(each, chance=None)).parts([part])[0] for each in faces]


@pytest.fixture(scope="module")
def inn(tmp_path_factory):
    blocks = {
        "wear": table("Hat|Coat|Boot; cap|cloak|clog; hood| |sandal"),
        "game": table("dice: 1d2|Game; 1|Seek; 2|Hide"),
        "night": "- Owl\n- Bat\n- Moth\n\n",
    }
    text = "".join(f"{block}^{name}\n\n" for name, block in blocks.items())
    return vault(tmp_path_factory.mktemp("vault"), Inn=text)


@pytest.mark.parametrize(
    ("span", "faces", "expected"),
    [
        ("[[Inn#^Night]]", [[1], [3]], ["Owl", "Moth"]),
        ("1d2d[[inn^game]]", [[1, 2]], ["Hide"]),
        ("[[Inn^game]]|lookup=1d1+1", [[1]], ["Hide"]),
    ],
)
def test_dice_roller_spans(inn, span, faces, expected):
    assert (outcomes(inn, f"dice: {span}", faces), inn.faults) == (expected, [])


@pytest.mark.parametrize(
    ("span", "cause"),
    [
        ("[[Mill^ale]]", 'no note called "Mill"'),
        ("[[Inn^wear]]|Glove", 'no column called "Glove"'),
        ("[[Inn]]", "rolled in another way"),
        ("[[Inn]]|heading-2", "kind of block"),
        ("#tavern", "Dataview"),
    ],
)
def test_spans_that_cannot_be_rolled(inn, span, cause):
    with pytest.raises(InputError, match=cause):
        read_span(inn, f"dice: {span}")


def test_a_tag_gives_a_link_to_a_published_note(tmp_path):
    notes = {
        "Guild": "# The Guild\n\nThey are one of the #factions/city.",
        "Hidden": "---\npublish: false\n---\nOne of the #factions.",
        "Code": "`#factions`",
        "Watch": "Also among the #Factions",
    }
    reading = vault(tmp_path, Inn=table("d2|Who; 1|A spy for `dice: #factions\\|link`; 2|Nobody"), **notes)
    assert (roll(reading, [1, 2])["text"], reading.faults) == ("A spy for Watch", [])
    assert roll(reading, [1, 1])["pieces"][1] == {"text": "The Guild", "url": "Guild/"}
    with pytest.raises(InputError, match="no published note has the tag #cults"):
        read_span(reading, "dice: #cults|link")


def test_a_note_of_entries_is_rolled_whole(tmp_path):
    reading = vault(tmp_path, Gossip="# Gossip\n\nThe well is dry.\n\n1d4 cows are lost.\n", Inn="`dice: [[Gossip]]`")
    assert outcomes(reading, "dice: [[Gossip]]", [[1], [2, 3]]) == ["The well is dry.", "1d4 → 3 cows are lost."]
    assert (len(reading.tables), reading.faults) == (1, [])


@pytest.mark.parametrize("link", ["[[Gone#Cargo]]", "[cargo](Gone.md#cargo)", "[[#Gone]]"])
def test_a_dead_link_in_a_folder_is_a_fault(tmp_path, link):
    reading = vault(tmp_path, Ships=table(f"d2|Ship; 1|{link}; 2|Barge"))
    assert [(fault.line, fault.cause[:14]) for fault in reading.faults if not fault.note] == [(3, "dead reference")]
