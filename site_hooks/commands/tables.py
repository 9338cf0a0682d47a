"""List what can be rolled. `rollbook roll ID` rolls one.

examples:
  rollbook tables                  this folder's book
  rollbook tables --all            also what is only offered, and each column
  rollbook tables --explain        why each table or list is sure, offered or neither
  rollbook tables ~/vault --json   with every row, for other programs
"""

import json
from argparse import ArgumentParser, Namespace
from typing import Any

from pyengine.data import Roller, Table, is_sure
from site_hooks.book import read_book
from site_hooks.commands.arguments import add_book
from site_hooks.reading import Reading
from site_hooks.reading.evidence import OFFERED, SURE, Option
from site_hooks.reading.overrides import split_bonus

ROW_FIELDS = ("min", "max", "text", "cards", "also", "natural")


def add_arguments(parser: ArgumentParser) -> None:
    add_book(parser)
    parser.add_argument("--all", action="store_true", help="also what is only offered, and each column")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="with every row, for other programs")
    form.add_argument("--explain", action="store_true", help="show the evidence for each reading")


def run(args: Namespace) -> None:
    reading, _ = read_book(args.book)
    if args.explain:
        explain(reading)
        return
    entries = [
        entry_for(table, roller)
        for table in reading.tables
        for roller in table["rollers"]
        if is_sure(roller) or (args.all and not roller.get("random_row"))
    ]
    if args.json:
        print(json.dumps(entries))
        return
    width = min(60, max((len(entry["id"]) for entry in entries), default=0))
    for entry in entries:
        column = f": {entry['column']}" if entry["column"] else ""
        dice, offered = entry["dice"] + entry.get("bonus", ""), " (offered)" * ("offered" in entry)
        print(f"{entry['id']:{width}}  {dice:6} {entry['title']}{column}{offered}")
    if not entries:
        print("No random tables. `rollbook check` lists any that it was unsure of.")


def entry_for(table: Table, roller: Roller) -> dict[str, Any]:
    dice, bonus = split_bonus(roller["dice"])
    extras = {"bonus": bonus, "offered": not is_sure(roller), "variant": "variant" in roller, "each": "each" in roller}
    return {
        "id": roller["id"],
        "title": table["title"],
        "file": table["file"],
        "line": roller.get("line", table["line"]),
        "dice": dice,
        "column": roller["column"],
        **{name: value for name, value in extras.items() if value},
        "rows": [{name: value for name, value in row.items() if name in ROW_FIELDS} for row in roller["rows"]],
    }


def explain(reading: Reading) -> None:
    print(f"A reading is sure from {SURE} points, and offered from {OFFERED}.")
    for page in reading.pages.values():
        for option in page.weighed:
            candidate = option.candidate
            column = f" ({candidate.column})" if candidate.column else ""
            dice = " or ".join(option.dice)
            print(f"\n{page.file}:{candidate.line}: {dice}{column}: {verdict(option)}, {option.score} points")
            for piece in option.evidence:
                print(f"  {piece.weight:+3}  {piece.description}")
            if option.source:
                print(f'       named in "{option.source[:100]}"')
            if option.doubt:
                print(f"       in doubt: {option.doubt}")


def verdict(option: Option) -> str:
    if not option.chosen:
        return "outweighed" if option.rolled else "not rolled"
    return "sure" if option.sure else "offered"
