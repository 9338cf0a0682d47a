"""What `roll` and `odds` share: turning the words typed into a request to the engine."""

import argparse
import re
import shlex
from collections.abc import Iterator
from contextlib import contextmanager

from pyengine.data import POOL_SIZE, BookData
from pyengine.dice import NameNeededError, from_dice_roller
from pyengine.errors import InputError, RollbookError
from pyengine.tables import Book
from pyengine.tables.requests import OddsRequest, What

SPAN = r"`?dice(?:[+-]|-mod)?:(.*?)`?"
REFERENCE = r"\[\[|\]\(|#|dv\("


def add_arguments(parser: argparse.ArgumentParser) -> None:
    # Else argparse takes "-1,0" (two Fate dice) or "-d4+5" for an option. It has no public way to say so.
    parser._negative_number_matcher = re.compile(r"-[\d(d]")
    parser.add_argument("what", nargs="+", metavar="WHAT", help="dice, a table's id, or the text of a dice: span")
    parser.add_argument("--book", default=".", help="the book that holds the table (default: this folder)")
    parser.add_argument("--modifier", type=int, default=0, metavar="N", help="add N to the roll")
    parser.add_argument("--set", action="append", default=[], metavar="NAME=N", help="the value of a name in the roll")
    parser.add_argument("--json", action="store_true", help="print JSON")


def request(args: argparse.Namespace) -> tuple[Book, OddsRequest]:
    data, what = _what(args.what, args.book)
    return Book(data), {"what": what, "modifier": args.modifier, "names": dict(map(_setting, args.set))}


@contextmanager
def explaining_errors() -> Iterator[None]:
    """Adds what only the command line says: how to give a name its value, and a table's file and line."""
    try:
        yield
    except NameNeededError as error:
        setting = shlex.quote(f"{error.name}=2")
        if error.key == POOL_SIZE:
            raise InputError(f"this roll needs a number of dice; add --set {setting}") from None
        remedy = f"add --set {setting}, or for a table give its id from `rollbook tables`"
        raise InputError(f"{error.name} has no value; {remedy}") from None
    except RollbookError as error:
        raise type(error)(": ".join([*error.__notes__, str(error)])) if hasattr(error, "__notes__") else error from None


def _what(words: list[str], folder: str) -> tuple[BookData, What]:
    text = " ".join(words).strip()
    span = re.fullmatch(SPAN, text)
    if not re.search(REFERENCE, text):
        nothing = BookData(tables=[], walkthroughs=[], links={}, systems={})
        return nothing, {"dice": from_dice_roller(span[1]) if span else text}

    # Reading a book takes many times as long as starting Python, so plain dice never come this far.
    from site_hooks.book import read_book
    from site_hooks.reading import read_span

    reading, data = read_book(folder)
    if span:
        part = read_span(reading, text.strip("`"))
        return {**data, "tables": reading.tables}, {"parts": [part]}
    return data, {"rollers": words} if len(words) > 1 else {"roller": text}


def _setting(text: str) -> tuple[str, int]:
    if not (found := re.fullmatch(r"\s*([^=]+?)\s*=\s*([-+]?\d{1,15})\s*", text)):
        raise InputError(f"--set {text} is not a name and a whole number; write it like --set grit=2")
    return found[1], int(found[2])
