"""Rolling beside d20, and exact odds beside icepool."""

import os
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import d20

from benchmarks.measuring import Figure, medians, timed
from pyengine.dice import roll

# Each means the same to both.
MIX = ["1d20", "2d6", "1d20+5", "4d6kh3", "2d20kl1+3", "8d6", "3d8+2d6+4", "(2d4+1)*10", "1d100", "4d6ro<2"]
DIFFERENT = [f"{text}+{number}" for number in range(100) for text in MIX]


ICEPOOL = {
    "3d6": "3 @ d(6)",
    "4d6kh3": "d(6).highest(4, 3)",
    "20d6>=5": "20 @ (d(6) >= 5)",
    "10d10kh3": "d(10).highest(10, 3)",
}


def measure() -> list[Figure]:
    return [
        rolling("repeated", MIX * 100),
        rolling("all different", DIFFERENT),
        *(counting(text, theirs, 1 / 2, rounds=7) for text, theirs in ICEPOOL.items()),
        counting("100d100", "100 @ d(100)", 1 / 100, rounds=1),
        whole_process(),
        *map(odds_command, ["2d6", "30d20kh10"]),
    ]


def rolling(kind: str, texts: list[str]) -> Figure:
    # Both keep 256 parsed expressions, so 1,000 different ones in turn always miss.
    ours, theirs = medians(timed(lambda: list(map(roll, texts))), timed(lambda: list(map(d20.roll, texts))), rounds=15)
    each = 1000 / len(texts)
    return Figure(f"Parse and roll, {kind}", ours * each, "µs", "d20", theirs * each, 1 / 3)


def counting(text: str, peer: str, goal: float, rounds: int) -> Figure:
    ours, theirs = medians(
        first_time("from pyengine.dice.odds import odds; odds('2d4'); odds('3d4kh2')", f"odds('{text}')"),
        first_time("from icepool import d; 2 @ d(4); d(4).highest(3, 2)", peer),
        rounds=rounds,
    )
    return Figure(f"Exact odds, {text}", ours, "ms", "icepool", theirs, goal)


def first_time(warm_up: str, work: str) -> Callable[[], float]:
    """A trial in a process of its own, since icepool remembers its answers and would be timed looking one up."""
    script = f"{warm_up}; import time; start = time.perf_counter(); {work}; print(time.perf_counter() - start)"
    return lambda: 1000 * float(subprocess.check_output([sys.executable, "-c", script]))


def odds_command(text: str) -> Figure:
    command = [str(Path(sys.executable).with_name("rollbook")), "odds", text]
    [took] = medians(timed(partial(subprocess.check_output, command)), rounds=7)
    return Figure(f"`rollbook odds {text}`, whole process", took, "ms")


def whole_process() -> Figure:
    with TemporaryDirectory() as cache:
        # Both run from bytecode, as installed packages do, even in a checkout that writes none.
        env = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
        ours, theirs = medians(
            timed(
                partial(subprocess.check_output, [Path(sys.executable).with_name("rollbook"), "roll", "2d6"], env=env)
            ),
            timed(
                partial(subprocess.check_output, [sys.executable, "-c", "import d20; print(d20.roll('2d6'))"], env=env)
            ),
            rounds=15,
        )
    return Figure("`rollbook roll 2d6`, whole process", ours, "ms", "a d20 one-liner", theirs, 1 / 2)
