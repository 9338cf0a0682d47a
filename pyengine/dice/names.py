"""Names in a roll, such as the STR of `1d6+STR`. They may hold blanks and any script."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TypeAlias
from unicodedata import normalize

from pyengine.dice.arithmetic import checked
from pyengine.errors import InputError

Names: TypeAlias = Mapping[str, int]
"""The value of each name that a roll may hold."""

# The accents and vowel signs of many scripts are no letters to `\w`.
LETTER = r"[\w\u0300-\u1fff\u3099\u309a]"
WORD = rf"{LETTER}+(?:['’]{LETTER}*)?"
OPERATOR_WORD = r"x(?=[\s\d(]|d\d|$)|(?:plus|minus|times|divided by)\b"
NAME = rf"(?=[^\W\d]){WORD}(?:[ ]+(?!{OPERATOR_WORD}|\d*d[\d%]){WORD})*"
JOINT = r"[-_\s‐‑–]+"


class NameNeededError(InputError):
    def __init__(self, name: str) -> None:
        super().__init__(f"the name {name} has no value; give it one")
        self.name = name
        self.key = name_key(name)


@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """Names match whatever their case, spacing and hyphens: "Fast-Talk" is "fast talk"."""
    composed = name if name.isascii() else normalize("NFC", name).replace("’", "'")
    return re.sub(JOINT, " ", composed.casefold()).strip()


def name_pattern(name: str) -> str:
    """A regular expression for the spellings of a name."""
    words = (re.escape(word).replace("'", "['’]") for word in re.split(JOINT, name.strip().replace("’", "'")))
    return rf"(?i:{JOINT.join(words)})(?!{LETTER})"


def values_of(needed: Sequence[str], names: Names | None) -> Names:
    """The values of the `needed` names, by their keys. A missing one is asked for before any die is thrown."""
    given = {name_key(name): value for name, value in (names or {}).items()}
    for name in needed:
        if name_key(name) not in given:
            raise NameNeededError(name)
        checked(given[name_key(name)])
    return given
