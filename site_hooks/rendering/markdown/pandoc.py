"""Pandoc's space-aligned and grid tables, rewritten as pipe tables.

Every row stays on its line, so that faults can name it. Where a row took several lines, fillers stand for the rest.
"""

import re
from itertools import pairwise, zip_longest
from xml.etree.ElementTree import Element

from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor

from site_hooks.rendering.markdown.fences import outside_code

COLUMNS = re.compile(r" {0,3}-{2,}(?: +-{2,})+\s*")
BORDER = re.compile(r" *-{3,}[-\s]*")
GRID = re.compile(r" {0,3}\+(?:[-=:]+\+)+\s*")
PIPE = re.compile(r"(?<!\\)\|")
FILLER = "\ue001"

CellsByLine = dict[int, list[str]]
"""The cells of each row, by the index of its first line."""
Table = tuple[range, int, CellsByLine]
"""The lines that it takes, which of them is under the header, and its rows."""


class PandocTables(Preprocessor):
    def run(self, lines: list[str]) -> list[str]:
        lines = list(lines)
        # A table is rewritten in place, so the lines still to come are met as pipe rows, and passed over.
        for at, line in outside_code(lines):
            if table := (COLUMNS.fullmatch(line) and aligned_table(lines, at)) or (
                GRID.fullmatch(line) and grid_table(lines, at)
            ):
                taken, rule, rows = table
                lines[taken.start : taken.stop] = as_pipe_table(taken, rule, rows)
        return lines


def aligned_table(lines: list[str], rule: int) -> Table | None:
    """The dashes mark the columns. Between borders, blank lines part the rows; else each line is a row."""
    top = rule
    while top and lines[top - 1].strip() and not (BORDER.fullmatch(lines[top - 1]) or lines[top - 1][0] in "#:"):
        top -= 1
    bordered = top > 0 and bool(BORDER.fullmatch(lines[top - 1]))
    starts = [dashes.start() for dashes in re.finditer("-+", lines[rule])]
    border = closing_border(lines, rule)
    below = range(rule + 1, len(lines))
    end = border or next((at for at in below if not lines[at].strip()), len(lines))
    if not rule or end == rule + 1 or (top == rule and not (border and not lines[rule - 1].strip())):
        return None
    top = top if bordered else rule - 1
    blank_lines_between = any(not line.strip() for line in lines[rule:end])
    rows = {rule - 1: merged([split_columns(line, starts) for line in lines[top:rule]])}
    first = rule + 1
    for at in range(rule + 1, end):
        if lines[at].strip():
            cells = split_columns(lines[at], starts)
            continues_row = at > rule + 1 and (lines[at - 1].strip() if blank_lines_between else not any(cells[:-1]))
            first = first if continues_row else at
            rows[first] = merged([rows.get(first, []), cells])
    return range(top - bordered, end + bool(border)), rule, rows


def closing_border(lines: list[str], rule: int) -> int | None:
    """Dashes with nothing under them. Text that starts a second table or section means that there are none."""
    for at in range(rule + 1, len(lines)):
        if BORDER.fullmatch(lines[at]):
            wide = len(lines[at].rstrip()) >= len(lines[rule].rstrip()) - 5 and lines[at].count("-") > 3
            return at if wide and not "".join(lines[at + 1 : at + 2]).strip() else None
        if lines[at].startswith(("#", ":", "```")):
            break
    return None


def split_columns(line: str, starts: list[int]) -> list[str]:
    """A word that straddles two columns goes to the one that holds most of it."""
    cells: list[list[str]] = [[] for _ in starts]
    for word in re.finditer(r"\S+", line.expandtabs(4)):
        middle = (word.start() + word.end()) // 2
        cells[sum(start <= middle for start in starts[1:])].append(PIPE.sub(r"\\|", word[0]))
    return [" ".join(cell) for cell in cells]


def grid_table(lines: list[str], top: int) -> Table | None:
    """Rows between borders such as +---+---+. The first is the header."""
    if top and lines[top - 1].lstrip().startswith(("+", "|")):
        return None
    end = next((at for at in range(top, len(lines)) if not lines[at].lstrip().startswith(("+", "|"))), len(lines))
    borders = [at for at in range(top, end) if GRID.fullmatch(lines[at])]
    if len(borders) < 3 or borders[-1] != end - 1 or any(below == above + 1 for above, below in pairwise(borders)):
        return None
    rows = {
        below - 1 if above == top else above + 1: merged([PIPE.split(line)[1:-1] for line in lines[above + 1 : below]])
        for above, below in pairwise(borders)
    }
    return range(top, end), borders[1], rows


def merged(lines: list[list[str]]) -> list[str]:
    return [" ".join(" ".join(pieces).split()) for pieces in zip_longest(*lines, fillvalue="")]


def as_pipe_table(taken: range, rule: int, rows: CellsByLine) -> list[str]:
    width, last = max(map(len, rows.values())), max(rows)
    rows = {**rows, rule: ["-"] * width}
    cells = (rows.get(at, [FILLER]) if rule - 1 <= at <= last else None for at in taken)
    return ["" if row is None else f"| {' | '.join(row + [''] * (width - len(row)))} |" for row in cells]


class DropFillers(Treeprocessor):
    def run(self, root: Element) -> None:
        for body in root.iter("tbody"):
            body[:] = [row for row in body if not (len(row) and row[0].text == FILLER)]
