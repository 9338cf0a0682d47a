"""A deck of 52 cards. It is whatever its discards leave, so a list of discards is all there is to save."""

from pyengine.cup import Cup

SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
RANK_NAMES = {"A": "Ace", "J": "Jack", "Q": "Queen", "K": "King"}

DECK = tuple(rank + suit for suit in SUITS for rank in RANKS)


def suit(card: str) -> str:
    """The suit of "QS" is "spades"."""
    return SUITS[card[-1]]


def rank(card: str) -> int:
    """From 1 for an ace to 13 for a king."""
    return RANKS.index(card[:-1]) + 1


def card_name(card: str) -> str:
    """The name of "QS" is "Queen of spades"."""
    return f"{RANK_NAMES.get(card[:-1], card[:-1])} of {suit(card)}"


def cards_left(discards: list[str]) -> list[str]:
    """The cards that the next draw can give. An empty deck is about to be shuffled, so that is all of them."""
    gone = set(discards)
    return [card for card in DECK if card not in gone] or list(DECK)


def draw(discards: list[str], cup: Cup) -> str:
    """Draw a card and add it to `discards`. When the deck is empty, the discards are shuffled back first."""
    left = cards_left(discards)
    card = cup.draw(left)
    if len(left) == len(DECK):
        discards.clear()
    discards.append(card)
    return card
