"""One tap on one game. It gives the new game, and what to append to the journal and to the undo steps."""

from collections.abc import Callable
from typing import Any

from pyengine.cup import Cup, Face, FacesNeededError
from pyengine.errors import InputError, LimitError
from pyengine.play.game import Answer, Entry, Faces, Game, JournalLine, State, UndoStep
from pyengine.play.play import Play
from pyengine.play.questions import Throw
from pyengine.play.records import dump
from pyengine.play.running import Run, resume, rule_url, seat
from pyengine.play.system import Action, System
from pyengine.play.undoing import differences, keep, spend, swap
from pyengine.tables import Book

MOST_ACTIONS = 100


class Sitting:
    """If a tap raises, its sitting is thrown away, and the saved game stands as it was."""

    def __init__(self, system: System[Any, Any], book: Book, game: Game, at: str, chance: Callable[..., Cup] = Cup):
        self.system = system
        self.book = book
        self.game = game
        self.at = at
        self.chance = chance
        self.entries: list[Entry] = []
        self.undone_entries: dict[int, bool] = {}
        """Earlier entries that are now undone, or stand again."""
        self.step: UndoStep | None = None
        self.thrown: Faces = {}
        self.returned: Faces = {}
        self.by_chance = False

    @property
    def state(self) -> State:
        return self.game["state"]

    @property
    def who(self) -> str:
        return str(self.game["active"])

    def seat(self) -> Play[Any, Any]:
        return seat(self.system, self.book, self.state, self.game["active"])

    def commit(self, play: Play[Any, Any]) -> None:
        self.state["world"], self.state["party"] = dump(play.world), dump(play.party)
        # A state that could not be opened again must never be saved.
        present = [str(character.id) for character in self.seat().party]
        self.state["pending"] = {who: each for who, each in self.state["pending"].items() if who in present}
        if self.who not in present:
            self.game["active"] = int(present[0])

    def write(self, title: str, lines: list[JournalLine], url: str = "", who: str = "") -> None:
        self.game["entries"] += 1
        number = self.game["entries"]
        self.entries.append(Entry(number=number, at=self.at, who=who, title=title, url=url, lines=lines, undone=False))

    def start(self, name: str) -> None:
        if name not in self.system.actions:
            raise InputError(f'{self.system.title} has no action "{name}"')
        if self.who in self.state["pending"]:
            raise InputError("another action is under way; finish or cancel it first")
        self._go_on(Run(self.seat(), self.system.actions[name]))

    def answer(self, title: str, value: Any, override: bool) -> None:
        run = resume(self.system, self.book, self.state, self.game["active"])
        self._set_aside(run.action.name, run.dropped)
        if title != run.prompt.title:
            raise InputError(f'"{title}" is no longer being asked')
        if isinstance(run.question, Throw):
            faces = [] if run.why else self.state["pending"][self.who]["faces"]
            faces = [*faces, *(value or [])]
            if not self._throw(run, faces, real=value is not None):
                self._wait(run, faces)
                return
        elif run.question:
            run.answer(value, override)
        self._go_on(run)

    def cancel(self) -> None:
        """Nothing that the action did stands, and its faces come up again next time."""
        if (pending := self.state["pending"].pop(self.who, None)) is None:
            raise InputError("nothing is under way")
        self._set_aside(pending["action"], pending["answers"])

    def record(self, title: str, tap: dict[str, Any], change: Callable[[], None]) -> None:
        """Make a change that can be undone."""
        before, who, written = dump(self.state), self.game["active"], len(self.entries)
        change()
        first, number, _ = self.game["steps"]
        self.game["steps"] = (first, number + 1, number + 1)
        self.game["just_rolled"] = self.by_chance
        self.step = UndoStep(
            number=number + 1,
            title=title,
            who=who,
            tap=tap,
            patch=list(differences(before, self.state, [])),
            thrown=self.thrown,
            returned=self.returned,
            entries=[entry["number"] for entry in self.entries[written:]],
        )

    def cross(self, step: UndoStep | None, *, back: bool) -> UndoStep:
        """Undo or redo a step."""
        first, number, last = self.game["steps"]
        if step is None or number == (first if back else last) or step["number"] != number + (not back):
            raise InputError(f"there is nothing to {'undo' if back else 'redo'}")
        swap(self.game, step)
        self.commit(self.seat())
        keep(self.game["kept"], step["thrown" if back else "returned"])
        spend(self.game["kept"], step["returned" if back else "thrown"])
        self.game["steps"] = (first, number - 1 if back else number + 1, last)
        self.game["just_rolled"] = False
        self.undone_entries.update(dict.fromkeys(step["entries"], back))
        self.step = step
        return step

    def _go_on(self, run: Run) -> None:
        """Throw dice and start the actions that follow, until a player is needed."""
        for _ in range(MOST_ACTIONS):
            while isinstance(run.question, Throw) and self._throw(run, [], real=self.game["real_dice"]):
                pass
            if run.question:
                self._wait(run, [])
                return
            self.state["pending"].pop(self.who, None)
            self.commit(run.play)
            if run.play.lines:
                url = rule_url(self.system, self.book, run.action)
                self.write(run.action.title, run.play.lines, url, run.who)
            if not isinstance(run.then, Action):
                return
            run = Run(self.seat(), run.then)
        raise LimitError(f"this tap is past the limit of {MOST_ACTIONS} actions in a row")

    def _wait(self, run: Run, faces: list[Face]) -> None:
        self.state["pending"][self.who] = {"action": run.action.name, "answers": run.answers, "faces": faces}

    def _throw(self, run: Run, faces: list[Face], *, real: bool) -> bool:
        """Whether the throw could be made. Real dice may be still to come."""
        assert run.question
        request = self._request(run.action.name, run.question.title)
        cup = Cup(faces, chance=None) if real else self.chance(faces, spare=self.game["kept"].get(request, []))
        try:
            run.throw(cup)
        except FacesNeededError:
            return False
        if real:
            self.game["kept"].pop(request, None)
        spend(self.game["kept"], {request: cup.thrown})
        if cup.thrown:
            self.by_chance |= not real
            self.thrown.setdefault(request, []).extend(cup.thrown)
        return True

    def _set_aside(self, action: str, answers: list[Answer]) -> None:
        for answer in answers:
            if thrown := answer.get("thrown"):
                self.returned.setdefault(self._request(action, answer["question"]), []).extend(thrown)
        keep(self.game["kept"], self.returned)

    def _request(self, name: str, question: str) -> str:
        action = self.system.actions.get(name)
        return f"{'party' if action and action.party else self.who}/{name}/{question}"
