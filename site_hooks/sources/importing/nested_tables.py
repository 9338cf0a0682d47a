"""Markdown has no table within a table. Word has, and its authors also use tables to set things side by side."""

from bs4 import BeautifulSoup, Tag

from site_hooks.sources.importing.dates import KEY

HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"]


def without_nesting(html: str) -> str:
    """The cells of a layout follow one another. A table within a true table's cell becomes a line for each row."""
    document = BeautifulSoup(html, "lxml")
    for table in document.find_all("table"):
        rows = rows_of(table)
        if table.find_parent("table"):
            table.name = "div"
            for row in rows:
                row.name = "p"
                for block in row.find_all(["p", *HEADINGS]):
                    block.append(" ")
                for part in (*row.find_all(recursive=False), *row.find_all(["p", *HEADINGS])):
                    part.unwrap()
        elif is_layout(table, rows):
            for part in (table, *rows, *(cell for row in rows for cell in row.find_all(recursive=False))):
                part.unwrap()
        else:
            for heading in table.find_all(HEADINGS):
                heading.name = "p"
    return document.body.decode_contents() if document.body else ""


def rows_of(table: Tag) -> list[Tag]:
    return [row for row in table.find_all("tr") if row.find_parent("table") is table]


def is_layout(table: Tag, rows: list[Tag]) -> bool:
    if any(KEY.fullmatch(first.get_text().strip()) for row in rows if (first := row.find(["td", "th"]))):
        return False
    return bool(table.find("table") or (len(rows) == 1 and table.find([*HEADINGS, "ol", "ul"])))
