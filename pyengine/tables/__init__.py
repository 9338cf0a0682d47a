"""Rolls on a book's tables, and follows where their rows lead."""

from pyengine.tables.book import Book
from pyengine.tables.chances import early_throws, row_odds
from pyengine.tables.rolling import RollContext, roll_table
from pyengine.tables.text import plain_text, sum_text
from pyengine.tables.throwing import roll_dice

__all__ = ["Book", "RollContext", "early_throws", "plain_text", "roll_dice", "roll_table", "row_odds", "sum_text"]
