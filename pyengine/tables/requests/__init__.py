"""What a page or the command line may ask about tables, and the answers, all as plain data."""

from pyengine.tables.requests.common import OddsRequest, What
from pyengine.tables.requests.listings import Listing, listing, rollers
from pyengine.tables.requests.probabilities import Chance, chances, odds
from pyengine.tables.requests.rolls import RollRequest, needs, roll, rolled

__all__ = [
    "Chance",
    "Listing",
    "OddsRequest",
    "RollRequest",
    "What",
    "chances",
    "listing",
    "needs",
    "odds",
    "roll",
    "rolled",
    "rollers",
]
