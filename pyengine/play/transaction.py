"""One tap on one game. It gives the new game, and what to append to the journal and to the undo steps."""

from collections.abc import Callable
from typing import Any

from pyengine.cup import Cup, Face, FacesNeededError
from pyengine.errors import InputError, LimitError
from pyengine.play.actions import Action
from pyengine.play.execution import (
    Execution,
    actions_of,
    call_of,
    is_dependency,
    load_play,
    pending_of,
    question_key,
)
from pyengine.play.game import Answer, Call, Entry, Faces, Game, JournalLine, Pending, State, UndoStep
from pyengine.play.ids import ids_of, new_seed
from pyengine.play.patches import drop_faces, keep_faces
from pyengine.play.play import Play
from pyengine.play.questions import Throw
from pyengine.play.records import dump
from pyengine.play.references import drop_dangling
from pyengine.play.resuming import resume
from pyengine.play.system import System
from pyengine.play.viewer import Viewer
from pyengine.tables import Book

MOST_ACTIONS = 1_000


class Transaction:
    """If a tap raises, its transaction is thrown away, and the saved game stands as it was."""

    def __init__(
        self,
        system: System[Any, Any],
        book: Book,
        game: Game,
        viewer: Viewer,
        at: str = "",
        chance: Callable[..., Cup] = Cup,
        seed: str = "",
    ) -> None:
        self.system = system
        self.book = book
        self.game = game
        self.viewer = viewer
        self.at = at
        self.chance = chance
        self.seed = seed or new_seed()
        self.entries: list[Entry] = []
        self.undone_entries: dict[int, bool] = {}
        """Earlier entries that are now undone, or stand again."""
        self.step: UndoStep | None = None
        self.thrown: Faces = {}
        self.returned: Faces = {}
        self.by_chance = False
        self.rolled: dict[str, Any] | None = None
        """The answer to a roll on a table or in the tray."""
        self._waiting: Execution | None = None
        """The action that this tap has just run up to a question, so that the screen need not replay it."""
        self._seeds = ids_of(self.seed)
        self.find_character()

    @property
    def state(self) -> State:
        return self.game["state"]

    @property
    def gm(self) -> bool:
        return self.viewer.is_gm(self.system.secrets)

    @property
    def hides_rolls(self) -> bool:
        """Whether this viewer's rolls and notes are hidden until revealed."""
        return self.gm and (self.system.secrets or self.viewer.shared)

    @property
    def pending(self) -> Pending | None:
        return self.state["pending"].get(str(self.viewer.who))

    def require_gm(self) -> None:
        if not self.gm:
            raise InputError(self.book.translate("Only the GM can do that."))

    def find_character(self) -> None:
        """If the viewer's character has been removed, a device falls back to the first, and a seat is refused."""
        ids = [character["id"] for character in self.state["party"]]
        if self.viewer.who not in ids:
            if self.viewer.seat:
                raise InputError(self.book.translate("That character has left the party."))
            self.viewer.who = ids[0]

    def play(self) -> Play[Any, Any]:
        return load_play(self.system, self.book, self.state, self.viewer.who)

    def resume(self) -> Execution:
        if self._waiting and self._waiting.pending is self.pending:
            return self._waiting
        return resume(self.system, self.book, self.state, self.viewer.who)

    def commit(self, play: Play[Any, Any]) -> None:
        self._waiting = None
        drop_dangling([play.world, play.party])
        self.state["world"], self.state["party"] = dump(play.world), dump(play.party)
        self.state["last_character"] = play.last_character
        # A state that could not be opened again must never be saved.
        present = [str(character.id) for character in self.play().party]
        self.state["pending"] = {who: each for who, each in self.state["pending"].items() if who in present}
        self.find_character()

    def write(self, title: str, lines: list[JournalLine], url: str = "", who: str = "", when: str | None = "") -> None:
        self.game["entries"] += 1
        entry = Entry(number=self.game["entries"], at=self.at, who=who, title=title, url=url, lines=lines, undone=False)
        if when := when or self.system.period_of(self.play()):
            entry["when"] = when
        self.entries.append(entry)

    def start(self, action: Action) -> None:
        if self.pending:
            raise InputError("another action is under way; finish or cancel it first")
        if action.gm:
            self.require_gm()
        if not self.gm and (why := action.closed(self.play())):
            raise InputError(why)
        self.enqueue([action])

    def enqueue(self, actions: list[Action]) -> None:
        """Run some actions now, or after the one that is under way."""
        calls = [call_of(action) for action in actions]
        if self.pending and calls:
            self.pending["queue"] = [*self.pending.get("queue", []), *calls]
        else:
            self._run_until_waiting(self._begin(calls))

    def answer(self, title: str, value: Any, override: bool) -> None:
        execution, self._waiting = self.resume(), None
        if title != execution.prompt.title:
            raise InputError(f'"{title}" is no longer being asked')
        if override or execution.needs_gm(value):
            self.require_gm()
        for ended in execution.before:
            self._end(ended, joining=bool(self.entries))
        self._keep_faces(execution.pending, execution.dropped)
        if isinstance(execution.question, Throw):
            if not isinstance(value, list | None):
                raise InputError(f'"{title}" takes a list of faces')
            faces = [*execution.faces, *(value or [])]
            if not self._throw(execution, faces, real=value is not None):
                self._wait(execution, faces)
                return
        elif execution.question:
            execution.answer(value, override)
        if execution.later:
            self._wait(execution, [])
            execution = self.resume()
            if execution.later and not isinstance(execution.question, Throw):
                return
            self._keep_faces(execution.pending, [*execution.dropped, *execution.later])
            execution.later = []
        self._run_until_waiting(execution)

    def cancel(self, override: bool) -> None:
        """Nothing that the action did stands, and its faces come up again next time."""
        if (pending := self.pending) is None:
            raise InputError("nothing is under way")
        execution = self.try_resume()
        if override or not execution or execution.gm or execution.waits_for_gm:
            self.require_gm()
        if execution and (why := execution.play.no_cancel):
            if not override:
                raise InputError(why)
            execution.play.lines = []
            execution.play.say(self.book.translate("The GM overrules: {why}", why=why))
            self.write(execution.title, execution.play.lines, execution.url, execution.who)
        del self.state["pending"][str(self.viewer.who)]
        self._keep_faces(pending, pending["answers"])
        self._run_until_waiting(self._begin(pending.get("queue", [])))

    def end_overtaken(self, was_alone: bool) -> None:
        """End each action in flight that the last change has made pointless.

        If a lone character has just been joined, what her open action has shown is committed too.
        """
        viewer, on_screen = self.viewer, self.viewer.who
        try:
            for who in list(self.state["pending"]):
                self.viewer = Viewer(int(who), real_dice=viewer.real_dice)
                if not (execution := self.try_resume()):
                    continue
                asking = execution.question
                if was_alone and len(self.state["party"]) > 1 and not (execution.why or execution.faces):
                    self.viewer.real_dice |= isinstance(asking, Throw)
                    execution.split()
                if execution.overtaken or execution.question is not asking:
                    self._run_until_waiting(execution)
        finally:
            self.viewer, viewer.who = viewer, on_screen

    def try_resume(self) -> Execution | None:
        """A fault in an author's action is for the screen to report, and must not stop other taps."""
        try:
            return self.resume()
        except Exception:
            return None

    def _begin(self, calls: list[Call]) -> Execution | None:
        if not calls:
            return None
        pending = pending_of(calls[0], calls[1:])
        pending["seed"] = next(self._seeds)
        execution = Execution(self.system, self.book, self.state, self.viewer.who, pending)
        return (execution.action.party and self._with_shown_dice(pending)) or execution

    def _with_shown_dice(self, pending: Pending) -> Execution | None:
        """If another character has this party action open, reuse the dice that she was shown.

        This needs a `depends_on` before the dice, which makes sure that the other's action ends when this one does.
        """
        for other in self.state["pending"].values():
            answers = other["answers"]
            thrown = max((at for at, answer in enumerate(answers, 1) if "thrown" in answer), default=0)
            same = (other["action"], other.get("given")) == (pending["action"], pending.get("given"))
            if same and any(map(is_dependency, answers[:thrown])):
                execution = Execution(self.system, self.book, self.state, self.viewer.who, pending)
                if execution.replay(answers[:thrown]) == (thrown, "") and not execution.overtaken:
                    return execution
        return None

    def _run_until_waiting(self, execution: Execution | None) -> None:
        """Throw dice and start the actions that follow, until a player is needed."""
        written = len(self.entries)
        for _ in range(MOST_ACTIONS):
            if execution is None:
                return
            execution.note_dependencies()
            while isinstance(execution.question, Throw) and self._throw(execution, [], real=self.viewer.real_dice):
                execution.note_dependencies()
            if len(self.state["party"]) > 1:
                execution.split()
            if execution.question:
                execution.pending = self._wait(execution, [])
                execution.why, execution.dropped, execution.before, self._waiting = "", [], [], execution
                return
            self._end(execution, joining=len(self.entries) > written)
            execution = self._begin(execution.following)
        raise LimitError(f"this tap is past the limit of {MOST_ACTIONS:,} actions in a row")

    def _end(self, execution: Execution, joining: bool) -> None:
        """Commit the action and write its lines. If `joining`, an untitled step adds to this tap's last entry."""
        play = execution.play
        self.state["pending"].pop(str(self.viewer.who), None)
        if execution.overtaken:
            self._keep_faces(execution.pending, execution.pending["answers"])
            play.lines, play.queued, play.when = [], [], None
            play.secret |= execution.gm
            play.say(self.book.translate("This ends here. {why}", why=execution.overtaken))
        else:
            self.commit(play)
        last = self.entries[-1] if joining and not execution.action.title else None
        if last and last["title"] == execution.title and (play.when or "") in ("", last.get("when")):
            last["lines"] += play.lines
        elif play.lines:
            self.write(execution.title, play.lines, execution.url, execution.who, play.when)

    def _wait(self, execution: Execution, faces: list[Face]) -> Pending:
        pending = self.state["pending"][str(self.viewer.who)] = {
            **execution.pending,
            "answers": [*execution.answers, *execution.later],
            "faces": faces,
            "asking": "" if execution.later else execution.asking,
            "for_gm": execution.waits_for_gm,
        }
        return pending

    def _throw(self, execution: Execution, faces: list[Face], *, real: bool) -> bool:
        """Whether the throw could be made. Real dice may be still to come."""
        request = self._request(execution.pending, execution.identity)
        cup = Cup(faces, chance=None) if real else self.chance(faces, spare=self.game["kept"].get(request, []))
        try:
            execution.throw(cup, real)
        except FacesNeededError:
            return False
        if real:
            # Real dice are never kept: after an undo they are entered again.
            self.game["kept"].pop(request, None)
        elif own := cup.thrown[len(faces) :]:
            drop_faces(self.game["kept"], {request: own})
            self.by_chance = True
            self.thrown.setdefault(request, []).extend(own)
        return True

    def _keep_faces(self, pending: Pending, answers: list[Answer]) -> None:
        """Keep the random faces of answers that are thrown away, for when the same roll is made again."""
        returned: Faces = {}
        for answer in answers:
            if answer.get("thrown") and not answer.get("real"):
                returned.setdefault(self._request(pending, answer), []).extend(answer["thrown"])
        keep_faces(self.game["kept"], returned)
        keep_faces(self.returned, returned)

    def _request(self, pending: Pending, answer: Answer) -> str:
        """The key of a roll's faces in `kept`."""
        try:
            party = actions_of(self.system, self.state, pending)[0].party
        except InputError:
            party = False
        return f"{'party' if party else self.viewer.who}/{pending['action']}/{question_key(answer)}"
