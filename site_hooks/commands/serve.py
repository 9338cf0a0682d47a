"""Preview the site on this computer. It is built again, and the browser reloads, whenever you save a file.

examples:
  rollbook serve                       this folder's book, at http://127.0.0.1:8000/
  rollbook serve ~/vault --port 8001   any folder of Markdown
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from tempfile import TemporaryDirectory

from site_hooks.book import build_book
from site_hooks.commands.arguments import add_book, add_port, checked_port
from site_hooks.progress import show_progress
from site_hooks.rendering.mkdocs.preview import Preview
from site_hooks.rendering.notes import RenderCache


def add_arguments(parser: ArgumentParser) -> None:
    add_book(parser)
    add_port(parser, 8000)


def run(args: Namespace) -> None:
    port = checked_port(args.port)
    show_progress()
    cached: RenderCache = {}
    with TemporaryDirectory(prefix="rollbook-") as site:
        preview = Preview(args.book, Path(site), port, lambda: build_book(args.book, site, serving=True, cached=cached))
        try:
            preview.build()
            preview.serve()  # type: ignore[no-untyped-call]
        finally:
            preview.shutdown()
