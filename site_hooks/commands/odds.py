"""Give the exact chance of each total of some dice, or of each row of a table.

examples:
  rollbook odds 4d6kh3
  rollbook odds "events#weather" --book my-book --modifier 1
"""

import argparse
import json
import sys

from pyengine.tables.requests import Chance, chances
from pyengine.tables.text import number_text
from site_hooks.commands import roll_arguments

BAR = 24
LONGEST_FRACTION = 25


def add_arguments(parser: argparse.ArgumentParser) -> None:
    roll_arguments.add_arguments(parser)


def run(args: argparse.Namespace) -> None:
    with roll_arguments.explaining_errors():
        answer = chances(*roll_arguments.request(args))
    rows = answer["chances"] + ([answer["left_over"]] if "left_over" in answer else [])
    if "warning" in answer:
        print(f"rollbook: warning: {answer['warning']}", file=sys.stderr)
    if args.json:
        print(json.dumps(rows))
        return
    labels = [_label(row) for row in rows]
    fractions = [row["chance"] if len(row["chance"]) <= LONGEST_FRACTION else "" for row in rows]
    widths = max(map(len, labels)), max(map(len, fractions))
    likeliest = max(row["share"] for row in rows)
    for row, label, fraction in zip(rows, labels, fractions, strict=True):
        bar = "#" * round(BAR * row["share"] / (likeliest or 1))
        line = f"{label:>{widths[0]}}  {_percent(row):>8}  {fraction:>{widths[1]}}  {bar:{BAR}}  {row.get('text', '')}"
        print(line.rstrip())
    if "mean" in answer:
        print(f"average {answer['mean']:.2f}")


def _label(row: Chance) -> str:
    if "natural" in row:
        return f"natural {','.join(map(str, row['natural']))}"
    return ", ".join([_range(row["min"], row["max"]), *(_range(*ends) for ends in row.get("also", ()))])


def _range(*ends: float | None) -> str:
    low, high = (None if end is None else number_text(end) for end in ends)
    if low is None:
        return f"{high} or less" if high else ""
    return f"{low}+" if high is None else low if low == high else f"{low} to {high}"


def _percent(row: Chance) -> str:
    """Rounding must not make the unlikely look impossible, nor the likely certain."""
    text = f"{row['share']:.2%}"
    return text if row["chance"] in ("0/1", "1/1") else {"0.00%": "<0.01%", "100.00%": ">99.99%"}.get(text, text)
