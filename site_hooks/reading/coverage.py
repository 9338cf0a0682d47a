"""How well do some dice suit some rows?"""

from functools import lru_cache
from math import inf, isfinite

from pyengine.dice import bounds, throws
from site_hooks.reading.keys import Range, merge, size, without

REAL_DICE = (4, 6, 8, 10, 12, 20, 30, 100, 1000)
SUMS = {
    (2, 8): "2d4",
    (2, 12): "2d6",
    (3, 18): "3d6",
    (2, 16): "2d8",
    (2, 20): "2d10",
    (11, 66): "d66",
    (111, 666): "d666",
}
DIGIT_DICE = ("d66", "d66s", "d666")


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
    first, last = min(start for start, _ in ranges), max(end for _, end in ranges)
    if not isfinite(first + last):
        return None
    if (first, last) == (11, 66) and merge(ranges) == totals("d66s"):
        return "d66s"
    dice = f"1d{last:.0f}" if first <= 1 and last in REAL_DICE else SUMS.get((int(first), int(last)))
    return dice if dice and fits(dice, ranges) else None
