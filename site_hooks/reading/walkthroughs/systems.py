"""Binding a book's systems to its pages. A procedure that no longer matches its page fails the build."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pyengine.data import BookData
from pyengine.errors import BookError, RollbookError
from pyengine.play.blame import blame
from pyengine.play.build_checks import problems
from pyengine.play.registry import find_system, systems_in
from pyengine.play.saves import read_file
from pyengine.play.system import System
from pyengine.tables import Book
from site_hooks.reading.model import Reading
from site_hooks.reading.walkthroughs.markers import lost_markers
from site_hooks.reading.walkthroughs.unasked import unasked_questions


def add_systems(data: BookData, reading: Reading, modules: list[str], folder: Path, games: list[str]) -> None:
    with importing_from(folder):
        systems: dict[str, System[Any, Any]] = {}
        for module in modules:
            for system in _import(module):
                if systems.setdefault(system.name, system) is not system:
                    raise BookError(f'two systems are named "{system.name}"; rename the one in {module}')
                data["systems"][system.name] = module
                rules = [rule.id for rule in system.rules if rule.id in reading.headings]
                data["links"] |= {rule: reading.headings[rule] for rule in rules}
        lost = lost_markers(reading, {name: _offered(system) for name, system in systems.items()})
        book = Book(data)
        found = [*map(str, lost), *(problem for system in systems.values() for problem in problems(system, book))]
        found += [problem for module in modules for problem in unasked_questions(module)]
        if found:
            raise BookError("\n".join(found))
        for game in games:
            _prepare(book, folder, game)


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


def _offered(system: System[Any, Any]) -> list[str]:
    return [name for name, action in system.actions.items() if not action.step]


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
