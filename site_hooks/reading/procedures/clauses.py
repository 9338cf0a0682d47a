"""Sentences that hang on a roll: "Roll 1d6. On a 1, [a monster](#monsters) comes."."""

import re
from typing import Any

from pyengine.procedures.program import Item, When
from site_hooks.reading import words
from site_hooks.reading.keys import read_key
from site_hooks.reading.outcomes import NUMBERS
from site_hooks.reading.procedures.outcomes import plain_ranges, roll_in
from site_hooks.reading.procedures.pieces import Piece

KEY = rf"\d (?:{words.OR}) \d\b|{NUMBERS}"
# In the middle of a clause it needs a stop, since "on a 3 day trip" is no outcome.
OPENING = re.compile(
    rf"(?P<first>(?:^|[.,:;!(–—])\s*)?(?<!\w)(?:{words.ON_A}) (?P<key>{KEY})(?=[,:]|(?(first) (?![\d-])|(?!)))",
    re.IGNORECASE,
)
NEXT_SENTENCE = re.compile(r"[.!?;。]\W*\w")
GATED = ("roll", "call", "change", "stop")


def has_clause(pieces: list[Piece]) -> bool:
    return any(OPENING.search(f"{piece.words} ") for piece in pieces if not piece.does)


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
        for piece in pieces:
            if not piece.does:
                said += str(piece.words)
                if opening := [*OPENING.finditer(f"{piece.words} ")][-1:] if self.roll else []:
                    ranges, said = plain_ranges(read_key(opening[0]["key"])), str(piece.words)[opening[0].end() :]
                    clause = When(op="when", ranges=ranges, item=Item(id="", code=[])) if ranges else None
            elif isinstance(piece.words, str):
                said += piece.words
            if NEXT_SENTENCE.search(said):
                clause = None
            if clause and piece.does and piece.does["op"] in GATED:
                self.roll["kept"] = True
                piece = piece._replace(does={**clause, "item": Item(id="", code=[piece.does])})
            elif piece.does and roll_in([piece.does]) is not None:
                self.roll = piece.does
            gated.append(piece)
        return gated
