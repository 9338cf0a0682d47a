"""The engine as the worker sees it: JSON in, JSON out. It keeps only the book, so a killed worker loses nothing."""

import json
from importlib import import_module

from pyengine.errors import RollbookError
from pyengine.play.blame import blame
from pyengine.tables import Book

# Each is a function `(book, request)` of that name, imported when it is first asked for.
HANDLER_MODULES = {
    "pins": "pyengine.tables.pins",
    **dict.fromkeys(["roll", "odds", "rollers"], "pyengine.tables.requests"),
    **dict.fromkeys(["play", "share", "entries", "journal"], "pyengine.play.requests"),
    **dict.fromkeys(["export", "read", "check_entries", "most_bytes"], "pyengine.play.requests"),
}

_book: Book


def open_book(book_json: str) -> None:
    global _book
    _book = Book(json.loads(book_json))


def ask(request_json: str) -> str:
    return answer(_book, request_json)


def answer(book: Book, request_json: str) -> str:
    try:
        request = json.loads(request_json)
        respond = getattr(import_module(HANDLER_MODULES[request["op"]]), request["op"])
        return json.dumps({"ok": respond(book, request)}, allow_nan=False, separators=(",", ":"))
    except Exception as error:
        kind = type(error).__name__ if isinstance(error, RollbookError) else "Crash"
        return json.dumps({"error": {"kind": kind, "message": blame(error)}})
