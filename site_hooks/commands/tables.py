"""List what can be rolled. `rollbook roll ID` rolls one.

examples:
  rollbook tables                  this folder's book
  rollbook tables ~/vault --json   with every row, for other programs
"""

import json
from argparse import ArgumentParser, Namespace

from site_hooks.book import read_book
from site_hooks.commands.arguments import add_book


def add_arguments(parser: ArgumentParser) -> None:
    add_book(parser)
    parser.add_argument("--json", action="store_true", help="with every row, for other programs")


def run(args: Namespace) -> None:
    reading, _ = read_book(args.book)
    entries = [
        {
            "id": roller["id"],
            "title": table["title"],
            "file": table["file"],
            "line": roller.get("line", table["line"]),
            "dice": roller["dice"],
            "column": roller["column"],
            "rows": [{k: v for k, v in row.items() if k in ("min", "max", "text", "cards")} for row in roller["rows"]],
        }
        for table in reading.tables
        for roller in table["rollers"]
        if not roller.get("random_row")
    ]
    if args.json:
        print(json.dumps(entries))
        return
    width = min(60, max((len(str(entry["id"])) for entry in entries), default=0))
    for entry in entries:
        column = f": {entry['column']}" if entry["column"] else ""
        print(f"{entry['id']:{width}}  {entry['dice']:6} {entry['title']}{column}")
    if not entries:
        print("No random tables. `rollbook check` explains any that it was unsure of.")
