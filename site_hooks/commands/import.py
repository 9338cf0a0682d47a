"""Convert a spreadsheet, a Word document, Foundry's roll tables or Datasworn to Markdown. It overwrites nothing.

examples:
  rollbook import encounters.xlsx -o docs/encounters.md   every sheet, on one page
  rollbook import starforged.json -o docs/oracles         a folder of pages
"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from site_hooks.sources.importing import KNOWN, read_file
from site_hooks.sources.importing.writing import write


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help=KNOWN)
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="OUT", help="a new .md file, or a folder")


def run(args: Namespace) -> None:
    document = read_file(args.file)
    written = write(document, args.output)
    for note in dict.fromkeys(document.notes):
        print(f"{note}.", file=sys.stderr)
    print(f"Wrote {written[0]}" if len(written) == 1 else f"Wrote {len(written)} files for {args.output}")
