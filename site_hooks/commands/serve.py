"""Preview the site on this computer. It is built again, and the browser reloads, whenever you save a file.

examples:
  rollbook serve                       this folder's book, at http://127.0.0.1:8000/
  rollbook serve ~/vault --port 8001   any folder of Markdown
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from tempfile import TemporaryDirectory

from pyengine.errors import InputError
from site_hooks.preview import Preview
from site_hooks.progress import show_progress


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("book", nargs="?", default=".", type=Path, metavar="BOOK", help="its folder (default: .)")
    parser.add_argument("--port", default=8000, type=int, metavar="N", help="default: 8000")


def run(args: Namespace) -> None:
    if not 0 <= args.port <= 65535:
        raise InputError(f"--port {args.port}: there is no such port; choose one from 1024 to 65535")
    show_progress()
    with TemporaryDirectory(prefix="rollbook-") as site:
        preview = Preview(args.book, Path(site), args.port)
        try:
            preview.build()
            preview.serve()  # type: ignore[no-untyped-call]
        finally:
            preview.shutdown()
