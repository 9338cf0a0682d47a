"""The source of every die face and card: a `Cup` gives faces from a player or a test, or else random ones."""

import os
from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

from pyengine.errors import InputError

Face = int | str
"""What a die shows; a card, "QS"; a pair of percentile dice, "70+3"; or a d6 thrown for a d3, "d6=5"."""

Thrown = tuple[str, Face]
"""A face with the kind of die that showed it: ("1..6", 4) or ("card", "QS")."""

Option = TypeVar("Option", int, str)

PERCENTILE = range(1, 101)
WORD = 2**32


class Chance(Protocol):
    """A source of random bytes, such as a seeded `random.Random`."""

    def randbytes(self, n: int, /) -> bytes: ...


class SystemChance:
    """It keeps no state, so two copies of one interpreter never roll alike."""

    randbytes = staticmethod(os.urandom)


CHANCE: Chance = SystemChance()


class FacesNeededError(InputError):
    """The given faces ran out. Ask the player for these, add them, and roll again from the start."""

    def __init__(self, count: int, options: Sequence[int] | Sequence[str]) -> None:
        kind = f"from {options[0]} to {options[-1]}" if isinstance(options[0], int) else "from the deck, such as QS"
        super().__init__(f"too few faces: give {count} more, {kind}")
        self.count = count
        self.options = options


class Cup:
    """Gives out the `given` faces in order, then random ones. With `chance=None` it asks for more instead.

    `spare` faces were thrown earlier and taken back. They come up again before any new random face does.
    """

    def __init__(
        self, given: Iterable[Face] = (), *, chance: Chance | None = CHANCE, spare: Iterable[Thrown] = ()
    ) -> None:
        self.given = list(given)
        self.spare = list(spare)
        self.chance = chance
        self._throws: list[tuple[Sequence[Face], Sequence[Face]]] = []

    @property
    def thrown(self) -> list[Thrown]:
        """Every face given out so far."""
        return [(_kind(options), face) for options, faces in self._throws for face in faces]

    def throw(self, count: int, sides: Sequence[int]) -> list[int]:
        """Throw `count` dice, each showing one of `sides`: `throw(2, range(1, 7))` is 2d6."""
        return self._take(count, sides)

    def draw(self, cards: Sequence[str]) -> str:
        """Draw one of the cards that are left."""
        return self._take(1, tuple(cards))[0]

    def finish(self) -> None:
        """Refuse faces that were given but never asked for."""
        if self.given:
            raise InputError(f"too many faces: {', '.join(map(str, self.given))} left over; leave them out")

    def _take(self, count: int, options: Sequence[Option]) -> list[Option]:
        faces = self._known(count, options) if self.given or self.spare else []
        size = len(options)
        # Words past the last whole multiple of `size` would favour the low faces.
        fair = WORD - WORD % size
        while (missing := count - len(faces)) > 0:
            if self.chance is None:
                raise FacesNeededError(missing, options)
            for word in memoryview(self.chance.randbytes(4 * missing)).cast("I"):
                if word < fair:
                    faces.append(options[word % size])
        self._throws.append((options, faces[:]))
        return faces

    def _known(self, count: int, options: Sequence[Option]) -> list[Option]:
        faces = [_checked(face, options) for face in self.given[:count]]
        del self.given[:count]
        kind = _kind(options)
        for spare in [spare for spare in self.spare if spare[0] == kind and spare[1] in options][: count - len(faces)]:
            self.spare.remove(spare)
            faces.append(_checked(spare[1], options))
        return faces


def _kind(options: Sequence[Face]) -> str:
    return "card" if isinstance(options[0], str) else f"{options[0]}..{options[-1]}"


def _checked(face: Face, options: Sequence[Option]) -> Option:
    if isinstance(face, str) and options == PERCENTILE:
        face = _percentile(face)
    if isinstance(face, str) and options in (range(1, 3), range(1, 4)):
        face = {f"d6={thrown}": -(-thrown * len(options) // 6) for thrown in range(1, 7)}.get(face, face)
    if face in options:
        return options[options.index(face)]
    if _kind(options) == "card":
        raise InputError(f"{face} is not in the deck; name a card that has not been drawn, such as {options[0]}")
    if not isinstance(options, range):
        raise InputError(f"this die cannot show {face}; give one of {', '.join(map(str, dict.fromkeys(options)))}")
    raise InputError(f"this die cannot show {face}; give a face from {options[0]} to {options[-1]}")


def _percentile(face: str) -> Face:
    """Real percentile dice, tens and then units: "00+7" is 7, and "00+0" or "00" is 100."""
    pairs = {f"{tens}0+{units}": tens * 10 + units or 100 for tens in range(10) for units in range(10)}
    return 100 if face == "00" else pairs.get(face, face)
