"""Pages read straight from Markdown, and short ways to say what was found."""

from markdown import Markdown

from pyengine.cup import Cup
from pyengine.data import is_sure
from pyengine.tables import Book, roll_table
from site_hooks.reading import link_pages, read_page
from site_hooks.rendering.markdown.extension import RollbookExtension

EXTENSIONS = ["tables", "toc", "admonition", "attr_list", "fenced_code", "footnotes", "md_in_html"]
MARKDOWN = Markdown(extensions=[*EXTENSIONS, RollbookExtension()])

SIX = "".join(f"{n}. thing {n}\n" for n in range(1, 7))


def read(text="", **others):
    """`text` is a.md; each keyword is another page."""
    pages = {"a": text, **others}
    return link_pages(read_page(MARKDOWN.reset().convert(md), f"{name}.md", f"{name}/") for name, md in pages.items())


def table(rows):
    """A pipe table from "d6|Smell; 1-4|Rope; 5-6|Jam"."""
    head, *body = rows.split("; ")
    return "".join(f"|{row}|\n" for row in (head, "|".join("-" * (head.count("|") + 1)), *body)) + "\n"


def counted(head, count, first=1):
    return table("; ".join([head, *(f"{n}|thing {n}" for n in range(first, first + count))]))


def rollers(reading):
    return [roller for found in reading.tables for roller in found["rollers"] if is_sure(roller)]


def offers(text):
    """The dice of each table that is only offered."""
    return [roller["dice"] for found in read(text).tables if (roller := found["rollers"][0]).get("offered")]


def summary(text):
    """Each roller as "1d6 Column: 1-4 Rope, 5-6 Jam"."""
    return [
        f"{' '.join(filter(None, (roller['dice'], roller['column'])))}: {', '.join(map(show, roller['rows']))}"
        for roller in rollers(read(text))
    ]


def show(row):
    low, high = ("" if end is None else end for end in (row["min"], row["max"]))
    return f"{low} {row['text']}" if low == high else f"{low}..{high} {row['text']}"


def dice(text):
    return [roller["dice"] for roller in rollers(read(text))]


def faults(text="", **others):
    return [str(fault) for fault in read(text, **others).faults]


def book(reading):
    return Book({"tables": reading.tables, "walkthroughs": [], "links": {}, "systems": {}})


def roll(reading, faces, modifier=0, name=None, **names):
    """Roll the first table with exactly these faces."""
    cup = Cup(faces, chance=None)
    result = roll_table(
        book(reading), name or reading.tables[0]["id"], cup, [("bonus", modifier)] if modifier else (), names=names
    )
    assert len(cup.thrown) == len(faces)
    return result
