"""How well do some dice suit some rows?"""

from functools import lru_cache
from math import inf, isfinite
from operator import itemgetter

from pyengine.dice import bounds, throws
from site_hooks.reading.keys import Range, merge, size, without

REAL_DICE = (4, 6, 8, 10, 12, 20, 30, 100, 1000)
SUMS = {
    (2, 8): "2d4",
    (2, 12): "2d6",
    (3, 18): "3d6",
    (2, 16): "2d8",
    (2, 20): "2d10",
    (2, 24): "2d12",
    (4, 24): "4d6",
    (2, 40): "2d20",
    (11, 66): "d66",
    (111, 666): "d666",
}
TENS_AND_UNITS = {
    (11, tens * 10 + units): f"1d{tens}*10+1d{units}"
    for tens in (4, 6, 8)
    for units in (4, 6, 8)
    if (tens, units) != (6, 6)
}
"""A d44 or a d68 is read like a d66."""
DIGIT_DICE = ("d66", "d66s", "d666", *TENS_AND_UNITS.values())


@lru_cache(maxsize=256)
def totals(dice: str) -> list[Range]:
    """What the dice can show. A d66 has holes."""
    if listed := throws(dice):
        return merge((total, total) for _, total in listed)
    low, high = bounds(dice)
    return [(-inf if low is None else low, inf if high is None else high)]


def gaps(dice: str, ranges: list[Range]) -> list[Range]:
    return without(totals(dice), merge(ranges))


def out_of_reach(dice: str, ranges: list[Range]) -> list[Range]:
    reach = totals(dice)
    if merge(ranges) == reach:
        return []
    return [(low, high) for low, high in ranges if not any(start <= high and low <= end for start, end in reach)]


def covers(dice: str, ranges: list[Range]) -> bool:
    """Most throws find a row."""
    return size(gaps(dice, ranges)) <= 0.3 * size(totals(dice)) < inf


def fits(dice: str, ranges: list[Range]) -> bool:
    """The rows run from the dice's lowest total to their highest, give or take a slip in between."""
    low, high = totals(dice)[0][0], totals(dice)[-1][1]
    if (whole := merge(ranges)) == totals(dice):
        return True
    at_the_ends = whole[0][0] <= low and whole[-1][1] in (high, inf)
    return at_the_ends and len(out_of_reach(dice, ranges)) <= len(ranges) // 10 and covers(dice, ranges)


def implied(ranges: list[Range]) -> str | None:
    """The dice that these rows must be for, if they are for dice."""
    first, last = min(ranges)[0], max(map(itemgetter(1), ranges))
    if not isfinite(first + last):
        return None
    if (first, last) == (11, 66) and merge(ranges) == totals("d66s"):
        return "d66s"
    ends = (int(first), int(last))
    if (digits := TENS_AND_UNITS.get(ends)) and merge(ranges) == totals(digits):
        return digits
    dice = f"1d{last:.0f}" if first <= 1 and last in REAL_DICE else SUMS.get(ends)
    return dice if dice and fits(dice, ranges) else None


def likeliest(ranges: list[Range]) -> str | None:
    """The dice that rows with an open end, such as "2-5, 6-8, 9+", are most often for."""
    (low, first), *_, (last, high) = sorted(ranges)
    if high != inf or len(merge(ranges)) > 1:
        return None
    if 9 <= last <= 12 and (low == 2 or (low == -inf and 2 <= first <= 6)):
        return "2d6"
    return next((f"1d{sides}" for sides in REAL_DICE[1:-1] if low <= 1 <= first and sides / 2 < last <= sides), None)
