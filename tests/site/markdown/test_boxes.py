"""Tables inside the boxes of other tools, in a plain folder."""

from textwrap import indent

import pytest

from site_hooks.book import read_book
from tests.site.folders import rendered, texts, write

ROWS = "| 1-3 | Owl |\n| 4-6 | Bat |"
TABLE = f"| d6 | Bird |\n|---|---|\n{ROWS}"
INSET = indent(TABLE, "    ")


@pytest.mark.parametrize(
    "text",
    [
        f'=== "Wood"\n\n{INSET}\n\n=== "Moor"\n\n    Nothing.',
        f'===+ "Wood"\n{INSET}',
        f'!!! note\n\n    === "Wood"\n\n{indent(INSET, "    ")}',
        f'??? note "Wood"\n\n{INSET}',
        f"???+ tip\n{INSET}",
        f"<div>\n{TABLE}\n</div>",
        f"<div>{TABLE}\n</div>",
        f"<div>\n{TABLE}</div>",
        f"<div markdown>\n{TABLE}\n</div>",
        f'<div class="markdown-body">\n{TABLE}\n</div>',
        f"<CENTER>\n{TABLE}\n</CENTER>",
        f'<div class="a"\n  id="b">\nAt dusk:\n{TABLE}\n</div>',
        f"<div><center>\n\n{TABLE}\n\n</center></div>",
        f'<div class="row">\n  <div class="half">\n\n{INSET}\n\n  </div>\n  <div>Map</div>\n</div>',
        f"<div>\n    <div>\n{indent(INSET, '    ')}\n    </div>\n</div>",
        f"<div>\n<h3>Dusk</h3>\n\n{TABLE}\n\n</div>",
        f"<details><summary>Dusk</summary>\n{TABLE}\n</details>",
        f"<details>\n  <summary>\n    <b>Dusk</b>\n  </summary>\n{INSET}\n</details>",
        f"<details>\n<summary>Dusk</summary>\n<br>\n\n{TABLE}\n</details>",
        f"<figure>\n{TABLE}\n<figcaption>Dusk</figcaption>\n</figure>",
        f"<div>\n{TABLE}",
        f"> <div>\n{indent(TABLE, '> ')}\n> </div>",
        f"- Dusk\n\n    <center>\n{INSET}\n    </center>",
        f'{{{{% tab "Wood" %}}}}\n{TABLE}\n{{{{% /tab %}}}}',
    ],
)
def test_a_boxed_table_rolls_and_keeps_its_lines(tmp_path, text):
    reading = read_book(write(tmp_path, {"a.md": text}))[0]
    (table,) = reading.tables
    line = text[: text.index("Bat")].count("\n") + 1
    assert (table["rollers"][0]["dice"], table["cells"]) == ("1d6", [["1-3", "Owl"], ["4-6", "Bat"]])
    assert (table["rollers"][0]["rows"][-1]["line"], reading.faults) == (line, [])


def test_tabs_are_titled_boxes_with_nothing_to_run(tmp_path):
    text = f'# Birds\n\n=== "Wood"\n\n{INSET}\n\n=== "Moor<input onfocus=x()>"\n\n{INSET}\n\n```\n=== "Code"\n```'
    root = rendered(tmp_path, {"a.md": text})["a.md"]
    assert (texts(root, "div/p"), texts(root, ".//input | .//code")) == (["Wood", "Moor"], ['=== "Code"'])
    assert [table["title"] for table in read_book(tmp_path)[0].tables] == ["Birds", "Moor"]


def test_html_with_no_markdown_in_it_is_left_alone(tmp_path):
    root = rendered(tmp_path, {"a.md": "<div>\n    <div>*a* | b</div>\n</div>"})["a.md"]
    assert texts(root, "div/div") == ["*a* | b"]


def test_rows_in_a_shortcode_need_no_header(tmp_path):
    text = f'Roll d6.\n{{{{< chart id="x" >}}}}\n{ROWS}\n{{{{< /chart >}}}}\n\n{{{{< map >}}}}'
    reading = read_book(write(tmp_path, {"a.md": text}))[0]
    assert [row["text"] for row in reading.tables[0]["rollers"][0]["rows"]] == ["Owl", "Bat"]
    assert texts(reading.pages["a.md"].root, "p") == ["Roll d6."]
    assert ["{{< map >}}" in fault.cause for fault in reading.faults] == [True]
