"""Reading a row's words so that an author's edit is either understood or fails the build. Each suits `check=`."""

import re
from collections.abc import Callable
from dataclasses import replace

from pyengine.dice import parse
from pyengine.errors import InputError
from pyengine.play.rows import NUMBER, Row


def only_number(row: Row) -> int:
    """The one number in a row's text. With two, nothing says which is meant."""
    if len(row.numbers()) > 1:
        raise row.fault(f'has several numbers in row "{row.name}", and the procedure reads one; spell out the others')
    return row.number()


def numbers_at(*phrases: str) -> Callable[[Row], list[int]]:
    """Reads the number at the # of each phrase, wherever it stands in a row: `numbers_at("DC #", "# gp")`."""

    def read(row: Row, phrase: str) -> int:
        pattern = rf"(?<![\w,]){re.escape(phrase)}".replace(r"\#", rf"(\+?{NUMBER.pattern})")
        found = list(re.finditer(pattern, row.text, re.IGNORECASE))
        if len(found) != 1:
            wanted = phrase.replace("#", "N")
            raise row.fault(f'says "{wanted}" {len(found)} times in row "{row.name}"; say it once, with a number for N')
        row.check_alone(row.text, *found[0].span(1))
        return replace(row, text=found[0][1]).number()

    return lambda row: [read(row, phrase) for phrase in phrases]


def at_least_one(column: str) -> Callable[[Row], int]:
    """Reads a number that cannot be 0, such as a length of time."""

    def read(row: Row) -> int:
        if row.number(column) < 1:
            raise row.fault(f'has "{row[column]}" under "{column}" in row "{row.name}"; write 1 or more')
        return row.number(column)

    return read


def dice_in(row: Row, column: str) -> str:
    """A cell that holds dice and nothing else."""
    try:
        parse(row[column])
    except InputError:
        raise row.fault(f'has "{row[column]}" in row "{row.name}"; write only dice there, such as 1d6') from None
    return row[column]
