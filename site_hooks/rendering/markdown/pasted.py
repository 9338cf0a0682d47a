"""Rows pasted from a spreadsheet, with tabs between their cells. Markdown would run them together."""

import re
from collections.abc import Iterator
from itertools import groupby

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor

from site_hooks.rendering.markdown.fences import outside_code

VERBATIM = re.compile(r"<(pre|script|style|textarea)\b.*?(?:</\1|\Z)", re.DOTALL | re.IGNORECASE)
TAB_ROW = re.compile(r"(?![-*+>#|]\s|\d+\.\t)\S[^\t]*(?:\t[^\t]*)+")


def tab_tables(lines: list[str]) -> Iterator[tuple[int, list[list[str]]]]:
    """Each table's rows, with the index of its first line. A first row that is numbered is no header."""
    if not any("\t" in line for line in lines):
        return
    without_verbatim = VERBATIM.sub(lambda found: "\n" * found[0].count("\n"), "\n".join(lines))
    prose = dict(outside_code(without_verbatim.split("\n")))
    tabs = [
        line.count("\t") if TAB_ROW.fullmatch(prose.get(at, "")) and "|" not in line else 0
        for at, line in enumerate(lines)
    ]
    for count, group in groupby(range(len(lines)), tabs.__getitem__):
        run = list(group)
        rows = [lines[at].split("\t") for at in run] if count else []
        if len(rows) >= 3 and sum(all(map(str.strip, row[:2])) for row in rows) >= 3:
            yield run[0], [[""] * (count + 1), *rows] if re.fullmatch(r"[\d\W]+", rows[0][0]) else rows


class TabTables(Preprocessor):
    def run(self, lines: list[str]) -> list[str]:
        lines = list(lines)
        for at, (header, *rows) in reversed(list(tab_tables(lines))):
            piped = [f"| {' | '.join(row)} |" for row in (header, ["-"] * len(header), *rows)]
            lines[at : at + len(rows) + any(header)] = ["", *piped, ""]
        return lines


class PastedRowsExtension(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        # After the source's lines are kept (33), and before snippets (32) and tabs' turning into spaces (30).
        md.preprocessors.register(TabTables(md), "pasted-rows", 32.5)
