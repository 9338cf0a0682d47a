"""Finding a book's systems. Each is imported when it is first played."""

from functools import lru_cache
from importlib import import_module
from typing import Any

from pyengine.errors import SaveError
from pyengine.play.steps import steps_system
from pyengine.play.system import System
from pyengine.tables import Book


def systems_in(module: str) -> list[System[Any, Any]]:
    return list({id(each): each for each in vars(import_module(module)).values() if isinstance(each, System)}.values())


@lru_cache(maxsize=32)
def find_system(book: Book, name: str) -> System[Any, Any]:
    if module := book.data["systems"].get(name):
        return next(system for system in systems_in(module) if system.name == name)
    for walkthrough in book.data["walkthroughs"]:
        if walkthrough["name"] == name and "steps" in walkthrough:
            return steps_system(walkthrough, book)
    raise SaveError(f'this game plays "{name:.60}", which is not in this book; open it in its own book')
