"""Find gaps, overlaps, dead references and endless chains, and list offers. Exits 1 on a fault.

examples:
  rollbook check           this folder's book
  rollbook check ~/vault   any folder of Markdown
"""

from argparse import ArgumentParser, Namespace

from pyengine.data import is_sure
from site_hooks.book import read_book
from site_hooks.commands.arguments import add_book
from site_hooks.reading.overrides import settling


def add_arguments(parser: ArgumentParser) -> None:
    add_book(parser)


def run(args: Namespace) -> int:
    reading, _ = read_book(args.book)
    for fault in reading.faults:
        print(fault)
    offers = sorted(
        (page.file, found.table["line"], found.table["title"], settling(found.candidates[0]))
        for page in reading.pages.values()
        for found in page.tables
        if "offered" in found.table["rollers"][0] and not found.embedded
    )
    if offers:
        print("Offered, not sure. To settle one, put its comment or <!-- roll: none --> above it:")
    for file, line, title, comment in offers:
        print(f"  {file}:{line}: {title}  {comment}")
    if any(not fault.note for fault in reading.faults):
        return 1
    count = sum(is_sure(table["rollers"][0]) for table in reading.tables)
    print(f"No faults in {count} random {'table' if count == 1 else 'tables'}.")
    return 0
