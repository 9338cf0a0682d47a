"""Each limit, just below and just above, in a process whose memory and processor time are capped."""

import subprocess
import sys
from pathlib import Path

from pyengine.cup import Cup
from pyengine.dice import roll
from pyengine.dice.odds import odds
from pyengine.errors import LimitError
from pyengine.tables import roll_table
from tests.engine.tables.books import book, span, table

MEGABYTES, SECONDS = 256, 10


def tap(*tables):
    return roll_table(book(*tables), "0", Cup())


def deep(count):
    chain = (table(str(number), "1d1", (1, span(str(number + 1)))) for number in range(count - 1))
    return tap(*chain, table(str(count - 1), "1d1", (1, "End")))


def wide(count):
    return tap(table("0", "1d1", (1, *[span("1")] * (count - 1))), table("1", "1d1", (1, "Leaf")))


def heavy(count):
    tens, rest = divmod(count - 1, 10_000)
    return tap(table("0", "1d1", (1, *({"dice": f"{dice}d6", "text": ""} for dice in [10_000] * tens + [rest or 1]))))


# What the refusal names, the most that is allowed, and the work for a given amount.
LIMITS = [
    ("1,000 characters", 1_000, lambda n: roll(("1+" * 499 + "1").ljust(n))),
    ("32 levels", 32, lambda n: roll("(" * n + "1d6" + ")" * n)),
    ("32 levels", 32, lambda n: odds("{" * n + "1d6" + "}" * n)),
    ("32 levels", 32, lambda n: roll("1^" * n + "1")),
    ("10,000 dice", 10_000, lambda n: roll(f"{n}d6")),
    ("10,000 dice", 10_000, lambda n: roll(f"5000d6+({n}-5000)d6")),
    ("10,000 dice", 10_000, lambda n: roll("1d6!", Cup([6] * (n - 1) + [1]))),
    ("1,000,000 sides", 1_000_000, lambda n: roll(f"1d{n}!")),
    ("1,000,000 sides", 1_000_000, lambda n: roll(f"1d({n})")),
    ("1,000,000,000,000,000", 10**15, lambda n: roll(f"{n - 1}+1")),
    ("1,000,000,000,000,000", 15, lambda n: roll(f"10^{n}")),
    ("20 tables deep", 20, deep),
    ("1,000 table rolls", 1_000, wide),
    ("100,000 dice", 100_000, heavy),
    ("4,000 digits", 3_999, lambda n: odds(f"{n}d10kh1")),
]

RUNAWAYS = [
    ("a second of work", lambda: odds("1000d1000")),
    ("a second of work", lambda: odds("1d1000000")),
    ("a second of work", lambda: odds("1d10000*1d10000")),
    ("a second of work", lambda: odds("1000d100kh500")),
    ("a second of work", lambda: odds("1d6r{999999999999}")),
    ("a second of work", lambda: odds("1d6!{999999999999}")),
    ("1,000,000,000,000,000", lambda: roll("9^9^9^9")),
    ("10,000 dice", lambda: roll("1d(1)!")),
    ("20 tables deep", lambda: tap(table("0", "1d1", (1, span("0", count="2"))))),
]


def refusal(work, *amount):
    try:
        work(*amount)
    except LimitError as error:
        return str(error)
    return "no refusal"


def try_each_limit():
    for named, most, work in LIMITS:
        work(most)
        assert named in refusal(work, most + 1), named
    for named, work in RUNAWAYS:
        assert named in refusal(work), named


def test_each_limit_holds_under_a_cap_on_memory_and_time():
    script = f"""
import resource
resource.setrlimit(resource.RLIMIT_AS, ({MEGABYTES} << 20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, ({SECONDS},) * 2)
from tests.engine.test_limits import try_each_limit
try_each_limit()
"""
    subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[2], check=True)
