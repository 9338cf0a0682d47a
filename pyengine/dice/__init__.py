"""Dice notation: `parser` reads it into a `tree`, `rolling` throws it, and `odds` (imported on demand) counts it."""

from pyengine.dice.dice_roller import from_dice_roller
from pyengine.dice.extremes import bounds
from pyengine.dice.listing import throws
from pyengine.dice.names import NameNeededError, Names, name_key
from pyengine.dice.parser import normalise, parse
from pyengine.dice.prose import find_chances, find_dice
from pyengine.dice.rolling import Roll, roll
from pyengine.dice.sums import sum_before

__all__ = [
    "NameNeededError",
    "Names",
    "Roll",
    "bounds",
    "find_chances",
    "find_dice",
    "from_dice_roller",
    "name_key",
    "normalise",
    "parse",
    "roll",
    "sum_before",
    "throws",
]
