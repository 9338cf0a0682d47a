"""Sentences that hang on a roll: "Roll 1d6. On a 1, [a monster](#monsters) comes."."""

import re
from collections.abc import Sequence
from math import inf
from typing import Any

from pyengine.procedures.program import Item, When
from site_hooks.reading import words
from site_hooks.reading.keys import Range, merge, read_key, without
from site_hooks.reading.outcomes import NUMBERS
from site_hooks.reading.procedures.outcomes import plain_ranges, roll_in
from site_hooks.reading.procedures.pieces import Piece

KEY = rf"\d (?:{words.OR}) \d\b|{NUMBERS}"
# In the middle of a clause it needs a stop, since "on a 3 day trip" is no outcome.
OPENING = re.compile(
    rf"(?P<first>(?:^|[.,:;!(–—])\s*)?(?<!\w)(?:{words.ON_A}) (?P<key>{KEY})(?=[,:]|(?(first) (?![\d-])|(?!)))",
    re.IGNORECASE,
)
OTHERWISE = re.compile(r"[.,;] ?(?:otherwise|sonst|sinon)\b", re.IGNORECASE)
NEXT_SENTENCE = re.compile(r"[.!?;。]\W*\w")
GATED = ("roll", "call", "change", "stop")


def has_clause(pieces: list[Piece]) -> bool:
    return any(OPENING.search(f"{piece.words} ") for piece in pieces if not piece.does)


def _when(ranges: Sequence[Range]) -> When | None:
    return When(op="when", ranges=plain_ranges(tuple(ranges)), item=Item(id="", code=[])) if ranges else None


class Clauses:
    """For one procedure, since the roll may stand in an earlier step."""

    def __init__(self) -> None:
        self.roll: Any = None

    def gate(self, pieces: list[Piece]) -> list[Piece]:
        """The same pieces, with what such a sentence rolls or changes made to wait for its totals.

        Mechanics that follow the sentence with no word between belong to it.
        """
        gated: list[Piece] = []
        clause: When | None = None
        said = ""
        taken: list[Range] = []
        for piece in pieces:
            if not piece.does:
                said += str(piece.words)
                openings = list(OPENING.finditer(f"{piece.words} "))
                if self.roll and openings:
                    ranges, said = read_key(openings[-1]["key"]), str(piece.words)[openings[-1].end() :]
                    clause = _when(ranges)
                taken += [each for found in openings for each in read_key(found["key"])]
                if self.roll and taken and (rest := OTHERWISE.search(said)):
                    clause, said = _when(without([(-inf, inf)], merge(taken))), said[rest.end() :]
            elif isinstance(piece.words, str):
                said += piece.words
            if NEXT_SENTENCE.search(said):
                clause = None
            if clause and piece.does and piece.does["op"] in GATED:
                self.roll["kept"] = True
                piece = piece._replace(does={**clause, "item": Item(id="", code=[piece.does])})
            elif piece.does and roll_in([piece.does]) is not None:
                self.roll, taken = piece.does, []
            gated.append(piece)
        return gated
