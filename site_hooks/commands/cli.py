"""The `rollbook` command. Only the chosen command is imported, so a roll never waits for MkDocs."""

import argparse
import atexit
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from io import TextIOWrapper

from pyengine.errors import InputError, RollbookError

COMMANDS = {
    "new": "start a book, or add publishing to a folder of Markdown",
    "import": "convert a spreadsheet, a document or JSON to Markdown",
    "build": "make the site",
    "enhance": "make a site from another generator roll",
    "serve": "preview the site while you write",
    "check": "find gaps, overlaps and dead references",
    "tables": "list what can be rolled",
    "roll": "roll dice or a table",
    "odds": "give the exact chances",
    "play": "play a procedure in the terminal",
    "host": "serve phones on a local network",
    "pack": "make a zip that runs from a folder",
}

LONG_RUNNING = {"host", "serve"}

EXAMPLES = """examples:
  rollbook new my-book      start a book
  rollbook serve my-book    read it and roll in a browser
  rollbook roll 4d6kh3      roll here
"""


def skip_last_collection() -> None:
    """A book is millions of objects. Not collecting them at exit saves up to a sixth of a command's time."""
    atexit.register(gc.freeze)


def collect_seldom() -> None:
    """Nearly all of a book's objects are kept to the end, yet Python would look for garbage after every 700."""
    gc.set_threshold(1_000_000)


def write_utf8() -> None:
    """Windows gives a pipe or a file an encoding that has no "→"."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace")


def main(argv: Sequence[str] | None = None) -> int:
    if argv is None:
        argv = sys.argv[1:]
        skip_last_collection()
        if LONG_RUNNING.isdisjoint(argv[:1]):
            collect_seldom()
        write_utf8()
    layout = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(
        "rollbook", description="Tabletop rules in Markdown, ready to play.", epilog=EXAMPLES, formatter_class=layout
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, formatter_class=layout)
        if argv and argv[0] == name:
            module = import_module(f"site_hooks.commands.{name}")
            command.description = module.__doc__
            command.set_defaults(run=module.run)
            module.add_arguments(command)
    args = parser.parse_args(argv)
    try:
        return int(args.run(args) or 0)
    except BrokenPipeError:
        # As after `| head`. Python flushes again as it exits, which would fail too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (RollbookError, OSError) as error:
        print(f"rollbook: {error}", file=sys.stderr)
        return 2 if isinstance(error, InputError) else 1
    except KeyboardInterrupt:
        return 130
