"""Tables that a generator left as text: Pandoc's, with columns under dashes or in a grid, and some with pipes.

The dashes may have become a line of longer dashes or a horizontal rule. The rows may have become one paragraph, a
paragraph each, or, where the next table has a caption, the terms of a definition list.
"""

import re
from collections.abc import Iterator
from itertools import groupby, islice, pairwise, takewhile

from selectolax.lexbor import LexborHTMLParser, LexborNode

from site_hooks.reading.keys import successors
from site_hooks.reading.languages import ANY_LANGUAGE
from site_hooks.rendering.markdown.pandoc import merged

CellTexts = list[list[str]]

DASHES = re.compile(r"[-–—]+(?: +[-–—]+)+")
BORDER = re.compile(r"[-–— ]{5,}")
PIPE_RULE = re.compile(r"\|[-–—:| ]+")
GRID_BORDER = re.compile(r"\+[-–—=:+]+\+")
OUTSIDE_TAGS = r"(?![^<]*>)"
PIPE, GAP, SPACE = (re.compile(mark + OUTSIDE_TAGS) for mark in (r"\|", r" {2,}", r" +"))
DICE = re.compile(r"\b\d*[dw](?:\d+\b|%)", re.IGNORECASE)
KEY = re.compile(r"-?(\d{1,4})(?:(?:--?|–|, ?)(\d{1,4}))?\+?(?= |$)")
LISTED = re.compile(r"^(\d+), (?=\d)")
CELL = re.compile(r"\S+(?: \S+)*")
MOST_PARAGRAPHS = 200


def restore_tables(content: LexborNode) -> None:
    taken: set[int] = set()
    for first in content.css("p, dl"):
        if first.mem_id not in taken and (found := table_at(first)):
            rows, blocks = found
            head, *body = ("".join(f"<td>{cell.strip()}</td>" for cell in row) for row in rows)
            html = f"<table><thead><tr>{head.replace('td>', 'th>')}<tbody><tr>{'<tr>'.join(body)}</table>"
            first.insert_before(LexborHTMLParser(html, is_fragment=True).root or "")
            for block in blocks:
                taken.add(block.mem_id)
                for node in terms(block) if block.tag == "dl" else [block]:
                    node.decompose(recursive=False)


def table_at(first: LexborNode) -> tuple[CellTexts, list[LexborNode]] | None:
    """The rows of the table whose header opens this block, and the blocks that it takes."""
    header, *rest = lines_of(first) or [""]
    blocks, after = [first], siblings(first, "next")
    if rest and PIPE_RULE.fullmatch(rest[0]):
        return ([PIPE.split(line.strip("|")) for line in (header, *rest[1:])], blocks) if len(rest) > 2 else None
    if GRID_BORDER.fullmatch(header):
        return (rows, blocks) if len(rows := by_grid(rest)) > 2 else None
    above = next(siblings(first, "prev"), None)
    is_bordered = bool(above and above.tag == "hr")
    if is_bordered and len(rest) > 2 and header.startswith("1  "):
        rows = by_offsets([line for line in (header, *rest) if not BORDER.fullmatch(line)])
        return (rows, blocks) if rows else None
    if rest and DASHES.fullmatch(rest[0]):
        columns, groups = len(rest[0].split()), [rest[1:]]
    elif not rest and DICE.match(header) and (rule := next(after, None)) and rule.tag == "hr":
        if not (below := next(after, None)):
            return None
        columns, groups = 0, [lines_of(below)]
        blocks += [rule, below]
    else:
        return None
    if is_bordered and (more := bordered_rows(after, groups[0])):
        blocks += more
        groups += map(lines_of, more)
    groups = [lines for group in groups if (lines := [line for line in group if not BORDER.fullmatch(line)])]
    lines = groups[0] if len(groups) == 1 else [" ".join(group) for group in groups]
    rows = (
        by_gaps(header, lines, columns)
        or by_keys(header, lines)
        or side_by_side(header, lines)
        or by_first_word(header, lines, columns)
    )
    return (rows, blocks) if len(rows) > 2 else None


def bordered_rows(after: Iterator[LexborNode], first_row: list[str]) -> list[LexborNode]:
    """Between borders, each row is a paragraph. With no closing border there are none."""
    if first_row and BORDER.fullmatch(first_row[-1]):
        return []
    rows: list[LexborNode] = []
    for block in islice(after, MOST_PARAGRAPHS):
        if block.tag == "hr":
            return rows
        # A border straight under the last row makes a heading of it.
        if block.tag not in ("p", "h2") or not ((lines := lines_of(block)) and KEY.match(lines[0])):
            break
        rows.append(block)
        if block.tag == "h2" or BORDER.fullmatch(lines[-1]):
            return rows
    return []


def by_grid(lines: list[str]) -> CellTexts:
    """A row is all the lines between two borders."""
    if not all(line[0] in "+|" for line in lines):
        return []
    groups = groupby(lines, lambda line: line[0] == "|")
    return [merged([PIPE.split(line)[1:-1] for line in row]) for is_row, row in groups if is_row]


def by_gaps(header: str, lines: list[str], columns: int) -> CellTexts:
    head, *body = (GAP.split(line) for line in (header, *lines))
    if all(map(DICE.fullmatch, head)):
        head = [cell for dice in head for cell in (dice, "")]
    return [head, *body] if all(len(row) == (columns or len(head)) for row in (head, *body)) and len(head) > 1 else []


def by_offsets(lines: list[str]) -> CellTexts:
    """A table with no header, whose spaces are still there. A cell goes to the column that starts nearest to it."""
    if not all(KEY.match(line) and "<" not in line for line in lines):
        return []
    found = [list(CELL.finditer(line)) for line in lines]
    starts = [cell.start() for cell in max(found, key=len)]
    rows = [[""] * len(starts) for _ in lines]
    for row, cells in zip(rows, found, strict=True):
        for cell in cells:
            distances = [abs(start - cell.start()) for start in starts]
            row[distances.index(min(distances))] += f" {cell[0]}"
    return [[""] * len(starts), *rows]


def by_keys(header: str, lines: list[str]) -> CellTexts:
    """Under dice, a row starts with a number for each of them. The numbers must run on, or a row may be mistaken."""
    dice = list(takewhile(DICE.fullmatch, header.split()))
    words = " ".join(header.split()[len(dice) :])
    if not dice or DICE.search(words) or (len(dice) > 1 and not words) or not (lines and starts_row(lines[0])):
        return []
    rows: CellTexts = []
    for line in lines:
        if starts_row(line):
            rows.append([*SPACE.split(LISTED.sub(r"\1,", line), maxsplit=len(dice)), ""][: len(dice) + 1])
        else:
            rows[-1][-1] += f" {line}"
    numbered = [row for row in rows if not is_named(row[0])]
    keys = [KEY.fullmatch(cell) for row in numbered for cell in row[:-1]]
    if not all(keys) or len(keys) != len(numbered) * len(dice):
        return []
    spans = [(int(key[1]) or 100, int(key[2] or key[1])) for key in keys[:: len(dice)] if key]
    runs_on = all(low in successors(high) for (_, high), (low, _) in pairwise(spans))
    return [[*dice, words], *rows] if runs_on else []


def starts_row(line: str) -> bool:
    return bool(KEY.match(line)) or is_named(line.split()[0])


def is_named(key: str) -> bool:
    """Such as "Fumble". In lower case it is more likely the rest of a line that has wrapped."""
    return key[0].isupper() and bool(ANY_LANGUAGE.fumble.fullmatch(key) or ANY_LANGUAGE.critical.fullmatch(key))


def side_by_side(header: str, lines: list[str]) -> CellTexts:
    """A table folded in two has its header twice, and the right half's numbers run on from the left's."""
    words = header.split()
    half = words[: len(words) // 2]
    if words != half * 2 or not (left := by_keys(" ".join(half), lines)) or not left[-1][0].isdecimal():
        return []
    head, *body = left
    rows, number = [head * 2], int(body[-1][0])
    for key, *rest in body:
        cells = re.split(f" ({'|'.join(map(str, successors(number)))}) {OUTSIDE_TAGS}", " ".join(rest))
        if len(cells) != 3:
            return []
        number = int(cells[1])
        rows.append([key, *cells])
    return rows


def by_first_word(header: str, lines: list[str], columns: int) -> CellTexts:
    """The spaces that lined the columns up are gone, so only a table of two can be told with certainty."""
    return [SPACE.split(line, maxsplit=1) for line in (header, *lines)] if columns == 2 else []


def lines_of(block: LexborNode) -> list[str]:
    parts = terms(block) if block.tag == "dl" else [block] if block.tag in ("p", "h2") else []
    lines = (line for part in parts for line in re.split("<br>|\n", part.inner_html or ""))
    return list(filter(None, map(str.strip, lines)))


def terms(definitions: LexborNode) -> list[LexborNode]:
    """Those before the first definition."""
    return list(takewhile(lambda node: node.tag == "dt", definitions.iter()))


def siblings(node: LexborNode, way: str) -> Iterator[LexborNode]:
    while node := getattr(node, way):
        if node.is_element_node:
            yield node
