"""What each phone at a table is sent after a message."""

import json
from contextlib import suppress
from typing import TypedDict

from pyengine.play import shared_table
from pyengine.play.shared_table import GM
from pyengine.tables import Book
from site_hooks.delivery.shared_tables.store import Json, Saved, Store

RECENT = 12
"""How many of the journal's last entries each view draws on."""


class Watcher(TypedDict):
    """One connection to a table."""

    seat: str
    editing: list[str | int] | None
    revision: int
    """Of the last view that it was sent."""


def messages(
    store: Store, book: Book, before: Saved, saved: Saved, watchers: list[Watcher], *, journal_changed: bool
) -> list[str]:
    """One for each connection: a whole view, or the little that has changed. With no seat, it learns only the lobby."""
    table, recent = saved.table, store.last_entries(saved.id, RECENT)
    progress: Json = {}
    if saved.revision == before.revision + 1 and (saved.seats, saved.closed) == (before.seats, before.closed):
        progress = shared_table.progress(book, before.table, table, recent if journal_changed else None)
    behind = [each for each in watchers if each["seat"] not in progress or each["revision"] != before.revision]
    seated = {watcher["seat"] for watcher in behind} & table["seats"].keys()
    plain = shared_table.views(book, table, {seat: {} for seat in seated}, recent) if seated else {}
    lobby = shared_table.lobby(book, table)
    present = {watcher["seat"] for watcher in watchers}
    seats = [{"id": id, **seat, "present": id in present} for id, seat in table["seats"].items() if id != GM]

    def message(watcher: Watcher) -> Json:
        seat, editing = watcher["seat"], watcher["editing"]
        if watcher not in behind:
            return {"kind": "progress", "revision": saved.revision, **progress[seat]}
        about = {"kind": "view", "revision": saved.revision, "name": saved.name, "closed": bool(saved.closed)}
        about |= {"system": saved.system, "gm": seat == GM, "lobby": lobby, "view": plain.get(seat)}
        if editing and seat in seated:
            # What one phone is editing may have gone, and the others must still get their views.
            with suppress(Exception):
                about["view"] = shared_table.views(book, table, {seat: {"editing": editing}}, recent)[seat]
        return about | ({"seats": seats} if seat == GM else {})

    return [json.dumps(message(each), separators=(",", ":"), check_circular=False) for each in watchers]
