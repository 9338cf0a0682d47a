"""Running an action. No generator outlives a tap: each time, its saved answers are replayed on the current state."""

from typing import Any, cast

from pyengine.cup import Cup, Face, FacesNeededError
from pyengine.errors import InputError, LimitError
from pyengine.play.actions import Action, OvertakenError
from pyengine.play.game import Answer, Call, JournalLine, Pending, State
from pyengine.play.ids import ids_of, using_ids
from pyengine.play.play import Play
from pyengine.play.questions import Choice, Dependency, Option, Question, Throw, result_of
from pyengine.play.records import dump, load
from pyengine.play.system import Steps, System
from pyengine.tables import Book

MOST_ANSWERS = 1_000
CLOSED = "closed"
"""The id of the question that lets the GM allow a closed action."""


def load_play(system: System[Any, Any], book: Book, state: State, who: int) -> Play[Any, Any]:
    """A fresh copy of the state, with one character as `me`."""
    party = [load(system.character, character) for character in state["party"]]
    me = next((character for character in party if character.id == who), party[0])
    play = Play(system, book, load(system.world, state["world"]), party, me)
    play.last_character = max(state.get("last_character", 0), *(character.id for character in party))
    return play


def actions_of(system: System[Any, Any], state: State, call: Call) -> tuple[Action, Action]:
    """The action that a call runs, and the action that led to it, whose title an untitled step takes."""
    if (action := system.find_action(call["action"], state["world"])) is None:
        raise InputError(f'these rules no longer have "{call["action"]}"; cancel it')
    origin = system.find_action(call["origin"], state["world"]) if "origin" in call else None
    return action, origin or action


def call_of(action: Action, origin: Action | None = None) -> Call:
    call: Call = {"action": action.name}
    if action.arguments:
        call["given"] = action.arguments
    if origin and action.step:
        call["origin"] = origin.name
    return call


def pending_of(call: Call, queue: list[Call]) -> Pending:
    return cast(Pending, {**call, "answers": [], "faces": [], "queue": queue})


class Execution:
    """An action under way. It waits at `question`, or has ended if that is None."""

    def __init__(self, system: System[Any, Any], book: Book, state: State, who: int, pending: Pending) -> None:
        self.play = load_play(system, book, state, who)
        self.pending = pending
        self.action, self.origin = actions_of(system, state, pending)
        self.title = self.action.title or self.origin.title
        self.gm = self.action.gm or self.origin.gm
        self.translate = book.translate
        self.answers: list[Answer] = []
        self.question: Question | None = None
        self.overtaken = ""
        self.why = ""
        """Why the `dropped` answers must be given again."""
        self.dropped: list[Answer] = []
        self.later: list[Answer] = []
        """Saved answers that may fit again once a new question has been answered."""
        self.left_over: list[Answer] = []
        """Saved answers that the replay did not reach."""
        self.before: list[Execution] = []
        """Parts of an action of format 1 that has since been split into steps. They await their commit."""
        self.url = self.play.url = self._rule_url()
        self._ids = ids_of(pending.get("seed", f"{who}.{pending['action']}"))
        self._steps = self._script()
        self._send(None)

    @property
    def prompt(self) -> Question:
        """The question on screen. If a replay now ends early, this is a Finish button, so the player sees why."""
        finish = self.translate("Finish")
        why = self.translate("The game or its rules have changed, so nothing more is asked.")
        return self.question or Choice.of(finish, why, [Option(finish, None, main=True)])

    @property
    def waits_for_gm(self) -> bool:
        return self.play.secret or self.play.gm_answers or self.play.asking_id == CLOSED

    def needs_gm(self, answer: object) -> bool:
        """Whether only the GM may give this answer to the present question."""
        question = self.question
        return self.waits_for_gm or (isinstance(question, Choice) and question.options[question.option_id(answer)].gm)

    @property
    def who(self) -> str:
        return "" if self.action.party else str(self.play.me.name)

    @property
    def following(self) -> list[Call]:
        """What runs when this action has ended."""
        origin = self.action if self.action.title else self.origin
        return [*(call_of(action, origin) for action in self.play.queued), *self.pending.get("queue", [])]

    @property
    def identity(self) -> Answer:
        """The present question, as its answer is saved."""
        play, title = self.play, self.prompt.title
        subject = "/".join([*(id for id, _ in play.subjects), *filter(None, [play.asking_id])])
        answer: Answer = {"question": title, "subject": subject, "terms": ""}
        nameless = title
        for name in filter(None, [*(name for _, name in play.subjects), play.me.name]):
            nameless = nameless.replace(name, "{}")
        if (id := play.asking_id or nameless) != title:
            answer["id"] = id
        return answer

    @property
    def asking(self) -> str:
        """The present question's subject and id, as `Pending` saves them."""
        identity = self.identity
        return f"{identity['subject']}: {question_key(identity)}"

    @property
    def faces(self) -> list[Face]:
        """The real dice entered so far for the present throw."""
        faces = self.pending["faces"]
        if not (faces and isinstance(self.question, Throw)) or self.why:
            return []
        try:
            self.try_throw(Cup(faces, chance=None))
        except FacesNeededError:
            return faces if self.pending.get("asking", self.asking) == self.asking else []
        except InputError:
            return []
        return []

    def try_throw(self, cup: Cup) -> None:
        """See what the present throw needs. Any cards that it draws go back."""
        assert isinstance(self.question, Throw)
        deck = self.play.deck if self.play.deck is not None else []
        before = list(deck)
        try:
            self.question.throw(cup)
        finally:
            deck[:] = before

    def answer(self, value: Any, override: bool = False) -> Answer:
        question, answer = self._waiting(), self.identity
        reply = question.accept(value, override)
        if reply.text:
            self.play.write({"kind": "choice", "title": question.title, "text": reply.text})
        if reply.overruled:
            self._overrule(reply.overruled)
        answer |= {"terms": reply.terms, "value": question.option_id(value) if isinstance(question, Choice) else value}
        if override:
            answer["override"] = True
        return self._record(answer, reply.value)

    def throw(self, cup: Cup, real: bool) -> Answer:
        question, answer = self._waiting(), self.identity
        if not isinstance(question, Throw):
            raise InputError(f'"{question.title}" is not a roll')
        results = question.throw(cup)
        cup.finish()
        for result in results:
            line: JournalLine = {"kind": "roll", "title": question.title, "result": result}
            self.play.write({**line, "real": True} if real else line)
        terms = ", ".join(f"{result['total']} {result.get('name', '')}".strip() for result in results)
        answer |= {"terms": terms, "thrown": cup.thrown}
        if real:
            answer["real"] = True
        return self._record(answer, results)

    def split(self) -> None:
        """End at the present question, if what came before it must be committed and another action can go on."""
        if self.question and (rest := self.play.continuation()):
            self.question, self.play.queued = None, [rest, *self.play.queued]

    def note_dependencies(self) -> None:
        while isinstance(self.question, Dependency):
            self._record({**self.identity, "terms": self.question.value}, None)

    def replay(self, saved: list[Answer]) -> tuple[int, str]:
        """Give saved answers again, skipping those to questions that are no longer asked.

        Returns how many were dealt with and, if the next one no longer fits its question, why.
        """
        at = 0
        while self.question:
            identity = self.identity
            found = next((index for index in range(at, len(saved)) if self._fits(saved[index], identity)), None)
            if found is None and isinstance(self.question, Dependency):
                self._record({**identity, "terms": self.question.value}, None)
            elif found is None:
                break
            elif why := self._repeat(saved[found]):
                return found, why
            else:
                self.dropped += saved[at:found]
                at = found + 1
        return at, ""

    def _fits(self, saved: Answer, asked: Answer) -> bool:
        kind = (isinstance(self.question, Throw), isinstance(self.question, Dependency))
        return (
            kind == ("thrown" in saved, is_dependency(saved))
            and saved.get("subject", asked["subject"]) == asked["subject"]
            and (saved["question"] == asked["question"] or question_key(saved) == question_key(asked))
        )

    def _repeat(self, saved: Answer) -> str:
        question, title = self._waiting(), saved["question"]
        if isinstance(question, Dependency):
            if question.value == saved["terms"]:
                self._record(saved, None)
            else:
                self.question, self.overtaken = None, question.text
            return ""
        other_dice = self.translate("“{question}” now takes other dice", question=title)
        try:
            if "thrown" in saved:
                again = self.throw(Cup([face for _, face in saved["thrown"]], chance=None), saved.get("real", False))
                if [kind for kind, _ in again["thrown"]] != [kind for kind, _ in saved["thrown"]]:
                    return other_dice
            else:
                again = self.answer(saved["value"], saved.get("override", False))
        except InputError as error:
            return other_dice if "thrown" in saved else str(error)
        if again["terms"] == saved["terms"]:
            return ""
        before, after = (answer["terms"] or "–" for answer in (saved, again))
        return self.translate(
            "“{question}” was {before}, and is now {after}", question=title, before=before, after=after
        )

    def _script(self) -> Steps:
        if why := self.action.closed(self.play):
            if not self._began_closed():
                self.play.overtaken(why)
            with self.play.question_id(CLOSED):
                allow = Option(self.translate("Allow it anyway (GM)"), None, quiet=True)
                yield from self.play.choose(self.translate("Closed"), [allow], why)
            self._overrule(why)
        then = yield from result_of(self.action.steps(self.play, **dump(self.pending.get("given", {}))))
        self.play.check_all_asked()
        if isinstance(then, Action):
            self.play.then(then)
        return None

    def _began_closed(self) -> bool:
        """If it began open and is closed now, someone else has got there first."""
        asked = [self.pending.get("asking", CLOSED), *map(question_key, self.pending["answers"][:1])]
        return any(each.endswith((CLOSED, self.translate("Closed"))) for each in asked)

    def _rule_url(self) -> str:
        """The URL of the action's `play:` marker, or else of the system's."""
        system = self.play.system.name
        urls = {each["name"]: each["url"] for each in reversed(self.play.book.data["walkthroughs"])}
        names = (f"{system}/{self.action.name}", f"{system}/{self.origin.name}", system)
        return next((urls[name] for name in names if name in urls), "")

    def _overrule(self, why: str) -> None:
        self.play.say(self.translate("The GM overrules: {why}", why=why))

    def _waiting(self) -> Question:
        if self.question is None:
            raise InputError("nothing is being asked")
        return self.question

    def _record(self, answer: Answer, value: Any) -> Answer:
        if len(self.answers) >= MOST_ANSWERS:
            raise LimitError(f"this action is past the limit of {MOST_ANSWERS:,} rolls and answers")
        self.answers.append(answer)
        self._send(value)
        return answer

    def _send(self, value: Any) -> None:
        try:
            with using_ids(self._ids):
                self.question = self._steps.send(value)
        except StopIteration:
            self.question = None
        except OvertakenError as error:
            self.question, self.overtaken, self.play.secret = None, str(error), error.secret
        except Exception:
            # A question that was never asked is the likeliest cause.
            self.play.check_all_asked()
            raise
        else:
            if not isinstance(self.question, Question):
                self.play.generators.clear()
                self._steps.throw(TypeError("an action asks with `yield from`, not `yield`"))


def is_dependency(answer: Answer) -> bool:
    return "thrown" not in answer and "value" not in answer


def question_key(answer: Answer) -> str:
    return answer.get("id", answer["question"])
