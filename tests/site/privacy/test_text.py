"""Private text within a page, in both kinds of book."""

import re

import pytest
from lxml.html import tostring

from site_hooks.book import build_book, read_book
from site_hooks.reading.elements import parse
from site_hooks.rendering.generated.comments import shown_comment
from tests.site.folders import KINDS, texts, write_book

LEAKS = [
    "- ```\n  code\n  ```\n\n%% SECRET %%\n\n```\nmore\n```",
    "- ```\n  code\n  ```\n\n  %% SECRET %%\n\n  ```\n  more\n  ```",
    "A `span that\nwraps` %% SECRET %% and `another`",
    "Ka`el runs it. %% SECRET `dice: 1d6` SECRET %%",
    "Ka`el runs it. %% SECRET %% Ka`el wins.",
    "`Tis late. %% SECRET `(x)` SECRET %%",
    "`Tis late. %% SECRET dwarves` SECRET %%",
    "Ka`el and `%%` %% Ka`el SECRET %%",
    "%% a ` SECRET %% b %% SECRET ` %%",
    "%%\n```\n%%\n\n%% SECRET %%\n\n```\ncode\n```",
    "```js %% SECRET %%\ncode\n```",
    "```ad-note\n%% SECRET %%\n```",
    "```ad-secret\nSECRET\n```",
    "```mermaid\ngraph TD\n%% SECRET\n```",
    "Note: a %% SECRET\n\nSECRET %%",
    "<!-- note -->\n---\nvillain: SECRET\n---",
    "%% note %%\n\n---\nvillain: SECRET\n---",
    "---\ntitle: A\n---\n---\nvillain: SECRET\n---",
    "---\n$schema: SECRET\n---",
    "---\nbroken: [\nvillain: SECRET\n---",
    "+++\nvillain = 'SECRET'\n+++",
    "---\nvillain: SECRET",
    "A %% [^a] %%\n\n[^a]: SECRET[^b]\n[^b]: SECRET",
    "<div hidden>\n<div>SECRET</div>\n\n# SECRET\n\n</div>",
    '# A <SPAN style="color: red; DISPLAY : none">SECRET</SPAN>',
    '<p title="a > b" hidden="">SECRET</p>',
    '<img hidden alt="SECRET" src="a.png">',
    '<section id="secret-a1" class="secret"><p>SECRET</p></section>',
    "<div class='box GM-only'>\n\nSECRET\n\n</div>",
    "SECRET\n{: .secret }",
    "SECRET\n{: hidden }",
    'SECRET\n{: style="display:none" }',
    "> [!secret] SECRET\n> SECRET\n>\n> > SECRET\nSECRET",
    "> [!note]\n> a\n>\n> > [!PRIVATE]- SECRET\n> > SECRET",
    "- a\n  > [!gm-only]\n  > SECRET",
    "> [!secret]\n> %% a\n\nb %%\n> SECRET",
    '!!! secret "SECRET"\n\n    SECRET\n\n    SECRET',
    "{% comment %}SECRET{% comment %}a{% endcomment %}\n\nSECRET{%- endcomment -%}",
    "{% if false %}SECRET{% endif %} {::comment}SECRET{:/comment}",
    "{% # SECRET %}",
    "::: secret\nSECRET\n\n::: note\nSECRET\n:::\n\nSECRET\n:::",
    "::: {.gm-only}\nSECRET\n:::",
    "/// private | SECRET\nSECRET\n///",
    '{\n  "title": "A",\n  "cast": {"villain": "SECRET"}\n}',
    "Private: 1 gp a day\nSergeant: 5 gp",
    "[a](b.md 'c %% SECRET %%') ![d <!-- SECRET -->](e.png)",
    "<template>\n\n| d2 | SECRET |\n|-|-|\n| 1-2 | a |\n\n</template>",
    "<div title=it's hidden>SECRET</div>",
    "<div hidden><script>'</div>'</script>SECRET</div>",
    "<div hidden>\n\n```\n</div>\n```\n\nSECRET\n</div>",
    "{: .secret }\nSECRET",
    "# A\n{: .note .gm-only }\n> SECRET\n>\n> SECRET",
    "{: .secret }\n```\nSECRET\n\nSECRET\n```",
    "- SECRET\n- SECRET\n{: .secret }",
    "A[^a]\n{: hidden }\n\n[^a]: SECRET",
    "```{.secret}\nSECRET\n```",
    "A [SECRET [b](c) SECRET]{.secret}",
    "::: {.callout .secret}\nSECRET\n:::",
    "> \\[!secret\\]\n> SECRET",
    ">\N{NO-BREAK SPACE}**[!secret]**\n> SECRET",
    "[//]: # (SECRET (a) b\nSECRET)",
    "{/* SECRET */}",
    "A[^a]\n\n[^a]: b\n\n    %% SECRET %%",
    "%% [^a] %%\n\n[^a]: SECRET and\n    SECRET",
    "---\na: b\n\nvillain: SECRET",
    "> [!gm]- SECRET\n> SECRET",
    "> [!note]\n> > [!DM] SECRET",
    "> [!gm-notes]\n> SECRET",
    "> [!dm-secret]\n> SECRET",
    "> [!secrets]\n> SECRET",
    "!!! gm\n\n    SECRET",
    "::: dm\nSECRET\n:::",
    "```ad-gm\nSECRET\n```",
    "{# SECRET {{ a }}\n\nSECRET #}",
    "<!-- gm-only -->\n\n## SECRET\n\n`<!-- /gm-only -->` SECRET\n\n<!-- /gm-only -->",
    "A <!--DM-->SECRET<!-- secret -->SECRET<!-- /secret -->SECRET<!--/DM-->",
    "<!-- gm -->\nSECRET\n\n<!-- gm -->\nSECRET\n<!-- end gm -->",
    "%%SECRET%%\n\n## SECRET\n\n%% a %% SECRET\n\n%%SECRET%%",
    "A %%GM%% SECRET %%GM%% b %%GM%% c %% SECRET %%",
]
CODE = [
    "`%% a %%` and `<!-- b -->` and `%%`",
    "A `%% span\nthat wraps %%`",
    "```\n%% a\n<!-- b\n> [!secret]\n<div hidden>\n{% comment %}\n```",
    "Text\n\n    %% a %%",
    "`%%GM%%` and `%%GM%%`\n\n```\n<!-- gm-only -->\n```",
    "> ~~~\n> %% a %%\n> ~~~",
    "!!! note\n\n    ```\n    <!-- a -->\n    ```",
]


def read_notes(folder, kind, notes):
    reading, _ = read_book(write_book(folder, kind, {f"{n}.md": note for n, note in enumerate(notes)}))
    return [reading.pages[f"{n}.md"].root for n in range(len(notes))], reading.faults


@pytest.fixture(scope="module", params=KINDS)
def pages(request, tmp_path_factory):
    notes = [*LEAKS, *CODE]
    roots, _ = read_notes(tmp_path_factory.mktemp("book"), request.param, [f"{note}\n\nThe end" for note in notes])
    return dict(zip(notes, roots, strict=True))


@pytest.mark.parametrize("note", LEAKS)
def test_a_secret_is_left_out_and_the_rest_is_kept(pages, note):
    html = tostring(pages[note], encoding="unicode")
    assert "SECRET" not in html
    assert "The end" in html


@pytest.mark.parametrize("note", CODE)
def test_code_keeps_what_looks_like_a_comment(pages, note):
    shown = "".join(texts(pages[note], ".//code"))
    assert [shown.count(sign) for sign in ("%%", "<!--", "[!")] == [note.count(sign) for sign in ("%%", "<!--", "[!")]


@pytest.mark.parametrize("kind", KINDS)
def test_a_section_for_the_gm_that_is_never_closed_takes_the_rest_of_the_page(tmp_path, kind):
    notes = ["Kept\n\n<!-- gm-only -->\n\nSECRET\n\n<!-- /gmonyl -->", "- A\n- Kept\n  <!-- DM only --> \n- SECRET"]
    roots, faults = read_notes(tmp_path, kind, [*notes, "A <!-- GM only -->\n\nKept"])
    assert [root.text_content().split()[-1] for root in roots] == ["Kept"] * 3
    assert [(fault.line, "never closed" in fault.cause, fault.note) for fault in faults] == [(3, True, False)] * 2


@pytest.mark.parametrize("kind", KINDS)
def test_what_only_looks_private_is_published(tmp_path, kind):
    notes = ["Run!!! Secret doors shut.", "Why??? GM decides.", "Write {# of dice} and {###}.", "> [!gm-tip] Go slow."]
    notes += ["<!-- private -->\n\nNo closer follows.", "<!-- gm -->a<!-- /gm -->Kept.<!-- gm -->b<!-- /gm -->"]
    roots, faults = read_notes(tmp_path, kind, notes)
    last_words = [root.text_content().split()[-1] for root in roots]
    assert (last_words, faults) == (["shut.", "decides.", "{###}.", "slow.", "follows.", "Kept."], [])


@pytest.mark.parametrize("kind", KINDS)
def test_check_names_a_callout_that_may_have_been_meant_for_readers(tmp_path, kind):
    _, faults = read_notes(tmp_path, kind, ["> [!gm-only]\n\n> [!gm]\n> Go slow.\n\n> [!dm]\n> B"])
    assert [(fault.line, fault.note) for fault in faults] == [(3, True)]


@pytest.mark.parametrize("kind", KINDS)
def test_what_is_never_closed_is_left_out_and_is_a_fault(tmp_path, kind):
    openers = ["%% SECRET", "50%% of them %% SECRET %%", "<!-- SECRET", "{% comment %}", "<div hidden>"]
    roots, faults = read_notes(tmp_path, kind, [f"---\na: b\n---\n\nKept\n\n{opener}\n\nSECRET" for opener in openers])
    assert [root.text_content().split()[:2] for root in roots] == [["Kept"], ["Kept", "50"], *[["Kept"]] * 3]
    assert [(fault.file, fault.line, fault.note) for fault in faults] == [(f"{n}.md", 7, False) for n in range(5)]


@pytest.mark.parametrize("later", ["%% SECRET %%\n\nA %% SECRET %% b", "%%\nSECRET\n%%"])
def test_a_forgotten_closer_does_not_turn_later_comments_inside_out(tmp_path, later):
    (root,), (fault,) = read_notes(tmp_path, "plain", [f"Kept %% a %%\n\nToo %% SECRET\n\nText\n\n{later}"])
    assert (root.text_content().split(), fault.line, fault.note) == (["Kept", "Too"], 3, False)


@pytest.mark.parametrize("kind", KINDS)
def test_private_rows_neither_split_a_table_nor_move_its_lines(tmp_path, kind):
    text = "%%\na\n%%\n\n| d2 | Bird |\n|-|-|\n| 1 | Owl <!-- b --> |\n<!-- | 2 | Cat | -->\n| 2 | Bat |"
    (table,) = read_book(write_book(tmp_path, kind, {"a.md": text}))[0].tables
    assert (table["line"], table["cells"]) == (5, [["1", "Owl"], ["2", "Bat"]])


@pytest.mark.parametrize("kind", KINDS)
def test_a_line_of_attributes_hides_only_its_own_block(tmp_path, kind):
    notes = ["A\n\n# B\nC\n{: .secret }\nD", "A\n\n{: hidden }\nB\n# C", "- A\n- B\n  {: hidden }\n- C"]
    notes += [
        "> A\n>\n> {: .secret }\n> B\n>\n> C",
        "- A\n\n    {: .secret }\n    B\n\n- C",
        "> A\n>\n> B\n> {: hidden }",
    ]
    roots, _ = read_notes(tmp_path, kind, notes)
    assert ["".join(root.text_content().split()) for root in roots] == ["ABD", "AC", "AC", "AC", "AC", "A"]


def test_a_scripts_template_stays_in_the_page_and_out_of_search_and_tables(tmp_path):
    template = '<template id="t"><table><tr><th>d2<th>Bird<tr><td>1<td>Owl &amp; co<tr><td>2<td>Bat</table></template>'
    book = write_book(tmp_path / "book", "mkdocs", {"index.md": f"<div>{template}</div>\n\nFog"})
    site = build_book(book, tmp_path / "site")
    assert template in re.sub(' data-rb-line="1"', "", (site / "index.html").read_text("utf-8"))
    assert re.findall("Owl|Fog", (site / "search/search_index.json").read_text("utf-8")) == ["Fog"]
    assert read_book(book)[0].tables == []


@pytest.mark.parametrize("kind", KINDS)
def test_text_between_two_rules_is_no_front_matter(tmp_path, kind):
    (root,), _ = read_notes(tmp_path, kind, ["---\ntitle: A\n---\n\n---\n\nArmour: 1\n\n---\n\n**Note:** b"])
    assert texts(root, "p") == ["Armour: 1", "Note: b"]


@pytest.mark.parametrize(
    ("html", "shown"),
    [
        ("<p>a %% b <em>c</em></p><p>d %% e</p>", "%% b cd %%"),
        ("<p>%% a <code>b</code> c %%</p>", "%% a  c %%"),
        ("<pre>%% a %%</pre><p><code>%% b %%</code> 50%%<!-- %% --></p><script>'%%'</script>", None),
    ],
)
def test_a_comment_that_a_built_page_shows_is_found(html, shown):
    assert shown_comment(parse(html)) == shown
