"""The shared tables on disk, in SQLite. This is a save format: docs/manual/saves.md describes it."""

import json
import secrets
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from pyengine.errors import SaveError

VERSION = 1
FILE = "tables.sqlite"
SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS tables (
    id INTEGER PRIMARY KEY, book TEXT, name TEXT, page TEXT, gm_key TEXT UNIQUE, join_key TEXT UNIQUE,
    closed INTEGER, played TEXT, revision INTEGER, system TEXT, seats TEXT, game TEXT
);
CREATE TABLE IF NOT EXISTS entries (table_id INTEGER, number INTEGER, json TEXT, PRIMARY KEY (table_id, number));
CREATE TABLE IF NOT EXISTS steps (table_id INTEGER, number INTEGER, json TEXT, PRIMARY KEY (table_id, number));
CREATE TABLE IF NOT EXISTS replies (table_id INTEGER, message TEXT, json TEXT, PRIMARY KEY (table_id, message));
PRAGMA user_version = {VERSION};
COMMIT;
"""

Json = dict[str, Any]


class Saved(NamedTuple):
    """A row of `tables`."""

    id: int
    book: str
    name: str
    page: str
    gm_key: str
    join_key: str
    closed: bool
    played: str
    revision: int
    system: str
    seats: str
    game: str

    @property
    def table(self) -> Any:
        """As the engine takes it."""
        return {"system": self.system, "seats": json.loads(self.seats), "game": self.game}


class Store:
    def __init__(self, folder: Path) -> None:
        # It holds every GM's secrets and keys.
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.path = folder / FILE
        self.path.touch(mode=0o600)
        self.db = sqlite3.connect(self.path, isolation_level=None)
        try:
            (version,) = self.db.execute("PRAGMA user_version").fetchone()
        except sqlite3.DatabaseError as error:
            raise SaveError(f"{self.path}: {error}; move it away, or name another folder with --data") from None
        if version > VERSION:
            raise SaveError(f"{self.path}: a newer Rollbook wrote this; upgrade, or name another folder with --data")
        # With these, a commit is on the disk when it returns, and readers never wait for it.
        self.db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;" + SCHEMA * (not version))

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.db.execute("BEGIN IMMEDIATE")
        with self.db:
            yield

    def add(self, book: str, name: str, page: str, at: str, table: Any) -> Saved:
        keys = secrets.token_urlsafe(16), secrets.token_urlsafe(16)
        row = (book, name, page, *keys, at, table["system"], json.dumps(table["seats"]), table["game"])
        return self.get(self.db.execute("INSERT INTO tables VALUES (NULL,?,?,?,?,?,0,?,0,?,?,?)", row).lastrowid or 0)

    def get(self, id: int) -> Saved:
        return Saved(*self.db.execute("SELECT * FROM tables WHERE id = ?", (id,)).fetchone())

    def find(self, key: str) -> Saved | None:
        row = self.db.execute("SELECT * FROM tables WHERE gm_key = ?1 OR join_key = ?1", (key,)).fetchone()
        return Saved(*row) if row else None

    def all(self) -> Iterator[Saved]:
        """The open ones first, and then the last played."""
        return (Saved(*row) for row in self.db.execute("SELECT * FROM tables ORDER BY closed, played DESC"))

    def count_open(self, book: str) -> int:
        return int(self.db.execute("SELECT count(*) FROM tables WHERE book = ? AND NOT closed", (book,)).fetchone()[0])

    def update(self, saved: Saved, table: Any, at: str, *, closed: bool) -> None:
        """Only on top of the revision that was read, in case a second host uses the same folder."""
        values = (closed, at, json.dumps(table["seats"]), table["game"], saved.id, saved.revision)
        change = "closed = ?, played = ?, seats = ?, game = ?, revision = revision + 1"
        if not self.db.execute(f"UPDATE tables SET {change} WHERE id = ? AND revision = ?", values).rowcount:
            raise SaveError("another host has just changed this table; stop one of the two")

    def put(self, id: int, entries: Iterable[Any], steps: Iterable[Json]) -> None:
        """Each replaces any of its number."""
        rows = ((id, entry["number"], json.dumps(entry, separators=(",", ":"))) for entry in entries)
        self.db.executemany("REPLACE INTO entries VALUES (?,?,?)", rows)
        self.db.executemany("REPLACE INTO steps VALUES (?,?,?)", ((id, step["number"], step["json"]) for step in steps))

    def entries(self, id: int, numbers: Iterable[int]) -> list[Any]:
        return [json.loads(text) for text in self._numbered("entries", id, numbers)]

    def steps(self, id: int, numbers: Iterable[int]) -> list[str]:
        return self._numbered("steps", id, numbers)

    def last_entries(self, id: int, count: int = -1) -> list[Any]:
        """By default, all."""
        return [json.loads(text) for text in self._last("entries", id, count)]

    def entries_written_after(self, id: int, cursor: int, count: int) -> list[tuple[int, Any]]:
        """Each with its own cursor. An entry that is written again gets a new row, and so comes again."""
        # The rows since a cursor are few. From the start, the table's own index is the shorter way.
        rows = "entries NOT INDEXED" if cursor else "entries"
        query = f"SELECT rowid, json FROM {rows} WHERE table_id = ? AND rowid > ? ORDER BY rowid LIMIT ?"
        return [(row, json.loads(text)) for row, text in self.db.execute(query, (id, cursor, count))]

    def last_steps(self, id: int, count: int = -1) -> list[str]:
        return self._last("steps", id, count)

    def reply_to(self, id: int, message: str) -> Json | None:
        row = self.db.execute("SELECT json FROM replies WHERE table_id = ? AND message = ?", (id, message)).fetchone()
        return json.loads(row[0]) if row else None

    def keep_reply(self, id: int, message: str, reply: Json) -> None:
        self.db.execute("INSERT INTO replies VALUES (?,?,?)", (id, message, json.dumps(reply)))

    def _numbered(self, name: str, id: int, numbers: Iterable[int]) -> list[str]:
        among = "number IN (SELECT value FROM json_each(?))"
        query = f"SELECT json FROM {name} WHERE table_id = ? AND {among} ORDER BY number"
        return [text for (text,) in self.db.execute(query, (id, json.dumps(list(numbers))))]

    def _last(self, name: str, id: int, count: int) -> list[str]:
        query = f"SELECT json FROM {name} WHERE table_id = ? ORDER BY number DESC LIMIT ?"
        return [text for (text,) in self.db.execute(query, (id, count))][::-1]
