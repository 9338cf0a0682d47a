import pytest

from site_hooks.reading.stamps import DEAD
from site_hooks.rendering.notes import render_folder
from site_hooks.sources.front_matter import is_private
from tests.site.folders import rendered, texts, write


@pytest.mark.parametrize(
    "head",
    [
        "---\npublish: false\n---",
        "---\ntitle: x\nDraft: 'True' # for now\n---",
        "\n---\ntitle: broken: [yaml\n\npublish: no\n---",
        "---\n{title: x, draft: true}\n---",
        "---\npublish:\n  - false\n...",
        "+++\ndraft = true\n+++",
        "---\npublished: false",
        "---\ngm-only: true\n---",
        "---\nsecret: yes\n---",
        "---\ntitle: x\n\npublish: false",
        "---\npublish: “false”\n---",
        "---\npublish: # not yet\n  !!bool false\n---",
        "----\n\npublish: false\n\n----",
        "---\ntitle: x\n---\npublish:: false",
    ],
)
def test_every_way_to_say_private(head):
    assert is_private(f"{head}\n\nText")


@pytest.mark.parametrize(
    "text",
    [
        "---\npublish: true\ndraft: false\n---",
        "# Help\n\ndraft: true",
        "Draft: 10 horses",
        "---\nsecret: on the run\n---",
    ],
)
def test_what_is_not_private(text):
    assert not is_private(text)


def test_a_comment_neither_splits_a_table_nor_hides_code(tmp_path):
    text = "| a |\n|-|\n| Owl %%x%% |\n%%\n| Cat |\n%%\n| Bat |\n\n`%%` a\n\n```\n<!-- b -->\n```\n\nEnd %% c\n\nd"
    root = rendered(tmp_path, {"a.md": text})["a.md"]
    assert texts(root, ".//td | .//code | p[last()]") == ["Owl", "Bat", "%%", "<!-- b -->", "End"]


@pytest.mark.parametrize(
    "markup",
    [
        "<script>go()</script><style>p{background:url(//example.com/x)}</style>",
        '<p onclick="go()" style="background:url(//example.com/x)" id="__config" data-roll="go()">x</p>',
        "[x](javascript:go()) ![x](javascript:go())",
        '<iframe src="//example.com/x"></iframe><video poster="//example.com/x"></video>',
        '<img srcset="//example.com/x" src="\\\\example.com/x"><svg onload="go()"></svg>',
        '<pre class="x mermaid">example</pre><a href=" da\tta:text/html,go()">x</a>',
        "[[<img src=x onerror=go()>]]",
    ],
)
def test_nothing_runs_or_loads(tmp_path, markup):
    root = rendered(tmp_path, {"a.md": markup})["a.md"]
    assert not root.xpath(".//script | .//style | .//iframe | .//svg")
    assert not [
        value
        for value in root.xpath(f".//@*[name() != '{DEAD}']")
        if any(bad in value for bad in ("go()", "example", "__", "mermaid"))
    ]


def test_a_remote_picture_becomes_a_link(tmp_path):
    root = rendered(tmp_path, {"a.md": "![Map](https://example.com/m.png)"})["a.md"]
    assert [(link.tag, link.text, link.get("href")) for link in root[0]] == [("a", "Map", "https://example.com/m.png")]


def test_of_two_maps_with_one_name_only_the_nearer_is_published(tmp_path):
    files = {"a.md": "![[map.png]]", "players/notes/b.md": "![[map.png]]", "gm/map.png": "", "players/map.png": ""}
    assert list(render_folder(write(tmp_path, files)).attachments) == ["players/map.png"]
