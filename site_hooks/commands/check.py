"""Find gaps, overlaps, dead references and endless chains. Exits 1 if there are any; notes alone exit 0.

examples:
  rollbook check           this folder's book
  rollbook check ~/vault   any folder of Markdown
"""

from argparse import ArgumentParser, Namespace

from site_hooks.book import read_book
from site_hooks.commands.arguments import add_book


def add_arguments(parser: ArgumentParser) -> None:
    add_book(parser)


def run(args: Namespace) -> int:
    reading, _ = read_book(args.book)
    for fault in reading.faults:
        print(fault)
    if any(not fault.note for fault in reading.faults):
        return 1
    count = sum(not table["rollers"][0].get("random_row") for table in reading.tables)
    print(f"No faults in {count} random {'table' if count == 1 else 'tables'}.")
    return 0
