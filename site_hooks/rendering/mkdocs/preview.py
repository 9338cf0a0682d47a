"""MkDocs' reloading server, on loopback, for either kind of book."""

import sys
from collections.abc import Callable
from pathlib import Path

from mkdocs.livereload import LiveReloadServer

from pyengine.errors import InputError, RollbookError
from site_hooks.sources.files import reason_to_skip


class Preview(LiveReloadServer):
    def __init__(self, book: Path, site: Path, port: int, build_site: Callable[[], object]) -> None:
        super().__init__(self.rebuild, "127.0.0.1", port, str(site), polling_interval=0.2)
        self.book = book
        self.build_site = build_site

    def build(self) -> None:
        self.build_site()
        # Watching is by polling, so it leaves out what is large and no part of the book, such as .git.
        folder = self.book.resolve()
        self.watch(str(folder), recursive=False)
        for path in folder.iterdir():
            if path.is_dir() and not reason_to_skip(path, folder):
                self.watch(str(path))

    def rebuild(self) -> None:
        try:
            self.build()
        except (RollbookError, OSError) as error:
            print(f"rollbook: {error}\nThe preview stays as it was until this is corrected.", file=sys.stderr)

    def server_bind(self) -> None:
        try:
            super().server_bind()
        except OSError as error:
            raise InputError(f"port {self.server_address[1]}: {error.strerror}; choose another with --port") from None
        print(f"Read it at http://127.0.0.1:{self.server_port}/ (Ctrl+C stops)", flush=True)
