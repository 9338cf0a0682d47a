"""The `<!-- play: ... -->` markers that name a system or an action which the book does not have."""

from collections.abc import Collection, Iterator, Mapping

from site_hooks.faults import Fault
from site_hooks.reading.model import Reading


def lost_markers(reading: Reading, actions: Mapping[str, Collection[str]]) -> Iterator[Fault]:
    """`actions` are those of each system, by its name."""
    for marker in reading.walkthroughs:
        name, _, action = marker["name"].partition("/")
        if "steps" in marker:
            continue
        if name not in actions:
            cause, remedy = f'there is no system "{name}"', "name its module under `systems` in mkdocs.yml"
            yield Fault(marker["file"], marker["line"], cause, remedy)
        elif action and action not in actions[name]:
            cause, remedy = f'"{name}" has no action "{action}"', f"use one of {', '.join(actions[name])}"
            yield Fault(marker["file"], marker["line"], cause, remedy)


def drop_markers(reading: Reading) -> None:
    reading.walkthroughs = [marker for marker in reading.walkthroughs if "steps" in marker]
    for page in reading.pages.values():
        for element, marker in page.markers:
            if "steps" not in marker:
                element.drop_tree()
        page.markers = [(element, marker) for element, marker in page.markers if "steps" in marker]
