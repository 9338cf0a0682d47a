"""Dice are an input. Every face and card comes out of a cup, whether chance, a player or a test put it there."""

from collections import deque
from collections.abc import Iterable, Sequence
from random import Random, SystemRandom

from pyengine.errors import InputError

Face = int | str
"""What a die shows, or a card such as "QS"."""

Thrown = tuple[str, Face]
"""A face with the kind of die that showed it: ("1..6", 4) or ("card", "QS")."""

# It keeps no state, so two copies of one interpreter never roll alike.
CHANCE = SystemRandom()


class FacesNeededError(InputError):
    """The given faces ran out. Ask the player for these, add them, and roll again from the start."""

    def __init__(self, count: int, options: range | Sequence[str]) -> None:
        kind = f"from {options[0]} to {options[-1]}" if isinstance(options, range) else "from the deck, such as QS"
        super().__init__(f"too few faces: give {count} more, {kind}")
        self.count = count
        self.options = options


class Cup:
    """Gives out the `given` faces in order, then random ones. With `chance=None` it asks for more instead.

    `spare` faces were thrown earlier and taken back. They come up again before any new random face does.
    """

    def __init__(
        self, given: Iterable[Face] = (), *, chance: Random | None = CHANCE, spare: Iterable[Thrown] = ()
    ) -> None:
        self.given = deque(given)
        self.spare = list(spare)
        self.chance = chance
        self.thrown: list[Thrown] = []

    def throw(self, count: int, sides: range) -> list[int]:
        """Throw `count` dice, each showing one of `sides`: `throw(2, range(1, 7))` is 2d6."""
        return [int(face) for face in self._take(count, sides, f"{sides[0]}..{sides[-1]}")]

    def draw(self, cards: Sequence[str]) -> str:
        """Draw one of the cards that are left."""
        return str(self._take(1, cards, "card")[0])

    def finish(self) -> None:
        """Refuse faces that were given but never asked for."""
        if self.given:
            raise InputError(f"too many faces: {', '.join(map(str, self.given))} left over; leave them out")

    def _take(self, count: int, options: range | Sequence[str], kind: str) -> list[Face]:
        faces: list[Face] = []
        while len(faces) < count and (face := self._known(options, kind)) is not None:
            faces.append(face)
        if missing := count - len(faces):
            if self.chance is None:
                raise FacesNeededError(missing, options)
            faces += [options[self.chance.randrange(len(options))] for _ in range(missing)]
        self.thrown += [(kind, face) for face in faces]
        return faces

    def _known(self, options: range | Sequence[str], kind: str) -> Face | None:
        if self.given:
            face = self.given.popleft()
            if face in options:
                return face
            if isinstance(options, range):
                raise InputError(f"this die cannot show {face}; give a face from {options[0]} to {options[-1]}")
            raise InputError(f"{face} is not in the deck; name a card that has not been drawn")
        for index, (spare_kind, face) in enumerate(self.spare):
            if spare_kind == kind and face in options:
                return self.spare.pop(index)[1]
        return None
