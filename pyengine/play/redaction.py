"""A game without its secrets, for a player's export."""

from dataclasses import fields, is_dataclass
from typing import Any

from pyengine.play.game import Game
from pyengine.play.play import Play
from pyengine.play.records import dump, field_infos
from pyengine.play.references import drop_dangling, records_in
from pyengine.play.transaction import Transaction


def redacted(play: Play[Any, Any]) -> Play[Any, Any]:
    """Take the secrets out, in place. With `secrets=True` and no `for_players` function, the whole world is reset."""
    system = play.system
    if system.redact:
        system.redact(play)
    elif system.secrets:
        play.world = system.world()
    for record in [each for each in records_in([play.world, play.party], object) if is_dataclass(each)]:
        for field in fields(record):
            if field_infos(type(record))[field.name].secret:
                setattr(
                    record, field.name, field.default_factory() if callable(field.default_factory) else field.default
                )
    if system.secrets and play.deck:
        play.deck.clear()
    drop_dangling([play.world, play.party])
    return play


def players_game(transaction: Transaction, entries: int) -> Game:
    """Undo steps, undone dice and actions in flight all hold what others answered, so none of them goes."""
    play = redacted(transaction.play())
    return {
        **transaction.game,
        "state": {**transaction.state, "world": dump(play.world), "party": dump(play.party), "pending": {}},
        "kept": {},
        "entries": entries,
        "steps": (0, 0, 0),
        "just_rolled": False,
        "by_players": [],
        "earlier": [],
    }
