"""Find gaps, overlaps, dead references and endless chains. Exits 1 if there are any; notes alone exit 0."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from site_hooks.book import read_book


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("book", nargs="?", default=Path(), type=Path, metavar="BOOK", help="a folder of Markdown")


def run(args: Namespace) -> int:
    reading, _ = read_book(args.book)
    for fault in reading.faults:
        print(fault)
    if any(not fault.note for fault in reading.faults):
        return 1
    count = sum(not table["rollers"][0].get("random_row") for table in reading.tables)
    print(f"No faults in {count} random {'table' if count == 1 else 'tables'}.")
    return 0
