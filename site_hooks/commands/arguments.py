"""The arguments that several commands take."""

from argparse import ArgumentParser
from pathlib import Path

from pyengine.errors import InputError


def add_book(parser: ArgumentParser) -> None:
    parser.add_argument("book", nargs="?", default=".", type=Path, metavar="BOOK", help="its folder (default: .)")


def add_port(parser: ArgumentParser, default: int) -> None:
    parser.add_argument("--port", default=default, type=int, metavar="N", help=f"default: {default}")


def checked_port(port: int) -> int:
    if not 0 <= port <= 65535:
        raise InputError(f"--port {port}: there is no such port; choose one from 1024 to 65535")
    return port
