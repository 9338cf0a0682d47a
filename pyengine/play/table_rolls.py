"""Rolls on a page's tables and in the dice tray. They go into the game's journal, and draw from the game's deck."""

from collections.abc import Iterator
from typing import Any, cast

from pyengine.cards import DECK
from pyengine.data import Result
from pyengine.errors import InputError
from pyengine.play.game import JournalLine
from pyengine.play.history import record
from pyengine.play.play import Play
from pyengine.play.records import load
from pyengine.play.screen import shown_play, visible_deck
from pyengine.play.sheets import names_on
from pyengine.play.transaction import Transaction
from pyengine.tables import requests
from pyengine.tables.results import all_results


def roll(transaction: Transaction, tap: dict[str, Any]) -> None:
    """Make a roll with the game's names and deck."""
    play, request = shown_play(transaction), dict(tap["request"])
    request["names"] = {**request.get("names", {}), **names_on(play, transaction.gm)}
    if (deck := visible_deck(transaction, play)) is not None:
        request["discards"] = deck
    answer = transaction.rolled = dict(requests.roll(transaction.book, cast(Any, request)))
    if "results" in answer:
        real = bool(request.get("faces") or request.get("real"))
        _write(transaction, cast(Any, answer["results"]), transaction.hides_rolls, real)


def note_rolled(transaction: Transaction, tap: dict[str, Any]) -> None:
    """Write to the journal results that the page has already rolled."""
    if transaction.viewer.seat:
        raise InputError("at a shared table, the host throws the dice")
    secret = transaction.system.secrets and tap.get("secret", transaction.gm)
    _write(transaction, load(list[Result], tap["results"]), bool(secret or transaction.viewer.shared), False)


def shuffle(play: Play[Any, Any]) -> None:
    if play.deck is None:
        raise InputError(f"{play.system.title} has no deck")
    play.deck.clear()
    play.say(play.book.translate("The discards are shuffled back in."))


def _write(transaction: Transaction, results: list[Result], secret: bool, real: bool) -> None:
    viewer, play = transaction.viewer, transaction.play()
    draws = list(_draws(results)) if visible_deck(transaction, play) is not None else []

    def write() -> None:
        for result in results:
            line: JournalLine = {"kind": "roll", "result": result, "secret": secret}
            if real:
                line["real"] = True
            who = viewer.name or play.me.name if viewer.seat else ""
            transaction.write(result.get("title", result["dice"]), [line], result.get("url", ""), who)

    def discard() -> None:
        assert play.deck is not None
        for card, shuffled in draws:
            play.deck[:] = [*(each for each in play.deck if not shuffled and each != card), card]
        transaction.commit(play)
        write()

    if draws:
        record(transaction, results[0].get("title", ""), {"kind": "rolled", "results": results}, discard)
    else:
        write()


def _draws(results: list[Result]) -> Iterator[tuple[str, bool]]:
    for result in all_results(results):
        yield from ((str(die["face"]), result.get("shuffled", False)) for die in result["faces"] if die["face"] in DECK)
