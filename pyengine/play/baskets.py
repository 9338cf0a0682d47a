"""A basket is a choice asked again and again, so that each tap in it is saved and can be undone."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

from pyengine.play.questions import Asking, Choice, Option, identified

if TYPE_CHECKING:
    from pyengine.play.play import Play

T = TypeVar("T")


def fill_basket(
    play: "Play[Any, Any]", title: str, options: list[Option[T]], text: str, points: int | None, exact: bool
) -> Asking[list[T]]:
    translate = play.book.translate
    options = [identified(option) for option in options]
    picked: list[int] = []
    while True:
        spent = sum(options[index].cost for index in picked)
        offers: list[Option[int | None]] = []
        for index, option in enumerate(options):
            # Picking one of a group puts its rival back, which frees the rival's points.
            needs = spent + option.cost - sum(options[rival].cost for rival in _picked_in_group(options, picked, index))
            dear = translate("{count} too many", count=needs - points) if points is not None and needs > points else ""
            closed = "" if index in picked else option.closed or dear
            offers.append(replace(option, value=index, closed=closed, quiet=True, picked=index in picked))  # type: ignore[arg-type]
        left = points - spent if exact and points is not None else 0
        short = translate("{count} still to spend", count=left) if left > 0 else ""
        offers.append(Option(translate("Done"), None, closed=short, main=True, quiet=True))
        tapped = yield Choice.of(title, text, offers, None if points is None else (spent, points))
        if tapped is None:
            break
        rivals = _picked_in_group(options, picked, tapped)
        picked = sorted({*picked} - {tapped} if tapped in picked else {*picked, tapped} - rivals)
    labels = ", ".join(options[index].label for index in picked)
    play.write({"kind": "choice", "title": title, "text": labels or translate("None")})
    return [options[index].value for index in picked]


def _picked_in_group(options: list[Option[T]], picked: list[int], index: int) -> set[int]:
    group = options[index].group
    return {other for other in picked if group and options[other].group == group}
