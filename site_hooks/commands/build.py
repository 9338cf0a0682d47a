"""Make the site: a folder that any web server can serve. Faults in tables are warnings.

examples:
  rollbook build                       this folder's book, into ./site
  rollbook build ~/vault -d ~/public   any folder of Markdown, into a folder of your choice
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from site_hooks.book import build_book
from site_hooks.commands.arguments import add_book
from site_hooks.progress import show_progress


def add_arguments(parser: ArgumentParser) -> None:
    add_book(parser)
    parser.add_argument("-d", "--site-dir", default="site", type=Path, metavar="OUT", help="default: ./site")


def run(args: Namespace) -> None:
    show_progress()
    print(f"The site is in {build_book(args.book, args.site_dir)}")
