"""A worker's own process: a line of JSON in, a line out. It keeps only the book, so killing it loses nothing."""

import gc
import gzip
import json
import os
import signal
import sys
from functools import cache
from pathlib import Path
from typing import Any

from pyengine import bridge
from pyengine.play import shared_table
from pyengine.play.blame import blame
from pyengine.tables import Book
from site_hooks.delivery.shared_tables import jobs, views
from site_hooks.delivery.shared_tables.store import Json, Store


@cache
def load_book(path: str) -> Book:
    """A site has one for each of its languages."""
    book = Book(json.loads(gzip.decompress(Path(path).read_bytes())))
    # The collector would else walk the whole book in the middle of some taps.
    gc.freeze()
    return book


def do(store: Store, job: Json) -> Any:
    book = load_book(job["book"])
    if job["kind"] == "ask":
        return bridge.answer(book, job["request"])
    if job["kind"] == "open":
        return jobs.open_table(store, book, job["book_id"], job["asked"]).id
    work = jobs.TableJob(store, book, job["table"], job["seat"])
    reply = work.answer(job["message"])
    saved = store.get(job["table"])
    if job["message"]["kind"] != "look" and saved.revision == job["revision"]:
        return {"reply": reply, "revision": saved.revision, "views": []}
    try:
        sent = views.messages(store, book, work.saved, saved, job["watchers"], journal_changed=work.journal_changed)
    except Exception as error:
        refusals = (shared_table.refusal(book, watcher["seat"], error) for watcher in job["watchers"])
        sent = [json.dumps({"kind": "trouble", "error": refusal}) for refusal in refusals]
        return {"reply": reply, "revision": -1, "views": sent}
    return {"reply": reply, "revision": saved.revision, "views": sent}


def main(data: str, folder: str) -> None:
    """`folder` holds the book's own Python. It ends when the host does, as its input closes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.dont_write_bytecode = True
    sys.path += [folder] * bool(folder)
    # A book's Python may print.
    out, sys.stdout = os.fdopen(os.dup(sys.stdout.fileno()), "wb"), sys.stderr
    store = Store(Path(data))
    for line in sys.stdin.buffer:
        try:
            answer = {"ok": do(store, json.loads(line))}
        except Exception as error:
            answer = {"error": blame(error)}
        out.write(json.dumps(answer).encode() + b"\n")
        out.flush()


if __name__ == "__main__":
    main(*sys.argv[1:])
