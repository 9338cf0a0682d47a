"""The public names. Import them from `pyengine`."""

from pyengine.cards import DECK, card_name, rank, suit
from pyengine.cup import Cup
from pyengine.dice import roll
from pyengine.dice.odds import odds
from pyengine.errors import BookError, InputError, LimitError, RollbookError, SaveError
from pyengine.play.cells import at_least_one, dice_in, numbers_at, only_number
from pyengine.play.lists import draw_from, write_list
from pyengine.play.numerals import count, signed
from pyengine.play.panels import Cards, Clock, Due, Ledger, Line, Meter, Panel
from pyengine.play.play import Play
from pyengine.play.questions import Asking, Option, percent
from pyengine.play.records import labelled, stat
from pyengine.play.rows import Row
from pyengine.play.system import Action, BookTable, Character, Rule, Steps, System

__all__ = [
    "DECK",
    "Action",
    "Asking",
    "BookError",
    "BookTable",
    "Cards",
    "Character",
    "Clock",
    "Cup",
    "Due",
    "InputError",
    "Ledger",
    "LimitError",
    "Line",
    "Meter",
    "Option",
    "Panel",
    "Play",
    "RollbookError",
    "Row",
    "Rule",
    "SaveError",
    "Steps",
    "System",
    "at_least_one",
    "card_name",
    "count",
    "dice_in",
    "draw_from",
    "labelled",
    "numbers_at",
    "odds",
    "only_number",
    "percent",
    "rank",
    "roll",
    "signed",
    "stat",
    "suit",
    "write_list",
]
