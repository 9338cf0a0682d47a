"""The `<!-- play: ... -->` markers that name a system or an action which the book does not have."""

from collections.abc import Callable, Collection, Iterator, Mapping
from difflib import get_close_matches

from pyengine.procedures.program import is_markdown_game
from site_hooks.faults import Fault
from site_hooks.reading.model import Reading


def lost_markers(reading: Reading, actions: Mapping[str, Collection[str]]) -> Iterator[Fault]:
    """`actions` are those of each system, by its name."""
    for marker in reading.walkthroughs:
        name, _, action = marker["name"].partition("/")
        if is_markdown_game(name):
            continue
        if name not in actions:
            cause, remedy = f'there is no system "{name}"', "name its module under `systems` in mkdocs.yml"
            if close := get_close_matches(name.partition(" ")[0].lower(), ["steps", "trackers", "sheet", "book"], n=1):
                remedy = f'did you mean "{close[0]}"? If not, {remedy}'
            yield Fault(marker["file"], marker["line"], cause, remedy)
        elif action and action not in actions[name]:
            cause, remedy = f'"{name}" has no action "{action}"', f"use one of {', '.join(actions[name])}"
            yield Fault(marker["file"], marker["line"], cause, remedy)


def empty_games(reading: Reading, games: Collection[str]) -> Iterator[Fault]:
    for marker in reading.walkthroughs:
        if is_markdown_game(marker["name"]) and marker["name"].partition("/")[0] not in games:
            remedy = "mark a list with `play: steps`, or a table with `play: trackers`"
            yield Fault(marker["file"], marker["line"], "this Play page has nothing to play", remedy)


def keep_markers(reading: Reading, playable: Callable[[str], bool]) -> None:
    reading.walkthroughs = [marker for marker in reading.walkthroughs if playable(marker["name"])]
    for page in reading.pages.values():
        for element, marker in page.markers:
            if not playable(marker["name"]):
                element.drop_tree()
        page.markers = [(element, marker) for element, marker in page.markers if playable(marker["name"])]
