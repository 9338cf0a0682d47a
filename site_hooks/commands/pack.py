"""Make a zip of the book. Unpacked, it opens at index.html and needs no server, no Python and no internet.

examples:
  rollbook pack -o book.zip                      this folder's book
  rollbook pack ~/vault -o ~/Desktop/vault.zip   any folder of Markdown
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from site_hooks.book import pack_book
from site_hooks.commands.arguments import add_book
from site_hooks.progress import show_progress


def add_arguments(parser: ArgumentParser) -> None:
    add_book(parser)
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="FILE.zip", help="the zip to write")


def run(args: Namespace) -> None:
    show_progress()
    out = pack_book(args.book, args.output)
    print(f"The book is in {out} ({out.stat().st_size / 1e6:.1f} MB). Unpack it, and open index.html")
