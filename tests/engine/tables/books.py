"""Small books, as the data that a build would hand to the engine."""

from pyengine.tables import Book


def table(id, dice, *rows):
    """Each row is (key, *parts). A key is a number, a (min, max) pair or a list of cards."""
    roller = {"id": id, "dice": dice, "column": None, "rows": [row(at, *each) for at, each in enumerate(rows)]}
    return {"id": id, "title": id.title(), "file": "moor.md", "line": 3, "url": f"moor/#{id}", "rollers": [roller]}


def row(at, key, *parts):
    text = "".join(part if isinstance(part, str) else part["text"] for part in parts)
    low, high = key if isinstance(key, tuple) else (key, key) if isinstance(key, int) else (None, None)
    cards = {"cards": key} if isinstance(key, list) else {}
    return {"min": low, "max": high, "text": text, "name": text, "line": 5 + at, "at": at, "parts": parts, **cards}


def book(*tables):
    return Book({"tables": list(tables), "walkthroughs": [], "links": {}, "systems": {}})


def span(id, **more):
    return {"roller": id, "text": "", **more}
