"""A table within a result: "Roll 1d6. 1-2: ear, 3-6: nose"."""

import re
from typing import NamedTuple

from site_hooks.reading.coverage import totals
from site_hooks.reading.keys import Range, merge, read_key, size

NUMBERS = r"\d{1,3}(?:(?: ?[-‒–—] ?|, ?)\d{1,3})*"
KEY = re.compile(rf"(?<![\w+-])(?:\(({NUMBERS})\):?|({NUMBERS})(?::|\)| ?=| [-–—]{{1,2}})) +")
SIMPLE = re.compile(r"\d?d\d{1,3}(?:[-+]\d{1,3})?")
OPENING = re.compile(r"[\s.:,;|(—–-]*")
CLOSING = re.compile(r"(?:[^()]|\([^()]*\))*\)")
SENTENCE_END = re.compile(r"[.!?;](?: |$)|$")


class Item(NamedTuple):
    low: int
    high: int
    start: int
    end: int
    """Where its words stand."""


def items_after(text: str, start: int, dice: str) -> list[Item]:
    """The entries that follow some dice, if they take each total just once."""
    opening = OPENING.match(text, start)
    assert opening
    bracket = opening[0].endswith("(")
    first = (bracket and KEY.match(text, opening.end() - 1)) or KEY.match(text, opening.end())
    if not (first and SIMPLE.fullmatch(dice)):
        return []
    keys: list[re.Match[str]] = []
    ranges: list[Range] = []
    for key in KEY.finditer(text, first.start()):
        keys.append(key)
        ranges += read_key(key[1] or key[2])
        if size(ranges) >= size(totals(dice)):
            break
    if len(keys) < 2 or merge(ranges) != totals(dice) or size(ranges) != size(totals(dice)):
        return []
    stop = SENTENCE_END.search(text, keys[-1].end())
    assert stop
    last = stop.start()
    if closing := CLOSING.match(text, keys[-1].end(), last):
        last = closing.end() - 1
    items = []
    for key, end in zip(keys, [*(key.start() for key in keys[1:]), last], strict=True):
        words = text[key.end() : end].rstrip(" ,;.|/")
        items += [
            Item(int(low), int(high), key.end(), key.end() + len(words)) for low, high in read_key(key[1] or key[2])
        ]
    return items
