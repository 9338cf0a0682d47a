"""The public names. Import them from `pyengine`."""

from pyengine.cards import DECK, card_name, rank, suit
from pyengine.cup import Cup
from pyengine.dice import name_key, roll
from pyengine.dice.odds import odds
from pyengine.errors import BookError, InputError, LimitError, RollbookError, SaveError
from pyengine.play.actions import Action
from pyengine.play.bookkeeping import Purse, count_down
from pyengine.play.cells import at_least_one, dice_in, numbers_at, only_number
from pyengine.play.ids import new_id
from pyengine.play.lists import draw_from, write_list
from pyengine.play.names import find_name, find_named, name_among, same_name
from pyengine.play.numerals import count, signed
from pyengine.play.panels import Cards, Clock, Due, Field, Ledger, Line, Meter, Panel
from pyengine.play.play import Play
from pyengine.play.questions import Asking, Option, options_for, percent, result_of
from pyengine.play.records import Character, Record, labelled, stat
from pyengine.play.references import records_in, reference
from pyengine.play.rolls import Adjust, Check, prepare_roll
from pyengine.play.rows import Row
from pyengine.play.sheets import fields_of
from pyengine.play.sums import Sum, read_sum
from pyengine.play.system import BookTable, Rule, Steps, System

__all__ = [
    "DECK",
    "Action",
    "Adjust",
    "Asking",
    "BookError",
    "BookTable",
    "Cards",
    "Character",
    "Check",
    "Clock",
    "Cup",
    "Due",
    "Field",
    "InputError",
    "Ledger",
    "LimitError",
    "Line",
    "Meter",
    "Option",
    "Panel",
    "Play",
    "Purse",
    "Record",
    "RollbookError",
    "Row",
    "Rule",
    "SaveError",
    "Steps",
    "Sum",
    "System",
    "at_least_one",
    "card_name",
    "count",
    "count_down",
    "dice_in",
    "draw_from",
    "fields_of",
    "find_name",
    "find_named",
    "labelled",
    "name_among",
    "name_key",
    "new_id",
    "numbers_at",
    "odds",
    "only_number",
    "options_for",
    "percent",
    "prepare_roll",
    "rank",
    "read_sum",
    "records_in",
    "reference",
    "result_of",
    "roll",
    "same_name",
    "signed",
    "stat",
    "suit",
    "write_list",
]
