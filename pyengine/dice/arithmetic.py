"""Exact arithmetic on totals. Only a division makes a fraction, and only then is `fractions` imported."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeAlias

from pyengine import limits
from pyengine.errors import InputError, LimitError

if TYPE_CHECKING:
    from fractions import Fraction

Number: TypeAlias = "int | Fraction"


def too_large() -> LimitError:
    return LimitError(f"a number in a roll may be at most {limits.NUMBER:,}, and no finer; use smaller numbers")


def checked(number: Number) -> Number:
    """The number, as an int if it is whole."""
    if type(number) is int and abs(number) <= limits.NUMBER:
        return number
    if abs(number.numerator) > limits.NUMBER or number.denominator > limits.NUMBER:
        raise too_large()
    return number.numerator if number.denominator == 1 else number


def plain(number: Number) -> int | float:
    """The number as JSON can hold it."""
    return number.numerator if number.denominator == 1 else float(number)


def divide(left: Number, right: Number) -> Number:
    from fractions import Fraction

    if right == 0:
        raise InputError("this roll divides by zero; change what follows the /")
    return Fraction(left, right)


def power(base: Number, exponent: Number) -> Number:
    if exponent.denominator != 1:
        raise InputError(f"cannot raise to the power {exponent}; use a whole number")
    if abs(exponent.numerator) > limits.NUMBER.bit_length() and base not in (-1, 0, 1):
        raise too_large()
    raised: Number = base ** abs(exponent.numerator)
    return raised if exponent >= 0 else divide(1, raised)


def round_away(number: Number) -> int:
    """Halves go away from zero."""
    size = (2 * max(number, -number) + 1) // 2
    return size if number >= 0 else -size


OPERATIONS: dict[str, Callable[[Number, Number], Number]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": divide,
    "^": power,
    "min": min,
    "max": max,
}

FUNCTIONS: dict[str, Callable[[Number], Number]] = {
    "floor": lambda number: number // 1,
    "ceil": lambda number: -(-number // 1),
    "round": round_away,
    "abs": lambda number: max(number, -number),
}
