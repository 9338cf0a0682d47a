"""Plants a secret in each private form, among random Markdown, and looks for it in all that is published."""

import re
from collections import defaultdict
from itertools import count
from random import Random
from textwrap import indent
from zipfile import ZipFile

import pytest

from site_hooks.book import build_book, pack_book, read_book
from tests.site.folders import KINDS, published, write_book

# P becomes a public word and S a secret one, each unlike any other.
INLINE = ["P", "`P`", "``P ` P``", "`P\nP`", "`%% P %%`", "`<!-- P -->`", "`%%`", "Ka`el P", "**P**", "\\` P"]
PRIVATE_INLINE = [
    *(
        "%% S %%",
        "%%S `S` S%%",
        "%% Ka`el S %%",
        "<!-- S -->",
        "<!-- S `S`\nS -->",
        "%% S <!-- S %%",
        "<!-- S %% S -->",
    ),
    *("{/* S */}", "{# S #}", "[S]{.secret}", "<!-- dm -->S<!-- /dm -->"),
    *("{% comment %}S{% endcomment %}", "<span hidden>S</span>", '<b style="display:none">S</b>'),
]
BLOCKS = [
    "```\nP %% P\n```",
    "~~~\nP <!-- P\n~~~",
    "````\n```\nP\n````",
    "## P",
    "| P |\n|-|\n| P |",
    "- ```\n  P\n  ```",
]
PRIVATE_BLOCKS = [
    *("%%\nS\n\n# S\n%%", "<!--\nS\n\n```\nS\n-->", "<!-- S -->", "{% comment %}\nS\n\nS\n{% endcomment %}"),
    *("> [!secret] S\n> S", "> [!private]-\n> S\n>\n> - S", "> [!gm-only]\n> ```\n> S\n> ```"),
    *("> [!gm]\n> S", "<!-- gm-only -->\n\n# S\n\n<!-- /gm-only -->"),
    *("<div hidden>\n\nS\n\n</div>", '<div style="display: none">\n<div>S</div>S\n</div>'),
    *("<template>\n\nS\n\n</template>", "{: .secret }\nS", "S\n{: hidden }", "[//]: # (S)"),
    "| d2 | P |\n|-|-|\n| 1 | P %% S %% |\n%% | 2 | S | %%\n| 2 | P |",
]
HEADS = [
    *("", "---\nvillain: S\n---\n", "<!-- S -->\n---\nvillain: S\n---\n", "---\na: S\n---\n---\nb: S\n---\n"),
    *("---\n$schema: S\n---\n", "---\ntitle: Moor %% S %%\n---\n", "+++\nvillain = 'S'\n+++\n"),
]
TAILS = ["", "", "%% [^a] %%\n\n[^a]: S", "P[^a]\n\n[^a]: P %% S %%", "%% S\n\nS", "![[plot]]"]
PRIVATE_FILES = {
    "plot.md": "---\npublish: false\n---\n# S\n\n| d2 | S |\n|-|-|\n| 1-2 | S |",
    **{f"{folder}/S.md": "S" for folder in ("_drafts", "private", "_private", "GM only", "DM only")},
}


def block(random, depth=0):
    shape = random.random()
    if shape < 0.25 and depth < 2:
        inner = "\n\n".join(block(random, depth + 1) for _ in range(2))
        if random.random() < 0.5:
            return indent(inner, "> ", lambda line: True)
        return f"{random.choice(['-', '1.'])} P\n\n{indent(inner, ' ' * random.choice([3, 4]))}"
    if shape < 0.6:
        return random.choice(BLOCKS + PRIVATE_BLOCKS)
    return " ".join(["P", *random.choices(INLINE + PRIVATE_INLINE, k=4)])


def invent(seed, notes):
    random, numbers = Random(seed), count()
    files = dict(PRIVATE_FILES)
    for number in range(notes):
        body = "\n\n".join(block(random) for _ in range(5))
        files[f"{number}.md"] = f"{random.choice(HEADS)}\nP\n\n{body}\n\nP\n\n{random.choice(TAILS)}\n"

    def words(text):
        return re.sub(r"\b[PS]\b", lambda at: f"{'public' if at[0] == 'P' else 'planted'}{next(numbers)}q", text)

    return {words(name): words(text) for name, text in files.items()}


def lost_unreported(files, reading):
    """A fault excuses the rest of its page, and a note the block that it names."""
    excused = defaultdict(set)
    for fault in reading.faults:
        if "left out" in fault.cause:
            excused[fault.file].update(range(fault.line, fault.line + (3 if fault.note else 1000)))
    shown = set(re.findall(r"public\d+q", " ".join(page.root.text_content() for page in reading.pages.values())))
    lines = ((file, *line) for file, text in files.items() for line in enumerate(text.split("\n"), 1))
    return [
        (file, word)
        for file, number, line in lines
        for word in re.findall(r"public\d+q", line)
        if word not in shown and number not in excused[file]
    ]


@pytest.mark.parametrize("kind", KINDS)
def test_no_planted_secret_is_published_and_public_text_is_kept_or_reported(tmp_path, kind):
    files = invent(seed=12, notes=80)
    book = write_book(tmp_path / "book", kind, files)
    with ZipFile(pack_book(book, tmp_path / "book.zip")) as archive:
        archive.extractall(tmp_path / "unpacked")
    for copy in (build_book(book, tmp_path / "site"), tmp_path / "unpacked"):
        text = published(copy)
        assert re.findall(r"planted\d+q", text) == []
        assert len(set(re.findall(r"public\d+q", text))) > 0.9 * "".join(files.values()).count("public")
    assert lost_unreported(files, read_book(book)[0]) == []
