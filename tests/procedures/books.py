"""Small books from Markdown, and games of them."""

from pathlib import Path
from types import SimpleNamespace

from pyengine.tables import Book
from site_hooks.reading.book import read_pages
from tests.engine.playing import Playing
from tests.site.reading.pages import MARKDOWN

BOOKS = """
<!-- play: trackers -->

| Tracker | Starts at | Kind    |
|---------|-----------|---------|
| Turn    | 0         |         |
| Torch   | 6         | 0-6     |
| Alarm   | 0         | clock 4 |
| Lost    | no        | yes/no  |

<!-- play: sheet -->

| Field   | Starts at | Kind       |
|---------|-----------|------------|
| Name    |           | text       |
| STR     |           | 3-18       |
| Gold    | 0         |            |
| Gear    |           | list       |
| Defence |           | = 10 + STR |
"""

TURN = """
## A dungeon turn

<!-- play: steps -->

1. Ten minutes pass: `Turn += 1`, `Torch -= 1`.
2. `if Torch = 0` The light dies, and someone swears. `Alarm += 1`
3. Roll 1d6.
    - 1: [Something](#wanderers) finds you.
    - 2-6: Nothing stirs.

## Wanderers

| d4  | Wanderer              |
|-----|-----------------------|
| 1-3 | An ogre               |
| 4   | A sentry `Alarm += 2` |
"""

DANGER = """
## Face danger

<!-- play: steps -->

1. `let Action = 1d6+STR` against `let A = 1d10` and `let B = 1d10`.
2. `if Action > A and Action > B` You are through. `stop`
3. `if Action > A or Action > B` You are through, at a price. `choose`
    - Drop your purse: `Gold = 0`
    - Make a noise: `Alarm += 1`
4. `else` You are caught.
"""

FORD = ["Wade for 1d4+grit minutes.", "Lose 1d6 coins, or [start again](#step-1).", "Dry off."]
OLD_GAME = Path(__file__).with_name("steps-0.2.0.rollbook.json")
"""Exported by 0.2.0, after step 2 of those."""


def steps(*items, title="Go"):
    listed = "".join(f"{number}. {item}\n" for number, item in enumerate(items, 1))
    return f"\n## {title}\n\n<!-- play: steps -->\n\n{listed}\n"


def fields(*rows, marker="trackers"):
    """Each row as "Torch|6|0-6"."""
    return f"\n<!-- play: {marker} -->\n\n|a|b|c|d|\n|-|-|-|-|\n" + "".join(f"|{row}|\n" for row in rows) + "\n"


def read_html(**pages):
    rendered = [SimpleNamespace(file=f"{name}.md", url=f"{name}/", html=html) for name, html in pages.items()]
    return read_pages(rendered, [], Path())


def read(text, books=BOOKS):
    """`text` is a.md, and `books` is b.md."""
    return read_html(a=MARKDOWN.reset().convert(text), b=MARKDOWN.reset().convert(books))


def faults(text, books=BOOKS):
    return [str(fault) for fault in read(text, books)[0].faults]


def book(text, books=BOOKS):
    reading, data = read(text, books)
    assert not reading.faults
    return Book(data)


def game(text, books=BOOKS, **options):
    return Playing("book", book(text, books), **options)


def edited(playing, text, books=BOOKS):
    """The same game, under a book that has changed."""
    playing.book = book(text, books)
    return playing.tap("look")


def all_fields(playing):
    return [*playing.screen["trackers"], *(playing.screen["sheet"] or {"fields": []})["fields"]]


def values(playing, *names):
    found = {field["label"]: field["value"] for field in all_fields(playing)}
    return found[names[0]] if len(names) == 1 else tuple(found[name] for name in names)


def by_hand(playing, name, value):
    [field] = [each for each in all_fields(playing) if each["label"] == name]
    return playing.tap(**field["tap"], value=value)
