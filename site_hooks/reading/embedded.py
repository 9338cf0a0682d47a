"""A table that one note embeds from another is the same table, with the same id."""

from collections.abc import Sequence

from site_hooks.reading.model import Found, Page


def share_embedded(pages: Sequence[Page]) -> None:
    """Give each copy its original's data. Call it before anything refers to a table."""
    copies = [(page, found) for page in pages for found in page.tables if found.source]
    originals = {
        (page.file, str(found.table["cells"])): found
        for page in (pages if copies else ())
        for found in page.tables[::-1]
        if not found.source
    }
    shared: dict[int, Found] = {}
    for _, copy in copies:
        if (original := originals.get((copy.source, str(copy.table["cells"])))) and light_alike(copy, original):
            copy.table, copy.candidates, copy.embedded = original.table, original.candidates, True
            shared[id(copy)] = original
    for page in pages if shared else ():
        page.targets = {name: shared.get(id(found), found) for name, found in page.targets.items()}


def light_alike(copy: Found, original: Found) -> bool:
    """The copy may lack the words that gave the original its dice, so it lights by the original's reading."""
    twins = {}
    for row, same in zip(original.grid.body, copy.grid.body, strict=True):
        for cell, twin in zip(row, same, strict=True):
            twins.update({cell.element: twin.element, cell.row: twin.row})
    if any(element not in twins for rows in original.lit for row in rows for element in row):
        return False
    copy.lit = [[[twins[element] for element in row] for row in rows] for rows in original.lit]
    return True
