"""Finding a book's systems. Each is imported when it is first played."""

from functools import lru_cache
from importlib import import_module
from typing import Any

from pyengine.errors import SaveError
from pyengine.play.system import System
from pyengine.procedures.finding import find_game
from pyengine.procedures.system import game_system
from pyengine.tables import Book


def systems_in(module: str) -> list[System[Any, Any]]:
    return list({id(each): each for each in vars(import_module(module)).values() if isinstance(each, System)}.values())


@lru_cache(maxsize=32)
def find_system(book: Book, name: str) -> System[Any, Any]:
    if module := book.data["systems"].get(name):
        return next(system for system in systems_in(module) if system.name == name)
    if game := find_game(book, name):
        return game_system(game, book)
    raise SaveError(f'this game plays "{name:.60}", which is not in this book; open it in its own book')
