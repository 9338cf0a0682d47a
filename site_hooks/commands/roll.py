"""Roll dice or a table, and follow where the row leads. Several tables are rolled together.

examples:
  rollbook roll 4d6kh3 --count 6
  rollbook roll 1d6+grit --set grit=2
  rollbook roll "events#weather" --book my-book --dice 3,4
  rollbook roll "dice: [[Moor^finds]]" --count 3 --distinct
"""

import argparse
import json
import re
import sys
from collections.abc import Iterator

from pyengine.cup import Face
from pyengine.data import POOL_SIZE, Result
from pyengine.tables import sum_text
from pyengine.tables.requests import RollRequest, rolled
from site_hooks.commands import roll_arguments


def add_arguments(parser: argparse.ArgumentParser) -> None:
    roll_arguments.add_arguments(parser)
    parser.add_argument(
        "--dice", metavar="FACES", help="your own faces for the whole chain: 3,4; a card as QS; percentile dice as 00+7"
    )
    parser.add_argument("--count", type=int, default=1, metavar="N", help="give N results")
    parser.add_argument("--distinct", action="store_true", help="with --count, give no result twice")


def run(args: argparse.Namespace) -> None:
    book, asked = roll_arguments.request(args)
    faces, real = read_faces(args.dice or ""), args.dice is not None
    request = RollRequest(
        what=asked["what"], modifier=asked["modifier"], faces=faces, real=real, count=args.count, distinct=args.distinct
    )
    # Unless it is set, a pool is as large as the faces that are given.
    request["names"] = {POOL_SIZE: len(faces), **asked["names"]} if faces else asked["names"]
    with roll_arguments.explaining_errors():
        answer = rolled(book, request)
    results = answer["results"]
    for warning in {result["warning"] for _, result in _nested(results) if "warning" in result}:
        print(f"rollbook: warning: {warning}", file=sys.stderr)
    if args.json:
        print(json.dumps({"total": results[0]["total"] if results else None, **answer}))
        return
    for depth, result in _nested(results, working=False):
        print("  " * depth + _line(result))


def read_faces(text: str) -> list[Face]:
    return [_face(face) for face in text.replace(",", " ").split()]


def _face(text: str) -> Face:
    return int(text) if text != "00" and re.fullmatch(r"[-+]?\d{1,15}", text) else text.upper().replace("D6=", "d6=")


def _nested(results: list[Result], depth: int = 0, working: bool = True) -> Iterator[tuple[int, Result]]:
    """Each result with its depth. `working` is the rolls that went into a sentence."""
    for result in results:
        yield depth, result
        if working or not result.get("sentence"):
            yield from _nested(result["then"], depth + 1, working)


def _line(result: Result) -> str:
    if "roller" not in result:
        return sum_text(result)
    if result.get("sentence"):
        return result["text"]
    past = ", past the end" if result["clamped"] else ""
    return f"{result['title']} ({sum_text(result)}{past}): {result['text']}"
