"""A cursor in a dice expression, which builds the normalised text of what it has read."""

import re

from pyengine import limits
from pyengine.dice.arithmetic import too_large
from pyengine.errors import InputError, LimitError

FULL_WIDTH = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
# One character for one, so that an error still points at the right place.
PRINTED = str.maketrans("‐‑‒–—−×✕·÷", "------***/") | FULL_WIDTH

SHOWN = 20


class NotationError(InputError):
    def __init__(self, message: str, problem: str = "") -> None:
        super().__init__(message)
        self.problem = problem
        """The message without its place."""


class Scanner:
    def __init__(self, typed: str) -> None:
        if len(typed) > limits.CHARACTERS:
            raise LimitError(f"a dice expression may have at most {limits.CHARACTERS:,} characters; shorten it")
        self.typed = typed
        # Lowering "İ" gives two characters.
        self.text = (typed if typed.isascii() else typed.translate(PRINTED).replace("İ", "i")).lower()
        self.at = 0
        self.written = ""
        self.warning: str | None = None

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Step over `pattern`, if it comes next."""
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found

    def skip(self, sign: str) -> bool:
        """Step over `sign`, if it comes next, and write it."""
        rest = self.text[self.at :].lstrip()
        if not rest.startswith(sign):
            return False
        self.at = len(self.text) - len(rest) + len(sign)
        self.written += sign
        return True

    def fault(self, problem: str, at: int | None = None) -> InputError:
        """An error that marks the place: `2d6+▸*3 (character 5): ...`."""
        at = len(self.text) - len(self.text[self.at if at is None else at :].lstrip())
        before = ("…" if at > SHOWN else "") + self.typed[max(at - SHOWN, 0) : at]
        after = self.typed[at : at + SHOWN] + ("…" if len(self.typed) > at + SHOWN else "")
        place = "".join(letter if letter.isprintable() else " " for letter in f"{before}▸{after}")
        return NotationError(f"{place} (character {at + 1}): {problem}", problem)


def whole(digits: str) -> int:
    number = int(digits)
    if abs(number) > limits.NUMBER:
        raise too_large()
    return number
