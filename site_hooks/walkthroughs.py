"""Binding a book's systems to its pages. A procedure that no longer matches its page fails the build."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pyengine.data import BookData
from pyengine.errors import BookError, RollbookError
from pyengine.play.blame import blame
from pyengine.play.checks import problems
from pyengine.play.saves import read_file
from pyengine.play.shelf import find_system, systems_in
from pyengine.play.system import System
from pyengine.tables import Book
from site_hooks.reading.model import Fault, Reading


def bind(reading: Reading, modules: list[str], folder: Path, games: list[str]) -> BookData:
    """The data for the engine. `modules` and the files of prepared `games` are found in `folder`."""
    data = BookData(tables=reading.tables, walkthroughs=reading.walkthroughs, links={}, systems={})
    with importing_from(folder):
        systems: dict[str, System[Any, Any]] = {}
        for module in modules:
            for system in _import(module):
                if systems.setdefault(system.name, system) is not system:
                    raise BookError(f'two systems are named "{system.name}"; rename the one in {module}')
                data["systems"][system.name] = module
                rules = [rule.id for rule in system.rules if rule.id in reading.headings]
                data["links"] |= {rule: reading.headings[rule] for rule in rules}
        lost = list(_lost_markers(reading, systems))
        if not modules:
            # A book with no procedures has none to break.
            reading.faults += lost
            _drop_markers(reading)
            data["walkthroughs"], lost = reading.walkthroughs, []
        book = Book(data)
        found = [*map(str, lost), *(problem for system in systems.values() for problem in problems(system, book))]
        if found:
            raise BookError("\n".join(found))
        for game in games:
            _prepare(book, folder, game)
    return data


@contextmanager
def importing_from(folder: Path) -> Iterator[None]:
    """Import a book's own Python afresh, and leave no trace of it: `serve` builds many times in one process."""
    root, known, compiling = folder.resolve(), set(sys.modules), sys.dont_write_bytecode
    sys.path.insert(0, str(root))
    sys.path_importer_cache.pop(str(root), None)
    sys.dont_write_bytecode = True
    try:
        yield
    finally:
        sys.dont_write_bytecode = compiling
        sys.path.remove(str(root))
        for name in sys.modules.keys() - known:
            top = name.partition(".")[0]
            if top not in known and ((root / top).is_dir() or (root / f"{top}.py").is_file()):
                del sys.modules[name]
        find_system.cache_clear()


def _import(module: str) -> list[System[Any, Any]]:
    try:
        systems = systems_in(module)
    except Exception as error:
        raise BookError(f'cannot import "{module}", which mkdocs.yml names: {blame(error)}') from None
    if not systems:
        raise BookError(f'"{module}" holds no System; make one there, or take it out of `systems` in mkdocs.yml')
    return systems


def _lost_markers(reading: Reading, systems: dict[str, System[Any, Any]]) -> Iterator[Fault]:
    for marker in reading.walkthroughs:
        name, _, action = marker["name"].partition("/")
        if "steps" in marker:
            continue
        if name not in systems:
            cause, remedy = f'there is no system "{name}"', "name its module under `systems` in mkdocs.yml"
            yield Fault(marker["file"], marker["line"], cause, remedy)
        elif action and action not in systems[name].actions:
            cause, remedy = f'"{name}" has no action "{action}"', f"use one of {', '.join(systems[name].actions)}"
            yield Fault(marker["file"], marker["line"], cause, remedy)


def _drop_markers(reading: Reading) -> None:
    reading.walkthroughs = [marker for marker in reading.walkthroughs if "steps" in marker]
    for page in reading.pages.values():
        for element, marker in page.markers:
            if "steps" not in marker:
                element.drop_tree()
        page.markers = [(element, marker) for element, marker in page.markers if "steps" in marker]


def _prepare(book: Book, folder: Path, path: str) -> None:
    try:
        text = (folder / path).read_text("utf-8-sig")
        file = read_file(book, text)
    except (RollbookError, OSError, UnicodeError) as error:
        raise BookError(f"{path}: {error}") from None
    if file["rollbook"] != "game":
        raise BookError(f"{path}: this is only a part of a game; export the whole game")
    prepared = book.data.setdefault("games", {}).setdefault(file["game"]["system"], {})
    if prepared.setdefault(file["name"], text) is not text:
        raise BookError(f'{path}: another prepared game is named "{file["name"]}"; rename one, and export it again')
