"""The numbers that lead to a row: `7`, `3–5`, `97-00`, `10+`, `2 or less`, `1, 8, 16`, `1/2`."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from math import inf

from site_hooks.reading import words

Range = tuple[float, float]
"""Both ends count. An open end is infinite."""

PRINT = str.maketrans(
    {
        **dict.fromkeys("‐‑‒–—―−~…〜～－", "-"),
        **dict.fromkeys("\ufe0f\u20e3", ""),  # What makes a digit a keycap.
        **dict(zip("⚀⚁⚂⚃⚄⚅＋，、", "123456+,,", strict=True)),
        **{chr(ord("①") + index): str(index + 1) for index in range(20)},
        **{chr(ord("０") + digit): str(digit) for digit in range(10)},
    }
)
DIGIT = re.compile(r"[\d⚀-⚅①-⑳]")
FACE_AFTER_FACE = re.compile(r"(?<=[⚀-⚅]) ?(?=[⚀-⚅])")
N = r"([-+]?\d{1,7})"
BETWEEN = re.compile(rf"{N}(?: ?(?:-{{1,2}}?|\.\.|(?<= )(?:{words.TO})(?= )) ?{N})?(\+)?")
AT_MOST = re.compile(rf"(?:<=|≤|{words.UP_TO}) ?{N}|{N} ?(?:-|{words.OR_LESS})")
AT_LEAST = re.compile(rf"(?:>=|≥) ?{N}|{N} ?(?:\+|{words.OR_MORE})")
BEYOND = re.compile(rf"(<|under|below|less than|>|over|above|more than) ?{N}")
TRIMMINGS = re.compile(r"(?: ?[.)\]:*%†]| \([^()]*\))+$|^[(\[#*]+|^nat(?:ural)? |%|(?<=\d)\.(?= ?-)")
TYPED_DASH = re.compile(r"^(\d+)-{2,3}")
COMMA = re.compile(rf", ?(?!\d{{3}})|, | (?:{words.OR}|{words.AND}) (?=\d)")
SLASHED = re.compile(r"\d{1,3}(?:/\d{1,3})+")
# What starts a row in a list: "3-4.", "10+:", "2 or 3 -", "On a 6,". With no stop after it, it may be a quantity.
# Stars are what is left of bold that was never closed.
UP_TO = rf" ?[-‒–—−~〜～－] ?\d{{1,4}}| (?:{words.TO}) \d{{1,3}}(?![-\w])"
LISTED = (
    rf"(?:(?:, |/| (?:{words.OR}|{words.AND}) )\d{{1,3}}(?:{UP_TO})?)+(?=[.,):]| [-–—=→])|"
    rf"(?:(?:/|,(?!\d{{3}})| (?:{words.OR}|{words.AND}) )\d{{1,3}})+"
)
LEADING = re.compile(
    rf"(?P<on>(?i:{words.ON_A}|{words.ON}) )?\**(?P<open>[(\[](?=[^ ]+[)\]]))?(?P<key>(?:[<>≤≥]=? ?)?\d{{1,4}}"
    rf"(?:(?:{UP_TO})(?:{LISTED})?|\+|[-–](?=[\s:,])| (?:{words.OR_LESS}|{words.OR_MORE})|{LISTED})?)"
    r"[*\ufe0f\u20e3]*(?:(?P<stop>(?(open)\.?[)\]](?::?\s+|[-–—])|(?!))|"
    r"[.):]\s*(?!\d)|[：．、）]\s*|[.):]\s+| :\s+|(?(on),\s+|(?!))|"
    r"(?P<dash>\s+[-–—=]\s+|\s*(?:[→⇒]|[-=]>)\s*|=\s*|[-–—](?=[A-ZÀ-ÞА-Я][^\W\d])))|\s+)(?=\S)"
)
# The less plain of those: "Roll 1-2:", "1 to 2", "2,12", "2/12", "1=Fog", "1-Fog".
LOOSELY = re.compile(
    rf"(?i:{words.ON}) \d|\d+(?: (?:{words.TO}|{words.AND}) \d|,\d|/\d\d|[-–]\d+, \d+[-–:])|\S*[\d\]][-–—=][^\W\d]"
)
DASHED = re.compile(r"(?P<key>\d{1,4}) [-–—] ")
NUMBERS_ONLY = re.compile(r"[\d, ]+")
LONGEST_KEY = 200
"""The even totals of a d100."""


@lru_cache(maxsize=4096)
def read_key(text: str) -> tuple[Range, ...]:
    """The ranges that a cell names; none if it holds anything else."""
    if text.isdecimal() and len(text) < 8:  # Most keys are, and need none of what follows.
        return ((number(text), number(text)),)
    if len(text) > LONGEST_KEY or (len(text) > 60 and not NUMBERS_ONLY.fullmatch(text)) or not DIGIT.search(text):
        return ()
    text = FACE_AFTER_FACE.sub(", ", text)
    if text[0] == text[-1] == "$":  # Set as mathematics, by a tool that read a printed page.
        text = text[1:-1]
    ranges: list[Range] = []
    for piece in COMMA.split(TYPED_DASH.sub(r"\1-", TRIMMINGS.sub("", text.translate(PRINT).lower()))):
        if not (found := read_range(piece.strip())):
            return ()
        ranges += found
    return tuple(merge(ranges))


def read_range(text: str) -> list[Range]:
    if match := AT_MOST.fullmatch(text):
        return [(-inf, int(match[1] or match[2]))]
    if match := AT_LEAST.fullmatch(text):
        return [(number(match[1] or match[2]), inf)]
    if match := BEYOND.fullmatch(text):
        below = match[1] in ("<", "under", "below", "less than")
        return [(-inf, int(match[2]) - 1) if below else (int(match[2]) + 1, inf)]
    if SLASHED.fullmatch(text):  # "3/4" is 3 or 4, but "1/4" is a quarter.
        faces = list(map(int, text.split("/")))
        return [(faces[0], faces[-1])] if all(low + 1 == high for low, high in pairwise(faces)) else []
    if not (match := BETWEEN.fullmatch(text)):
        return []
    low, high = number(match[1]), inf if match[3] else number(match[2] or match[1])
    if match[1] == "00" and high < 100:  # Percentile dice show 00 for 100, wherever the table lists it.
        return [(1, high), (100, 100)]
    if match[2] == "0" and 0 < low < 100:  # A d10 shows 0 for 10, and a spreadsheet cuts 00 to 0.
        return [(low, 10 if low < 10 else 100)]
    return [(low, high)] if low <= high else []


def number(digits: str) -> int:
    return {"00": 100, "000": 1000}.get(digits) or int(digits)


def successors(number: float) -> tuple[float, ...]:
    """A d66 goes from 16 to 21."""
    return (number + 1, number + 5) if number % 10 == 6 else (number + 1,)


def merge(ranges: Iterable[Range]) -> list[Range]:
    """The same numbers in the fewest ranges, in order."""
    merged: list[Range] = []
    for low, high in sorted(ranges):
        if merged and low <= merged[-1][1] + 1:
            if high > merged[-1][1]:
                merged[-1] = (merged[-1][0], high)
        else:
            merged.append((low, high))
    return merged


def without(ranges: list[Range], taken: list[Range]) -> list[Range]:
    """What is left of merged `ranges` once merged `taken` is gone."""
    left: list[Range] = []
    for low, high in ranges:
        for start, end in taken:
            if start > high:
                break
            if end >= low:
                left += [(low, start - 1)] if start > low else []
                low = end + 1
        if low <= high and low != inf:
            left.append((low, high))
    return left


def size(ranges: Iterable[Range]) -> float:
    return sum(high - low + 1 for low, high in ranges)


def show(numbers: Range) -> str:
    low, high = numbers
    if low == -inf:
        return f"{high:.0f} or less"
    return f"{low:.0f}" if low == high else f"{low:.0f}+" if high == inf else f"{low:.0f}-{high:.0f}"
