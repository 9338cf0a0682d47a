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
from pyengine.data import Result
from pyengine.dice import NameNeededError
from pyengine.tables import sum_text
from pyengine.tables.requests import RollRequest, rolled
from site_hooks.commands import asking


def add_arguments(parser: argparse.ArgumentParser) -> None:
    asking.add_arguments(parser)
    parser.add_argument(
        "--dice", metavar="FACES", help="your own faces for the whole chain: 3,4; a card as QS; percentile dice as 00+7"
    )
    parser.add_argument("--count", type=int, default=1, metavar="N", help="give N results")
    parser.add_argument("--distinct", action="store_true", help="with --count, give no result twice")


def run(args: argparse.Namespace) -> None:
    book, asked = asking.request(args)
    faces, real = [_face(text) for text in (args.dice or "").replace(",", " ").split()], args.dice is not None
    request: RollRequest = {**asked, "faces": faces, "real": real, "count": args.count, "distinct": args.distinct}
    try:
        answer = rolled(book, request)
    except NameNeededError as error:
        raise asking.unset(error) from None
    results = answer["results"]
    for warning in {result["warning"] for _, result in _nested(results) if "warning" in result}:
        print(f"rollbook: warning: {warning}", file=sys.stderr)
    if args.json:
        print(json.dumps({"total": results[0]["total"] if results else None, **answer}))
        return
    for depth, result in _nested(results):
        print("  " * depth + _line(result))


def _face(text: str) -> Face:
    return int(text) if text != "00" and re.fullmatch(r"[-+]?\d{1,15}", text) else text.upper()


def _nested(results: list[Result], depth: int = 0) -> Iterator[tuple[int, Result]]:
    for result in results:
        yield depth, result
        yield from _nested(result["then"], depth + 1)


def _line(result: Result) -> str:
    if "roller" not in result:
        return sum_text(result)
    past = ", past the end" if result["clamped"] else ""
    return f"{result['title']} ({sum_text(result)}{past}): {result['text']}"
