"""All that is done to a shared table. It runs in a worker, since a book's own Python may be slow or never end."""

from datetime import datetime
from typing import Any

from pyengine.errors import InputError, LimitError
from pyengine.play import requests, shared_table
from pyengine.play.journal import markdown
from pyengine.play.shared_table import GM, Change
from pyengine.tables import Book
from site_hooks.delivery.shared_tables.store import Json, Saved, Store

MOST_TABLES = 200
MOST_PHONES = 20
COPIED_AT_ONCE = 500
CHANGING = ("tap", "sit", "free", "close")


def now() -> str:
    return f"{datetime.now():%Y-%m-%dT%H:%M}"


def open_table(store: Store, book: Book, book_id: str, asked: Json) -> Saved:
    """From an exported game's `text`, from one of the book's `prepared` games, or else a new game of the `system`."""
    file = requests.read(book, asked) if asked.keys() & {"text", "prepared"} else {"system": asked["system"]}
    if "parcel" in file:
        raise InputError("this is only a part of a game; export the whole game")
    table = shared_table.open_table(book, file["system"], file.get("game"))
    name = " ".join(str(asked.get("name") or file.get("name") or shared_table.lobby(book, table)["title"]).split())
    with store.transaction():
        if store.count_open(book_id) >= MOST_TABLES:
            raise LimitError(f"this host is at its limit of {MOST_TABLES} tables; close one at the laptop")
        saved = store.add(book_id, name[: shared_table.LONGEST_NAME], asked["page"], now(), table)
        store.put(saved.id, file.get("journal", ()), file.get("steps", ()))
    return saved


class TableJob:
    """One message from one seat."""

    def __init__(self, store: Store, book: Book, table_id: int, seat: str) -> None:
        self.store, self.book, self.seat = store, book, seat
        self.saved = store.get(table_id)
        self.table = self.saved.table
        self.journal_changed = False

    def answer(self, message: Json) -> Json:
        """A message that changes the table is taken once, however often it comes, and is on the disk on return."""
        if message["kind"] not in CHANGING:
            try:
                return {"ok": self.read(message)}
            except Exception as error:
                return self.refusal(error)
        name = f"{self.seat} {message['id']}"
        if reply := self.store.reply_to(self.saved.id, name):
            return reply
        try:
            change = self.change(message)
            reply = {"ok": change["rolled"]}
        except Exception as error:
            # A refusal is kept too, or a late copy of the message might be taken after all.
            change, reply = None, self.refusal(error)
        with self.store.transaction():
            if change:
                self.save(change, closed=message["kind"] == "close")
            self.store.keep_reply(self.saved.id, name, reply)
        return reply

    def refusal(self, error: Exception) -> Json:
        return {"error": shared_table.refusal(self.book, self.seat, error)}

    def change(self, message: Json) -> Change:
        book, table, seat = self.book, self.table, self.seat
        if self.saved.closed:
            raise InputError(book.translate("This table has been closed."))
        if message["kind"] == "tap":
            wanted = shared_table.records_needed(book, table, seat, message["tap"])
            steps = self.store.steps(self.saved.id, wanted["steps"])
            entries = self.store.entries(self.saved.id, wanted["entries"])
            return shared_table.play(book, table, seat, message["tap"], now(), steps, entries)
        if message["kind"] == "sit":
            if len(table["seats"]) >= MOST_PHONES:
                raise LimitError(f"this table is at its limit of {MOST_PHONES} phones; ask the GM to free a seat")
            return shared_table.take_seat(book, table, seat, message["wish"], now())
        if message["kind"] == "free":
            table = shared_table.free_seat(book, table, seat, message.get("seat", seat))
        else:
            self.gm_only()
        return Change(table=table, entries=[], undone=[], steps=[], rolled=None)

    def gm_only(self) -> None:
        if self.seat != GM:
            raise InputError(self.book.translate("Only the GM can do that."))

    def save(self, change: Change, *, closed: bool) -> None:
        id, undone = self.saved.id, dict(change["undone"])
        self.journal_changed = bool(change["entries"] or undone)
        self.store.update(self.saved, change["table"], now(), closed=closed)
        self.store.put(id, change["entries"], change["steps"])
        self.store.put(id, [{**each, "undone": undone[each["number"]]} for each in self.store.entries(id, undone)], ())

    def read(self, message: Json) -> Any:
        book, table, seat, saved = self.book, self.table, self.seat, self.saved
        match message["kind"]:
            case "look":
                return None
            case "removal":
                return shared_table.views(book, table, {seat: {"removing": message["path"]}})[seat]["removal"]
            case "journal":
                entries = self.store.last_entries(saved.id, int(message.get("count", -1)))
                seen = shared_table.journal(book, table, seat, entries)
                return {"entries": seen, "earlier": bool(entries) and entries[0]["number"] > 1}
            case "markdown":
                seen = shared_table.journal(book, table, seat, self.store.last_entries(saved.id))
                return markdown(saved.name, seen, arithmetic=bool(message.get("arithmetic")))
            case "copy":
                return self.copy(int(message.get("after", 0)))
            case "export":
                steps = self.store.last_steps(saved.id) if seat == GM else []
                entries = self.store.last_entries(saved.id)
                return shared_table.export(book, table, seat, saved.book, saved.name, entries, steps)
            case "show":
                self.gm_only()
                return {"shown": self.to_show(message), "seats": list(table["seats"])}
        raise InputError("the host does not know this message; reload the page")

    def copy(self, cursor: int) -> Json:
        """What a phone lacks of its own copy: the entries written since, and with the last of them the game's file."""
        book, table, seat, saved = self.book, self.table, self.seat, self.saved
        rows = self.store.entries_written_after(saved.id, cursor, COPIED_AT_ONCE)
        entries = [entry for _, entry in rows]
        if seat != GM:
            # One by one, since a run of edits would be merged, and could then not be undone in part.
            entries = [seen for entry in entries for seen in shared_table.journal(book, table, seat, [entry])]
        whole = len(rows) < COPIED_AT_ONCE
        file = shared_table.export(book, table, seat, saved.book, saved.name, [])["text"] if whole else None
        return {"entries": entries, "cursor": rows[-1][0] if rows else cursor, "file": file}

    def to_show(self, message: Json) -> Json:
        """A `page` of the book, or as much of a journal `entry` as players may see."""
        if "page" in message:
            return {"page": str(message["page"])}
        as_player: Any = {**self.table, "seats": {"player": self.table["seats"][GM]}}
        entries = self.store.entries(self.saved.id, [message["entry"]])
        if shown := shared_table.journal(self.book, as_player, "player", entries):
            return {"entry": shown[0]}
        raise InputError(self.book.translate("Reveal it first."))
