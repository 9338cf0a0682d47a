"""A numbered list as a walkthrough, for authors with no Python. It is a system like any other."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from pyengine.data import Walkthrough
from pyengine.play.panels import Clock, Panel
from pyengine.play.play import Play
from pyengine.play.questions import Option
from pyengine.play.system import Action, Character, Steps, System
from pyengine.tables import Book


@dataclass
class Place:
    step: int = 0
    """From 1, as the page numbers them; 0 before the start and after the end."""
    names: dict[str, int] = field(default_factory=dict)
    discards: list[str] = field(default_factory=list)


def steps_system(walkthrough: Walkthrough, book: Book) -> System[Place, Character]:
    steps, translate = walkthrough["steps"], book.translate
    system = System(walkthrough["name"], walkthrough["title"], Place, Character)

    def under_way(play: Play[Place, Character]) -> bool:
        return 1 <= play.world.step <= len(steps)

    @system.action(walkthrough["title"], shown=under_way, due=under_way)
    def go_on(play: Play[Place, Character]) -> Steps:
        number = play.world.step if under_way(play) else 1
        step = steps[number - 1]
        play.say(f"{number}. " + "".join(part if isinstance(part, str) else part["text"] for part in step["parts"]))
        title = translate("Step {number}", number=number)
        yield from play.follow(title, step["parts"], play.world.names, play.world.discards)
        options = [Option(branch["text"], branch["step"] + 1) for branch in step["branches"]]
        onward = Option(translate("Next step"), number + 1) if number < len(steps) else Option(translate("Finish"), 0)
        onward.main, onward.quiet = not options, True
        play.world.step = yield from play.choose(translate("After step {number}", number=number), [*options, onward])
        return go_on if play.world.step else None

    @system.action(translate("Start"), due=lambda play: not under_way(play))
    def start(play: Play[Place, Character]) -> Action:
        play.world.step = 1
        return go_on

    @system.screen
    def progress(play: Play[Place, Character]) -> Iterator[Panel]:
        if under_way(play):
            yield Clock(translate("Step"), play.world.step, len(steps))

    return system
