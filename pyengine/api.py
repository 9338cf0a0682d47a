"""The public names. Import them from `pyengine`."""

from pyengine.cards import DECK, card_name, rank, suit
from pyengine.cup import Cup
from pyengine.dice import roll
from pyengine.dice.odds import odds
from pyengine.errors import BookError, InputError, LimitError, RollbookError, SaveError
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
    "card_name",
    "labelled",
    "odds",
    "percent",
    "rank",
    "roll",
    "stat",
    "suit",
]
