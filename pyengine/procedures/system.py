"""A game's procedures as a `System`, which gives them saves, undo, real dice, the journal and the player view."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

from pyengine.errors import InputError
from pyengine.play.actions import Action
from pyengine.play.questions import Asking
from pyengine.play.records import load
from pyengine.play.system import Steps, System
from pyengine.procedures import bookkeeping
from pyengine.procedures.finding import OLD_ACTIONS, changes_in, find_procedure, find_step, under_old_id
from pyengine.procedures.frames import Frame, Locals, Progress
from pyengine.procedures.interpreter import Interpreter
from pyengine.procedures.program import MAIN_GAME, Game, Procedure
from pyengine.procedures.state import Hero, Play, World
from pyengine.procedures.values import Values
from pyengine.tables import Book


def game_system(game: Game, book: Book) -> System[World, Hero]:
    markers = (each["title"] for each in book.data["walkthroughs"] if each["name"] == game["name"])
    named = game["name"].removeprefix(MAIN_GAME).lstrip(":").replace("-", " ").capitalize()
    title = named or next(markers, "") or book.translate("Play")
    system = System(game["name"], title, World, Hero, secrets=game["secrets"], deck="discards" * _draws_cards(book))
    system.party = any(field["on_sheet"] for field in game["fields"].values())
    actions = Actions(system, game)
    system.add(Action("apply", book.translate("Apply a result"), actions.apply, shown=lambda play: False))
    for key, field in game["fields"].items():
        if "trigger" in field:
            system.add(Action(bookkeeping.trigger_name(key), field["name"], partial(actions.trigger, key), step=True))
    bookkeeping.add_bookkeeping(system, game, book)
    return system


class Actions:
    def __init__(self, system: System[World, Hero], game: Game) -> None:
        self.system, self.game = system, game
        self.procedures = {procedure["id"]: procedure for procedure in game["procedures"]}
        self.interpreter = Interpreter(self.procedures)
        for id, procedure in self.procedures.items():
            system.add(Action(id, procedure["title"], partial(self.start, procedure), procedure["group"]))
        self.resuming = system.add(Action("resume", "", self.resume, step=True))
        self.applying = system.add(Action("apply-rest", "", self.apply_rest, step=True))
        system.find_action = self.find_action

    def find_action(self, name: str, world: dict[str, Any]) -> Action | None:
        id = world.get("procedure", "") if name in OLD_ACTIONS else name
        if "#" not in id:
            return self.system.actions.get(name)
        procedure = find_procedure(self.procedures, id, world.get("played", {}))
        return self.system.actions[procedure["id"]] if procedure else None

    def frame(self, play: Play, title: str, rest: Callable[[Frame], Action], log: Any = (), **more: Any) -> Frame:
        """`rest` gives the action that goes on from a question, once all before it has been committed."""
        frame, before = Frame(Values(play, self.game, play.me), title, title, **more), _seen_by_others(play)
        frame.progress.committed = list(log)
        play.continuation = lambda: rest(frame) if _seen_by_others(play) != before else None
        return frame

    def start(self, procedure: Procedure, play: Play) -> Steps:
        world = play.world
        if world.step and find_procedure(self.procedures, world.procedure, {}) is procedure:
            return (yield from self.run(play, procedure, world.step - 1, False))
        # The first step is an action of its own, so that the procedure can be found again while that one waits.
        return self.go_on(play, procedure, 0, False, lets=Locals(), done={})

    def resume(
        self,
        play: Play,
        *,
        id: str,
        step: str,
        index: int,
        taken: bool,
        lets: Any,
        done: Any,
        log: Any = (),
        changes: str = "",
    ) -> Steps:
        if not (procedure := find_procedure(self.procedures, id, play.world.played)):
            play.overtaken(play.book.translate("That is no longer in the game."))
        index, progress = find_step(procedure, step, index), Progress(Counter(done))
        procedure = under_old_id(procedure, index, step, changes, play.world.played.get(id, ()))
        return (
            yield from self.run(play, procedure, index, taken, log=log, locals=load(Locals, lets), progress=progress)
        )

    def run(self, play: Play, procedure: Procedure, index: int, taken: bool, **so_far: Any) -> Steps:
        def rest(frame: Frame) -> Action:
            return self.go_on(play, procedure, *frame.progress.step, lets=frame.locals, done={}, log=frame.progress.log)

        frame, play.world.procedure = self.frame(play, "", rest, **so_far), procedure["id"]
        if place := (yield from self.interpreter.steps(frame, procedure, index, taken)):
            return self.go_on(play, procedure, *place, lets=frame.locals, done=dict(frame.progress.done))
        play.world.procedure, play.world.step = "", 0
        return None

    def go_on(self, play: Play, procedure: Procedure, index: int, taken: bool, **so_far: Any) -> Action:
        world, id, steps = play.world, procedure["id"], [step["id"] for step in procedure["steps"]]
        if world.procedure == id:
            world.procedure, world.step = "", 0
        world.played[id] = steps
        changes = changes_in(procedure["steps"][index])
        return self.resuming.given(id=id, step=steps[index], index=index, taken=taken, changes=changes, **so_far)

    def apply(self, play: Play, rows: Any = ()) -> Asking[None]:
        """The effects of rows that were rolled outside a procedure, each as its roller and its index."""
        match rows:
            case [*pairs] if all(isinstance(pair, list) and list(map(type, pair)) == [str, int] for pair in pairs):
                for roller, row in pairs:
                    if str(row) not in self.game["rows"].get(roller, ()):
                        play.overtaken(play.book.translate("That is no longer in the game."))
                    title, text = play.book.table_of(roller)["title"], play.book.roller(roller)["rows"][row]["text"]
                    play.say(f"{title}: {text}")
                return self.apply_rest(play, pairs)
        raise InputError("this takes a list of rollers, each with the index of a row")

    def apply_rest(self, play: Play, rows: Any, log: Any = ()) -> Asking[None]:
        def rest(frame: Frame) -> Action:
            return self.applying.given(rows=rows, log=frame.progress.log)

        yield from self.interpreter.apply(self.frame(play, play.book.translate("Apply a result"), rest, log), rows)

    def trigger(self, key: str, play: Play, who: int, log: Any = ()) -> Asking[None]:
        """The fourth column of a value that was changed by hand."""

        def rest(frame: Frame) -> Action:
            return self.system.actions[bookkeeping.trigger_name(key)].given(who=who, log=frame.progress.log)

        frame = self.frame(play, self.game["fields"][key]["name"], rest, log)
        yield from self.interpreter.trigger(frame, [(key, play.get(Hero, who).id)])


def _seen_by_others(play: Play) -> object:
    others = [(hero.name, dict(hero.values)) for hero in play.party if hero is not play.me]
    return dict(play.world.values), list(play.world.discards), others


def _draws_cards(book: Book) -> bool:
    return any(roller["dice"] == "card" for table in book.data["tables"] for roller in table["rollers"])
