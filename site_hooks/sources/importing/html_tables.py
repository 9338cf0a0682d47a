"""Gives an imported document's tables the shapes that Markdown has."""

import re
from itertools import groupby

from bs4 import BeautifulSoup, Tag

from site_hooks.sources.importing.dates import KEY

HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"]
TAB_ROW = re.compile(r"(?![•*–-]\t)\S[^\t]*(?:\t+[^\t]+)+")
FEWEST_TAB_ROWS = 3


def remove_nesting(soup: BeautifulSoup) -> None:
    """Markdown has no table within a table. Word's authors also use tables to set things side by side."""
    for table in soup.find_all("table"):
        rows = rows_of(table)
        if table.find_parent("table"):
            rows_to_lines(table)
        elif is_layout(table, rows):
            for part in (table, *rows, *(cell for row in rows for cell in row.find_all(recursive=False))):
                part.unwrap()
        else:
            for heading in table.find_all(HEADINGS):
                heading.name = "p"


def rows_to_lines(table: Tag) -> None:
    for row in rows_of(table):
        row.name = "p"
        for part in (*row.find_all(recursive=False), *row.find_all(["p", *HEADINGS])):
            part.append(" ")
            part.unwrap()
    table.name = "div"


def rows_of(table: Tag) -> list[Tag]:
    return [row for row in table.find_all("tr") if row.find_parent("table") is table]


def is_layout(table: Tag, rows: list[Tag]) -> bool:
    if any(KEY.fullmatch(first.get_text().strip()) for row in rows if (first := row.find(["td", "th"]))):
        return False
    return bool(table.find("table") or (len(rows) == 1 and table.find([*HEADINGS, "ol", "ul"])))


def tabs_to_tables(soup: BeautifulSoup) -> None:
    """Paragraphs whose columns are set apart by tabs become a table. A first row that is numbered is no header."""
    for width, group in groupby(soup.select("body > *"), lambda block: len(tab_cells(block))):
        if width and len(lines := list(group)) >= FEWEST_TAB_ROWS:
            rows = list(map(tab_cells, lines))
            header = [["Roll", "Result"]] if KEY.fullmatch(rows[0][0].rstrip(".) ")) else []
            lines[0].insert_before(table := soup.new_tag("table"))
            for cells in header + rows:
                table.append(row := soup.new_tag("tr"))
                row.extend([soup.new_tag("td", string=cell) for cell in cells])
            for line in lines:
                line.decompose()


def tab_cells(block: Tag) -> list[str]:
    """Empty if it is no row, or holds more than words."""
    if block.name != "p" or not TAB_ROW.fullmatch(text := block.get_text().strip()) or block.find(["a", "br", "img"]):
        return []
    return re.split("\t+", text)
