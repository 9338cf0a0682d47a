"""Rolls on a book's tables, and follows where their rows lead."""

from pyengine.tables.book import Book
from pyengine.tables.chances import early_throws, row_odds
from pyengine.tables.rolling import Modifiers, Tap, roll_dice, roll_parts, roll_table
from pyengine.tables.rows import find_row
from pyengine.tables.text import plain_text, sum_text

__all__ = [
    "Book",
    "Modifiers",
    "Tap",
    "early_throws",
    "find_row",
    "plain_text",
    "roll_dice",
    "roll_parts",
    "roll_table",
    "row_odds",
    "sum_text",
]
