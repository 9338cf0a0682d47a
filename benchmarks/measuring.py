"""What every topic shares: a figure beside its peer, and a fair way to take both."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    """One row of the report. Less is better, in every unit."""

    what: str
    ours: float
    unit: str
    peer: str = ""
    theirs: float | None = None
    goal: float | None = None
    """The most that `ours` may be: as a share of `theirs` (1 / 3 is "3x faster"), or with no peer in `unit`."""

    @property
    def met(self) -> bool:
        return self.goal is None or self.ours <= self.goal * (1 if self.theirs is None else self.theirs)

    def row(self) -> str:
        beside = ratio = goal = ""
        if self.theirs is not None:
            beside = f"{self.peer}: {_amount(self.theirs)} {self.unit}"
            ratio = _ratio(self.ours / self.theirs)
        if self.goal is not None:
            goal = f"{_amount(self.goal)} {self.unit}" if self.theirs is None else _ratio(self.goal)
            goal += ", met" if self.met else ", **missed**"
        return f"| {self.what} | {_amount(self.ours)} {self.unit} | {beside} | {ratio} | {goal} |"


def medians(*trials: Callable[[], float], rounds: int = 7) -> list[float]:
    """The median of what each trial returns. They take turns, so that a busy moment falls on all alike."""
    samples = [[trial() for trial in trials] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*samples, strict=True)]


def timed(work: Callable[[], object], repeat: int = 1) -> Callable[[], float]:
    """A trial that gives the milliseconds that one `work()` takes."""

    def trial() -> float:
        start = time.perf_counter()
        for _ in range(repeat):
            work()
        return (time.perf_counter() - start) * 1000 / repeat

    return trial


def _amount(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def _ratio(share: float) -> str:
    return f"{_amount(1 / share)}x less" if 0 < share <= 0.5 else f"{share:.2f}x"
