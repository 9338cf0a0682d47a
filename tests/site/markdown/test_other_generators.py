"""What was written for Jekyll, Hugo or GitHub, in a plain folder."""

import pytest

from site_hooks.book import read_book
from site_hooks.rendering.notes import render_folder
from tests.site.folders import KINDS, rendered, texts, write, write_book

OTHERS = {
    "rules/old inn.md": "---\npermalink: /tavern/\n---\n## Loot {#spoils}\n\n## Ale\n{: #beer }",
    "art/map.png": "",
}


@pytest.fixture
def render(tmp_path):
    def render(text, **others):
        folder = render_folder(write(tmp_path, {"a.md": text, **OTHERS, **others}))
        return folder.notes[0].root, [(fault.line, fault.cause) for fault in folder.faults]

    return render


@pytest.mark.parametrize(
    "link",
    [
        "[inn]({% link rules/old inn.md %}#spoils)",
        "[inn]({{ site.baseurl }}{% link rules/old inn.md %}#spoils)",
        "[inn]({{site.baseurl}}/{% link rules/old inn.md %}#spoils)",
        "[inn]({{ site.url }}{{ site.baseurl }}/rules/old%20inn.html#spoils)",
        "[inn]({{ '/tavern/#spoils' | relative_url }})",
        '<a href="{{ "/rules/old inn/" | absolute_url }}#spoils">inn</a>',
        '[inn]({{< relref "old inn.md#spoils" >}})',
        "[inn](/my-repository/rules/old%20inn#spoils)",
        "[inn](#/rules/old%20inn?id=spoils)",
        "[inn](rules/old%20inn.md?id=spoils)",
        "[inn][1]\n\n[1]: {% link rules/old inn.md %}#spoils",
    ],
)
def test_links_are_resolved(render, link):
    root, faults = render(link)
    assert (root.xpath(".//a/@href"), faults) == (["../rules/old%20inn/#spoils"], [])


def test_a_link_finds_a_page_of_a_jekyll_collection(render):
    root, faults = render("[Sun](/gods/sun)", **{"content/_gods/sun.md": "# Sun", "sun.md": "# Weather"})
    assert (root.xpath(".//a/@href"), faults) == (["../content/_gods/sun/"], [])


@pytest.mark.parametrize(
    "head", ["| d2 | Sky |\n|---|", "| d2 | Sky |\n|:-|-|-|", "| d2 |\n|---|---|", "| d2 | Sky |\n| --- |   | --- |"]
)
def test_a_table_whose_header_and_rule_differ_is_a_table_as_in_jekyll(render, head):
    root, _ = render(f"Text\n\n{head}\n| 1 | Rain |\n| - | - |")
    assert (texts(root, ".//td"), root.xpath(".//tr/@data-rb-line")) == (["1", "Rain", "-", "-"], ["3", "5", "6"])


def test_markdown_further_down_a_box_is_read_as_on_github(render):
    root, _ = render('<div class="note">\n<p class="title">Looks</p>\n\nThey are **fair**.\n</div>')
    assert texts(root, ".//strong") == ["fair"]


def test_a_list_in_a_box_nests_as_it_does_outside(render):
    root, _ = render('<details markdown="1">\n<summary>A</summary>\n1. Bats\n  1. Few\n  1. Many\n1. Rats\n</details>')
    assert texts(root, "details/ol/li/ol/li") == ["Few", "Many"]


def test_liquid_is_known_by_its_tags_with_no_jekyll_settings(render):
    assert render("{% for x in y %}A {{x.label}}{% endfor %}")[0].text_content().strip() == "A"


def test_other_liquid_is_named_and_never_shown(render):
    text = "{% include box.html\n  kind='a' %}\n{% for x in y %}A {{ page.y | upcase }}{% endfor %} {{ site.title }}"
    root, faults = render(text + "\n\n{% raw %}{{ b }}{% endraw %} `{{ c }}`", **{"_config.yml": "title: Moor"})
    assert root.text_content().split() == ["A", "Moor", "{{", "b", "}}", "{{", "c", "}}"]
    assert [(line, cause.split()[1]) for line, cause in faults] == [(1, "include"), (3, "for"), (3, "page.y")]


def test_what_liquid_may_not_show_is_left_out_and_named(render):
    text = "A {% if site.gm %}B{% if c %}C{% endif %}\n\nD{% endif %}\n\n{% capture e %}E{% endcapture %}F `{% if %}`"
    root, faults = render(text + "\n\n{% raw %}{% if g %}{% endraw %}\n\n{% unless h %}\n\nH")
    assert " ".join(root.text_content().split()) == "A F {% if %} {% if g %}"
    assert [(line, cause.split()[1]) for line, cause in faults] == [(1, "if"), (5, "capture"), (9, "unless")]


@pytest.mark.parametrize("tag", ["{{#include b.md}}", "{% include_relative b.md %}"])
def test_an_included_note_is_embedded(render, tag):
    assert texts(render(tag, **{"b.md": "Owl"})[0], ".//*[@class='rb-embed']") == ["Owl"]


def test_other_braces_are_text(render):
    text = "## Goblin {CR 1}\n\n{{monster,frame}} {{1d6}} **a**{b}\n\n```\n{% c %}\n```"
    root, faults = render(text)
    assert (texts(root, "*"), faults) == (["Goblin {CR 1}", "{{monster,frame}} {{1d6}} a{b}", "{% c %}"], [])


def test_a_page_that_has_lost_its_scripts_is_named(render):
    _, ((line, cause),) = render("`<b>`\n\n<script src='roll.js'></script>")
    assert (line, "lost its scripts" in cause) == (3, True)


def test_a_heading_takes_the_id_that_it_is_given(render):
    root, _ = render("## Loot {#spoils}\n\n## Ale {: .big #beer }\n\n## Pie {#meal .big}")
    assert [(heading.text, heading.get("id")) for heading in root] == [
        ("Loot", "spoils"),
        ("Ale", "beer"),
        ("Pie", "meal"),
    ]


def test_task_lists(render):
    root, _ = render("- [ ] Rope\n- [x] *Oil*\n\n1. [X] Map\n\n2. [y](a.md)")
    assert texts(root, ".//li") == ["☐ Rope", "☑ Oil", "☑ Map", "y"]


def test_inline_footnotes_take_their_place_among_the_others(render):
    root, _ = render("Owl^[At *night*, see [[a]]] bat[^b] `^[c]` elk^[Rare]\n\n[^b]: Blind")
    assert texts(root, "p/sup") == ["1", "2", "3"]
    assert [text.split("\xa0")[0] for text in texts(root, ".//li")] == ["At night, see a", "Blind", "Rare"]


def test_bare_urls_become_links(render):
    text = "See https://a.example/x_y_(z). (*www.b.example*) [https://c.example](a.md) `https://d.example`"
    root, _ = render(text + '\n\n| a |\n|-|\n| http://e.example?a=1&b=2 |\n\nF <a href="a.md">https://f.example</a>')
    assert [(link.text, link.get("href")) for link in root.iter("a")] == [
        ("https://a.example/x_y_(z)", "https://a.example/x_y_(z)"),
        ("www.b.example", "https://www.b.example"),
        ("https://c.example", "./"),
        ("http://e.example?a=1&b=2", "http://e.example?a=1&b=2"),
        ("https://f.example", "./"),
    ]


def test_a_heading_of_any_length_has_its_line(render):
    assert render("x\n\n## Loot " + "word " * 60)[0].xpath("string(.//h2/@data-rb-line)") == "3"


def test_a_liquid_tag_is_never_printed_whatever_it_holds(tmp_path):
    folder = render_folder(write(tmp_path, {"a.md": "A {% include b.html c='{d}' %}\n\n{% include e.html\n\nf=1 %} G"}))
    assert folder.notes[0].root.text_content().split() == ["A", "G"]
    assert [fault.line for fault in folder.faults] == [1, 3]


def test_every_anchor_that_an_author_names_is_kept(tmp_path):
    root = rendered(tmp_path, {"a.md": "## A{#a-id}\n\n## B {#2-b}\n\n## Room {#2}\n\n<a name='c'></a>"})["a.md"]
    assert root.xpath(".//@id | .//@name") == ["a-id", "2-b", "room-2", "c"]


@pytest.mark.parametrize("kind", KINDS)
def test_pasted_rows_keep_their_columns_except_in_preformatted_text(tmp_path, kind):
    rows = "d2\tBeast\tLair\n1\tWolf\tDen\n2\tOwl\tOak"
    reading, _ = read_book(write_book(tmp_path, kind, {"a.md": f"<pre>\n{rows}\n</pre>\n\n{rows}"}))
    assert texts(reading.pages["a.md"].root, ".//td") == ["1", "Wolf", "Den", "2", "Owl", "Oak"]
    assert "|" not in reading.pages["a.md"].root.text_content()
