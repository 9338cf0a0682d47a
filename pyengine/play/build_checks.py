"""Checking a system against its book at build, so that a renamed row fails there and not in play."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from pyengine.data import Table
from pyengine.errors import BookError
from pyengine.play.blame import blame
from pyengine.play.rows import Row, row_key, rows_of
from pyengine.play.saves import new_game
from pyengine.play.screen import screen
from pyengine.play.system import BookTable, System
from pyengine.play.transaction import Transaction
from pyengine.play.viewer import Viewer
from pyengine.tables import Book


def problems(system: System[Any, Any], book: Book) -> list[str]:
    tables = {table["id"]: table for table in book.data["tables"]}
    tables |= {roller["id"]: table for table in book.data["tables"] for roller in table["rollers"]}
    found: list[str] = []
    for wanted in system.tables.values():
        if wanted.id in tables:
            found += _mismatches(wanted, tables[wanted.id])
        else:
            found.append(f'{wanted.place}: there is no table "{wanted.id}"; restore its heading, or change this id')
    for rule in system.rules:
        if rule.id not in book.data["links"]:
            found.append(f'{rule.place}: there is no heading "{rule.id}"; restore it, or change this id')
    if not found:
        try:
            found += screen(Transaction(system, book, new_game(system, book), Viewer()))["faults"]
        except Exception as error:
            found.append(f"{system.title} cannot start a game: {blame(error)}")
    return list(dict.fromkeys(found))


def _mismatches(wanted: BookTable, table: Table) -> Iterator[str]:
    rows = rows_of(table, wanted.id)
    # Where a name is lost, the row that nothing knows is most likely the renamed one.
    unknown = [row for row in rows if not row.named(*wanted.rows)]
    for name in wanted.rows:
        if not any(row.named(name) for row in rows):
            line = unknown[0].line if len(unknown) == 1 else table["line"]
            cause = f'table "{table["title"]}" has no row "{name}", which {wanted.place} plays'
            yield f"{table['file']}:{line}: {cause}; restore the name, or change it there too"
    for row in rows:
        readings: list[Callable[[], object]] = [partial(row.__getitem__, column) for column in wanted.columns]
        readings += [partial(Row.number, row, column) for column in wanted.numbers]
        readings += [partial(check, row) for check in (wanted.check, wanted.row_checks.get(row_key(row.name))) if check]
        for reading in readings:
            try:
                reading()
            except BookError as error:
                yield str(error)
                return
