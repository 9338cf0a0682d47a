"""What an import gives, and the pieces of Markdown that it is made of."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any

from pyengine import limits
from pyengine.errors import LimitError

# Python-Markdown takes a backslash before only some marks. The others become entities, which every renderer reads.
BACKSLASHED = re.compile(r"[\\`*\[\]{}|]|(?<![^\W_])_|_(?![^\W_])|^[#>]|^[-+](?=\s|-|$)|(?<=\s)#(?=\w)")
AS_ENTITY = re.compile(r"<|&(?=#?\w+;)|%(?=%)|=(?==)|~(?=~)|(?<!\S)\^|^[!?:](?=[!?:])")
LINK = re.compile("\0(.*?)\0(.*?)\0", re.DOTALL)

Json = dict[str, Any]


@dataclass
class Section:
    title: str
    """As plain text."""
    blocks: list[str] = field(default_factory=list)
    """As Markdown."""
    id: str = ""
    """By which a `link` finds it."""
    sections: list["Section"] = field(default_factory=list)


@dataclass
class Document:
    title: str
    pages: list[Section] = field(default_factory=list)
    credit: str = ""
    pictures: dict[str, bytes] = field(default_factory=dict)
    """By the id that a `link` gives."""
    notes: list[str] = field(default_factory=list)
    """What was not carried over, or was changed on the way."""


def objects_in(data: Any, stop_at: str = "") -> Iterator[Json]:
    """Every JSON object at any depth, except within those that have the key `stop_at`."""
    if isinstance(data, dict):
        yield data
        data = [] if stop_at in data else list(data.values())
    for inner in data if isinstance(data, list) else ():
        yield from objects_in(inner, stop_at)


def escape(text: str) -> str:
    """Markdown that shows this very text, in a paragraph or a cell."""
    lines = (" ".join(line.replace("\0", "").split()) for line in text.strip().splitlines())
    return "<br>".join(map(escape_line, filter(None, lines)))


def escape_line(text: str) -> str:
    return as_entities(BACKSLASHED.sub(r"\\\g<0>", text))


def as_entities(text: str) -> str:
    return AS_ENTITY.sub(lambda mark: {"<": "&lt;", "&": "&amp;"}.get(mark[0], f"&#{ord(mark[0])};"), text)


def link(label: str, target: str) -> str:
    """Stands for a link until every section has its place. If the target is not among them, the label remains."""
    return f"\0{label}\0{target}\0"


def span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low} to {high}" if low < 0 else f"{low}-{high}"


def check_rows(count: int, name: str, most: int = limits.ROWS) -> None:
    if count > most:
        raise LimitError(f"{name} is past the limit of {most:,} rows; split it")


def table(rows: Sequence[Sequence[str]]) -> str:
    """The first row is the header, and each cell is Markdown."""
    check_rows(len(rows) - 1, "a table")
    head, *body = zip(*zip_longest(*rows, fillvalue=""), strict=True)
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *body))


def rolled_table(dice: str, headers: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """The file says which dice these are, so the reader is told wherever it might doubt."""
    ends = re.fullmatch(r"(\d+)d(\d+)", dice)
    first, last = rows[0][0].split("-")[0], rows[-1][0].split("-")[-1]
    fits = ends and (first, last) == (ends[1], str(int(ends[1]) * int(ends[2])))
    plain = fits and len(headers) == 1 and len(rows) > 1
    return f"<!-- roll: {dice} -->\n\n" * (not plain) + table([[escape(dice), *headers], *rows])
